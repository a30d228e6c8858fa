//! Without the solved picture: the arrangement in which the pieces' edges fit best.

use super::edges::CLEAR_LINE;
use super::fit::CLEAR_SPAN;
use super::grid::{Grid, Side};
use super::sheet::{Piece, Sheet, plainest, spread};
use super::{SHEET_PIXELS, board_grids};
use crate::raster::Raster;
use crate::sums::{best, difference, least, mean, median};
use crate::{Doubt, Kind, Reading, Size, TINY};

/// A grid that shows less clearly than these is no board.
const LEAST_CLARITY: f32 = 0.15;
const LEAST_SEAMS: f32 = 0.1;
/// A board that fills less of the picture must have many cells, and square ones.
const SMALL_SHARE: f32 = 0.08;
/// The mean squared difference that sets pieces apart.
const LEAST_VARIETY: f32 = 30.0;
/// The samples across a piece: for a glance at it, and for its seams.
const GLANCE: usize = 8;
const SIDE: usize = 24;
const BEAM: usize = 400;
/// A guess is never surer than this.
const CEILING: f32 = 0.5;

/// For each axis, the cost of one cell's piece coming just before another's.
type Seams = [Vec<Vec<f32>>; 2];

pub fn guess(view: &Raster, size: Option<Size>) -> Option<Reading> {
    let sheet = Sheet::new(view, SHEET_PIXELS);
    let grids = board_grids(&sheet, size, 40).into_iter();
    let boards: Vec<_> = grids
        .filter(|(grid, clarity)| *clarity > LEAST_CLARITY && holds_pieces(&sheet, grid))
        .collect();
    let merit = |(grid, clarity): &(Grid, f32)| {
        clarity * (grid.cells() as f32).powf(0.3) * grid.area().powf(0.15) / grid.elongation()
    };
    let clearest = least(&boards, |each| -merit(each))?;
    // Some rows of a board show more clearly than all of it does.
    let is_whole = |each: &&(Grid, f32)| {
        clearest.0.is_part_of(&each.0)
            && merit(each) > 0.5 * merit(clearest)
            && sheet.edges.sides(&each.0).iter().all(|&(_, lines)| lines > 0.35)
    };
    let &(grid, _) =
        least(boards.iter().filter(is_whole), |each| -each.0.area()).unwrap_or(clearest);
    let blank = plainest(&sheet.pieces(&grid, CLEAR_SPAN, GLANCE));
    if !rims_differ(&sheet, &grid, blank) || size.is_none() && !is_cut(&sheet, &grid, blank) {
        return None;
    }

    let size = grid.size();
    // The widest cut that is clear of the tiles' borders makes the best seams stand out most.
    let cuts = [0.98, 0.92, 0.86, 0.78].map(|span| seams(&sheet.pieces(&grid, span, SIDE), blank));
    let (order, _) = least(cuts.iter().map(|seams| arrange(seams, size, blank)), |each| each.1)?;
    let mut tiles = vec![0; grid.cells()];
    (1..).zip(order).for_each(|(tile, cell)| tiles[usize::from(cell)] = tile);
    let looks = sheet.pieces(&grid, CLEAR_SPAN, 4);
    let margin = |cell: usize, other: usize| difference(&looks[cell], &looks[other]);
    let mut reading =
        Reading::new(Kind::Guess, size, sheet.corners(&grid), &tiles, margin, |_| CEILING);
    reading.doubt = Some(Doubt::Guess);
    Some(reading)
}

/// Whether most cells have detail, which differs from cell to cell, and one is plain.
fn holds_pieces(sheet: &Sheet, grid: &Grid) -> bool {
    let cells = sheet.pieces(grid, CLEAR_SPAN, GLANCE);
    let detail = || cells.iter().map(|cell| spread([cell]).1);
    let detailed = detail().filter(|&variance| variance > 6.0).count();
    let variety = median(cells.windows(2).map(|pair| difference(&pair[0], &pair[1])));
    let has_blank = spread([&cells[plainest(&cells)]]).1 < 0.25 * mean(detail());
    // Any button and its surroundings make a few small cells.
    let share = grid.area() / (sheet.width * sheet.height) as f32;
    2 * detailed > cells.len()
        && (share > SMALL_SHARE || cells.len() > TINY && grid.elongation() < 1.25)
        && sheet.edges.seams(grid) > LEAST_SEAMS
        && variety > LEAST_VARIETY
        && has_blank
}

/// Whether the seams are clear, or else the blank is outlined against each tile beside it. A whole
/// picture on a plain ground has cells with detail and plain ones too, but neither of these.
fn is_cut(sheet: &Sheet, grid: &Grid, blank: usize) -> bool {
    let mut inner = Side::ALL.into_iter().filter(|side| !side.holds(blank, grid.size()));
    sheet.edges.seams(grid) > CLEAR_LINE
        || inner.all(|side| sheet.edges.rim(grid, blank, side) > CLEAR_LINE)
}

/// Keys and lettered tiles differ only in the middle, and so have no seams to fit.
fn rims_differ(sheet: &Sheet, grid: &Grid, blank: usize) -> bool {
    let cells = sheet.pieces(grid, CLEAR_SPAN, GLANCE);
    let tiles = (0..cells.len()).filter(|&cell| cell != blank).map(|cell| &cells[cell]);
    let row = 3 * GLANCE;
    let rims: Vec<Piece> =
        tiles.map(|tile| [&tile[..row], &tile[tile.len() - row..]].concat()).collect();
    mean(rims.windows(2).map(|pair| difference(&pair[0], &pair[1]))) > LEAST_VARIETY
}

/// Each cost is measured against the usual one, so that plain edges and busy ones count alike.
fn seams(pieces: &[Piece], blank: usize) -> Seams {
    [[1, SIDE], [SIDE, 1]].map(|[across, along]| {
        let line = |piece: &Piece, depth: usize| -> Vec<f32> {
            (0..SIDE).flat_map(|at| piece.as_chunks::<3>().0[depth * across + at * along]).collect()
        };
        // Each side is carried on by half a sample, to where it would meet the other.
        let side = |outer: usize, inner: usize| -> Vec<Vec<f32>> {
            let carry = |piece| {
                line(piece, outer)
                    .iter()
                    .zip(line(piece, inner))
                    .map(|(a, b)| 1.5 * a - 0.5 * b)
                    .collect()
            };
            pieces.iter().map(carry).collect()
        };
        let (ends, starts) = (side(SIDE - 1, SIDE - 2), side(0, 1));
        let gap =
            |first: usize, second: usize| (difference(&ends[first], &starts[second]) + 4.0).ln();
        let cells = || 0..pieces.len();
        let tiles = || cells().filter(|&cell| cell != blank);
        let after: Vec<f32> =
            cells().map(|first| mean(tiles().map(|second| gap(first, second)))).collect();
        let before: Vec<f32> =
            cells().map(|second| mean(tiles().map(|first| gap(first, second)))).collect();
        let cost = |first: usize, second: usize| {
            gap(first, second) - (after[first] + before[second]) / 2.0
        };
        cells().map(|first| cells().map(|second| cost(first, second)).collect()).collect()
    })
}

/// The cell that belongs at each place but the last, and the cost of that, by a beam search. Of the
/// best arrangements it takes one that can be reached.
fn arrange(seams: &Seams, (width, height): Size, blank: usize) -> (Vec<u8>, f32) {
    let count = width * height;
    let mut beam = vec![(Vec::<u8>::new(), 1_u64 << blank, 0.0)];
    for place in 0..count - 1 {
        let mut longer = Vec::new();
        for (at, (order, used, cost)) in beam.iter().enumerate() {
            for cell in (0..count).filter(|cell| used >> cell & 1 == 0) {
                let seam =
                    |axis: usize, back: usize| seams[axis][usize::from(order[place - back])][cell];
                let left = if place % width > 0 { seam(0, 1) } else { 0.0 };
                let above = if place >= width { seam(1, width) } else { 0.0 };
                longer.push((at, cell, cost + left + above));
            }
        }
        let extend = |(at, cell, cost): (usize, usize, f32)| {
            ([&beam[at].0[..], &[cell as u8]].concat(), beam[at].1 | 1 << cell, cost)
        };
        beam = best(&longer, BEAM, |each| each.2, |_, _| false).into_iter().map(extend).collect();
    }
    // A move swaps two cells and takes the blank one step, so the two parities agree.
    let is_reachable = |order: &[u8]| {
        let all = [order, &[blank as u8]].concat();
        let inversions: usize =
            (0..count).map(|at| all[..at].iter().filter(|&&cell| cell > all[at]).count()).sum();
        (inversions + width - 1 - blank % width + height - 1 - blank / width).is_multiple_of(2)
    };
    let (order, _, cost) =
        beam.swap_remove(beam.iter().position(|each| is_reachable(&each.0)).unwrap_or(0));
    (order, cost)
}
