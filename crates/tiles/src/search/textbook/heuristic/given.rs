//! A caller's own heuristic, about which nothing is known.

use super::estimator::{Estimator, Slide};
use crate::Board;

/// Its values may be fractions, as a straight-line distance is, and are kept to a thousandth.
const PARTS: u32 = 1000;

pub(crate) struct Given<'a> {
    pub function: &'a dyn Fn(&Board) -> f64,
    pub start: &'a Board,
}

impl Estimator for Given<'_> {
    type State = u32;
    const FOREIGN_PARTS: Option<u32> = Some(PARTS);

    fn start(&self, board: &Board) -> u32 {
        ((self.function)(board) * f64::from(PARTS)).round() as u32
    }

    fn slide(&self, _parent: &u32, tiles: &[u16], slide: Slide) -> u32 {
        let mut tiles = tiles.to_vec();
        tiles.swap(slide.from, slide.to);
        self.start(&self.start.with_tiles(tiles))
    }

    fn value(&self, state: &u32) -> u32 {
        *state
    }
}
