//! Compares a fitted board's pieces closely, and decides which are sure, alike or doubtful.

use super::fit::{CLEAR_SPAN, Fit, Pairing, level, relight};
use super::sheet::{Piece, spread};
use crate::assignment::Assignment;
use crate::sums::{difference, mean, median};
use crate::{Kind, Reading};

/// Nearly the whole tile is compared, since pieces may differ only at the rim.
const SPAN: f32 = 0.94;
/// Errors in neighbouring samples go together, so a piece counts as only this many of them.
const INDEPENDENT_SAMPLES: f32 = 12.0;
/// The squared error that rounding alone leaves.
const LEAST_NOISE: f32 = 1.0;
/// Pieces are alike if the log-odds between them are less than this, and they differ by no more than
/// the squared error below. A greater difference that noise hides is a doubt.
const ALIKE_MARGIN: f32 = 5.5;
const ALIKE_DIFFERENCE: f32 = 40.0;

pub fn read(fit: &Fit, pairing: &Pairing) -> Reading {
    let (size, count) = (fit.grids[0].size(), fit.grids[0].cells());
    let (cells, mut pieces, variance) = comparable(fit, &pairing.pairs);
    let Pairing { blank, missing, .. } = Pairing::new(&cells, &pieces, variance);
    // From here the blank is a piece like any other, which a plain tile may be taken for.
    let left_out = std::mem::replace(&mut pieces[missing], cells[blank].clone());
    let assignment = Assignment::new(count, |cell, piece| difference(&cells[cell], &pieces[piece]));
    let (homes, regrets) = (&assignment.tiles, assignment.regrets());
    let usual = median((0..count).filter(|&cell| cell != blank).map(|cell| assignment.cost(cell)));
    let error = |cell: usize| if cell == blank { usual } else { assignment.cost(cell) };
    let gap = |cell: usize, other: usize| difference(&pieces[homes[cell]], &pieces[homes[other]]);
    let margin = |cell: usize, other: usize| {
        log_odds(regrets[cell][other], gap(cell, other), (error(cell) + error(other)) / 2.0)
    };

    // Each piece is numbered by its place among the tiles, and alike ones by the first of them.
    let number = |piece: usize| {
        if piece == missing { 0 } else { (piece + usize::from(piece < missing)) as u8 }
    };
    let mut goal: Vec<u8> = (0..count).map(number).collect();
    let [_, looks] = fit.cut(0.84, 8);
    let are_alike = |cell: usize, other: usize| {
        margin(cell, other).min(margin(other, cell)) < ALIKE_MARGIN
            && gap(cell, other) < ALIKE_DIFFERENCE
    };
    for (cell, other) in (0..count).flat_map(|cell| (0..count).map(move |other| (cell, other))) {
        let (first, second) = (goal[homes[cell]], goal[homes[other]]);
        // Each must look like all the others, or a sky that fades would become one tile.
        let group = |tile: u8| {
            looks.iter().zip(&goal).filter(move |each| *each.1 == tile).map(|each| each.0)
        };
        let is_close = || {
            group(first).all(|a| group(second).all(|b| difference(a, b) < 2.0 * ALIKE_DIFFERENCE))
        };
        if 0 < first && first < second && are_alike(cell, other) && is_close() {
            goal.iter_mut().filter(|tile| **tile == second).for_each(|tile| *tile = first);
        }
    }
    let tiles: Vec<u8> = homes.iter().map(|&piece| goal[piece]).collect();
    let ceiling = |cell: usize| {
        let own = &pieces[homes[cell]];
        let is_stranger = error(cell) > 0.5 * variance
            || error(cell) > 6.0 * usual + 0.3 * spread([own]).1 + 0.03 * variance;
        // The tile may be the piece that was thought to be left out. That matters unless it is the
        // last, which is the rule, and looks the same.
        let lead = difference(&cells[cell], &left_out) - error(cell);
        let is_in_question = missing != count - 1
            && log_odds(2.0 * lead, difference(own, &left_out), error(cell)) < ALIKE_MARGIN;
        let is_unclear = if cell == blank {
            may_be_a_tile(fit, blank, missing)
        } else {
            is_stranger || is_in_question
        };
        if is_unclear { 0.5 } else { 1.0 }
    };
    let corners = fit.sheets[0].corners(&fit.grids[0]);
    let mut reading = Reading::new(Kind::Pieces, size, corners, &tiles, margin, ceiling);
    let is_usual = (1..).zip(&goal[..count - 1]).all(|(tile, &found)| found == tile);
    reading.goal = (!is_usual).then_some(goal);
    reading
}

/// Whether the cell that was left for the blank may show a piece from outside the grid on the solved
/// picture, as on a board that is cut off. Then it has detail, and isn't what the goal has there.
fn may_be_a_tile(fit: &Fit, blank: usize, missing: usize) -> bool {
    let [cells, pieces] = fit.cut(CLEAR_SPAN, 6);
    let detail = |cell: &Piece| spread([cell]).1;
    let [left, top, right, bottom] = fit.sheets[1].bounds[1];
    fit.grids[1].area() < 0.9 * (right - left) * (bottom - top)
        && detail(&cells[blank]) > 0.15 * mean(cells.iter().map(detail)) + ALIKE_DIFFERENCE
        && difference(&cells[blank], &pieces[missing]) > 0.5 * detail(&cells[blank])
}

/// How far beyond chance a lead in squared error is, between two pieces that are `gap` apart.
fn log_odds(lead: f32, gap: f32, noise: f32) -> f32 {
    let variance = 8.0 * gap.max(1e-3) * (noise + LEAST_NOISE) / INDEPENDENT_SAMPLES;
    lead.max(0.0).powi(2) / variance / 2.0
}

/// The cells and pieces in one light, with the variance of the pieces. What all tiles have in the
/// same place, such as a border, a gloss or a label, is learnt from the pairs and faded out.
fn comparable(fit: &Fit, pairs: &[(usize, usize)]) -> (Vec<Piece>, Vec<Piece>, f32) {
    let pitches = fit.grids.iter().flat_map(|grid| grid.0).map(|comb| comb.pitch());
    let side = (pitches.fold(f32::MAX, f32::min) as usize / 3).clamp(6, 14);
    let [mut cells, mut pieces] = fit.cut(SPAN, side);
    let errors = |cells: &[Piece], pieces: &[Piece]| -> Vec<f32> {
        let at = |sample: usize| {
            let levels = 3 * sample..3 * sample + 3;
            mean(pairs.iter().map(|&(cell, piece)| {
                difference(&cells[cell][levels.clone()], &pieces[piece][levels.clone()])
            }))
        };
        (0..side * side).map(at).collect()
    };
    let middle = |pieces: &[Piece]| -> Vec<Piece> {
        let rim = side.div_ceil(7);
        let rows = |piece: &Piece| {
            (rim..side - rim)
                .flat_map(|y| piece[3 * (y * side + rim)..3 * (y * side + side - rim)].to_vec())
                .collect()
        };
        pieces.iter().map(rows).collect()
    };
    // The light is measured on the middles, and each cell's own change is applied to all of it.
    let (before, clear) = (middle(&cells), middle(&pieces));
    let mut after = before.clone();
    let variance = relight(&mut after, &clear, pairs);
    let gain = ((spread(&after).1 + 1.0) / (spread(&before).1 + 1.0)).sqrt();
    level(&mut after, &clear, pairs, fit.grids[0].size().0);
    for (cell, (before, after)) in cells.iter_mut().zip(before.iter().zip(&after)) {
        let (from, to) = (spread([before]).0, spread([after]).0);
        for (at, level) in cell.iter_mut().enumerate() {
            *level = (*level - from[at % 3]) * gain + to[at % 3];
        }
    }
    if pairs.len() >= 8 {
        for at in 0..3 * side * side {
            let shared =
                median(pairs.iter().map(|&(cell, piece)| cells[cell][at] - pieces[piece][at]));
            cells.iter_mut().for_each(|cell| cell[at] -= shared);
        }
    }
    let errors = errors(&cells, &pieces);
    let usual = 1.5 * median(errors.iter().copied()) + LEAST_NOISE;
    for piece in cells.iter_mut().chain(&mut pieces) {
        let colour = spread(&middle(std::slice::from_ref(piece))).0;
        for (sample, error) in piece.as_chunks_mut::<3>().0.iter_mut().zip(&errors) {
            let weight = (usual / error).min(1.0).sqrt();
            *sample = [0, 1, 2].map(|at| colour[at] + weight * (sample[at] - colour[at]));
        }
    }
    (cells, pieces, variance)
}
