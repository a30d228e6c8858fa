//! Listing every shortest solution.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{METRICS, assert_shortest, cases, every_search, options};
use crate::tests::support::{Oracle, Random, board, size};
use crate::{Board, Goal, Heuristic, Move, Options, Solver, Status, Watcher};

/// Every solution, each checked to be new and `distance` long.
fn list(solver: &Solver, board: &Board, options: &Options, distance: usize) -> HashSet<Vec<Move>> {
    let mut seen = HashSet::new();
    let summary = solver.all_solutions(board, options, &(), |solution| {
        assert_shortest(solution, options, distance);
        assert!(seen.insert(solution.moves.clone().unwrap()), "{solution:?} came twice");
        ControlFlow::Continue(())
    });
    assert_shortest(&summary.unwrap(), options, distance);
    seen
}

#[test]
fn the_list_holds_each_shortest_path_once() {
    for (goal, metric) in cases(&[(3, 3), (2, 4), (2, 2), (4, 1), (1, 1)]) {
        let oracle = Oracle::new(&goal, metric);
        for options in every_search(&goal, metric) {
            let solver = Solver::without_cache();
            for (board, distance) in oracle.sample(5) {
                let count = list(&solver, &board, &options, distance).len() as u64;
                assert_eq!(count, oracle.paths(&board), "{board} with {options:?}");
            }
        }
    }
}

#[test]
fn tables_lose_no_solution_on_4x4() {
    let (goal, mut random) = (Goal::Snail.board(size(4, 4)).unwrap(), Random::new(6));
    let limited = |metric| Options { memory_limit: Some(2 << 20), ..options(&goal, metric) };
    for plain in METRICS.map(limited) {
        let (tabled, solver) =
            (Options { heuristic: Heuristic::Patterns, ..plain.clone() }, Solver::without_cache());
        let plain = Options { memory_limit: Some(0), ..plain };
        for start in [(); 5].map(|()| random.walk(&goal, 24)) {
            let distance = solver.solve(&start, &tabled, &()).unwrap().length.unwrap();
            let expected = list(&Solver::without_cache(), &start, &plain, distance);
            assert_eq!(list(&solver, &start, &tabled, distance), expected);
        }
    }
}

#[test]
fn the_caller_can_end_the_list() {
    let start = board("8 6 7/2 5 4/3 0 1");
    for metric in METRICS {
        let (options, mut calls) = (Options { metric, ..Options::default() }, 0);
        let summary = Solver::without_cache().all_solutions(&start, &options, &(), |_| {
            calls += 1;
            ControlFlow::Break(())
        });
        assert_eq!((calls, summary.unwrap().status), (1, Status::Solved));
    }
}

#[test]
fn a_list_that_is_cut_short_says_so() {
    struct Switch(AtomicBool);
    impl Watcher for Switch {
        fn cancelled(&self) -> bool {
            self.0.load(Relaxed)
        }
    }
    let (start, switch) = (board("8 6 7/2 5 4/3 0 1"), Switch(false.into()));
    let options = Options { heuristic: Heuristic::Manhattan, ..Options::default() };
    let summary = Solver::without_cache().all_solutions(&start, &options, &switch, |_| {
        switch.0.store(true, Relaxed);
        ControlFlow::Continue(())
    });
    let summary = summary.unwrap();
    assert_eq!((summary.status, summary.lower_bound), (Status::Limit, Some(31)));
    assert!(summary.note.unwrap().contains("there may be more"));
}

#[test]
fn an_unsolvable_board_lists_nothing() {
    let visit = |_: &_| panic!("there is nothing to list");
    let summary =
        Solver::without_cache().all_solutions(&board("2 1/3 0"), &Options::default(), &(), visit);
    assert_eq!(summary.unwrap().status, Status::Unsolvable);
}
