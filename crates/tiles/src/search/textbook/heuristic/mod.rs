//! Estimates of the moves left, updated move by move.

mod blind;
mod estimator;
mod given;
mod linear_conflict;
mod loose_patterns;
mod manhattan;
mod misplaced;
mod patterns;
mod pushes;
mod relabellings;
#[cfg(test)]
pub(crate) mod tests;
mod transport;
mod working;

use std::sync::Arc;

pub(crate) use blind::Blind;
pub(crate) use estimator::{Estimator, Slide};
pub(crate) use given::Given;
pub(crate) use linear_conflict::LinearConflict;
pub(crate) use loose_patterns::LoosePatterns;
pub(crate) use manhattan::Manhattan;
pub(crate) use misplaced::Misplaced;
pub(crate) use patterns::Patterns;
pub(crate) use pushes::Pushes;
pub(crate) use relabellings::Relabellings;
pub(crate) use transport::Transport;
pub use working::{Conflict, Label, Share, Working};

use crate::model::fitted_goal::FittedGoal;
use crate::request::Stop;
use crate::search::Task;
use crate::tables::ladder::{Ladder, Plan, Rung};
use crate::{Board, Metric};

/// Which of a ladder's tables a heuristic takes.
#[derive(Clone, Copy)]
pub(crate) enum Tables {
    /// The best in memory, or else the best that take a moment to prepare.
    Modest,
    /// The same ones whatever is in memory or in the cache.
    Smallest,
}

impl Tables {
    fn rung<P: Plan>(self, task: Task) -> Result<Arc<Rung<P>>, Stop> {
        let ladder = Ladder::of(task.goal, task.store, task.budget)?;
        match self {
            Self::Modest => ladder.modest(),
            Self::Smallest => ladder.climb(0),
        }
    }
}

/// The best bound on the moves from `board` to `goal` that needs no table.
pub(crate) fn lower_bound(board: &Board, goal: &FittedGoal, metric: Metric) -> usize {
    fn estimate(estimator: impl Estimator, board: &Board) -> usize {
        estimator.value(&estimator.start(board)) as usize
    }
    if let Some(loose) = goal.loose() {
        return goal.next_length(board, estimate(Transport::new(loose, metric), board), metric);
    }
    match metric {
        Metric::Single => estimate(LinearConflict::new(goal), board),
        Metric::Multi => estimate(Pushes::new(goal), board),
    }
}
