//! What counts as one move.

use parlour_base::choice;

use crate::{Error, Move};

choice! {
    /// What counts as one move.
    #[derive(Default)]
    Metric, "metric", Error {
        /// Each tile that slides.
        #[default]
        Single = "single",
        /// Each push of one or more tiles along a row or column.
        Multi = "multi",
    }
}

impl Metric {
    /// The length of `moves` in this metric.
    pub fn length(self, moves: &[Move]) -> usize {
        match self {
            Self::Single => moves.len(),
            Self::Multi => self.split(moves).count(),
        }
    }

    /// Groups single-tile `moves` into the moves of this metric.
    pub fn split(self, moves: &[Move]) -> impl Iterator<Item = &[Move]> {
        moves.chunk_by(move |first, second| self == Self::Multi && first == second)
    }
}
