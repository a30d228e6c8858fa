//! The table of operators: how each is written, how tightly it binds, its value and its preimages.

use super::value::Value;
use crate::model::Extra;

/// An operator with two operands. Its row in [`TABLE`] has the same place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Factorial,
    Root,
}

/// How tightly an operator binds, loosest first. Equals are worked out from left to right, but
/// powers from right to left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Precedence {
    Sum,
    Product,
    Negation,
    Power,
    Factorial,
    /// A number, or anything that closes with a bracket of its own.
    Operand,
}

/// One of an operator's operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

struct Row {
    /// As it is printed, in ASCII.
    sign: u8,
    /// As schools print it.
    school_sign: char,
    /// The other ways in which people type or typeset it.
    other_signs: &'static [char],
    precedence: Precedence,
    commutes: bool,
    /// The operator that undoes it. A power has none, and names itself.
    inverse: Operator,
}

const TABLE: [Row; Operator::ALL.len()] = [
    Row {
        sign: b'+',
        school_sign: '+',
        other_signs: &['＋'],
        precedence: Precedence::Sum,
        commutes: true,
        inverse: Operator::Subtract,
    },
    Row {
        sign: b'-',
        school_sign: '−',
        other_signs: &['–', '－'],
        precedence: Precedence::Sum,
        commutes: false,
        inverse: Operator::Add,
    },
    Row {
        sign: b'*',
        school_sign: '×',
        other_signs: &['x', 'X', '·', '⋅', '∙', '∗', '✕', '＊'],
        precedence: Precedence::Product,
        commutes: true,
        inverse: Operator::Divide,
    },
    Row {
        sign: b'/',
        school_sign: '÷',
        other_signs: &['∕', '⁄', '／'],
        precedence: Precedence::Product,
        commutes: false,
        inverse: Operator::Multiply,
    },
    Row {
        sign: b'^',
        school_sign: '^',
        other_signs: &[],
        precedence: Precedence::Power,
        commutes: false,
        inverse: Operator::Power,
    },
];

impl Operator {
    pub const BASIC: [Self; 4] = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide];
    pub const ALL: [Self; 5] =
        [Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Power];

    /// The value of `left self right`. `None` if it has none, or none that `V` can hold.
    #[inline(always)]
    pub fn apply<V: Value>(self, left: &V, right: &V) -> Option<V> {
        match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.minus(right),
            Self::Multiply => left.times(right),
            Self::Divide => left.over(right),
            Self::Power => left.raised(right),
        }
    }

    /// The only operand on the `unknown` side that can make `result` with `known` on the other.
    /// A `known` that [absorbs](Self::is_absorbed_by) has no single one, and nor has a power.
    #[inline(always)]
    pub fn preimage<V: Value>(self, result: &V, known: &V, unknown: Side) -> Option<V> {
        match (self, unknown) {
            _ if self.is_absorbed_by(known) => None,
            (Self::Add, _) => result.minus(known),
            (Self::Subtract, Side::Left) => result.plus(known),
            (Self::Subtract, Side::Right) => known.minus(result),
            (Self::Multiply, _) => result.over(known),
            (Self::Divide, Side::Left) => result.times(known),
            (Self::Divide, Side::Right) => known.over(result),
            (Self::Power, _) => None,
        }
    }

    /// Whether `left self b` is `left` for every `b` that gives it a value, as `0*b` and `0/b` are.
    #[inline(always)]
    pub fn is_absorbed_by(self, left: &impl Value) -> bool {
        self.precedence() == Precedence::Product && left.sign() == 0
    }

    /// A loop over [`Self::BASIC`], written out. Mark `visit` as `#[inline(always)]`, and each call
    /// compiles to one operator's own code, with no look at the table.
    #[inline(always)]
    pub fn try_each<E>(mut visit: impl FnMut(Self) -> Result<(), E>) -> Result<(), E> {
        let [first, second, third, fourth] = Self::BASIC;
        visit(first)?;
        visit(second)?;
        visit(third)?;
        visit(fourth)
    }

    /// Likewise for [`Self::ALL`].
    #[inline(always)]
    pub fn try_all<E>(mut visit: impl FnMut(Self) -> Result<(), E>) -> Result<(), E> {
        let [first, second, third, fourth, fifth] = Self::ALL;
        visit(first)?;
        visit(second)?;
        visit(third)?;
        visit(fourth)?;
        visit(fifth)
    }

    /// Likewise for the sides on which an operand makes a difference.
    #[inline(always)]
    pub fn try_each_side<E>(self, mut visit: impl FnMut(Side) -> Result<(), E>) -> Result<(), E> {
        visit(Side::Left)?;
        if self.commutes() { Ok(()) } else { visit(Side::Right) }
    }

    #[inline(always)]
    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// Reads one of the four signs as people type or typeset it.
    #[inline]
    pub fn from_sign(sign: char) -> Option<Self> {
        let is_other = |row: &Row| row.school_sign == sign || row.other_signs.contains(&sign);
        let printed = Self::BASIC.into_iter().find(|operator| operator.sign() == sign);
        printed.or_else(|| Self::BASIC.into_iter().find(|operator| is_other(operator.row())))
    }

    #[inline(always)]
    pub fn sign(self) -> char {
        self.row().sign.into()
    }

    pub fn school_sign(self) -> char {
        self.row().school_sign
    }

    #[inline(always)]
    pub fn precedence(self) -> Precedence {
        self.row().precedence
    }

    #[inline(always)]
    pub fn commutes(self) -> bool {
        self.row().commutes
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        self.row().inverse
    }

    /// How many extras a use of it counts as.
    #[inline(always)]
    pub fn extras(self) -> u8 {
        u8::from(self == Self::Power)
    }

    /// Whether an operand made by `inner` needs parentheses to be worked out before `self`.
    #[inline]
    pub fn encloses(self, inner: Self, side: Side) -> bool {
        match side {
            Side::Left => inner.precedence() < self.precedence(),
            Side::Right => inner.precedence() <= self.precedence(),
        }
    }
}

impl Unary {
    pub const ALL: [Self; 3] = [Self::Negate, Self::Factorial, Self::Root];

    /// `None` if it has no value, or none that `V` can hold.
    #[inline]
    pub fn apply<V: Value>(self, operand: &V) -> Option<V> {
        match self {
            Self::Negate => V::from_number(&0.into()).minus(operand),
            Self::Factorial => operand.factorial(),
            Self::Root => operand.root(),
        }
    }

    /// What allows it.
    pub fn extra(self) -> Extra {
        match self {
            Self::Negate => Extra::Minus,
            Self::Factorial => Extra::Factorial,
            Self::Root => Extra::Root,
        }
    }

    /// What is printed before its operand, and what after.
    pub fn signs(self) -> (&'static str, &'static str) {
        match self {
            Self::Negate => ("-", ""),
            Self::Factorial => ("", "!"),
            Self::Root => ("sqrt(", ")"),
        }
    }

    /// As a step prints it, given an operand that is in brackets unless it is a plain number.
    pub fn around(self, operand: &str) -> String {
        let bare = operand.trim_start_matches('(').trim_end_matches(')');
        match self {
            // `-4` would look like a card.
            Self::Negate => format!("-({bare})"),
            Self::Factorial => format!("{operand}!"),
            Self::Root => format!("sqrt({bare})"),
        }
    }

    /// As one character.
    pub fn sign(self) -> char {
        match self {
            Self::Negate => '-',
            Self::Factorial => '!',
            Self::Root => '√',
        }
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Self::Negate => Precedence::Negation,
            Self::Factorial => Precedence::Factorial,
            Self::Root => Precedence::Operand,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Number;

    #[test]
    fn every_sign_reads_as_its_own_operator() {
        for operator in Operator::BASIC {
            let signs = [operator.sign(), operator.school_sign()];
            for &sign in signs.iter().chain(operator.row().other_signs) {
                assert_eq!(Operator::from_sign(sign), Some(operator), "{sign}");
            }
        }
    }

    #[test]
    fn preimages_inverses_and_commuting_agree_with_the_values() {
        let numbers = || (-6..=6).map(|sixths| Number::fraction(2 * sixths, 6));
        for operator in Operator::BASIC {
            let mut commutes = true;
            for (a, b) in numbers().flat_map(|a| numbers().map(move |b| (a.clone(), b))) {
                commutes &= operator.apply(&a, &b) == operator.apply(&b, &a);
                let Some(result) = operator.apply(&a, &b) else { continue };
                if operator.is_absorbed_by(&a) {
                    assert_eq!(result, a);
                } else if !operator.is_absorbed_by(&b) {
                    assert_eq!(operator.preimage(&result, &a, Side::Right).as_ref(), Some(&b));
                    assert_eq!(operator.preimage(&result, &b, Side::Left).as_ref(), Some(&a));
                    assert_eq!(operator.inverse().apply(&result, &b), Some(a));
                }
            }
            assert_eq!(operator.commutes(), commutes);
        }
    }
}
