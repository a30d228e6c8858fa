//! Numbers written with digit cards, such as `44`, `.4` and `4.4`.

use super::value::Value;
use crate::model::{Extra, Extras, Hand, Number};

/// How many digits a number is written with, and how many of them follow the point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numeral {
    pub digits: u8,
    pub decimals: u8,
}

impl Numeral {
    /// The forms that `extras` allow for this many digits. A lone digit is just a card.
    pub fn each(digits: usize, extras: Extras) -> impl Iterator<Item = Self> {
        let digits = digits as u8;
        let forms = (0..=digits).map(move |decimals| Self { digits, decimals });
        forms.filter(move |form| form.extras() > 0 && form.is_allowed(extras))
    }

    /// The form of `text`, if that is digits with at most one point, and `extras` allow it.
    pub fn of_text(text: &str, extras: Extras) -> Option<Self> {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        let digits = Some(whole.len() + decimals.len()).filter(|&n| n <= Hand::MAX_NUMBERS)?;
        let form = Self { digits: digits as u8, decimals: decimals.len() as u8 };
        let is_proper =
            !text.ends_with('.') && (form.may_start_with_zero() || !text.starts_with('0'));
        (is_proper && form.extras() > 0 && form.is_allowed(extras)).then_some(form)
    }

    /// The cards that write the size of `value`, from left to right.
    pub fn cards(self, value: &Number) -> impl Iterator<Item = Number> + use<> {
        let whole = self.digits_of(&value.magnitude()).expect("the value fits its numeral");
        (0..self.digits.into()).rev().map(move |place| (whole / 10i64.pow(place) % 10).into())
    }

    pub fn is_allowed(self, extras: Extras) -> bool {
        (self.digits == 1 || extras.has(Extra::Join))
            && (self.decimals == 0 || extras.has(Extra::Point))
    }

    /// Each join counts as one, and so does the point.
    pub fn extras(self) -> u8 {
        self.digits - 1 + u8::from(self.decimals > 0)
    }

    /// Whether a zero may come first: in `0.4` and `.04`, but not in `04`.
    pub fn may_start_with_zero(self) -> bool {
        self.digits - self.decimals < 2
    }

    /// What the point divides by.
    pub fn scale(self) -> i64 {
        10i64.pow(self.decimals.into())
    }

    /// The digits that write `value` in this form, as one whole number.
    pub fn digits_of<V: Value>(self, value: &V) -> Option<i64> {
        let whole = value.times(&V::from_number(&self.scale().into()))?.small_whole()?;
        let end = 10i64.pow(self.digits.into());
        let start = if self.may_start_with_zero() { 0 } else { end / 10 };
        (start..end).contains(&whole).then_some(whole)
    }

    pub fn text(self, value: &impl Value) -> String {
        let whole = self.digits_of(value).expect("a numeral is made only for a value that fits it");
        let mut text = format!("{whole:0width$}", width = self.digits.into());
        if self.decimals > 0 {
            text.insert((self.digits - self.decimals).into(), '.');
        }
        text
    }
}
