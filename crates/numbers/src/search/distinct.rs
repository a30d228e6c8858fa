//! When two solutions are the same.
//!
//! A solution's *core* is what is left when
//!
//! 1. each run of `+` and `-` becomes one unordered sum, and each run of `*` and `/` one unordered
//!    product, with signs moved outward, so that `(1-3)*(2-5)` is `(3-1)*(5-2)`; and
//! 2. each sum loses as many of its terms as together add nothing, and each product as many of its
//!    factors as together multiply by 1. A product with a factor worth 0 is just that factor.
//!
//! A power, a factorial, a root or a numeral is one term, known by the cores of its operands, and a
//! negation is a sign. With the cards in order, the second rule is left out.
//!
//! Solutions with equal cores are the same. Cores are compared by a 64-bit fingerprint.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::meter::Walk;
use crate::expression::{Node, Operation, Operator, Origin, Precedence, Unary, Value, Written};

/// The most elegant solution of each core met so far.
pub(super) struct Distinct<V> {
    best: FxHashMap<u64, Written>,
    text_bytes: usize,
    /// These three are kept only to reuse their memory.
    terms: Vec<Term<V>>,
    totals: Vec<[V; 2]>,
    candidate: Written,
}

impl<V: Value> Distinct<V> {
    pub fn new() -> Self {
        Self {
            best: FxHashMap::default(),
            text_bytes: 0,
            terms: Vec::with_capacity(8),
            totals: Vec::with_capacity(16),
            candidate: Written { text: Vec::with_capacity(32), ..Written::default() },
        }
    }

    pub fn add(&mut self, nodes: &[Node<V>], root: usize) -> Walk {
        let core = self.core(nodes, root, true);
        self.candidate.rewrite(nodes, root);
        self.offer_candidate(core)
    }

    /// Likewise for a game that isn't basic. Every node must be part of the tree.
    pub fn add_extended(&mut self, nodes: &[Node<V>], root: usize, in_order: bool) -> Walk {
        let core = self.core(nodes, root, !in_order);
        let extras: u8 = nodes.iter().map(|node| node.origin.extras()).sum();
        if self.best.get(&core).is_some_and(|best| best.extras < extras) {
            return Ok(());
        }
        self.candidate = Written::of_tree(nodes, root, !in_order);
        self.offer_candidate(core)
    }

    #[inline(always)]
    fn core(&mut self, nodes: &[Node<V>], root: usize, drops_idle_terms: bool) -> u64 {
        let (terms, totals) = (&mut self.terms, &mut self.totals);
        Reducer { nodes, terms, totals, drops_idle_terms }.fingerprint(root)
    }

    #[inline(always)]
    fn offer_candidate(&mut self, core: u64) -> Walk {
        self.best.try_reserve(1)?;
        match self.best.entry(core) {
            Entry::Occupied(mut best) if self.candidate < *best.get() => {
                let mut text = std::mem::take(&mut best.get_mut().text);
                text.clone_from(&self.candidate.text);
                *best.get_mut() = Written { text, ..self.candidate };
            }
            Entry::Occupied(_) => {}
            Entry::Vacant(place) => {
                self.text_bytes += 2 * self.candidate.text.len() + 32;
                place.insert(self.candidate.clone());
            }
        }
        Ok(())
    }

    /// The peak, which comes while the map doubles.
    pub fn bytes(&self) -> usize {
        4 * self.best.len() * size_of::<(u64, Written)>() + self.text_bytes
    }

    /// The most elegant first.
    pub fn into_sorted(self) -> Vec<String> {
        let mut solutions: Vec<Written> = self.best.into_values().collect();
        solutions.sort_unstable();
        solutions.into_iter().map(Written::into_text).collect()
    }
}

/// A term of a sum or a factor of a product.
#[derive(Clone)]
struct Term<V> {
    node: usize,
    magnitude: V,
    /// Subtracted, or divided by.
    inverted: bool,
    fingerprint: u64,
}

/// What a reduced part is. The terms of a sum or a product lie on top of the reducer's stack.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Single(u64),
    Chain { additive: bool },
}

struct Reducer<'a, V> {
    nodes: &'a [Node<V>],
    terms: &'a mut Vec<Term<V>>,
    totals: &'a mut Vec<[V; 2]>,
    drops_idle_terms: bool,
}

impl<V: Value> Reducer<'_, V> {
    fn fingerprint(&mut self, at: usize) -> u64 {
        let start = self.terms.len();
        let shape = self.reduce(at);
        self.seal(shape, start, at)
    }

    /// Finds the core of the magnitude of the part at `at`.
    fn reduce(&mut self, at: usize) -> Shape {
        let Node { value, origin } = &self.nodes[at];
        let additive = match origin {
            Origin::Card => return Shape::Single(card_fingerprint(value)),
            Origin::Binary(operation) if operation.operator != Operator::Power => {
                is_additive(operation.operator)
            }
            _ => return self.reduce_extra(at),
        };
        let start = self.terms.len();

        self.gather(at, additive, additive && value.sign() < 0);
        if !self.drops_idle_terms {
            return Shape::Chain { additive };
        }
        let dropped = idle_terms(&self.terms[start..], additive, value, self.totals);
        if dropped == 0 {
            return Shape::Chain { additive };
        }
        let mut place = 0;
        self.terms.retain(|_| {
            place += 1;
            place <= start || dropped >> (place - 1 - start) & 1 == 0
        });
        match &self.terms[start..] {
            [only] if !only.inverted => {
                // The survivor may be a chain that belongs in the one above, as in `(a+b)*1+c`.
                let survivor = only.node;
                self.terms.pop();
                self.reduce(survivor)
            }
            _ => Shape::Chain { additive },
        }
    }

    #[cold]
    fn reduce_extra(&mut self, at: usize) -> Shape {
        let Node { value, origin } = &self.nodes[at];
        let (kind, first, second) = match *origin {
            Origin::Unary(Unary::Negate, operand) => return self.reduce(operand),
            Origin::Unary(unary, operand) => (0, self.fingerprint(operand), unary as u64),
            Origin::Numeral(numeral) => {
                let form = u16::from_be_bytes([numeral.digits, numeral.decimals]);
                (1, card_fingerprint(value), form.into())
            }
            Origin::Binary(Operation { left, right, .. }) => {
                let turns_over = self.nodes[right].value.sign() < 0;
                (2 + u64::from(turns_over), self.fingerprint(left), self.fingerprint(right))
            }
            Origin::Card => unreachable!("a card is no extra"),
        };
        Shape::Single(mix(mix(mix(!kind) ^ first).wrapping_add(second)))
    }

    /// Pushes the terms of the chain that runs through `at`.
    fn gather(&mut self, at: usize, additive: bool, inverted: bool) {
        let Node { value, origin } = &self.nodes[at];
        if let Origin::Binary(Operation { operator, left, right }) = *origin
            && operator != Operator::Power
            && is_additive(operator) == additive
        {
            self.gather(left, additive, inverted);
            return self.gather(right, additive, inverted ^ !operator.commutes());
        }
        let inverted = inverted != (additive && value.sign() < 0);
        let own_start = self.terms.len();
        let fingerprint = match origin {
            Origin::Card => card_fingerprint(value),
            _ => match self.reduce(at) {
                shape if shape == (Shape::Chain { additive }) => {
                    let own_terms = &mut self.terms[own_start..];
                    return own_terms.iter_mut().for_each(|term| term.inverted ^= inverted);
                }
                shape => self.seal(shape, own_start, at),
            },
        };
        let magnitude = value.magnitude();

        let inverted = inverted && !is_neutral(&magnitude, additive);
        self.terms.push(Term { node: at, magnitude, inverted, fingerprint });
    }

    /// Takes a reduced part's terms off the stack, and gives its fingerprint.
    fn seal(&mut self, shape: Shape, start: usize, at: usize) -> u64 {
        let additive = match shape {
            Shape::Single(fingerprint) => return fingerprint,
            Shape::Chain { additive } => additive,
        };
        let unordered = |flipped: bool| {
            self.terms[start..].iter().fold(mix(u64::MAX - u64::from(additive)), |sum, term| {
                sum.wrapping_add(mix(term.fingerprint ^ u64::from(term.inverted != flipped)))
            })
        };
        // A sum worth 0 and a product worth 1 are the same turned over.
        let reversible = is_neutral(&self.nodes[at].value.magnitude(), additive);
        let sum = if reversible { unordered(false).min(unordered(true)) } else { unordered(false) };
        self.terms.truncate(start);
        mix(sum)
    }
}

/// Whether its chain is a sum, as opposed to a product. Cores are defined for those two only.
fn is_additive(operator: Operator) -> bool {
    operator.precedence() == Precedence::Sum
}

fn card_fingerprint(card: &impl Value) -> u64 {
    mix(card.small_whole().map_or_else(|| FxBuildHasher.hash_one(card), |whole| whole as u64))
}

fn is_neutral<V: Value>(magnitude: &V, additive: bool) -> bool {
    if additive { magnitude.sign() == 0 } else { magnitude.is_one() }
}

/// A mask of the most terms that change nothing together, short of all of them. Among equally
/// many, the fingerprints decide, so that the order of the terms doesn't.
fn idle_terms<V: Value>(
    terms: &[Term<V>],
    additive: bool,
    value: &V,
    totals: &mut Vec<[V; 2]>,
) -> u32 {
    let everything = (1u32 << terms.len()) - 1;
    if !additive && value.sign() == 0 {
        let zeros = terms.iter().enumerate().filter(|(_, term)| term.magnitude.sign() == 0);
        let kept = zeros.min_by_key(|(_, term)| term.fingerprint).map_or(0, |(place, _)| place);
        return everything ^ 1 << kept;
    }
    if terms.len() == 2 {
        let idle =
            terms.iter().enumerate().filter(|(_, term)| is_neutral(&term.magnitude, additive));
        return idle.max_by_key(|(_, term)| term.fingerprint).map_or(0, |(place, _)| 1 << place);
    }
    let may_cancel = |term: &Term<V>| {
        term.inverted
            || is_neutral(&term.magnitude, additive)
            || !(additive || term.magnitude.is_whole())
    };
    if !terms.iter().any(may_cancel) {
        return 0;
    }
    // What the direct and the inverted terms of each mask come to.
    let (joint, neutral) = if additive { (Operator::Add, 0) } else { (Operator::Multiply, 1) };
    let neutral = V::from_number(&neutral.into());
    totals.clear();
    totals.push([neutral.clone(), neutral]);
    for term in terms {
        let side = usize::from(term.inverted);
        for mask in 0..totals.len() {
            let mut total = totals[mask].clone();
            total[side] =
                joint.apply(&total[side], &term.magnitude).expect("sums and products have a value");
            totals.push(total);
        }
    }
    let is_idle = |&mask: &u32| totals[mask as usize][0] == totals[mask as usize][1];
    let chosen = |mask: u32| {
        let places = terms.iter().enumerate().filter(move |(place, _)| mask >> place & 1 == 1);
        places.map(|(_, term)| term)
    };
    let rank = |&mask: &u32| {
        let fingerprints =
            chosen(mask).map(|term| mix(term.fingerprint ^ u64::from(term.inverted)));
        (mask.count_ones(), fingerprints.fold(0, u64::wrapping_add))
    };
    (1..everything).filter(is_idle).max_by_key(rank).unwrap_or(0)
}

/// SplitMix64's step, which spreads every bit of its input over its output.
fn mix(input: u64) -> u64 {
    let mut bits = input.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
