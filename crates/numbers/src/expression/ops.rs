//! Sets of operators.

use std::fmt;
use std::str::FromStr;

use super::operator::Operator::{self, Add, Divide, Multiply, Subtract};
use crate::model::{Error, Refusal, excerpt};

/// The operators that an answer may use, read from text such as `+-*`. The default is all four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ops(u8);

impl Ops {
    const BASIC: Self = Self(0).with(Add).with(Subtract).with(Multiply).with(Divide);

    const fn with(self, operator: Operator) -> Self {
        Self(self.0 | 1 << operator as u8)
    }

    pub(crate) fn has(self, operator: Operator) -> bool {
        self.0 >> operator as u8 & 1 == 1
    }

    pub(crate) fn has_sign(self, sign: char) -> bool {
        Operator::from_sign(sign).is_some_and(|operator| self.has(operator))
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Operator> {
        Operator::BASIC.into_iter().filter(move |&operator| self.has(operator))
    }
}

impl Default for Ops {
    fn default() -> Self {
        Self::BASIC
    }
}

impl FromStr for Ops {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut signs = text.chars().filter(|&sign| !sign.is_whitespace() && sign != ',');
        // `**` and `//` would be other operators, so a repeat is no harmless slip.
        let set = signs.try_fold(Self(0), |set, sign| {
            let operator = Operator::from_sign(sign).filter(|&operator| !set.has(operator))?;
            Some(set.with(operator))
        });
        set.filter(|set| set.0 != 0).ok_or_else(|| Refusal::BadOps(excerpt(text)).into())
    }
}

impl fmt::Display for Ops {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|operator| operator.sign().fmt(formatter))
    }
}
