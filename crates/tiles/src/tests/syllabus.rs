//! Breadth-first, greedy and weighted search, misplaced tiles, and a caller's own heuristic.

use std::cell::Cell;

use super::{HARDEST, assert_shortest, assert_sound, cases, options};
use crate::Algorithm::{AStar, Bfs, Greedy, IdaStar};
use crate::Heuristic::{Auto, LinearConflict, Manhattan, Misplaced, Patterns};
use crate::tests::support::{Oracle, Random, board, size};
use crate::{Board, Effort, Goal, Metric, Options, Solver, Status};

#[test]
fn breadth_first_search_and_misplaced_tiles_agree_with_the_oracle() {
    let solver = Solver::without_cache();
    for (goal, metric) in cases(&[(1, 1), (1, 5), (2, 2), (3, 2), (2, 4), (3, 3)]) {
        let searches = [(Bfs, Auto), (AStar, Misplaced), (IdaStar, Misplaced)];
        let (searches, count) = match (goal.size().cells(), metric) {
            (..=6, Metric::Single) => (&searches[..], usize::MAX),
            (..=6, _) => (&searches[..1], usize::MAX),
            (_, Metric::Single) => (&searches[..2], 4),
            _ => (&searches[..1], 2),
        };
        for (board, distance) in Oracle::new(&goal, metric).sample(count) {
            for &(algorithm, heuristic) in searches {
                let options = Options { algorithm, heuristic, ..options(&goal, metric) };
                assert_shortest(&solver.solve(&board, &options, &()).unwrap(), &options, distance);
            }
        }
    }
}

#[test]
fn weighted_and_greedy_searches_keep_their_promises_and_claim_no_more() {
    let (solver, mut longer, mut proved) = (Solver::without_cache(), 0, 0);
    for (goal, metric) in cases(&[(3, 2), (3, 3)]) {
        let heuristics: &[_] = match metric {
            Metric::Single => &[Manhattan, LinearConflict, Patterns],
            Metric::Multi => &[Auto, Patterns],
        };
        for (board, distance) in Oracle::new(&goal, metric).sample(25) {
            for weight in [Some(1.0), Some(1.1), Some(1.5), Some(4.0), Some(1000.0), None] {
                for &heuristic in heuristics {
                    let algorithm = if weight.is_some() { AStar } else { Greedy };
                    let options =
                        Options { algorithm, heuristic, weight, ..options(&goal, metric) };
                    let solution = solver.solve(&board, &options, &()).unwrap();
                    let length = assert_sound(&solution, &options);
                    assert!(solution.lower_bound.unwrap() <= distance, "{solution:?} {options:?}");
                    assert!(weight.is_none_or(|it| length as f64 <= it * distance as f64));
                    assert!(weight != Some(1.0) || solution.optimal);
                    longer += usize::from(length > distance);
                    proved += usize::from(solution.optimal && options.is_unproving());
                }
            }
        }
    }
    assert!(longer > 100 && proved > 100, "{longer} were longer, and {proved} proved");
}

#[test]
fn each_search_stops_at_the_memory_limit() {
    let big = Random::new(7).board(&Goal::BlankLast.board(size(12, 12)).unwrap());
    let limit = 2 << 20;
    for (start, algorithm, heuristic, weight) in [
        (board(HARDEST), Bfs, Auto, None),
        (board(HARDEST), AStar, Misplaced, Some(1.5)),
        (big, Greedy, Manhattan, None),
    ] {
        let memory_limit = Some(limit);
        let options = Options { algorithm, heuristic, weight, memory_limit, ..Options::default() };
        let row = Solver::without_cache().compare(&start, &options, &()).unwrap().remove(0);
        assert_eq!(row.status, Status::Limit);
        assert!((limit / 2..=limit).contains(&row.peak_bytes), "{row:?}");
        assert!(row.note.unwrap().starts_with("the memory limit was reached"));
    }
}

#[test]
fn a_callers_heuristic_guides_the_search_but_proves_nothing() {
    let (solver, goal) = (Solver::without_cache(), Goal::BlankLast.board(size(3, 3)).unwrap());
    let (oracle, plain) = (Oracle::new(&goal, Metric::Single), Options::default());
    let mut longer = 0;
    for (start, distance) in oracle.sample(20) {
        let calls = Cell::new(0);
        let perfect = |board: &Board| {
            calls.set(calls.get() + 1);
            oracle.distance(board).unwrap() as f64
        };
        let solution = solver.solve_with_heuristic(&start, &perfect, &plain, &()).unwrap();
        assert_eq!(assert_sound(&solution, &plain), distance);
        assert!(calls.get() <= 3 * distance + 2);
        assert!(distance < 31 || !solution.optimal, "only the function says so");

        // It is far too high, and isn't 0 at the goal.
        let wild = |board: &Board| {
            let pairs = board.tiles().iter().zip(goal.tiles());
            0.5 + 7.25 * pairs.filter(|(tile, wanted)| tile != wanted).count() as f64
        };
        let solution = solver.solve_with_heuristic(&start, &wild, &plain, &()).unwrap();
        longer += usize::from(assert_sound(&solution, &plain) > distance);
        assert!(solution.lower_bound.unwrap() <= distance);
    }
    assert!(longer > 5);
}

#[test]
fn choices_that_do_not_go_together_are_refused() {
    let (solver, start, plain) = (Solver::without_cache(), board("1 2/0 3"), Options::default);
    let weighted = |weight| Options { weight: Some(weight), ..plain() };
    for (options, words) in [
        (weighted(0.5), "from 1 to 1000, not 0.5"),
        (weighted(f64::NAN), "not NaN"),
        (Options { algorithm: IdaStar, ..weighted(2.0) }, "for A* alone"),
        (Options { effort: Effort::Optimal, ..weighted(2.0) }, "the weight gives none"),
        (Options { effort: Effort::Optimal, algorithm: Greedy, ..plain() }, "greedy gives none"),
        (Options { algorithm: Bfs, heuristic: Manhattan, ..plain() }, "uses no heuristic"),
        (Options { metric: Metric::Multi, heuristic: Misplaced, ..plain() }, "overestimates"),
    ] {
        let refusal = solver.solve(&start, &options, &()).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert!(solver.solve_all(&start, &weighted(2.0), &()).is_err());
    let proved = Options { effort: Effort::Optimal, ..plain() };
    for options in [Options { algorithm: IdaStar, ..plain() }, proved] {
        let refusal = solver.solve_with_heuristic(&start, &|_| 0.0, &options, &()).unwrap_err();
        assert!(refusal.to_string().starts_with("a heuristic of your own"));
    }
}
