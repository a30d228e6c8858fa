//! The mean length of the fast search's solutions for big boards, on one core.

use anyhow::{Context, Result, ensure};

use crate::bench::{Bench, Run};
use crate::boards::{Listed, write_boards};

const MEGABYTES: f64 = 1000.0;

/// The file, whose lengths it lists, the seconds for each board, and the target for the whole file.
const LISTED: [(&str, &str, u32, f64); 3] = [
    ("deepcubea_5x5.txt", "optimal", 1, 91.3),
    ("deepcubea_6x6.txt", "DeepCubeA", 2, 133.0),
    ("deepcubea_7x7.txt", "DeepCubeA", 5, 275.0),
];

/// The side, the number of boards, the seconds for each, and the target.
const RANDOM: [(usize, usize, u32, f64); 3] =
    [(10, 10, 5, 1300.0), (20, 4, 5, 18e3), (100, 2, 5, 2.67e6)];

pub fn run(bench: &Bench) -> Result<()> {
    let first = bench.first.unwrap_or(usize::MAX).max(1);
    for (file, source, seconds, target) in LISTED {
        let all = Listed::parse_all(&bench.read(file)?)?;
        let boards = &all[..first.min(all.len())];
        let listed = listed_mean(boards)?;
        // A few boards may be easier or harder than the whole file.
        let target = target * listed / listed_mean(&all)?;
        measure(
            bench,
            &format!("`{file}`"),
            boards,
            seconds,
            target,
            &format!(" ({source} {listed:.2})"),
        )?;
    }
    for (side, count, seconds, target) in RANDOM {
        let (size, count) = (format!("{side}x{side}"), count.min(first).to_string());
        let arguments = ["scramble", "--size", &size, "--count", &count, "--seed", "1"];
        let boards = Listed::parse_all(&Run::of(bench.program("puzzle")?.args(arguments))?.stdout)?;
        measure(bench, &format!("random {size}"), &boards, seconds, target, "")?;
    }
    Ok(())
}

fn listed_mean(boards: &[Listed]) -> Result<f64> {
    let total: Option<u64> = boards.iter().map(|board| board.known.first()).sum();
    Ok(total.context("a board has no listed length")? as f64 / boards.len() as f64)
}

fn measure(
    bench: &Bench,
    name: &str,
    boards: &[Listed],
    seconds: u32,
    target: f64,
    beside: &str,
) -> Result<()> {
    let (input, cache) = (write_boards(boards)?, tempfile::tempdir()?);
    let mut command = bench.program("puzzle")?;
    command.arg("batch").arg(input.path()).env("PARLOUR_CACHE", cache.path());
    let run =
        Run::of(command.args(["--fast", "--threads", "1", "--time-limit", &seconds.to_string()]))?;
    let records = run.records()?;
    ensure!(run.code == Some(0) && records.len() == boards.len(), "not all of {name} were solved");
    let (mut moves, mut longest) = (0, 0.0_f64);
    for (board, record) in boards.iter().zip(&records) {
        moves += board.replay(record)?;
        longest = longest.max(record["seconds"].as_f64().context("a record has no time")?);
    }
    let (count, megabytes) = (boards.len(), run.megabytes);
    let mean = moves as f64 / count as f64;
    // A record's time leaves out the building of tables, which the process's time does not.
    let each = run.seconds / count as f64;
    bench.report(
        &format!("`--fast` on {count} of {name}"),
        &format!(
            "{mean:.2} moves{beside}, {each:.2} s a board, \
             longest search {longest:.2} s, {megabytes:.0} MB"
        ),
        &format!("{target:.1} moves, {seconds} s, {MEGABYTES} MB"),
        mean <= target && longest.max(each) <= seconds.into() && megabytes < MEGABYTES,
    );
    Ok(())
}
