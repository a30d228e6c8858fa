//! Optimal sliding-tile search: with tables ready, from an empty cache, and on two threads.

use std::process::Command;
use std::slice::from_ref;

use anyhow::{Context, Result, ensure};

use crate::bench::Bench;
use crate::boards::{Boards, Listed};
use crate::programs::{Programs, Run, own_folder, write_lines};
use crate::puzzle::{build_tables, prove, prove_from_nothing};
use crate::sample::{Sample, median};

const CLASSIC: &str = "puzzle 2 3 0 4 1 6 7 8 5 9 10 12 13 14 11 15";
const TRANSPOSED: &str = "1 5 9 13 2 6 10 14 3 7 11 15 4 8 12 0 # 72";

pub fn from_nothing(bench: &Bench) -> Result<()> {
    let boards = Boards::random(4, bench.short_or_long(21, 101)).all;
    let work = format!("One random 4x4, empty cache, whole process, median of {}", boards.len());
    bench.measure(&work, |build| {
        let alone = |board| Ok(prove_from_nothing(build, from_ref(board), "")?.cost());
        let seconds = median(boards.iter().map(alone).collect::<Result<_>>()?);
        Ok(Sample::time(seconds, format!("{seconds:.3} s")))
    })?;

    let hundred = bench.boards("korf100.txt", || Boards::random(4, 100))?;
    let work = format!("{hundred}, empty cache, whole process");
    bench.measure(&work, |build| prove_from_nothing(build, &hundred.all, ""))?;
    let work = "The transposed 4x4 goal (72 moves), empty cache, whole process";
    let transposed = [Listed::parse(TRANSPOSED)?];
    bench.measure(work, |build| prove_from_nothing(build, &transposed, ""))?;
    Ok(())
}

pub fn four_by_four(bench: &Bench) -> Result<()> {
    bench.measure("The classic 8-move example, empty cache, whole process", classic_call)?;
    for build in bench.builds() {
        ensure!(build.cache().read_dir()?.next().is_none(), "an easy board touched the cache");
    }
    let work = "Building all 4x4 tables, up to 7-8, two threads";
    bench.measure(work, |build| build_tables(build, ""))?;
    bench.measure("The classic 8-move example, tables ready, whole process", classic_call)?;

    race(bench, &bench.boards("felner1000.txt", || Boards::random(4, 1000))?)?;
    let transposed = Boards::parse("The transposed 4x4 goal", TRANSPOSED)?;
    with_tables_ready(bench, &bench.boards("antipodes80.txt", || transposed)?)?;
    Ok(())
}

pub fn five_by_five(bench: &Bench) -> Result<()> {
    let (tables, flags) = bench.short_or_long(
        ("the 6-6-6-6 tables for 5x5", "--size 5x5 --memory-limit 200M"),
        ("all 5x5 tables, for every start", "--size 5x5"),
    );
    bench
        .measure(&format!("Building {tables}, two threads"), |build| build_tables(build, flags))?;
    let easy = bench.boards("easy_5x5.txt", || Boards::walked(5, WALK, 20))?;
    race(bench, &easy)?;
    let boards = bench.boards("korf_felner50.txt", || easy)?;
    on_two_threads(bench, &boards.first(10))
}

/// The steps that make a 5x5 board about as hard as can be proved in a tenth of a second.
const WALK: usize = 100;

/// The median time of the whole call.
fn classic_call(build: &Programs) -> Result<Sample> {
    let time = |_| {
        let run = Run::successful(&mut build.command(CLASSIC))?;
        ensure!(run.stdout.starts_with("Path (length=9):"), "wrong answer: {}", run.stdout);
        Ok(run.seconds)
    };
    let seconds = median((0..51).map(time).collect::<Result<_>>()?);
    Ok(Sample::time(seconds, format!("{:.1} ms", seconds * 1e3)))
}

fn with_tables_ready(bench: &Bench, boards: &Boards) -> Result<Sample> {
    bench.measure(&format!("{boards}, tables ready, one thread"), |build| {
        Ok(prove(build, &boards.all, "--threads 1")?.sample(boards.all.len()))
    })
}

/// Ours and then the peer, whose total of moves must be the same.
fn race(bench: &Bench, boards: &Boards) -> Result<()> {
    let ours = with_tables_ready(bench, boards)?.cost();
    if !bench.is_alone() {
        return Ok(());
    }
    let side = boards.all[0].tiles.len().isqrt();
    let (name, mut peer) = match &bench.arguments.peer {
        Some(peer) => {
            let mut shell = Command::new("sh");
            shell.arg("-c").arg(format!("{peer} {side}"));
            ("the peer", shell)
        }
        None => {
            let mut yardstick = Command::new(own_folder()?.join("parlour-yardstick"));
            yardstick.arg(side.to_string());
            ("Korf and Felner's method", yardstick)
        }
    };
    let file = write_lines(boards.all.iter().map(Listed::line))?;
    let report = Run::successful(peer.stdin(file.reopen()?))?.record()?;
    let moves: u64 = boards.all.iter().filter_map(|board| board.known[0].get()).sum();
    ensure!(report["moves"] == moves, "the peer's moves don't add up to {moves}: {report}");
    let theirs = report["seconds"].as_f64().context("the peer gave no seconds")?;
    let nodes = report["nodes"].as_u64().map(|nodes| nodes / boards.all.len() as u64);
    let nodes = nodes.map(|nodes| format!("; {nodes} nodes a board")).unwrap_or_default();
    let measured = format!("{theirs:.2} s of search: {:.1} times ours{nodes}", theirs / ours);
    bench.report(&format!("The same by {name}"), &measured);
    Ok(())
}

/// One board to a process, so that both threads work on it.
fn on_two_threads(bench: &Bench, boards: &Boards) -> Result<()> {
    let mut hardest = (0, &boards.all[0]);
    bench.measure(&format!("{boards}, tables ready, two threads on each"), |build| {
        let mut search = 0.0;
        for board in &boards.all {
            let solved = prove(build, from_ref(board), "--threads 2")?;
            search += solved.search;
            if solved.nodes > hardest.0 {
                hardest = (solved.nodes, board);
            }
        }
        Ok(Sample::time(search, format!("{search:.2} s of search")))
    })?;

    // Where in its last round a search meets a solution is luck, so the rate of nodes is given too.
    bench.measure("The hardest of those on two threads", |build| {
        let one = prove(build, from_ref(hardest.1), "--threads 1")?;
        let two = prove(build, from_ref(hardest.1), "--threads 2")?;
        let gain = one.search / two.search;
        let rate = gain * two.nodes as f64 / one.nodes as f64;
        let text = format!(
            "{gain:.2} times one thread ({:.2} s against {:.2} s); {rate:.2} times the nodes a second",
            two.search, one.search
        );
        Ok(Sample::time(two.search, text).and("time a node", two.search / two.nodes as f64))
    })?;
    Ok(())
}
