//! Ranks for the orders in which a pattern's tiles can stand, read row by row.
//!
//! The tiles are labelled 0, 1, 2, ... by their homes. Digit `t` of a rank counts the smaller
//! labels after label `t`, and weighs `t!`. The order at home has rank 0.

use super::MAX_TILES;

pub(super) const FACTORIAL: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

pub(super) fn rank(order: &[usize]) -> usize {
    let weigh = |(place, &label): (usize, &usize)| {
        order[place..].iter().filter(|&&later| later < label).count() * FACTORIAL[label]
    };
    order.iter().enumerate().map(weigh).sum()
}

fn unrank(mut rank: usize, tiles: usize) -> [usize; MAX_TILES] {
    let mut order = [0; MAX_TILES];
    for label in 1..tiles {
        let place = label - rank % (label + 1);
        rank /= label + 1;
        for later in (place..label).rev() {
            order[later + 1] = order[later];
        }
        order[place] = label;
    }
    order
}

/// Fills `moved[(from * tiles + to) * tiles! + rank]` with the rank after the tile at place `from`
/// moves to place `to`, for each move that passes at least one tile and at most `reach`.
pub(super) fn tabulate(moved: &mut [u16], tiles: usize, reach: usize) {
    let orders = FACTORIAL[tiles];
    for rank in 0..orders {
        let order = unrank(rank, tiles);
        for from in 0..tiles {
            let (tile, mut after) = (order[from], rank);
            for to in (from + 1..tiles).take(reach) {
                let passed = order[to];
                after =
                    if tile < passed { after + FACTORIAL[passed] } else { after - FACTORIAL[tile] };
                moved[(from * tiles + to) * orders + rank] = after as u16;
                moved[(to * tiles + from) * orders + after] = rank as u16;
            }
        }
    }
}
