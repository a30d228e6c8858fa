//! Whole decks of hands: dealing from them, and counting what they hold.

mod census;
mod challenge;
mod countdown;
mod deal;
mod hands;
mod marks;
#[cfg(feature = "records")]
mod register;
mod wording;
mod worksheet;

pub use census::{Census, census, census_by_hand};
pub use deal::{DealOptions, deal};
pub use marks::{Marks, mark};
#[cfg(feature = "records")]
pub use register::{Pupil, Register};
pub use worksheet::{Sheet, worksheet, worksheet_with};

use self::hands::Hands;
use crate::expression::Ops;
use crate::model::{Error, Extras, Hand, Number, Refusal, Rules, Targets};
use crate::request::{Domain, Limit, Options};
use crate::search::Stop;

/// The highest card that a deck may have.
const MAX_CARD: u32 = 100;

/// A game's rules and its cards.
///
/// | Rules | A hand | Targets, if none is given |
/// |---|---|---|
/// | `24` | 4 cards from 1 to `max` | 24 |
/// | `krypto` | 5 cards from 1 to `max` | 1 to `max` |
/// | `countdown` | 6 from two each of 1 to 10, and 25, 50, 75 and 100 | 100 to 999 |
/// | `countdown-task` | 4 cards from 1 to `max` | 1 to 100 |
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deck {
    /// The highest card, 10 by default and at most 100. Countdown's cards are fixed.
    pub max: u32,
    /// One target for every hand.
    pub target: Option<Number>,
    /// The game.
    pub rules: Rules,
    /// The operators allowed.
    pub ops: Ops,
    /// Allow only whole values along the way.
    pub no_fractions: bool,
    /// What is allowed beyond the operators.
    pub allow: Extras,
    /// Answers keep the cards in order, so each order of a hand's cards is a hand of its own.
    pub in_order: bool,
}

impl Default for Deck {
    fn default() -> Self {
        Self {
            max: 10,
            target: None,
            rules: Rules::default(),
            ops: Ops::default(),
            no_fractions: false,
            allow: Extras::default(),
            in_order: false,
        }
    }
}

impl Deck {
    /// The options that solve or check a hand under the deck's rules.
    pub fn options(&self) -> Options {
        let Self { rules, ops, no_fractions, allow, in_order, .. } = *self;
        Options {
            target: self.target.clone(),
            rules,
            ops,
            no_fractions,
            allow,
            in_order,
            ..Options::default()
        }
    }

    /// How many cards the game deals.
    fn hand_size(&self) -> usize {
        match self.rules {
            Rules::TwentyFour | Rules::CountdownTask => 4,
            Rules::Krypto => 5,
            Rules::Countdown => countdown::HAND_SIZE,
        }
    }

    fn hands(&self) -> Result<Hands, Error> {
        self.hands_of(self.hand_size())
    }

    fn hands_of(&self, size: usize) -> Result<Hands, Error> {
        if !(1..=MAX_CARD).contains(&self.max) {
            return Err(Refusal::OutOfRange { option: "max", limit: MAX_CARD.into() }.into());
        }
        let domain = Domain::new(&self.options());
        self.target.iter().try_for_each(|target| domain.require(target))?;
        let supply = match self.rules {
            Rules::Countdown => countdown::supply(),
            _ => (1..=self.max).map(|card| (card, size)).collect(),
        };
        Ok(Hands::new(supply, size, self.in_order))
    }

    /// The game's own targets.
    fn usual_targets(&self) -> Targets {
        let (first, last) = match self.rules {
            Rules::TwentyFour => (24, 24),
            Rules::CountdownTask => (1, 100),
            Rules::Krypto => (1, self.max.max(1).into()),
            Rules::Countdown => (countdown::LOWEST as i64, countdown::HIGHEST as i64),
        };
        Targets::new(first, last).expect("each of these runs upward")
    }

    fn targets(&self) -> Vec<Number> {
        match &self.target {
            Some(target) => vec![target.clone()],
            None => self.usual_targets().iter().map(Number::from).collect(),
        }
    }
}

/// Why work on a deck, which has no time limit, has ended early.
fn stopped(stop: Stop) -> Error {
    match stop {
        Stop::Limit(Limit::Memory) => Error::Options(
            "such hands take too much memory to search: use fewer cards or extras".into(),
        ),
        _ => Error::Cancelled,
    }
}

fn hand_of(cards: &[u32]) -> Hand {
    Hand::new(cards.iter().map(|&card| i64::from(card))).expect("a deck's hands have 1 to 8 cards")
}
