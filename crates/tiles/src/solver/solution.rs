//! What a search found.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::text::notation::letters;
use crate::{Board, Move};

/// How a search ended. It prints as in JSON: `solved`, `unsolvable` or `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The search holds a solution.
    Solved,
    /// The board provably can't reach its goal.
    Unsolvable,
    /// A limit or a cancellation stopped the search with no solution, or with no proof where
    /// [`Effort::Optimal`](crate::Effort::Optimal) asked for one.
    Limit,
}

impl std::fmt::Display for Status {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Limit => "limit",
        })
    }
}

/// What a search found. It serializes as the JSON record of the `puzzle` program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The board that was asked about.
    pub board: Board,
    /// How the search ended.
    pub status: Status,
    /// The solution's length in the chosen metric, if solved.
    pub length: Option<usize>,
    /// The solution as single-tile moves, if solved.
    pub moves: Option<Vec<Move>>,
    /// True only when the solution is proved shortest.
    pub optimal: bool,
    /// No solution is shorter than this. An unsolvable board has no bound.
    pub lower_bound: Option<usize>,
    /// The nodes generated.
    pub nodes: u64,
    /// The time spent searching, without the loading or building of tables.
    pub seconds: f64,
    /// Why there is no solution, or what stopped the search and what to try instead.
    pub note: Option<String>,
    /// Every shortest solution, from [`Solver::solve_all`](crate::Solver::solve_all). Else empty.
    pub solutions: Vec<Vec<Move>>,
    /// Every move that starts a shortest solution, in the order of [`Move::ALL`], if the options
    /// asked for them. For multi-tile moves, they are the directions of such pushes.
    pub first_moves: Option<Vec<Move>>,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_map(None)?;
        record.serialize_entry("board", &self.board.record())?;
        record.serialize_entry("width", &self.board.size().width())?;
        record.serialize_entry("height", &self.board.size().height())?;
        record.serialize_entry("status", &format_args!("{}", self.status))?;
        if let Some((length, moves)) = self.length.zip(self.moves.as_ref()) {
            record.serialize_entry("length", &length)?;
            record.serialize_entry("moves", &Letters(moves))?;
            record.serialize_entry("optimal", &self.optimal)?;
        }
        if let Some(first_moves) = &self.first_moves {
            record.serialize_entry("first_moves", &Letters(first_moves))?;
        }
        if let Some(lower_bound) = self.lower_bound {
            record.serialize_entry("lower_bound", &lower_bound)?;
        }
        record.serialize_entry("nodes", &self.nodes)?;
        record.serialize_entry("seconds", &self.seconds)?;
        if let Some(note) = &self.note {
            record.serialize_entry("note", note)?;
        }
        if !self.solutions.is_empty() {
            let solutions: Vec<_> = self.solutions.iter().map(|moves| Letters(moves)).collect();
            record.serialize_entry("solutions", &solutions)?;
        }
        record.end()
    }
}

/// Moves as a string, which is never whole in memory: there may be millions.
struct Letters<'a>(&'a [Move]);

impl Serialize for Letters<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&letters(self.0))
    }
}
