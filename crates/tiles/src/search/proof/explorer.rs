//! What a kind of search must offer, to be run in rounds on many threads and saved.

use std::sync::Arc;

use super::scout::Scout;
use super::seen::Recall;
use crate::model::fitted_goal::FittedGoal;
use crate::search::Task;
use crate::search::textbook::heuristic::Estimator;
use crate::tables::ladder::{Plan, Rung};
use crate::{Metric, Move};

/// A bit for each of [`Move::ALL`].
pub(super) const ALL_MOVES: u8 = 15;

/// The solutions that start with `path` and then one of `moves`.
///
/// Both are single-tile moves in either metric. With multi-tile moves, to repeat the path's last
/// move is to go on with its push.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Branch {
    pub path: Vec<Move>,
    /// A bit for each of [`Move::ALL`].
    pub moves: u8,
}

impl Branch {
    /// Every solution.
    pub const WHOLE: Self = Self { path: Vec::new(), moves: ALL_MOVES };
}

/// What a fraction of a millisecond of search did.
pub(super) struct Slice {
    pub nodes: u64,
    pub solution: Option<Vec<Move>>,
}

/// What the explorers of one round share.
#[derive(Clone, Copy)]
pub(super) struct Mission<'a> {
    pub task: Task<'a>,
    /// No solution is shorter, and the round looks for one of this length.
    pub bound: usize,
    pub scout: &'a Scout,
    /// Keeps the kernels off vector instructions, for tests to compare the two.
    pub scalar: bool,
}

/// One thread's search of branches, down to the round's bound.
pub(super) trait Explorer: Send + Sized {
    /// How many branches it can take while idle.
    const INTAKE: usize;
    /// An idle explorer for another thread, if there is memory for one.
    fn recruit(&self) -> Option<Self>;
    fn load(&mut self, branch: &Branch);
    fn is_idle(&self) -> bool;
    fn explore(&mut self) -> Slice;
    /// Hands over some of its work, or `all` of it. It has explored since it last loaded.
    fn give_up(&mut self, all: bool) -> Vec<Branch>;
}

/// A way to search with one kind of tables. A value is one rung of them, as it sees one start.
pub(super) trait Method: Sized + Sync {
    const METRIC: Metric;
    /// Whether its long rounds can be searched [from both ends](super::meeting).
    const MEETS: bool = false;
    type Plan: Plan;
    /// The estimate to use without tables.
    type Plain: Estimator<State: Send> + Send + Sync;
    /// What a search one tile at a time remembers of the boards that it has entered.
    type Recall<'a>: Recall<'a>;

    fn plain(goal: &FittedGoal) -> Self::Plain;
    /// A bit for each move with which the search must start.
    fn first_moves(task: Task) -> u8;

    fn new(task: Task, rung: Arc<Rung<Self::Plan>>) -> Self;
    /// A lower bound on the start's solutions.
    fn estimate(&self) -> usize;
    /// Whether a round to `bound` fits the explorer's words. Any that could ever end does.
    fn fits(&self, bound: usize) -> bool;
    /// Fails if memory is short. The bound must fit, and be at least the estimate.
    fn explorer<'a>(&'a self, mission: Mission<'a>) -> Option<impl Explorer + 'a>;
}
