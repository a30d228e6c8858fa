//! Finds the marks that may be digits: patches of ink whose bounds hold still while the threshold
//! between ink and ground moves (after Matas et al. 2002). So no one threshold has to suit every
//! tile, or every part of a photo.

use crate::raster::{Raster, neighbours};
use crate::sums::{best, sorted};

const MIN_HEIGHT: f32 = 6.0;
/// Only the steadiest are kept, which bounds the work on a picture of gravel.
const MAX_MARKS: usize = 2500;

/// One level for each pixel.
pub struct Plane {
    width: usize,
    height: usize,
    levels: Vec<u8>,
}

impl Plane {
    /// Mixes red, green and blue by weights that add up to 256.
    pub fn new(raster: &Raster, weights: [u16; 3]) -> Self {
        let mix =
            |pixel: &[u8; 3]| (0..3).map(|at| u16::from(pixel[at]) * weights[at]).sum::<u16>();
        let levels = raster.pixels().iter().map(|pixel| (mix(pixel) >> 8) as u8).collect();
        Self { width: raster.width, height: raster.height, levels }
    }

    /// Triples what stands out from a blur of each pixel, which parts digits that have run together.
    pub fn sharpened(mut self) -> Self {
        let mut blurred: Vec<u16> =
            self.levels.iter().map(|&level| 16 * u16::from(level)).collect();
        for step in [1, self.width, 2, 2 * self.width] {
            let at = |place: usize| blurred[place.min(blurred.len() - 1)];
            let mixed = |place: usize| {
                (at(place.saturating_sub(step)) + 2 * at(place) + at(place + step)) / 4
            };
            blurred = (0..blurred.len()).map(mixed).collect();
        }
        for (level, blurred) in self.levels.iter_mut().zip(blurred) {
            *level = (3 * i32::from(*level) - i32::from(blurred) / 8).clamp(0, 255) as u8;
        }
        self
    }

    pub fn level(&self, x: f32, y: f32) -> f32 {
        let around = neighbours(x, y, self.width, self.height);
        around.iter().map(|&(at, share)| share * f32::from(self.levels[at])).sum()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    /// Whether it is lighter than its ground.
    pub is_light: bool,
}

impl Mark {
    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn height(&self) -> f32 {
        self.bottom - self.top
    }

    pub fn area(&self) -> f32 {
        self.width() * self.height()
    }

    pub fn centre(&self) -> [f32; 2] {
        [(self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0]
    }

    pub fn covers(&self, [x, y]: [f32; 2]) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn joined(&self, other: &Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let (right, bottom) = (self.right.max(other.right), self.bottom.max(other.bottom));
        Self { left, top, right, bottom, ..*self }
    }

    /// How far a side may move from one threshold to the next.
    fn slack(&self) -> f32 {
        1.0 + self.height() / 14.0
    }

    fn continues(&self, other: &Self) -> bool {
        let sides = |mark: &Self| [mark.left, mark.top, mark.right, mark.bottom];
        let mut moves = sides(self).into_iter().zip(sides(other));
        self.is_light == other.is_light && moves.all(|(a, b)| (a - b).abs() <= self.slack())
    }
}

/// The marks from left to right, each with the number of thresholds at which it shows. Those are
/// `step` levels apart.
pub fn find(plane: &Plane, step: usize) -> Vec<(Mark, usize)> {
    let mut steady = Vec::new();
    let mut end = |history: Vec<Mark>| {
        if history.len() > 1 {
            steady.push((history[history.len() / 2], history.len()));
        }
    };
    // Each mark at the last threshold, in order of their left sides, with its history.
    let mut open: Vec<(Mark, Vec<Mark>)> = Vec::new();
    let mut runs = Vec::new();
    for threshold in (6..=u8::MAX).step_by(step) {
        let marks = sorted(&components(plane, threshold, &mut runs), |mark| mark.left);
        let extend = |mark: Mark| {
            let first = open.partition_point(|(last, _)| last.left < mark.left - mark.slack());
            let near = open[first..].iter_mut();
            let mut near = near.take_while(|(last, _)| last.left <= mark.left + mark.slack());
            let earlier = near.find(|(last, _)| mark.continues(last));
            let mut history =
                earlier.map(|(_, history)| std::mem::take(history)).unwrap_or_default();
            history.push(mark);
            (mark, history)
        };
        let next = marks.into_iter().map(extend).collect();
        std::mem::replace(&mut open, next).into_iter().for_each(|(_, history)| end(history));
    }
    open.into_iter().for_each(|(_, history)| end(history));
    let merit = |&(mark, count): &(Mark, usize)| count as f32 * mark.height().min(24.0);
    sorted(&best(&steady, MAX_MARKS, |each| -merit(each), |_, _| false), |(mark, _)| mark.left)
}

/// Pixels in a row that are on one side of the threshold.
#[derive(Clone, Copy)]
struct Run {
    start: u16,
    end: u16,
    is_light: bool,
    /// An earlier run of its component, or itself.
    parent: u32,
    /// Left, top, right and bottom: in a root, of the whole component.
    bounds: [u16; 4],
}

/// The dark and the light components that have the shape of a digit or two.
fn components(plane: &Plane, threshold: u8, runs: &mut Vec<Run>) -> Vec<Mark> {
    runs.clear();
    let mut above = 0..0;
    for (y, row) in (0..).zip(plane.levels.chunks(plane.width)) {
        let (first, mut x) = (runs.len(), 0);
        while x < row.len() {
            let (start, is_light) = (x as u16, row[x] >= threshold);
            x += run_length(&row[x..], |level| (level >= threshold) == is_light);
            let (end, own) = (x as u16, runs.len());
            runs.push(Run {
                start,
                end,
                is_light,
                parent: own as u32,
                bounds: [start, y, end, y + 1],
            });
            while !above.is_empty() && runs[above.start].end < start {
                above.start += 1;
            }
            for other in above.clone() {
                if runs[other].start > end {
                    break;
                }
                if runs[other].is_light == is_light {
                    unite(runs, other, own);
                }
            }
        }
        above = first..runs.len();
    }
    let roots = (0..).zip(runs.iter()).filter(|&(at, run)| run.parent == at);
    let marks = roots.map(|(_, run)| {
        let [left, top, right, bottom] = run.bounds.map(f32::from);
        Mark { left, top, right, bottom, is_light: run.is_light }
    });
    let heights = MIN_HEIGHT..0.48 * plane.height as f32;
    let aspects = 0.04..2.4;
    marks
        .filter(|mark| {
            heights.contains(&mark.height()) && aspects.contains(&(mark.width() / mark.height()))
        })
        .collect()
}

fn run_length(levels: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    // Without an early exit, a block is compared in one vector instruction.
    let is_whole = |block: &&[u8; 16]| block.iter().fold(true, |all, &level| all & belongs(level));
    let whole = 16 * levels.as_chunks().0.iter().take_while(is_whole).count();
    whole + levels[whole..].iter().take_while(|&&level| belongs(level)).count()
}

fn unite(runs: &mut [Run], first: usize, second: usize) {
    let [first, second] = [first, second].map(|mut at| {
        while runs[at].parent as usize != at {
            runs[at].parent = runs[runs[at].parent as usize].parent;
            at = runs[at].parent as usize;
        }
        at
    });
    let (a, b, root) = (runs[first].bounds, runs[second].bounds, first.min(second));
    runs[root].bounds = [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
    runs[first.max(second)].parent = root as u32;
}
