//! Finds numbers of one size that stand in rows and columns. Tiles need no edges for that.

use std::collections::{BTreeMap, BTreeSet};

use super::words::Word;
use crate::frame::{between, cross, distance};
use crate::sums::{best, least, mean, median};
use crate::{SIDES, Size};

/// How far from its place a number may be, in cells.
const TOLERANCE: f32 = 0.27;
/// No cell of a board is further than this from any other, with one to spare.
const REACH: i32 = *SIDES.end() as i32;

/// A column and a row.
pub type Place = [i32; 2];

pub struct Lattice {
    origin: [f32; 2],
    across: [f32; 2],
    down: [f32; 2],
    /// The usual height of its numbers.
    pub height: f32,
    pub numbers: BTreeMap<Place, Word>,
}

/// The part of a lattice that may be a board.
#[derive(Clone, Copy)]
pub struct Window<'a> {
    pub lattice: &'a Lattice,
    pub first: Place,
    pub size: Size,
    /// How many of a board's numbers it holds, less a charge for each other cell.
    pub score: f32,
}

impl Window<'_> {
    pub fn covers(&self, word: &Word) -> bool {
        let [x, y] = self.lattice.position(word).map(|part| part.round() as i32);
        self.places().any(|place| place == [x, y])
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let ([left, top], (width, height)) = (self.first, self.size);
        (0..width * height)
            .map(move |cell| [left + (cell % width) as i32, top + (cell / width) as i32])
    }
}

/// Each lattice that grows from a number and its neighbours in its row and its column.
pub fn find(numbers: &[Word]) -> Vec<Lattice> {
    let (mut lattices, mut tried) = (Vec::new(), BTreeSet::new());
    for (seed, word) in numbers.iter().enumerate() {
        let (origin, height) = (word.mark.centre(), word.mark.height());
        let peers: Vec<_> =
            (0..numbers.len()).filter(|&at| is_of_height(&numbers[at], height)).collect();
        let neighbours = |axis: usize| {
            let steps = peers.iter().map(|&at| (at, between(origin, numbers[at].mark.centre())));
            let is_in_line =
                |step: [f32; 2]| step[axis].abs() > (1.1 * height).max(4.0 * step[1 - axis].abs());
            let steps: Vec<_> = steps.filter(|&(_, step)| is_in_line(step)).collect();
            let nearest = best(&steps, 2, |(_, step)| step[axis].abs(), |_, _| false).into_iter();
            nearest.map(move |(at, step)| (at, step.map(|part| part * step[axis].signum())))
        };
        for (beside, across) in neighbours(0) {
            for (below, down) in neighbours(1) {
                let is_plausible =
                    (0.45..2.6).contains(&(across[0] / down[1])) && down[1] < 14.0 * height;
                if !is_plausible || tried.contains(&[seed, beside, below]) {
                    continue;
                }
                let mut lattice =
                    Lattice { origin, across, down, height, numbers: BTreeMap::new() };
                let members = lattice.grow(numbers, &peers);
                for (&[x, y], &member) in &members {
                    let corner = |[across, down]: Place| {
                        Some([
                            member,
                            *members.get(&[x + across, y])?,
                            *members.get(&[x, y + down])?,
                        ])
                    };
                    tried.extend(
                        [[1, 1], [1, -1], [-1, 1], [-1, -1]].into_iter().filter_map(corner),
                    );
                }
                lattices.push(lattice);
            }
        }
    }
    lattices
}

pub fn is_of_height(word: &Word, height: f32) -> bool {
    (0.62..1.6).contains(&(word.mark.height() / height))
}

impl Lattice {
    pub fn point(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + x * self.across[axis] + y * self.down[axis])
    }

    /// Where `word` stands, in cells.
    fn position(&self, word: &Word) -> [f32; 2] {
        let (step, area) =
            (between(self.origin, word.mark.centre()), cross(self.across, self.down));
        [cross(step, self.down) / area, cross(self.across, step) / area]
    }

    /// The place that `word` stands at, and how far off it is.
    pub fn locate(&self, word: &Word) -> Option<(Place, f32)> {
        let exact = self.position(word);
        let place = exact.map(f32::round);
        let miss = distance(exact, place);
        (miss < TOLERANCE).then_some((place.map(|part| part as i32), miss))
    }

    /// Takes in numbers ring by ring, and fits itself to them anew. Returns which it took.
    fn grow(&mut self, numbers: &[Word], peers: &[usize]) -> BTreeMap<Place, usize> {
        let mut members = BTreeMap::new();
        for ring in 1..=REACH {
            let mut nearest = BTreeMap::new();
            for &at in peers {
                let Some((place, miss)) = self.locate(&numbers[at]) else { continue };
                let fault = miss + (numbers[at].mark.height() / self.height).ln().abs();
                let is_better = nearest.get(&place).is_none_or(|&(other, _)| fault < other);
                if place.iter().all(|part| part.abs() <= ring) && is_better {
                    nearest.insert(place, (fault, at));
                }
            }
            let had = members.len();
            members = nearest.into_iter().map(|(place, (_, at))| (place, at)).collect();
            if members.len() <= had {
                break;
            }
            self.numbers = members.iter().map(|(&place, &at)| (place, numbers[at])).collect();
            self.fit();
        }
        members
    }

    /// Least squares.
    fn fit(&mut self) {
        let term = |([x, y], word): (&Place, &Word)| {
            let [across, down] = word.mark.centre();
            [*x as f32, *y as f32, across, down]
        };
        let terms: Vec<[f32; 4]> = self.numbers.iter().map(term).collect();
        let means = [0, 1, 2, 3].map(|at| mean(terms.iter().map(|term| term[at])));
        let spread = |a: usize, b: usize| {
            mean(terms.iter().map(|term| (term[a] - means[a]) * (term[b] - means[b])))
        };
        let (xx, xy, yy) = (spread(0, 0), spread(0, 1), spread(1, 1));
        let determinant = xx * yy - xy * xy;
        if determinant > 1e-3 {
            self.across = [2, 3].map(|at| (yy * spread(0, at) - xy * spread(1, at)) / determinant);
            self.down = [2, 3].map(|at| (xx * spread(1, at) - xy * spread(0, at)) / determinant);
            self.origin = [0, 1]
                .map(|at| means[2 + at] - means[0] * self.across[at] - means[1] * self.down[at]);
        }
        self.height = median(self.numbers.values().map(|word| word.mark.height()));
    }

    /// The window that holds most of the numbers of a board of its size.
    pub fn best_window(&self, size: Option<Size>) -> Option<Window<'_>> {
        let sizes =
            crate::sizes(size).filter(|(width, height)| width * height <= 2 * self.numbers.len());
        let mut table = [[0; 2 * REACH as usize + 1]; 2 * REACH as usize + 1];
        let index = |part: i32| (part + REACH) as usize;
        for (&[x, y], word) in &self.numbers {
            table[index(y)][index(x)] = word.number;
        }
        let bounds = |axis: usize| {
            let parts = self.numbers.keys().map(|place| place[axis]);
            parts.fold((0, 0), |(low, high), part| (part.min(low), part.max(high)))
        };
        let ((left, right), (top, bottom)) = (bounds(0), bounds(1));
        let window = |first: Place, size: Size| {
            let rows = table[index(first[1])..][..size.1].iter();
            let numbers = rows.flat_map(|row| &row[index(first[0])..][..size.0]);
            let tiles = size.0 * size.1 - 1;
            let fitting = numbers.filter(|number| (1..=tiles).contains(number));
            let found = fitting.fold(0_u64, |set, number| set | 1 << number).count_ones() as f32;
            Window { lattice: self, first, size, score: found - 0.9 * (tiles as f32 - found) }
        };
        let windows = sizes.flat_map(|size| {
            let rows = top..=bottom + 1 - size.1 as i32;
            rows.flat_map(move |y| {
                (left..=right + 1 - size.0 as i32).map(move |x| window([x, y], size))
            })
        });
        least(windows, |window| -window.score).filter(|window| window.score > 2.0)
    }
}
