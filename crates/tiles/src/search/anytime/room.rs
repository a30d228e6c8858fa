//! The memory of one pass's beams: as much as they have time to use, up to an even share.

use parlour_base::ledger::Lease;

use crate::request::Budget;

/// A beam may always have this much. It is among the small buffers that need no lease.
const FREE: u64 = 128 << 10;

pub(super) struct Room<'a> {
    budget: &'a Budget<'a>,
    /// The passes that split the search's share, and the bytes of it that hold moves.
    passes: u64,
    moves_bytes: u64,
    lease: Lease,
    /// The most that the beams may hold, until the next review.
    most: u64,
}

impl<'a> Room<'a> {
    pub fn new(budget: &'a Budget<'a>, passes: u64, moves_bytes: u64) -> Self {
        let mut room = Self { budget, passes, moves_bytes, lease: budget.empty_lease(), most: 0 };
        room.review();
        room
    }

    /// Follows the share, which changes as other searches begin and end.
    pub fn review(&mut self) {
        self.most = FREE + self.budget.share().saturating_sub(self.moves_bytes) / self.passes;
    }

    /// Whether a beam that holds `bytes` must free what it can.
    pub fn is_passed_by(&self, bytes: u64) -> bool {
        bytes > self.most
    }

    /// Leases up to `wanted` bytes for a beam that has `held`, and returns how many it may have.
    pub fn grant(&mut self, wanted: u64, held: u64) -> u64 {
        self.lease.shrink_to(self.most.max(held) - FREE);
        let mut asked = wanted.max(held).min(self.most);
        while asked > FREE + self.lease.bytes()
            && !self.budget.try_resize(&mut self.lease, asked - FREE)
        {
            asked = asked.midpoint(FREE + self.lease.bytes());
            self.most = asked;
        }
        wanted.min(self.most)
    }
}
