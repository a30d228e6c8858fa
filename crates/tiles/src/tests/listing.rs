//! Listing every shortest solution.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::{METRICS, assert_shortest, options};
use crate::Solver;
use crate::testing::{Oracle, goals, size};

#[test]
fn the_list_holds_each_shortest_path_once() {
    let solver = Solver::without_cache();
    for (size, metric) in [size(3, 3), size(2, 4), size(2, 2), size(4, 1)]
        .into_iter()
        .flat_map(|size| METRICS.map(|metric| (size, metric)))
    {
        for goal in &goals(size)[1..] {
            let (oracle, options) = (Oracle::new(goal, metric), options(goal, metric));
            for (board, distance) in oracle.sample(40) {
                let mut seen = HashSet::new();
                let summary = solver.all_solutions(&board, &options, &(), |solution| {
                    assert_shortest(solution, &options, distance);
                    assert!(seen.insert(solution.moves.clone()), "{solution:?} came twice");
                    ControlFlow::Continue(())
                });
                assert_shortest(&summary.unwrap(), &options, distance);
                assert_eq!(seen.len() as u64, oracle.paths(&board), "{board} to {goal}, {metric}");
            }
        }
    }
}
