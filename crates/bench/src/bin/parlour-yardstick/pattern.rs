//! One pattern's table: the fewest moves of its own tiles that bring them home.
//!
//! The table has a row for each set of cells that the tiles may fill, and in it an entry for each
//! order in which they may be read from those cells.

use std::collections::HashMap;

use crate::frame::{members, neighbours};

/// A set of cells is numbered by two look-ups: for this many first cells, and for the rest.
const LOW_CELLS: u32 = 12;
const LOW_MASK: u32 = (1 << LOW_CELLS) - 1;
const UNKNOWN: u8 = u8::MAX;

fn factorial(n: usize) -> usize {
    (1..=n).product()
}

/// What it adds to the number of an order that these two of the pattern's tiles are read the wrong
/// way round. Summed over such pairs, it gives each order a number of its own (a Lehmer code).
pub fn inversion_worth(one: usize, other: usize) -> usize {
    factorial(one.max(other))
}

pub fn order_number(order: &[usize]) -> usize {
    let pairs = (0..order.len()).flat_map(|at| order[..at].iter().map(move |&it| (it, order[at])));
    pairs.filter(|(first, later)| first > later).map(|(a, b)| inversion_worth(a, b)).sum()
}

pub struct Table {
    /// Where the rows start whose sets have these later cells.
    high_start: Vec<u32>,
    /// How far from there the row starts that has these first cells.
    low_start: Vec<u32>,
    moves: Vec<u8>,
}

/// The tiles' cells, and the cells that the blank can reach without moving them.
type Place = (u32, u32);

/// A tile's move to another place. It takes the tile from one position in the order to another.
struct Step {
    place: u32,
    positions: [u8; 2],
}

impl Table {
    pub fn moves(&self, cells: u32, order: u32) -> u8 {
        self.moves[self.row(cells) + order as usize]
    }

    fn row(&self, cells: u32) -> usize {
        let (high, low) = ((cells >> LOW_CELLS) as usize, (cells & LOW_MASK) as usize);
        (self.high_start[high] + self.low_start[low]) as usize
    }

    fn empty(cells: usize, tiles: usize) -> Self {
        let (row, mut lengths) = (factorial(tiles) as u32, [0; 32]);
        let mut low_start = Vec::new();
        for low in 0..=LOW_MASK & ((1 << cells) - 1) {
            let length = &mut lengths[low.count_ones() as usize];
            low_start.push(*length);
            *length += row;
        }
        let (mut high_start, mut total) = (Vec::new(), 0);
        for high in 0..1_u32 << cells.saturating_sub(LOW_CELLS as usize) {
            high_start.push(total);
            total += tiles.checked_sub(high.count_ones() as usize).map_or(0, |low| lengths[low]);
        }
        Self { high_start, low_start, moves: vec![UNKNOWN; total as usize] }
    }

    /// Searches breadth first from the goal, with a bit for each order at each place. The search
    /// knows where the blank is, and the table keeps the least for any such place.
    pub fn build<const CELLS: usize>(homes: u32) -> Self {
        let tiles = homes.count_ones() as usize;
        let (places, reorders) = (places::<CELLS>(homes), reorders(tiles));
        let mut table = Self::empty(CELLS, tiles);
        let words = factorial(tiles).div_ceil(64);
        let [mut seen, mut level, mut next] = [(); 3].map(|()| vec![0_u64; places.len() * words]);
        level[0] = 1;
        let (mut orders, mut depth) = (Vec::new(), 0);
        while level.iter().any(|&word| word != 0) {
            let bitsets = level.chunks_mut(words).zip(seen.chunks_mut(words));
            for ((cells, steps), (fresh, seen)) in places.iter().zip(bitsets) {
                orders.clear();
                for (at, (fresh, seen)) in fresh.iter_mut().zip(seen).enumerate() {
                    *fresh &= !*seen;
                    *seen |= *fresh;
                    orders.extend(members(*fresh).map(|bit| at * 64 + bit));
                }
                if orders.is_empty() {
                    continue;
                }
                let row = table.row(*cells);
                for &order in &orders {
                    table.moves[row + order] = table.moves[row + order].min(depth);
                }
                for &Step { place, positions: [from, to] } in steps {
                    let reached = &mut next[place as usize * words..][..words];
                    if from == to {
                        reached.iter_mut().zip(&*fresh).for_each(|(word, fresh)| *word |= fresh);
                        continue;
                    }
                    let reorder = &reorders[usize::from(from) * tiles + usize::from(to)];
                    for order in orders.iter().map(|&order| usize::from(reorder[order])) {
                        reached[order / 64] |= 1 << (order % 64);
                    }
                }
                fresh.fill(0);
            }
            std::mem::swap(&mut level, &mut next);
            depth += 1;
        }
        table
    }
}

/// The cells and the steps of every place that can be reached, with the goal's first.
fn places<const CELLS: usize>(homes: u32) -> Vec<(u32, Vec<Step>)> {
    let place = |cells: u32, blank: usize| -> Place {
        let (mut region, mut edge) = (0, 1_u32 << blank);
        while edge != 0 {
            region |= edge;
            let around = members(edge.into()).flat_map(neighbours::<CELLS>);
            edge = around.fold(0, |bits, cell| bits | 1 << cell) & !(cells | region);
        }
        (cells, region)
    };
    let position = |cells: u32, cell: usize| (cells & ((1 << cell) - 1)).count_ones() as u8;
    let mut found = vec![place(homes, CELLS - 1)];
    let mut numbers = HashMap::from([(found[0], 0)]);
    let mut places = Vec::new();
    while let Some(&(cells, region)) = found.get(places.len()) {
        let mut steps = Vec::new();
        for from in members(cells.into()) {
            for to in neighbours::<CELLS>(from).filter(|&to| region >> to & 1 == 1) {
                let after = place(cells ^ 1 << from ^ 1 << to, from);
                let number = *numbers.entry(after).or_insert_with(|| {
                    found.push(after);
                    found.len() as u32 - 1
                });
                let positions = [position(cells, from), position(after.0, to)];
                steps.push(Step { place: number, positions });
            }
        }
        places.push((cells, steps));
    }
    places
}

/// For each position that a tile leaves and each that it takes: what becomes of every order.
fn reorders(tiles: usize) -> Vec<Vec<u16>> {
    let order_with = |number: usize| {
        let mut order = Vec::new();
        for tile in 0..tiles {
            order.insert(tile - number / factorial(tile) % (tile + 1), tile);
        }
        order
    };
    let reorder = |from: usize, to: usize| {
        let moved = |mut order: Vec<usize>| {
            let tile = order.remove(from);
            order.insert(to, tile);
            order_number(&order) as u16
        };
        (0..factorial(tiles)).map(order_with).map(moved).collect()
    };
    (0..tiles * tiles).map(|both| reorder(both / tiles, both % tiles)).collect()
}
