//! The plain method: every order of the cards, every operator in each place, and every order of
//! computation. It shares no search or printing code with the fast search, whose oracle it is.

use super::distinct::Distinct;
use super::findings::Findings;
use super::meter::{Meter, Walk};
use crate::expression::{Node, Operation, Operator, Origin, Side, Written};
use crate::model::Number;
use crate::request::Game;

pub(super) fn search(game: &Game, all: bool, meter: &Meter) -> Findings {
    let mut distinct = Distinct::new();
    let mut best: Option<((Number, Number), Written)> = None;
    let walk = each_expression(game, meter, &mut |nodes| {
        let root = nodes.len() - 1;
        let value = &nodes[root].value;
        if *value != game.target && game.uses_every_card {
            return Ok(());
        }
        let nearness = (distance(value, &game.target), value.clone());
        if best.as_ref().is_none_or(|best| nearness <= best.0) {
            let candidate = (nearness, written(nodes, root));
            best = best.take().into_iter().chain([candidate]).min();
        }
        if all && *value == game.target {
            distinct.add(nodes, root)?;
        }
        meter.hold(distinct.bytes())
    });
    let mut findings = Findings { stop: walk.err(), ..Findings::default() };
    match best {
        Some(((_, value), best)) if value == game.target => findings.best = Some(best.into_text()),
        Some(((_, value), best)) if walk.is_ok() => {
            findings.closest = Some((value, best.into_text()))
        }
        _ => {}
    }
    findings.distinct = distinct.into_sorted();
    findings
}

fn distance(a: &Number, b: &Number) -> Number {
    a.max(b).minus(a.min(b))
}

/// Sees an expression as a list of nodes that ends with its root.
type Visitor<'v> = dyn FnMut(&[Node<Number>]) -> Walk + 'v;

fn each_expression(game: &Game, meter: &Meter, visit: &mut Visitor) -> Walk {
    for size in game.sizes() {
        let mut order = game.cards.to_vec();
        order.sort();
        loop {
            let mut worker = Worker { game, meter, visit, nodes: Vec::new(), operands: Vec::new() };
            worker.continue_with(&order[..size])?;
            // With the unused cards in their last order, the next permutation changes a used one.
            order[size..].reverse();
            if !next_permutation(&mut order) {
                break;
            }
        }
    }
    Ok(())
}

/// Steps to the next order in lexicographic order, unless this is the last.
fn next_permutation(order: &mut [Number]) -> bool {
    let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let successor = order.iter().rposition(|card| *card > order[pivot]).unwrap_or(pivot);
    order.swap(pivot, successor);
    order[pivot + 1..].reverse();
    true
}

/// Works through cards in a fixed order as a stack calculator does. At each point it can take the
/// next card or join the last two results, which gives every order of computation: for four cards,
/// `((ab)c)d`, `(ab)(cd)`, `(a(bc))d`, `a((bc)d)` and `a(b(cd))`.
struct Worker<'a, 'v> {
    game: &'a Game<'a>,
    meter: &'a Meter<'a>,
    visit: &'a mut Visitor<'v>,
    nodes: Vec<Node<Number>>,
    operands: Vec<usize>,
}

impl Worker<'_, '_> {
    fn continue_with(&mut self, cards: &[Number]) -> Walk {
        self.meter.spend(1)?;
        if cards.is_empty() && self.operands.len() == 1 {
            return (self.visit)(&self.nodes);
        }
        if let [.., left, right] = self.operands[..] {
            self.operands.truncate(self.operands.len() - 2);
            for operator in Operator::ALL {
                let (a, b) = (&self.nodes[left].value, &self.nodes[right].value);
                if let Some(value) = self.game.domain.apply(a, operator, b) {
                    let operation = Operation { operator, left, right };
                    self.continue_after(Node::binary(value, operation), cards)?;
                }
            }
            self.operands.extend([left, right]);
        }
        match cards {
            [card, rest @ ..] => self.continue_after(Node::card(card.clone()), rest),
            [] => Ok(()),
        }
    }

    fn continue_after(&mut self, node: Node<Number>, cards: &[Number]) -> Walk {
        self.operands.push(self.nodes.len());
        self.nodes.push(node);
        self.continue_with(cards)?;
        self.nodes.pop();
        self.operands.pop();
        Ok(())
    }
}

/// The expression just as it stands, with the parentheses that its order of computation needs.
fn written(nodes: &[Node<Number>], at: usize) -> Written {
    let Node { value, origin } = &nodes[at];
    let Operation { operator, left, right } = match *origin {
        Origin::Card => {
            let text = value.bracketed().into_bytes();
            return Written { cards: 1, text, ..Written::default() };
        }
        Origin::Binary(operation) => operation,
    };
    let operand = |at: usize, side| {
        let mut operand = written(nodes, at);
        if nodes[at].operator().is_some_and(|inner| operator.encloses(inner, side)) {
            operand.parentheses += 1;
            operand.text = [b"(", &operand.text[..], b")"].concat();
        }
        operand
    };
    let (left, right) = (operand(left, Side::Left), operand(right, Side::Right));
    Written {
        cards: left.cards + right.cards,
        has_fraction: left.has_fraction || right.has_fraction || !value.is_whole(),
        has_negative: left.has_negative || right.has_negative || value.sign() < 0,
        parentheses: left.parentheses + right.parentheses,
        text: [left.text, vec![operator.sign() as u8], right.text].concat(),
    }
}
