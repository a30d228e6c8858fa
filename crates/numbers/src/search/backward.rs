//! Walks the expressions that make a target, by working back from it.
//!
//! To make `t` from a subset, cut the subset in two, take each value `a` of the smaller part, and
//! undo the last operation: the larger part has to make `t-a`, `a-t`, `t+a`, `t/a`, `a/t` or `t*a`.
//! For a small part the table says at once whether it can. A large one is asked in the same way.

use rustc_hash::FxHashSet;

use super::meter::{Stop, Walk};
use super::table::{Subset, Table};
use crate::expression::{Node, Operation, Operator, Origin, Precedence, Side, Value};

/// The trees that a walk visits have their root here.
pub(super) const ROOT: usize = 0;

/// Sees each tree, and returns the most parentheses that it still cares for in later ones.
pub(super) type Visitor<'v, V> = dyn FnMut(&[Node<V>]) -> Result<u8, Stop> + 'v;

/// A node whose value is chosen, but not yet the way to make it.
#[derive(Clone, Copy)]
struct Goal {
    node: usize,
    subset: Subset,
    /// The operator that takes this node as an operand.
    parent: Option<Operator>,
    on_the_right: bool,
    /// The other operand, if that is already made.
    sibling: Option<usize>,
}

/// The goals that wait, as a list on the call stack.
struct Waiting<'w> {
    goal: Goal,
    rest: Option<&'w Waiting<'w>>,
}

/// One way to make a goal: an operator, and a value from each part of a split.
struct Choice<'c, V> {
    operator: Operator,
    small: (Subset, &'c V),
    large: (Subset, &'c V),
    small_first: bool,
}

pub(super) struct Walker<'a, V> {
    table: &'a Table<'a, V>,
    visit: &'a mut Visitor<'a, V>,
    nodes: Vec<Node<V>>,
    most_parentheses: u8,
    chains_only: bool,
}

impl<'a, V: Value> Walker<'a, V> {
    /// With `chains_only`, leaves out the likes of `a-(b-c)` and `a*b*(c*d)`.
    pub fn new(table: &'a Table<'a, V>, chains_only: bool, visit: &'a mut Visitor<'a, V>) -> Self {
        let nodes = Vec::with_capacity(2 * table.card_count());
        Self { table, visit, nodes, most_parentheses: u8::MAX, chains_only }
    }

    /// Visits each tree that makes `target` from `size` cards, in one order of each `+` and `*`.
    pub fn walk(&mut self, size: usize, target: &V) -> Walk {
        let table = self.table;
        for subset in table.subsets(size).filter(|&subset| table.test(subset).passes(target)) {
            self.nodes.clear();
            self.nodes.push(Node::card(target.clone()));
            let goal =
                Goal { node: ROOT, subset, parent: None, on_the_right: false, sibling: None };
            self.make(Some(&Waiting { goal, rest: None }), 0)?;
        }
        Ok(())
    }

    /// Makes the waiting goals in every way. The tree so far is sure to need `parentheses`.
    fn make(&mut self, mut waiting: Option<&Waiting>, parentheses: u8) -> Walk {
        let table = self.table;
        while let Some(Waiting { goal, rest }) = waiting {
            if table.size(goal.subset) > 1 {
                return self.expand(goal, *rest, parentheses);
            }
            self.nodes[goal.node] = Node::card(table.stored(goal.subset)[0].clone());
            waiting = *rest;
        }
        table.meter.spend(8)?;
        self.most_parentheses = (self.visit)(&self.nodes)?;
        Ok(())
    }

    fn expand(&mut self, goal: &Goal, rest: Option<&Waiting>, parentheses: u8) -> Walk {
        let table = self.table;
        let target = self.nodes[goal.node].value.clone();
        let as_sum = self.parentheses_with(goal, Precedence::Sum, parentheses);
        let as_product = self.parentheses_with(goal, Precedence::Product, parentheses);
        for (small, large) in table.splits(goal.subset) {
            let test = table.test(large);
            let mut undo = |a: &V| -> Walk {
                Operator::try_each(
                    #[inline(always)]
                    |operator| {
                        let parentheses = match operator.precedence() {
                            Precedence::Sum => as_sum,
                            _ => as_product,
                        };
                        let Some(parentheses) = parentheses else { return Ok(()) };
                        if !table.domain.ops.has(operator) {
                            return Ok(());
                        }
                        operator.try_each_side(
                            #[inline(always)]
                            |side| match operator.preimage(&target, a, side) {
                                Some(b) if test.passes(&b) => {
                                    let choice = Choice {
                                        operator,
                                        small: (small, a),
                                        large: (large, &b),
                                        small_first: side == Side::Right,
                                    };
                                    self.choose(goal, &choice, rest, parentheses)
                                }
                                _ => Ok(()),
                            },
                        )
                    },
                )?;
                match as_product {
                    Some(parentheses) if a.sign() == 0 && target.sign() == 0 => {
                        self.zero_times_anything(goal, (small, a), large, rest, parentheses)
                    }
                    _ => Ok(()),
                }
            };
            if table.is_stored(small) {
                table.meter.spend(1 + table.stored(small).len())?;
                let has_partner = table.partner_test(large, &target);
                table.stored(small).iter().filter(|a| has_partner(a)).try_for_each(undo)?;
            } else {
                table.each_value(small, &mut undo)?;
            }
        }
        Ok(())
    }

    /// The count of parentheses if `goal` is made by an operator of this precedence, or `None` if
    /// such trees are of no interest.
    fn parentheses_with(&self, goal: &Goal, precedence: Precedence, so_far: u8) -> Option<u8> {
        let Some(parent) = goal.parent else { return Some(so_far) };
        let same_kind = |other: Operator| other.precedence() == precedence;
        let enclosed = if !same_kind(parent) {
            precedence < parent.precedence()
        } else if parent.commutes() {
            goal.sibling.and_then(|sibling| self.nodes[sibling].operator()).is_some_and(same_kind)
        } else {
            goal.on_the_right
        };
        if enclosed && same_kind(parent) && self.chains_only {
            return None;
        }
        Some(so_far + u8::from(enclosed)).filter(|&count| count <= self.most_parentheses)
    }

    /// `0*b` and `0/b` can't be undone: any `b` will do.
    #[cold]
    fn zero_times_anything(
        &mut self,
        goal: &Goal,
        zero: (Subset, &V),
        large: Subset,
        rest: Option<&Waiting>,
        parentheses: u8,
    ) -> Walk {
        let table = self.table;
        let operators =
            || table.domain.ops.iter().filter(|operator| operator.is_absorbed_by(zero.1));
        if operators().next().is_none() {
            return Ok(());
        }
        let mut seen = FxHashSet::default();
        table.each_value(large, &mut |b| {
            seen.try_reserve(1)?;
            if !seen.insert(b.clone()) {
                return Ok(());
            }
            table.meter.hold(table.bytes() + 3 * seen.len() * (size_of::<V>() + b.heap_bytes()))?;
            operators().filter(|operator| operator.apply(zero.1, b).is_some()).try_for_each(
                |operator| {
                    let choice =
                        Choice { operator, small: zero, large: (large, b), small_first: true };
                    self.choose(goal, &choice, rest, parentheses)
                },
            )
        })
    }

    fn choose(
        &mut self,
        goal: &Goal,
        choice: &Choice<V>,
        rest: Option<&Waiting>,
        parentheses: u8,
    ) -> Walk {
        let Choice { operator, small, large, small_first } = *choice;
        let (small_node, large_node) = (self.nodes.len(), self.nodes.len() + 1);
        self.nodes.extend([Node::card(small.1.clone()), Node::card(large.1.clone())]);
        let (left, right) =
            if small_first { (small_node, large_node) } else { (large_node, small_node) };
        self.nodes[goal.node].origin = Origin::Binary(Operation { operator, left, right });

        let operand = |node, subset, sibling| Goal {
            node,
            subset,
            parent: Some(operator),
            on_the_right: node == right,
            sibling,
        };
        // The large part goes first, since it is the one that may turn out impossible.
        let then = Waiting { goal: operand(small_node, small.0, Some(large_node)), rest };
        let first = Waiting { goal: operand(large_node, large.0, None), rest: Some(&then) };
        let walk = self.make(Some(&first), parentheses);
        self.nodes.truncate(small_node);
        walk
    }
}
