//! Manhattan distance with linear conflicts (Hansson, Mayer and Yung 1992).
//!
//! Tiles can't pass each other within a row or column. Of those that are in their home line, only
//! an increasing run can stay there; each of the others must step out and back, which costs two
//! moves that Manhattan distance leaves out. Counting reversed *pairs* instead would overestimate.

use std::hint::select_unpredictable;

use super::estimator::{Estimator, Slide};
use super::manhattan::Manhattan;
use super::working::{Conflict, Label};
use crate::model::fitted_goal::FittedGoal;
use crate::{Board, Size};

/// The rank of the blank, and of a tile that belongs to another line.
pub(super) const STRANGER: u8 = u8::MAX;

/// Lines of up to this many cells are looked up.
const SHORT: usize = 5;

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
    pub fn new(goal: &FittedGoal) -> Self {
        let mut manhattan = Manhattan::new(goal);
        // The blank is at home in no line.
        manhattan.homes[0].row = STRANGER;
        manhattan.homes[0].column = STRANGER;
        Self { manhattan, size: goal.size() }
    }

    fn lines(&self) -> impl Iterator<Item = Line> {
        let rows = (0..self.size.height() as u8).map(Line::Row);
        rows.chain((0..self.size.width() as u8).map(Line::Column))
    }

    /// The lines that add to the estimate of `board`.
    pub(super) fn conflicts(&self, board: &Board) -> Vec<Conflict> {
        let conflict = |line| {
            let (first, stride, _) = self.span(line);
            let ranks = self.ranks(line, board.tiles());
            let natives: Vec<_> = ranks.clone().enumerate().filter(|it| it.1 != STRANGER).collect();
            let label = |place: usize| Label::of(board, board.tiles()[first + place * stride]);
            let mut pairs = Vec::new();
            for (nth, &(place, rank)) in natives.iter().enumerate() {
                let passed = natives[nth..].iter().filter(|(_, later)| *later < rank);
                pairs.extend(passed.map(|&(later, _)| [label(place), label(later)]));
            }
            let (line, index) = match line {
                Line::Row(row) => ("row", row),
                Line::Column(column) => ("column", column),
            };
            let leavers = out_of_order(ranks) as usize;
            Conflict { line, number: usize::from(index) + 1, pairs, leavers }
        };
        self.lines().map(conflict).filter(|conflict| conflict.leavers > 0).collect()
    }

    /// The first cell of `line`, the stride between its cells, and their number.
    #[inline(always)]
    fn span(&self, line: Line) -> (usize, usize, usize) {
        let (width, height) = (self.size.width(), self.size.height());
        match line {
            Line::Row(row) => (usize::from(row) * width, 1, width),
            Line::Column(column) => (usize::from(column), width, height),
        }
    }

    /// For each cell of `line`: how far along the line its tile belongs.
    #[inline(always)]
    fn ranks(&self, line: Line, tiles: &[u16]) -> impl ExactSizeIterator<Item = u8> + Clone {
        let (first, stride, len) = self.span(line);
        (0..len).map(move |place| {
            let home = self.manhattan.homes[usize::from(tiles[first + place * stride])];
            let (is_native, rank) = match line {
                Line::Row(row) => (home.row == row, home.column),
                Line::Column(column) => (home.column == column, home.row),
            };
            select_unpredictable(is_native, rank, STRANGER)
        })
    }

    /// The estimate after the tile of `rank` enters or leaves `line` at `place`.
    #[inline(always)]
    fn recount(&self, estimate: u32, line: Line, tiles: &[u16], place: u8, rank: u8) -> u32 {
        let ranks = self.ranks(line, tiles);
        // This turns the rank into a stranger's and back.
        let toggle = rank ^ STRANGER;
        let (before, after) = if ranks.len() <= SHORT {
            let key = ranks.enumerate().fold(0, |key, (at, rank)| key | digit(rank) << (3 * at));
            let leavers = |key: usize| u32::from(SHORT_LEAVERS[key % SHORT_LEAVERS.len()]);
            (leavers(key), leavers(key ^ digit(rank) << (3 * place)))
        } else {
            let changed = |(at, rank)| if at == usize::from(place) { rank ^ toggle } else { rank };
            (out_of_order(ranks.clone()), out_of_order(ranks.enumerate().map(changed)))
        };
        estimate + 2 * after - 2 * before
    }
}

/// Three bits for a rank in a short line, with 0 for a stranger.
#[inline(always)]
fn digit(rank: u8) -> usize {
    rank.wrapping_add(1).into()
}

/// [`out_of_order`] for each line of up to [`SHORT`] cells, by its [`digit`]s, the first lowest.
static SHORT_LEAVERS: [u8; 1 << (3 * SHORT)] = {
    let mut leavers = [0; 1 << (3 * SHORT)];
    let mut key = 0;
    while key < leavers.len() {
        let (mut rest, mut tops) = (key, 0);
        while rest != 0 {
            leavers[key] += pile(&mut tops, 1 << (rest % 8) >> 1) as u8;
            rest /= 8;
        }
        key += 1;
    }
    leavers
};

/// One step of patience sorting, with ranks as bits and 0 for a stranger. Says whether `bit` covered
/// a top: subtracting it borrows from the least greater one.
#[inline(always)]
const fn pile(tops: &mut u64, bit: u64) -> bool {
    let covers = (bit != 0) & (*tops > bit);
    *tops = *tops & tops.wrapping_sub(bit) | bit;
    covers
}

/// How many of the ranks in a line lie outside a longest increasing run.
///
/// This is patience sorting: each rank covers the least greater one among the piles' tops, or
/// starts a pile, and there end up as many piles as that run is long.
#[inline(always)]
pub(super) fn out_of_order(ranks: impl ExactSizeIterator<Item = u8>) -> u32 {
    let mut covered = 0;
    if ranks.len() <= 64 {
        let mut tops = 0;
        for rank in ranks {
            covered += u32::from(pile(&mut tops, u64::from(rank != STRANGER) << (rank % 64)));
        }
    } else {
        let (mut tops, mut piles) = ([0; Size::MAX_SIDE], 0);
        for rank in ranks.filter(|&rank| rank != STRANGER) {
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
        let leavers = |line| out_of_order(self.ranks(line, board.tiles()));
        let leavers: u32 = self.lines().map(leavers).sum();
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
            self.recount(estimate, Line::Row(home.row), tiles, from.column, home.column)
        } else if (from.column == home.column) != (to.column == home.column) {
            self.recount(estimate, Line::Column(home.column), tiles, from.row, home.row)
        } else {
            estimate
        }
    }

    #[inline]
    fn value(&self, state: &u32) -> u32 {
        *state
    }
}
