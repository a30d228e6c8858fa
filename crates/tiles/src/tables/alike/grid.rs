//! Rows and columns alike, as the lines along which tiles are pushed.

use super::ranks::lane;
use crate::lanes::{Bytes, NOTHING};
use crate::{Move, Size};

/// The direction of a push: along a row or along a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Row,
    Column,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Row, Self::Column];

    /// The axis along which `step` slides a tile.
    pub fn of(step: Move) -> Self {
        if matches!(step, Move::Left | Move::Right) { Self::Row } else { Self::Column }
    }

    /// The move that takes the blank to the next position along it, and the one that takes it back.
    pub fn moves(self) -> [Move; 2] {
        [[Move::Left, Move::Right], [Move::Up, Move::Down]][self as usize]
    }

    /// The axis after `turns` changes of direction.
    #[inline]
    pub fn turned(self, turns: usize) -> Self {
        Self::BOTH[(self as usize + turns) % 2]
    }
}

/// A frame of up to 16 cells. Along an axis, a cell is at some position in some line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub width: usize,
    pub height: usize,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        Self { width: size.width(), height: size.height() }
    }

    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// The cells in each line.
    #[inline]
    pub fn len(self, axis: Axis) -> usize {
        [self.width, self.height][axis as usize]
    }

    pub fn lines(self, axis: Axis) -> usize {
        self.len(axis.turned(1))
    }

    /// The frame whose rows are this one's lines along `axis`.
    pub fn with_rows_along(self, axis: Axis) -> Self {
        Self { width: self.len(axis), height: self.lines(axis) }
    }

    #[inline]
    pub fn cell(self, axis: Axis, line: usize, position: usize) -> usize {
        match axis {
            Axis::Row => line * self.width + position,
            Axis::Column => position * self.width + line,
        }
    }

    /// The line and position of `cell`.
    #[inline]
    pub fn place(self, axis: Axis, cell: usize) -> (usize, usize) {
        let (row, column) = (cell / self.width, cell % self.width);
        if axis == Axis::Row { (row, column) } else { (column, row) }
    }

    /// The indices that pick the order that names a board's class along `axis`: the tiles row by
    /// row, once the blank is pushed to the end of its line. Since both axes read by rows, classes
    /// that lie together in a table have neighbours that lie together, which keeps a build in cache.
    pub fn reading(self, axis: Axis, blank: usize) -> Bytes {
        let pushed = self.push(axis, blank, self.len(axis) - 1);
        let cells = pushed[..self.cells()].iter().filter(|&&cell| usize::from(cell) != blank);
        let mut indices = [NOTHING; 16];
        for (position, &cell) in cells.enumerate() {
            indices[lane(position, self.cells() - 1)] = cell;
        }
        indices
    }

    /// The indices that pick the board after a push takes its blank to `position` in its line.
    pub fn push(self, axis: Axis, blank: usize, position: usize) -> Bytes {
        let mut indices: Bytes = std::array::from_fn(|cell| cell as u8);
        let (line, mut at) = self.place(axis, blank);
        while at != position {
            let next = if at < position { at + 1 } else { at - 1 };
            indices.swap(self.cell(axis, line, at), self.cell(axis, line, next));
            at = next;
        }
        indices
    }

    /// The single-tile moves that take the blank between two cells of one line.
    pub fn moves(self, from: usize, to: usize) -> impl Iterator<Item = Move> {
        let (step, stride) = match (from / self.width == to / self.width, from < to) {
            (true, true) => (Move::Left, 1),
            (true, false) => (Move::Right, 1),
            (false, true) => (Move::Up, self.width),
            (false, false) => (Move::Down, self.width),
        };
        std::iter::repeat_n(step, from.abs_diff(to) / stride)
    }
}

/// The tiles of a board of up to 16 cells.
pub(crate) fn bytes(tiles: &[u16]) -> Bytes {
    std::array::from_fn(|cell| tiles.get(cell).map_or(0, |&tile| tile as u8))
}
