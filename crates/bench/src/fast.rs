//! The mean length of the fast search's solutions for big boards.

use anyhow::{Context, Result, bail};
use parlour_tiles::Metric;

use crate::bench::Bench;
use crate::boards::Boards;
use crate::puzzle::solve;
use crate::sample::Sample;

#[derive(Clone, Copy)]
enum Source {
    /// DeepCubeA's test boards, and whose lengths their file lists.
    Listed(&'static str),
    Random(Metric),
}

/// The boards' source, side and number, and the seconds for each.
type Row = (Source, usize, usize, f64);

const OPTIMAL: Source = Source::Listed("optimal");
const DEEPCUBEA: Source = Source::Listed("DeepCubeA");
const SINGLE: Source = Source::Random(Metric::Single);
const MULTI: Source = Source::Random(Metric::Multi);

const SHORT_RUN: &[Row] = &[
    (SINGLE, 5, 3, 0.2),
    (SINGLE, 6, 2, 0.2),
    (SINGLE, 7, 2, 0.25),
    (SINGLE, 10, 1, 0.3),
    (SINGLE, 20, 1, 0.4),
    (SINGLE, 100, 1, 0.6),
    (MULTI, 6, 2, 0.2),
    (MULTI, 10, 1, 0.3),
];
const LONG_RUN: &[Row] = &[
    (OPTIMAL, 5, 100, 1.0),
    (DEEPCUBEA, 6, 100, 2.0),
    (DEEPCUBEA, 7, 100, 5.0),
    (SINGLE, 10, 10, 5.0),
    (SINGLE, 20, 4, 5.0),
    (SINGLE, 100, 2, 5.0),
    (MULTI, 5, 10, 1.0),
    (MULTI, 7, 5, 2.0),
    (MULTI, 10, 3, 5.0),
    (MULTI, 20, 2, 5.0),
    (MULTI, 100, 1, 5.0),
];
const TWO_THREADS: &[Row] = &[(DEEPCUBEA, 6, 30, 20.0), (DEEPCUBEA, 7, 30, 20.0)];

/// On one thread.
pub fn run(bench: &Bench) -> Result<()> {
    run_rows(bench, bench.short_or_long(SHORT_RUN, LONG_RUN), 1)
}

/// Beside DeepCubeA, with more time. The batch gives each of its two threads a board of its own.
pub fn long(bench: &Bench) -> Result<()> {
    run_rows(bench, TWO_THREADS, 2)
}

/// What `--rows` calls a row.
fn name(&(source, side, ..): &Row) -> String {
    let is_multi = matches!(source, Source::Random(Metric::Multi));
    format!("{}{side}x{side}", if is_multi { "multi-" } else { "" })
}

fn run_rows(bench: &Bench, rows: &[Row], threads: usize) -> Result<()> {
    let (chosen, names) = (&bench.arguments.rows, rows.iter().map(name).collect::<Vec<_>>());
    if let Some(unknown) = chosen.iter().find(|&word| !names.contains(word)) {
        bail!("unknown row {unknown:?}: choose from {}", names.join(", "));
    }
    let is_chosen = |row: &&Row| chosen.is_empty() || chosen.contains(&name(row));
    for &(source, side, count, seconds) in rows.iter().filter(is_chosen) {
        let count = count.min(bench.first());
        let (boards, metric, note) = match source {
            Source::Random(metric) => (Boards::random(side, count), metric, String::new()),
            Source::Listed(whose) => {
                let file = format!("deepcubea_{side}x{side}.txt");
                let boards = Boards::parse(&format!("`{file}`"), &bench.read(&file)?)?.first(count);
                let note = format!(" ({whose} {:.2})", listed_mean(&boards)?);
                (boards, Metric::Single, note)
            }
        };
        measure(bench, &boards, metric, (seconds, threads), &note)?;
    }
    Ok(())
}

fn listed_mean(boards: &Boards) -> Result<f64> {
    let total: Option<u64> = boards.all.iter().map(|board| board.known[0].get()).sum();
    Ok(total.context("a board has no listed length")? as f64 / boards.all.len() as f64)
}

fn measure(
    bench: &Bench,
    boards: &Boards,
    metric: Metric,
    (seconds, threads): (f64, usize),
    listed: &str,
) -> Result<()> {
    let flags = format!("--fast --metric {metric} --threads {threads} --time-limit {seconds}");
    let is_multi = metric == Metric::Multi;
    let mut work = format!("`--fast` on {boards}, {seconds} s each");
    if is_multi {
        work += ", multi-tile moves";
    }
    if threads > 1 {
        work += &format!(", {threads} threads");
    }
    bench.measure(&work, |build| {
        build.empty_cache()?;
        let (mut moves, mut longest) = (0, 0.0_f64);
        let solved = solve(build, &boards.all, &flags, |board, record| {
            moves += board.length(record, is_multi)?;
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
