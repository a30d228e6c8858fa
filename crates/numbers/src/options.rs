//! The choices that a caller makes, named as the flags of `make24` are.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::error::{Error, Refusal, excerpt};
use crate::{Number, Ops};

/// The rules of the game, and what to work out for a hand.
///
/// ```
/// use parlour_numbers::{Options, Rules};
///
/// let mut options = Options::default();
/// options.rules = Rules::Countdown;
/// options.target = Some(952.into());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The number to make, for hands that name none. The 24 rules fall back on 24.
    pub target: Option<Number>,
    /// The game.
    pub rules: Rules,
    /// The operators allowed.
    pub ops: Ops,
    /// Allow only whole values along the way.
    pub no_fractions: bool,
    /// List the distinct solutions. Takes up to 8 numbers.
    pub all: bool,
    /// Show the working.
    pub steps: bool,
    /// Estimate the difficulty. Takes up to 6 numbers.
    pub rate: bool,
    /// How to search.
    pub algorithm: Algorithm,
    /// The time for one hand. By default there is no limit up to 8 numbers, and 10 s beyond.
    pub time_limit: Option<Duration>,
    /// The bytes for one hand, 1 GiB by default.
    pub memory_limit: Option<u64>,
}

/// A game's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// `24`: every number once, with fractions and negative values allowed along the way.
    #[default]
    TwentyFour,
    /// `countdown`: any of the numbers, the fewer the better, with positive whole values only.
    Countdown,
    /// `krypto`: every number once, with whole values that are never negative.
    Krypto,
}

/// A way to search. Both give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// `auto`: work back from the target, through tables of what a few numbers can make.
    #[default]
    Auto,
    /// `enumerate`: try every order, operator and bracketing. Takes up to 6 numbers.
    Enumerate,
}

/// A band of the difficulty rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// `easy`: about the easiest 30% of a game's solvable hands.
    Easy,
    /// `medium`: about the next 35%.
    Medium,
    /// `hard`: about the next 25%.
    Hard,
    /// `expert`: about the hardest 10%.
    Expert,
}

/// Gives an option its `FromStr` and `Display` from one list of spellings.
macro_rules! spelled {
    ($kind:ident, $option:literal, $($variant:ident = $name:literal),+) => {
        impl FromStr for $kind {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(Refusal::UnknownChoice {
                        option: $option,
                        text: excerpt(text),
                        choices: [$($name),+].join(", "),
                    }.into()),
                }
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(match self {
                    $(Self::$variant => $name,)+
                })
            }
        }
    };
}

spelled!(Rules, "rules", TwentyFour = "24", Countdown = "countdown", Krypto = "krypto");
spelled!(Algorithm, "algorithm", Auto = "auto", Enumerate = "enumerate");
spelled!(
    Difficulty,
    "difficulty",
    Easy = "easy",
    Medium = "medium",
    Hard = "hard",
    Expert = "expert"
);
