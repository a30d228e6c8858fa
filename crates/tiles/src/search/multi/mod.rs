//! The default optimal search for multi-tile moves, on up to 16 cells.
//!
//! Boards that differ only by pushes along the blank's row make a *class*, and so do those that
//! differ along its column. Each board is where one class of each kind cross. A shortest solution
//! changes axis at every push, so it is a walk from class to crossing class that ends in one of the
//! goal's two. Seen that way, a step changes the distance to a class by exactly 1, as a single-tile
//! move does for boards, and a table needs to say only which steps lead downhill.
//!
//! The search deepens by one push a round, and tries each of the two axes for the last push. Its
//! tables solve the puzzle with groups of tiles made alike, and it heeds the worst of several views.

pub(crate) mod ladder;
mod round;
#[cfg(test)]
mod tests;
mod walker;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::tables::alike::grid::Axis;
use crate::tables::alike::guide::Guide;
use ladder::Ladder;
use round::Round;
use walker::Walker;

use super::textbook::{Visit, idastar};
use super::{Outcome, Task};
use crate::request::Stop;
use crate::search::textbook::heuristic::{self, Pushes};
use crate::{Heuristic, Metric, Move, Progress, Size};

/// Whether boards of `size` have tables. A single line needs none.
pub(crate) fn fits(size: Size) -> bool {
    size.cells() <= 16 && size.width().min(size.height()) > 1
}

/// Searches until it has a shortest solution or meets a limit. The size must fit.
pub(crate) fn solve(task: Task) -> Outcome {
    let lower_bound = heuristic::lower_bound(task.start, task.goal, Metric::Multi);
    let mut outcome = Outcome { lower_bound, ..Outcome::default() };
    let found = if lower_bound == 0 { Ok(Vec::new()) } else { deepen(task, &mut outcome) };
    Outcome { stop: found.as_ref().err().copied(), moves: found.ok(), ..outcome }
}

/// Prepares every table for the task's goal that the memory limit allows.
pub(crate) fn build_tables(task: Task) -> Result<(), Stop> {
    if fits(task.goal.size()) { Ladder::of(task)?.climb_all(task) } else { Ok(()) }
}

/// Hands `visit` every solution of `length` pushes, which must be the fewest possible and not 0.
/// Returns `None` if no tables are in memory.
pub(crate) fn visit_all(task: Task, length: usize, visit: Visit) -> Option<Outcome> {
    let guide = Ladder::of(task).ok()?.guide(task.goal.arrangement())?;
    let nodes = AtomicU64::new(0);
    let report = |generated, _| {
        let nodes = nodes.fetch_add(generated, Relaxed) + generated;
        task.budget.report(|| Progress { lower_bound: length, nodes, ..Progress::default() });
        task.budget.check().map_or_else(|stop| Break(Some(stop)), Continue)
    };
    let end = Axis::BOTH.into_iter().try_for_each(|last| {
        let walker = Walker::new(&guide, last, task.start);
        let (round, generated) = Round::new(&walker, length, 1);
        nodes.fetch_add(generated, Relaxed);
        round.search(&mut |moves| visit(&moves).map_break(|()| None), &report)
    });
    let (nodes, stop) = (nodes.into_inner(), end.break_value().flatten());
    Some(Outcome { moves: None, lower_bound: length, nodes, stop })
}

/// Why a stretch of search with one set of tables ended.
enum End {
    Solved(Vec<Move>),
    Stopped(Stop),
    /// Larger tables are at hand, or worth their price.
    Outgrown,
}

/// Keeps the bound and the nodes in `outcome` up to date.
fn deepen(task: Task, outcome: &mut Outcome) -> Result<Vec<Move>, Stop> {
    let ladder = Ladder::of(task)?;
    if task.options.heuristic == Heuristic::Patterns {
        ladder.modest(task)?;
    }
    loop {
        let end = match ladder.guide(task.goal.arrangement()) {
            Some(guide) => with_tables(task, &ladder, &guide, outcome),
            None => without_tables(task, &ladder, outcome),
        };
        match end {
            End::Solved(moves) => return Ok(moves),
            End::Stopped(stop) => return Err(stop),
            End::Outgrown => ladder.climb_as_earned(task)?,
        }
    }
}

fn without_tables(task: Task, ladder: &Ladder, outcome: &mut Outcome) -> End {
    let counted = AtomicU64::new(0);
    let enough = |nodes| ladder.outgrown(task, None, nodes - counted.swap(nodes, Relaxed));
    let plain = idastar::solve_capped(task, &Pushes::new(task.goal), enough).outcome;
    outcome.nodes += plain.nodes;
    outcome.lower_bound = outcome.lower_bound.max(plain.lower_bound);
    plain.moves.map(End::Solved).or(plain.stop.map(End::Stopped)).unwrap_or(End::Outgrown)
}

fn with_tables(task: Task, ladder: &Ladder, guide: &Arc<Guide>, outcome: &mut Outcome) -> End {
    let budget = task.budget;
    let walkers = Axis::BOTH.map(|last| Walker::new(guide, last, task.start));
    let total = AtomicU64::new(outcome.nodes);
    loop {
        let length = outcome.lower_bound;
        let end = walkers.iter().enumerate().try_for_each(|(half, walker)| {
            let report = |generated: u64, fraction: f64| -> ControlFlow<End> {
                let nodes = total.fetch_add(generated, Relaxed) + generated;
                if generated == 0 {
                    return Continue(());
                }
                budget.check().map_or_else(|stop| Break(End::Stopped(stop)), Continue)?;
                let fraction = Some((half as f64 + fraction) / 2.0);
                budget.report(|| Progress {
                    fraction,
                    lower_bound: length,
                    nodes,
                    ..Progress::default()
                });
                let outgrown = ladder.outgrown(task, Some(guide.height), generated);
                if outgrown { Break(End::Outgrown) } else { Continue(()) }
            };
            let (round, generated) = Round::new(walker, length, budget.threads);
            report(generated, 0.0)?;
            round.first(budget.threads, End::Solved, report)
        });
        outcome.nodes = total.load(Relaxed);
        match end {
            Break(end) => return end,
            Continue(()) => outcome.lower_bound += 1,
        }
    }
}
