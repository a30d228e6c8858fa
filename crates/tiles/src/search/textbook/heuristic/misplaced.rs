//! Misplaced tiles: a move takes one tile, so each that is out of place needs at least one.

use super::estimator::{Estimator, Slide};
use crate::Board;
use crate::model::fitted_goal::FittedGoal;

pub(crate) struct Misplaced<'a>(pub &'a FittedGoal);

impl Misplaced<'_> {
    /// The tiles that are out of place, in reading order. The blank is not a tile.
    pub fn tiles(&self, board: &Board) -> impl Iterator<Item = u16> {
        let cells = board.tiles().iter().copied().enumerate();
        cells.filter(|&(cell, tile)| tile != 0 && !self.0.accepts(cell, tile)).map(|(_, tile)| tile)
    }
}

impl Estimator for Misplaced<'_> {
    type State = u32;

    fn start(&self, board: &Board) -> u32 {
        self.tiles(board).count() as u32
    }

    #[inline]
    fn slide(&self, parent: &u32, _tiles: &[u16], slide: Slide) -> u32 {
        let is_home = |cell| u32::from(self.0.accepts(cell, slide.tile as u16));
        parent + is_home(slide.from) - is_home(slide.to)
    }

    #[inline]
    fn value(&self, state: &u32) -> u32 {
        *state
    }
}
