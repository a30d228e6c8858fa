//! Zeroed memory for tables, on huge pages where the system has them.

use crate::request::Stop;

/// A fixed run of bytes, aligned to at least 8.
pub(crate) struct Memory {
    #[cfg(not(target_family = "wasm"))]
    block: memmap2::MmapMut,
    #[cfg(target_family = "wasm")]
    block: Vec<u64>,
    start: usize,
    len: usize,
}

impl Memory {
    #[cfg(not(target_family = "wasm"))]
    pub fn zeroed(len: usize) -> Result<Self, Stop> {
        const HUGE_PAGE: usize = 2 << 20;
        // Only whole, aligned huge pages are granted, and a small table isn't worth zeroing one.
        let align = if len >= HUGE_PAGE / 4 { HUGE_PAGE } else { 8 };
        let padded = len.next_multiple_of(align) + align;
        let block = memmap2::MmapMut::map_anon(padded).map_err(|_| Stop::Memory)?;
        #[cfg(target_os = "linux")]
        if align == HUGE_PAGE {
            // Normal pages are only slower.
            let _ = block.advise(memmap2::Advice::HugePage);
        }
        Ok(Self { start: block.as_ptr().align_offset(align), block, len })
    }

    #[cfg(target_family = "wasm")]
    pub fn zeroed(len: usize) -> Result<Self, Stop> {
        let block = bytemuck::allocation::try_zeroed_vec(len.div_ceil(8));
        Ok(Self { block: block.map_err(|()| Stop::Memory)?, start: 0, len })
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
