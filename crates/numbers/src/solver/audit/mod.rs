//! The check that each expression passes before it leaves the library.
//!
//! It reads the very text that the caller will get. So that no mistake is made twice, it has its
//! own grammar, arithmetic and reading of the rules, and none of the search's or the writer's.
//! It reads only what we print, which makes it several times as fast as the checker of answers.

mod extras;

use num_bigint::BigInt;
use num_traits::{CheckedAdd, CheckedMul, CheckedSub, Signed};

use crate::expression::Ops;
use crate::model::{Error, Number, Rules};
use crate::request::Options;

/// Fails unless `expression` makes `claimed` from `cards` under the rules.
pub(super) fn audit(
    expression: &str,
    claimed: &Number,
    cards: &[Number],
    options: &Options,
) -> Result<(), Error> {
    let reader = || Reader { rest: expression.as_bytes(), cards, used: 0, options };
    // Machine words may overflow, so only big integers can condemn.
    let is_plainly_right = || reader().makes::<i64>(claimed) || reader().makes::<BigInt>(claimed);
    if (!options.in_order && is_plainly_right())
        || extras::makes(expression, claimed, cards, options)
    {
        return Ok(());
    }
    Err(Error::Internal(format!(
        "an expression doesn't make {claimed} from {cards:?} by the rules"
    )))
}

trait Whole: Signed + CheckedAdd + CheckedSub + CheckedMul + Clone {
    /// `None` if it doesn't fit.
    fn fraction(number: &Number) -> Option<Fraction<Self>>;
}

impl Whole for i64 {
    fn fraction(number: &Number) -> Option<Fraction<Self>> {
        number.parts()
    }
}

impl Whole for BigInt {
    fn fraction(number: &Number) -> Option<Fraction<Self>> {
        Some(number.to_big().into_raw())
    }
}

/// A numerator and a positive denominator, never reduced.
type Fraction<W> = (W, W);

/// Each method reads from the front of `rest`, and gives `None` for any fault or overflow.
struct Reader<'a> {
    rest: &'a [u8],
    cards: &'a [Number],
    /// A bit for each card.
    used: u32,
    options: &'a Options,
}

impl Reader<'_> {
    fn makes<W: Whole>(mut self, claimed: &Number) -> bool {
        let (Some((a, b)), Some((c, d))) = (self.sum::<W>(), W::fraction(claimed)) else {
            return false;
        };
        let uses_all = self.used == (1 << self.cards.len()) - 1;
        self.rest.is_empty()
            && (uses_all || self.options.rules == Rules::Countdown)
            && a.checked_mul(&d).is_some_and(|cross| Some(cross) == c.checked_mul(&b))
    }

    fn sum<W: Whole>(&mut self) -> Option<Fraction<W>> {
        let mut total = self.product()?;
        while let Some(sign) = self.take(*b"+-") {
            total = self.operate(total, sign, Self::product)?;
        }
        Some(total)
    }

    #[inline(always)]
    fn product<W: Whole>(&mut self) -> Option<Fraction<W>> {
        let mut total = self.operand()?;
        while let Some(sign) = self.take(*b"*/") {
            total = self.operate(total, sign, Self::operand)?;
        }
        Some(total)
    }

    #[inline(always)]
    fn operand<W: Whole>(&mut self) -> Option<Fraction<W>> {
        if self.take(*b"(").is_none() {
            return W::fraction(self.plain_card()?);
        }
        let value = match self.bracketed_card() {
            Some(card) => W::fraction(card)?,
            None => self.sum()?,
        };
        self.take(*b")").map(|_| value)
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self, signs: [u8; N]) -> Option<u8> {
        let (&sign, rest) =
            self.rest.split_first().filter(|(next, _)| signs.iter().any(|sign| sign == *next))?;
        self.rest = rest;
        Some(sign)
    }

    #[inline(always)]
    fn plain_card(&mut self) -> Option<&Number> {
        let (mut length, mut small) = (0, 0i64);
        for digit in self.rest.iter().take_while(|byte| byte.is_ascii_digit()) {
            length += 1;
            small = small.wrapping_mul(10).wrapping_add((digit - b'0').into());
        }
        match length {
            1..=18 => self.spend_card(length, |card| card.to_i64() == Some(small)),
            _ => self.spelled_card(length),
        }
    }

    /// A negative card or a fraction. Where `(1/2)` could also be a division, the first is taken
    /// for the card, since the value is the same.
    fn bracketed_card(&mut self) -> Option<&Number> {
        if self.cards.iter().all(|card| card.to_i64().is_some_and(|whole| whole >= 0)) {
            return None;
        }
        self.spelled_card(self.rest.iter().position(|&byte| byte == b')')?)
    }

    #[cold]
    fn spelled_card(&mut self, length: usize) -> Option<&Number> {
        let text = &self.rest[..length];
        self.spend_card(length, |card| card.to_string().as_bytes() == text)
    }

    #[inline(always)]
    fn spend_card(&mut self, length: usize, is_it: impl Fn(&Number) -> bool) -> Option<&Number> {
        let alike = self.cards.iter().rfold(0, |bits, card| bits << 1 | u32::from(is_it(card)));
        let place = (alike & !self.used).trailing_zeros();
        let card = self.cards.get(place as usize)?;
        self.used |= 1 << place;
        self.rest = &self.rest[length..];
        Some(card)
    }

    #[inline(always)]
    fn operate<W: Whole>(
        &mut self,
        (a, b): Fraction<W>,
        sign: u8,
        read_right: impl Fn(&mut Self) -> Option<Fraction<W>>,
    ) -> Option<Fraction<W>> {
        let (c, d) = read_right(self)?;
        let (top, bottom) = match sign {
            b'+' => (a.checked_mul(&d)?.checked_add(&c.checked_mul(&b)?)?, b.checked_mul(&d)?),
            b'-' => (a.checked_mul(&d)?.checked_sub(&c.checked_mul(&b)?)?, b.checked_mul(&d)?),
            b'*' => (a.checked_mul(&c)?, b.checked_mul(&d)?),
            _ => {
                let turn = c.signum();
                (a.checked_mul(&d)?.checked_mul(&turn)?, b.checked_mul(&c)?.checked_mul(&turn)?)
            }
        };
        let is_whole = || bottom.is_one() || (top.clone() % bottom.clone()).is_zero();
        let is_legal = bottom.is_positive()
            && (self.options.ops == Ops::default() || self.options.ops.has_sign(sign.into()))
            && match self.options.rules {
                Rules::TwentyFour | Rules::CountdownTask => {
                    !self.options.no_fractions || is_whole()
                }
                Rules::Countdown => top.is_positive() && is_whole(),
                Rules::Krypto => !top.is_negative() && is_whole(),
            };
        is_legal.then_some((top, bottom))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Hand;

    fn passes(hand: &str, expression: &str, options: &Options) -> bool {
        let hand: Hand = hand.parse().unwrap();
        audit(expression, hand.target().unwrap(), hand.numbers(), options).is_ok()
    }

    #[test]
    fn it_fails_for_a_wrong_value_wrong_cards_or_bad_text() {
        let huge = "99999999999999999999";
        for (hand, right, wrong) in [
            ("3 3 8 8 = 24", "8/(3-8/3)", "8/(3+8/3)"),
            ("3 3 8 8 = 24", "8/(3-8/3)", "8*3"),
            ("3 3 8 8 = 24", "8/(3-8/3)", "8/(3-8/3"),
            ("3 3 8 8 = 24", "8/(3-8/3)", "8/(3-8/3))"),
            ("3 3 8 8 = 24", "8/(3-8/3)", ""),
            ("1 3 8 = 24", "1*3*8", "1*1*3*8"),
            ("1 3 8 = 24", "1*3*8", "1*4*6"),
            ("9 4 2 = 7", "9-(4-2)", "9-4-2"),
            ("0 0 = 0", "0*0", "0/0"),
            ("-3 1 2 1/2 = -2", "(-3)+(1/2)/(1/2)", "(-3)+(1/2)*2"),
            ("4294967296 4294967296 = 0", "4294967296-4294967296", "4294967296*4294967296"),
            (&format!("{huge} 1 = {huge}"), &format!("{huge}*1"), &format!("{huge}+1")),
        ] {
            assert!(passes(hand, right, &Options::default()), "{right}");
            assert!(!passes(hand, wrong, &Options::default()), "{wrong}");
        }
    }

    #[test]
    fn it_fails_for_an_extra_that_is_not_allowed_or_has_no_value() {
        let allowing =
            |allow: &str| Options { allow: allow.parse().unwrap(), ..Options::default() };
        for (allow, hand, right, wrong) in [
            ("power", "0 0 1 = 1", "0+1^0", "1*0^0"),
            ("power", "1 2 4 = 2", "4/2^1", "4^(1/2)"),
            ("factorial", "3 = 720", "(3!)!", "3!"),
            ("root", "2 8 = 4", "sqrt(2*8)", "sqrt(2)*sqrt(8)"),
            ("join", "0 4 4 = 44", "44+0", "044"),
            ("point", "5 5 = 10", "5/.5", "5.5"),
            ("minus", "1 2 = -3", "-1-2", "-1+2"),
        ] {
            assert!(passes(hand, right, &allowing(allow)), "{right}");
            assert!(!passes(hand, right, &Options::default()), "{right}");
            assert!(!passes(hand, wrong, &allowing("all")), "{wrong}");
        }
        let in_order = Options { in_order: true, ..allowing("join") };
        assert!(passes("1 2 3 = 15", "12+3", &in_order));
        assert!(!passes("1 2 3 = 15", "3+12", &in_order));
    }

    #[test]
    fn it_fails_for_each_broken_rule() {
        let under = |rules| Options { rules, ..Options::default() };
        for (hand, expression, options) in [
            ("1 2 4 = 2", "1/2*4", Options { no_fractions: true, ..Options::default() }),
            ("1 2 4 = 2", "1/2*4", under(Rules::Krypto)),
            ("1 2 4 = 2", "1/2*4", under(Rules::Countdown)),
            ("1 2 4 = 3", "1-2+4", under(Rules::Krypto)),
            ("2 2 4 = 4", "2-2+4", under(Rules::Countdown)),
            ("2 2 = 4", "2*2", Options { ops: "+-/".parse().unwrap(), ..Options::default() }),
        ] {
            assert!(passes(hand, expression, &Options::default()), "{expression}");
            assert!(!passes(hand, expression, &options), "{expression}");
        }
    }
}
