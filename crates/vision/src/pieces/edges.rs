//! Finds the grids that may be a board, by their straight edges: gutters, borders, or just the seams
//! between pieces that don't belong together.

use std::ops::Range;

use super::grid::{Comb, GUTTER, Grid, MIN_PITCH, Side};
use crate::raster::Raster;
use crate::sums::{best, mean};
use crate::{SIDES, Size};

/// A step in colour of this much, over three channels, is half an edge.
const HALF_EDGE: f32 = 14.0;

/// A photograph's own lines are seldom this clear along a cell's side.
pub const CLEAR_LINE: f32 = 0.35;

/// How thick a frame may be, as a part of its side.
const FRAME: f32 = 0.08;

/// The edges that cross one axis, summed along their length.
struct Lines {
    /// The boundaries between pixels, the picture's own two included.
    places: usize,
    length: usize,
    /// By the length so far, then by place. An edge counts up to 255.
    sums: Vec<u32>,
}

impl Lines {
    fn new(raster: &Raster, axis: usize) -> Self {
        let (sides, strides) = ([raster.width, raster.height], [1, raster.width]);
        let (places, length) = (sides[axis] + 1, sides[1 - axis]);
        let (across, along, pixels) = (strides[axis], strides[1 - axis], raster.pixels());
        let step = |a: usize, b: usize| {
            let (a, b) = (pixels[a], pixels[b]);
            f32::from((0..3).map(|channel| u16::from(a[channel].abs_diff(b[channel]))).sum::<u16>())
        };
        let mut sums = vec![0; places * (length + 1)];
        for so_far in 0..length {
            let back = if so_far == 0 { 0 } else { along };
            for place in 0..places {
                let at = place * across + so_far * along;
                // Texture changes along a line as much as across it, and so counts for little.
                let edge = if place == 0 || place == places - 1 {
                    0.6
                } else {
                    let (over, on) = (step(at, at - across), step(at, at - back));
                    (over - on) / (over + on + HALF_EDGE)
                };
                let sum = sums[so_far * places + place] + u32::from((255.0 * edge) as u8);
                sums[(so_far + 1) * places + place] = sum;
            }
        }
        Self { places, length, sums }
    }

    /// The mean edge at each place, over a stretch of the other axis.
    fn profile(&self, stretch: Range<f32>) -> impl Fn(usize) -> f32 {
        let [from, to] = [stretch.start, stretch.end].map(|end| (end as usize).min(self.length));
        let [before, after] = [from, to].map(|end| &self.sums[end * self.places..][..self.places]);
        let share = 1.0 / (255 * (to - from).max(1)) as f32;
        move |place| after.get(place).map_or(0.0, |sum| (sum - before[place]) as f32 * share)
    }

    /// The clearest combs in bands of several widths, since a small board is faint in a wide one.
    fn combs(&self, cells: Option<usize>) -> Vec<Comb> {
        let mut found = Vec::new();
        for parts in [1, 2, 4, 8] {
            let width = self.length as f32 / parts as f32;
            for start in (0..2 * parts - 1).map(|half| half as f32 * width / 2.0) {
                let profile: Vec<f32> =
                    (0..self.places).map(self.profile(start..start + width)).collect();
                found.extend(combs_in(&profile, cells));
            }
        }
        let found = best(&found, 220, |each| -each.0, |a, b| a.1.is_like(&b.1, 0.03));
        found.into_iter().map(|(_, comb)| comb).collect()
    }

    /// Moves a comb's ends from the outside of a frame to its inside.
    fn within_frame(&self, comb: Comb, other: &Comb) -> Comb {
        let edge = self.profile(other.at(FRAME)..other.at(1.0 - FRAME));
        let inside = |end: f32, way: f32| {
            let places =
                (0..(1.3 * FRAME * comb.pitch()) as usize).map(|depth| end + way * depth as f32);
            places.rev().find(|&place| edge(place as usize) > 0.45).unwrap_or(end)
        };
        Comb { start: inside(comb.start, 1.0), end: inside(comb.end, -1.0), ..comb }
    }

    /// Moves a comb from one side of its gutters to their middle.
    fn centred(&self, comb: Comb, other: &Comb) -> Comb {
        let (edge, reach) =
            (self.profile(other.start..other.end), (1.6 * GUTTER * comb.pitch()) as i32);
        let at = |shift: i32| {
            mean(
                (1..comb.cells)
                    .map(|line| edge((comb.at(line as f32) + shift as f32 + 0.5) as usize)),
            )
        };
        let peak = (-reach..=reach).map(at).fold(0.0, f32::max);
        let strong: Vec<i32> = (-reach..=reach).filter(|&shift| at(shift) >= 0.65 * peak).collect();
        let shift = (strong[0] + strong[strong.len() - 1]) as f32 / 2.0;
        Comb { start: comb.start + shift, end: comb.end + shift, ..comb }
    }
}

/// Combs through any two peaks of a profile, with their scores.
fn combs_in(profile: &[f32], cells: Option<usize>) -> Vec<(f32, Comb)> {
    let edge = |place: usize| profile.get(place).copied().unwrap_or(0.0);
    let around = |place: usize| edge(place.saturating_sub(1)).max(edge(place)).max(edge(place + 1));
    let peaks: Vec<usize> =
        (0..profile.len()).filter(|&at| edge(at) > 0.08 && edge(at) == around(at)).collect();
    let peaks = best(&peaks, 36, |&at| -edge(at), |a, b| a.abs_diff(*b) < 2);
    let mut combs = Vec::new();
    for (&first, &last) in
        peaks.iter().flat_map(|first| peaks.iter().map(move |last| (first, last)))
    {
        for gaps in 1..=cells.unwrap_or(*SIDES.end()) {
            let pitch = (last as f32 - first as f32) / gaps as f32;
            let is_line = |line| {
                around(first + (line as f32 * pitch + 0.5) as usize)
                    > 0.3 * edge(first).min(edge(last))
            };
            if pitch < MIN_PITCH || !(1..gaps).all(is_line) {
                continue;
            }
            // The peaks may be the outermost seams, and not the frame.
            for (before, after) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let (start, end) =
                    (first as f32 - before as f32 * pitch, last as f32 + after as f32 * pitch);
                let comb = Comb { start, end, cells: gaps + before + after };
                let is_inside =
                    start > -GUTTER * pitch && end < profile.len() as f32 + GUTTER * pitch;
                if is_inside
                    && cells.map_or(SIDES.contains(&comb.cells), |cells| cells == comb.cells)
                {
                    // A frame is told from a button by its size alone.
                    let extent = if comb.cells == 1 { pitch.sqrt() } else { comb.cells as f32 };
                    combs.push((comb.clarity(edge) * extent.sqrt(), comb));
                }
            }
        }
    }
    best(&combs, 36, |each| -each.0, |a, b| a.1.is_like(&b.1, 0.03))
}

pub struct Edges([Lines; 2]);

impl Edges {
    pub fn new(raster: &Raster) -> Self {
        Self([0, 1].map(|axis| Lines::new(raster, axis)))
    }

    /// How clearly a grid's lines show, up to 1.
    pub fn clarity(&self, Grid(combs): &Grid) -> f32 {
        let [across, down] = [0, 1].map(|axis| {
            let other = combs[1 - axis];
            combs[axis].clarity(self.0[axis].profile(other.start..other.end))
        });
        (across + down + 2.0 * across.min(down)) / 4.0
    }

    /// How far the lines between a grid's cells stand out, on its fainter axis. A picture that is
    /// whole has a frame, but none of these.
    pub fn seams(&self, Grid(combs): &Grid) -> f32 {
        let [across, down] = [0, 1].map(|axis| {
            let (comb, other) = (combs[axis], combs[1 - axis]);
            let edge = self.0[axis].profile(other.start..other.end);
            let near = |cells: f32| {
                let [from, to] = [-0.5, 0.5].map(|way| comb.at(cells + way * GUTTER) as usize);
                (from..=to + 1).map(&edge).fold(0.0, f32::max)
            };
            mean((1..comb.cells).map(|line| near(line as f32) - near(line as f32 - 0.4)))
        });
        across.min(down)
    }

    /// How clearly one side of a cell shows along both its halves, up to 1.
    pub fn rim(&self, grid: &Grid, cell: usize, Side { axis, is_last }: Side) -> f32 {
        let place = [cell % grid.size().0, cell / grid.size().0].map(|cells| cells as f32);
        let (line, along) = (place[axis] + f32::from(is_last), place[1 - axis]);
        let [from, to] = [-GUTTER, GUTTER].map(|by| grid.0[axis].at(line + by) as usize);
        let [first, second] = [[0.15, 0.5], [0.5, 0.85]].map(|half| {
            let [start, end] = half.map(|part| grid.0[1 - axis].at(along + part));
            self.0[axis].profile(start..end)
        });
        (from..=to + 1).map(|at| first(at).min(second(at))).fold(0.0, f32::max)
    }

    /// The outer rows and columns that could be spared, each with how clearly the grid's lines run
    /// through it: about 1 for a part of the board, and 0 for what lies beside it.
    pub fn sides(&self, Grid(combs): &Grid) -> Vec<(Side, f32)> {
        let sides = (0..2).filter(|&axis| combs[axis].cells > 2).flat_map(|axis| {
            let strength = |cell: usize| {
                let [from, to] = [0.28, 0.72].map(|part| combs[axis].at(cell as f32 + part));
                combs[1 - axis].strengths(
                    GUTTER / 2.0 * combs[1 - axis].pitch(),
                    self.0[1 - axis].profile(from..to),
                )[1]
            };
            let all: Vec<f32> = (0..combs[axis].cells).map(strength).collect();
            let usual =
                mean(best(&all, all.len().div_ceil(2), |each| -each, |_, _| false)).max(0.05);
            [(false, all[0]), (true, all[all.len() - 1])]
                .map(|(is_last, own)| (Side { axis, is_last }, own / usual))
        });
        sides.collect()
    }

    /// The likeliest grids with their clarity, the best first. Of equally clear ones that is the
    /// largest, as each part of a grid is one too.
    pub fn grids(&self, size: Option<Size>, count: usize) -> Vec<(Grid, f32)> {
        let score = |&(grid, clarity): &(Grid, f32)| -clarity * (grid.cells() as f32).powf(0.3);
        let centred = |(Grid([across, down]), clarity): (Grid, f32)| {
            (Grid([self.0[0].centred(across, &down), self.0[1].centred(down, &across)]), clarity)
        };
        best(&self.crossed(size), count, score, |a, b| a.0.is_like(&b.0, GUTTER))
            .into_iter()
            .map(centred)
            .collect()
    }

    /// The bounds of large, clear rectangles, outside and inside their frames. A board that is nearly solved shows no more than that.
    pub fn frames(&self, count: usize) -> Vec<[f32; 4]> {
        // The picture's own rim makes a rectangle of any line.
        let rims = |Grid(combs): &Grid| {
            let ends = combs
                .iter()
                .zip(&self.0)
                .flat_map(|(comb, lines)| [comb.start, lines.places as f32 - comb.end]);
            ends.filter(|&margin| margin < 2.0).count() as i32
        };
        let score = |(grid, clarity): &(Grid, f32)| {
            -clarity * grid.area().powf(0.2) * 0.7_f32.powi(rims(grid))
        };
        let frames =
            best(&self.crossed(Some((1, 1))), count, score, |a, b| a.0.is_like(&b.0, FRAME));
        let inner = |Grid([across, down]): Grid| {
            Grid([self.0[0].within_frame(across, &down), self.0[1].within_frame(down, &across)])
        };
        frames.iter().flat_map(|&(grid, _)| [grid, inner(grid)]).map(|grid| grid.bounds()).collect()
    }

    /// Each likely comb of columns with each of rows, and their clarity.
    fn crossed(&self, size: Option<Size>) -> Vec<(Grid, f32)> {
        let columns = self.0[0].combs(size.map(|size| size.0));
        let rows = self.0[1].combs(size.map(|size| size.1));
        let grids =
            columns.iter().flat_map(|&across| rows.iter().map(move |&down| Grid([across, down])));
        let grids = grids.filter(Grid::has_plausible_tiles).map(|grid| (grid, self.clarity(&grid)));
        grids.filter(|&(_, clarity)| clarity > 0.03).collect()
    }
}
