//! What each stage asks of a beam, and how it rates boards. Lower is better.
//!
//! The weights were tuned on random boards. Only their ratios matter.

use super::grid::{AXES, Area, Cell, Grid, coordinates, distance};
use super::lines::Line;

/// For each cell of a tile's distance from home.
const DISTANCE: f32 = 2.5;
/// For the square of that distance, since a straggler costs more than several tiles nearly home.
const SQUARE: f32 = 1.3;
/// For the shorter of its two offsets.
const DIAGONAL: f32 = 0.9;
/// How much more the tiles furthest from the sink weigh than the nearest.
const OUTER: f32 = 0.7;
/// For a tile at home, which is in the way until it is settled.
const HOME: f32 = 2.0;
/// For each cell between the blank and the sink, a walk that can still do useful work.
const BLANK: f32 = -2.0;
const CONFLICT: f32 = 13.0;
const SETTLED_CELL: f32 = 1.8;
const SETTLED_LINE: f32 = 12.0;
/// While a line is placed, how much more its tiles weigh than those whose turn is far off.
const URGENT: f32 = 1.0;
/// The share of that which is left a line further in, and a cell further along.
const FADE_INWARD: f32 = 0.55;
const FADE_ALONG: f32 = 0.9;
const CONFLICT_WHILE_SORTING: f32 = 16.0;

/// A cell's column and row.
type Place = [f32; 2];

/// What a beam should achieve in a window.
pub(super) trait Aim {
    /// The cost of two tiles that are in their home line in the wrong order.
    const CONFLICT: f32;

    fn tile_cost(&self, tile: Cell) -> impl Fn(Place) -> f32;

    fn blank_cost(&self, place: Place) -> f32;

    /// The cell towards which the board should settle. A beam without one is never done.
    fn sink(&self) -> Option<Cell> {
        None
    }

    /// The reward for settling `cell`.
    fn reward(&self, _cell: Cell) -> f32 {
        0.0
    }

    /// Whether the beam is done only once `tile` is home.
    fn requires(&self, _tile: Cell) -> bool {
        false
    }
}

/// Bring tiles home, from the outside in.
pub(super) struct Settle<'a> {
    sink: Cell,
    scope: Scope<'a>,
    square: f32,
}

enum Scope<'a> {
    /// The open area, whose furthest cell is `reach` from the sink.
    All { reach: f32 },
    /// The cells of `line` before `end`.
    Line { line: &'a Line, end: usize },
}

impl<'a> Settle<'a> {
    /// Solve the open area. `tilt` scales one weight, so that passes can differ.
    pub fn all(grid: &Grid, tilt: f32) -> Self {
        let sink = grid.blank_home;
        let reach = grid.open.cells().map(|cell| distance(cell, sink)).fold(1, usize::max) as f32;
        Self { sink, scope: Scope::All { reach }, square: SQUARE * tilt }
    }

    /// Solve `line` up to just before `end`.
    pub fn line(line: &'a Line, end: usize, tilt: f32) -> Self {
        let sink = line.cell(usize::MAX, usize::MAX);
        Self { sink, scope: Scope::Line { line, end }, square: SQUARE * tilt }
    }

    /// From 1 for the cells that are required down to 0 for those whose turn is far off.
    fn urgency(&self, cell: Cell) -> f32 {
        let Scope::Line { line, end } = self.scope else { return 1.0 };
        let [along, depth] = line.position(cell);
        FADE_INWARD.powi(depth as i32) * FADE_ALONG.powi((along + 1).saturating_sub(end) as i32)
    }
}

fn offsets(place: Place, cell: Cell) -> Place {
    AXES.map(|axis| (place[axis] - coordinates(cell)[axis] as f32).abs())
}

impl Aim for Settle<'_> {
    const CONFLICT: f32 = CONFLICT;

    fn tile_cost(&self, tile: Cell) -> impl Fn(Place) -> f32 {
        let weight = match self.scope {
            Scope::All { reach } => 1.0 + OUTER * (distance(tile, self.sink) as f32 / reach - 0.5),
            Scope::Line { .. } => 1.0 + URGENT * self.urgency(tile),
        };
        move |place| match offsets(place, tile) {
            [0.0, 0.0] => HOME,
            [x, y] => {
                weight * (DISTANCE * (x + y) + self.square * (x * x + y * y) + DIAGONAL * x.min(y))
            }
        }
    }

    fn blank_cost(&self, place: Place) -> f32 {
        BLANK * offsets(place, self.sink).iter().sum::<f32>()
    }

    fn sink(&self) -> Option<Cell> {
        Some(self.sink)
    }

    fn reward(&self, cell: Cell) -> f32 {
        let ends_line =
            AXES.iter().any(|&axis| coordinates(cell)[axis] == coordinates(self.sink)[axis]);
        self.urgency(cell) * (SETTLED_CELL + if ends_line { SETTLED_LINE } else { 0.0 })
    }

    fn requires(&self, tile: Cell) -> bool {
        let Scope::Line { line, end } = self.scope else { return true };
        matches!(line.position(tile), [along, 0] if along < end)
    }
}

/// Bring all the tiles of a window nearer to their homes, wherever those are.
pub(super) struct Sort {
    /// By axis: the window's centre, the tiles' mean offset from home, and that offset's slope.
    trends: [[f32; 3]; 2],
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
        Self { trends }
    }
}

impl Aim for Sort {
    const CONFLICT: f32 = CONFLICT_WHILE_SORTING;

    fn tile_cost(&self, tile: Cell) -> impl Fn(Place) -> f32 {
        move |place| offsets(place, tile).iter().map(|offset| offset * offset).sum()
    }

    /// Where most tiles want to go one way, the blank would gain by going the other, and then be
    /// stuck at the window's edge. This cancels that gain.
    fn blank_cost(&self, place: Place) -> f32 {
        let cost = |(at, [centre, offset, slope]): (f32, [f32; 3])| {
            (at - centre) * (2.0 * offset + slope * (at - centre))
        };
        place.into_iter().zip(self.trends).map(cost).sum()
    }
}
