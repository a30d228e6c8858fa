//! The boards that one explorer has yet to finish.
//!
//! The stack has a column for each word of a board, so that a vector loads that word of several.
//!
//! ```text
//! | automaton state | route | view 0's position: 4 words | view 1's ... |
//! ```

use parlour_base::ledger::Lease;

use super::trail::{MAX_LEFT, Trail};
use crate::request::Budget;

/// The column of automaton states, whose moves are those still to try.
pub(super) const STATE: usize = 0;
pub(super) const ROUTE: usize = 1;
/// The first column of the views' positions.
pub(super) const VIEWS: usize = 2;

/// The boards of one step: enough to keep memory busy. More would make the last round, which ends
/// at the first solution, less like a depth-first search and so longer.
pub(super) const BLOCK: usize = 64;
/// Past this height the search takes one board at a time, so it grows by at most a path's length.
pub(super) const TALL: usize = 1 << 14;
/// The odd cache line keeps the columns from competing for the same sets of the cache.
const HEIGHT: usize = TALL + (MAX_LEFT + 1) + 2 * BLOCK + 16;

pub(super) struct Stack {
    pub columns: Vec<[u32; HEIGHT]>,
    pub len: usize,
    pub trail: Trail,
    _lease: Lease,
}

impl Stack {
    pub const fn bytes(views: usize) -> u64 {
        4 * ((VIEWS + 4 * views) * HEIGHT + Trail::ROOM) as u64
    }

    /// Fails if the limit or the system has no room for it.
    pub fn new(views: usize, budget: &Budget) -> Option<Self> {
        let mut lease = budget.empty_lease();
        budget.try_resize(&mut lease, Self::bytes(views)).then_some(())?;
        let columns = bytemuck::allocation::try_zeroed_vec(VIEWS + 4 * views).ok()?;
        Some(Self { columns, len: 0, trail: Trail::new()?, _lease: lease })
    }

    pub fn views(&self) -> usize {
        (self.columns.len() - VIEWS) / 4
    }
}
