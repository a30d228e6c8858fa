//! Manhattan distance: a move takes one tile one cell, so each needs its distance from home.

use super::estimator::{Estimator, Slide};
use crate::model::fitted_goal::FittedGoal;
use crate::{Board, Size};

/// Where a cell lies.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub row: u8,
    pub column: u8,
}

impl Place {
    /// By cell.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        (0..size.cells()).map(move |cell| Self::of(cell, size))
    }

    fn of(cell: usize, size: Size) -> Self {
        Self { row: (cell / size.width()) as u8, column: (cell % size.width()) as u8 }
    }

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
        let homes = goal.homes().into_iter().map(|home| Place::of(home, goal.size()));
        Self { places: Place::all(goal.size()).collect(), homes: homes.collect() }
    }

    /// Each tile in reading order, with its distance from home.
    pub(super) fn distances(&self, board: &Board) -> impl Iterator<Item = (u16, u32)> {
        let tiles = board.tiles().iter().zip(&self.places).filter(|(tile, _)| **tile != 0);
        tiles.map(|(&tile, place)| (tile, place.distance(self.homes[usize::from(tile)])))
    }
}

impl Estimator for Manhattan {
    type State = u32;

    fn start(&self, board: &Board) -> u32 {
        self.distances(board).map(|(_, distance)| distance).sum()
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
