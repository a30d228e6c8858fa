//! `puzzle` on inputs that are very long or past its limits.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::Value;
use wait4::Wait4;

use crate::bench::{Bench, Run};
use crate::boards::Listed;

const BOARDS: usize = 1_000_000;
/// How much two runs' peak memory may differ by chance, in megabytes.
const MEMORY_NOISE: f64 = 2.0;

pub fn run(bench: &Bench) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let many = bench.first.map_or(BOARDS, |first| (first * 1000).min(BOARDS));
    // The smaller batch comes first, so that it is the one that builds any table.
    let (_, few_megabytes) = batch(bench, folder.path(), many / 10)?;
    let (seconds, megabytes) = batch(bench, folder.path(), many)?;
    bench.report(
        &format!("A batch of {many} random 3x3 boards"),
        &format!("{megabytes:.1} MB, {seconds:.1} s"),
        &format!("the {few_megabytes:.1} MB of a tenth as many"),
        megabytes <= few_megabytes + MEMORY_NOISE,
    );

    let line = folder.path().join("line.txt");
    let mut file = File::create(&line)?;
    let piece = "1 ".repeat(500_000);
    (0..1000).try_for_each(|_| file.write_all(piece.as_bytes()))?;
    let wide = folder.path().join("wide.txt");
    std::fs::write(&wide, (0..201 * 201).map(|tile| format!("{tile} ")).collect::<String>())?;
    for (work, mode, path) in [
        ("Refusing a 1 GB line as a board", "--input", &line),
        ("Refusing a 1 GB line in a batch, and reading past it", "batch", &line),
        ("Refusing a 201x201 board", "--input", &wide),
    ] {
        let run = Run::of(puzzle(bench, folder.path())?.arg(mode).arg(path))?;
        ensure!(run.code == Some(2), "{work}: the exit code was {:?}", run.code);
        let measured = format!("{:.3} s, {:.1} MB", run.seconds, run.megabytes);
        bench.report(work, &measured, "1 s", run.seconds < 1.0);
    }
    Ok(())
}

fn puzzle(bench: &Bench, folder: &Path) -> Result<Command> {
    let mut command = bench.program("puzzle")?;
    command.env("PARLOUR_CACHE", folder.join("cache")).stderr(Stdio::null());
    Ok(command)
}

/// The seconds and megabytes that `count` boards take. The answers are replayed as a stream,
/// because a child's peak memory counts from that of the process that starts it.
fn batch(bench: &Bench, folder: &Path, count: usize) -> Result<(f64, f64)> {
    let (boards, answers) = (folder.join("boards.txt"), folder.join("answers.jsonl"));
    let mut scramble = puzzle(bench, folder)?;
    scramble.args(["scramble", "--size=3x3", "--seed=1", &format!("--count={count}")]);
    ensure!(scramble.stdout(File::create(&boards)?).status()?.success(), "scrambling failed");

    let mut solve = puzzle(bench, folder)?;
    solve.arg("batch").arg(&boards).stdout(File::create(&answers)?);
    let started = Instant::now();
    let ended = solve.spawn()?.wait4()?;
    let seconds = started.elapsed().as_secs_f64();
    ensure!(ended.status.success(), "the batch failed");

    let lines = |path| File::open(path).map(|file| BufReader::new(file).lines());
    let mut replayed = 0;
    for (board, answer) in lines(&boards)?.zip(lines(&answers)?) {
        Listed::parse_all(&board?)?[0].replay(&serde_json::from_str::<Value>(&answer?)?)?;
        replayed += 1;
    }
    ensure!(replayed == count, "{replayed} of {count} boards were answered");
    Ok((seconds, ended.rusage.maxrss as f64 / 1e6))
}
