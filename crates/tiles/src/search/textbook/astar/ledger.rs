//! Counts the bytes that A* holds, so that it stops before it passes its limit.

use crate::request::Stop;

pub(super) struct Ledger {
    limit: u64,
    held: u64,
    peak: u64,
}

impl Ledger {
    /// A ledger that starts with `held` bytes on it.
    pub fn new(limit: u64, held: u64) -> Self {
        Self { limit, held, peak: held }
    }

    pub fn peak(&self) -> u64 {
        self.peak
    }

    /// Counts `bytes` that are about to be allocated, unless they would pass the limit.
    pub fn claim(&mut self, bytes: usize) -> Result<(), Stop> {
        let held = self.held + bytes as u64;
        if held > self.limit {
            return Err(Stop::Memory);
        }
        self.held = held;
        self.peak = self.peak.max(held);
        Ok(())
    }

    pub fn release(&mut self, bytes: usize) {
        self.held -= bytes as u64;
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
