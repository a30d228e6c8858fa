//! Ranks for the orders in which a pattern's tiles can stand, read row by row.
//!
//! The tiles are labelled 0, 1, 2, ... by their homes. Digit `t` of a rank counts the smaller
//! labels after label `t`, and weighs `t!`. The order at home has rank 0.
//!
//! The 24 orders that differ only in their four smallest labels are neighbours, and form a *block*.
//! A move takes each block whole to another, and *twists* the orders in it only when one of those
//! four tiles passes another. So moves need tables for blocks alone, which stay in the cache. An
//! order is written `block << 5 | place in the block`, and a move's entry `block << 5 | twist`.

use super::capacity::MAX_TILES;

pub(super) const FACTORIAL: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];
pub(super) const BLOCK: usize = 24;
/// The entries of the table of twists, which is read at `twist << 5 | place in the block`.
pub(super) const TWISTS: usize = BLOCK << 5;

pub(super) fn blocks(tiles: usize) -> usize {
    FACTORIAL[tiles].div_ceil(BLOCK)
}

/// How an order of labels is written.
pub(super) fn encode(order: &[usize]) -> usize {
    let weigh = |(place, &label): (usize, &usize)| {
        order[place..].iter().filter(|&&later| later < label).count() * FACTORIAL[label]
    };
    split(order.iter().enumerate().map(weigh).sum())
}

fn split(rank: usize) -> usize {
    (rank / BLOCK) << 5 | (rank % BLOCK)
}

fn unrank(mut rank: usize, tiles: usize) -> Vec<usize> {
    let mut order = Vec::with_capacity(tiles);
    for label in 0..tiles {
        order.insert(label - rank % (label + 1), label);
        rank /= label + 1;
    }
    order
}

/// A twist is named for what it makes of a block's first order, which settles all the others.
pub(super) fn tabulate_twists(twisted: &mut [u32]) {
    let orders: Vec<_> = (0..BLOCK).map(|rank| unrank(rank, 4)).collect();
    for (twist, sources) in orders.iter().enumerate() {
        for (place, order) in orders.iter().enumerate() {
            twisted[twist << 5 | place] = encode(&[0, 1, 2, 3].map(|at| order[sources[at]])) as u32;
        }
    }
}

/// Fills `moved[(from * tiles + to) * blocks + block]` with what becomes of the block when the
/// tile at place `from` moves to place `to`.
pub(super) fn tabulate_moves(moved: &mut [u32], tiles: usize) {
    let blocks = blocks(tiles);
    for block in 0..blocks {
        let order = unrank(block * BLOCK, tiles);
        // What the rank gains when `tile` goes from just before `passed` to just after it.
        let gain = |tile: usize, passed: usize| match tile < passed {
            true => FACTORIAL[passed] as isize,
            false => -(FACTORIAL[tile] as isize),
        };
        for (from, &tile) in order.iter().enumerate() {
            let mut rank = (block * BLOCK) as isize;
            rank -= order[..from].iter().map(|&passed| gain(tile, passed)).sum::<isize>();
            let mut others = order.iter().filter(|&&other| other != tile);
            for to in 0..tiles {
                moved[(from * tiles + to) * blocks + block] = split(rank as usize) as u32;
                rank += others.next().map_or(0, |&passed| gain(tile, passed));
            }
        }
    }
}
