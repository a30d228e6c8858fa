//! Hard 5x5 proofs, which are searched from both ends, and how well `--estimate` foretells them.

use std::ops::RangeInclusive;
use std::slice::from_ref;

use anyhow::{Context, Result, ensure};

use crate::bench::Bench;
use crate::boards::{Boards, Listed};
use crate::programs::Run;
use crate::puzzle::{build_tables, prove};
use crate::sample::Sample;

const FILE: &str = "korf_felner50.txt";
/// The steps that make a 5x5 board about as hard as can be proved in a few seconds.
const WALK: usize = 160;

/// The boards of one row, counted down the file from 1.
pub type Places = RangeInclusive<usize>;

/// Reads `37` or `11-20`.
pub fn places(text: &str) -> Result<Places> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let places = first.parse()?..=last.parse()?;
    ensure!(*places.start() > 0 && !places.is_empty(), "count from 1, and upwards");
    Ok(places)
}

/// A row for each of `--boards`.
pub fn run(bench: &Bench) -> Result<()> {
    let rows = chosen(bench, &[1..=10, 11..=20, 37..=37], 5)?;
    prepare(bench)?;
    rows.iter().try_for_each(|boards| measure(bench, boards))
}

/// What all fifty would take.
pub fn fifty(bench: &Bench) -> Result<()> {
    let all = listed(bench, &(1..=50))?;
    prepare(bench)?;
    let (mut nodes, mut seconds) = (0.0, 0.0);
    for board in &all.all {
        let estimate = estimate(bench, board)?;
        (nodes, seconds) = (nodes + estimate.nodes, seconds + estimate.seconds);
    }
    let hours = seconds / 3600.0;
    let measured = format!("an estimate of {nodes:.1e} nodes, in {hours:.1} hours on two threads");
    bench.report(&format!("{all}, by `--estimate`"), &measured);
    Ok(())
}

/// The rows of `--boards`, or else the `usual` ones. With no data, one row of `count` seeded boards.
pub fn chosen(bench: &Bench, usual: &[Places], count: usize) -> Result<Vec<Boards>> {
    let named = &bench.arguments.boards[..];
    if bench.data.is_none() && named.is_empty() {
        return Ok(vec![Boards::walked(5, WALK, count)]);
    }
    let rows = if named.is_empty() { usual } else { named };
    rows.iter().map(|places| listed(bench, places)).collect()
}

fn prepare(bench: &Bench) -> Result<()> {
    bench.builds().try_for_each(|build| build_tables(build, "--size 5x5").map(drop))
}

fn listed(bench: &Bench, places: &Places) -> Result<Boards> {
    let (first, last) = (*places.start(), *places.end());
    let to = if last > first { format!(" to {last}") } else { String::new() };
    let mut boards = Boards::parse(&format!("`{FILE}`, {first}{to}"), &bench.read(FILE)?)?;
    boards.all = boards.all.get(first - 1..last).context("there are not so many boards")?.to_vec();
    Ok(boards.first(bench.first()))
}

/// One board to a process, so that both threads work on it.
fn measure(bench: &Bench, boards: &Boards) -> Result<()> {
    let mut our_nodes = Vec::new();
    bench.measure(&format!("{boards}, tables ready, two threads on each"), |build| {
        let proofs = boards.all.iter().map(|board| prove(build, from_ref(board), "--threads 2"));
        let proofs = proofs.collect::<Result<Vec<_>>>()?;
        let seconds: f64 = proofs.iter().map(|proof| proof.run.seconds).sum();
        let megabytes = proofs.iter().map(|proof| proof.run.megabytes).fold(0.0, f64::max);
        let nodes: Vec<f64> = proofs.iter().map(|proof| proof.nodes as f64).collect();
        let total: f64 = nodes.iter().sum();
        if std::ptr::eq(build, &bench.ours) {
            our_nodes = nodes;
        }
        let text = format!("{seconds:.1} s in all, {total:.1e} nodes, {megabytes:.0} MB");
        Ok(Sample::time(seconds, text).and("nodes", total))
    })?;

    let (mut ratios, mut slowest) = (Vec::new(), 0.0_f64);
    for (board, nodes) in boards.all.iter().zip(our_nodes) {
        let estimate = estimate(bench, board)?;
        ratios.push(estimate.nodes / nodes);
        slowest = slowest.max(estimate.took);
    }
    ratios.sort_by(f64::total_cmp);
    let near = ratios.iter().filter(|&ratio| (1.0 / 3.0..=3.0).contains(ratio)).count();
    let (count, least, most) = (ratios.len(), ratios[0], ratios[ratios.len() - 1]);
    let measured = format!(
        "within 3 times on {near} of {count} ({least:.2} to {most:.2} times the nodes), in \
         {slowest:.1} s at most"
    );
    bench.report("`--estimate` of those", &measured);
    Ok(())
}

struct Estimate {
    nodes: f64,
    seconds: f64,
    /// The whole process that made it.
    took: f64,
}

/// Fails if its bounds leave out the board's known length.
fn estimate(bench: &Bench, board: &Listed) -> Result<Estimate> {
    let line = format!("puzzle {} --estimate --threads 2 --format json", board.line());
    let run = Run::successful(&mut bench.ours.command(&line))?;
    let record = run.record()?;
    let field = |name: &str| record[name].as_f64().with_context(|| format!("no {name}: {record}"));
    let bounds = field("lower_bound")?..=field("upper_bound")?;
    let is_sound = board.known[0].get().is_none_or(|&length| bounds.contains(&(length as f64)));
    ensure!(is_sound, "the length of {} is not within {bounds:?}", board.line());
    Ok(Estimate { nodes: field("nodes")?, seconds: field("seconds")?, took: run.seconds })
}
