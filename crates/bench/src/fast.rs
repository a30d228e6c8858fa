//! The mean length of the fast search's solutions for big boards, on one core.

use anyhow::{Context, Result};

use crate::bench::Bench;
use crate::boards::Boards;
use crate::puzzle::solve;
use crate::sample::Sample;

/// The file, whose lengths it lists, and the seconds for each board.
const LISTED: [(&str, &str, f64); 3] = [
    ("deepcubea_5x5.txt", "optimal", 1.0),
    ("deepcubea_6x6.txt", "DeepCubeA", 2.0),
    ("deepcubea_7x7.txt", "DeepCubeA", 5.0),
];

/// The side, the number of boards, and the seconds for each.
type Random = &'static [(usize, usize, f64)];
const SHORT_RUN: Random =
    &[(5, 3, 0.2), (6, 2, 0.2), (7, 2, 0.25), (10, 1, 0.3), (20, 1, 0.4), (100, 1, 0.6)];
const LONG_RUN: Random = &[(10, 10, 5.0), (20, 4, 5.0), (100, 2, 5.0)];

pub fn run(bench: &Bench) -> Result<()> {
    for &(file, source, seconds) in bench.short_or_long(&[][..], &LISTED) {
        let boards = Boards::parse(&format!("`{file}`"), &bench.read(file)?)?.first(bench.first());
        let total: Option<u64> = boards.all.iter().map(|board| board.known[0].get()).sum();
        let mean = total.context("a board has no listed length")? as f64 / boards.all.len() as f64;
        measure(bench, &boards, seconds, &format!(" ({source} {mean:.2})"))?;
    }
    for &(side, count, seconds) in bench.short_or_long(SHORT_RUN, LONG_RUN) {
        measure(bench, &Boards::random(side, count).first(bench.first()), seconds, "")?;
    }
    Ok(())
}

fn measure(bench: &Bench, boards: &Boards, seconds: f64, listed: &str) -> Result<()> {
    let flags = format!("--fast --threads 1 --time-limit {seconds}");
    bench.measure(&format!("`--fast` on {boards}, {seconds} s each"), |build| {
        build.empty_cache()?;
        let (mut moves, mut longest) = (0, 0.0_f64);
        let solved = solve(build, &boards.all, &flags, |board, record| {
            moves += board.replay(record)?;
            longest = longest.max(record["seconds"].as_f64().unwrap_or_default());
            Ok(())
        })?;
        let count = boards.all.len() as f64;
        // A record's time leaves out the building of tables, which the process's time does not.
        let (mean, each) = (moves as f64 / count, solved.run.seconds / count);
        let text = format!(
            "{mean:.2} moves{listed}, {each:.2} s a board, longest search {longest:.2} s, {:.0} MB",
            solved.run.megabytes
        );
        // The time is fixed, and the moves hardly show a small loss of speed.
        let pace = solved.search / solved.nodes as f64;
        Ok(Sample::new("moves", mean, text).and("time a node", pace))
    })?;
    Ok(())
}
