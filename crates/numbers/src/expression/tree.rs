//! Expressions as trees, kept in a flat list of nodes.

use super::numeral::Numeral;
use super::operator::{Operator, Precedence, Unary};
use super::value::Value;
use crate::model::Number;

/// An operator and the places of its operands in the list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operation {
    pub operator: Operator,
    pub left: usize,
    pub right: usize,
}

/// Where a node's value comes from. Code that walks a tree matches every case by name, so the
/// compiler points to each place that a new kind of node needs.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin {
    Card,
    Numeral(Numeral),
    /// With the place of its operand.
    Unary(Unary, usize),
    Binary(Operation),
}

impl Origin {
    pub fn precedence(self) -> Precedence {
        match self {
            Self::Card | Self::Numeral(_) => Precedence::Operand,
            Self::Unary(unary, _) => unary.precedence(),
            Self::Binary(operation) => operation.operator.precedence(),
        }
    }

    /// How many extras this node counts as.
    pub fn extras(self) -> u8 {
        match self {
            Self::Card => 0,
            Self::Numeral(numeral) => numeral.extras(),
            Self::Unary(..) => 1,
            Self::Binary(operation) => operation.operator.extras(),
        }
    }
}

/// A card, or an operation with its result.
#[derive(Clone, Debug)]
pub(crate) struct Node<V> {
    pub value: V,
    pub origin: Origin,
}

impl<V> Node<V> {
    pub fn card(value: V) -> Self {
        Self { value, origin: Origin::Card }
    }

    pub fn binary(value: V, operation: Operation) -> Self {
        Self { value, origin: Origin::Binary(operation) }
    }

    pub fn is_card(&self) -> bool {
        matches!(self.origin, Origin::Card)
    }

    /// The operator that joins its two operands, if it has two.
    pub fn operator(&self) -> Option<Operator> {
        match self.origin {
            Origin::Card | Origin::Numeral(_) | Origin::Unary(..) => None,
            Origin::Binary(operation) => Some(operation.operator),
        }
    }
}

/// An expression that owns its nodes.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub nodes: Vec<Node<Number>>,
    pub root: usize,
}

impl Tree {
    pub fn new<V: Value>(nodes: &[Node<V>], root: usize) -> Self {
        let exact = |node: &Node<V>| Node { value: node.value.to_number(), origin: node.origin };
        Self { nodes: nodes.iter().map(exact).collect(), root }
    }
}
