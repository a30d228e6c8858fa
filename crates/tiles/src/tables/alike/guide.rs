//! The ways in which tables are read for one goal.
//!
//! A view turns or mirrors the board and relabels its tiles, so that a class at or beside the goal
//! becomes a table's target. A row's class doesn't say where in the row the blank is, so even with
//! the blank in a corner a table serves both the board and its mirror image.

use std::sync::Arc;

use super::grid::{Axis, Grid, bytes};
use super::ranks::Key;
use super::table::Table;
use crate::Board;
use crate::lanes::{ByteLanes, Bytes, Lanes, NOTHING, Scalar};

/// Each view costs a read for every node. Two of the goal's class and four of its neighbours repay it.
pub(crate) const MAX_VIEWS: usize = 6;

pub(crate) struct Guide {
    pub grid: Grid,
    /// By the axis of a solution's last push.
    pub views: [Vec<View>; 2],
    pub goal: Board,
    /// By axis and the blank's cell, with one fewer in use than the line has cells.
    pub pushes: [[[Push; 7]; 16]; 2],
}

/// A push from some cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Push {
    pub picks: Bytes,
    pub blank: u8,
    pub position: u8,
}

pub(crate) struct View {
    pub(super) table: Arc<Table>,
    /// The steps from the goal's class to the target, by which its distances may be too long.
    pub offset: u8,
    /// By axis: whether an entry's bits run against the board's positions.
    pub reversed: [bool; 2],
    /// By tile.
    labels: Bytes,
    /// By axis and the blank's cell.
    readers: [[Reader; 16]; 2],
}

/// Finds the entry of a class whose blank is at one cell.
#[derive(Clone, Copy, Default)]
struct Reader {
    /// Picks the class's order from the relabelled board.
    reading: Bytes,
    start: u64,
    shift: u32,
}

impl Guide {
    /// The views that `tables` give of each of the goal's classes, the nearest first.
    pub(super) fn new(goal: &Board, tables: &[Arc<Table>]) -> Self {
        let (grid, tiles) = (Grid::new(goal.size()), bytes(goal.tiles()));
        let views = Axis::BOTH.map(|last| {
            let (line, position) = grid.place(last, goal.blank());
            let mut targets = vec![(last, tiles, goal.blank(), 0)];
            for position in [position, grid.len(last) - 1 - position] {
                let tiles = Scalar::shuffle(tiles, grid.push(last, goal.blank(), position));
                targets.push((last.turned(1), tiles, grid.cell(last, line, position), 1));
            }
            targets.dedup();
            let views = targets.into_iter().flat_map(|(axis, tiles, blank, offset)| {
                let flips = [[false, false], [true, false], [false, true], [true, true]];
                let pairs = tables.iter().flat_map(move |table| flips.map(|flip| (table, flip)));
                pairs.filter_map(move |(table, reversed)| {
                    View::new(grid, table, (axis, tiles, blank), reversed, offset)
                })
            });
            views.take(MAX_VIEWS).collect()
        });
        let mut pushes = [[[Push::default(); 7]; 16]; 2];
        for axis in Axis::BOTH {
            for (blank, pushes) in pushes[axis as usize][..grid.cells()].iter_mut().enumerate() {
                let (line, here) = grid.place(axis, blank);
                let positions = (0..grid.len(axis)).filter(|&to| to != here);
                for (push, to) in pushes.iter_mut().zip(positions) {
                    let (picks, blank) = (grid.push(axis, blank, to), grid.cell(axis, line, to));
                    *push = Push { picks, blank: blank as u8, position: to as u8 };
                }
            }
        }
        Self { grid, views, goal: goal.clone(), pushes }
    }
}

impl View {
    /// The view that makes the class of a board along an axis the target of `table`, if mirroring
    /// the positions along the `reversed` axes puts its blank in the right row.
    fn new(
        grid: Grid,
        table: &Arc<Table>,
        (rows, target, blank): (Axis, Bytes, usize),
        reversed: [bool; 2],
        offset: u8,
    ) -> Option<Self> {
        let seen = table.pattern.grid;
        let image = |cell| {
            let mirror = |axis: Axis| {
                let position = grid.place(axis, cell).1;
                if reversed[axis as usize] { grid.len(axis) - 1 - position } else { position }
            };
            seen.cell(Axis::Row, mirror(rows.turned(1)), mirror(rows))
        };
        if seen != grid.with_rows_along(rows) || image(blank) / seen.width != table.pattern.row {
            return None;
        }
        let mut origins = [0; 16];
        (0..grid.cells()).for_each(|cell| origins[image(cell)] = cell as u8);
        let origin = |seen: u8| origins.get(usize::from(seen)).copied().unwrap_or(NOTHING);
        let mut readers = [[Reader::default(); 16]; 2];
        for axis in Axis::BOTH {
            let seen_axis = axis.turned(rows as usize);
            for (seen_blank, &blank) in origins[..grid.cells()].iter().enumerate() {
                readers[axis as usize][usize::from(blank)] = Reader {
                    reading: seen.reading(seen_axis, seen_blank).map(origin),
                    start: table.layout.start(seen_axis, seen.place(seen_axis, seen_blank).0),
                    shift: table.layout.shifts[seen_axis as usize],
                };
            }
        }
        let mut labels = Bytes::default();
        let in_order =
            readers[rows as usize][blank].reading.into_iter().filter(|&at| at != NOTHING);
        for (cell, &label) in in_order.zip(&table.pattern.labels) {
            labels[usize::from(target[usize::from(cell)])] = label;
        }
        Some(Self { table: Arc::clone(table), offset, reversed, labels, readers })
    }

    /// The table's bytes, which [`View::locate`] counts in bits.
    #[inline(always)]
    pub fn entries(&self) -> &[u8] {
        &self.table.entries
    }

    /// The key of a board's class along `axis`.
    #[inline(always)]
    pub fn key<L: Lanes>(&self, tiles: Bytes, axis: Axis, blank: usize) -> Key {
        let reading = self.readers[axis as usize][blank % 16].reading;
        self.table.ranks.key::<L>(L::shuffle(L::shuffle(self.labels, tiles), reading))
    }

    /// The first bit of that class's entry.
    #[inline(always)]
    pub fn locate(&self, key: Key, axis: Axis, blank: usize) -> u64 {
        let reader = &self.readers[axis as usize][blank % 16];
        reader.start + (self.table.ranks.rank(key) << reader.shift)
    }

    /// A bit for each position in the blank's line where the crossing class is nearer the target.
    pub fn downhill(&self, grid: Grid, tiles: Bytes, axis: Axis, blank: usize) -> u8 {
        let bit = self.locate(self.key::<Scalar>(tiles, axis, blank), axis, blank);
        let spare = 8 - grid.len(axis);
        let entry = self.table.entries[(bit / 8) as usize] >> (bit % 8) << spare;
        if self.reversed[axis as usize] { entry.reverse_bits() } else { entry >> spare }
    }

    /// The steps from a board's class along `axis` to the target.
    pub fn distance(&self, grid: Grid, mut tiles: Bytes, mut axis: Axis, mut blank: usize) -> u8 {
        for steps in 0..u8::MAX {
            let Some(position) = self.downhill(grid, tiles, axis, blank).checked_ilog2() else {
                return steps;
            };
            tiles = Scalar::shuffle(tiles, grid.push(axis, blank, position as usize));
            blank = grid.cell(axis, grid.place(axis, blank).0, position as usize);
            axis = axis.turned(1);
        }
        unreachable!("every walk downhill ends at the target")
    }
}
