//! Leases the bytes that A* holds, so that it stops before it passes the memory limit.

use parlour_base::ledger::Lease;

use crate::request::{Budget, Stop};

/// The lease changes in steps of this, since searches side by side share its ledger.
const STEP: u64 = 64 << 10;

pub(super) struct Room<'a> {
    budget: &'a Budget<'a>,
    lease: Lease,
    /// The estimator's tables, which have leases of their own.
    tables: u64,
    held: u64,
    peak: u64,
}

impl<'a> Room<'a> {
    pub fn new(budget: &'a Budget<'a>, tables: u64) -> Self {
        Self { budget, lease: budget.empty_lease(), tables, held: 0, peak: 0 }
    }

    /// The most that the search and its tables have held.
    pub fn peak(&self) -> u64 {
        self.tables + self.peak
    }

    /// Counts `bytes` that are about to be allocated, unless they would pass the limit.
    pub fn claim(&mut self, bytes: usize) -> Result<(), Stop> {
        let held = self.held + bytes as u64;
        if self.tables + held > self.budget.memory {
            return Err(Stop::Memory);
        }
        // The part of a step that is left over is among the small buffers that need no lease.
        self.budget.resize(&mut self.lease, held / STEP * STEP)?;
        (self.held, self.peak) = (held, self.peak.max(held));
        Ok(())
    }

    pub fn release(&mut self, bytes: usize) {
        self.held -= bytes as u64;
        self.lease.shrink_to(self.held / STEP * STEP);
    }

    /// Makes room in `list` for `extra` more items.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, extra: usize) -> Result<(), Stop> {
        if list.capacity() - list.len() >= extra { Ok(()) } else { self.grow(list, extra) }
    }

    /// A list that grows may be copied, so for a moment both its old and its new block count.
    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, extra: usize) -> Result<(), Stop> {
        let (old, more) = (list.capacity(), (list.len() / 2).max(extra).max(16));
        self.claim((list.len() + more).saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        self.release(old * size_of::<T>());
        Ok(())
    }
}
