//! Turning the trees of basic games into text, and judging the text's elegance.

use super::operator::{Operator, Side};
use super::ops::Ops;
use super::tree::{Node, Operation, Origin, Tree};
use super::value::Value;

/// An expression's text with what decides its elegance. The smallest is the most elegant.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Written {
    pub extras: u8,
    pub cards: u8,
    pub has_fraction: bool,
    pub has_negative: bool,
    pub parentheses: u8,
    pub text: Vec<u8>,
}

impl Written {
    /// Becomes the most elegant text of a tree, over both orders of each `+` and `*`. Read left to
    /// right with the usual precedence, the text makes exactly the tree's operations.
    pub fn rewrite<V: Value>(&mut self, nodes: &[Node<V>], root: usize) {
        self.text.clear();
        *self = Self { text: std::mem::take(&mut self.text), ..Self::default() };
        self.write(nodes, root, false);
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.text).expect("expressions are written in ASCII")
    }

    fn write<V: Value>(&mut self, nodes: &[Node<V>], at: usize, enclosed: bool) {
        let Node { value, origin } = &nodes[at];
        let Operation { operator, mut left, mut right } = match *origin {
            Origin::Card => {
                self.cards += 1;
                return write_card(value, &mut self.text);
            }
            Origin::Binary(operation) => operation,
            Origin::Numeral(_) | Origin::Unary(..) => unreachable!("a basic game has no extras"),
        };
        self.has_fraction |= !value.is_whole();
        self.has_negative |= value.sign() < 0;

        let encloses = |operand: usize, side| {
            nodes[operand].operator().is_some_and(|inner| operator.encloses(inner, side))
        };
        let chained = |operand| encloses(operand, Side::Right) && !encloses(operand, Side::Left);
        if operator.commutes() && chained(right) && !chained(left) {
            (left, right) = (right, left);
        }
        if enclosed {
            self.parentheses += 1;
            self.text.push(b'(');
        }
        let start = self.text.len();
        self.write(nodes, left, encloses(left, Side::Left));
        let middle = self.text.len();
        self.text.push(operator.sign() as u8);
        self.write(nodes, right, encloses(right, Side::Right));
        if operator.commutes() && !chained(left) {
            swap_if_earlier(&mut self.text[start..], middle - start);
        } else if operator.commutes() && chained(right) {
            swap_chains_if_earlier(&mut self.text[start..], middle - start);
        }
        if enclosed {
            self.text.push(b')');
        }
    }
}

fn write_card(card: &impl Value, text: &mut Vec<u8>) {
    match card.small_whole() {
        Some(digit @ 0..=9) => text.push(b'0' + digit as u8),
        Some(whole @ 0..) => text.extend(itoa::Buffer::new().format(whole).bytes()),
        _ => text.extend(card.to_number().bracketed().bytes()),
    }
}

/// Turns `a+b` into `b+a` if that comes first in byte order. The sign is at `middle`.
fn swap_if_earlier(text: &mut [u8], middle: usize) {
    let (left, sign, right) = (&text[..middle], &text[middle..=middle], &text[middle + 1..]);
    if right.iter().chain(sign).chain(left).lt(text.iter()) {
        text[..=middle].rotate_right(1);
        text.rotate_left(middle + 1);
    }
}

/// Turns `a-b+(c-d)` into `c-d+(a-b)` if that comes first in byte order.
fn swap_chains_if_earlier(text: &mut [u8], middle: usize) {
    let (left, right) = (&text[..middle], &text[middle + 2..text.len() - 1]);
    let swapped = [right, &text[middle..middle + 2], left, b")"].concat();
    if *swapped < *text {
        text.copy_from_slice(&swapped);
    }
}

/// A tree's text with each sum and product written as one chain, `a-(b-c)` as `a+c-b`.
///
/// What is added or multiplied goes first, which brings in no negative value or fraction that a
/// working on whole cards didn't have.
pub(crate) fn tidy(tree: &Tree, ops: Ops) -> String {
    tidy_part(tree, tree.root, ops)
}

fn tidy_part(tree: &Tree, at: usize, ops: Ops) -> String {
    let operator = match tree.nodes[at].origin {
        Origin::Card => return tree.nodes[at].value.bracketed(),
        Origin::Binary(operation) => operation.operator,
        Origin::Numeral(_) | Origin::Unary(..) => unreachable!("a basic game has no extras"),
    };
    let direct = if operator.commutes() { operator } else { operator.inverse() };
    let mut terms = Vec::new();
    collect_terms(tree, at, direct, direct, ops, &mut terms);
    terms.sort_by_key(|&(joint, _)| joint != direct);
    let mut text = String::new();
    for (joint, term) in terms {
        if !text.is_empty() {
            text.push(joint.sign());
        }
        let part = tidy_part(tree, term, ops);
        match tree.nodes[term].operator() {
            Some(inner) if joint.encloses(inner, Side::Right) => text += &format!("({part})"),
            _ => text += &part,
        }
    }
    text
}

/// Lists the terms of a chain of `direct` and its inverse, each with the operator that joins it.
fn collect_terms(
    tree: &Tree,
    at: usize,
    joint: Operator,
    direct: Operator,
    ops: Ops,
    terms: &mut Vec<(Operator, usize)>,
) {
    match tree.nodes[at].origin {
        // Opening `a-(b-c)` takes a `+`, which the rules may not allow.
        Origin::Binary(Operation { operator, left, right })
            if operator.precedence() == direct.precedence()
                && (joint == direct || ops.has(direct)) =>
        {
            let right_joint = if operator == direct { joint } else { joint.inverse() };
            collect_terms(tree, left, joint, direct, ops, terms);
            collect_terms(tree, right, right_joint, direct, ops, terms);
        }
        _ => terms.push((joint, at)),
    }
}
