//! What can be wrong with a request.

use crate::{Number, Rules};

/// Why a request was refused. A hand with no solution and a wrong answer are results, not errors.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum Error {
    #[error("no numbers were given: write a hand such as 3 3 8 8")]
    EmptyHand,
    #[error("'{0}' is not a number: write one such as 7, -3, 1/2 or 0.5, or a card A, J, Q or K")]
    NotANumber(String),
    #[error("'{0}' divides by zero, so it is not a number")]
    ZeroDenominator(String),
    #[error("'{text}' is too long: a number may have at most {limit} characters")]
    NumberTooLong { text: String, limit: usize },
    #[error(
        "'{0}' could be one number or several: write decimals with a point and thousands with no \
         comma, and separate all the numbers in the same way"
    )]
    AmbiguousComma(String),
    #[error("'=' must be followed by one number, the target, as in 25 50 75 100 3 6 = 952")]
    BadTarget,
    #[error("there are two targets, {0} and {1}: give one")]
    TwoTargets(Number, Number),
    #[error("too many numbers: {work} takes at most {limit}")]
    TooManyNumbers { work: &'static str, limit: usize },
    #[error("the {0} rules need a target: give one, as in 1 2 3 4 5 = 15")]
    MissingTarget(Rules),
    #[error("{number} is not allowed: these rules use only {allowed}")]
    NumberNotAllowed { number: Number, allowed: &'static str },
    #[error("'{0}' is not a set of operators: choose from + - * /, each at most once")]
    BadOps(String),
    #[error("'{text}' is not a choice of {option}: choose from {choices}")]
    UnknownChoice { option: &'static str, text: String, choices: String },
    #[error("{option} must be from 1 to {limit}")]
    OutOfRange { option: &'static str, limit: u64 },
    #[error("the working can't be shown: {0}")]
    BadExpression(String),
    #[error(
        "there are not enough such hands: {wanted} wanted, but only {found} {}. Ask for fewer, \
         for larger numbers or for another difficulty",
        if *.exhausted { "in the whole deck" } else { "found in a long search" }
    )]
    NotEnoughHands { wanted: usize, found: usize, exhausted: bool },
    #[error("the work was cancelled")]
    Cancelled,
}

/// The start of a user's text, short and free of control characters, to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 30;
    let mut start = String::new();
    for (count, letter) in text.chars().enumerate() {
        match letter {
            _ if count == LENGTH => return start + "…",
            _ if letter.is_control() => start.extend(letter.escape_default()),
            _ => start.push(letter),
        }
    }
    start
}
