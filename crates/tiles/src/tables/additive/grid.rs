//! The frame in which tables are built, and sets of its cells as bits.

use crate::Size;

/// A frame that is no wider than it is high, so that a sliding tile passes as few others as it can.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub size: Size,
    /// Every cell.
    pub all: u32,
    first_column: u32,
    /// The dark squares of a chessboard.
    dark: u32,
}

impl Grid {
    /// The grid that serves boards of `size`.
    pub fn new(size: Size) -> Self {
        let (width, height) = (size.width().min(size.height()), size.width().max(size.height()));
        let cells_where = |test: &dyn Fn(usize) -> bool| {
            (0..size.cells()).filter(|&cell| test(cell)).map(|cell| 1 << cell).sum()
        };
        Self {
            size: Size::new(width, height).expect("the same sides"),
            all: cells_where(&|_| true),
            first_column: cells_where(&|cell| cell % width == 0),
            dark: cells_where(&|cell| (cell % width + cell / width) % 2 == 1),
        }
    }

    /// Every way to lay a board of `size` on this grid, as the grid's cell for each of the board's.
    pub fn placements(&self, size: Size) -> Vec<Vec<usize>> {
        let (width, height) = (self.size.width(), self.size.height());
        let place = |way: usize, cell: usize| {
            let (column, row) = (cell % size.width(), cell / size.width());
            let (x, y) = if way & 4 == 0 { (column, row) } else { (row, column) };
            let x = if way & 1 == 0 { x } else { width - 1 - x };
            let y = if way & 2 == 0 { y } else { height - 1 - y };
            y * width + x
        };
        (0..8)
            .filter(|way| width == if way & 4 == 0 { size.width() } else { size.height() })
            .map(|way| (0..size.cells()).map(|cell| place(way, cell)).collect())
            .collect()
    }

    /// The cells next to any of `cells`.
    pub fn beside(&self, cells: u32) -> u32 {
        let width = self.size.width();
        let across = (cells << 1 & !self.first_column) | (cells & !self.first_column) >> 1;
        (across | cells << width | cells >> width) & self.all
    }

    /// The cells that a blank at `blank` can reach without moving the tiles on `occupied`.
    pub fn region(&self, occupied: u32, blank: usize) -> u32 {
        let mut region = 1 << blank;
        loop {
            let grown = (region | self.beside(region)) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The regions into which `occupied` cuts the other cells, by their first cells.
    pub fn regions(&self, occupied: u32) -> impl Iterator<Item = u32> {
        let mut rest = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, members(rest).next()?);
            rest &= !region;
            Some(region)
        })
    }

    /// Each move of a tile on `occupied` into `region`, as the cells `(from, to)`.
    pub fn slides(&self, occupied: u32, region: u32) -> impl Iterator<Item = (usize, usize)> {
        members(self.beside(region) & occupied).flat_map(move |from| {
            members(self.beside(1 << from) & region).map(move |to| (from, to))
        })
    }

    /// 0 or 1. It flips whenever one of the tiles on `occupied` moves.
    pub fn colour(&self, occupied: u32) -> u32 {
        (occupied & self.dark).count_ones() % 2
    }
}

/// The cells of a set, in reading order.
pub(super) fn members(mut cells: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then_some(cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        first
    })
}

/// How many of `cells` come before `cell`.
pub(super) fn place_of(cell: usize, cells: u32) -> usize {
    (cells & ((1 << cell) - 1)).count_ones() as usize
}
