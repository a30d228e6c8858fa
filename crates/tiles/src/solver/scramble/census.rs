//! How many different boards a way of mixing can give.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Scrambler, onward_moves};
use crate::request::Budget;
use crate::{Board, Move};

/// With this many times the boards that are wanted, repeats are rare enough to draw again.
pub(super) const PLENTY: u64 = 8;
/// A list that would take more bytes is given up.
pub(super) const MAX_LIST_BYTES: u64 = 128 << 20;

/// Two boards that share one would only make the second be drawn again.
pub(super) fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// How many boards that look different can reach `goal`, unless that overflows.
pub(super) fn all_boards(goal: &Board) -> Option<u64> {
    let size = goal.size();
    if size.width() == 1 || size.height() == 1 {
        return Some(size.cells() as u64);
    }
    let (mut orders, mut counts) = (1_u64, FxHashMap::default());
    for (cell, label) in goal.labels().enumerate() {
        let alike = counts.entry(label).or_insert(0);
        *alike += 1;
        orders = orders.checked_mul(cell as u64 + 1)? / *alike;
    }
    // To swap two alike tiles changes the parity and nothing else.
    Some(if counts.len() < size.cells() { orders } else { orders / 2 })
}

/// Every board on which a walk of `steps` from `goal` can end. `None` if there are plenty for
/// `wanted`, or too many to list.
pub(super) fn walk_ends(
    goal: &Board,
    steps: usize,
    wanted: u64,
    budget: &Budget,
) -> Option<Vec<Board>> {
    // A layer and the next, which may be three times as large, each with its fingerprints.
    let bytes_each = 4 * (size_of_val(goal.tiles()) + 2 * size_of::<Board>()) as u64;
    let most = wanted.saturating_mul(PLENTY).min(MAX_LIST_BYTES.min(budget.memory) / bytes_each);
    // Each walk so far, as its board and the move that would undo its last. A board has four at
    // most, and they never get fewer.
    let mut walks = vec![(goal.clone(), None)];
    let (mut left, mut walked) = (Some(steps).filter(|&steps| steps <= Scrambler::MAX_STEPS)?, 0);
    // The layers of a small puzzle soon repeat, and Brent's method finds the period.
    let mut landmark = None;
    while left > 0 {
        let digest;
        (walks, digest) = walk_on(&walks);
        if walks.len() as u64 > most || budget.check().is_err() {
            return None;
        }
        (left, walked) = (left - 1, walked + 1_usize);
        match landmark {
            Some((then, same)) if same == digest => left %= walked - then,
            _ if walked.is_power_of_two() => landmark = Some((walked, digest)),
            _ => {}
        }
    }
    let mut seen = FxHashSet::default();
    let boards = walks.into_iter().map(|(board, _)| board);
    Some(boards.filter(|board| seen.insert(fingerprint(board))).collect())
}

/// The walks that are one step longer, and a fingerprint of them all in any order.
fn walk_on(walks: &[(Board, Option<Move>)]) -> (Vec<(Board, Option<Move>)>, u64) {
    let (mut longer, mut seen) = (Vec::new(), FxHashSet::default());
    for (board, back) in walks {
        let onward = onward_moves(board, *back);
        let turn_back = back.filter(|_| onward.clone().next().is_none());
        for step in onward.chain(turn_back) {
            let mut walk = (board.clone(), Some(step.opposite()));
            walk.0.slide(step);
            if seen.insert(fingerprint(&walk)) {
                longer.push(walk);
            }
        }
    }
    // Only a 1x1 board has no move at all.
    if longer.is_empty() {
        longer = walks.to_vec();
    }
    (longer, seen.into_iter().fold(0, u64::wrapping_add))
}
