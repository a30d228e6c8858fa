//! Counts the three-digit targets that Countdown selections reach, all 900 at once.
//!
//! The values of each choice of up to five cards are worked out once and shared by every selection
//! that contains it. A selection's own values are never listed: each way to cut it in two marks the
//! targets that it makes, sums and differences 64 at a time by shifting a bitset.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Ops;
use crate::operator::Operator::{Add, Divide, Multiply, Subtract};

pub(super) const HAND_SIZE: usize = 6;
pub(super) const LOWEST: usize = 100;
pub(super) const HIGHEST: usize = 999;

/// Each card, and how many of it the deck has.
pub(super) fn supply() -> Vec<(u32, usize)> {
    (1..=10).map(|small| (small, 2)).chain([25, 50, 75, 100].map(|large| (large, 1))).collect()
}

const TARGET_WORDS: usize = 16;
/// Values below this have a bit in [`Values::low`].
const LOW_END: usize = 2 * 64 * TARGET_WORDS;

/// A choice of cards, a byte each, in rising order.
type Cards = u64;

/// What a choice of cards makes when all are used. Five cards make at most 100·75·50·25·10.
struct Values {
    rising: Vec<u32>,
    /// Bit `v + 1024` is set if `v` is a value. The margins let it shift either way by 1023.
    low: [u64; 3 * TARGET_WORDS + 1],
}

pub(super) struct Reach {
    ops: Ops,
    known: FxHashMap<Cards, Rc<Values>>,
}

impl Reach {
    pub fn new(ops: Ops) -> Self {
        Self { ops, known: FxHashMap::default() }
    }

    /// How many targets some of `selection` make.
    pub fn count_targets(&mut self, selection: &[u32]) -> u64 {
        let mut marks = Marks { words: [0; TARGET_WORDS], flags: [0; 64 * TARGET_WORDS] };
        for (small, large) in splits(selection) {
            let (small, large) = (self.values(&small), self.values(&large));
            marks.shifted(&small, 0);
            marks.shifted(&large, 0);
            marks.combine(self.ops, &small, &large);
        }
        let marked = |&target: &usize| {
            marks.flags[target] == 1 || marks.words[target / 64] >> (target % 64) & 1 == 1
        };
        (LOWEST..=HIGHEST).filter(marked).count() as u64
    }

    fn values(&mut self, cards: &[u32]) -> Rc<Values> {
        let key = cards.iter().fold(0, |key, &card| key << 8 | u64::from(card));
        if let Some(values) = self.known.get(&key) {
            return Rc::clone(values);
        }
        let mut rising = if let [card] = cards { vec![*card] } else { Vec::new() };
        for (small, large) in splits(cards) {
            let (small, large) = (self.values(&small), self.values(&large));
            for &a in &small.rising {
                for &b in &large.rising {
                    let (low, high) = (a.min(b), a.max(b));
                    let results = [
                        (Add, low + high),
                        (Multiply, low * high),
                        (Subtract, high - low),
                        (Divide, if high % low == 0 { high / low } else { 0 }),
                    ];
                    for (operator, result) in results {
                        if result > 0 && self.ops.has(operator) {
                            rising.push(result);
                        }
                    }
                }
            }
        }
        rising.sort_unstable();
        rising.dedup();
        rising.shrink_to_fit();
        let mut low = [0; 3 * TARGET_WORDS + 1];
        for &value in rising.iter().take_while(|&&value| (value as usize) < LOW_END) {
            low[TARGET_WORDS + value as usize / 64] |= 1 << (value % 64);
        }
        let values = Rc::new(Values { rising, low });
        self.known.insert(key, Rc::clone(&values));
        values
    }
}

/// Each way to cut rising cards in two, once, with the smaller part first.
fn splits(cards: &[u32]) -> impl Iterator<Item = (Vec<u32>, Vec<u32>)> {
    let part = |mask: usize| -> Vec<u32> {
        (0..cards.len()).filter(|place| mask >> place & 1 == 1).map(|place| cards[place]).collect()
    };
    let repeats = (1..cards.len()).filter(|&place| cards[place] == cards[place - 1]);
    let repeats = repeats.fold(0usize, |mask, place| mask | 1 << place);
    (1..(1usize << cards.len()) - 1)
        .filter(move |mask| mask & repeats & !(mask << 1) == 0)
        .filter(|mask| 2 * mask.count_ones() as usize <= cards.len())
        .map(move |mask| (part(mask), part(!mask)))
        .filter(|(small, large)| (small.len(), small) <= (large.len(), large))
}

/// The values below 1024 that have been made: some as bits, and some as flags.
struct Marks {
    words: [u64; TARGET_WORDS],
    flags: [u8; 64 * TARGET_WORDS],
}

impl Marks {
    /// Marks `value + shift` for each value.
    fn shifted(&mut self, values: &Values, shift: isize) {
        let start = (64 * TARGET_WORDS as isize - shift) as usize;
        let (source, bits) = (&values.low[start / 64..][..=TARGET_WORDS], start % 64);
        for (place, word) in self.words.iter_mut().enumerate() {
            *word |= source[place] >> bits | source[place + 1] << 1 << (63 - bits);
        }
    }

    fn combine(&mut self, ops: Ops, small: &Values, large: &Values) {
        const FIRST: u64 = LOWEST as u64;
        const LAST: u64 = HIGHEST as u64;
        let between = |least: u64, most: u64| {
            let start = large.rising.partition_point(|&b| u64::from(b) < least);
            large.rising[start..].iter().copied().take_while(move |&b| u64::from(b) <= most)
        };
        for &a in &small.rising {
            let wide = u64::from(a);
            let mut mark = |value: u32| self.flags[value as usize % self.flags.len()] = 1;
            if ops.has(Multiply) && wide <= LAST {
                between(FIRST / wide, LAST / wide).for_each(|b| mark(a * b));
            }
            if ops.has(Divide) {
                between(FIRST * wide, LAST * wide)
                    .for_each(|b| mark(if b % a == 0 { b / a } else { 0 }));
                if wide >= FIRST {
                    between(wide.div_ceil(LAST), wide / FIRST)
                        .for_each(|b| mark(if a % b == 0 { a / b } else { 0 }));
                }
            }
            if ops.has(Subtract) && wide > FIRST {
                between(wide.saturating_sub(LAST), wide - FIRST).for_each(|b| mark(a - b));
            }
            if wide > LAST {
                if ops.has(Subtract) {
                    between(wide + FIRST, wide + LAST).for_each(|b| mark(b - a));
                }
                continue;
            }
            if ops.has(Add) {
                self.shifted(large, a as isize);
            }
            if ops.has(Subtract) {
                self.shifted(large, -(a as isize));
            }
        }
    }
}
