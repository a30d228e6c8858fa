//! The learned rating of boards: its weights, and the tables in which a beam looks them up.
//! Lower is better. `docs/big-boards.md` describes the terms and their training.

#[cfg(any(test, feature = "fitting"))]
pub(super) mod definition;
pub(super) mod singles;
pub(super) mod terms;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "fitting"))]
pub mod training;

use std::sync::OnceLock;

use singles::Share;
use terms::{
    APART, APART_IN_GOAL, BEARINGS, DRIFTS, IN_SIGHT, Offset, TERMS, Term, UNITS, WALL, minus,
};

use super::window::MAX_SIDE;
use crate::Metric;

/// A board that rates this much higher is e times less likely to lead to the solution.
pub(super) const UNIT: f32 = 24.0;

/// A cell's *code* is its row times this plus its column, so two codes' difference tells an offset.
pub(super) const CODE_ROW: usize = 32;
/// What makes such a difference positive.
const NO_OFFSET: usize = (MAX_SIDE - 1) * (CODE_ROW + 1);
/// The entries for each class of [`APART_IN_GOAL`]. Unused lanes, which lie a row and a column
/// beyond any window, need the last few.
const PAIR_ROW: usize = 976;
/// Added to each half of an entry of [`Rating::pairs`], so that a sum of them never borrows.
pub(super) const PAIR_BIAS: u32 = 256;
/// The same for each quarter of an entry of [`Rating::outlook`].
pub(super) const OUTLOOK_BIAS: i16 = 128;

/// Room for every drift, in a power of two that spares bounds checks.
pub(super) const DRIFT_ROOM: usize = DRIFTS.next_power_of_two();

/// By axis, and by the drifts of the first and the second along it.
pub(super) type SideBySide = [[[i8; DRIFT_ROOM]; DRIFT_ROOM]; 2];

/// One set of weights, spread out for quick look-ups.
pub(super) struct Rating {
    weights: Vec<i8>,
    /// By [`pair_row`] plus the other tile's code less the tile's: how the pair's weight changes
    /// when the tile moves right, in the low half, and when it moves down, in the high half.
    pub pairs: Vec<u32>,
    pub neighbours: Box<SideBySide>,
    pub partners: Box<SideBySide>,
    /// By axis and four bearings. The low byte has the two cells that come first along the axis,
    /// and the high half of each byte has the cell that comes first across it.
    pub blocks: Box<[[i8; 1 << 16]; 2]>,
    /// By cell in sight and drift: 16 bits for each move, the first lowest.
    pub outlook: Box<[[u64; DRIFT_ROOM]; IN_SIGHT.len()]>,
}

/// Where [`Rating::pairs`] has two tiles whose homes are `apart`. With no offset it has no weights.
#[inline]
pub(super) fn pair_row(apart: Offset) -> u32 {
    (APART_IN_GOAL.class(apart) * PAIR_ROW + NO_OFFSET) as u32
}

impl Rating {
    /// The weights that come with the library.
    pub fn learned(metric: Metric) -> &'static Self {
        static RATINGS: [OnceLock<Rating>; 2] = [const { OnceLock::new() }; 2];
        let (rating, file): (_, &[u8]) = match metric {
            Metric::Single => (&RATINGS[0], include_bytes!("single.weights")),
            Metric::Multi => (&RATINGS[1], include_bytes!("multi.weights")),
        };
        rating.get_or_init(|| Self::new(bytemuck::cast_slice(file).to_vec()))
    }

    pub fn new(weights: Vec<i8>) -> Self {
        let terms = &*TERMS;
        assert_eq!(weights.len(), terms.count, "the weights were trained for other terms");
        let side_by_side = |term: &Term<3>, drifts| {
            let mut table: Box<SideBySide> = bytemuck::zeroed_box();
            for (axis, first, second) in triples([2, drifts, drifts]) {
                table[axis][first][second] = weights[term.at([first, second, axis])];
            }
            table
        };
        let mut blocks: Box<[[i8; 1 << 16]; 2]> = bytemuck::zeroed_box();
        for block in 0..BEARINGS.pow(4) {
            let [a, b, c, d] = [3, 2, 1, 0].map(|digit| block / BEARINGS.pow(digit) % BEARINGS);
            let block = a << 4 | b | c << 12 | d << 8;
            blocks[0][block] = weights[terms.blocks.at([a, c, b, d])];
            blocks[1][block] = weights[terms.blocks.at([a, b, c, d])];
        }
        let mut outlook: Box<[[u64; DRIFT_ROOM]; IN_SIGHT.len()]> = bytemuck::zeroed_box();
        for (cell, drift, step) in triples([IN_SIGHT.len(), DRIFTS, 4]) {
            let weight = i16::from(weights[terms.outlook.at([drift, cell, step])]);
            outlook[cell][drift] |= ((weight + OUTLOOK_BIAS) as u64) << (16 * step);
        }
        Self {
            pairs: pair_changes(&weights),
            neighbours: side_by_side(&terms.neighbours, DRIFTS),
            // A wall stands for a missing partner, which adds nothing.
            partners: side_by_side(&terms.partners, WALL),
            blocks,
            outlook,
            weights,
        }
    }

    pub fn sum(&self, shares: &[Share]) -> f32 {
        shares.iter().map(|&(number, times)| f32::from(self.weights[number]) * times).sum()
    }
}

fn triples([a, b, c]: [usize; 3]) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..a * b * c).map(move |index| (index / c / b, index / c % b, index % c))
}

fn pair_changes(weights: &[i8]) -> Vec<u32> {
    let mut changes = vec![PAIR_BIAS << 16 | PAIR_BIAS; APART_IN_GOAL.classes() * PAIR_ROW];
    // For each entry of a row, the classes before a move and after one along each axis.
    let classes: Vec<[usize; 3]> = (0..PAIR_ROW)
        .map(|code| {
            let apart =
                [code % CODE_ROW, code / CODE_ROW].map(|at| at as i32 + 1 - MAX_SIDE as i32);
            [apart, minus(apart, UNITS[0]), minus(apart, UNITS[1])].map(|apart| APART.class(apart))
        })
        .collect();
    for (goal, row) in changes.chunks_mut(PAIR_ROW).enumerate() {
        if APART_IN_GOAL.offset(goal) != [0, 0] {
            let weights: [i32; APART.classes()] =
                std::array::from_fn(|now| weights[TERMS.pairs.at([now, goal])].into());
            for (entry, &[before, right, down]) in row.iter_mut().zip(&classes) {
                let [right, down] = [right, down].map(|after| weights[after] - weights[before]);
                *entry = entry.wrapping_add_signed((down << 16) + right);
            }
        }
    }
    changes
}
