//! Solves a board a line at a time and a tile at a time, as people do. It is quick and never
//! fails, so it gives the first solution and finishes whatever a beam leaves undone.

use std::ops::Range;

use super::grid::{
    AXES, Area, Cell, Grid, after, cell_at, coordinates, distance, leg, shortest_path,
};
use crate::Move;

/// An outermost row or column of the open area.
pub(super) struct Line {
    open: Area,
    /// The axis that crosses the line.
    inward: usize,
    /// For each axis, whether the line's own coordinates count from the far end.
    mirrored: [bool; 2],
}

impl Line {
    /// The line across `inward` that is furthest from the blank's home. It starts near the blank.
    pub fn outermost(grid: &Grid, inward: usize) -> Self {
        let mirrored = AXES.map(|axis| {
            let range = &grid.open.0[axis];
            let in_far_half = |cell| 2 * coordinates(cell)[axis] + 1 >= range.start + range.end;
            if axis == inward { !in_far_half(grid.blank_home) } else { in_far_half(grid.blank) }
        });
        Self { open: grid.open.clone(), inward, mirrored }
    }

    pub fn length(&self) -> usize {
        self.open.side(1 - self.inward)
    }

    /// The cell `along` the line and `depth` lines behind it, or the nearest that is open.
    pub fn cell(&self, along: usize, depth: usize) -> Cell {
        cell_at(AXES.map(|axis| {
            let range = &self.open.0[axis];
            let offset = if axis == self.inward { depth } else { along }.min(range.len() - 1);
            if self.mirrored[axis] { range.end - 1 - offset } else { range.start + offset }
        }))
    }

    /// How far along the line `cell` is, and how far behind it.
    pub fn position(&self, cell: Cell) -> [usize; 2] {
        [1 - self.inward, self.inward].map(|axis| leg(self.cell(0, 0), cell, axis).1)
    }

    /// Brings home and locks the tiles of `group`. Those before it must
    /// be locked, the last two must come together, and two more lines must lie behind this one.
    pub fn place(&self, grid: &mut Grid, group: Range<usize>) {
        for along in group.start..group.end.min(self.length() - 1) {
            let tile = self.cell(along, 0);
            grid.choose_for(tile);
            bring(grid, tile, tile, |cell| cell == tile);
            grid.locked[tile] = true;
        }
        if group.end == self.length() {
            self.place_last(grid);
        }
    }

    /// The last tile can't enter its corner unless its neighbour makes way.
    fn place_last(&self, grid: &mut Grid) {
        let end = self.length() - 1;
        let (neighbour, last) = (self.cell(end - 1, 0), self.cell(end, 0));
        grid.choose_for(last);
        if grid.cell_of(last) != last {
            let corner = Area::spanning(neighbour, self.cell(end, 2));
            bring(grid, last, self.cell(end, 2), |cell| corner.contains(cell));
            let held = grid.cell_of(last);
            grid.locked[held] = true;
            grid.walk_into(&corner);
            grid.locked[held] = false;
            grid.locked[neighbour] = false;
            arrange(grid, &corner, [neighbour, last]);
        }
        grid.locked[neighbour] = true;
        grid.locked[last] = true;
    }

    /// Takes the line, which must be in place, out of the open area.
    pub fn close(self, grid: &mut Grid) {
        let range = &mut grid.open.0[self.inward];
        if self.mirrored[self.inward] { range.end -= 1 } else { range.start += 1 }
    }
}

/// Solves the open area, in which no cell may be locked, unless `goes_on` says no after a line.
pub(super) fn finish(grid: &mut Grid, mut goes_on: impl FnMut(&mut Grid) -> bool) {
    if grid.open.side(0) == 1 || grid.open.side(1) == 1 {
        return grid.walk_to(grid.blank_home);
    }
    while grid.open.count() > 4 {
        let line = Line::outermost(grid, usize::from(grid.open.side(1) >= grid.open.side(0)));
        line.place(grid, 0..line.length());
        line.close(grid);
        if !goes_on(grid) {
            return;
        }
    }
    let square = grid.open.clone();
    let tiles: Vec<Cell> = square.cells().filter(|&cell| cell != grid.blank_home).collect();
    arrange(grid, &square, [tiles[0], tiles[1], tiles[2]]);
}

/// Moves `tile` towards `target` until it has `arrived`.
pub(super) fn bring(grid: &mut Grid, tile: Cell, target: Cell, arrived: impl Fn(Cell) -> bool) {
    let mut cell = grid.cell_of(tile);
    while !arrived(cell) {
        // The step nearest to the blank makes a zigzag, at 3 moves a cell where straight on takes
        // 5.
        let price = |(step, count): (Move, usize)| {
            let next = after(cell, step);
            if count == 0 || grid.locked[next] {
                usize::MAX
            } else {
                let is_behind = after(grid.blank, step) == cell;
                distance(grid.blank, next) + 2 * usize::from(is_behind)
            }
        };
        let step =
            std::cmp::min_by_key(leg(cell, target, 0), leg(cell, target, 1), |&leg| price(leg)).0;
        grid.locked[cell] = true;
        grid.walk_to(after(cell, step));
        grid.locked[cell] = false;
        grid.slide(step.opposite());
        cell = after(cell, step);
    }
}

/// Brings `tiles` home by the fewest moves within `area`, a few cells that hold them and the blank.
fn arrange<const COUNT: usize>(grid: &mut Grid, area: &Area, tiles: [Cell; COUNT]) {
    let slide = |&(blank, cells): &(Cell, [Cell; COUNT]), step| {
        let source = after(blank, step);
        let moved = cells.map(|cell| if cell == source { blank } else { cell });
        area.contains(source).then_some((source, moved))
    };
    let start = (grid.blank, tiles.map(|tile| grid.cell_of(tile)));
    grid.play(&shortest_path(start, slide, |(_, cells)| *cells == tiles));
}
