//! Eight lanes in an AVX2 register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::bytes::{Base, ByteLanes, Bytes};
use super::words::{Kernel, Lanes, kept_lanes};

/// Private, so that only [`try_run`] can put it to use, and only after it has detected AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Runs `kernel` on AVX2, or hands it back if the processor lacks that.
pub(super) fn try_run<K: Kernel>(kernel: K) -> Result<K::Output, K> {
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        // SAFETY: those features were just detected.
        Ok(unsafe { run(kernel) })
    } else {
        Err(kernel)
    }
}

/// Wraps instructions that touch no memory.
macro_rules! in_registers {
    ($instructions:expr) => {
        // SAFETY: code that names `Avx2` runs only under `try_run`, which has detected AVX2.
        unsafe { $instructions }
    };
}

macro_rules! binary {
    ($method:ident, $instruction:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(in_registers!($instruction(self.0, other.0)))
        }
    };
}

operators!(Avx2: _mm256_add_epi32, _mm256_sub_epi32, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

/// For each set of lanes, their numbers in order.
static PACKINGS: [[u8; 8]; 256] = {
    let mut packings = [[0; 8]; 256];
    let mut keep = 0;
    while keep < 256 {
        packings[keep] = kept_lanes(keep);
        keep += 1;
    }
    packings
};

impl Avx2 {
    #[inline(always)]
    fn twice(half: &[u8]) -> __m256i {
        in_registers!(_mm256_broadcastsi128_si256(bytemuck::pod_read_unaligned(half)))
    }
}

impl Default for Avx2 {
    #[inline(always)]
    fn default() -> Self {
        Self::splat(0)
    }
}

impl ByteLanes for Avx2 {
    #[inline(always)]
    fn shuffle(from: Bytes, indices: Bytes) -> Bytes {
        cast(in_registers!(_mm_shuffle_epi8(cast(from), cast(indices))))
    }

    #[inline(always)]
    fn unequal(first: Bytes, second: Bytes) -> u16 {
        !in_registers!(_mm_movemask_epi8(_mm_cmpeq_epi8(cast(first), cast(second)))) as u16
    }

    #[inline(always)]
    fn halves(digits: Bytes, base: &Base) -> [u32; 2] {
        cast(in_registers!({
            let pairs = _mm_maddubs_epi16(cast(digits), cast(base.digits));
            let fours = _mm_madd_epi16(pairs, cast(base.pairs));
            _mm_cvtsi128_si64(_mm_madd_epi16(_mm_packs_epi32(fours, fours), cast(base.fours)))
        }))
    }
}

impl Lanes for Avx2 {
    const WIDTH: usize = 8;
    type Packing = __m256i;

    binary!(down_each, _mm256_srlv_epi32);
    binary!(times, _mm256_mullo_epi32);
    binary!(times_short, _mm256_madd_epi16);
    binary!(wrapping_minus, _mm256_sub_epi32);
    binary!(equals, _mm256_cmpeq_epi32);

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(in_registers!(_mm256_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn load(from: &[u32], at: usize) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&from[at..at + 8])))
    }

    #[inline(always)]
    fn store(self, to: &mut [u32], at: usize) {
        to[at..at + 8].copy_from_slice(&cast::<_, [u32; 8]>(self.0));
    }

    #[inline(always)]
    fn numbered() -> Self {
        Self::load(&[0, 1, 2, 3, 4, 5, 6, 7], 0)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(in_registers!(_mm256_sllv_epi32(self.0, Self::splat(bits).0)))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        self.down_each(Self::splat(bits))
    }

    #[inline(always)]
    fn bit(self) -> Self {
        Self(in_registers!(_mm256_sllv_epi32(Self::splat(1).0, self.0)))
    }

    #[inline(always)]
    fn without(self, bits: Self) -> Self {
        Self(in_registers!(_mm256_andnot_si256(bits.0, self.0)))
    }

    #[inline(always)]
    fn ones(self) -> Self {
        let in_nibble = Self::twice(&[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
        Self(in_registers!({
            let low = _mm256_shuffle_epi8(in_nibble, self.masked(0x0f0f_0f0f).0);
            let high = _mm256_shuffle_epi8(in_nibble, self.down(4).masked(0x0f0f_0f0f).0);
            let pairs = _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
            _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))
        }))
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        in_registers!(_mm256_movemask_ps(_mm256_castsi256_ps(self.0))) as u32
    }

    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        assert!(!table.is_empty() && table.len() <= i32::MAX as usize);
        let indices =
            in_registers!(_mm256_min_epu32(self.0, Self::splat(table.len() as u32 - 1).0));
        // SAFETY: AVX2 was detected, and each index was just clamped to the table.
        Self(unsafe { _mm256_i32gather_epi32::<4>(table.as_ptr().cast(), indices) })
    }

    #[inline(always)]
    fn pick(self, table: &[u32; 4]) -> Self {
        let table = Self::twice(bytemuck::bytes_of(table));
        Self(in_registers!(_mm256_castps_si256(_mm256_permutevar_ps(
            _mm256_castsi256_ps(table),
            self.0
        ))))
    }

    #[inline(always)]
    fn pick_bytes(self, table: &[u8; 32]) -> Self {
        Self(in_registers!({
            let low = _mm256_shuffle_epi8(Self::twice(&table[..16]), self.0);
            let high = _mm256_shuffle_epi8(Self::twice(&table[16..]), self.0);
            _mm256_blendv_epi8(low, high, self.up(3).0)
        }))
    }

    #[inline(always)]
    fn packing(keep: u32) -> __m256i {
        let lanes = i64::from_le_bytes(PACKINGS[keep as usize % 256]);
        in_registers!(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(lanes)))
    }

    #[inline(always)]
    fn pack(self, packing: __m256i) -> Self {
        Self(in_registers!(_mm256_permutevar8x32_epi32(self.0, packing)))
    }
}
