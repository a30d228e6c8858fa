//! The four operators, and sets of them.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Refusal, excerpt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    pub const ALL: [Self; 4] = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide];

    /// Reads a sign as people type or typeset it.
    pub fn from_sign(sign: char) -> Option<Self> {
        match sign {
            '+' | '＋' => Some(Self::Add),
            '-' | '−' | '–' | '－' => Some(Self::Subtract),
            '*' | '×' | 'x' | 'X' | '·' | '⋅' | '∙' | '∗' | '✕' | '＊' => {
                Some(Self::Multiply)
            }
            '/' | '÷' | '∕' | '⁄' | '／' => Some(Self::Divide),
            _ => None,
        }
    }

    pub fn sign(self) -> char {
        char::from(b"+-*/"[self as usize])
    }

    /// Whether it belongs to a sum, as opposed to a product.
    pub fn is_additive(self) -> bool {
        matches!(self, Self::Add | Self::Subtract)
    }

    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Multiply)
    }

    /// The operator that undoes this one.
    pub fn inverse(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Whether an operand made by `inner` needs parentheses to be worked out before `self`.
    pub fn encloses(self, inner: Self, on_the_right: bool) -> bool {
        if self.is_additive() == inner.is_additive() { on_the_right } else { inner.is_additive() }
    }
}

/// The operators that an answer may use, read from text such as `+-*`. The default is all four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ops(u8);

impl Ops {
    pub(crate) fn has(self, operator: Operator) -> bool {
        self.0 >> operator as u8 & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Operator> {
        Operator::ALL.into_iter().filter(move |&operator| self.has(operator))
    }
}

impl Default for Ops {
    fn default() -> Self {
        Self(0b1111)
    }
}

impl FromStr for Ops {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut signs = text.chars().filter(|&sign| !sign.is_whitespace() && sign != ',');
        // `**` and `//` would be other operators, so a repeat is no harmless slip.
        let set = signs.try_fold(Self(0), |set, sign| {
            let operator = Operator::from_sign(sign).filter(|&operator| !set.has(operator))?;
            Some(Self(set.0 | 1 << operator as u8))
        });
        set.filter(|set| set.0 != 0).ok_or_else(|| Refusal::BadOps(excerpt(text)).into())
    }
}

impl fmt::Display for Ops {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|operator| operator.sign().fmt(formatter))
    }
}
