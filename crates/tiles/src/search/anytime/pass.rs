//! One attempt at a board. A beam solves a small one whole. A large one is first sorted roughly,
//! and then loses its outer lines until it is small.

use std::ops::Range;

use super::aims::{Settle, Sort};
use super::beam::{Beam, Limits};
use super::children::Space;
use super::grid::{AXES, Area, Cell, Grid, coordinates, distance};
use super::lines::{self, Line};
use super::pace::Pace;
use super::rating::Rating;
use super::sorter::Sorter;
use super::window::{MAX_CELLS, MAX_SIDE, Window};
use crate::Metric;

/// The side to which a large board is cut down.
const CORE_SIDE: usize = 11;
/// The cells of a sorting window for a wide beam, and for one narrower than `WIDE`.
const SORTING_CELLS: [usize; 2] = [MAX_CELLS, 63];
const WIDE: usize = 100;
/// The levels spent in a sorting window, for each of its cells.
const SORTING_LEVELS: f32 = 0.8;
/// Beyond this mean distance from home, a window's tiles are not worth the learned rating.
const FAR: f32 = 4.0;
/// Sorting plans on this share of the time. It has most of the levels, but the cheapest.
const SORTING_SHARE: f64 = 0.5;
/// A line this long is placed at half the usual width, to leave time for sorting again.
const LONG_LINE: f64 = 40.0;
/// The mean distance from home at which a line's tiles are sorted again, how many lines behind it
/// take part, and the most sweeps.
const STRAYED: f32 = 3.5;
const BAND_DEPTH: usize = 10;
const BAND_SWEEPS: usize = 3;
/// The tiles of a line that one beam places, with the cells beside and the lines behind them.
const GROUP: usize = 8;
const GROUP_MARGIN: usize = 2;
const GROUP_DEPTH: usize = 4;
const SORTING_PATIENCE: usize = 5;
const PLACING_PATIENCE: usize = 25;
const SOLVING_PATIENCE: usize = 60;

/// Solves `grid`, with beams for as long as `pace` allows. `to_beat` is the best length so far, and
/// `tilt` is as in [`Settle::all`].
pub(super) fn solve(grid: &mut Grid, pace: &mut Pace, to_beat: usize, tilt: f32) {
    grid.close_in();
    let rating = Rating::learned(pace.metric);
    let mut pass = Pass { grid, pace, rating, tilt, beam: Beam::default() };
    if pass.axis_to_shorten().is_some() {
        pass.sort();
    }
    while let Some(axis) = pass.axis_to_shorten().filter(|_| pass.pace.check()) {
        pass.expect_rest(pass.placing_share(axis));
        pass.tidy(axis);
        pass.place_line(axis);
    }
    pass.solve_rest(to_beat);
    lines::finish(grid, |_| true);
}

/// About how many levels a pass will take to solve `grid`.
pub(super) fn expected_levels(grid: &Grid, metric: Metric) -> f64 {
    let manhattan = grid.manhattan() as f64;
    // Tiles pass each other less easily on a thin board.
    let detours = 1.4 + 3.0 / grid.open.side(0).min(grid.open.side(1)).pow(2) as f64;
    let moves = detours * manhattan + 4.0 * manhattan.min(grid.open.count() as f64);
    match metric {
        Metric::Single => moves,
        Metric::Multi => moves / 2.0,
    }
}

struct Pass<'a, 'b> {
    grid: &'a mut Grid,
    pace: &'a mut Pace<'b>,
    rating: &'a Rating,
    tilt: f32,
    beam: Beam,
}

impl Pass<'_, '_> {
    /// Plays the best moves that a beam finds, and returns whether they achieve its aim.
    fn search(&mut self, space: &dyn Space, limits: Limits) -> bool {
        let (moves, last) = self.beam.search(space, limits, self.pace, &mut |_, _| ());
        self.grid.play(&moves);
        last.is_some()
    }

    /// The axis along which the open area must shrink before one beam can take it. It stays the
    /// same while it can, so that each line starts where the last one ended.
    fn axis_to_shorten(&self) -> Option<usize> {
        let open = &self.grid.open;
        let is_large = open.count() > MAX_CELLS || open.side(0).max(open.side(1)) > MAX_SIDE;
        AXES.into_iter().find(|&axis| is_large && open.side(axis) > CORE_SIDE)
    }

    fn placing_share(&self, axis: usize) -> f64 {
        LONG_LINE / (LONG_LINE + self.grid.open.side(1 - axis) as f64)
    }

    fn expect_rest(&mut self, share: f64) {
        self.pace.expect(expected_levels(self.grid, self.pace.metric), share);
    }

    /// Sweeps the board with overlapping windows, for as long as that brings the tiles nearer.
    fn sort(&mut self) {
        let mut left = self.grid.manhattan();
        for sweep in 0.. {
            self.expect_rest(SORTING_SHARE);
            let played = self.grid.moves.len();
            self.sweep(&self.grid.open.clone(), sweep);
            if !self.pace.check() {
                return;
            }
            let before = std::mem::replace(&mut left, self.grid.manhattan());
            let spent = self.pace.metric.length(self.grid.moves.get(played..).unwrap_or_default());
            // Placing lines is cheap once the tiles are near, and dear while they are far.
            let worthwhile = 0.1 + self.grid.open.count() as f64 / left.max(1) as f64;
            if before.saturating_sub(left) as f64 <= worthwhile * spent as f64 {
                return;
            }
        }
    }

    /// Lets a beam work for a while in each window of `region`.
    fn sweep(&mut self, region: &Area, number: usize) {
        let cells = SORTING_CELLS[usize::from(self.pace.affordable() < WIDE)];
        for area in windows(region, self.grid.blank, cells, number) {
            if !self.pace.check() {
                return;
            }
            self.grid.walk_into(&area);
            let levels = (SORTING_LEVELS * area.count() as f32) as usize;
            let limits = Limits { levels, patience: SORTING_PATIENCE };
            let aim = Sort::new(self.grid, &area);
            if aim.mean > FAR {
                self.search(&Sorter::new(self.grid, &area, &aim), limits);
            } else {
                self.search(&Window::new(self.grid, &area, &aim, self.rating), limits);
            }
        }
    }

    /// Sorts the band behind the next line across `axis`, if that line's tiles have strayed.
    ///
    /// Fetching a far tile scatters those on its way. Unchecked, each line would leave the next
    /// one worse off.
    fn tidy(&mut self, axis: usize) {
        let line = Line::outermost(self.grid, axis);
        let band = Area::spanning(line.cell(0, 0), line.cell(usize::MAX, BAND_DEPTH));
        for sweep in 0..BAND_SWEEPS {
            let tiles = (0..line.length()).map(|along| line.cell(along, 0));
            let strayed: usize = tiles.map(|tile| distance(self.grid.cell_of(tile), tile)).sum();
            if strayed as f32 <= STRAYED * line.length() as f32 || self.pace.is_hurried() {
                return;
            }
            self.sweep(&band, self.grid.open.side(axis) + sweep);
        }
    }

    /// Solves the outermost line across `axis`, a group of tiles at a time.
    fn place_line(&mut self, axis: usize) {
        let line = Line::outermost(self.grid, axis);
        self.expect_rest(self.placing_share(axis));
        // Even groups, so that the last has the two tiles that must come together.
        let groups = line.length().div_ceil(GROUP);
        for group in 0..groups {
            let [first, end] = [group, group + 1].map(|group| group * line.length() / groups);
            self.place_group(&line, first..end);
            line.place(self.grid, first..end);
        }
        line.close(self.grid);
    }

    /// Lets a beam bring home what it can of `group`.
    fn place_group(&mut self, line: &Line, group: Range<usize>) {
        let tiles = || group.clone().map(|along| line.cell(along, 0));
        if self.pace.is_hurried() || tiles().all(|tile| self.grid.cell_of(tile) == tile) {
            return;
        }
        let area = Area::spanning(
            line.cell(group.start.saturating_sub(GROUP_MARGIN), 0),
            line.cell(group.end - 1 + GROUP_MARGIN, GROUP_DEPTH),
        );
        for tile in tiles() {
            lines::bring(self.grid, tile, tile, |cell| area.contains(cell));
        }
        self.grid.walk_into(&area);
        let limits = Limits { levels: usize::MAX, patience: PLACING_PATIENCE };
        let aim = Settle::line(self.grid, self.rating, line, group.end, self.tilt);
        self.search(&Window::new(self.grid, &area, &aim, self.rating), limits);
    }

    /// Solves the open area with one beam. Whenever that stalls, a line is placed to help it on.
    fn solve_rest(&mut self, to_beat: usize) {
        while self.pace.check() {
            let open = self.grid.open.clone();
            let levels = to_beat.saturating_sub(self.pace.metric.length(&self.grid.moves));
            let expected = expected_levels(self.grid, self.pace.metric);
            self.pace.expect(expected.min(levels as f64), 1.0);
            let aim = Settle::all(self.grid, self.rating, self.tilt);
            let limits = Limits { levels, patience: SOLVING_PATIENCE };
            let axis = usize::from(open.side(1) >= open.side(0));
            let is_solved = self.search(&Window::new(self.grid, &open, &aim, self.rating), limits);
            if is_solved
                || open.side(axis) <= 3
                || self.pace.metric.length(&self.grid.moves) >= to_beat
            {
                return;
            }
            self.place_line(axis);
        }
    }
}

/// Windows of at most `cells` that cover `region`, to and fro from the corner nearest the
/// blank. Each sweep has its seams elsewhere.
fn windows(region: &Area, blank: Cell, cells: usize, sweep: usize) -> Vec<Area> {
    let thin = region.side(0).min(region.side(1)).min(cells.isqrt());
    let width =
        region.side(0).min(if thin == region.side(1) { cells / thin } else { thin }).min(MAX_SIDE);
    let sides = [width, region.side(1).min(cells / width).min(MAX_SIDE)];
    let [mut columns, rows] = AXES.map(|axis| {
        let (range, side) = (&region.0[axis], sides[axis]);
        let stride = side / 2 + 1;
        let shift = (sweep * 7 + axis) % stride;
        let offsets = (0..range.len() + stride).step_by(stride);
        let starts = offsets
            .map(|offset| range.start + offset.saturating_sub(shift).min(range.len() - side));
        let mut spans: Vec<_> = starts.map(|start| start..start + side).collect();
        spans.dedup();
        if 2 * coordinates(blank)[axis] > range.start + range.end {
            spans.reverse();
        }
        spans
    });
    let mut windows = Vec::new();
    for rows in rows {
        windows.extend(columns.iter().map(|columns| Area([columns.clone(), rows.clone()])));
        columns.reverse();
    }
    windows
}
