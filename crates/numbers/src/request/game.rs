//! The one model of rules that the presets, the searches and the checker share.

use super::options::Options;
use crate::expression::{Operator, Ops, Unary, Value};
use crate::model::{Error, Extra, Extras, Hand, Number, Refusal, Rules};

/// The operations that are allowed, and the results that they may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Domain {
    pub ops: Ops,
    pub extras: Extras,
    pub fractions: bool,
    /// -1 allows any result, 0 none below zero, and 1 only those above zero.
    pub least_sign: i8,
}

impl Domain {
    pub fn new(options: &Options) -> Self {
        let (fractions, least_sign) = match options.rules {
            Rules::TwentyFour | Rules::CountdownTask => (!options.no_fractions, -1),
            Rules::Countdown => (false, 1),
            Rules::Krypto => (false, 0),
        };
        let extras = match options.rules {
            Rules::CountdownTask => options.allow.with(Extra::Minus),
            _ => options.allow,
        };
        Self { ops: options.ops, extras, fractions, least_sign }
    }

    /// The same without extras.
    pub fn plain(self) -> Self {
        Self { extras: Extras::default(), ..self }
    }

    #[inline(always)]
    pub fn allows(self, operator: Operator) -> bool {
        match operator {
            Operator::Power => self.extras.has(Extra::Power),
            _ => self.ops.has(operator),
        }
    }

    #[inline]
    pub fn admits(self, value: &impl Value) -> bool {
        value.sign() >= self.least_sign && (self.fractions || value.is_whole())
    }

    /// The result of an operation, if the operation is legal.
    #[inline(always)]
    pub fn apply<V: Value>(self, left: &V, operator: Operator, right: &V) -> Option<V> {
        if !self.allows(operator) {
            return None;
        }
        operator.apply(left, right).filter(|result| self.admits(result))
    }

    /// Likewise for an operator with one operand.
    #[inline]
    pub fn apply_unary<V: Value>(self, unary: Unary, operand: &V) -> Option<V> {
        if !self.extras.has(unary.extra()) {
            return None;
        }
        unary.apply(operand).filter(|result| self.admits(result))
    }

    /// The domains within it, from the most elegant to itself.
    pub fn tiers(self) -> impl Iterator<Item = Self> {
        let unsigned = self.least_sign.max(0);
        [(false, unsigned), (false, -1), (true, unsigned), (true, -1)]
            .into_iter()
            .filter(move |&(fractions, sign)| {
                (self.fractions || !fractions) && sign >= self.least_sign
            })
            .map(move |(fractions, least_sign)| Self { fractions, least_sign, ..self })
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
    pub in_order: bool,
    /// A bit for each of `cards` that earlier steps made, and that no numeral may use.
    pub results: u32,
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
        Ok(Self {
            cards: hand.numbers(),
            target,
            domain,
            uses_every_card,
            in_order: options.in_order,
            results: 0,
        })
    }

    /// Whether it asks for nothing but `+ - * /`, in any order. The fast search, with its proof
    /// against overflow and its pruning of negative values, holds for such games alone.
    pub fn is_basic(&self) -> bool {
        self.domain.extras.is_empty() && !self.in_order
    }

    /// The same game, less `minus` where that alone keeps it from being basic and leads to nothing
    /// new: signs can be moved outward, and then dropped as in [`Self::widest`].
    pub fn simplified(&self) -> Self {
        let domain = Domain { extras: self.domain.extras.without(Extra::Minus), ..self.domain };
        let plainer = Self { domain, ..self.clone() };
        let can_turn = domain.ops.has(Operator::Add) && domain.ops.has(Operator::Subtract);
        if plainer.is_basic() && can_turn && !self.has_negative() { plainer } else { self.clone() }
    }

    /// The basic game on the same cards.
    pub fn plain(&self) -> Self {
        Self { domain: self.domain.plain(), in_order: false, ..self.clone() }
    }

    fn has_negative(&self) -> bool {
        self.cards.iter().chain([&self.target]).any(|number| number.sign() < 0)
    }

    /// How many cards an answer may use, fewest first.
    pub fn sizes(&self) -> std::ops::RangeInclusive<usize> {
        (if self.uses_every_card { self.cards.len() } else { 1 })..=self.cards.len()
    }

    /// The domains to search in turn, from the most elegant to the widest that can matter.
    pub fn tiers(&self) -> impl Iterator<Item = Domain> {
        self.widest().tiers()
    }

    /// The rules' domain, less negative values where those lead to nothing new: given `+` as well
    /// as `-`, any working on cards that aren't negative can be redone with its absolute values.
    /// That holds for a basic game only: `2^(1-3)` is not `2^(3-1)`.
    pub fn widest(&self) -> Domain {
        let ops = self.domain.ops;
        let needs_negatives = !self.is_basic()
            || self.has_negative()
            || (ops.has(Operator::Subtract) && !ops.has(Operator::Add));
        let least_sign = self.domain.least_sign.max(if needs_negatives { -1 } else { 0 });
        Domain { least_sign, ..self.domain }
    }
}
