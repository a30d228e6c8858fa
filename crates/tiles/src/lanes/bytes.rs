//! Work on a whole board at once, with a byte for each cell.

/// The lanes that every processor has, and that the others are tested against.
pub(crate) type Scalar = u32;

/// A byte for each cell.
pub(crate) type Bytes = [u8; 16];

/// An index that picks 0.
pub(crate) const NOTHING: u8 = 0x80;

/// The base of the numbers that [`ByteLanes::halves`] reads, from 1 to 13, with its powers.
#[derive(Clone, Copy)]
pub(crate) struct Base {
    pub(super) digits: Bytes,
    pub(super) pairs: [u16; 8],
    pub(super) fours: [u16; 8],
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

pub(crate) trait ByteLanes {
    /// `from[index]` for each index, which is below 16 or [`NOTHING`].
    fn shuffle(from: Bytes, indices: Bytes) -> Bytes;

    /// Reads each half of `digits` as a number, least digit first.
    #[inline(always)]
    fn halves(digits: Bytes, base: &Base) -> [u32; 2] {
        // One product joins every field with its upper neighbour, and no sum overflows its field.
        let join = |fields: u64, weight: u16, bits: u32| {
            fields.wrapping_mul(u64::from(weight) | 1 << bits) >> bits
        };
        let digits = u128::from_le_bytes(digits);
        [digits as u64, (digits >> 64) as u64].map(|half| {
            let pairs = join(half, base.digits[1].into(), 8) & 0x00ff_00ff_00ff_00ff;
            let fours = join(pairs, base.pairs[1], 16) & 0x0000_ffff_0000_ffff;
            join(fours, base.fours[1], 32) as u32
        })
    }

    /// A bit for each position at which the bytes differ.
    #[inline(always)]
    fn unequal(first: Bytes, second: Bytes) -> u16 {
        const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        /// Takes the top bit of each byte to the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let bits = |half: u64| {
            let top_bits = (((half & LOW_BITS) + LOW_BITS) | half) & !LOW_BITS;
            (top_bits.wrapping_mul(GATHER) >> 56) as u16
        };
        let difference = u128::from_le_bytes(first) ^ u128::from_le_bytes(second);
        bits(difference as u64) | bits((difference >> 64) as u64) << 8
    }
}

impl ByteLanes for Scalar {
    #[inline(always)]
    fn shuffle(from: Bytes, indices: Bytes) -> Bytes {
        indices.map(|index| if index == NOTHING { 0 } else { from[usize::from(index % 16)] })
    }
}
