//! Zeroed memory for tables, on huge pages where the system has them.

use parlour_base::ledger::Lease;

use crate::request::{Budget, Stop};

/// A fixed run of bytes, aligned to at least 8, which counts against the memory limit.
pub(crate) struct Memory {
    #[cfg(not(target_family = "wasm"))]
    block: memmap2::MmapMut,
    #[cfg(target_family = "wasm")]
    block: Vec<u64>,
    start: usize,
    len: usize,
    _lease: Lease,
}

impl Memory {
    #[cfg(not(target_family = "wasm"))]
    pub fn zeroed(len: usize, budget: &Budget) -> Result<Self, Stop> {
        const HUGE_PAGE: usize = 2 << 20;
        // Only whole, aligned huge pages are granted. A small table isn't worth zeroing one, and
        // under a tight limit no table is worth the rest of its last one.
        let is_roomy = budget.memory >= 128 * HUGE_PAGE as u64;
        let rounded =
            if is_roomy && len >= HUGE_PAGE / 4 { len.next_multiple_of(HUGE_PAGE) } else { len };
        let align = if rounded >= HUGE_PAGE { HUGE_PAGE } else { 8 };
        let lease = budget.lease(rounded as u64)?;
        let block = memmap2::MmapMut::map_anon(rounded + align).map_err(|_| Stop::Memory)?;
        let start = block.as_ptr().align_offset(align);
        #[cfg(target_os = "linux")]
        if align == HUGE_PAGE {
            // Normal pages are only slower.
            let _ = block.advise_range(memmap2::Advice::HugePage, start, rounded);
        }
        Ok(Self { block, start, len, _lease: lease })
    }

    #[cfg(target_family = "wasm")]
    pub fn zeroed(len: usize, budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.lease(len as u64)?;
        let block = bytemuck::allocation::try_zeroed_vec(len.div_ceil(8));
        Ok(Self { block: block.map_err(|()| Stop::Memory)?, start: 0, len, _lease: lease })
    }
}

impl std::ops::Deref for Memory {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.block)[self.start..][..self.len]
    }
}

impl std::ops::DerefMut for Memory {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.block)[self.start..][..self.len]
    }
}
