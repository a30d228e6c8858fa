//! What can be wrong with a request.

use parlour_base::letters::is_invisible;
use parlour_base::parse_choice;

use super::choices::{Algorithm, Difficulty, Rules};

/// Why a request was refused. The message names the cause and, where there is one, the cure.
///
/// A hand with no solution and a wrong answer are results, not errors.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text or the numbers don't make a hand that the rules allow.
    #[error("{0}")]
    Hand(String),
    /// An option is malformed, or doesn't fit the hand or the deck.
    #[error("{0}")]
    Options(String),
    /// These rules have no target of their own, and none was given.
    #[error("the {0} rules need a target: give one, as in 1 2 3 4 5 = 15")]
    MissingTarget(Rules),
    /// An expression can't be followed step by step, for the reason held.
    #[error("the working can't be shown: {0}")]
    BadExpression(String),
    /// The watcher cancelled work that has no partial result.
    #[error("the work was cancelled")]
    Cancelled,
    /// A result failed the check that each must pass, and is withheld. This is a bug in Parlour.
    #[error("a bug in Parlour gave a wrong result, which is withheld: {0}")]
    Internal(String),
}

parse_choice!(Rules, "rules", Error);
parse_choice!(Algorithm, "algorithm", Error);
parse_choice!(Difficulty, "difficulty", Error);

impl Error {
    fn unknown_choice(option: &'static str, text: &str, choices: &str) -> Self {
        Refusal::UnknownChoice { option, text: excerpt(text), choices: choices.into() }.into()
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        use Refusal::{
            BadOps, BadTargets, NotEnoughHands, OutOfRange, TargetAndTargets, UnknownChoice,
            Unrated,
        };
        match refusal {
            BadOps(_)
            | BadTargets(_)
            | Unrated
            | TargetAndTargets(_)
            | NotEnoughHands { .. }
            | OutOfRange { .. }
            | UnknownChoice { .. } => Self::Options(refusal.to_string()),
            _ => Self::Hand(refusal.to_string()),
        }
    }
}

/// The wording of each refusal.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("no numbers were given: write a hand such as 3 3 8 8")]
    EmptyHand,
    #[error("'{0}' is not a number: write one such as 7, -3, 1/2 or 0.5, or a card A, J, Q or K")]
    NotANumber(String),
    #[error("'{0}' divides by zero, so it is not a number")]
    ZeroDenominator(String),
    #[error(
        "'{text}' is too long: a number may have at most {limit} characters, with its sign and written out"
    )]
    NumberTooLong { text: String, limit: usize },
    #[error(
        "'{0}' could be one number or several: write decimals with a point and thousands with no \
         comma, and separate all the numbers in the same way"
    )]
    AmbiguousComma(String),
    #[error("'=' must be followed by one number, the target, as in 25 50 75 100 3 6 = 952")]
    BadTarget,
    #[error("there are two targets, {0} and {1}: give one")]
    TwoTargets(String, String),
    #[error("too many numbers: {work} takes at most {limit}")]
    TooManyNumbers { work: &'static str, limit: usize },
    #[error("{number} is not allowed: these rules use only {allowed}")]
    NumberNotAllowed { number: String, allowed: &'static str },
    #[error("'{0}' is not a set of operators: choose from + - * /, each at most once")]
    BadOps(String),
    #[error("'{0}' is not a run of targets: write two whole numbers, the lower first, as in 1-100")]
    BadTargets(String),
    #[error("there is a target, {0}, and a run of targets too: give one or the other")]
    TargetAndTargets(String),
    #[error(
        "there is no difficulty rating with extras or with the numbers in order: it is fitted to \
         players who had only + - * / and any order"
    )]
    Unrated,
    #[error(
        "{0} is too large: with extras or with the numbers in order, a numerator or denominator \
         may be at most 10^{1}"
    )]
    PastBound(String, u32),
    #[error("'{text}' is not a choice of {option}: choose from {choices}")]
    UnknownChoice { option: &'static str, text: String, choices: String },
    #[error("{option} must be from 1 to {limit}")]
    OutOfRange { option: &'static str, limit: u64 },
    #[error(
        "there are not enough such hands: {wanted} wanted, but only {found} {}. Ask for fewer, \
         for larger numbers or for another difficulty",
        if *.exhausted { "in the whole deck" } else { "found in a long search" }
    )]
    NotEnoughHands { wanted: usize, found: usize, exhausted: bool },
}

/// The start of a user's text, short and free of control characters, to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 30;
    let mut start = String::new();
    for (count, letter) in text.chars().enumerate() {
        match letter {
            _ if count == LENGTH => return start + "…",
            _ if letter.is_control() => start.extend(letter.escape_default()),
            _ if is_invisible(letter) || is_unprintable(letter) => {
                start += &format!("U+{:04X}", u32::from(letter));
            }
            _ => start.push(letter),
        }
    }
    start
}

fn is_unprintable(letter: char) -> bool {
    !letter.is_ascii() && letter.escape_debug().len() > 1 && !letter.is_alphabetic()
}
