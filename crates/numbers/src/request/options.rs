//! The choices that a caller makes, named as the flags of `make24` are.

use std::time::Duration;

use crate::expression::Ops;
use crate::model::{Algorithm, Extras, Number, Rules};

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
    /// What is allowed beyond those operators.
    pub allow: Extras,
    /// Keep the numbers in the order given.
    pub in_order: bool,
    /// Allow only whole values along the way.
    pub no_fractions: bool,
    /// List the distinct solutions. Takes up to 8 numbers, or 9 in order.
    pub all: bool,
    /// Show the working.
    pub steps: bool,
    /// Estimate the difficulty. Takes up to 6 numbers, in any order and without extras.
    pub rate: bool,
    /// How to search.
    pub algorithm: Algorithm,
    /// The time for one hand. By default there is no limit up to 8 numbers, and 10 s beyond.
    /// With extras or in order the 10 s hold past 5 numbers (9 in order with only `join`), and
    /// for `all`.
    pub time_limit: Option<Duration>,
    /// The bytes for one hand, 1 GiB by default. Under that default, the hands that a process
    /// searches at once also keep within the memory of its machine, container or job.
    pub memory_limit: Option<u64>,
}
