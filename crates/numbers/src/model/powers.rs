//! Powers, factorials and roots of exact numbers. One that would be huge is refused from the sizes
//! of its operands, before it is worked out.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::Pow;

use super::number::Number;

/// The numerator and denominator of a power or a factorial are at most ten to this power.
pub(crate) const MAX_POWER_OF_TEN: u32 = 1000;

/// Two to this power is past that bound.
const TOO_MANY_BITS: u64 = MAX_POWER_OF_TEN as u64 * 10 / 3;

/// The last number whose factorial is within that bound.
const MAX_FACTORIAL: i64 = 449;

impl Number {
    /// `None` unless the exponent is whole, and positive for a base of zero, and the result is
    /// within the bound.
    pub(crate) fn raised(&self, exponent: &Self) -> Option<Self> {
        if !exponent.is_whole() {
            return None;
        }
        match self.to_i64() {
            Some(0) => return (exponent.sign() > 0).then(|| 0.into()),
            Some(-1) if exponent.to_big().numer().is_odd() => return Some((-1).into()),
            Some(-1 | 1) => return Some(1.into()),
            _ => {}
        }
        let exponent = i32::try_from(exponent.to_i64()?).ok()?;
        let base = self.to_big();
        let least_bits = (height(&base).bits() - 1) * u64::from(exponent.unsigned_abs());
        if least_bits >= TOO_MANY_BITS {
            return None;
        }
        let power = base.pow(exponent);
        let is_small = height(&power).bits() <= 3 * u64::from(MAX_POWER_OF_TEN);
        let fits = is_small || *height(&power) <= BigUint::from(10u8).pow(MAX_POWER_OF_TEN);
        fits.then(|| Self::from_big(power))
    }

    /// `None` unless the number is whole and not negative, and the result is within the bound.
    pub(crate) fn factorial(&self) -> Option<Self> {
        let last = self.to_i64().filter(|last| (0..=MAX_FACTORIAL).contains(last))?;
        Some(Self::from_big((2..=last).product::<BigInt>().into()))
    }

    /// The square root, if it is rational.
    pub(crate) fn root(&self) -> Option<Self> {
        if self.sign() < 0 {
            return None;
        }
        let exact = |square: BigInt| Some(square.sqrt()).filter(|root| root * root == square);
        let (top, bottom) = self.to_big().into_raw();
        Some(Self::from_big(BigRational::new_raw(exact(top)?, exact(bottom)?)))
    }
}

/// The larger of the numerator's size and the denominator.
fn height(number: &BigRational) -> &BigUint {
    number.numer().magnitude().max(number.denom().magnitude())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number {
        text.parse().unwrap()
    }

    #[test]
    fn each_has_a_value_only_where_it_is_exact() {
        for (base, exponent, power) in [
            ("-2/3", "-3", Some("-27/8")),
            ("5", "0", Some("1")),
            ("0", "2", Some("0")),
            ("-1", "1e90", Some("1")),
            ("-1", "-99999999999999999999999", Some("-1")),
            ("0", "0", None),
            ("0", "-1", None),
            ("4", "1/2", None),
            ("9", "387420489", None),
            ("1/2", "-2147483648", None),
        ] {
            assert_eq!(
                number(base).raised(&number(exponent)),
                power.map(number),
                "{base}^{exponent}"
            );
        }
        let each = |texts: [&str; 4], unary: fn(&Number) -> Option<Number>| {
            texts
                .map(|text| unary(&number(text)).map(|value| value.to_string()).unwrap_or_default())
        };
        assert_eq!(each(["0", "5", "-1", "1/2"], Number::factorial), ["1", "120", "", ""]);
        assert_eq!(each(["0", "4/9", "-4", "4/3"], Number::root), ["0", "2/3", "", ""]);
    }

    #[test]
    fn the_bound_is_exact() {
        let bound = number("10").raised(&number("1000")).unwrap();
        assert_eq!(number("10").raised(&number("-1001")), None);
        assert!(number("2").raised(&number("3321")).is_some());
        assert_eq!(number("2").raised(&number("3322")), None);
        let last = Number::from(MAX_FACTORIAL).factorial().unwrap();
        assert!(last <= bound && last.times(&(MAX_FACTORIAL + 1).into()) > bound);
        assert_eq!(Number::from(MAX_FACTORIAL + 1).factorial(), None);
    }
}
