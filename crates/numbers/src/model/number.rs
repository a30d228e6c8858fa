//! Exact rational numbers, in machine words while they fit.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Sub};
use std::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use parlour_base::letters::{has_wide, narrow};
use serde::{Serialize, Serializer};

use super::error::{Error, Refusal, excerpt};

/// The most characters that a written number may have.
pub(crate) const MAX_DIGITS: usize = 100;

/// An exact number: a card, a target or a value along the way.
///
/// It is read from `7`, `-3`, `1/2`, `0.25`, `1e6` or a card's letter (`A`, `J`, `Q`, `K`), and prints in
/// lowest terms. In JSON, a whole number that isn't negative is a number and any other is a string.
///
/// ```
/// use parlour_numbers::Number;
///
/// assert_eq!("0.25".parse::<Number>()?.to_string(), "1/4");
/// assert_eq!("Q".parse::<Number>()?, Number::from(12));
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number(Form);

/// Always in lowest terms with a positive denominator, and `Small` whenever that can hold the
/// value, so that equal numbers have equal forms.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Small(i64, i64),
    Big(Box<BigRational>),
}

impl Number {
    /// The value, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Form::Small(whole, 1) => Some(whole),
            _ => None,
        }
    }

    /// The nearest floating-point value.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Small(top, bottom) => *top as f64 / *bottom as f64,
            Form::Big(big) => big.to_f64().unwrap_or(f64::NAN),
        }
    }

    /// Numerator and denominator, if they fit.
    pub(crate) fn parts(&self) -> Option<(i64, i64)> {
        match self.0 {
            Form::Small(top, bottom) => Some((top, bottom)),
            Form::Big(_) => None,
        }
    }

    pub(crate) fn is_whole(&self) -> bool {
        match &self.0 {
            Form::Small(_, bottom) => *bottom == 1,
            Form::Big(big) => big.is_integer(),
        }
    }

    /// -1, 0 or 1.
    pub(crate) fn sign(&self) -> i8 {
        match &self.0 {
            Form::Small(top, _) => top.signum() as i8,
            Form::Big(big) if big.is_negative() => -1,
            Form::Big(_) => 1,
        }
    }

    pub(crate) fn negated(&self) -> Self {
        match &self.0 {
            Form::Small(top, bottom) if *top != i64::MIN => Self(Form::Small(-top, *bottom)),
            _ => Self::from_big(-self.to_big()),
        }
    }

    /// The bytes that the number keeps outside itself.
    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Form::Small(..) => 0,
            Form::Big(big) => 128 + (big.numer().bits() + big.denom().bits()) as usize / 8,
        }
    }

    #[inline]
    pub(crate) fn plus(&self, right: &Self) -> Self {
        self.small_sum(right, i64::checked_add).unwrap_or_else(|| self.in_big(Add::add, right))
    }

    #[inline]
    pub(crate) fn minus(&self, right: &Self) -> Self {
        self.small_sum(right, i64::checked_sub).unwrap_or_else(|| self.in_big(Sub::sub, right))
    }

    #[inline]
    pub(crate) fn times(&self, right: &Self) -> Self {
        let small = right.parts().and_then(|factor| self.small_product(factor));
        small.unwrap_or_else(|| self.in_big(Mul::mul, right))
    }

    /// `None` for a division by zero.
    #[inline]
    pub(crate) fn over(&self, right: &Self) -> Option<Self> {
        if right.sign() == 0 {
            return None;
        }
        let reciprocal = right.parts().and_then(|(c, d)| Some((d * c.signum(), c.checked_abs()?)));
        let small = reciprocal.and_then(|factor| self.small_product(factor));
        Some(small.unwrap_or_else(|| self.in_big(Div::div, right)))
    }

    /// `None` on overflow.
    #[inline]
    fn small_sum(&self, right: &Self, join: impl Fn(i64, i64) -> Option<i64>) -> Option<Self> {
        let ((a, b), (c, d)) = (self.parts()?, right.parts()?);
        let (top, bottom) = (join(a.checked_mul(d)?, c.checked_mul(b)?)?, b.checked_mul(d)?);
        // Adding a whole number to a fraction in lowest terms leaves it so.
        let lowest = b == 1 || d == 1;
        Some(if lowest { Self(Form::Small(top, bottom)) } else { Self::fraction(top, bottom) })
    }

    /// `None` on overflow.
    #[inline]
    fn small_product(&self, (c, d): (i64, i64)) -> Option<Self> {
        let (a, b) = self.parts()?;
        let (top, bottom) = (a.checked_mul(c)?, b.checked_mul(d)?);
        Some(if bottom == 1 { top.into() } else { Self::fraction(top, bottom) })
    }

    #[cold]
    fn in_big(&self, operation: fn(BigRational, BigRational) -> BigRational, right: &Self) -> Self {
        Self::from_big(operation(self.to_big(), right.to_big()))
    }

    /// `top / bottom`, where `bottom` is positive.
    pub(crate) fn fraction(top: i64, bottom: i64) -> Self {
        let common = (top % bottom).unsigned_abs().gcd(&bottom.unsigned_abs()) as i64;
        Self(Form::Small(top / common, bottom / common))
    }

    pub(crate) fn to_big(&self) -> BigRational {
        match &self.0 {
            Form::Small(top, bottom) => BigRational::new_raw((*top).into(), (*bottom).into()),
            Form::Big(big) => (**big).clone(),
        }
    }

    pub(super) fn from_big(big: BigRational) -> Self {
        match (big.numer().to_i64(), big.denom().to_i64()) {
            (Some(top), Some(bottom)) => Self(Form::Small(top, bottom)),
            _ => Self(Form::Big(Box::new(big))),
        }
    }

    /// Reads the commonest numbers quickly: plain digits that can't overflow.
    #[inline]
    fn short_whole(text: &str) -> Option<Self> {
        if !(1..=18).contains(&text.len()) {
            return None;
        }
        let add = |sum, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + i64::from(byte - b'0'));
        text.bytes().try_fold(0, add).map(Self::from)
    }

    /// Reads digits with at most one decimal point, or a card's letter.
    pub(crate) fn unsigned(text: &str) -> Option<Self> {
        if let Some(whole) = Self::short_whole(text) {
            return Some(whole);
        }
        match text {
            "A" | "a" => return Some(1.into()),
            "J" | "j" => return Some(11.into()),
            "Q" | "q" => return Some(12.into()),
            "K" | "k" => return Some(13.into()),
            _ => {}
        }
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        let digits = [whole, decimals].concat();
        if text.len() > MAX_DIGITS || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let scale = BigInt::from(10).pow(decimals.len() as u32);
        Some(Self::from_big(BigRational::new(digits.parse().ok()?, scale)))
    }

    /// Also reads an exponent, as spreadsheets and JSON writers add one: `2.4E+01`.
    fn scientific(text: &str) -> Option<Self> {
        Self::unsigned(text).or_else(|| {
            let (digits, exponent) = text.split_once(['e', 'E'])?;
            let digits =
                Self::unsigned(digits).filter(|_| !digits.contains(char::is_alphabetic))?;
            let scale =
                BigRational::from(BigInt::from(10)).pow(exponent.parse::<i8>().ok()?.into());
            Some(Self::from_big(digits.to_big() * scale))
        })
    }

    /// The number as it stands in an expression: in brackets unless whole and not negative.
    pub(crate) fn bracketed(&self) -> String {
        if self.is_whole() && self.sign() >= 0 { self.to_string() } else { format!("({self})") }
    }
}

impl From<i64> for Number {
    fn from(whole: i64) -> Self {
        Self(Form::Small(whole, 1))
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(whole) = Self::short_whole(text) {
            return Ok(whole);
        }
        if has_wide(text) {
            return text.chars().map(narrow).collect::<String>().parse();
        }
        let text = text.trim();
        if text.len() > MAX_DIGITS {
            return Err(Refusal::NumberTooLong { text: excerpt(text), limit: MAX_DIGITS }.into());
        }
        let bare = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
        let (negative, digits) = match bare.strip_prefix(['-', '−']) {
            Some(digits) => (true, digits),
            None => (false, bare.strip_prefix('+').unwrap_or(bare)),
        };
        let read = |part| Self::scientific(part).ok_or_else(|| Refusal::NotANumber(excerpt(text)));
        let size = match digits.split_once('/') {
            Some((top, bottom)) => read(top)?
                .over(&read(bottom)?)
                .ok_or_else(|| Refusal::ZeroDenominator(excerpt(text)))?,
            None => read(digits)?,
        };
        // What is printed has to be readable again.
        if size.parts().is_none()
            && size.to_string().len() >= MAX_DIGITS
            && digits.contains(['e', 'E'])
        {
            return Err(Refusal::NumberTooLong { text: excerpt(text), limit: MAX_DIGITS }.into());
        }
        Ok(if negative { size.negated() } else { size })
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.parts(), other.parts()) {
            (Some((a, b)), Some((c, d))) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Small(whole, 1) => whole.fmt(formatter),
            Form::Small(top, bottom) => write!(formatter, "{top}/{bottom}"),
            Form::Big(big) => big.fmt(formatter),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Form::Small(whole @ 0.., 1) => serializer.serialize_i64(*whole),
            Form::Big(big) if big.is_integer() => match big.numer().to_u128() {
                Some(whole) => serializer.serialize_u128(whole),
                None => serializer.collect_str(self),
            },
            _ => serializer.collect_str(self),
        }
    }
}

/// The numbers with `separator` between them.
pub(crate) fn joined<'a>(numbers: impl IntoIterator<Item = &'a Number>, separator: &str) -> String {
    numbers.into_iter().map(Number::to_string).collect::<Vec<_>>().join(separator)
}
