//! A small network that reads a number of one or two digits whole, so that digits may touch.
//!
//! `scripts/remake-vision` makes `network.bin`, and `training/` mirrors `patch` and `features`. The
//! file holds the hidden units and then the outputs: for each a scale, as a little-endian `f32`, and
//! a signed byte for each input.

use std::sync::LazyLock;

use super::marks::{Mark, Plane};
use crate::sums::{median, sum_of_pairs};

const WIDTH: usize = 32;
const HEIGHT: usize = 24;
const MARGIN: usize = 2;
/// The side of a zone, within which strokes are summed by their direction.
const ZONE: usize = 4;
const DIRECTIONS: usize = 8;
const STROKES: usize = WIDTH / ZONE * (HEIGHT / ZONE) * DIRECTIONS;
/// The strokes, the aspect and a constant.
const INPUTS: usize = STROKES + 2;
const HIDDEN: usize = 160;
/// The classes of the first digit, after 0 to 9.
const ONE_DIGIT: usize = 10;
const NO_NUMBER: usize = 11;

/// The weights of each hidden unit, and then of each output.
static LAYERS: LazyLock<[Vec<Vec<f32>>; 2]> = LazyLock::new(|| {
    let (hidden, outputs) = include_bytes!("network.bin").split_at(HIDDEN * (4 + INPUTS));
    [(hidden, INPUTS), (outputs, HIDDEN)].map(|(bytes, inputs)| {
        let units = bytes.chunks(4 + inputs).filter_map(<[u8]>::split_first_chunk);
        let unit = |(&scale, weights): (&[u8; 4], &[u8])| {
            weights
                .iter()
                .map(|&weight| f32::from(weight as i8) * f32::from_le_bytes(scale))
                .collect()
        };
        units.map(unit).collect()
    })
});

/// What a mark may say.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    first: [f32; 12],
    last: [f32; 10],
}

impl Odds {
    pub fn new(plane: &Plane, mark: &Mark) -> Self {
        let inputs = features(&patch(plane, mark), mark.width() / mark.height());
        let hidden: Vec<f32> = LAYERS[0].iter().map(|unit| dot(unit, &inputs).max(0.0)).collect();
        let scores: Vec<f32> = LAYERS[1].iter().map(|unit| dot(unit, &hidden)).collect();
        Self { first: softmax(&scores[..=NO_NUMBER]), last: softmax(&scores[NO_NUMBER + 1..]) }
    }

    /// The chance that it is `number`, below 100, with or without a leading zero.
    pub fn of(&self, number: usize) -> f32 {
        let alone = if number < 10 { self.first[ONE_DIGIT] } else { 0.0 };
        (self.first[number / 10] + alone) * self.last[number % 10]
    }

    pub fn of_any(&self) -> f32 {
        1.0 - self.first[NO_NUMBER]
    }
}

type Patch = [[f32; WIDTH]; HEIGHT];

/// The mark, stretched to fill a patch, with ink above ground.
fn patch(plane: &Plane, mark: &Mark) -> Patch {
    let across = mark.width().max(mark.height() / 2.0) / (WIDTH - 2 * MARGIN) as f32;
    let down = mark.height() / (HEIGHT - 2 * MARGIN) as f32;
    let [x, y] = mark.centre();
    let (left, top) = (x - across * (WIDTH / 2) as f32, y - down * (HEIGHT / 2) as f32);
    // Several samples for each pixel, so that a large mark's thin strokes aren't missed.
    let [wide, high] = [across, down].map(|step| (step.ceil() as usize).min(4));
    let part = |at: usize, parts: usize| (at as f32 + 0.5) / parts as f32;
    let share = if mark.is_light { 1.0 } else { -1.0 } / (wide * high) as f32;
    let mut patch = [[0.0; WIDTH]; HEIGHT];
    for row in 0..HEIGHT * high {
        for column in 0..WIDTH * wide {
            let level =
                plane.level(left + across * part(column, wide), top + down * part(row, high));
            patch[row / high][column / wide] += share * level;
        }
    }
    patch
}

/// How much edge faces each of eight directions in each zone.
fn features(patch: &Patch, aspect: f32) -> [f32; INPUTS] {
    let sides = patch[1..HEIGHT - 1].iter().flat_map(|row| [row[0], row[WIDTH - 1]]);
    let ground = median(sides.chain(patch[0]).chain(patch[HEIGHT - 1]));
    let contrast = patch.as_flattened().iter().fold(1e-3, |most, level| (level - ground).max(most));
    // Clipping both ends drops the grain of the ground and of the ink.
    let ink = patch.map(|row| row.map(|level| ((level - ground) / contrast).clamp(0.15, 0.85)));

    let mut inputs = [0.0; INPUTS];
    for (row, column) in (1..HEIGHT - 1).flat_map(|row| (1..WIDTH - 1).map(move |at| (row, at))) {
        let x = ink[row][column + 1] - ink[row][column - 1];
        let y = ink[row + 1][column] - ink[row - 1][column];
        if x == 0.0 && y == 0.0 {
            continue;
        }
        let slant = |x: f32, y: f32| 1.4 * x.min(y);
        let straight = [x - y.abs(), -x - y.abs(), y - x.abs(), -y - x.abs()];
        let ways = [straight, [slant(x, y), slant(x, -y), slant(-x, y), slant(-x, -y)]];
        for (zone_row, down) in zones(row, HEIGHT) {
            for (zone_column, across) in zones(column, WIDTH) {
                let zone = &mut inputs[(zone_row * (WIDTH / ZONE) + zone_column) * DIRECTIONS..];
                for (sum, way) in zone.iter_mut().zip(ways.as_flattened()) {
                    *sum += down * across * way.max(0.0);
                }
            }
        }
    }
    let total = inputs.iter().sum::<f32>() + 1e-6;
    inputs = inputs.map(|sum| 8.0 * (sum / total).sqrt());
    inputs[STROKES..].copy_from_slice(&[2.0 * aspect.ln(), 1.0]);
    inputs
}

/// The zones whose centres are on either side of a pixel, and its share in each.
fn zones(pixel: usize, length: usize) -> impl Iterator<Item = (usize, f32)> {
    let (after, share) = ((pixel + 2) / ZONE, (((pixel + 2) % ZONE) as f32 + 0.5) / ZONE as f32);
    let both = [(after.wrapping_sub(1), 1.0 - share), (after, share)];
    both.into_iter().filter(move |&(zone, _)| zone < length / ZONE)
}

fn dot(weights: &[f32], inputs: &[f32]) -> f32 {
    sum_of_pairs(weights, inputs, |weight, input| weight * input)
}

fn softmax<const N: usize>(scores: &[f32]) -> [f32; N] {
    let most = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: [f32; N] = std::array::from_fn(|class| (scores[class] - most).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|each| each / total)
}
