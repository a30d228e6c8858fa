//! A bound on multi-tile moves that needs no table.
//!
//! A push along a row takes at most `width - 1` tiles one cell each, and a push along a column at
//! most `height - 1`. So each half of the Manhattan distance needs its share of pushes, and the two
//! kinds take turns.

use super::estimator::{Estimator, Slide};
use super::manhattan::Manhattan;
use crate::Board;
use crate::model::fitted_goal::FittedGoal;

pub(crate) struct Pushes {
    manhattan: Manhattan,
    /// The most tiles that one push moves, along a row and along a column.
    reach: [u32; 2],
}

impl Pushes {
    pub fn new(goal: &FittedGoal) -> Self {
        let sides = [goal.size().width(), goal.size().height()];
        Self { manhattan: Manhattan::new(goal), reach: sides.map(|side| (side as u32 - 1).max(1)) }
    }

    /// How many columns and how many rows lie between `cell` and the home of `tile`.
    #[inline]
    fn away(&self, tile: usize, cell: usize) -> [u32; 2] {
        let (place, home) = (self.manhattan.places[cell], self.manhattan.homes[tile]);
        [place.column.abs_diff(home.column).into(), place.row.abs_diff(home.row).into()]
    }
}

impl Estimator for Pushes {
    /// The Manhattan distance along rows, and along columns.
    type State = [u32; 2];

    fn start(&self, board: &Board) -> [u32; 2] {
        let tiles = board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0);
        let aways = tiles.map(|(cell, &tile)| self.away(tile.into(), cell));
        aways.fold([0, 0], |sum, away| [sum[0] + away[0], sum[1] + away[1]])
    }

    #[inline]
    fn slide(&self, parent: &[u32; 2], _tiles: &[u16], slide: Slide) -> [u32; 2] {
        let (before, after) = (self.away(slide.tile, slide.from), self.away(slide.tile, slide.to));
        [0, 1].map(|axis| parent[axis] + after[axis] - before[axis])
    }

    #[inline]
    fn value(&self, state: &[u32; 2]) -> u32 {
        fewest_pushes(*state, self.reach)
    }
}

/// The pushes for `slides` along each axis, if one makes at most `reach` of them.
#[inline]
pub(super) fn fewest_pushes(slides: [u32; 2], reach: [u32; 2]) -> u32 {
    let [across, down] = [0, 1].map(|axis| slides[axis].div_ceil(reach[axis]));
    let (most, least) = (across.max(down), across.min(down));
    most + least.max(most.saturating_sub(1))
}
