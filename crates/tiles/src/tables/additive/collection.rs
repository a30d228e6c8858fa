//! A collection in memory, and the estimates that it gives.

use std::sync::Arc;

use parlour_base::sorting;

use super::capacity::{MAX_CELLS, MAX_PATTERNS};
use super::grid::{members, place_of};
use super::index::{Arrangement, Index};
use super::lookup::{Lens, View};
use super::orders;
use super::position::Position;
use crate::Board;
use crate::lanes::prefetch;
use crate::tables::store::Memory;

pub(crate) struct Collection {
    pub(super) index: Arc<Index>,
    pub(super) blank: usize,
    pub(super) views: Vec<View>,
    /// For each view, the home and table of each pattern.
    pub(super) tables: Vec<Vec<(u32, Arc<Memory>)>>,
}

impl Collection {
    pub fn views(&self) -> usize {
        self.views.len()
    }

    /// The bytes that it keeps in memory.
    pub fn bytes(&self) -> u64 {
        Self::bytes_of([self].into_iter())
    }

    /// The same for several, which may share some.
    pub fn bytes_of<'a>(collections: impl Iterator<Item = &'a Self>) -> u64 {
        let mut parts = Vec::new();
        for Self { index, tables, .. } in collections {
            parts.push((index.words().as_ptr().addr(), index.bytes()));
            parts.extend(
                tables.iter().flatten().map(|(_, table)| (table.as_ptr().addr(), table.len())),
            );
        }
        sorting::sort(&mut parts);
        parts.dedup();
        parts.iter().map(|&(_, len)| len as u64).sum()
    }

    /// The table of each of a view's patterns.
    #[inline(always)]
    pub fn tables(&self, view: usize) -> [&[u8]; MAX_PATTERNS] {
        let tables = &self.tables[view];
        std::array::from_fn(|pattern| tables.get(pattern).map_or(&[][..], |(_, table)| table))
    }

    /// How a view sees `board`, and its estimate of the moves to `goal`.
    pub fn place(&self, view: usize, board: &Board, goal: &Board) -> (Position<u32>, u32) {
        let (mut position, mut estimate) = (Position::default(), 0);
        for (pattern, (home, table, at)) in self.arrangements(view, board, goal).enumerate() {
            let entry = self.index.bit(self.index.layout(home), table, at);
            position.add_pattern(pattern as u32, at.occupied, at.order as u32, entry);
            estimate += distance(&self.index, table, (home, self.blank), at);
        }
        (position, estimate)
    }

    /// The parts of that estimate: each pattern's tiles, and their distance.
    pub fn distances(&self, view: usize, board: &Board, goal: &Board) -> Vec<(Vec<u16>, u32)> {
        let part = |(home, table, at): (u32, &[u8], Arrangement)| {
            let cells = board.tiles().iter().zip(self.views[view].cells);
            let tiles = cells.filter(|(_, cell)| at.occupied >> cell & 1 == 1).map(|it| *it.0);
            (tiles.collect(), distance(&self.index, table, (home, self.blank), at))
        };
        self.arrangements(view, board, goal).map(part).collect()
    }

    /// Each of a view's patterns: its home, its table, and where `board` has it.
    fn arrangements(
        &self,
        view: usize,
        board: &Board,
        goal: &Board,
    ) -> impl Iterator<Item = (u32, &[u8], Arrangement)> {
        let on_grid = |cell: usize| usize::from(self.views[view].cells[cell]);
        let (mut home_of, blank) = ([0; MAX_CELLS], on_grid(board.blank()));
        for (cell, home) in board.homes(goal).into_iter().enumerate() {
            home_of[on_grid(cell)] = on_grid(home);
        }
        self.tables[view].iter().map(move |(home, table)| {
            let cells = members(self.index.grid.all).filter(|&cell| home >> home_of[cell] & 1 == 1);
            let occupied = cells.map(|cell| 1 << cell).sum();
            let labels: Vec<_> =
                members(occupied).map(|cell| place_of(home_of[cell], *home)).collect();
            (*home, &table[..], Arrangement { occupied, blank, order: orders::encode(&labels) })
        })
    }

    #[inline(always)]
    pub fn lens(&self, view: usize) -> Lens<'_> {
        Lens::new(&self.views[view], &self.index)
    }

    /// A whole move of one board. Returns whether the view's estimate rose; otherwise it fell.
    #[inline]
    pub fn step(&self, view: usize, position: &mut Position<u32>, from: usize, to: usize) -> bool {
        let lens = self.lens(view);
        let slid = position.slide(lens, from as u32, to as u32);
        let landed = slid.land(lens, slid.find(lens));
        let (byte, ticket) = position.locate(lens, &slid, landed);
        let (_, table) = &self.tables[view][slid.pattern as usize];
        position.settle(ticket, table[byte as usize].into()) == 1
    }
}

/// A pattern's distance from home. One bit an entry only tells up from down, so this walks down.
pub(super) fn distance(
    index: &Index,
    table: &[u8],
    (home, blank): (u32, usize),
    mut at: Arrangement,
) -> u32 {
    let (grid, layout) = (index.grid, index.layout(home));
    let (mut steps, mut neighbours) = (0, Vec::new());
    // No pattern is this far from home. The cap ends the walk on a forged table.
    while steps < 1000 {
        let region = grid.region(at.occupied, at.blank);
        if at.occupied == home && at.order == 0 && region >> blank & 1 == 1 {
            break;
        }
        let below = index.bit(layout, table, at) ^ grid.colour(at.occupied) ^ 1;
        neighbours.clear();
        for (from, to) in grid.slides(at.occupied, region) {
            let next = index.slide(layout, at, from, to);
            let entry = index.entry(layout, table, next);
            prefetch(entry.0);
            neighbours.push((next, entry));
        }
        let is_below =
            |(_, (byte, place)): &&(_, (&u8, usize))| u32::from(*byte >> place & 1) == below;
        let Some(&(next, _)) = neighbours.iter().find(is_below) else { break };
        (at, steps) = (next, steps + 1);
    }
    steps
}
