//! Manhattan distance: a move takes one tile one cell, so each needs its distance from home.

use super::estimator::{Estimator, Slide};
use crate::Board;
use crate::model::fitted_goal::FittedGoal;

/// Where a cell lies.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub row: u8,
    pub column: u8,
}

impl Place {
    #[inline]
    fn distance(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row)) + u32::from(self.column.abs_diff(other.column))
    }
}

pub(crate) struct Manhattan {
    /// By cell.
    pub(super) places: Vec<Place>,
    /// By tile: its place in the goal.
    pub(super) homes: Vec<Place>,
}

impl Manhattan {
    pub fn new(goal: &FittedGoal) -> Self {
        let width = goal.size().width();
        let place = |cell| Place { row: (cell / width) as u8, column: (cell % width) as u8 };
        Self {
            places: (0..goal.size().cells()).map(place).collect(),
            homes: goal.homes().into_iter().map(place).collect(),
        }
    }
}

impl Estimator for Manhattan {
    type State = u32;

    fn start(&self, board: &Board) -> u32 {
        let tiles = board.tiles().iter().zip(&self.places).filter(|(tile, _)| **tile != 0);
        tiles.map(|(&tile, place)| place.distance(self.homes[usize::from(tile)])).sum()
    }

    #[inline]
    fn slide(&self, parent: &u32, _tiles: &[u16], slide: Slide) -> u32 {
        let home = self.homes[slide.tile];
        parent + self.places[slide.to].distance(home) - self.places[slide.from].distance(home)
    }

    #[inline]
    fn value(&self, state: &u32) -> u32 {
        *state
    }
}
