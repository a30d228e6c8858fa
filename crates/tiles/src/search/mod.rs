//! The searches, and what they have in common.

pub(crate) mod anytime;
mod frame;
pub(crate) mod proof;
pub(crate) mod shortest;
pub(crate) mod textbook;

use crate::model::fitted_goal::FittedGoal;
use crate::request::{Budget, Stop};
use crate::tables::store::Store;
use crate::{Board, Move, Options};

/// One board to solve. It is known to be solvable.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub start: &'a Board,
    pub goal: &'a FittedGoal,
    /// The shortest solution known so far. A search need only look for shorter ones.
    pub best: Option<&'a [Move]>,
    pub options: &'a Options,
    pub budget: &'a Budget<'a>,
    pub store: &'a Store,
}

/// What one search found. Its moves are proved shortest when their length is `lower_bound`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub moves: Option<Vec<Move>>,
    pub lower_bound: usize,
    /// Nodes generated.
    pub nodes: u64,
    /// What ended the search early, if anything did.
    pub stop: Option<Stop>,
}

/// An outcome, with what it cost a textbook search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Measured {
    pub outcome: Outcome,
    /// Nodes whose successors were generated.
    pub expanded: u64,
    /// The most that the search and its tables held at once.
    pub peak_bytes: u64,
}
