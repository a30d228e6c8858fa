//! The text of expressions with extras, put together from that of their parts.

use super::numeral::Numeral;
use super::operator::{Operator, Precedence, Side, Unary};
use super::tree::{Node, Operation, Origin};
use super::value::Value;
use super::writing::Written;

/// A place in an expression, and what can stand there without parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    loosest: Precedence,
    /// No sign comes just before it, so it may start with a minus.
    is_first: bool,
}

impl Slot {
    /// A whole expression, or the inside of brackets.
    pub const OPEN: Self = Self { loosest: Precedence::Sum, is_first: true };

    pub fn admits(self, precedence: Precedence) -> bool {
        precedence >= self.loosest && (self.is_first || precedence != Precedence::Negation)
    }

    /// The slot of an operand, when its operator stands in this one.
    pub fn beside(self, operator: Operator, side: Side) -> Self {
        let loosest = match (operator.precedence(), side) {
            // People disagree on what `2^3^2` means, so it is never printed.
            (Precedence::Power, _) => Precedence::Factorial,
            (precedence, Side::Left) => return Self { loosest: precedence, ..self },
            (Precedence::Sum, Side::Right) => Precedence::Product,
            (_, Side::Right) => Precedence::Power,
        };
        Self { loosest, is_first: false }
    }

    pub fn under(unary: Unary) -> Self {
        match unary {
            Unary::Negate => Self { loosest: Precedence::Power, is_first: false },
            // `3!!` is a double factorial.
            Unary::Factorial => Self { loosest: Precedence::Operand, is_first: false },
            Unary::Root => Self::OPEN,
        }
    }
}

impl Written {
    pub fn card(value: &impl Value) -> Self {
        Self { cards: 1, text: value.to_number().bracketed().into_bytes(), ..Self::default() }
    }

    pub fn numeral(numeral: Numeral, value: &impl Value) -> Self {
        let text = numeral.text(value).into_bytes();
        Self { extras: numeral.extras(), cards: numeral.digits, text, ..Self::default() }
    }

    pub fn unary(unary: Unary, operand: &Self) -> Self {
        let (before, after) = unary.signs();
        Self {
            extras: operand.extras + 1,
            parentheses: operand.parentheses + u8::from(unary == Unary::Root),
            text: [before.as_bytes(), &operand.text, after.as_bytes()].concat(),
            ..*operand
        }
    }

    pub fn binary(left: &Self, operator: Operator, right: &Self) -> Self {
        Self {
            extras: left.extras + right.extras + operator.extras(),
            cards: left.cards + right.cards,
            has_fraction: left.has_fraction || right.has_fraction,
            has_negative: left.has_negative || right.has_negative,
            parentheses: left.parentheses + right.parentheses,
            text: [&left.text[..], &[operator.sign() as u8], &right.text].concat(),
        }
    }

    pub fn enclosed(&self) -> Self {
        let text = [b"(", &self.text[..], b")"].concat();
        Self { parentheses: self.parentheses + 1, text, ..*self }
    }

    /// A tree's text: just as it stands, or with `may_swap` the best over both orders of each `+`
    /// and `*`.
    pub fn of_tree<V: Value>(nodes: &[Node<V>], root: usize, may_swap: bool) -> Self {
        Self::in_slot(nodes, root, Slot::OPEN, may_swap)
    }

    fn in_slot<V: Value>(nodes: &[Node<V>], at: usize, slot: Slot, may_swap: bool) -> Self {
        let part = |at, slot| Self::in_slot(nodes, at, slot, may_swap);
        let Node { value, origin } = &nodes[at];
        if !slot.admits(origin.precedence()) {
            return part(at, Slot::OPEN).enclosed();
        }
        let mut written = match *origin {
            Origin::Card => return Self::card(value),
            Origin::Numeral(numeral) => Self::numeral(numeral, value),
            Origin::Unary(unary, operand) => Self::unary(unary, &part(operand, Slot::under(unary))),
            Origin::Binary(Operation { operator, left, right }) => {
                let in_order = |left, right| {
                    let left = part(left, slot.beside(operator, Side::Left));
                    Self::binary(&left, operator, &part(right, slot.beside(operator, Side::Right)))
                };
                match may_swap && operator.commutes() {
                    true => in_order(left, right).min(in_order(right, left)),
                    false => in_order(left, right),
                }
            }
        };
        written.has_fraction |= !value.is_whole();
        written.has_negative |= value.sign() < 0;
        written
    }
}
