//! The default optimal search: iterative deepening that starts with no tables, steps up to larger
//! ones as it lasts, and uses every thread. `docs/optimal-search.md` gives the whole picture.
//!
//! [`search`] runs the rounds, and [`round`] shares each among threads. What differs between the
//! metrics is a [`Method`]: [`slides`] for single-tile moves, and [`pushes`] for multi-tile ones.

mod checkpoint;
mod deepening;
mod explorer;
mod mirror;
mod plain;
mod pushes;
mod round;
mod scout;
mod search;
mod slides;
#[cfg(test)]
mod tests;

use explorer::{ALL_MOVES, Branch, Explorer, Method, Mission};
use pushes::Pushes;
use scout::Scout;
use search::Search;
use slides::Slides;

use super::textbook::Visit;
use super::{Outcome, Task};
use crate::request::Stop;
use crate::tables::ladder::Ladder;
use crate::tables::{additive, alike};
use crate::{Error, Metric, Progress, Size};

/// Whether a proof for any board of `size` takes seconds at most, tables included.
pub(crate) fn is_quick(size: Size) -> bool {
    let narrow = size.width().min(size.height());
    narrow == 1 || size.cells() <= if narrow == 2 { 14 } else { 16 }
}

/// Searches until it has a shortest solution, proves the task's best to be one, or meets a limit.
/// Fails if the options name a checkpoint that can't be used.
pub(crate) fn solve(task: Task) -> Result<Outcome, Error> {
    let file = task.options.checkpoint.as_deref();
    match task.options.metric {
        Metric::Single => Search::<Slides>::run(task, file),
        Metric::Multi => Search::<Pushes>::run(task, file),
    }
}

/// Prepares every table for the task's goal that the memory limit allows.
pub(crate) fn build_tables(task: Task) -> Result<(), Stop> {
    let Task { goal, store, budget, .. } = task;
    match task.options.metric {
        Metric::Single => Ladder::<additive::Plan>::of(goal, store, budget)?.climb_all(),
        Metric::Multi => Ladder::<alike::Plan>::of(goal, store, budget)?.climb_all(),
    }
}

/// Hands `visit` every solution of `length` pushes, which must be the fewest possible and not 0.
/// Returns `None`, having listed none, unless tables are in memory and there is room to use them.
pub(crate) fn visit_all_pushes(task: Task, length: usize, visit: Visit) -> Option<Outcome> {
    let Task { goal, store, budget, .. } = task;
    let pushes = Pushes::new(task, Ladder::of(goal, store, budget).ok()?.current()?);
    let mission = Mission { task, bound: length, scout: &Scout::default(), scalar: false };
    let mut explorer = pushes.fits(length).then(|| pushes.explorer(mission))??;
    explorer.load(&Branch { path: Vec::new(), moves: ALL_MOVES });
    let (mut nodes, mut stop) = (0, None);
    while !explorer.is_idle() {
        let slice = explorer.explore();
        nodes += slice.nodes;
        if slice.solution.is_some_and(|moves| visit(&moves).is_break()) {
            break;
        }
        budget.report(|| Progress { lower_bound: length, nodes, ..Progress::default() });
        stop = budget.check().err();
        if stop.is_some() {
            break;
        }
    }
    Some(Outcome { moves: None, lower_bound: length, nodes, stop })
}
