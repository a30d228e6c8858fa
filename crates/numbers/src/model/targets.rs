//! A run of whole targets.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::error::{Error, Refusal, excerpt};

/// The whole numbers from one to another, both included, read from text such as `1-100` or `-5-5`.
///
/// ```
/// use parlour_numbers::Targets;
///
/// assert_eq!("-5-5".parse::<Targets>()?, Targets::new(-5, 5)?);
/// assert!("100-1".parse::<Targets>().is_err());
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Targets {
    first: i64,
    last: i64,
}

impl Targets {
    /// From `first` to `last`.
    ///
    /// # Errors
    /// If `last` is below `first`.
    pub fn new(first: i64, last: i64) -> Result<Self, Error> {
        if last < first {
            return Err(Refusal::BadTargets(format!("{first}-{last}")).into());
        }
        Ok(Self { first, last })
    }

    /// The lowest.
    pub fn first(self) -> i64 {
        self.first
    }

    /// The highest.
    pub fn last(self) -> i64 {
        self.last
    }

    pub(crate) fn iter(self) -> RangeInclusive<i64> {
        self.first..=self.last
    }
}

impl FromStr for Targets {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let whole = |part: &str| part.trim().parse::<i64>().ok();
        let around =
            |(at, dash): (usize, &str)| whole(&text[..at]).zip(whole(&text[at + dash.len()..]));
        let ends = text.match_indices(['-', '–']).find_map(around);
        let (first, last) = ends.ok_or_else(|| Refusal::BadTargets(excerpt(text)))?;
        Self::new(first, last)
    }
}

impl fmt::Display for Targets {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.first, self.last)
    }
}
