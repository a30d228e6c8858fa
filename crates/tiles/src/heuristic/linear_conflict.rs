//! Manhattan distance with linear conflicts (Hansson, Mayer and Yung 1992).
//!
//! Tiles can't pass each other within a row or column. Of those that are in their home line, only
//! an increasing run can stay there; each of the others must step out and back, which costs two
//! moves that Manhattan distance leaves out. Counting reversed *pairs* instead would overestimate.

use super::{Estimator, Manhattan, Slide};
use crate::{Board, Size};

/// The rank of the blank, and of a tile that belongs to another line.
const STRANGER: u8 = u8::MAX;

pub(crate) struct LinearConflict {
    manhattan: Manhattan,
    size: Size,
}

/// A row or a column, by its number.
#[derive(Clone, Copy)]
enum Line {
    Row(u8),
    Column(u8),
}

impl LinearConflict {
    pub fn new(goal: &Board) -> Self {
        let mut manhattan = Manhattan::new(goal);
        // The blank is at home in no line.
        manhattan.homes[0].row = STRANGER;
        manhattan.homes[0].column = STRANGER;
        Self { manhattan, size: goal.size() }
    }

    /// The tiles that must leave `line`, where `tile_at` gives each cell's tile.
    #[inline(always)]
    fn leavers(&self, line: Line, tile_at: impl Fn(usize) -> usize) -> u32 {
        let (width, height) = (self.size.width(), self.size.height());
        let home = |cell| self.manhattan.homes[tile_at(cell)];
        match line {
            Line::Row(row) => out_of_order(width, |column| {
                let home = home(usize::from(row) * width + column);
                if home.row == row { home.column } else { STRANGER }
            }),
            Line::Column(column) => out_of_order(height, |row| {
                let home = home(row * width + usize::from(column));
                if home.column == column { home.row } else { STRANGER }
            }),
        }
    }

    /// The estimate after `slide` takes its tile into or out of `line`.
    #[inline(always)]
    fn recount(&self, estimate: u32, line: Line, tiles: &[u16], slide: Slide) -> u32 {
        let before = |cell: usize| usize::from(tiles[cell]);
        let swapped = |cell| if cell == slide.from || cell == slide.to { slide.tile } else { 0 };
        let after = |cell| before(cell) ^ swapped(cell);
        estimate + 2 * self.leavers(line, after) - 2 * self.leavers(line, before)
    }
}

/// How many of the ranks in a line of `len` cells lie outside a longest increasing run.
///
/// This is patience sorting: each rank covers the least greater one among the piles' tops, or
/// starts a pile, and there end up as many piles as that run is long.
#[inline(always)]
fn out_of_order(len: usize, rank_at: impl Fn(usize) -> u8) -> u32 {
    let mut covered = 0;
    if len <= 64 {
        // The tops are the bits of a word. Subtracting a bit borrows from the least greater one.
        let mut tops = 0_u64;
        for rank in (0..len).map(rank_at) {
            let bit = u64::from(rank != STRANGER) << (rank % 64);
            covered += u32::from(bit != 0) & u32::from(tops > bit);
            tops = tops & tops.wrapping_sub(bit) | bit;
        }
    } else {
        let (mut tops, mut piles) = ([0; Size::MAX_SIDE], 0);
        for rank in (0..len).map(rank_at).filter(|&rank| rank != STRANGER) {
            let pile = tops[..piles].partition_point(|&top| top < rank);
            tops[pile] = rank;
            covered += u32::from(pile < piles);
            piles = piles.max(pile + 1);
        }
    }
    covered
}

impl Estimator for LinearConflict {
    type State = u32;

    fn start(&self, board: &Board) -> u32 {
        let rows = (0..self.size.height() as u8).map(Line::Row);
        let columns = (0..self.size.width() as u8).map(Line::Column);
        let tile_at = |cell: usize| usize::from(board.tiles()[cell]);
        let leavers: u32 = rows.chain(columns).map(|line| self.leavers(line, tile_at)).sum();
        self.manhattan.start(board) + 2 * leavers
    }

    /// A slide keeps the order of the line that it runs along. Of the two lines that it crosses
    /// between, only the tile's home line can change.
    #[inline]
    fn slide(&self, parent: &u32, tiles: &[u16], slide: Slide) -> u32 {
        let estimate = self.manhattan.slide(parent, tiles, slide);
        let Manhattan { places, homes } = &self.manhattan;
        let (from, to, home) = (places[slide.from], places[slide.to], homes[slide.tile]);
        if (from.row == home.row) != (to.row == home.row) {
            self.recount(estimate, Line::Row(home.row), tiles, slide)
        } else if (from.column == home.column) != (to.column == home.column) {
            self.recount(estimate, Line::Column(home.column), tiles, slide)
        } else {
            estimate
        }
    }

    #[inline]
    fn value(&self, state: &u32) -> u32 {
        *state
    }
}
