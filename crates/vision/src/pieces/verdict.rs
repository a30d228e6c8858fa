//! Compares a fitted board's pieces closely, and decides which are sure, alike or doubtful.

use super::fit::{CLEAR_SPAN, Fit, Pairing, level, relight};
use super::sheet::{Piece, spread};
use crate::assignment::Assignment;
use crate::sums::{difference, mean, median, sorted};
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
    let pairing = Pairing::new(&cells, &pieces, variance);
    let other_blank = other_blank(&pairing, &cells, &pieces, variance);
    let (blank, missing) =
        other_blank.map_or((pairing.blank, pairing.missing), |cell| (cell, count - 1));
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
    let mut tiles: Vec<u8> = homes.iter().map(|&piece| number(piece)).collect();
    let [_, looks] = fit.cut(0.84, 8);
    // A difference that plainly shows in the solved picture is beyond chance, whatever the noise.
    let odds = |cell: usize, other: usize| {
        let shows = difference(&looks[homes[cell]], &looks[homes[other]]) >= 2.0 * ALIKE_DIFFERENCE;
        if shows { f32::INFINITY } else { margin(cell, other).min(margin(other, cell)) }
    };
    join_alike(&mut tiles, gap, odds);
    let mut goal = vec![0; count];
    homes.iter().zip(&tiles).for_each(|(&piece, &tile)| goal[piece] = tile);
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
            other_blank.is_some() || may_be_a_tile(fit, blank, missing)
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

/// Gives alike tiles the least of their numbers. The nearest are joined first, and groups are compared
/// whole: one blurred pair would otherwise draw a faintly marked piece in among plain ones, or make
/// one tile of a sky that fades.
fn join_alike(
    tiles: &mut [u8],
    gap: impl Fn(usize, usize) -> f32,
    odds: impl Fn(usize, usize) -> f32,
) {
    let pairs = (0..tiles.len()).flat_map(|cell| (0..cell).map(move |other| (cell, other)));
    let near: Vec<_> = pairs.filter(|&(cell, other)| gap(cell, other) < ALIKE_DIFFERENCE).collect();
    for (cell, other) in sorted(&near, |&(cell, other)| gap(cell, other)) {
        let (first, second) = (tiles[cell].min(tiles[other]), tiles[cell].max(tiles[other]));
        let group = |tile: u8| (0..).zip(&*tiles).filter(move |each| *each.1 == tile);
        if first == 0 || first == second {
            continue;
        }
        let across = || group(first).flat_map(|(a, _)| group(second).map(move |(b, _)| (a, b)));
        let all_odds = || across().map(|(a, b)| odds(a, b));
        // If the difference is too slight to see, one pair that can't be told apart is enough.
        let is_slight =
            across().all(|(a, b)| gap(a, b) < 0.5 * ALIKE_DIFFERENCE && odds(a, b).is_finite());
        if mean(all_odds()) < ALIKE_MARGIN
            || is_slight && all_odds().any(|odds| odds < ALIKE_MARGIN)
        {
            tiles.iter_mut().filter(|tile| **tile == second).for_each(|tile| *tile = first);
        }
    }
}

/// The cell that shows the last piece, if it may as well be the blank. A solved board has a blank of
/// its own there, and then any tile that matches badly, as under the pointer, could be left over.
fn other_blank(
    pairing: &Pairing,
    cells: &[Piece],
    pieces: &[Piece],
    variance: f32,
) -> Option<usize> {
    let &(other, _) = pairing.pairs.iter().find(|pair| pair.1 == pieces.len() - 1)?;
    let detail = |cell: usize| spread([&cells[cell]]).1;
    let is_no_tile = detail(pairing.blank) < ALIKE_DIFFERENCE
        && difference(&cells[pairing.blank], &pieces[pairing.missing]) > 0.25 * variance;
    (!is_no_tile && detail(other) < detail(pairing.blank) + ALIKE_DIFFERENCE).then_some(other)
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

#[cfg(test)]
mod tests {
    use super::join_alike;

    #[test]
    fn one_blurred_pair_draws_a_piece_in_among_plain_ones_only_if_its_mark_is_slight() {
        // The first cell has the mark, and only the second is noisy enough to hide it.
        let odds = |a: usize, b: usize| match (a.min(b), a.max(b)) {
            (0, 1) => 4.0,
            (0, _) => 8.0,
            _ => 0.1,
        };
        for (mark, expected) in [(25.0, [1, 2, 2, 2, 0]), (10.0, [1, 1, 1, 1, 0])] {
            let mut tiles = [1, 4, 3, 2, 0];
            join_alike(&mut tiles, |a, b| if a.min(b) == 0 { mark } else { 3.0 }, odds);
            assert_eq!(tiles, expected);
        }
    }
}
