//! The plain method: every order of the cards, every operator in each place, and every order of
//! computation. It shares no search code with the fast searches, whose oracle it is.

use super::distinct::Distinct;
use super::findings::Findings;
use super::meter::{Meter, Walk};
use crate::expression::{Bounded, Node, Numeral, Operation, Operator, Origin, Unary, Written};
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
            let candidate = (nearness, Written::of_tree(nodes, root, false));
            best = best.take().into_iter().chain([candidate]).min();
        }
        if all && *value == game.target {
            match game.is_basic() {
                true => distinct.add(nodes, root)?,
                false => distinct.add_extended(nodes, root, game.in_order)?,
            }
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
    let mut work_through = |cards: &[Number]| {
        Worker { game, meter, visit, nodes: Vec::new(), operands: Vec::new() }.continue_with(cards)
    };
    for size in game.sizes() {
        if game.in_order {
            for chosen in
                (0u32..1 << game.cards.len()).filter(|bits| bits.count_ones() as usize == size)
            {
                let places = (0..game.cards.len()).filter(|place| chosen >> place & 1 == 1);
                work_through(&places.map(|place| game.cards[place].clone()).collect::<Vec<_>>())?;
            }
            continue;
        }
        let mut order = game.cards.to_vec();
        order.sort();
        loop {
            work_through(&order[..size])?;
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
        if let [card, rest @ ..] = cards {
            self.continue_after(Node::card(card.clone()), rest)?;
        }
        self.continue_with_numerals(cards)
    }

    fn continue_with_numerals(&mut self, cards: &[Number]) -> Walk {
        let domain = self.game.domain;
        let digits =
            cards.iter().map_while(|card| card.to_i64().filter(|card| (0..10).contains(card)));
        let mut whole = 0;
        for (last, digit) in digits.enumerate() {
            whole = 10 * whole + digit;
            for numeral in Numeral::each(last + 1, domain.extras) {
                let value = Number::fraction(whole, numeral.scale());
                if domain.admits(&value) && (cards[0].sign() > 0 || numeral.may_start_with_zero()) {
                    let node = Node { value, origin: Origin::Numeral(numeral) };
                    self.continue_after(node, &cards[last + 1..])?;
                }
            }
        }
        Ok(())
    }

    /// Goes on from `node` as it is, and then under each operator with one operand.
    fn continue_after(&mut self, node: Node<Number>, cards: &[Number]) -> Walk {
        if !self.game.is_basic() && Bounded::new(&node.value).is_none() {
            return Ok(());
        }
        let at = self.nodes.len();
        self.operands.push(at);
        self.nodes.push(node);
        self.continue_with(cards)?;
        self.operands.pop();
        for unary in Unary::ALL {
            let value = self.game.domain.apply_unary(unary, &self.nodes[at].value);
            if let Some(value) = value.filter(|value| !self.comes_back_to(value, at)) {
                self.continue_after(Node { value, origin: Origin::Unary(unary, at) }, cards)?;
            }
        }
        self.nodes.pop();
        Ok(())
    }

    /// Whether the run of unary operators that ends at `at` has had this value, as in `--4` and `1!`.
    fn comes_back_to(&self, value: &Number, at: usize) -> bool {
        self.nodes[at].value == *value
            || matches!(self.nodes[at].origin, Origin::Unary(_, operand) if self.comes_back_to(value, operand))
    }
}
