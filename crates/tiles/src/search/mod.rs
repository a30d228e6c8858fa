//! The searches, and what they have in common.

pub(crate) mod anytime;
mod frame;
pub(crate) mod proof;
pub(crate) mod shortest;
pub mod textbook;

use std::ops::RangeInclusive;

use frame::Frame;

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
    pub focus: Focus,
    pub options: &'a Options,
    pub budget: &'a Budget<'a>,
    pub store: &'a Store,
}

/// What the caller of a proof knows already, and how much it needs to learn. It only saves work,
/// so a search may ignore it.
#[derive(Clone, Copy)]
pub(crate) struct Focus {
    /// No solution is shorter.
    least: usize,
    /// Once its bound is past this, the search may end with neither moves nor a stop.
    most: usize,
    /// A bit for each move that starts no solution of `most` moves or fewer.
    barred: u8,
}

impl Focus {
    pub const WHOLE: Self = Self { least: 0, most: usize::MAX, barred: 0 };

    /// The first of `lengths` must be 0, or in step with the lengths of the solutions.
    pub fn new(lengths: RangeInclusive<usize>, barred: &[Move]) -> Self {
        let barred = barred.iter().fold(0, |bits, &step| bits | Frame::bit(step));
        Self { least: *lengths.start(), most: *lengths.end(), barred }
    }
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
