//! The kinds of arithmetic that a search can run on.
//!
//! [`Number`] is always right. The two faster kinds are chosen only where [`weight`] proves that
//! they lose nothing.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use crate::model::Number;

pub(crate) trait Value: Clone + Eq + Hash {
    /// Whether equal values have equal forms, which makes hashing cheap.
    const CANONICAL: bool = true;

    /// The caller has shown that the kind can hold `number`.
    fn from_number(number: &Number) -> Self;

    fn to_number(&self) -> Number;

    /// This and the next three give `None` for a result that the kind can't hold.
    fn plus(&self, right: &Self) -> Option<Self>;

    fn minus(&self, right: &Self) -> Option<Self>;

    fn times(&self, right: &Self) -> Option<Self>;

    /// Also `None` for a division by zero.
    fn over(&self, right: &Self) -> Option<Self>;

    /// This and the next two give `None` where there is no exact value. The faster kinds hold none.
    fn raised(&self, _exponent: &Self) -> Option<Self> {
        None
    }

    fn factorial(&self) -> Option<Self> {
        None
    }

    fn root(&self) -> Option<Self> {
        None
    }

    /// -1, 0 or 1.
    fn sign(&self) -> i8;

    fn is_whole(&self) -> bool;

    fn magnitude(&self) -> Self;

    /// The value, if it is whole and fits. May miss a fraction that isn't in lowest terms.
    fn small_whole(&self) -> Option<i64>;

    /// The low bits of a numerator and a denominator, for kinds that aren't canonical.
    fn residues(&self) -> (i16, i16) {
        (0, 0)
    }

    fn is_one(&self) -> bool {
        self.small_whole() == Some(1)
    }

    fn to_f64(&self) -> f64 {
        self.small_whole().map_or_else(|| self.to_number().to_f64(), |whole| whole as f64)
    }

    fn compare(&self, other: &Self) -> Ordering {
        match (self.small_whole(), other.small_whole()) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => self.to_number().cmp(&other.to_number()),
        }
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A bound on the numerator and denominator, even unreduced, of every expression that uses each of
/// `numbers` at most once, with room for a slightly larger target. `None` if it overflows.
///
/// Call `|numerator| + denominator` a fraction's weight. Under each of `+ - * /` the result weighs
/// at most the product of its operands' weights. For any other operator this is no bound.
pub(crate) fn weight<'a>(numbers: impl IntoIterator<Item = &'a Number>) -> Option<i64> {
    const SPARE: i64 = 4;
    numbers.into_iter().try_fold(SPARE, |bound, number| {
        let (top, bottom) = number.parts()?;
        bound.checked_mul(top.checked_abs()?.checked_add(bottom)?)
    })
}

impl Value for Number {
    fn from_number(number: &Number) -> Self {
        number.clone()
    }

    fn to_number(&self) -> Number {
        self.clone()
    }

    #[inline]
    fn plus(&self, right: &Self) -> Option<Self> {
        Some(Number::plus(self, right))
    }

    #[inline]
    fn minus(&self, right: &Self) -> Option<Self> {
        Some(Number::minus(self, right))
    }

    #[inline]
    fn times(&self, right: &Self) -> Option<Self> {
        Some(Number::times(self, right))
    }

    #[inline]
    fn over(&self, right: &Self) -> Option<Self> {
        Number::over(self, right)
    }

    fn raised(&self, exponent: &Self) -> Option<Self> {
        Number::raised(self, exponent)
    }

    fn factorial(&self) -> Option<Self> {
        Number::factorial(self)
    }

    fn root(&self) -> Option<Self> {
        Number::root(self)
    }

    fn sign(&self) -> i8 {
        Number::sign(self)
    }

    fn is_whole(&self) -> bool {
        Number::is_whole(self)
    }

    fn magnitude(&self) -> Self {
        if self.sign() < 0 { self.negated() } else { self.clone() }
    }

    fn small_whole(&self) -> Option<i64> {
        self.to_i64()
    }

    fn heap_bytes(&self) -> usize {
        Number::heap_bytes(self)
    }
}

/// For domains without fractions, and hands that have a [`weight`]. Working backward can overflow,
/// but only on asking for a value that no cards can make.
impl Value for i64 {
    fn from_number(number: &Number) -> Self {
        number.to_i64().expect("whole arithmetic is chosen for small whole numbers only")
    }

    fn to_number(&self) -> Number {
        (*self).into()
    }

    #[inline]
    fn plus(&self, right: &Self) -> Option<Self> {
        self.checked_add(*right)
    }

    #[inline]
    fn minus(&self, right: &Self) -> Option<Self> {
        self.checked_sub(*right)
    }

    #[inline]
    fn times(&self, right: &Self) -> Option<Self> {
        self.checked_mul(*right)
    }

    #[inline]
    fn over(&self, right: &Self) -> Option<Self> {
        (self.checked_rem(*right)? == 0).then(|| self / right)
    }

    fn sign(&self) -> i8 {
        self.signum() as i8
    }

    fn is_whole(&self) -> bool {
        true
    }

    fn magnitude(&self) -> Self {
        self.abs()
    }

    fn small_whole(&self) -> Option<i64> {
        Some(*self)
    }
}

/// A fraction that is never reduced, for hands so small that their values are compared directly
/// and hardly ever hashed. `bottom` is positive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unreduced {
    top: i64,
    bottom: i64,
}

impl Unreduced {
    /// Nothing is checked for overflow. Working backward can use a card twice, once in a value
    /// and once to take that value apart, so the square of the hand's [`weight`] has to fit.
    pub const MAX_WEIGHT: i64 = i64::MAX.isqrt();
}

impl PartialEq for Unreduced {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        i128::from(self.top) * i128::from(other.bottom)
            == i128::from(other.top) * i128::from(self.bottom)
    }
}

impl Eq for Unreduced {}

impl Hash for Unreduced {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_number().hash(state);
    }
}

impl Value for Unreduced {
    const CANONICAL: bool = false;

    fn residues(&self) -> (i16, i16) {
        (self.top as i16, self.bottom as i16)
    }

    fn from_number(number: &Number) -> Self {
        let (top, bottom) = number.parts().expect("chosen for small numbers only");
        Self { top, bottom }
    }

    fn to_number(&self) -> Number {
        Number::fraction(self.top, self.bottom)
    }

    #[inline]
    fn plus(&self, right: &Self) -> Option<Self> {
        let top = self.top * right.bottom + right.top * self.bottom;
        Some(Self { top, bottom: self.bottom * right.bottom })
    }

    #[inline]
    fn minus(&self, right: &Self) -> Option<Self> {
        let top = self.top * right.bottom - right.top * self.bottom;
        Some(Self { top, bottom: self.bottom * right.bottom })
    }

    #[inline]
    fn times(&self, right: &Self) -> Option<Self> {
        Some(Self { top: self.top * right.top, bottom: self.bottom * right.bottom })
    }

    #[inline]
    fn over(&self, right: &Self) -> Option<Self> {
        (right.top != 0).then(|| Self {
            top: self.top * right.bottom * right.top.signum(),
            bottom: self.bottom * right.top.abs(),
        })
    }

    fn sign(&self) -> i8 {
        self.top.signum() as i8
    }

    fn is_whole(&self) -> bool {
        self.bottom == 1 || self.top % self.bottom == 0
    }

    fn magnitude(&self) -> Self {
        Self { top: self.top.abs(), bottom: self.bottom }
    }

    fn small_whole(&self) -> Option<i64> {
        (self.bottom == 1).then_some(self.top)
    }

    fn is_one(&self) -> bool {
        self.top == self.bottom
    }
}
