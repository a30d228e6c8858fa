//! Shortest solutions in multi-tile moves.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::bench::{Bench, Run};
use crate::boards::{Listed, write_boards};

pub fn run(bench: &Bench) -> Result<()> {
    let mut boards = Listed::parse_all(&bench.read("korf100.txt")?)?;
    boards.truncate(bench.first.unwrap_or(usize::MAX));
    let work = format!("`korf100.txt` ({} boards), multi-tile moves", boards.len());

    let cold = solve(bench, &boards, tempfile::tempdir()?.path(), 2)?;
    let measured = format!("{:.2} s", cold.seconds);
    bench.report(&format!("{work}, empty cache, two threads"), &measured, "", true);

    let cache = tempfile::tempdir()?;
    let mut build = bench.program("puzzle")?;
    build.args(["tables", "build", "--metric", "multi", "--threads", "2"]);
    let built = Run::of(build.env("PARLOUR_CACHE", cache.path()))?;
    ensure!(built.code == Some(0), "the tables weren't built");
    let measured = format!("{:.2} s", built.seconds);
    bench.report("Building the 4x4 multi-tile tables, two threads", &measured, "", true);

    let ready = solve(bench, &boards, cache.path(), 1)?;
    let measured = format!("{:.2} s, {:.0} MB", ready.seconds, ready.megabytes);
    let work = format!("{work}, tables ready, one thread");
    bench.report(&work, &measured, "10 s", ready.seconds < 10.0);
    Ok(())
}

/// Runs a batch, and checks each solution and its listed length.
fn solve(bench: &Bench, boards: &[Listed], cache: &Path, threads: usize) -> Result<Run> {
    let file = write_boards(boards)?;
    let mut batch = bench.program("puzzle")?;
    batch.arg("batch").arg(file.path()).args(["--metric", "multi", "--threads"]);
    let run = Run::of(batch.arg(threads.to_string()).env("PARLOUR_CACHE", cache))?;
    let records = run.records()?;
    ensure!(records.len() == boards.len(), "{} records for {} boards", records.len(), boards.len());
    for (board, record) in boards.iter().zip(records) {
        board.replay(&record)?;
        let letters = record["moves"].as_str().unwrap_or_default().as_bytes();
        let pushes = letters.chunk_by(u8::eq).count() as u64;
        let listed = *board.known.get(1).context("a board has no multi-tile length")?;
        let is_right = pushes == listed && record["length"] == listed && record["optimal"] == true;
        ensure!(is_right, "{} takes {listed} multi-tile moves: {record}", board.line());
    }
    Ok(run)
}
