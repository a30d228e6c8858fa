//! The rating of a whole board, term by term. Training follows it, and the tests hold the beam's
//! move-by-move sums against it.

use super::singles::{Field, Share, distance_shares};
use super::terms::{
    APART, APART_IN_GOAL, BLANK, CORNERS, DRIFT, IN_SIGHT, Offset, TERMS, UNITS, WALL, bearing,
    minus,
};
use crate::search::anytime::grid::{AXES, Area, Grid, coordinates};
use crate::search::anytime::window::{MAX_SIDE, offset_of};

/// A window on a board that is being solved. Its methods take a board as a beam holds it.
pub struct Definition {
    /// All cells count from the window's first.
    field: Field,
    sides: [i32; 2],
    /// By tile.
    homes: Vec<Offset>,
    /// By place and other place, the class of how they lie [`APART`].
    apart: Vec<[u8; 256]>,
    /// By tile and earlier tile, the same for their homes.
    apart_in_goal: Vec<Vec<u8>>,
}

/// Something for each cell, and for a wide wall round them.
struct Cells<T>([[T; 2 * MAX_SIDE]; 2 * MAX_SIDE]);

impl<T: Copy> Cells<T> {
    fn new(wall: T) -> Self {
        Self([[wall; 2 * MAX_SIDE]; 2 * MAX_SIDE])
    }

    fn at(&mut self, cell: Offset) -> &mut T {
        let [x, y] = cell.map(|at| (at + MAX_SIDE as i32 / 2) as usize);
        &mut self.0[y][x]
    }
}

fn plus(cell: Offset, offset: Offset) -> Offset {
    minus(cell, offset.map(|along| -along))
}

impl Definition {
    /// No tile's home may be more than seven cells outside `area`.
    pub fn new(grid: &Grid, area: &Area) -> Self {
        let origin = AXES.map(|axis| area.0[axis].start as i32);
        let local = |cell| minus(coordinates(cell).map(|at| at as i32), origin);
        let corners = Field::new(&grid.open, grid.blank_home).corners.map(|at| minus(at, origin));
        let field = Field { corners, sink: local(grid.blank_home) };
        let sides = AXES.map(|axis| area.side(axis) as i32);
        let homes: Vec<Offset> = grid.tiles_in(area).map(|(_, tile)| local(tile)).collect();
        let apart = (0..=u8::MAX).map(|place| {
            std::array::from_fn(|other| {
                APART.class(minus(offset_of(other as u8), offset_of(place))) as u8
            })
        });
        let apart_in_goal = homes.iter().enumerate().map(|(tile, &home)| {
            homes[..tile]
                .iter()
                .map(|&other| APART_IN_GOAL.class(minus(other, home)) as u8)
                .collect()
        });
        Self { field, sides, apart: apart.collect(), apart_in_goal: apart_in_goal.collect(), homes }
    }

    /// Each tile's home and cell, and the blank's cell.
    fn read(&self, board: &[u8]) -> (Vec<(Offset, Offset)>, Offset) {
        let cells = board.iter().map(|&place| offset_of(place));
        (self.homes.iter().copied().zip(cells).collect(), offset_of(board[board.len() - 1]))
    }

    /// Visits the terms of the move `step` from `parent`.
    pub fn outlook(&self, parent: &[u8], step: usize, mut visit: impl FnMut(Share)) {
        let ((tiles, blank), mut drifts) = (self.read(parent), Cells::new(WALL as u8));
        for (home, cell) in tiles {
            *drifts.at(cell) = DRIFT.class(minus(cell, home)) as u8;
        }
        for (cell, offset) in IN_SIGHT.into_iter().enumerate() {
            visit((TERMS.outlook.at([(*drifts.at(plus(blank, offset))).into(), cell, step]), 1.0));
        }
    }

    /// Visits the terms of `tile` alone, at `place`. Any number past the last tile is the blank.
    pub fn single(&self, tile: usize, place: u8, mut visit: impl FnMut(Share)) {
        let cell = offset_of(place);
        let Some(&home) = self.homes.get(tile) else {
            return self.field.blank_shares(cell).into_iter().for_each(visit);
        };
        distance_shares(minus(cell, home)).into_iter().for_each(&mut visit);
        self.field.home_shares(home, minus(cell, home)).into_iter().for_each(visit);
    }

    /// Visits all the other terms.
    pub fn joint(&self, board: &[u8], mut visit: impl FnMut(Share)) {
        let (terms, (tiles, blank)) = (&*TERMS, self.read(board));
        let mut count = |number| visit((number, 1.0));
        let (mut by_cell, mut by_home) = (Cells::new(WALL as u8), Cells::new(None));
        for (tile, &(home, cell)) in tiles.iter().enumerate() {
            let drift = DRIFT.class(minus(cell, home)) as u8;
            (*by_cell.at(cell), *by_home.at(home)) = (drift, Some(drift));
            let apart = &self.apart[usize::from(board[tile])];
            for (&other, &goal) in board.iter().zip(&self.apart_in_goal[tile]) {
                count(terms.pairs.at([apart[usize::from(other)], goal].map(usize::from)));
            }
        }
        let [columns, rows] = self.sides;
        let cells = |first| (first..rows).flat_map(move |y| (first..columns).map(move |x| [x, y]));
        for cell in cells(-1) {
            let mut drift = |cell| (cell != blank).then(|| usize::from(*by_cell.at(cell)));
            for (axis, next) in UNITS.map(|unit| plus(cell, unit)).into_iter().enumerate() {
                if let (Some(first), Some(second)) = (drift(cell), drift(next)) {
                    count(terms.neighbours.at([first, second, axis]));
                }
            }
            let block = CORNERS.map(|corner| drift(plus(cell, corner)).map_or(BLANK, bearing));
            count(terms.blocks.at(block));
        }
        for &(home, cell) in &tiles {
            for (axis, unit) in UNITS.into_iter().enumerate() {
                if let (Some(first), Some(second)) =
                    (*by_home.at(home), *by_home.at(plus(home, unit)))
                {
                    count(terms.partners.at([first.into(), second.into(), axis]));
                }
            }
            let is_further = |&other: &Offset| {
                let (inward, outward) = (minus(self.field.sink, home), minus(other, home));
                inward[0] * outward[0] <= 0 && inward[1] * outward[1] <= 0
            };
            let is_home = |other| *by_home.at(other) == Some(DRIFT.class([0, 0]) as u8);
            if home == cell && cells(0).filter(is_further).all(is_home) {
                count(self.field.settled_share(home).0);
            }
        }
    }
}
