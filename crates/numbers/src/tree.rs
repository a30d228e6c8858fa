//! Expressions as trees, kept in a flat list of nodes.

use crate::Number;
use crate::operator::Operator;
use crate::value::Value;

/// An operator and the places of its operands in the list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operation {
    pub operator: Operator,
    pub left: usize,
    pub right: usize,
}

/// A card, or an operation with its result.
#[derive(Clone, Debug)]
pub(crate) struct Node<V> {
    pub value: V,
    pub operation: Option<Operation>,
}

impl<V> Node<V> {
    pub fn card(value: V) -> Self {
        Self { value, operation: None }
    }

    pub fn operator(&self) -> Option<Operator> {
        self.operation.map(|operation| operation.operator)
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
        let exact =
            |node: &Node<V>| Node { value: node.value.to_number(), operation: node.operation };
        Self { nodes: nodes.iter().map(exact).collect(), root }
    }
}
