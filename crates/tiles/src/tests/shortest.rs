//! Every optimal search finds the oracle's length.

use super::{METRICS, assert_shortest, every_search};
use crate::Solver;
use crate::testing::{Oracle, goals, size};

#[test]
fn every_search_is_optimal_on_every_tiny_board() {
    let solver = Solver::without_cache();
    for (width, height) in [(1, 1), (2, 1), (1, 7), (2, 2), (3, 2), (2, 3)] {
        for (goal, metric) in
            goals(size(width, height)).iter().flat_map(|goal| METRICS.map(|metric| (goal, metric)))
        {
            let oracle = Oracle::new(goal, metric);
            for options in every_search(goal, metric) {
                for (board, distance) in oracle.boards() {
                    assert_shortest(&solver.solve(&board, &options).unwrap(), &options, distance);
                }
            }
        }
    }
}
