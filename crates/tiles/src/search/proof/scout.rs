//! Looks for the next round's solution during this one.
//!
//! The last round of iterative deepening only has to find a solution, yet costs more than all the
//! others together. Far from the goal an estimate is rarely exact, so that solution's path usually
//! stays within the bound of the round before until it is near the goal, where the tree is thin.
//! There a round allows two more moves. If it meets a solution that way, and none within its own
//! bound, that solution is proved shortest and the last round is never run.

use std::sync::OnceLock;

use crate::Move;

/// What one move that raises an additive estimate adds to the length of a solution.
pub(super) const EXTRA_MOVES: usize = 2;

/// What the threads of one round share about solutions [`EXTRA_MOVES`] over its bound. The default
/// looks for none.
#[derive(Default)]
pub(super) struct Scout {
    near: u32,
    found: OnceLock<Vec<Move>>,
}

impl Scout {
    pub fn new(bound: usize) -> Self {
        // Fitted on random boards: any farther out, and the extra nodes outweigh the spared rounds.
        let near = (20 + bound / 4).min(bound * 2 / 3);
        Self { near: near as u32, found: OnceLock::new() }
    }

    /// Boards with fewer moves left than this may use the two extra moves.
    pub fn near(&self) -> u32 {
        if self.found.get().is_some() { 0 } else { self.near }
    }

    pub fn report(&self, solution: Vec<Move>) {
        let _ = self.found.set(solution);
    }

    pub fn solution(&self) -> Option<&[Move]> {
        self.found.get().map(Vec::as_slice)
    }
}
