//! A first answer for hands too large to search for elegance.
//!
//! A *trial* shrinks the hand at random, by joining two numbers or by undoing a last operation on
//! the target, and searches the small hand that is left. Trials find most answers at once but
//! prove nothing, so they take turns with the complete search, each turn twice the one before.

use super::complete::with_search;
use super::extended;
use super::meter::{Meter, Stop};
use super::random::Random;
use crate::expression::{Bounded, Node, Numeral, Operation, Operator, Origin, Side, Tree};
use crate::expression::{Unary, Value as _};
use crate::model::{Extra, Number};
use crate::request::{Domain, Game, Limit};

/// Up to this many numbers, the complete search is run to its end.
pub(crate) const COMPLETE_NUMBERS: usize = 8;

const FIRST_TRIALS: u64 = 24;
const FIRST_RATION: u64 = 100_000;

pub(super) fn first(game: &Game, meter: &Meter) -> Result<Option<Tree>, Stop> {
    let is_small = game.cards.len() <= COMPLETE_NUMBERS;
    let mut random = Random::new(0);
    let mut open: Vec<Domain> = game.tiers().collect();
    let mut fits_in_memory = true;
    for turn in 0u32.. {
        let scale = 1u64 << turn.min(32);
        for domain in open.clone() {
            // Where fewer cards are better, the complete search has the first word.
            if game.uses_every_card || turn > 0 {
                for trial in 0..FIRST_TRIALS * scale {
                    let kept = if turn > 0 && trial % 8 == 0 { 6 } else { 5 };
                    if let Some(tree) = Trial::new(game, domain).run(kept, &mut random, meter)? {
                        return Ok(Some(tree));
                    }
                }
            }
            if !fits_in_memory {
                continue;
            }
            let ration = if is_small { u64::MAX } else { FIRST_RATION * scale };
            let complete = || with_search!(game, domain, meter, |search| search.first());
            let outcome = meter.rationed(ration, complete);
            meter.release();
            match outcome {
                Ok(None) if domain == game.widest() => return Ok(None),
                Ok(None) => open.retain(|&other| other != domain),
                Err(Stop::Ration) => {}
                Err(Stop::Limit(Limit::Memory)) if !is_small => fits_in_memory = false,
                outcome => return outcome,
            }
        }
    }
    Err(Stop::Limit(Limit::Time))
}

/// One trial, of a game that may have extras.
pub(super) fn trial(
    game: &Game,
    domain: Domain,
    random: &mut Random,
    meter: &Meter,
) -> Result<Option<Tree>, Stop> {
    let mut trial = Trial::new(game, Domain { extras: game.domain.extras, ..domain });
    if game.domain.extras.has(Extra::Join) {
        trial.join_digits(random);
    }
    trial.alter_cards(random);
    trial.run(5, random, meter)
}

/// An operation that takes the rest of the working on its left and a part on its right.
#[derive(Clone)]
struct LastStep {
    operator: Operator,
    part: usize,
    result: Number,
}

struct Trial<'a> {
    game: &'a Game<'a>,
    domain: Domain,
    nodes: Vec<Node<Number>>,
    /// The nodes that are not yet an operand.
    parts: Vec<usize>,
    /// What the parts have to make, after which `last_steps` apply from last to first.
    target: Number,
    last_steps: Vec<LastStep>,
}

impl<'a> Trial<'a> {
    fn new(game: &'a Game<'a>, domain: Domain) -> Self {
        let mut nodes: Vec<_> = game.cards.iter().cloned().map(Node::card).collect();
        nodes.sort_by(|a, b| a.value.cmp(&b.value));
        let parts = (0..nodes.len()).collect();
        Self { game, domain, nodes, parts, target: game.target.clone(), last_steps: Vec::new() }
    }

    fn run(
        mut self,
        kept: usize,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<Option<Tree>, Stop> {
        meter.spend(100)?;
        if !self.domain.admits(&self.target) {
            return Ok(None);
        }
        let prefers_small_parts = random.below(2) == 0;
        for _ in 0..8 * self.game.cards.len() {
            if self.parts.len() <= kept {
                return self.finish(meter);
            }
            random.shuffle(&mut self.parts);
            let is_far = self.target.to_f64().abs() > self.comfortable_reach(kept);
            let is_deliberate = random.below(8) > 0;
            let has_shrunk = is_deliberate
                && if is_far {
                    self.divide_target()
                } else {
                    prefers_small_parts && self.cancel_large_part()
                };
            if !has_shrunk {
                self.shrink_at_random(random);
            }
        }
        Ok(None)
    }

    /// Sets a few runs of digit cards side by side.
    fn join_digits(&mut self, random: &mut Random) {
        for _ in 0..random.index(self.parts.len() / 2) {
            random.shuffle(&mut self.parts);
            let digit = |&part: &usize| {
                let node = Some(&self.nodes[part]).filter(|node| node.is_card())?;
                Some((part, node.value.to_i64().filter(|digit| (0..10).contains(digit))?))
            };
            let run: Vec<_> =
                self.parts.iter().filter_map(digit).take(2 + random.index(3)).collect();
            if let [(_, 1..), _, ..] = run[..] {
                self.parts.retain(|&part| run.iter().all(|&(joined, _)| joined != part));
                self.parts.push(self.nodes.len());
                self.nodes.push(Node {
                    value: run.iter().fold(0, |whole, (_, digit)| 10 * whole + digit).into(),
                    origin: Origin::Numeral(Numeral { digits: run.len() as u8, decimals: 0 }),
                });
            }
        }
    }

    /// Puts a few cards under a unary operator. Zeros are of little use as they are, so most get one.
    fn alter_cards(&mut self, random: &mut Random) {
        for place in 0..self.parts.len() {
            let operand = self.parts[place];
            let value = &self.nodes[operand].value;
            let unary = match value.sign() {
                0 if random.below(8) > 0 => Unary::Factorial,
                _ if random.below(4) == 0 => Unary::ALL[random.index(Unary::ALL.len())],
                _ => continue,
            };
            let altered =
                Bounded::new(value).and_then(|value| self.domain.apply_unary(unary, &value));
            if let Some(value) = altered.map(|new| new.to_number()).filter(|new| new != value) {
                self.parts[place] = self.nodes.len();
                self.nodes.push(Node { value, origin: Origin::Unary(unary, operand) });
            }
        }
    }

    /// Roughly the size up to which `kept` typical parts make most whole numbers.
    fn comfortable_reach(&self, kept: usize) -> f64 {
        let sizes = self.parts.iter().map(|&part| self.nodes[part].value.to_f64().abs());
        sizes.take(kept).fold(kept as f64, |reach, size| reach + 2.0 * size)
    }

    /// Shrinks the target the most that `t/a` or `(t±b)/a` can while it stays whole.
    fn divide_target(&mut self) -> bool {
        let (mut best, mut best_gain) = (None, 0.0);
        for &divisor in &self.parts {
            let value = &self.nodes[divisor].value;
            let others = self.parts.iter().filter(|&&part| part != divisor);
            let shifts =
                others.flat_map(|&part| [(part, Operator::Add), (part, Operator::Subtract)]);
            for shift in [None].into_iter().chain(shifts.map(Some)) {
                let shifted = match shift {
                    Some((part, operator)) => self.undo(&self.target, operator, part),
                    None => Some(self.target.clone()),
                };
                let quotient = shifted.and_then(|t| self.undo(&t, Operator::Multiply, divisor));
                // The gain for each card spent.
                let gain = value.to_f64().abs().ln() / if shift.is_some() { 2.0 } else { 1.0 };
                if quotient.is_some_and(|quotient| quotient.is_whole()) && gain > best_gain {
                    (best, best_gain) = (Some((shift, divisor)), gain);
                }
            }
        }
        let Some((shift, divisor)) = best else { return false };
        if let Some((part, operator)) = shift {
            self.peel(operator, part);
        }
        self.peel(Operator::Multiply, divisor);
        true
    }

    /// Joins the largest of a few parts to the one that leaves the least of it. Small numbers make
    /// far more of the small targets than large ones do.
    fn cancel_large_part(&mut self) -> bool {
        let value = |part: usize| &self.nodes[part].value;
        let Some(&large) = self.parts.iter().take(3).max_by_key(|&&part| value(part)) else {
            return false;
        };
        let others = self.parts.iter().filter(|&&part| part != large);
        let joins = others.flat_map(|&other| {
            let (left, right) =
                if value(other) > value(large) { (other, large) } else { (large, other) };
            [Operator::Subtract, Operator::Divide].map(|operator| Operation {
                operator,
                left,
                right,
            })
        });
        let results = joins.filter_map(|join| {
            let result = self.domain.apply(value(join.left), join.operator, value(join.right))?;
            result.is_whole().then_some((result, join))
        });
        let Some((result, join)) = results.min_by(|a, b| a.0.cmp(&b.0)) else { return false };
        self.join(result, join);
        true
    }

    fn join(&mut self, result: Number, operation: Operation) {
        self.parts.retain(|&part| part != operation.left && part != operation.right);
        let joined = self.push(result, operation);
        self.parts.push(joined);
    }

    fn shrink_at_random(&mut self, random: &mut Random) {
        let operator = Operator::BASIC[random.index(Operator::BASIC.len())];
        let (left, right) = (self.parts[0], self.parts[1]);
        if random.below(4) == 0 {
            return self.peel(operator, left);
        }
        let (a, b) = (&self.nodes[left].value, &self.nodes[right].value);
        if let Some(value) = self.domain.apply(a, operator, b) {
            self.join(value, Operation { operator, left, right });
        }
    }

    /// The `x` for which `x operator part` legally makes `result`.
    fn undo(&self, result: &Number, operator: Operator, part: usize) -> Option<Number> {
        let part = &self.nodes[part].value;
        let before = operator.preimage(result, part, Side::Left)?;
        (self.domain.admits(&before) && self.domain.apply(&before, operator, part).is_some())
            .then_some(before)
    }

    /// Sets `part` aside for a last operation, if that is legal.
    fn peel(&mut self, operator: Operator, part: usize) {
        if let Some(before) = self.undo(&self.target, operator, part) {
            let result = std::mem::replace(&mut self.target, before);
            self.last_steps.push(LastStep { operator, part, result });
            self.parts.retain(|&other| other != part);
        }
    }

    fn finish(mut self, meter: &Meter) -> Result<Option<Tree>, Stop> {
        let cards: Vec<Number> =
            self.parts.iter().map(|&at| self.nodes[at].value.clone()).collect();
        let small = &Game { cards: &cards, target: self.target.clone(), ..*self.game };
        let (plain, domain) = (&small.plain(), self.domain.plain());
        let mut tree = with_search!(plain, domain, meter, |search| search.first())?;
        if tree.is_none() && !small.is_basic() {
            tree = extended::finish_trial(small, meter)?;
        }
        let Some(tree) = tree else { return Ok(None) };
        let mut root = self.graft(&tree, tree.root);
        while let Some(LastStep { operator, part, result }) = self.last_steps.pop() {
            root = self.push(result, Operation { operator, left: root, right: part });
        }
        Ok(Some(Tree { nodes: self.nodes, root }))
    }

    /// Copies the small hand's solution, with the parts in place of its cards.
    fn graft(&mut self, tree: &Tree, at: usize) -> usize {
        let Node { value, origin } = &tree.nodes[at];
        let Operation { operator, left, right } = match *origin {
            Origin::Card => {
                let place = self.parts.iter().position(|&part| self.nodes[part].value == *value);
                let place = place.expect("each card of the small hand is a part");
                return self.parts.swap_remove(place);
            }
            Origin::Unary(unary, operand) => {
                let origin = Origin::Unary(unary, self.graft(tree, operand));
                self.nodes.push(Node { value: value.clone(), origin });
                return self.nodes.len() - 1;
            }
            Origin::Binary(operation) => operation,
            Origin::Numeral(_) => unreachable!("parts are not digits to be joined"),
        };
        let (left, right) = (self.graft(tree, left), self.graft(tree, right));
        self.push(value.clone(), Operation { operator, left, right })
    }

    fn push(&mut self, value: Number, operation: Operation) -> usize {
        self.nodes.push(Node::binary(value, operation));
        self.nodes.len() - 1
    }
}
