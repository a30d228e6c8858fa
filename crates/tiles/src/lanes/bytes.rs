//! Work on a whole board at once: with AVX2 where the processor has it, and a plain twin elsewhere.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

/// A byte for each cell.
pub(crate) type Bytes = [u8; 16];

/// An index that picks 0.
pub(crate) const NOTHING: u8 = 0x80;

/// The base of the numbers that [`Lanes::halves`] reads, from 1 to 13, with its powers.
#[derive(Clone, Copy)]
pub(crate) struct Base {
    digits: Bytes,
    pairs: [u16; 8],
    fours: [u16; 8],
}

impl Base {
    pub fn new(base: u8) -> Self {
        assert!((1..=13).contains(&base), "its fourth power must fit a signed 16-bit lane");
        let weights =
            |power| std::array::from_fn(|lane| u16::from(base).pow(power * (lane as u32 % 2)));
        let digits = std::array::from_fn(|lane| base.pow(lane as u32 % 2));
        Self { digits, pairs: weights(2), fours: weights(4) }
    }
}

pub(crate) trait Lanes: Copy {
    /// `from[index]` for each index, which is below 16 or [`NOTHING`].
    fn pick(self, from: Bytes, indices: Bytes) -> Bytes;

    /// Reads each half of `digits` as a number, least digit first.
    fn halves(self, digits: Bytes, base: &Base) -> [u32; 2];
}

/// A loop to compile once for each kind of [`Lanes`]. `run` must be `#[inline(always)]`.
pub(crate) trait Kernel {
    type Output;

    fn run(self, lanes: impl Lanes) -> Self::Output;
}

/// Runs `kernel` with the fastest lanes that this processor has.
pub(crate) fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        // SAFETY: the processor has the features that this function is compiled for.
        return unsafe { avx2::run(kernel) };
    }
    kernel.run(Plain)
}

#[derive(Clone, Copy)]
pub(crate) struct Plain;

impl Lanes for Plain {
    #[inline(always)]
    fn pick(self, from: Bytes, indices: Bytes) -> Bytes {
        indices.map(|index| if index == NOTHING { 0 } else { from[usize::from(index % 16)] })
    }

    #[inline(always)]
    fn halves(self, digits: Bytes, base: &Base) -> [u32; 2] {
        let join = |low: u32, high: u32, weight: u16| low + high * u32::from(weight);
        let pair =
            |at: usize| join(digits[at].into(), digits[at + 1].into(), base.digits[1].into());
        let four = |at| join(pair(at), pair(at + 2), base.pairs[1]);
        [0, 8].map(|at| join(four(at), four(at + 4), base.fours[1]))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Base, Bytes, Kernel, Lanes};

    /// Only [`run`] makes one, so it proves that the processor has AVX2.
    #[derive(Clone, Copy)]
    struct Avx2;

    #[target_feature(enable = "avx2,bmi1,bmi2")]
    pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Avx2)
    }

    impl Lanes for Avx2 {
        #[inline(always)]
        fn pick(self, from: Bytes, indices: Bytes) -> Bytes {
            // SAFETY: `self` proves that the processor has AVX2.
            cast(unsafe { _mm_shuffle_epi8(cast(from), cast(indices)) })
        }

        #[inline(always)]
        fn halves(self, digits: Bytes, base: &Base) -> [u32; 2] {
            // SAFETY: `self` proves that the processor has AVX2.
            let both = unsafe {
                let pairs = _mm_maddubs_epi16(cast(digits), cast(base.digits));
                let fours = _mm_madd_epi16(pairs, cast(base.pairs));
                _mm_cvtsi128_si64(_mm_madd_epi16(_mm_packs_epi32(fours, fours), cast(base.fours)))
            };
            cast(both)
        }
    }
}

/// Starts fetching `item` from memory, where the processor has a way to ask.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Lets several threads write `bytes`, which must be whole, aligned words.
pub(crate) fn share(bytes: &mut [u8]) -> &[AtomicU64] {
    // SAFETY: any 8 bytes are a valid `AtomicU64`, and the exclusive borrow keeps plain reads and
    // writes away for as long as the atomics live.
    let (before, words, after) = unsafe { bytes.align_to_mut::<AtomicU64>() };
    assert!(before.is_empty() && after.is_empty());
    words
}
