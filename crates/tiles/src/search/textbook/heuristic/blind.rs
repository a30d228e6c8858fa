//! No estimate at all, for breadth-first search.

use super::estimator::{Estimator, Slide};
use crate::Board;

pub(crate) struct Blind;

impl Estimator for Blind {
    type State = ();

    fn start(&self, _board: &Board) {}

    fn slide(&self, (): &(), _tiles: &[u16], _slide: Slide) {}

    fn value(&self, (): &()) -> u32 {
        0
    }
}
