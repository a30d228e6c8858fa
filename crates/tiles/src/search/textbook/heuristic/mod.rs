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

use crate::model::fitted_goal::FittedGoal;
use crate::{Board, Metric};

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
