//! `puzzle` on inputs that are very long or past its limits.

use std::io::Write;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::bench::Bench;
use crate::boards::Listed;
use crate::programs::{Run, write_lines};
use crate::sample::{Sample, median};

pub fn run(bench: &Bench) -> Result<()> {
    let many = bench.short_or_long(50_000, 1_000_000).min(bench.first().saturating_mul(1000));
    // The two rows together show whether memory grows with the input.
    batch(bench, many / 10)?;
    batch(bench, many)?;

    let (megabytes, mut line) = (bench.short_or_long(100, 1000), NamedTempFile::new()?);
    let piece = "1 ".repeat(500_000);
    (0..megabytes).try_for_each(|_| line.write_all(piece.as_bytes()))?;
    let wide = write_lines([(0..201 * 201).map(|tile| format!("{tile} ")).collect::<String>()])?;
    for (work, command, file) in [
        (format!("a {megabytes} MB line as a board"), "puzzle --input", &line),
        (format!("a {megabytes} MB line in a batch, and reading past it"), "puzzle batch", &line),
        ("a 201x201 board".into(), "puzzle --input", &wide),
    ] {
        bench.measure(&format!("Refusing {work}"), |build| {
            let (mut times, mut peak) = (Vec::new(), 0.0_f64);
            for _ in 0..7 {
                let run = Run::of(build.command(command).arg(file.path()).stderr(Stdio::null()))?;
                ensure!(run.code == Some(2), "the exit code was {:?}", run.code);
                times.push(run.seconds);
                peak = peak.max(run.megabytes);
            }
            let seconds = median(times);
            Ok(Sample::time(seconds, format!("{seconds:.3} s, {peak:.0} MB")))
        })?;
    }
    Ok(())
}

/// The boards are made again to check the answers, so that this process stays small.
fn batch(bench: &Bench, count: usize) -> Result<()> {
    let file = write_lines(Listed::random(3).take(count).map(|board| board.line()))?;
    let mut lengths = Vec::new();
    bench.measure(&format!("A batch of {count} random 3x3 boards"), |build| {
        let (mut boards, mut command) = (Listed::random(3), build.command("puzzle batch"));
        let run = Run::batch(command.arg(file.path()), count, |place, record| {
            let length = boards.next().context("no board")?.replay(&record)? as u8;
            if place == lengths.len() {
                lengths.push(length);
            }
            ensure!(length == lengths[place], "another turn took {} moves", lengths[place]);
            Ok(())
        })?;
        Ok(Sample::process(&run))
    })?;
    Ok(())
}
