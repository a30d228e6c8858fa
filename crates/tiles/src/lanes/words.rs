//! Arithmetic on several `u32`s at once, and the work that is written in it.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::bytes::ByteLanes;

/// The most lanes that any implementation has.
pub(crate) const MAX_WIDTH: usize = 8;

/// A vector of `u32` lanes. `u32` itself is the scalar one. A *mask* has each lane all ones or all
/// zeros. Sums and differences may overflow only through the methods here.
pub(crate) trait Lanes:
    ByteLanes
    + Copy
    + Default
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    const WIDTH: usize;
    /// Which lanes to keep, in the form that [`Lanes::pack`] wants.
    type Packing: Copy;

    fn splat(value: u32) -> Self;
    fn load(from: &[u32], at: usize) -> Self;
    fn store(self, to: &mut [u32], at: usize);
    /// Each lane's own number.
    fn numbered() -> Self;

    /// Every shift is by less than 32. Past that, as past a table's end, processors disagree.
    fn up(self, bits: u32) -> Self;
    fn down(self, bits: u32) -> Self;
    /// Shifts each lane by its own amount, which most processors must do one lane at a time.
    fn down_each(self, bits: Self) -> Self;
    /// 2 to the power of each lane, which is below 32.
    fn bit(self) -> Self;
    fn times(self, other: Self) -> Self;
    /// A quicker product, of lanes below 2<sup>15</sup>.
    fn times_short(self, other: Self) -> Self;
    fn wrapping_minus(self, other: Self) -> Self;
    fn without(self, bits: Self) -> Self;
    /// The count of set bits, in lanes below 2<sup>26</sup>.
    fn ones(self) -> Self;
    /// The mask of the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// The top bit of each lane, as one bit for each lane.
    fn top_bits(self) -> u32;

    /// `table[lane]` for each lane, which is within the table.
    fn gather(self, table: &[u32]) -> Self;
    /// `table[lane]` for a table that fits a register.
    fn pick(self, table: &[u32; 4]) -> Self;
    /// `table[byte]` for each lane's low two bytes, which are below 32. The others are undefined.
    fn pick_bytes(self, table: &[u8; 32]) -> Self;

    fn packing(keep: u32) -> Self::Packing;
    /// Moves the kept lanes to the front, in order. The other lanes come out undefined.
    fn pack(self, packing: Self::Packing) -> Self;

    #[inline(always)]
    fn masked(self, bits: u32) -> Self {
        self & Self::splat(bits)
    }

    /// Converts words that were read from a file. Vectors are used on little-endian processors only.
    #[inline(always)]
    fn little_endian(self) -> Self {
        self
    }

    /// Takes `yes` in this mask's set lanes and `no` in the others.
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        (self & yes) | no.without(self)
    }
}

/// Implements `+ - & | ^` with those instructions, by the `binary!` of the place where it is used.
#[allow(unused_macros)]
macro_rules! operators {
    ($lanes:ty: $add:ident, $sub:ident, $and:ident, $or:ident, $xor:ident) => {
        operators!($lanes, Add add $add, Sub sub $sub, BitAnd bitand $and);
        operators!($lanes, BitOr bitor $or, BitXor bitxor $xor);
    };
    ($lanes:ty, $($operator:ident $method:ident $instruction:ident),*) => {$(
        impl std::ops::$operator for $lanes {
            type Output = Self;
            binary!($method, $instruction);
        }
    )*};
}

/// The numbers of the lanes that have a bit in `keep`, in order.
#[allow(dead_code, reason = "some processors have scalar lanes alone")]
pub(super) const fn kept_lanes(mut keep: usize) -> [u8; MAX_WIDTH] {
    let (mut lanes, mut kept) = ([0; MAX_WIDTH], 0);
    while keep != 0 {
        lanes[kept] = keep.trailing_zeros() as u8;
        (keep, kept) = (keep & (keep - 1), kept + 1);
    }
    lanes
}

/// The processors that are left with scalar lanes mostly have no instruction to count bits.
static ONES: [u8; 1 << 13] = {
    let (mut ones, mut bits) = ([0; _], 0);
    while bits < ones.len() {
        ones[bits] = bits.count_ones() as u8;
        bits += 1;
    }
    ones
};

impl Lanes for u32 {
    const WIDTH: usize = 1;
    type Packing = ();

    fn splat(value: u32) -> Self {
        value
    }
    #[inline(always)]
    fn load(from: &[u32], at: usize) -> Self {
        from[at]
    }
    #[inline(always)]
    fn store(self, to: &mut [u32], at: usize) {
        to[at] = self;
    }
    fn numbered() -> Self {
        0
    }
    fn up(self, bits: u32) -> Self {
        self << bits
    }
    fn down(self, bits: u32) -> Self {
        self >> bits
    }
    fn down_each(self, bits: Self) -> Self {
        self.wrapping_shr(bits)
    }
    fn bit(self) -> Self {
        1_u32.wrapping_shl(self)
    }
    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }
    fn times_short(self, other: Self) -> Self {
        self * other
    }
    fn wrapping_minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    fn without(self, bits: Self) -> Self {
        self & !bits
    }
    #[inline(always)]
    fn ones(self) -> Self {
        let half = |bits: u32| u32::from(ONES[bits as usize % ONES.len()]);
        half(self) + half(self >> ONES.len().ilog2())
    }
    fn choose(self, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(self != 0, yes, no)
    }
    fn little_endian(self) -> Self {
        self.to_le()
    }
    fn equals(self, other: Self) -> Self {
        u32::from(self == other).wrapping_neg()
    }
    fn top_bits(self) -> u32 {
        self >> 31
    }
    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        table[self as usize]
    }
    fn pick(self, table: &[u32; 4]) -> Self {
        table[self as usize % 4]
    }
    #[inline(always)]
    fn pick_bytes(self, table: &[u8; 32]) -> Self {
        u32::from(table[self as usize % 32]) | u32::from(table[(self >> 8) as usize % 32]) << 8
    }
    fn packing(_keep: u32) {}
    fn pack(self, (): ()) -> Self {
        self
    }
}

/// Work that is written once for any lanes. `run` must be `#[inline(always)]`, and so must all
/// that it calls, or it is compiled without the vector instructions.
pub(crate) trait Kernel {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}
