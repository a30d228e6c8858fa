//! Numbers the orders in which a pattern's labels can stand.
//!
//! An order is held in two halves, each read as a number. Its rank is the count of orders with an
//! earlier first half, plus the place of its second half among those that use the same labels.
//!
//! ```text
//! lane   0 1 2 3 4 5 6 7   8 9 . . . . 14 15
//! label  first half, 0s    second half, 0s
//! ```

use std::collections::HashMap;

use crate::lanes::{Base, Bytes, Lanes};

const SIGNPOST_EVERY: u32 = 256;

/// The numbers that the halves of an order spell.
pub(crate) type Key = [u32; 2];

/// How many tiles have each label.
type Counts = [u8; 16];

pub(super) struct Ranks {
    /// The number of orders.
    pub count: usize,
    base: Base,
    /// By the number that a half spells: its share of the rank.
    first_ranks: Vec<u32>,
    second_ranks: Vec<u16>,
    /// In order of rank.
    firsts: Vec<First>,
    /// For every so many ranks, the index in `firsts`.
    signposts: Vec<u32>,
    /// Second halves, with those that use the same labels together.
    seconds: Vec<u64>,
}

#[derive(Clone, Copy)]
struct First {
    labels: u64,
    /// The ranks of the orders that start this way.
    start: u32,
    end: u32,
    /// Where their second halves start in `seconds`.
    seconds: u32,
}

/// The lane that holds the label at `position` in an order of `len`.
pub(super) fn lane(position: usize, len: usize) -> usize {
    let first = len.div_ceil(2);
    if position < first { position } else { position - first + 8 }
}

/// The number of orders of `labels`.
pub(super) fn count_orders(labels: &[u8]) -> u64 {
    let mut counts = Counts::default();
    (1..).zip(labels).fold(1, |orders, (len, &label)| {
        counts[usize::from(label)] += 1;
        orders * len / u64::from(counts[usize::from(label)])
    })
}

/// About the most memory that the ranks of `labels` take.
pub(super) fn bytes(labels: &[u8]) -> u64 {
    let base = labels.iter().max().map_or(1, |&last| u64::from(last) + 1);
    let halves = base.pow(labels.len().div_ceil(2) as u32);
    32 * halves + 4 * count_orders(labels) / u64::from(SIGNPOST_EVERY)
}

impl Ranks {
    /// For up to 15 `labels`, which are numbered from 0.
    pub fn new(labels: &[u8]) -> Self {
        let mut counts = Counts::default();
        labels.iter().for_each(|&label| counts[usize::from(label)] += 1);
        let base = labels.iter().max().map_or(1, |&last| usize::from(last) + 1);
        let (first_len, second_len) = (labels.len().div_ceil(2), labels.len() / 2);
        let mut first_ranks = vec![0; base.pow(first_len as u32)];
        let mut second_ranks = vec![0; base.pow(second_len as u32)];
        let (mut firsts, mut seconds, mut count) = (Vec::new(), Vec::new(), 0_u32);
        let (mut groups, mut signposts) = (HashMap::new(), Vec::new());
        each_half(counts, base, first_len, (0, 0), &mut |left, (labels, number)| {
            let (start, len) = *groups.entry(left).or_insert_with(|| {
                let start = seconds.len();
                each_half(left, base, second_len, (0, 0), &mut |_, (labels, number)| {
                    second_ranks[number] = (seconds.len() - start) as u16;
                    seconds.push(labels);
                });
                (start as u32, (seconds.len() - start) as u32)
            });
            first_ranks[number] = count;
            signposts.resize((count + len).div_ceil(SIGNPOST_EVERY) as usize, firsts.len() as u32);
            firsts.push(First { labels, start: count, end: count + len, seconds: start });
            count += len;
        });
        let (count, base) = (count as usize, Base::new(base as u8));
        Self { count, base, first_ranks, second_ranks, firsts, signposts, seconds }
    }

    #[inline(always)]
    pub fn key<L: Lanes>(&self, order: Bytes) -> Key {
        L::halves(order, &self.base)
    }

    #[inline(always)]
    pub fn rank(&self, [first, second]: Key) -> u64 {
        u64::from(self.first_ranks[first as usize]) + u64::from(self.second_ranks[second as usize])
    }

    /// The order with `rank`.
    #[inline(always)]
    pub fn order(&self, rank: usize) -> Bytes {
        let rank = rank as u32;
        let mut index = self.signposts[(rank / SIGNPOST_EVERY) as usize] as usize;
        index += usize::from(self.firsts[index].end <= rank);
        while self.firsts[index].end <= rank {
            index += 1;
        }
        let first = self.firsts[index];
        let second = self.seconds[(first.seconds + rank - first.start) as usize];
        bytemuck::cast([first.labels.to_le(), second.to_le()])
    }
}

/// Visits each way to draw `len` more labels from `counts`, with the labels that are then left. A
/// half is given both as its bytes and as the number that they spell.
fn each_half(
    counts: Counts,
    base: usize,
    len: usize,
    half: (u64, usize),
    visit: &mut dyn FnMut(Counts, (u64, usize)),
) {
    if len == 0 {
        return visit(counts, half);
    }
    for label in (0..base).filter(|&label| counts[label] > 0) {
        let mut left = counts;
        left[label] -= 1;
        each_half(left, base, len - 1, (half.0 << 8 | label as u64, half.1 * base + label), visit);
    }
}
