//! The solver as its users call it, against the breadth-first oracle.

mod coaching;
mod comparing;
mod explaining;
mod goals;
mod limits;
mod listing;
mod paths;
mod requests;
mod shortest;
pub(crate) mod support;
mod syllabus;

use crate::tests::support::{assert_solves, goals, size};
use crate::{Algorithm, Board, Goal, Heuristic, Metric, Options, Solution, Status};

/// Its 80 single-tile moves are as many as a 4x4 board can need (Korf and Schultze 2005).
const HARDEST: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

/// Each size's goals, in each metric.
fn cases(sizes: &[(usize, usize)]) -> impl Iterator<Item = (Board, Metric)> {
    let goals = sizes.iter().flat_map(|&(width, height)| goals(size(width, height)));
    goals.flat_map(|goal| METRICS.map(|metric| (goal.clone(), metric)))
}

fn options(goal: &Board, metric: Metric) -> Options {
    Options { goal: Goal::Board(goal.clone()), metric, threads: Some(1), ..Options::default() }
}

/// Every pair of algorithm and heuristic that fits `goal` and `metric`.
fn every_search(goal: &Board, metric: Metric) -> Vec<Options> {
    let algorithms = [Algorithm::Auto, Algorithm::AStar, Algorithm::IdaStar];
    let heuristics =
        [Heuristic::Auto, Heuristic::Manhattan, Heuristic::LinearConflict, Heuristic::Patterns];
    let pairs = algorithms.into_iter().flat_map(|algorithm| {
        heuristics.map(|heuristic| Options { algorithm, heuristic, ..options(goal, metric) })
    });
    pairs.filter(|options| crate::solver::validate::check(goal.size(), options).is_ok()).collect()
}

/// Asserts that `solution` reaches the goal and describes itself truly, and returns its length.
#[track_caller]
fn assert_sound(solution: &Solution, options: &Options) -> usize {
    assert_eq!(solution.status, Status::Solved, "{solution:?} with {options:?}");
    let moves = solution.moves.as_ref().unwrap();
    assert_solves(&solution.board, &options.goal.board(solution.board.size()).unwrap(), moves);
    let (length, lower_bound) = (options.metric.length(moves), solution.lower_bound.unwrap());
    assert_eq!(solution.length, Some(length));
    assert!(lower_bound <= length, "{solution:?} with {options:?}");
    assert_eq!(solution.optimal, lower_bound == length);
    length
}

#[track_caller]
fn assert_shortest(solution: &Solution, options: &Options, distance: usize) {
    let length = assert_sound(solution, options);
    assert!(length == distance && solution.optimal, "{distance}: {solution:?} with {options:?}");
}
