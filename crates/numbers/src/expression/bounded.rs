//! The arithmetic of a search with extras, where values could otherwise grow without end.

use std::hash::{Hash, Hasher};

use num_integer::Integer;

use super::value::Value;
use crate::model::Number;

/// A fraction in lowest terms whose numerator and denominator are within [`Self::BOUND`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounded {
    top: i64,
    /// Positive.
    bottom: i64,
}

/// Up to the last that is within the bound.
const FACTORIALS: [i64; 20] = {
    let (mut factorials, mut next) = ([1; 20], 1);
    while next < factorials.len() {
        factorials[next] = factorials[next - 1] * next as i64;
        next += 1;
    }
    factorials
};

impl Bounded {
    pub const POWER_OF_TEN: u32 = 18;
    pub const BOUND: i64 = 10i64.pow(Self::POWER_OF_TEN);

    /// `None` if it is past the bound.
    pub fn new(number: &Number) -> Option<Self> {
        number.parts().and_then(|(top, bottom)| Self::within(top, bottom))
    }

    #[inline(always)]
    fn within(top: i64, bottom: i64) -> Option<Self> {
        (top.unsigned_abs() <= Self::BOUND as u64 && bottom <= Self::BOUND)
            .then_some(Self { top, bottom })
    }

    const fn whole(top: i64) -> Self {
        Self { top, bottom: 1 }
    }

    /// The caller has shown that both are within the bound, and that `bottom` is positive.
    pub fn fraction(top: i64, bottom: i64) -> Self {
        let (top, bottom) = cancel(top, bottom);
        Self { top, bottom }
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        Self { top: -self.top, ..self }
    }

    #[inline(always)]
    fn reciprocal(self) -> Option<Self> {
        (self.top != 0)
            .then(|| Self { top: self.bottom * self.top.signum(), bottom: self.top.abs() })
    }

    /// The larger of the numerator's size and the denominator.
    fn height(self) -> i64 {
        self.top.abs().max(self.bottom)
    }

    /// The bases that give this value under an exponent that isn't zero.
    pub(super) fn bases(self, exponent: Self) -> [Option<Self>; 2] {
        let Some(exponent) = exponent.small_whole() else { return [None; 2] };
        let power = if exponent < 0 { self.reciprocal() } else { Some(self) };
        let size = power.and_then(|power| power.magnitude().nth_root(exponent.unsigned_abs()));
        match (self.sign(), exponent % 2 == 0) {
            (1, true) => [size, size.map(Self::negated)],
            (-1, true) => [None; 2],
            (-1, false) => [size.map(Self::negated), None],
            _ => [size, None],
        }
    }

    /// The exponent that gives this value from a base other than -1, 0 and 1.
    pub(super) fn exponent(self, base: Self) -> Option<Self> {
        let (mut reached, mut count) = (1i64, 0);
        while reached < self.height() {
            (reached, count) = (reached.checked_mul(base.height())?, count + 1);
        }
        let candidates = (reached == self.height()).then_some([count, -count])?;
        candidates.into_iter().map(Self::whole).find(|exponent| base.raised(exponent) == Some(self))
    }

    /// The numbers whose factorial this is.
    pub(super) fn factorial_of(self) -> [Option<Self>; 2] {
        match self.small_whole() {
            Some(1) => [Some(Self::whole(0)), Some(self)],
            whole => {
                let place = whole.and_then(|whole| FACTORIALS.binary_search(&whole).ok());
                [place.map(|place| Self::whole(place as i64)), None]
            }
        }
    }

    /// Of a value that isn't negative.
    #[inline]
    fn nth_root(self, degree: u64) -> Option<Self> {
        let root = |power: i64| {
            let guess = match degree {
                _ if power <= 1 || degree == 1 => return Some(power),
                2 => (power as f64).sqrt(),
                _ if degree > power.ilog2().into() => return None,
                _ => (power as f64).powf(1.0 / degree as f64),
            };
            // A true root is at most a billion, so the guess is far within a half of it.
            Some((guess + 0.5) as i64).filter(|root| root.checked_pow(degree as u32) == Some(power))
        };
        Some(Self { top: root(self.top)?, bottom: root(self.bottom)? })
    }
}

/// `bottom` is positive. One division first spares the binary method most of its steps.
#[inline(always)]
fn common_factor(top: i64, bottom: i64) -> i64 {
    let (top, bottom) = (top.unsigned_abs(), bottom as u64);
    let (low, high) = (top.min(bottom), top.max(bottom));
    (match low {
        0 => high,
        1 => 1,
        _ => low.gcd(&(high % low)),
    }) as i64
}

#[inline(always)]
fn cancel(top: i64, bottom: i64) -> (i64, i64) {
    match common_factor(top, bottom) {
        1 => (top, bottom),
        common => (top / common, bottom / common),
    }
}

impl Hash for Bounded {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_i64(self.top);
        state.write_i64(self.bottom);
    }
}

impl Value for Bounded {
    fn from_number(number: &Number) -> Self {
        Self::new(number).expect("numbers past the bound are refused before a search")
    }

    fn to_number(&self) -> Number {
        Number::fraction(self.top, self.bottom)
    }

    /// As in Knuth's Seminumerical Algorithms, only the factor that the denominators share can cancel.
    #[inline]
    fn plus(&self, right: &Self) -> Option<Self> {
        let wide = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let shared = common_factor(self.bottom, right.bottom);
        if shared == 1 {
            let top = wide(self.top, right.bottom) + wide(right.top, self.bottom);
            return Self::within(top.try_into().ok()?, self.bottom.checked_mul(right.bottom)?);
        }
        let own = self.bottom / shared;
        let top = wide(self.top, right.bottom / shared) + wide(right.top, own);
        let common = common_factor((top % i128::from(shared)) as i64, shared);
        let top = (top / i128::from(common)).try_into().ok()?;
        Self::within(top, own.checked_mul(right.bottom / common)?)
    }

    #[inline]
    fn minus(&self, right: &Self) -> Option<Self> {
        self.plus(&right.negated())
    }

    #[inline]
    fn times(&self, right: &Self) -> Option<Self> {
        let ((a, d), (c, b)) = (cancel(self.top, right.bottom), cancel(right.top, self.bottom));
        Self::within(a.checked_mul(c)?, b.checked_mul(d)?)
    }

    #[inline]
    fn over(&self, right: &Self) -> Option<Self> {
        self.times(&right.reciprocal()?)
    }

    #[inline]
    fn raised(&self, exponent: &Self) -> Option<Self> {
        let exponent = exponent.small_whole()?;
        if self.top == 0 {
            return (exponent > 0).then_some(*self);
        }
        if self.height() == 1 {
            return Some(if exponent % 2 == 0 { self.magnitude() } else { *self });
        }
        let base = if exponent < 0 { self.reciprocal()? } else { *self };
        let size = u32::try_from(exponent.unsigned_abs()).ok().filter(|&size| size < i64::BITS)?;
        Self::within(base.top.checked_pow(size)?, base.bottom.checked_pow(size)?)
    }

    #[inline]
    fn factorial(&self) -> Option<Self> {
        FACTORIALS.get(usize::try_from(self.small_whole()?).ok()?).copied().map(Self::whole)
    }

    #[inline]
    fn root(&self) -> Option<Self> {
        if self.top < 0 { None } else { self.nth_root(2) }
    }

    fn sign(&self) -> i8 {
        self.top.signum() as i8
    }

    fn is_whole(&self) -> bool {
        self.bottom == 1
    }

    fn magnitude(&self) -> Self {
        Self { top: self.top.abs(), ..*self }
    }

    fn small_whole(&self) -> Option<i64> {
        (self.bottom == 1).then_some(self.top)
    }
}
