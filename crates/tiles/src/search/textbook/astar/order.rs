//! Which open node comes next. That is all that tells the best-first searches apart.
//!
//! | Search | Takes the least | Among equals |
//! |---|---|---|
//! | A* | *g + h* | The least *h*, and then the newest |
//! | Weighted A* | *g + w h* | The same |
//! | Greedy | *h* | The newest |
//! | Breadth-first | *g*, since its *h* is 0 | The oldest |

use super::open::{Priority, Ties};
use crate::{Algorithm, Options};

/// Totals are whole millionths of a move, so that equal ones are exactly equal.
const MOVE: u64 = 1_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Order {
    /// What each move made adds to the total.
    per_move: u64,
    /// What each unit of the estimate adds.
    per_estimate: u64,
    /// Whether the totals say anything of the shortest solution.
    gives_bounds: bool,
    pub(super) ties: Ties,
}

/// Plain A*.
impl Default for Order {
    fn default() -> Self {
        Self { per_move: MOVE, per_estimate: MOVE, gives_bounds: true, ties: Ties::Newest }
    }
}

impl Order {
    pub fn of(options: &Options) -> Self {
        let per_estimate = (options.weight.unwrap_or(1.0) * MOVE as f64).round() as u64;
        match options.algorithm {
            Algorithm::Greedy => Self { per_move: 0, gives_bounds: false, ..Self::default() },
            Algorithm::Bfs => Self { ties: Ties::Oldest, ..Self::default() },
            _ => Self { per_estimate, ..Self::default() },
        }
    }

    /// The same order for an estimate that may be too high, and counts `parts` to a move.
    pub(super) fn untrusted(self, parts: u32) -> Self {
        Self { per_estimate: self.per_estimate / u64::from(parts), gives_bounds: false, ..self }
    }

    #[inline]
    pub(super) fn counts_moves(self) -> bool {
        self.per_move > 0
    }

    #[inline]
    pub(super) fn priority(self, g: u32, h: u32) -> Priority {
        let total = u64::from(g) * self.per_move + u64::from(h) * self.per_estimate;
        Priority { total, estimate: h }
    }

    /// *f*.
    pub(super) fn total_in_moves(self, g: u32, h: u32) -> f64 {
        self.priority(g, h).total as f64 / MOVE as f64
    }

    /// What it proves that a node of this `total` was the best in the open list.
    ///
    /// Some node on a shortest solution of *C* moves is always open with its true *g*. Its total is
    /// at most *w (g + h)*, which is at most *w C*.
    pub(super) fn lower_bound(self, total: u64) -> usize {
        if self.gives_bounds { total.div_ceil(self.per_estimate) as usize } else { 0 }
    }
}
