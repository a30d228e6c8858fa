//! Picture tiles. Edges suggest many grids, and the solved picture decides among them.

mod candidate;
mod edges;
mod evidence;
mod fit;
mod grid;
mod guess;
mod sheet;
mod verdict;

pub use guess::guess;

use crate::raster::Raster;
use crate::sums::{best, least};
use crate::{Doubt, Reading, Size};
use candidate::{Candidate, wholes};
use fit::Fit;
use grid::Grid;
use sheet::Sheet;

/// The most pixels to work on: a full-HD screen, whose tiles may be small.
const SHEET_PIXELS: usize = 2_200_000;
/// A board that leaves more than this unexplained doesn't show the solved picture.
const MOST_MISFIT: f32 = 0.4;
/// One that leaves more than this may have been cut wrongly. Few pieces must do better.
const SURE_MISFIT: f32 = 0.15;

/// Fewer and fewer candidates are fitted more and more closely: how many, how far apart in cells,
/// and by what steps.
const ROUNDS: [(usize, f32, &[f32]); 3] =
    [(30, 0.08, &[]), (10, 0.12, &[0.05, 0.025]), (3, 0.3, &[0.025, 0.012, 0.006])];

pub fn read(view: &Raster, solved: &Raster, size: Option<Size>) -> Option<Reading> {
    let sheets = [view, solved].map(|picture| Sheet::new(picture, SHEET_PIXELS));
    let [board, solved] = &sheets;
    let (solved_grids, solved_frames) = (solved.edges.grids(size, 60), solved.edges.frames(6));
    let mut candidates = Vec::new();
    for (grid, clarity) in board_grids(board, size, 100) {
        let fit = |other| Fit { sheets: [board, solved], grids: [grid, other], zoom: 1.0 };
        let others = counterparts(&grid, &sheets, &solved_grids, &solved_frames).into_iter();
        let all: Vec<_> = others.map(|other| Candidate::rough(fit(other), clarity)).collect();
        candidates.extend(best(&all, 2, Candidate::fault, |a, b| a.repeats(b, 0.08)));
    }
    for (count, slack, steps) in ROUNDS {
        let kept = best(&wholes(&candidates), count, Candidate::fault, |a, b| a.repeats(b, slack));
        candidates = kept.into_iter().map(|each| each.refined(steps)).collect();
        if size.is_none() {
            candidates.extend(candidates.clone().into_iter().flat_map(Candidate::trimmed));
        }
    }
    let candidates = wholes(&candidates);
    let leader =
        least(&candidates, |each| each.fault()).filter(|each| each.misfit.paired < MOST_MISFIT)?;
    let (fit, grid) = (&leader.fit, &leader.fit.grids[0]);
    let pairing = fit.pair();
    let mut reading = verdict::read(fit, &pairing);
    let is_close = |each: &Candidate| {
        !each.fit.grids[0].is_like(grid, 0.5) && each.fault() < 1.3 * leader.fault()
            || leader.is_part_of(each, 4.0)
    };
    let is_loose = leader.misfit.paired > SURE_MISFIT * (grid.cells() as f32 / 12.0).min(1.0);
    let is_unproved = || fit.stray_side().is_some() || !evidence::bears_out(fit, &pairing);
    if is_loose || size.is_none() && is_unproved() || candidates.iter().any(is_close) {
        reading.doubt = Some(Doubt::Frame);
    }
    Some(reading)
}

/// The grids that edges suggest, and those that fill the picture or a frame, each with its clarity.
fn board_grids(sheet: &Sheet, size: Option<Size>, count: usize) -> Vec<(Grid, f32)> {
    let mut grids = sheet.edges.grids(size, count);
    for bounds in sheet.bounds.into_iter().chain(sheet.edges.frames(4)) {
        let filling = crate::sizes(size)
            .map(|size| Grid::over(bounds, size))
            .filter(Grid::has_plausible_tiles);
        let filling = filling.map(|grid| (grid, sheet.edges.clarity(&grid)));
        grids.extend(filling.filter(|(grid, clarity)| {
            size.is_some() || grid.elongation() < 1.4 + 5.0 * clarity.max(0.0)
        }));
    }
    best(&grids, usize::MAX, |_| 0.0, |a, b| a.0.is_like(&b.0, 0.03))
}

/// Where the pieces of `grid` may be in the solved picture: all over it, within a margin or a frame,
/// in its middle if it was cropped to the board's shape, or on a board that it shows.
fn counterparts(
    grid: &Grid,
    [board, solved]: &[Sheet; 2],
    found: &[(Grid, f32)],
    frames: &[[f32; 4]],
) -> Vec<Grid> {
    let [left, top, right, bottom] = solved.bounds[0];
    let inset = |x: f32, y: f32| [left + x, top + y, right - x, bottom - y];
    let [across, down] = grid.0.map(|comb| comb.end - comb.start);
    let scale = (right / across).min(bottom / down);
    let middle = inset((right - scale * across) / 2.0, (bottom - scale * down) / 2.0);
    let framed = inset(0.05 * right, 0.05 * bottom);
    let rectangles = solved.bounds.into_iter().chain([middle, framed]);
    let mut grids: Vec<Grid> = rectangles.map(|bounds| Grid::over(bounds, grid.size())).collect();
    // The whole picture may have been stretched to fit the board, but a screenshot of it wasn't.
    let has_shape = |other: &Grid| {
        other.size() == grid.size() && (other.aspect() / grid.aspect()).ln().abs() < 0.2
    };
    grids.extend(
        frames.iter().map(|&frame| Grid::over(frame, grid.size())).filter(has_shape).take(6),
    );
    grids.extend(found.iter().map(|each| each.0).filter(has_shape).take(3));
    // Two screenshots of one window, perhaps at two scales, have their boards in the same place.
    let scale = right / board.width as f32;
    if (scale * board.height as f32 / bottom - 1.0).abs() < 0.005 {
        grids.push(Grid::over(grid.bounds().map(|side| side * scale), grid.size()));
    }
    best(&grids, usize::MAX, |_| 0.0, |a, b| a.is_like(b, 0.03))
}
