//! What each stage asks of a beam, and what it adds to the learned rating. Lower is better.
//!
//! The constants were tuned on random boards.

use super::grid::{AXES, Area, Cell, Grid, coordinates, distance};
use super::lines::Line;
use super::rating::singles::{Field, distance_shares};
use super::rating::terms::{Offset, minus};
use super::rating::{Rating, UNIT};

/// While a line is placed, how much more its tiles weigh than those whose turn is far off.
const URGENT: f32 = 1.0;
/// The share of that which is left a line further in, and a cell further along.
const FADE_INWARD: f32 = 0.55;
const FADE_ALONG: f32 = 0.9;
/// While sorting, a squared distance weighs the first over the sum of the second and the tiles'
/// mean distance. A typical move then counts the same beside the learned terms, near home or far.
const SORTING_SQUARE: f32 = 2.0 * UNIT;
const SORTING_SLACK: f32 = 3.0;

/// A cell's column and row.
type Place = [f32; 2];

/// What a beam should achieve in a window.
pub(super) trait Aim {
    fn tile_cost(&self, tile: Cell) -> impl Fn(Place) -> f32;

    fn blank_cost(&self, place: Place) -> f32;

    /// The cell towards which the board should settle. A beam without one is never done.
    fn sink(&self) -> Option<Cell> {
        None
    }

    /// What `cell` adds once it is settled.
    fn settled_cost(&self, _cell: Cell) -> f32 {
        0.0
    }

    /// Whether the beam is done only once `tile` is home.
    fn requires(&self, _tile: Cell) -> bool {
        false
    }
}

/// Bring tiles home, from the outside in.
pub(super) struct Settle<'a> {
    rating: &'a Rating,
    sink: Cell,
    field: Field,
    /// The cells of a line that come before an end. Without that, the whole open area.
    group: Option<(&'a Line, usize)>,
    tilt: f32,
}

impl<'a> Settle<'a> {
    /// Solve the open area. `tilt` scales one weight, so that passes can differ.
    pub fn all(grid: &Grid, rating: &'a Rating, tilt: f32) -> Self {
        Self::new(grid, rating, grid.blank_home, tilt)
    }

    /// Solve `line` up to just before `end`.
    pub fn line(grid: &Grid, rating: &'a Rating, line: &'a Line, end: usize, tilt: f32) -> Self {
        let sink = line.cell(usize::MAX, usize::MAX);
        Self { group: Some((line, end)), ..Self::new(grid, rating, sink, tilt) }
    }

    fn new(grid: &Grid, rating: &'a Rating, sink: Cell, tilt: f32) -> Self {
        Self { rating, sink, field: Field::new(&grid.open, sink), group: None, tilt }
    }

    /// From 1 for the cells that are required down to 0 for those whose turn is far off.
    fn urgency(&self, cell: Cell) -> f32 {
        let Some((line, end)) = self.group else { return 1.0 };
        let [along, depth] = line.position(cell);
        FADE_INWARD.powi(depth as i32) * FADE_ALONG.powi((along + 1).saturating_sub(end) as i32)
    }
}

fn signed(cell: Cell) -> Offset {
    coordinates(cell).map(|at| at as i32)
}

impl Aim for Settle<'_> {
    fn tile_cost(&self, tile: Cell) -> impl Fn(Place) -> f32 {
        let (home, weight) = (signed(tile), 1.0 + URGENT * self.urgency(tile));
        move |place| {
            let drift = minus(place.map(|at| at as i32), home);
            let mut shares = distance_shares(drift);
            shares[0].1 *= self.tilt;
            let distance = self.rating.sum(&shares);
            match self.group {
                Some(_) => weight * distance,
                None => distance + self.rating.sum(&self.field.home_shares(home, drift)),
            }
        }
    }

    fn blank_cost(&self, place: Place) -> f32 {
        self.rating.sum(&self.field.blank_shares(place.map(|at| at as i32)))
    }

    fn sink(&self) -> Option<Cell> {
        Some(self.sink)
    }

    fn settled_cost(&self, cell: Cell) -> f32 {
        self.urgency(cell) * self.rating.sum(&[self.field.settled_share(signed(cell))])
    }

    fn requires(&self, tile: Cell) -> bool {
        let Some((line, end)) = self.group else { return true };
        matches!(line.position(tile), [along, 0] if along < end)
    }
}

/// Bring all the tiles of a window nearer to their homes, wherever those are.
pub(super) struct Sort {
    /// By axis: the window's centre, the tiles' mean offset from home, and that offset's slope.
    trends: [[f32; 3]; 2],
    /// For the square of a tile's distance from home.
    pub square: f32,
    /// The tiles' mean distance from home.
    pub mean: f32,
}

impl Sort {
    pub fn new(grid: &Grid, area: &Area) -> Self {
        let trends = AXES.map(|axis| {
            let centre = (area.0[axis].start + area.0[axis].end - 1) as f32 / 2.0;
            let (mut offsets, mut moment, mut spread) = (0.0, 0.0, 0.0);
            for (cell, tile) in grid.tiles_in(area) {
                let [at, home] = [cell, tile].map(|cell| coordinates(cell)[axis] as f32);
                offsets += at - home;
                moment += (at - home) * (at - centre);
                spread += (at - centre) * (at - centre);
            }
            [centre, offsets / (area.count() - 1) as f32, moment / spread]
        });
        let distances: usize = grid.tiles_in(area).map(|(cell, tile)| distance(cell, tile)).sum();
        let mean = distances as f32 / area.count() as f32;
        Self { trends, mean, square: SORTING_SQUARE / (mean + SORTING_SLACK) }
    }
}

impl Aim for Sort {
    fn tile_cost(&self, tile: Cell) -> impl Fn(Place) -> f32 {
        let [home_x, home_y] = coordinates(tile).map(|at| at as f32);
        move |[x, y]| self.square * ((x - home_x) * (x - home_x) + (y - home_y) * (y - home_y))
    }

    /// Where most tiles want to go one way, the blank would gain by going the other, and then be
    /// stuck at the window's edge. This cancels that gain.
    fn blank_cost(&self, place: Place) -> f32 {
        let cost = |(at, [centre, offset, slope]): (f32, [f32; 3])| {
            (at - centre) * (2.0 * offset + slope * (at - centre))
        };
        self.square * place.into_iter().zip(self.trends).map(cost).sum::<f32>()
    }
}
