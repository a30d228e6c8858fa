//! Counts the three-digit targets that Countdown selections reach, all 900 at once.
//!
//! The values of each choice of up to five cards are worked out once and shared by every selection
//! that contains it. A selection's own values are never listed: each way to cut it in two marks the
//! targets that it makes, sums and differences hundreds at a time by shifting a bitset.
//! It knows `+ - * /` only.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::expression::Operator::{Add, Divide, Multiply, Subtract};
use crate::expression::Ops;

pub(super) const HAND_SIZE: usize = 6;
pub(super) const LOWEST: usize = 100;
pub(super) const HIGHEST: usize = 999;

/// Each card, and how many of it the deck has.
pub(super) fn supply() -> Vec<(u32, usize)> {
    (1..=10).map(|small| (small, 2)).chain([25, 50, 75, 100].map(|large| (large, 1))).collect()
}

/// The bytes of a bitset that reaches just past the targets.
const WINDOW: usize = 128;
/// Values below this have a bit in a [`Bits`].
const LOW_END: usize = 2 * 8 * WINDOW;
/// Five cards have only one left to bring them down, so their values from here up are no use.
const USEFUL_END: usize = 100 * (HIGHEST + 1);

/// A choice of cards, a byte each, in rising order.
type Cards = u64;

/// Bit `v + 1024` stands for `v`. The margins let it shift up by 1023 and down by 2047.
type Bits = [u8; 4 * WINDOW];

/// What a choice of cards makes when all are used. Five cards make at most 100·75·50·25·10.
struct Values {
    rising: Vec<u32>,
    low: Bits,
    /// Holds `LOW_END - 1 - v` for each low value `v`, which turns `a - v` into a shift.
    mirrored: Bits,
}

impl Values {
    fn new(rising: Vec<u32>) -> Self {
        let (mut low, mut mirrored): (Bits, Bits) = ([0; _], [0; _]);
        for &value in rising.iter().take_while(|&&value| (value as usize) < LOW_END) {
            low[WINDOW + value as usize / 8] |= 1 << (value % 8);
            let image = LOW_END - 1 - value as usize;
            mirrored[WINDOW + image / 8] |= 1 << (image % 8);
        }
        Self { rising, low, mirrored }
    }
}

pub(super) struct Reach {
    ops: Ops,
    known: FxHashMap<Cards, Arc<Values>>,
}

impl Reach {
    pub fn new(ops: Ops) -> Self {
        Self { ops, known: FxHashMap::default() }
    }

    /// How many targets some of `selection` make.
    pub fn count_targets(&mut self, selection: &[u32]) -> u64 {
        let mut marks = Marks { windows: [[0; _]; _], flags: [0; _] };
        for (small, large) in
            splits(selection.iter().fold(0, |cards, &card| cards << 8 | u64::from(card)))
        {
            let (small, large) = (self.values(small), self.values(large));
            marks.shifted(&small.low, 0);
            marks.shifted(&large.low, 0);
            marks.combine(self.ops, &small, &large);
        }
        marks.count()
    }

    fn values(&mut self, cards: Cards) -> Arc<Values> {
        if let Some(values) = self.known.get(&cards) {
            return Arc::clone(values);
        }
        let rising = if size(cards) == 1 { vec![cards as u32] } else { self.work_out(cards) };
        let values = Arc::new(Values::new(rising));
        self.known.insert(cards, Arc::clone(&values));
        values
    }

    /// Sorts and sheds repeats by way of a bitset. An illegal operation marks the value 0.
    fn work_out(&mut self, cards: Cards) -> Vec<u32> {
        let (mut seen, mut large_values) = (vec![0u64; USEFUL_END / 64 + 1], Vec::new());
        let keeps_large_values = size(cards) < HAND_SIZE - 1;
        let allowed = [Add, Multiply, Subtract, Divide].map(|operator| self.ops.has(operator));
        for (small, large) in splits(cards) {
            let (small, large) = (self.values(small), self.values(large));
            for &a in &small.rising {
                for &b in &large.rising {
                    let (low, high) = (a.min(b), a.max(b));
                    let results = [low + high, low * high, high - low, exact_quotient(high, low)];
                    for (result, allowed) in results.into_iter().zip(allowed) {
                        let result = result * u32::from(allowed);
                        let place = (result as usize).min(USEFUL_END);
                        seen[place / 64] |= 1 << (place % 64);
                        if keeps_large_values && place == USEFUL_END {
                            large_values.push(result);
                        }
                    }
                }
            }
        }
        seen[0] &= !1;
        seen[USEFUL_END / 64] &= !(1 << (USEFUL_END % 64));
        large_values.sort_unstable();
        large_values.dedup();
        let count = seen
            .iter()
            .filter(|&&word| word != 0)
            .map(|word| word.count_ones() as usize)
            .sum::<usize>();
        let mut rising = Vec::with_capacity(count + large_values.len());
        for (start, mut word) in (0..).step_by(64).zip(seen) {
            while word != 0 {
                rising.push(start + word.trailing_zeros());
                word &= word - 1;
            }
        }
        rising.extend(large_values);
        rising
    }
}

/// 0 if there is a remainder.
fn exact_quotient(dividend: u32, divisor: u32) -> u32 {
    dividend / divisor * u32::from(dividend.is_multiple_of(divisor))
}

fn size(cards: Cards) -> usize {
    cards.ilog2() as usize / 8 + 1
}

/// Each way to cut the cards in two, once, with the smaller part first.
fn splits(cards: Cards) -> impl Iterator<Item = (Cards, Cards)> {
    let (size, card) = (size(cards), cards.to_le_bytes());
    let part = move |mask: usize| {
        let places = (0..size).rev().filter(|place| mask >> place & 1 == 1);
        places.fold(0, |part, place| part << 8 | u64::from(card[place]))
    };
    let repeats = (1..size).filter(|&place| card[place] == card[place - 1]);
    let repeats = repeats.fold(0usize, |mask, place| mask | 1 << place);
    (1..(1usize << size) - 1)
        .filter(move |mask| {
            mask & repeats & !(mask << 1) == 0 && 2 * mask.count_ones() as usize <= size
        })
        .map(move |mask| (part(mask), part(!mask)))
        .filter(|(small, large)| small <= large)
}

/// The values below 1024 that have been made: some as bits, and some as flags.
struct Marks {
    /// Bit `v + lag` of `windows[lag]` stands for `v`, so that every shift moves whole bytes.
    windows: [[u8; WINDOW]; 8],
    flags: [u8; 8 * WINDOW],
}

impl Marks {
    /// Marks `value + shift` for each value.
    fn shifted(&mut self, values: &Bits, shift: isize) {
        let start = (8 * WINDOW as isize - shift) as usize;
        let source = &values[start / 8..][..WINDOW];
        self.windows[start % 8].iter_mut().zip(source).for_each(|(byte, more)| *byte |= more);
    }

    fn count(&self) -> u64 {
        let mut bytes = [0u8; WINDOW];
        for (lag, window) in self.windows.iter().enumerate() {
            for (byte, pair) in bytes.iter_mut().zip(window.windows(2)) {
                *byte |= (u16::from_le_bytes([pair[0], pair[1]]) >> lag) as u8;
            }
        }
        let marked = |target: usize| self.flags[target] | bytes[target / 8] >> (target % 8) & 1;
        (LOWEST..HIGHEST + 1).map(|target| u64::from(marked(target))).sum()
    }

    /// Values past the targets all land on the last flag.
    fn mark(&mut self, value: u32) {
        self.flags[(value as usize).min(self.flags.len() - 1)] = 1;
    }

    /// The smaller part has at most three cards, so `LAST * a` fits.
    fn combine(&mut self, ops: Ops, small: &Values, large: &Values) {
        const FIRST: u32 = LOWEST as u32;
        const LAST: u32 = HIGHEST as u32;
        let up_to = |most: u32| large.rising.iter().take_while(move |&&b| b <= most);
        let between = |least: u32, most: u32| {
            let start = large.rising.partition_point(|&b| b < least);
            large.rising[start..].iter().take_while(move |&&b| b <= most)
        };
        let largest = large.rising.last().copied().unwrap_or(0);
        for &a in &small.rising {
            // Multiplying or dividing by 1 makes what fewer cards do.
            if ops.has(Multiply) && a > 1 {
                up_to(LAST / a).for_each(|b| self.mark(a * b));
            }
            if ops.has(Divide) {
                up_to(a / FIRST).for_each(|&b| self.mark(exact_quotient(a, b)));
                if largest >= FIRST * a && a > 1 {
                    // Rounded up, the reciprocal is exact on multiples of `a`.
                    let reciprocal = (1u64 << 32).div_ceil(a.into());
                    for &b in between(FIRST * a, LAST * a) {
                        let quotient = ((u64::from(b) * reciprocal) >> 32) as u32;
                        self.mark(if quotient.wrapping_mul(a) == b { quotient } else { 0 });
                    }
                }
            }
            if ops.has(Add) && a <= LAST {
                self.shifted(&large.low, a as isize);
            }
            if ops.has(Subtract) && a <= LAST {
                self.shifted(&large.low, -(a as isize));
                if a > FIRST {
                    self.shifted(&large.mirrored, a as isize - (LOW_END as isize - 1));
                }
            } else if ops.has(Subtract) {
                between(a - LAST, a + LAST).for_each(|&b| self.mark(a.abs_diff(b)));
            }
        }
    }
}
