//! The default optimal search: iterative deepening that starts with no tables, steps up to larger
//! ones as it lasts, and uses every thread. `docs/optimal-search.md` gives the whole picture.
//!
//! [`search`] runs the rounds, and [`round`] shares each among threads. What differs between the
//! metrics is a [`Method`]: [`slides`] for single-tile moves, and [`pushes`] for multi-tile ones.
//! A goal of alike or free tiles has a method of its own, [`loose`], unless its [`numberings`] are few.

mod checkpoint;
mod deepening;
mod estimate;
mod explorer;
mod loose;
mod meeting;
mod mirror;
mod numberings;
pub(crate) mod parts;
mod plain;
mod pushes;
mod round;
mod scout;
mod search;
mod seen;
mod slides;
#[cfg(test)]
mod tests;

pub(crate) use estimate::{Foretold, estimate};
use explorer::{ALL_MOVES, Branch, Explorer, Method, Mission};
use loose::Loose;
pub use meeting::Piece;
use plain::PlainExplorer;
use pushes::Pushes;
use scout::Scout;
use search::Search;
use slides::Slides;

use super::textbook::Visit;
use super::{Outcome, Task};
use crate::request::Stop;
use crate::tables::ladder::Ladder;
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
    match (task.options.metric, numberings::of(task)) {
        (Metric::Single, Some(all)) => numberings::run::<Slides>(task, &all, file),
        (Metric::Multi, Some(all)) => numberings::run::<Pushes>(task, &all, file),
        (Metric::Single, None) if task.goal.is_exact() => Search::<Slides>::run(task, file),
        (Metric::Multi, None) if task.goal.is_exact() => Search::<Pushes>::run(task, file),
        (Metric::Single, None) => Search::<Loose<false>>::run(task, file),
        (Metric::Multi, None) => Search::<Loose<true>>::run(task, file),
    }
}

/// Prepares every table for the task's goal that the memory limit allows.
pub(crate) fn build_tables(task: Task) -> Result<(), Stop> {
    if let Some(all) = numberings::of(task) {
        return all.iter().try_for_each(|one| build_tables(one.task(task)));
    }
    match task.options.metric {
        Metric::Single if !task.goal.is_exact() => climb_all::<Loose<false>>(task),
        Metric::Multi if !task.goal.is_exact() => climb_all::<Loose<true>>(task),
        Metric::Single => climb_all::<Slides>(task).and_then(|()| meeting::build_tables(task)),
        Metric::Multi => climb_all::<Pushes>(task),
    }
}

fn climb_all<M: Method>(task: Task) -> Result<(), Stop> {
    Ladder::<M::Plan>::of(task.goal, task.store, task.budget)?.climb_all()
}

/// Hands `visit` every solution of `length` pushes, which must be the fewest possible and not 0.
/// Returns `None`, having listed none, unless tables are in memory and there is room to use them.
pub(crate) fn visit_all_pushes(task: Task, length: usize, visit: Visit) -> Option<Outcome> {
    visit_with_tables::<Pushes>(task, length, visit)
}

/// Like [`visit_all_pushes`] for a goal of alike or free tiles, with or without tables. `ordinary`
/// lists the solutions of one numbering.
pub(crate) fn visit_all_loose(
    task: Task,
    length: usize,
    visit: Visit,
    ordinary: fn(Task, usize, Visit) -> Outcome,
) -> Outcome {
    fn with<M: Method>(task: Task, length: usize, visit: Visit) -> Outcome {
        visit_with_tables::<M>(task, length, visit).unwrap_or_else(|| {
            let mission = Mission { task, bound: length, scout: &Scout::default(), scalar: false };
            visit_each(PlainExplorer::<M, _>::new(mission, &M::plain(task.goal)), mission, visit)
        })
    }
    match (task.options.metric, numberings::of(task)) {
        (_, Some(all)) => numberings::visit_all(task, &all, length, visit, ordinary),
        (Metric::Single, None) => with::<Loose<false>>(task, length, visit),
        (Metric::Multi, None) => with::<Loose<true>>(task, length, visit),
    }
}

fn visit_with_tables<M: Method>(task: Task, length: usize, visit: Visit) -> Option<Outcome> {
    let method = M::new(task, Ladder::of(task.goal, task.store, task.budget).ok()?.current()?);
    if method.estimate() > length {
        return Some(Outcome { lower_bound: length, ..Outcome::default() });
    }
    let mission = Mission { task, bound: length, scout: &Scout::default(), scalar: false };
    let explorer = method.fits(length).then(|| method.explorer(mission))??;
    Some(visit_each(explorer, mission, visit))
}

fn visit_each(mut explorer: impl Explorer, mission: Mission, visit: Visit) -> Outcome {
    let Mission { task: Task { budget, .. }, bound: length, .. } = mission;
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
    Outcome { moves: None, lower_bound: length, nodes, stop }
}
