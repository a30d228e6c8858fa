//! How the heuristics come by their values.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{LinearConflict, Manhattan, Misplaced};
use crate::Board;
use crate::model::fitted_goal::FittedGoal;
use crate::model::trace::Successor;

/// The working behind a board's estimates of single-tile moves. For a goal with alike tiles or free
/// cells, only `misplaced` is filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Working {
    /// The tiles that are out of place, in reading order.
    pub misplaced: Vec<Label>,
    /// Each of those tiles, with the rows and columns from it to its home.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manhattan: Option<Vec<Share>>,
    /// The rows and columns that hold tiles of their own in the wrong order.
    #[serde(rename = "linear-conflict", skip_serializing_if = "Option::is_none")]
    pub linear_conflict: Option<Vec<Conflict>>,
    /// Ways to share the tiles out among patterns. The estimate is the largest of their sums.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patterns: Option<Vec<Vec<Share>>>,
}

/// What a tile shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Label {
    /// On an ordinary board.
    Number(u16),
    /// On a [labelled](Board::labelled) one.
    Text(String),
}

/// The moves that some tiles need, if the others are no obstacle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// One tile, or a pattern.
    pub tiles: Vec<Label>,
    /// Their own moves.
    pub distance: usize,
}

/// Tiles in their home line that are in each other's way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// `row` or `column`.
    pub line: &'static str,
    /// Which one, counting from 1.
    pub number: usize,
    /// The pairs that are reversed.
    #[serde(serialize_with = "as_lists")]
    pub pairs: Vec<[Label; 2]>,
    /// The fewest tiles that must leave the line, at two moves each.
    pub leavers: usize,
}

/// An array would reach Python as a tuple, where JSON has a list.
fn as_lists<S: Serializer>(pairs: &[[Label; 2]], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(pairs.iter().map(|pair| &pair[..]))
}

impl Working {
    /// All but the patterns. A large board has too much to show.
    pub(crate) fn of(board: &Board, goal: &FittedGoal) -> Option<Self> {
        if board.size().cells() > Successor::MAX_CELLS {
            return None;
        }
        let misplaced = Misplaced(goal).tiles(board).map(|tile| Label::of(board, tile)).collect();
        let distances = || {
            let manhattan = Manhattan::new(goal);
            let astray = manhattan.distances(board).filter(|&(_, distance)| distance > 0);
            astray.map(|(tile, distance)| Share::of(board, &[tile], distance)).collect()
        };
        Some(Self {
            misplaced,
            manhattan: goal.is_exact().then(distances),
            linear_conflict: goal.is_exact().then(|| LinearConflict::new(goal).conflicts(board)),
            patterns: None,
        })
    }
}

impl Label {
    pub(super) fn of(board: &Board, tile: u16) -> Self {
        if board.is_labelled() { Self::Text(board.label(tile).into()) } else { Self::Number(tile) }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

impl Share {
    pub(super) fn of(board: &Board, tiles: &[u16], distance: u32) -> Self {
        let tiles = tiles.iter().map(|&tile| Label::of(board, tile)).collect();
        Self { tiles, distance: distance as usize }
    }
}
