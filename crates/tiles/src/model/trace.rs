//! The steps of a best-first search, as plain values.
//!
//! Nodes are numbered in the order in which they are opened, from 0 for the start. A board that is
//! opened again, by a cheaper path, makes a new node.

use serde::{Serialize, Serializer};

use crate::text::notation::letters;
use crate::{Board, Move};

/// One node's expansion.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The node that was taken from the open list.
    pub node: usize,
    /// Its board.
    #[serde(serialize_with = "tiles")]
    pub board: Board,
    /// Its *g*, *h* and *f*.
    #[serde(flatten)]
    pub cost: Cost,
    /// Whether the solution passes through it.
    pub on_path: bool,
    /// The successors that it opened.
    pub successors: Vec<Successor>,
    /// Those that it dropped, since their boards were [known](Successor::known).
    pub dropped: Vec<Successor>,
    /// The boards in the open list after this step.
    pub open: usize,
    /// The boards in the closed list after this step.
    pub closed: usize,
}

/// What decides a node's turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The moves from the start.
    pub g: usize,
    /// The estimate of the moves left.
    pub h: usize,
    /// *g + h*, or *g + weight × h*, or in a greedy search *h*.
    #[serde(serialize_with = "whole_if_it_is")]
    pub f: f64,
}

/// A board one move from a step's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Successor {
    /// The node that it became, unless it was dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<usize>,
    /// The slides that make the move: one, unless it is a multi-tile move.
    #[serde(rename = "move", serialize_with = "as_letters")]
    pub slides: Vec<Move>,
    /// The board after the move, up to [`Successor::MAX_CELLS`].
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "some_tiles")]
    pub board: Option<Board>,
    /// Its *g*, *h* and *f*.
    #[serde(flatten)]
    pub cost: Cost,
    /// Whether the solution makes this move.
    pub on_path: bool,
    /// The node that had the same board, if one did. An opened successor takes its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known: Option<Known>,
}

/// The earlier node for a board that was met again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Known {
    /// Its number.
    pub node: usize,
    /// Its moves from the start.
    pub g: usize,
    /// Whether it was in the closed list, and not in the open one.
    pub closed: bool,
}

impl Step {
    /// The successors, opened or dropped, in the order in which they were generated.
    pub fn generated(&self) -> Vec<&Successor> {
        let mut all: Vec<_> = self.successors.iter().chain(&self.dropped).collect();
        all.sort_by_key(|successor| &successor.slides);
        all
    }
}

impl Successor {
    /// A larger board is left out, since a step may have hundreds of successors.
    pub const MAX_CELLS: usize = 100;
}

fn tiles<S: Serializer>(board: &Board, to: S) -> Result<S::Ok, S::Error> {
    board.record().serialize(to)
}

fn some_tiles<S: Serializer>(board: &Option<Board>, to: S) -> Result<S::Ok, S::Error> {
    board.as_ref().map(Board::record).serialize(to)
}

fn as_letters<S: Serializer>(slides: &[Move], to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(&letters(slides))
}

fn whole_if_it_is<S: Serializer>(value: &f64, to: S) -> Result<S::Ok, S::Error> {
    if value.fract() == 0.0 { to.serialize_u64(*value as u64) } else { to.serialize_f64(*value) }
}
