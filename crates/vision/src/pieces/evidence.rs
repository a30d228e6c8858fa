//! Whether the pictures bear a grid out. That its pieces match isn't enough: so do those of a part
//! of the board, of a preview, and of whatever two screenshots have in common.

use super::edges::CLEAR_LINE;
use super::fit::{CLEAR_SPAN, Fit, Pairing, relight};
use super::grid::Side;
use super::sheet::spread;
use crate::TINY;
use crate::sums::{difference, mean, median};

/// The samples across a piece.
const SAMPLES: usize = 6;
/// The variance of a blank's own grain.
const GRAIN: f32 = 150.0;
/// A difference of this part of the picture's variance is more than noise.
const CHANGE: f32 = 0.05;
/// Lines this clear are gutters or borders.
const GUTTER_LINE: f32 = 0.65;

/// Whether the grid has a blank, and each of its outer rows and columns is the board's last.
pub fn bears_out(fit: &Fit, pairing: &Pairing) -> bool {
    let [mut cells, pieces] = fit.cut(CLEAR_SPAN, SAMPLES);
    let is_blank_plain = spread([&cells[pairing.blank]]).1 < GRAIN;
    let variance = relight(&mut cells, &pieces, &pairing.pairs);
    let gap = |cell: usize, piece: usize| difference(&cells[cell], &pieces[piece]);
    let has_moved = |&&(cell, home): &&(usize, usize)| {
        gap(cell, cell) > 2.0 * gap(cell, home) + CHANGE * variance
    };
    // Tiles that have moved show the grid, both where they are and where they were.
    let moved: Vec<_> = pairing.pairs.iter().filter(has_moved).collect();
    let is_stirred = |side: Side| {
        let holds = |cell: usize| side.holds(cell, fit.grids[0].size());
        moved.iter().any(|&&(cell, home)| holds(cell) || holds(home))
    };
    let belongs = |side: Side| {
        is_stirred(side)
            || lines_across(fit, side) > GUTTER_LINE
            || !moved.is_empty() && (fit.fills(1) || is_joined(fit, side))
    };
    // A cell that is too large holds tiles beside the blank. With many moved, it just has a logo.
    (is_blank_plain || moved.len() > TINY)
        && Side::ALL.into_iter().all(|side| belongs(side) && !goes_on(fit, pairing, side))
}

/// How clearly the cells along a side are parted from each other.
fn lines_across(fit: &Fit, side: Side) -> f32 {
    let (edges, grid) = (&fit.sheets[0].edges, &fit.grids[0]);
    let before = Side { axis: 1 - side.axis, is_last: false };
    mean(grid.along(side).skip(1).map(|cell| edges.rim(grid, cell, before)))
}

/// Whether an outer row or column is inside the board's outline, and runs into the next one in the
/// solved picture. That is all that shows of it on a board without gutters.
fn is_joined(fit: &Fit, side: Side) -> bool {
    let (edges, grid) = (&fit.sheets[0].edges, &fit.grids[0]);
    let shows = |outer: Side| {
        let cells = grid.along(side).filter(|&cell| outer.holds(cell, grid.size()));
        mean(cells.map(|cell| edges.rim(grid, cell, outer))) > CLEAR_LINE
    };
    let opposite = Side { is_last: !side.is_last, ..side };
    let inner_line = |piece| fit.sheets[1].edges.rim(&fit.grids[1], piece, opposite);
    Side::ALL.into_iter().filter(|&outer| outer != opposite).all(shows)
        && mean(grid.along(side).map(inner_line)) < CLEAR_LINE
}

/// Whether what lies beyond a side may be more of the board: the grid's lines run on through it, or
/// it is the same in both pictures and no edge parts it from the pieces of the solved one.
fn goes_on(fit: &Fit, pairing: &Pairing, side: Side) -> bool {
    let wider = Fit { grids: fit.grids.map(|grid| grid.with(side)), ..*fit };
    let has_room = |at: usize| wider.grids[at].is_within(fit.sheets[at].bounds[0], 0.3);
    if !has_room(0) {
        return false;
    }
    if fit.sheets[0].edges.sides(&wider.grids[0]).iter().any(|each| each.0 == side && each.1 > 0.6)
    {
        return true;
    }
    let (edges, solved) = (&fit.sheets[1].edges, &fit.grids[1]);
    let tiles = solved.along(side).filter(|&piece| piece != pairing.missing);
    has_room(1)
        && mean(tiles.map(|piece| edges.rim(solved, piece, side))) < CLEAR_LINE
        && matches_in_place(&wider, pairing, side)
}

/// Whether most of the cells that were added to a side show their own pieces.
fn matches_in_place(wider: &Fit, pairing: &Pairing, side: Side) -> bool {
    let grid = &wider.grids[0];
    let old: Vec<_> = (0..grid.cells()).filter(|&cell| !side.holds(cell, grid.size())).collect();
    let pairs: Vec<_> = pairing.pairs.iter().map(|&(cell, home)| (old[cell], old[home])).collect();
    let [mut cells, pieces] = wider.cut(CLEAR_SPAN, SAMPLES);
    let variance = relight(&mut cells, &pieces, &pairs);
    let gaps = grid.along(side).map(|cell| difference(&cells[cell], &pieces[cell]));
    median(gaps) < 4.0 * CHANGE * variance
}
