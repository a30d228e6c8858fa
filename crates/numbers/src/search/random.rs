//! Seeded draws. They use only the generator's raw output, so that a seed never changes meaning.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::RngCore;

pub(crate) struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 24))
    }

    /// A uniform draw from `0..bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        let unbiased_end = u64::MAX - u64::MAX % bound;
        loop {
            let raw = self.0.next_u64();
            if raw < unbiased_end {
                return raw % bound;
            }
        }
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
