//! Estimates of the moves left, updated move by move.

mod linear_conflict;
mod manhattan;
mod patterns;
mod pushes;
mod relabellings;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use linear_conflict::LinearConflict;
pub(crate) use manhattan::Manhattan;
pub(crate) use patterns::Patterns;
pub(crate) use pushes::Pushes;
pub(crate) use relabellings::Relabellings;

use crate::model::fitted_goal::FittedGoal;
use crate::{Board, Metric};

/// The best bound on the moves from `board` to `goal` that needs no table.
pub(crate) fn lower_bound(board: &Board, goal: &FittedGoal, metric: Metric) -> usize {
    fn estimate(estimator: impl Estimator, board: &Board) -> usize {
        estimator.value(&estimator.start(board)) as usize
    }
    match metric {
        Metric::Single => estimate(LinearConflict::new(goal), board),
        Metric::Multi => estimate(Pushes::new(goal), board),
    }
}

/// One tile sliding from the cell `from` into the blank at `to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    pub tile: usize,
    pub from: usize,
    pub to: usize,
}

/// A heuristic for one goal.
///
/// Its value must never exceed the moves left, and must be 0 at the goal alone. It needn't be
/// consistent.
pub(crate) trait Estimator {
    /// What a search keeps with each board, so that the next board's estimate is cheap.
    type State: Copy;

    /// The state of `board`, worked out from nothing.
    fn start(&self, board: &Board) -> Self::State;

    /// The state after `slide`. `parent` and `tiles` describe the board *before* it.
    fn slide(&self, parent: &Self::State, tiles: &[u16], slide: Slide) -> Self::State;

    /// The estimate of the moves left.
    fn value(&self, state: &Self::State) -> u32;

    /// The bytes of its tables, which count against the memory limit.
    fn table_bytes(&self) -> u64 {
        0
    }
}
