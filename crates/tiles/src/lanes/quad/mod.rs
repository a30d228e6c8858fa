//! Four lanes in a 128-bit register: NEON, WebAssembly's simd128, or SSE4.1.
//!
//! None of them has gathers, and only NEON shifts each lane by its own amount. What all three do
//! well is to look bytes up in a register, so most of what they lack is made of that. Each has a
//! file of the same few instructions.
#![allow(unsafe_code)]

use bytemuck::cast;

use super::bytes::{ByteLanes, Bytes};
use super::words::{Kernel, Lanes, kept_lanes};

/// Wraps instructions that touch no memory as functions of registers.
macro_rules! instructions {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        pub fn $name($($argument: $kind),*) -> $result {
            // SAFETY: only `Quad` calls these, and it runs only under `try_run`.
            unsafe { $body }
        }
    )*};
}

cfg_select! {
    target_arch = "x86_64" => {
        mod sse;
        use sse as isa;
    }
    target_arch = "aarch64" => {
        mod neon;
        use neon as isa;
    }
    target_arch = "wasm32" => {
        mod simd128;
        use simd128 as isa;
    }
}

/// Private, so that only [`try_run`] can put it to use, and only where the processor has it.
#[derive(Clone, Copy)]
struct Quad(isa::Register);

/// Runs `kernel` on four lanes, or hands it back if the processor lacks them.
#[inline]
pub(super) fn try_run<K: Kernel>(kernel: K) -> Result<K::Output, K> {
    cfg_select! {
        target_arch = "x86_64" => {
            #[target_feature(enable = "sse4.1,popcnt")]
            fn run<K: Kernel>(kernel: K) -> K::Output {
                kernel.run::<Quad>()
            }
            if !(is_x86_feature_detected!("sse4.1") && is_x86_feature_detected!("popcnt")) {
                return Err(kernel);
            }
            // SAFETY: those features were just detected.
            Ok(unsafe { run(kernel) })
        }
        _ => { Ok(kernel.run::<Quad>()) }
    }
}

macro_rules! binary {
    ($method:ident, $instruction:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(isa::$instruction(self.0, other.0))
        }
    };
}

operators!(Quad: add, subtract, and, or, xor);

/// For each set of lanes, the places of their bytes in order.
static PACKINGS: [[u32; 4]; 16] = {
    let mut packings = [[0; 4]; 16];
    let mut at = 0;
    while at < 16 * 4 {
        packings[at / 4][at % 4] = kept_lanes(at / 4)[at % 4] as u32 * 0x0404_0404 + 0x0302_0100;
        at += 1;
    }
    packings
};

impl Quad {
    #[inline(always)]
    fn of(bytes: &[u8]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytes))
    }

    #[inline(always)]
    fn words(self) -> [u32; 4] {
        cast(self.0)
    }

    /// `table[byte]` for each byte, or 0 where that is 16 or more.
    #[inline(always)]
    fn look_up(self, table: Self) -> Self {
        Self(isa::look_up(table.0, self.0))
    }

    /// Each lane's low byte, four times over.
    #[inline(always)]
    fn spread(self) -> Self {
        Self::of(&[0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12]).look_up(self)
    }
}

impl Default for Quad {
    #[inline(always)]
    fn default() -> Self {
        Self::splat(0)
    }
}

impl ByteLanes for Quad {
    #[inline(always)]
    fn shuffle(from: Bytes, indices: Bytes) -> Bytes {
        cast(isa::shuffle(cast(from), cast(indices)))
    }
}

impl Lanes for Quad {
    const WIDTH: usize = 4;
    type Packing = isa::Register;

    binary!(times, times);
    binary!(times_short, times_short);
    binary!(wrapping_minus, subtract);
    binary!(without, without);
    binary!(equals, equals);

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(isa::splat(value))
    }

    #[inline(always)]
    fn load(from: &[u32], at: usize) -> Self {
        Self::of(bytemuck::cast_slice(&from[at..at + 4]))
    }

    #[inline(always)]
    fn store(self, to: &mut [u32], at: usize) {
        to[at..at + 4].copy_from_slice(&self.words());
    }

    #[inline(always)]
    fn numbered() -> Self {
        Self::load(&[0, 1, 2, 3], 0)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(isa::up(self.0, bits))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(isa::down(self.0, bits))
    }

    #[inline(always)]
    fn down_each(self, bits: Self) -> Self {
        let (words, bits) = (self.words(), bits.words());
        Self(cast([0, 1, 2, 3].map(|lane| words[lane].wrapping_shr(bits[lane]))))
    }

    #[inline(always)]
    fn bit(self) -> Self {
        // Only the byte that holds the bit gets an index below 8.
        let in_byte = self.spread() ^ Self::splat(u32::from_le_bytes([0, 8, 16, 24]));
        in_byte.look_up(Self::of(&[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]))
    }

    #[inline(always)]
    fn ones(self) -> Self {
        Self(isa::ones(self.0))
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        isa::top_bits(self.0)
    }

    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        let last = table.len().checked_sub(1).expect("a table has words").min(u32::MAX as usize);
        let [a, b, c, d] = Self(isa::lesser(self.0, isa::splat(last as u32))).words();
        // SAFETY: each index was just clamped to the table.
        let read = |index: u32| unsafe { *table.get_unchecked(index as usize) };
        Self(cast([read(a), read(b), read(c), read(d)]))
    }

    #[inline(always)]
    fn pick(self, table: &[u32; 4]) -> Self {
        let places = self.up(2).spread() | Self::splat(0x0302_0100);
        Self(isa::shuffle(cast(*table), places.0))
    }

    #[inline(always)]
    fn pick_bytes(self, table: &[u8; 32]) -> Self {
        let (low, high) = (Self::of(&table[..16]), Self::of(&table[16..]));
        self.look_up(low) | (self ^ Self::splat(0x1010_1010)).look_up(high)
    }

    #[inline(always)]
    fn packing(keep: u32) -> isa::Register {
        cast(PACKINGS[keep as usize % 16])
    }

    #[inline(always)]
    fn pack(self, packing: isa::Register) -> Self {
        Self(isa::shuffle(self.0, packing))
    }
}
