//! The audit of an expression with extras, or with its cards in order.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::model::{Extra, Number, Rules};
use crate::request::Options;

/// No exponent or factorial that a search gives is larger, unless the base is -1, 0 or 1.
const LARGEST_COUNT: i32 = 64;

pub(super) fn makes(
    expression: &str,
    claimed: &Number,
    cards: &[Number],
    options: &Options,
) -> bool {
    let cards = cards.iter().map(Number::to_string).collect();
    let mut reader = Reader { rest: expression, cards, used: 0, options };
    reader.sum() == Some(claimed.to_big())
        && reader.rest.is_empty()
        && (reader.used == (1 << reader.cards.len()) - 1 || options.rules == Rules::Countdown)
}

/// Each method reads from the front of `rest`, and gives `None` for any fault.
struct Reader<'a> {
    rest: &'a str,
    cards: Vec<String>,
    /// A bit for each card.
    used: u32,
    options: &'a Options,
}

impl Reader<'_> {
    fn take(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn take_operator(&mut self, signs: [char; 2]) -> Option<char> {
        let sign = self.rest.chars().next().filter(|sign| signs.contains(sign))?;
        self.options.ops.has_sign(sign).then(|| self.rest = &self.rest[1..])?;
        Some(sign)
    }

    fn allows(&self, extra: Extra) -> bool {
        self.options.allow.has(extra)
            || (extra == Extra::Minus && self.options.rules == Rules::CountdownTask)
    }

    fn legal(&self, value: BigRational) -> Option<BigRational> {
        let is_legal = match self.options.rules {
            Rules::TwentyFour | Rules::CountdownTask => {
                !self.options.no_fractions || value.is_integer()
            }
            Rules::Countdown => value.is_positive() && value.is_integer(),
            Rules::Krypto => !value.is_negative() && value.is_integer(),
        };
        is_legal.then_some(value)
    }

    fn sum(&mut self) -> Option<BigRational> {
        let mut total = self.product()?;
        while let Some(sign) = self.take_operator(['+', '-']) {
            let term = self.product()?;
            total = self.legal(if sign == '+' { total + term } else { total - term })?;
        }
        Some(total)
    }

    fn product(&mut self) -> Option<BigRational> {
        let is_negated = self.allows(Extra::Minus) && self.take("-");
        let mut total = self.power()?;
        if is_negated {
            total = self.legal(-total)?;
        }
        while let Some(sign) = self.take_operator(['*', '/']) {
            let factor = self.power().filter(|factor| sign == '*' || !factor.is_zero())?;
            total = self.legal(if sign == '*' { total * factor } else { total / factor })?;
        }
        Some(total)
    }

    fn power(&mut self) -> Option<BigRational> {
        let base = self.factorial()?;
        if !(self.allows(Extra::Power) && self.take("^")) {
            return Some(base);
        }
        let exponent = self.factorial().filter(BigRational::is_integer)?.to_integer();
        let exponent = if base.is_zero() {
            exponent.is_positive().then_some(1)?
        } else if base.abs().is_one() {
            exponent.is_odd().into()
        } else {
            exponent
                .to_i32()
                .filter(|exponent| (-LARGEST_COUNT..=LARGEST_COUNT).contains(exponent))?
        };
        self.legal(base.pow(exponent))
    }

    fn factorial(&mut self) -> Option<BigRational> {
        let operand = self.operand()?;
        if !(self.allows(Extra::Factorial) && self.take("!")) {
            return Some(operand);
        }
        let last = operand
            .to_i32()
            .filter(|last| operand.is_integer() && (0..=LARGEST_COUNT).contains(last))?;
        Some((1..=last).product::<BigInt>().into())
    }

    fn operand(&mut self) -> Option<BigRational> {
        let value = if self.allows(Extra::Root) && self.take("sqrt(") {
            let square = self.sum().filter(|square| !square.is_negative())?;
            let root = BigRational::new(square.numer().sqrt(), square.denom().sqrt());
            self.legal(root).filter(|root| root * root == square)?
        } else if self.take("(") {
            let (inside, _) = self.rest.split_once(')')?;
            match self.spending(self.used, inside) {
                Some(used) => {
                    (self.used, self.rest) = (used, &self.rest[inside.len()..]);
                    inside.parse().ok()?
                }
                None => self.sum()?,
            }
        } else {
            return self.number();
        };
        self.take(")").then_some(value)
    }

    fn number(&mut self) -> Option<BigRational> {
        let length =
            self.rest.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
        let text;
        (text, self.rest) = self.rest.split_at(length);
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        let digits = [whole, decimals].concat();
        let is_numeral = (digits.len() == 1 || self.allows(Extra::Join))
            && (text == whole || self.allows(Extra::Point))
            && (whole.len() < 2 || !whole.starts_with('0'));
        let as_digits =
            (0..digits.len()).try_fold(self.used, |used, at| self.spending(used, &digits[at..=at]));
        let readings = [self.spending(self.used, text), as_digits.filter(|_| is_numeral)];
        let mut readings = readings.into_iter().flatten();
        // In order, the reading that ends sooner leaves more. Otherwise only a card can use itself.
        self.used = if self.options.in_order { readings.min()? } else { readings.next()? };
        let scale = BigInt::from(10).pow(decimals.len() as u32);
        self.legal(BigRational::new(digits.parse().ok()?, scale))
    }

    /// The cards that are used once the one spelt `text` is too.
    fn spending(&self, used: u32, text: &str) -> Option<u32> {
        let next =
            if self.options.in_order { u32::BITS - used.leading_zeros() } else { 0 } as usize;
        let may_skip = !self.options.in_order || self.options.rules == Rules::Countdown;
        let mut places = (next..self.cards.len()).take(if may_skip { usize::MAX } else { 1 });
        places
            .find(|&place| used >> place & 1 == 0 && self.cards[place] == text)
            .map(|place| used | 1 << place)
    }
}
