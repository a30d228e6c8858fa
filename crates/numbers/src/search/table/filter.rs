//! A subset's values at a glance.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::expression::Value;

/// Whole values from 0 to just below this have a bit of their own.
const SMALL: usize = 1024;

/// A bit for each small value, and then a bit for each hash of the others.
#[derive(Clone, Default)]
pub(in crate::search) struct Filter([u64; 2 * SMALL / 64]);

/// A value's place in a filter.
#[derive(Clone, Copy)]
pub(in crate::search) struct Bit(usize);

impl Bit {
    #[inline(always)]
    pub fn of(value: &impl Value) -> Self {
        match value.small_whole() {
            Some(whole) => Self::of_whole(whole as u64),
            None => Self(SMALL + FxBuildHasher.hash_one(value) as usize % SMALL),
        }
    }

    #[inline(always)]
    fn of_whole(whole: u64) -> Self {
        let hash = whole.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SMALL.ilog2());
        Self(if whole < SMALL as u64 { whole as usize } else { SMALL + hash as usize })
    }

    /// Whether no other value has this bit.
    pub fn is_exact(self) -> bool {
        self.0 < SMALL
    }
}

impl Filter {
    #[inline(always)]
    pub fn has(&self, Bit(bit): Bit) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(&mut self, Bit(bit): Bit) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    /// False only if no value here, joined with `a`, makes `target`. Holds for `+ - * /` and filters
    /// of whole values from zero up, and needs both arguments above zero. It has no branch.
    #[inline(always)]
    pub fn may_complete(&self, a: u32, target: u32) -> bool {
        let (low, high) = (a.min(target), a.max(target));
        let has = |partner: u64| self.has(Bit::of_whole(partner));
        has(u64::from(high - low))
            | has(u64::from(high) + u64::from(low))
            | has(u64::from(high) * u64::from(low))
            | (has(u64::from(high / low)) & high.is_multiple_of(low))
    }
}
