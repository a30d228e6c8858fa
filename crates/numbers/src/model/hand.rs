//! A hand of numbers, and reading one from text.

use std::fmt;
use std::str::FromStr;

use parlour_base::letters::{has_wide, is_invisible, narrow};

use super::error::{Error, Refusal, excerpt};
use super::extras::Extras;
use super::number::{Number, joined};

/// From 1 to 16 numbers, with the target if the hand names its own.
///
/// Text may separate the numbers with spaces, commas or semicolons, wrap them in brackets or
/// quotes, and end with `= target`.
///
/// ```
/// use parlour_numbers::Hand;
///
/// let hand: Hand = "[A, 5, 0.5, K] = 9".parse()?;
/// assert_eq!(hand.to_string(), "1 5 1/2 13 = 9");
/// assert_eq!(Hand::new([3, 3, 8, 8])?, "3 3 8 8".parse()?);
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    numbers: Vec<Number>,
    target: Option<Number>,
}

impl Hand {
    /// The most numbers that a hand may hold.
    pub const MAX_NUMBERS: usize = 16;

    /// A hand of these numbers.
    ///
    /// # Errors
    /// If there are none, or more than [`Hand::MAX_NUMBERS`].
    pub fn new(numbers: impl IntoIterator<Item = impl Into<Number>>) -> Result<Self, Error> {
        Self::of(numbers.into_iter().take(Self::MAX_NUMBERS + 1).map(Into::into).collect())
    }

    fn of(numbers: Vec<Number>) -> Result<Self, Error> {
        match numbers.len() {
            0 => Err(Refusal::EmptyHand.into()),
            1..=Self::MAX_NUMBERS => Ok(Self { numbers, target: None }),
            _ => Err(Refusal::TooManyNumbers { work: "a hand", limit: Self::MAX_NUMBERS }.into()),
        }
    }

    /// The same hand with a target of its own, which comes before the one in the options.
    #[must_use]
    pub fn with_target(self, target: impl Into<Number>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// Checks a target that a user gave beside this very hand.
    ///
    /// # Errors
    /// If the hand names another.
    pub fn require_one_target(&self, beside: Option<&Number>) -> Result<(), Error> {
        match self.target().zip(beside) {
            Some((own, other)) if own != other => {
                Err(Refusal::TwoTargets(own.to_string(), other.to_string()).into())
            }
            _ => Ok(()),
        }
    }

    /// The numbers, in the order given.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// The hand's own target.
    pub fn target(&self) -> Option<&Number> {
        self.target.as_ref()
    }
}

impl FromStr for Hand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if has_wide(text) {
            // A full-width comma is never a decimal mark.
            return text.replace('，', "、").chars().map(narrow).collect::<String>().parse();
        }
        let Some((numbers, target)) = text.split_once('=') else {
            return Self::of(read_numbers(text)?);
        };
        let hand = Self::of(read_numbers(numbers)?)?;
        if target.contains('=') {
            return Err(Refusal::BadTarget.into());
        }
        let [target]: [Number; 1] =
            read_numbers(target)?.try_into().map_err(|_| Refusal::BadTarget)?;
        Ok(hand.with_target(target))
    }
}

/// What to tell a user whose hand, such as `3388`, may be several cards run together. A zero
/// belongs to the digit before it, as in `10`, unless `extras` write numbers with digit cards.
pub(crate) fn run_together(numbers: &[Number], extras: Extras) -> Option<String> {
    let [only] = numbers else { return None };
    let digits = only.to_i64().filter(|&whole| whole > 9)?.to_string();
    let cards: Vec<_> = digits.chars().map(String::from).collect();
    let cards = cards.join(" ");
    let cards = if extras.has_numerals() { cards } else { cards.replace(" 0", "0") };
    let example = if cards == digits { "3 3 8 8" } else { &cards };
    Some(format!("{digits} was read as one number: put spaces between numbers, as in {example}"))
}

/// Reads up to one number more than a hand may hold.
fn read_numbers(text: &str) -> Result<Vec<Number>, Error> {
    if has_bare_comma(text) {
        refuse_commas_within_numbers(text)?;
    }
    let separates = |letter: char| {
        letter.is_whitespace()
            || matches!(letter, ',' | ';' | '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'')
            || matches!(letter, '、' | '\u{feff}')
    };
    // Most characters are digits, and a batch reads millions of them.
    let words = text.split(|letter: char| !letter.is_ascii_digit() && separates(letter));
    let words =
        words.map(|word| if word.is_ascii() { word } else { word.trim_matches(is_invisible) });
    let mut numbers = Vec::with_capacity(6);
    for word in words.filter(|word| !word.is_empty()).take(Hand::MAX_NUMBERS + 1) {
        numbers.push(word.parse()?);
    }
    Ok(numbers)
}

/// In `1,5 2 3` or `1,000, 25` the numbers are separated in another way, so the bare comma may be
/// a decimal mark or a thousands mark. In `1,5,2` it can only be a separator.
fn refuse_commas_within_numbers(text: &str) -> Result<(), Error> {
    let separates = |letter: char| letter.is_whitespace() || letter == ';';
    if text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b';') {
        return Ok(());
    }
    let words = || text.split(separates).filter(|word| word.contains(char::is_alphanumeric));
    match words().nth(1).and_then(|_| words().find(|word| has_bare_comma(word))) {
        Some(word) => Err(Refusal::AmbiguousComma(excerpt(word.trim_end_matches(','))).into()),
        None => Ok(()),
    }
}

/// Whether a comma stands between two digits.
pub(crate) fn has_bare_comma(text: &str) -> bool {
    text.as_bytes().windows(3).any(|around| matches!(around, [b'0'..=b'9', b',', b'0'..=b'9']))
}

impl fmt::Display for Hand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&joined(&self.numbers, " "))?;
        self.target.iter().try_for_each(|target| write!(formatter, " = {target}"))
    }
}
