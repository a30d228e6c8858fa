//! A picture that pieces are cut from, at any scale.

use super::edges::Edges;
use super::grid::{Comb, Grid};
use crate::Corners;
use crate::raster::Raster;
use crate::sums::{difference, least, mean};

/// The red, green and blue of each sample of a cell, row by row.
pub type Piece = Vec<f32>;

pub struct Sheet {
    pub width: usize,
    pub height: usize,
    pub edges: Edges,
    /// The left, top, right and bottom of the whole, and of what is left without plain margins.
    pub bounds: [[f32; 4]; 2],
    /// The sum of all that is above and to the left of each corner of a pixel.
    sums: Vec<[u32; 3]>,
}

impl Sheet {
    /// The picture, shrunk to at most so many pixels.
    pub fn new(picture: &Raster, pixels: usize) -> Self {
        let raster = picture.shrunk(picture.factor_for(pixels));
        let (width, height) = (raster.width, raster.height);
        let mut sums = vec![[0; 3]; (width + 1) * (height + 1)];
        for y in 0..height {
            let mut row = [0; 3];
            for (at, pixel) in (y * (width + 1) + 1..).zip(raster.row(y)) {
                row = [0, 1, 2].map(|channel| row[channel] + u32::from(pixel[channel]));
                sums[at + width + 1] = [0, 1, 2].map(|channel| sums[at][channel] + row[channel]);
            }
        }
        let bounds = [[0.0, 0.0, width as f32, height as f32], trimmed(&raster)];
        Self { width, height, edges: Edges::new(&raster), bounds, sums }
    }

    /// A grid's corners, in parts of the picture's sides.
    pub fn corners(&self, Grid([across, down]): &Grid) -> Corners {
        let part = |x: f32, y: f32| [x / self.width as f32, y / self.height as f32];
        Corners::upright(part(across.start, down.start), part(across.end, down.end))
    }

    /// The middle `span` of each cell, as the means of `side` by `side` boxes.
    pub fn pieces(&self, Grid([across, down]): &Grid, span: f32, side: usize) -> Vec<Piece> {
        let stops = |comb: &Comb, length: usize| -> Vec<(usize, f64)> {
            let parts = (0..=side).map(|stop| 0.5 + span * (stop as f32 / side as f32 - 0.5));
            let cells =
                (0..comb.cells).flat_map(|cell| parts.clone().map(move |part| cell as f32 + part));
            // Off the picture, boxes shrink to slivers of its rim.
            let place = |(stop, cells): (usize, f32)| {
                let sliver = 0.01 * (stop % (side + 1)) as f64;
                let place = f64::from(comb.at(cells)).clamp(sliver, length as f64 - 0.5 + sliver);
                (place as usize, place.fract())
            };
            cells.enumerate().map(place).collect()
        };
        let (columns, rows) = (stops(across, self.width), stops(down, self.height));
        let cells =
            rows.chunks(side + 1).flat_map(|ys| columns.chunks(side + 1).map(move |xs| (xs, ys)));
        cells.map(|(xs, ys)| self.boxes(xs, ys)).collect()
    }

    /// The means of the boxes between stops, each of which is a pixel and a part of the next.
    fn boxes(&self, xs: &[(usize, f64)], ys: &[(usize, f64)]) -> Piece {
        let mut corners = Vec::with_capacity(xs.len() * ys.len());
        for &(y, down) in ys {
            let (upper, lower) = self.sums[y * (self.width + 1)..].split_at(self.width + 1);
            corners.extend(xs.iter().map(|&(x, across)| {
                let blend = |a: f64, b: f64, part: f64| a + (b - a) * part;
                let row = |row: &[[u32; 3]], at: usize| {
                    blend(row[x][at].into(), row[x + 1][at].into(), across)
                };
                [0, 1, 2].map(|channel| blend(row(upper, channel), row(lower, channel), down))
            }));
        }
        let length = |ends: &[(usize, f64)]| {
            (ends[1].0 as f64 + ends[1].1 - ends[0].0 as f64 - ends[0].1).max(1e-3)
        };
        let mut piece = Vec::with_capacity(3 * corners.len());
        for (y, high) in ys.windows(2).enumerate() {
            for (x, wide) in xs.windows(2).enumerate() {
                let (at, share) = (y * xs.len() + x, 1.0 / (length(wide) * length(high)));
                let [a, b, c, d] =
                    [at, at + 1, at + xs.len(), at + xs.len() + 1].map(|at| corners[at]);
                piece.extend([0, 1, 2].map(|i| ((a[i] - b[i] - c[i] + d[i]) * share) as f32));
            }
        }
        piece
    }
}

fn trimmed(raster: &Raster) -> [f32; 4] {
    let margin = raster.pixels()[0];
    let differs =
        |pixel: &[u8; 3]| (0..3).any(|channel| pixel[channel].abs_diff(margin[channel]) > 24);
    let [mut left, mut top, mut right, mut bottom] = [raster.width, raster.height, 0, 0];
    for y in 0..raster.height {
        let row = raster.row(y);
        if let Some((first, last)) = row.iter().position(differs).zip(row.iter().rposition(differs))
        {
            [left, top, right, bottom] = [left.min(first), top.min(y), right.max(last + 1), y + 1];
        }
    }
    let bounds =
        if left < right { [left, top, right, bottom] } else { [0, 0, raster.width, raster.height] };
    bounds.map(|side| side as f32)
}

/// The mean colour of some pieces, and the variance about it.
pub fn spread<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> ([f32; 3], f32) {
    let (mut sums, mut squares, mut count) = ([0.0_f64; 3], [0.0_f64; 3], 0.0);
    for sample in pieces.into_iter().flat_map(|piece| piece.as_chunks::<3>().0) {
        for (channel, level) in sample.map(f64::from).into_iter().enumerate() {
            sums[channel] += level;
            squares[channel] += level * level;
        }
        count += 1.0;
    }
    let variances = [0, 1, 2].map(|at| (squares[at] / count - (sums[at] / count).powi(2)) as f32);
    (sums.map(|sum| (sum / count) as f32), mean(variances).max(0.0))
}

/// The cell that looks most like a blank: plain, and unlike the others in colour.
pub fn plainest(cells: &[Piece]) -> usize {
    let spreads: Vec<_> = cells.iter().map(|cell| spread([cell])).collect();
    let oddness = |cell: usize| {
        let others = (0..cells.len()).filter(|&other| other != cell);
        let gaps = others.map(|other| difference(&spreads[cell].0, &spreads[other].0));
        gaps.fold(f32::MAX, f32::min)
    };
    let score = |&cell: &usize| (spreads[cell].1 + 4.0) / (oddness(cell) + 4.0).sqrt();
    least(0..cells.len(), score).unwrap_or(0)
}
