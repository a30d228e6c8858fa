//! What an answer may use beyond `+ - * /`.

use std::fmt;
use std::str::FromStr;

use parlour_base::choice;
use parlour_base::choice::Choice;

use super::error::{Error, Refusal, excerpt};

choice! {
    /// One of the [`Extras`].
    Extra {
        /// `2^3`
        Power = "power",
        /// `4!`
        Factorial = "factorial",
        /// `sqrt(4)`
        Root = "root",
        /// `44`
        Join = "join",
        /// `.4`
        Point = "point",
        /// `-4`
        Minus = "minus",
    }
}

/// What an answer may use beyond `+ - * /`, read from names with commas between them, or `all`.
/// The default is nothing.
///
/// | Name | Adds | Printed |
/// |---|---|---|
/// | `power` | A whole exponent. Zero to a power that isn't positive has no value | `2^3` |
/// | `factorial` | Of a whole number from 0 | `4!`, `(3!)!` |
/// | `root` | A square root that is rational | `sqrt(4)` |
/// | `join` | One-digit cards side by side, with no leading zero | `44` |
/// | `point` | A decimal point before or among digit cards | `.4`, and with `join` `4.4` |
/// | `minus` | Negation | `-4` |
///
/// ```
/// use parlour_numbers::Extras;
///
/// assert_eq!("join, power".parse::<Extras>()?.to_string(), "power,join");
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extras(u8);

impl Extras {
    /// All six.
    pub const ALL: Self = Self((1 << Extra::NAMED.len()) - 1);

    /// Whether it holds none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn has(self, extra: Extra) -> bool {
        self.0 >> extra as u8 & 1 == 1
    }

    /// Whether cards can be digits of a longer number.
    pub(crate) fn has_numerals(self) -> bool {
        self.has(Extra::Join) || self.has(Extra::Point)
    }

    pub(crate) fn with(self, extra: Extra) -> Self {
        Self(self.0 | 1 << extra as u8)
    }

    pub(crate) fn without(self, extra: Extra) -> Self {
        Self(self.0 & !(1 << extra as u8))
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Extra> {
        Extra::NAMED.iter().map(|&(extra, _)| extra).filter(move |&extra| self.has(extra))
    }
}

impl FromStr for Extras {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let names = text.split(|letter: char| letter == ',' || letter.is_whitespace());
        names.filter(|name| !name.is_empty()).try_fold(Self(0), |extras, name| {
            match Extra::named(name) {
                Some(extra) => Ok(extras.with(extra)),
                None if name.eq_ignore_ascii_case("all") => Ok(Self::ALL),
                None => {
                    let choices = Extra::words().chain(["all"]).collect::<Vec<_>>().join(", ");
                    let text = excerpt(name);
                    Err(Refusal::UnknownChoice { option: "extras", text, choices }.into())
                }
            }
        })
    }
}

/// All that any of them holds.
impl FromIterator<Self> for Extras {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        Self(sets.into_iter().fold(0, |all, set| all | set.0))
    }
}

impl fmt::Display for Extras {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(|extra| extra.to_string()).collect();
        formatter.pad(&names.join(","))
    }
}
