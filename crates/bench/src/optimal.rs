//! Optimal sliding-tile search: with tables ready, from an empty cache, and on two threads.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::bench::{Bench, Run, median};
use crate::boards::{Listed, write_boards};

const CLASSIC: &str = "2 3 0 4 1 6 7 8 5 9 10 12 13 14 11 15 # 8";
const TRANSPOSED: &str = "1 5 9 13 2 6 10 14 3 7 11 15 4 8 12 0 # 72";

/// What a checked run of `puzzle batch` took.
struct Solved {
    search: f64,
    nodes: u64,
    run: Run,
}

/// The `puzzle` program with a cache folder of its own, which starts empty.
struct Puzzle<'a> {
    bench: &'a Bench,
    cache: TempDir,
}

impl<'a> Puzzle<'a> {
    fn new(bench: &'a Bench) -> Result<Self> {
        Ok(Self { bench, cache: tempfile::tempdir()? })
    }

    fn run(&self, arguments: &str, file: Option<&Path>) -> Result<Run> {
        let mut command = self.bench.program("puzzle")?;
        command.env("PARLOUR_CACHE", self.cache.path()).args(arguments.split(' ')).args(file);
        let run = Run::of(&mut command)?;
        ensure!(run.code == Some(0), "puzzle {arguments} exited with {:?}", run.code);
        Ok(run)
    }

    /// Solves `boards`, and fails unless each answer is proved, replays and has the listed length.
    fn solve(&self, boards: &[Listed], threads: usize) -> Result<Solved> {
        let file = write_boards(boards)?;
        let run = self.run(&format!("batch --optimal --threads {threads}"), Some(file.path()))?;
        let records = run.records()?;
        ensure!(
            records.len() == boards.len(),
            "{} records for {} boards",
            records.len(),
            boards.len()
        );
        let (mut search, mut nodes) = (0.0, 0);
        for (board, record) in boards.iter().zip(&records) {
            let length = board.replay(record)?;
            let is_right = board.known.first().is_none_or(|&listed| listed == length);
            ensure!(is_right && record["optimal"] == true, "wrong answer: {record}");
            search += record["seconds"].as_f64().context("no seconds")?;
            nodes += record["nodes"].as_u64().context("no nodes")?;
        }
        Ok(Solved { search, nodes, run })
    }

    /// The median time of the whole classic call, in milliseconds.
    fn classic_call(&self) -> Result<f64> {
        let board = Listed::parse_all(CLASSIC)?[0].line();
        let time = |_| {
            let run = self.run(&board, None)?;
            ensure!(run.stdout.starts_with("Path (length=9):"), "wrong answer: {}", run.stdout);
            Ok(run.seconds * 1e3)
        };
        Ok(median((0..51).map(time).collect::<Result<_>>()?))
    }
}

fn listed(bench: &Bench, name: &str) -> Result<Vec<Listed>> {
    let mut boards = Listed::parse_all(&bench.read(name)?)?;
    boards.truncate(bench.first.unwrap_or(usize::MAX));
    Ok(boards)
}

/// The peer's seconds of search on `boards`, if there is a peer. Its total of moves is checked.
fn peer_seconds(bench: &Bench, boards: &[Listed]) -> Result<Option<f64>> {
    let Some(peer) = &bench.peer else { return Ok(None) };
    let (file, side) = (write_boards(boards)?, boards[0].tiles.len().isqrt());
    let run =
        Run::of(Command::new("sh").arg("-c").arg(format!("{peer} {side}")).stdin(file.reopen()?))?;
    let report = run.records()?.pop().context("the peer printed nothing")?;
    let moves: u64 = boards.iter().map(|board| board.known[0]).sum();
    ensure!(report["moves"] == moves, "the peer's moves don't add up to {moves}: {report}");
    report["seconds"].as_f64().context("the peer gave no seconds").map(Some)
}

/// Races the peer on one thread. Ours runs once before it and twice after, and the median counts.
fn race(puzzle: &Puzzle, name: &str, times: f64, megabytes: f64) -> Result<()> {
    let bench = puzzle.bench;
    let boards = listed(bench, name)?;
    let mut runs = vec![puzzle.solve(&boards, 1)?];
    let peer = peer_seconds(bench, &boards)?;
    runs.extend([puzzle.solve(&boards, 1)?, puzzle.solve(&boards, 1)?]);
    runs.sort_by(|one, other| one.search.total_cmp(&other.search));
    let Solved { search, nodes, run } = &runs[1];
    let ratio = peer.map(|peer| format!(": {:.1} times the peer's {peer:.1} s", peer / search));
    let measured = format!(
        "{search:.2} s of search{}; {:.2} s in all, {} nodes a board, {:.0} MB",
        ratio.unwrap_or_default(),
        run.seconds,
        nodes / boards.len() as u64,
        run.megabytes
    );
    let met = peer.is_none_or(|peer| peer / search >= times) && run.megabytes < megabytes;
    let target = format!("{times} times the peer, under {megabytes} MB");
    bench.report(&format!("`{name}`, tables ready, one thread"), &measured, &target, met);
    Ok(())
}

fn report_seconds(bench: &Bench, work: &str, seconds: f64, most: f64) {
    bench.report(work, &format!("{seconds:.3} s"), &format!("{most} s"), seconds <= most);
}

pub fn from_nothing(bench: &Bench) -> Result<()> {
    let scrambles = Puzzle::new(bench)?.run("scramble --seed 1 --count 101", None)?;
    let alone = |board| Ok(Puzzle::new(bench)?.solve(&[board], 2)?.run.seconds);
    let times =
        Listed::parse_all(&scrambles.stdout)?.into_iter().map(alone).collect::<Result<_>>()?;
    report_seconds(
        bench,
        "One random 4x4, empty cache, whole process, median of 101",
        median(times),
        0.15,
    );

    let korf = Puzzle::new(bench)?.solve(&listed(bench, "korf100.txt")?, 2)?;
    report_seconds(bench, "`korf100.txt`, empty cache, whole process", korf.run.seconds, 1.0);
    let seconds = alone(Listed::parse_all(TRANSPOSED)?.remove(0))?;
    report_seconds(
        bench,
        "The transposed 4x4 goal (72 moves), empty cache, whole process",
        seconds,
        5.0,
    );
    Ok(())
}

pub fn four_by_four(bench: &Bench) -> Result<()> {
    let puzzle = Puzzle::new(bench)?;
    let cold = puzzle.classic_call()?;
    ensure!(puzzle.cache.path().read_dir()?.next().is_none(), "an easy board touched the cache");
    let build = puzzle.run("tables build --threads 2", None)?;
    report_seconds(bench, "Building all 4x4 tables, up to 7-8, two threads", build.seconds, 6.0);
    let warm = puzzle.classic_call()?;
    let measured = format!("{cold:.1} ms; {warm:.1} ms with tables in the cache");
    bench.report(
        "The classic 8-move example, whole process",
        &measured,
        "5 ms",
        cold.max(warm) <= 5.0,
    );

    race(&puzzle, "felner1000.txt", 10.0, 600.0)?;
    let hardest = puzzle.solve(&listed(bench, "antipodes80.txt")?, 1)?;
    let measured = format!("{:.2} s of search", hardest.search);
    bench.report(
        "`antipodes80.txt`, tables ready, one thread",
        &measured,
        "the listed lengths",
        true,
    );
    Ok(())
}

pub fn five_by_five(bench: &Bench) -> Result<()> {
    let puzzle = Puzzle::new(bench)?;
    let build = puzzle.run("tables build --size 5x5 --threads 2", None)?;
    let measured = format!("{:.1} s, {:.0} MB", build.seconds, build.megabytes);
    bench.report("Building all 5x5 tables, up to 7-7-7-3, two threads", &measured, "none", true);
    race(&puzzle, "easy_5x5.txt", 12.0, 2000.0)?;

    // One board to a process, so that both threads work on it.
    let boards: Vec<_> = listed(bench, "korf_felner50.txt")?.into_iter().take(10).collect();
    let solve = |board, threads| puzzle.solve(std::slice::from_ref(board), threads);
    let shared = boards.iter().map(|board| solve(board, 2)).collect::<Result<Vec<_>>>()?;
    let work = format!("The {} easiest of `korf_felner50.txt`, two threads, search", boards.len());
    report_seconds(bench, &work, shared.iter().map(|solved| solved.search).sum(), 120.0);

    // Where in its last round a search meets a solution is luck, so the rate of nodes is given too.
    let (board, two) =
        boards.iter().zip(&shared).max_by_key(|(_, solved)| solved.nodes).context("no boards")?;
    let one = solve(board, 1)?;
    let gain = one.search / two.search;
    let rate = gain * two.nodes as f64 / one.nodes as f64;
    let measured = format!(
        "{gain:.2} times one thread ({:.1} s against {:.1} s); {rate:.2} times the nodes a second",
        two.search, one.search
    );
    bench.report("The hardest of those on two threads", &measured, "1.8 times", gain >= 1.8);
    Ok(())
}
