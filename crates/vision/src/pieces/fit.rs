//! Lays a board's grid against a grid on the solved picture, and adjusts both until the pieces agree.

use super::grid::{Grid, Side};
use super::sheet::{Piece, Sheet, plainest, spread};
use crate::assignment::Assignment;
use crate::sums::{difference, least, mean, median, sum_of_pairs};

/// The middle of a tile that borders and gutters leave clear.
pub const CLEAR_SPAN: f32 = 0.74;
/// Keeps ratios of variances finite, on a plain picture.
const LEAST_VARIANCE: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct Fit<'a> {
    /// The board, and then the solved picture.
    pub sheets: [&'a Sheet; 2],
    pub grids: [Grid; 2],
    /// Below 1 where tiles are shrunk to leave gutters.
    pub zoom: f32,
}

/// Which cell shows which piece.
pub struct Pairing {
    /// A cell and its piece, for each tile.
    pub pairs: Vec<(usize, usize)>,
    pub blank: usize,
    /// The piece that no tile shows.
    pub missing: usize,
    pub misfit: Misfit,
}

/// What is left unexplained, as a part of the picture's variance.
#[derive(Clone, Copy, Default)]
pub struct Misfit {
    pub paired: f32,
    /// If no piece is moved.
    pub in_place: f32,
}

impl Fit<'_> {
    /// The board's cells, and the solved picture's pieces.
    pub fn cut(&self, span: f32, side: usize) -> [Vec<Piece>; 2] {
        let spans = [span * self.zoom.min(1.0), span / self.zoom.max(1.0)];
        [0, 1].map(|at| self.sheets[at].pieces(&self.grids[at], spans[at], side))
    }

    /// Whether one of the two grids covers its whole sheet.
    pub fn fills(&self, sheet: usize) -> bool {
        let grid = &self.grids[sheet];
        grid.is_like(&Grid::over(self.sheets[sheet].bounds[0], grid.size()), 0.1)
    }

    /// A row or column that only matches because both pictures have the same around their boards.
    pub fn stray_side(&self) -> Option<Side> {
        let mut sides = self.sheets[0].edges.sides(&self.grids[0]);
        sides.retain(|&(_, lines)| lines < 0.8);
        if self.fills(1) && !self.fills(0) || sides.is_empty() {
            return None;
        }
        let [cells, pieces] = self.cut(CLEAR_SPAN, 2);
        let gaps: Vec<f32> =
            cells.iter().zip(&pieces).map(|(cell, piece)| difference(cell, piece)).collect();
        let is_stray = |&(side, lines): &(Side, f32)| {
            let own = self.grids[0].along(side);
            let is_in_place = mean(own.map(|cell| gaps[cell])) < 0.05 * mean(gaps.iter().copied());
            // Players put the first rows and columns in place, but hardly the last.
            lines < 0.25 || is_in_place && (side.is_last || lines < 0.35)
        };
        least(sides.into_iter().filter(is_stray), |side| side.1).map(|side| side.0)
    }

    /// Cuts about `samples` across the whole board, so that grids of any size compare fairly.
    fn cut_evenly(&self, samples: f32) -> [Vec<Piece>; 2] {
        let side = (samples / (self.grids[0].cells() as f32).sqrt()).round() as usize;
        self.cut(CLEAR_SPAN, side.max(2))
    }

    /// A quick estimate of the misfit, from each cell's nearest piece and each piece's nearest cell.
    pub fn rough_misfit(&self) -> Misfit {
        let [mut cells, mut pieces] = self.cut_evenly(13.0);
        let (blank, unlit) = (plainest(&cells), in_place(&cells, &pieces));
        cells.swap_remove(blank);
        pieces.pop();
        let pairs: Vec<_> = (0..cells.len()).zip(0..).collect();
        let variance = relight(&mut cells, &pieces, &pairs);
        let mut nearest = [vec![f32::MAX; cells.len()], vec![f32::MAX; cells.len()]];
        for (at, cell) in cells.iter().enumerate() {
            for (other, piece) in pieces.iter().enumerate() {
                let gap = difference(cell, piece);
                (nearest[0][at], nearest[1][other]) =
                    (nearest[0][at].min(gap), nearest[1][other].min(gap));
            }
        }
        // Among more pieces, a near one is likelier by chance.
        let paired = mean(nearest.concat()) / variance * (cells.len() as f32).powf(0.25);
        Misfit { paired, in_place: unlit / variance }
    }

    pub fn pair(&self) -> Pairing {
        let [mut cells, pieces] = self.cut_evenly(30.0);
        let blank = plainest(&cells);
        let pairs = (0..cells.len()).filter(|&cell| cell != blank).zip(0..).collect();
        let mut pairing =
            Pairing { pairs, blank, missing: cells.len() - 1, misfit: Misfit::default() };
        for round in 0..3 {
            let variance = relight(&mut cells, &pieces, &pairing.pairs);
            if round > 0 {
                level(&mut cells, &pieces, &pairing.pairs, self.grids[0].size().0);
            }
            pairing = Pairing::new(&cells, &pieces, variance);
        }
        pairing
    }

    /// Moves each side of each grid, and the zoom, by each of `steps` for as long as that helps.
    pub fn refine(&mut self, pairs: &[(usize, usize)], steps: &[f32]) {
        let misfit = |fit: &Self| {
            let [mut cells, pieces] = fit.cut_evenly(20.0);
            let variance = relight(&mut cells, &pieces, pairs);
            mean(pairs.iter().map(|&(cell, piece)| difference(&cells[cell], &pieces[piece])))
                / variance
        };
        let mut least = misfit(self);
        for &step in steps {
            for (change, step) in (0..CHANGES).flat_map(|change| [(change, step), (change, -step)])
            {
                for _ in 0..3 {
                    let changed = self.changed(change, step);
                    let misfit = misfit(&changed);
                    if misfit >= 0.995 * least {
                        break;
                    }
                    (*self, least) = (changed, misfit);
                }
            }
        }
    }

    fn changed(mut self, change: usize, step: f32) -> Self {
        if let Some([start, end]) = MOVES.get(change / 4) {
            let comb = &mut self.grids[change / 2 % 2].0[change % 2];
            let step = step * comb.pitch();
            (comb.start, comb.end) = (comb.start + start * step, comb.end + end * step);
        } else {
            self.zoom = (self.zoom + 1.5 * step).clamp(0.75, 1.3);
        }
        self
    }
}

/// How the two ends of a comb move: it is shifted, or stretched.
const MOVES: [[f32; 2]; 2] = [[1.0, 1.0], [-1.0, 1.0]];
/// Each move, of both combs of both grids; and the zoom.
const CHANGES: usize = 4 * MOVES.len() + 1;

impl Pairing {
    /// An assignment with one more cell, which takes the missing piece, and one more piece, which
    /// is the blank's.
    pub fn new(cells: &[Piece], pieces: &[Piece], variance: f32) -> Self {
        let count = cells.len();
        let gaps: Vec<Vec<f32>> = cells
            .iter()
            .map(|cell| pieces.iter().map(|piece| difference(cell, piece)).collect())
            .collect();
        let usual = median(gaps.iter().map(|gaps| gaps.iter().copied().fold(f32::MAX, f32::min)));
        let assignment =
            Assignment::new(count + 1, |cell, piece| match (cell < count, piece < count) {
                (true, true) => gaps[cell][piece],
                (true, false) => (0.3 * spread([&cells[cell]]).1).min(gaps[cell][count - 1]),
                // Most puzzles leave out the last piece.
                (false, true) => {
                    if piece == count - 1 {
                        0.0
                    } else {
                        2.0 * usual + 4.0
                    }
                }
                (false, false) => f32::MAX,
            });
        let all = (0..count).map(|cell| (cell, assignment.tiles[cell]));
        let blank = all.clone().position(|(_, piece)| piece == count).unwrap_or(0);
        let paired = mean((0..count).map(|cell| assignment.cost(cell))) / variance;
        let misfit = Misfit { paired, in_place: in_place(cells, pieces) / variance };
        let pairs = all.filter(|&(cell, _)| cell != blank).collect();
        Self { pairs, blank, missing: assignment.tiles[count], misfit }
    }
}

/// The mean difference between each cell and its own piece. The worst may be the blank's.
fn in_place(cells: &[Piece], pieces: &[Piece]) -> f32 {
    let gaps = cells.iter().zip(pieces).map(|(cell, piece)| difference(cell, piece));
    let (total, worst) = gaps.fold((0.0, 0.0), |(total, worst), gap| (total + gap, gap.max(worst)));
    (total - worst) / cells.len() as f32
}

/// Gives the paired cells the mean colour and the contrast of their pieces, whose variance it returns.
pub fn relight(cells: &mut [Piece], pieces: &[Piece], pairs: &[(usize, usize)]) -> f32 {
    let (colour, variance) = spread(pairs.iter().map(|&(cell, _)| &cells[cell]));
    let (wanted_colour, wanted) = spread(pairs.iter().map(|&(_, piece)| &pieces[piece]));
    let gain = ((wanted + LEAST_VARIANCE) / (variance + LEAST_VARIANCE)).sqrt().clamp(0.5, 2.0);
    for sample in cells.iter_mut().flat_map(|cell| cell.as_chunks_mut::<3>().0) {
        *sample = [0, 1, 2].map(|at| (sample[at] - colour[at]) * gain + wanted_colour[at]);
    }
    wanted + LEAST_VARIANCE
}

/// Takes out light that fades across the board, if there are tiles enough to measure it.
pub fn level(cells: &mut [Piece], pieces: &[Piece], pairs: &[(usize, usize)], width: usize) {
    if pairs.len() < 8 {
        return;
    }
    for axis in 0..2 {
        let place = |cell: usize| [cell % width, cell / width][axis] as f32;
        let middle = mean(pairs.iter().map(|&(cell, _)| place(cell)));
        let (mut excess, mut weight) = (0.0, 1.0);
        for &(cell, piece) in pairs {
            let (offset, cell, piece) = (place(cell) - middle, &cells[cell], &pieces[piece]);
            excess += offset * sum_of_pairs(cell, piece, |cell, piece| (cell - piece) * cell);
            weight += offset * offset * sum_of_pairs(cell, cell, |a, b| a * b);
        }
        for (at, cell) in cells.iter_mut().enumerate() {
            let gain = 1.0 - excess / weight * (place(at) - middle);
            cell.iter_mut().for_each(|level| *level *= gain);
        }
    }
}
