//! A quick test of whether two or three cards can make a fraction with `+ - * /`.
//!
//! Equal fractions have equal cross products, and so have the products' low 16 bits. In 16 bits
//! one vector instruction does eight multiplications, on any processor that has vectors at all.

use wide::{CmpEq, i16x8};

/// The low 16 bits of a numerator and a denominator.
type Residues = (i16, i16);

/// The rows that hold the values of three cards: six ways to join each card to the other two.
pub(super) const TRIPLE_ROWS: usize = 3 * 6;

/// Eight values, with repeats, and with some that the rules may forbid.
#[derive(Clone, Copy)]
pub(in crate::search) struct Row {
    tops: i16x8,
    bottoms: i16x8,
}

impl Row {
    /// Every value of two cards.
    pub fn of_pair((a, b): Residues, (c, d): Residues) -> Self {
        let (ad, cb, bd) = (a.wrapping_mul(d), c.wrapping_mul(b), b.wrapping_mul(d));
        let (sum, difference) = (ad.wrapping_add(cb), ad.wrapping_sub(cb));
        let tops =
            [sum, sum, sum, difference, difference.wrapping_neg(), a.wrapping_mul(c), ad, cb];
        Self { tops: tops.into(), bottoms: [bd, bd, bd, bd, bd, bd, cb, ad].into() }
    }

    /// Every value of these values with one more card.
    #[inline(always)]
    pub fn with(self, (c, d): Residues) -> [Self; 6] {
        let (ad, cb, bd) = (self.tops * d, self.bottoms * c, self.bottoms * d);
        let row = |tops, bottoms| Self { tops, bottoms };
        [
            row(ad + cb, bd),
            row(ad - cb, bd),
            row(cb - ad, bd),
            row(self.tops * c, bd),
            row(ad, cb),
            row(cb, ad),
        ]
    }
}

/// False only if no row holds the value.
#[inline(always)]
pub(super) fn may_hold<const ROWS: usize>(rows: &[Row; ROWS], (top, bottom): Residues) -> bool {
    let (top, bottom) = (i16x8::splat(top), i16x8::splat(bottom));
    let mut matches = i16x8::ZERO;
    for row in rows {
        matches |= (row.tops * bottom).cmp_eq(row.bottoms * top);
    }
    matches.any()
}
