//! The part of a board that one beam works on, and the tables that score its moves.
//!
//! A cell's *place* is a byte, with its row in the high half and its column in the low one. A beam
//! holds a board as the place of each tile, then [`NOWHERE`] as filling, and last the blank's
//! place. Tiles are numbered in the reading order of the cells where they start.

use super::aims::Aim;
use super::grid::{AXES, Area, Cell, Grid, after, coordinates};
use super::rating::terms::{DRIFT, Offset, WALL, minus};
use super::rating::{Rating, pair_row};
use super::settling::Settling;
use crate::Move;
use crate::lanes::{Bytes, Lanes, MAX_WIDTH};

/// A score's low byte counts the required tiles that are not home. The estimate is above it.
pub(super) const ESTIMATE_SHIFT: u32 = 8;
/// The most cells of a window, and its longest side.
pub(super) const MAX_CELLS: usize = 127;
pub(super) const MAX_SIDE: usize = 15;
/// Room for every tile and the blank.
pub(super) const TILES: usize = MAX_CELLS + 1;
/// No tile has this number.
pub(super) const NO_TILE: u8 = MAX_CELLS as u8;
/// No window has this place.
pub(super) const NOWHERE: u8 = u8::MAX;
pub(super) const PLACE_ROW: usize = 16;

pub(super) fn is_done(score: i32) -> bool {
    score as u8 == 0
}

#[cfg(any(test, feature = "fitting"))]
pub(super) fn estimate(score: i32) -> i32 {
    score >> ESTIMATE_SHIFT
}

pub(super) fn to_score(cost: f32) -> i32 {
    // Adding this leaves the nearest integer in the low bits. Unlike a cast, it vectorises.
    const ROUNDER: f32 = (3 << 22) as f32;
    let rounded = (cost + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits());
    (rounded << ESTIMATE_SHIFT).cast_signed()
}

#[cfg(any(test, feature = "fitting"))]
#[inline]
pub(super) fn offset_of(place: u8) -> Offset {
    [place % PLACE_ROW as u8, place / PLACE_ROW as u8].map(i32::from)
}

/// Where a blank at `place` goes by the move `Move::ALL[step]`.
#[inline(always)]
pub(super) fn beside(place: u8, step: usize) -> u8 {
    place.wrapping_add_signed([PLACE_ROW as i8, -(PLACE_ROW as i8), 1, -1][step % 4])
}

/// A bit for each of the first 64 tiles that is at different places on two boards.
#[inline(always)]
pub(super) fn moved<L: Lanes>(first: &[Bytes], second: &[Bytes]) -> u64 {
    let mut bits = 0;
    for (chunk, (first, second)) in first.iter().zip(second).take(4).enumerate() {
        bits |= u64::from(L::unequal(*first, *second)) << (16 * chunk);
    }
    bits
}

/// The tables for one area and aim.
pub(super) struct Window<'a> {
    pub rating: &'a Rating,
    pub start: Vec<u8>,
    /// The score of `start`.
    pub score: i32,
    /// The number of tiles, rounded up to whole vectors.
    pub lanes: usize,
    /// By the blank's place, a bit for each move that no wall or lock forbids.
    pub legal: [u8; 256],
    /// By place, its position in reading order.
    pub cells: [u8; 256],
    /// By tile and that position.
    pub costs: Vec<[i32; TILES]>,
    /// By tile and place. Numbers that no tile has are walls.
    pub drifts: Box<[[u8; 256]; TILES]>,
    /// By tile and then by lane, the [`pair_row`] of the two.
    pub pair_rows: Vec<u32>,
    /// By tile and move, the tile whose home is that move from its own, or else [`NO_TILE`].
    pub partners: [[u8; 4]; TILES],
    pub settling: Settling,
}

impl<'a> Window<'a> {
    pub fn new(grid: &Grid, area: &Area, aim: &impl Aim, rating: &'a Rating) -> Self {
        let local =
            |cell| AXES.map(|axis| coordinates(cell)[axis] as i32 - area.0[axis].start as i32);
        let place = |cell| (local(cell)[1] * PLACE_ROW as i32 + local(cell)[0]) as u8;
        let (mut start, tiles): (Vec<u8>, Vec<Cell>) =
            grid.tiles_in(area).map(|(cell, tile)| (place(cell), tile)).unzip();
        start.resize(area.count().next_multiple_of(size_of::<Bytes>()) - 1, NOWHERE);
        start.push(place(grid.blank));
        let mut window = Self {
            rating,
            start,
            score: aim.sink().is_none().into(),
            lanes: tiles.len().next_multiple_of(MAX_WIDTH),
            legal: [0; 256],
            cells: [0; 256],
            costs: vec![[0; TILES]; tiles.len()],
            drifts: bytemuck::zeroed_box(),
            pair_rows: Vec::new(),
            partners: [[NO_TILE; 4]; TILES],
            settling: Settling::new(area, &tiles, aim),
        };
        for (index, cell) in area.cells().enumerate() {
            let is_free = |next| area.contains(next) && !grid.locked[next];
            let bits = Move::ALL.map(|step| u8::from(is_free(after(cell, step))) << step as u8);
            window.legal[usize::from(place(cell))] = bits.iter().sum();
            window.cells[usize::from(place(cell))] = index as u8;
        }
        let homes: Vec<Offset> = tiles.iter().map(|&tile| local(tile)).collect();
        window.fill_costs(grid, area, aim);
        window.fill_drifts(&homes, area.side(1));
        window.fill_pairs(&homes);
        window.fill_partners(grid, area, &tiles);
        window
    }

    fn fill_costs(&mut self, grid: &Grid, area: &Area, aim: &impl Aim) {
        // Flat arrays let the loop over them use vector instructions.
        let [mut columns, mut rows, mut blank_costs] = [[0.0; TILES]; 3];
        for (index, cell) in area.cells().enumerate() {
            let place = coordinates(cell).map(|at| at as f32);
            ([columns[index], rows[index]], blank_costs[index]) = (place, aim.blank_cost(place));
        }
        let cells = area.count().min(TILES);
        for ((cell, tile), costs) in grid.tiles_in(area).zip(&mut self.costs) {
            let (cost, required) = (aim.tile_cost(tile), i32::from(aim.requires(tile)));
            // A tile takes the cell that the blank leaves, so it can carry the blank's cost too.
            for (at, entry) in costs[..cells].iter_mut().enumerate() {
                *entry = to_score(cost([columns[at], rows[at]]) - blank_costs[at]) + required;
            }
            if let Some(home) = area.index(tile) {
                costs[home] -= required;
            }
            self.score += required * i32::from(cell != tile);
        }
    }

    fn fill_drifts(&mut self, homes: &[Offset], height: usize) {
        self.drifts[homes.len()..].as_flattened_mut().fill(WALL as u8);
        for (drifts, &[home_x, home_y]) in self.drifts.iter_mut().zip(homes) {
            let across: [u8; PLACE_ROW] =
                std::array::from_fn(|x| DRIFT.rank(x as i32 - home_x) as u8);
            for (y, row) in drifts.as_chunks_mut().0[..height].iter_mut().enumerate() {
                let down = (DRIFT.rank(y as i32 - home_y) * DRIFT.side()) as u8;
                *row = across.map(|across| down + across);
            }
        }
    }

    fn fill_pairs(&mut self, homes: &[Offset]) {
        self.pair_rows = vec![pair_row([0, 0]); homes.len() * self.lanes];
        for (rows, &home) in self.pair_rows.chunks_mut(self.lanes.max(1)).zip(homes) {
            for (row, &other) in rows.iter_mut().zip(homes) {
                *row = pair_row(minus(other, home));
            }
        }
    }

    fn fill_partners(&mut self, grid: &Grid, area: &Area, tiles: &[Cell]) {
        let blank = area.index(grid.blank).expect("the area holds the blank");
        for (partners, &tile) in self.partners.iter_mut().zip(tiles) {
            *partners = Move::ALL.map(|step| {
                // What is not a tile's name is in no cell of any area.
                let index = area.index(grid.cell_of(after(tile, step)));
                let index = index.filter(|_| after(tile, step) != grid.blank_home);
                index.map_or(NO_TILE, |index| (index - usize::from(index > blank)) as u8)
            });
        }
    }
}
