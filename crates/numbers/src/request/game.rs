//! The one model of rules that the presets, the searches and the checker share.

use super::options::Options;
use crate::expression::{Operator, Ops, Value};
use crate::model::{Error, Hand, Number, Refusal, Rules};

/// The operations that are allowed, and the results that they may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Domain {
    pub ops: Ops,
    pub fractions: bool,
    /// -1 allows any result, 0 none below zero, and 1 only those above zero.
    pub least_sign: i8,
}

impl Domain {
    pub fn new(options: &Options) -> Self {
        let (fractions, least_sign) = match options.rules {
            Rules::TwentyFour => (!options.no_fractions, -1),
            Rules::Countdown => (false, 1),
            Rules::Krypto => (false, 0),
        };
        Self { ops: options.ops, fractions, least_sign }
    }

    #[inline]
    pub fn admits(self, value: &impl Value) -> bool {
        value.sign() >= self.least_sign && (self.fractions || value.is_whole())
    }

    /// The result of an operation, if the operation is legal.
    #[inline(always)]
    pub fn apply<V: Value>(self, left: &V, operator: Operator, right: &V) -> Option<V> {
        if !self.ops.has(operator) {
            return None;
        }
        operator.apply(left, right).filter(|result| self.admits(result))
    }

    /// The values that a domain without fractions allows, in words.
    pub fn description(self) -> &'static str {
        match self.least_sign {
            1 => "whole numbers above zero",
            0 => "whole numbers from zero up",
            _ => "whole numbers",
        }
    }

    /// Refuses a card or a target that the rules have no place for.
    pub fn require(self, number: &Number) -> Result<(), Error> {
        if self.admits(number) {
            return Ok(());
        }
        Err(Refusal::NumberNotAllowed { number: number.to_string(), allowed: self.description() }
            .into())
    }
}

/// A hand together with its rules, checked against each other.
#[derive(Clone, Debug)]
pub(crate) struct Game<'a> {
    pub cards: &'a [Number],
    pub target: Number,
    pub domain: Domain,
    pub uses_every_card: bool,
}

impl<'a> Game<'a> {
    pub fn new(hand: &'a Hand, options: &Options) -> Result<Self, Error> {
        let target = match (hand.target().or(options.target.as_ref()), options.rules) {
            (Some(target), _) => target.clone(),
            (None, Rules::TwentyFour) => 24.into(),
            (None, rules) => return Err(Error::MissingTarget(rules)),
        };
        let domain = Domain::new(options);
        hand.numbers().iter().chain([&target]).try_for_each(|number| domain.require(number))?;
        let uses_every_card = options.rules != Rules::Countdown;
        Ok(Self { cards: hand.numbers(), target, domain, uses_every_card })
    }

    /// How many cards an answer may use, fewest first.
    pub fn sizes(&self) -> std::ops::RangeInclusive<usize> {
        (if self.uses_every_card { self.cards.len() } else { 1 })..=self.cards.len()
    }

    /// The domains to search in turn, from the most elegant to the widest that can matter.
    pub fn tiers(&self) -> impl Iterator<Item = Domain> {
        let widest = self.widest();
        let unsigned = widest.least_sign.max(0);
        [(false, unsigned), (false, -1), (true, unsigned), (true, -1)]
            .into_iter()
            .filter(move |&(fractions, sign)| {
                (widest.fractions || !fractions) && sign >= widest.least_sign
            })
            .map(move |(fractions, least_sign)| Domain { fractions, least_sign, ..widest })
    }

    /// The rules' domain, less negative values where those lead to nothing new: given `+` as well
    /// as `-`, any working on cards that aren't negative can be redone with its absolute values.
    /// That holds for `+ - * /` only: `2^(1-3)` is not `2^(3-1)`.
    pub fn widest(&self) -> Domain {
        let ops = self.domain.ops;
        let needs_negatives = !ops.is_basic()
            || self.cards.iter().chain([&self.target]).any(|card| card.sign() < 0)
            || (ops.has(Operator::Subtract) && !ops.has(Operator::Add));
        let least_sign = self.domain.least_sign.max(if needs_negatives { -1 } else { 0 });
        Domain { least_sign, ..self.domain }
    }
}
