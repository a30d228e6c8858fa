//! Learns the weights from the beam's own solutions of random boards.
//!
//! In each level of a beam, a board with rating r is taken to lead to the solution with odds
//! exp(-r / [`UNIT`]). Training moves those odds towards what happened.
//!
//! No clock affects it, and sums keep their order, so the weights depend on the seed alone.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use parlour_base::threads::in_parallel;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use super::definition::Definition;
use super::singles::Share;
use super::terms::{APART, APART_IN_GOAL, TERMS};
use super::{Rating, UNIT};
use crate::search::anytime::aims::Settle;
use crate::search::anytime::beam::{Beam, Limits};
use crate::search::anytime::children::{Child, Origins};
use crate::search::anytime::grid::Grid;
use crate::search::anytime::pace::{Allowance, Pace};
use crate::search::anytime::room::Room;
use crate::search::anytime::window::{Window, beside, estimate};
use crate::{Goal, Metric, Options, Scrambler, Size};

/// The sides of the boards of a round. Each round takes the next of the larger or thinner ones too.
const SIDES: [[usize; 2]; 6] = [[7, 7], [7, 7], [7, 6], [6, 6], [6, 6], [5, 5]];
const OTHER_SIDES: [[usize; 2]; 8] =
    [[10, 10], [12, 3], [8, 8], [13, 5], [9, 9], [9, 2], [11, 8], [8, 4]];
/// The beam widens evenly between these, since early rounds need many boards more than good ones.
const WIDTHS: [usize; 2] = [60, 500];
const PATIENCE: usize = 60;
/// The share of a level's credit that comes from the levels after the next. The rest goes by the
/// next level's own odds, which is less noisy than trusting one solution.
const HINDSIGHT: f32 = 0.95;
/// The boards drawn from each level to be rated lower, and as many to be rated higher.
const DRAWS: usize = 2;
/// About how far a weight moves in one of the first rounds, in [`UNIT`]s. It falls to nothing.
const RATE: f32 = 0.02;
/// How much of a weight's last slopes, and of their squares, a round remembers (Adam's method).
const MEMORY: [f32; 2] = [0.7, 0.99];

/// Trains for `rounds`, and returns the contents of a weights' file. After each round, `report`
/// gets its number and the moves that its solutions took.
pub fn train(
    metric: Metric,
    seed: u64,
    rounds: usize,
    threads: usize,
    mut report: impl FnMut(usize, usize),
) -> Vec<u8> {
    let (mut random, mut learners) = (Pcg64::seed_from_u64(seed), first_guesses());
    for round in 0..rounds {
        let rating = Rating::new(learners.iter().map(Learner::rounded).collect());
        let width = WIDTHS[0] + (WIDTHS[1] - WIDTHS[0]) * round / rounds;
        let sides = std::iter::once(OTHER_SIDES[round % OTHER_SIDES.len()]).chain(SIDES);
        let lessons: Vec<_> =
            sides.map(|sides| (sides, random.next_u64(), OnceLock::new())).collect();
        let next = AtomicUsize::new(0);
        in_parallel(threads.min(lessons.len()), |_| {
            while let Some((sides, seed, lesson)) = lessons.get(next.fetch_add(1, Relaxed)) {
                lesson.get_or_init(|| Lesson::new(&rating, metric, *sides, width, *seed));
            }
        });
        let lessons: Vec<&Lesson> = lessons.iter().filter_map(|(.., done)| done.get()).collect();
        let rate = RATE * (1.0 - round as f32 / rounds as f32);
        for (number, learner) in learners.iter_mut().enumerate() {
            learner.descend(lessons.iter().map(|lesson| lesson.slopes[number]).sum(), rate);
        }
        report(round, lessons.iter().map(|lesson| lesson.moves).sum());
    }
    learners.iter().map(|learner| learner.rounded().cast_unsigned()).collect()
}

/// One weight, in [`UNIT`]s.
#[derive(Clone, Copy, Default)]
struct Learner {
    weight: f32,
    /// Its share of the rate.
    pace: f32,
    slope: f32,
    square: f32,
    /// The total share that the rounds so far have in `square`.
    seen: f32,
}

impl Learner {
    fn rounded(&self) -> i8 {
        (self.weight * UNIT).round() as i8
    }

    fn descend(&mut self, slope: f32, rate: f32) {
        self.slope += (1.0 - MEMORY[0]) * (slope - self.slope);
        self.square += (1.0 - MEMORY[1]) * (slope * slope - self.square);
        self.seen += (1.0 - MEMORY[1]) * (1.0 - self.seen);
        // The 1 keeps a term that is seldom seen from jumping at each sight.
        let step = rate * self.pace * self.slope / ((self.square / self.seen).sqrt() + 1.0);
        let most = f32::from(i8::MAX) / UNIT;
        self.weight = (self.weight - step).clamp(-most, most);
    }
}

/// Enough for a narrow beam to solve most boards: distances, linear conflicts and settled lines.
fn first_guesses() -> Vec<Learner> {
    let terms = &*TERMS;
    let mut learners = vec![Learner { pace: 1.0, ..Learner::default() }; terms.count];
    for (number, weight) in
        [(terms.square, 2.2), (terms.distance, 0.6), (terms.blank_distance, -0.7)]
    {
        learners[number].weight = weight;
    }
    for (distance, walls) in (0..16).flat_map(|distance| (0..3).map(move |walls| (distance, walls)))
    {
        learners[terms.settled.at([0, distance, walls])].weight = -0.3;
        learners[terms.settled.at([1, distance, walls])].weight = -2.5;
    }
    for now in 0..APART.classes() {
        for goal in 0..APART_IN_GOAL.classes() {
            let learner = &mut learners[terms.pairs.at([now, goal])];
            // A board has many more pairs than it has other terms.
            learner.pace = 0.3;
            if is_conflict(now, goal) {
                learner.weight = 2.3;
            }
        }
    }
    learners
}

/// Whether two tiles are in the wrong order in a row, by how they lie apart.
fn is_conflict(now: usize, goal: usize) -> bool {
    let (now, goal) = (APART.offset(now), APART_IN_GOAL.offset(goal));
    now[0] * goal[0] < 0 && now[1] == 0 && goal[1] == 0
}

/// What one board teaches.
struct Lesson {
    moves: usize,
    /// By weight, how fast the error of the odds grows with it.
    slopes: Vec<f32>,
}

/// The boards that a beam kept at one level, and the children that they were built from.
struct Level {
    boards: Vec<u8>,
    kept: Vec<Child>,
}

impl Lesson {
    fn new(rating: &Rating, metric: Metric, sides: [usize; 2], width: usize, seed: u64) -> Self {
        let size = Size::new(sides[0], sides[1]).expect("the sides are allowed");
        let mut scrambler = Scrambler::new(size, &Goal::BlankLast, seed).expect("it fits any size");
        let grid = Grid::new(&scrambler.uniform(), &scrambler.uniform());
        let window = Window::new(&grid, &grid.open, &Settle::all(&grid, rating, 1.0), rating);

        let budget = Options::default().budget(&());
        let allowance = Allowance { deadline: Duration::MAX, width };
        let mut pace = Pace::new(metric, &budget, allowance, Room::new(&budget, 1, 0), &drop);
        let limits = Limits { levels: usize::MAX, patience: PATIENCE };
        let mut levels = Vec::new();
        let (_, last) = Beam::default().search(&window, limits, &mut pace, &mut |boards, kept| {
            levels.push(Level { boards: boards.to_vec(), kept: kept.to_vec() });
        });

        let mut lesson = Self { moves: levels.len() + 1, slopes: vec![0.0; TERMS.count] };
        if let Some(last) = last {
            let (origins, random) = (Origins::new(metric), &mut Pcg64::seed_from_u64(seed));
            lesson.look_back(&Definition::new(&grid, &grid.open), &levels, last, origins, random);
        }
        lesson
    }

    /// Hands the credit for the solution's `last` move back through the levels.
    fn look_back(
        &mut self,
        definition: &Definition,
        levels: &[Level],
        last: Child,
        origins: Origins,
        random: &mut Pcg64,
    ) {
        let mut later = vec![(last, 1.0)];
        for [before, level] in levels.array_windows().rev() {
            let mut credits = vec![0.0; level.kept.len()];
            for (child, credit) in later {
                credits[origins.decode(child.origin).0] += credit;
            }
            let (odds, stride) = (odds(&level.kept), level.boards.len() / level.kept.len());
            for sign in [1.0, -1.0] {
                let errors = credits.iter().zip(&odds).map(|(credit, odds)| sign * (credit - odds));
                for (number, error) in draw(&errors.collect::<Vec<_>>(), random) {
                    let (parent, step, pushed) = origins.decode(level.kept[number].origin);
                    let board = &level.boards[number * stride..][..stride];
                    let mut parent = before.boards[parent * stride..][..stride].to_vec();
                    (1..pushed).for_each(|_| slide(&mut parent, step));
                    let mut add =
                        |(number, times): Share| self.slopes[number] += sign * error * times;
                    definition.outlook(&parent, step, &mut add);
                    // The errors sum to nothing, and so do the terms of the first board's places.
                    for (tile, (&place, &usual)) in board.iter().zip(&level.boards).enumerate() {
                        if place != usual {
                            definition.single(tile, place, &mut add);
                            definition.single(tile, usual, |(number, times)| add((number, -times)));
                        }
                    }
                    definition.joint(board, &mut add);
                }
            }
            let blend = |(credit, odds)| HINDSIGHT * credit + (1.0 - HINDSIGHT) * odds;
            let credits = credits.into_iter().zip(odds).map(blend);
            later = level.kept.iter().copied().zip(credits).collect();
        }
    }
}

/// Plays a legal move on a board as a beam holds it.
pub(super) fn slide(board: &mut [u8], step: usize) {
    let blank = board.len() - 1;
    let source = beside(board[blank], step);
    board.swap(board.iter().position(|&place| place == source).expect("a tile is there"), blank);
}

/// The chance that each of `kept` leads to the solution, by its rating.
fn odds(kept: &[Child]) -> Vec<f32> {
    let best = kept.iter().map(|child| estimate(child.score)).min().unwrap_or_default();
    // This is nearly the exponential, whose own last digits differ between systems.
    let fall = |gap: i32| (0..10).fold((1.0 - gap as f32 / UNIT / 1024.0).max(0.0), |x, _| x * x);
    let odds: Vec<f32> = kept.iter().map(|child| fall(estimate(child.score) - best)).collect();
    let total: f32 = odds.iter().sum();
    odds.iter().map(|odds| odds / total).collect()
}

/// Draws [`DRAWS`] of the positive `errors`, evenly spaced through their sum, and returns the index
/// of each with the part of the sum that it stands for.
fn draw(errors: &[f32], random: &mut Pcg64) -> Vec<(usize, f32)> {
    let each = errors.iter().map(|error| error.max(0.0)).sum::<f32>() / DRAWS as f32;
    let mut ahead = random.next_u32() as f32 / u32::MAX as f32;
    let mut drawn = Vec::new();
    for (index, error) in errors.iter().enumerate().filter(|(_, error)| **error > 0.0) {
        ahead -= error / each;
        if ahead < 0.0 {
            drawn.push((index, -ahead.floor() * each));
            ahead -= ahead.floor();
        }
    }
    drawn
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guessed() -> Vec<i8> {
        first_guesses().iter().map(Learner::rounded).collect()
    }

    fn lessons(rating: &Rating, metric: Metric) -> impl Iterator<Item = Lesson> {
        (0..6).map(move |seed| Lesson::new(rating, metric, [6, 6], 100, seed))
    }

    #[test]
    fn the_weights_depend_on_the_seed_and_not_on_the_threads() {
        let train = |seed, threads| train(Metric::Multi, seed, 4, threads, |_, _| ());
        let weights = train(1, 1);
        assert!(weights == train(1, 3));
        assert!(weights != train(2, 2));
    }

    #[test]
    fn a_rating_that_is_blind_to_conflicts_is_taught_them() {
        let pairs = (0..APART.classes())
            .flat_map(|now| (0..APART_IN_GOAL.classes()).map(move |goal| [now, goal]));
        let conflicts: Vec<usize> = pairs
            .filter(|&[now, goal]| is_conflict(now, goal))
            .map(|pair| TERMS.pairs.at(pair))
            .collect();
        let mut weights = guessed();
        conflicts.iter().for_each(|&number| weights[number] = 0);
        let slope = |lesson: Lesson| conflicts.iter().map(|&at| lesson.slopes[at]).sum::<f32>();
        assert!(lessons(&Rating::new(weights), Metric::Single).map(slope).sum::<f32>() < 0.0);
    }

    #[test]
    fn the_learned_weights_beat_the_first_guesses() {
        for metric in [Metric::Single, Metric::Multi] {
            let moves = |rating| lessons(rating, metric).map(|lesson| lesson.moves).sum::<usize>();
            let guessed = Rating::new(guessed());
            assert!(10 * moves(Rating::learned(metric)) < 9 * moves(&guessed), "{metric}");
        }
    }
}
