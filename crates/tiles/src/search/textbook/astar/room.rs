//! Leases the bytes that A* holds, so that it stops before it passes the memory limit.

use std::cell::RefCell;
use std::rc::Rc;

use parlour_base::ledger::Lease;

use crate::request::{Budget, Stop};

/// The lease changes in steps of this, since searches side by side share its ledger.
const STEP: u64 = 64 << 10;

/// One search's memory. Clones share it, and the default has no limit.
#[derive(Clone, Default)]
pub(super) struct Room<'a> {
    budget: Option<&'a Budget<'a>>,
    /// The estimator's tables, which have leases of their own.
    tables: u64,
    bytes: Rc<RefCell<Bytes>>,
}

#[derive(Default)]
struct Bytes {
    lease: Option<Lease>,
    held: u64,
    peak: u64,
}

impl<'a> Room<'a> {
    pub fn new(budget: &'a Budget<'a>, tables: u64) -> Self {
        Self { budget: Some(budget), tables, bytes: Rc::default() }
    }

    /// The most that the search and its tables have held.
    pub fn peak(&self) -> u64 {
        self.tables + self.bytes.borrow().peak
    }

    /// Counts `more` bytes that are about to be allocated, unless they would pass the limit.
    pub fn claim(&self, more: usize) -> Result<(), Stop> {
        let bytes = &mut *self.bytes.borrow_mut();
        let held = bytes.held + more as u64;
        if let Some(budget) = self.budget {
            if self.tables + held > budget.memory {
                return Err(Stop::Memory);
            }
            // The part of a step that is left over is among the small buffers that need no lease.
            let lease = bytes.lease.get_or_insert_with(|| budget.empty_lease());
            budget.resize(lease, held / STEP * STEP)?;
        }
        (bytes.held, bytes.peak) = (held, bytes.peak.max(held));
        Ok(())
    }

    pub fn release(&self, fewer: usize) {
        let bytes = &mut *self.bytes.borrow_mut();
        bytes.held -= fewer as u64;
        if let Some(lease) = &mut bytes.lease {
            lease.shrink_to(bytes.held / STEP * STEP);
        }
    }

    /// Makes room in `list` for `extra` more items.
    #[inline]
    pub fn reserve<T>(&self, list: &mut Vec<T>, extra: usize) -> Result<(), Stop> {
        if list.capacity() - list.len() >= extra { Ok(()) } else { self.grow(list, extra) }
    }

    /// A list that grows may be copied, so for a moment both its old and its new block count.
    #[cold]
    fn grow<T>(&self, list: &mut Vec<T>, extra: usize) -> Result<(), Stop> {
        let (old, more) = (list.capacity(), (list.len() / 2).max(extra).max(16));
        self.claim((list.len() + more).saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        self.release(old * size_of::<T>());
        Ok(())
    }
}
