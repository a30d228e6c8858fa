//! Searches that meet their limits.

use std::time::Duration;

use super::{HARDEST, METRICS, assert_sound, every_search};
use crate::tests::support::{Random, board, size};
use crate::{Algorithm, Effort, Goal, Heuristic, Options, Solver, Status, Watcher};

#[test]
fn astar_stops_at_its_memory_limit_and_says_what_to_use() {
    let big = Random::new(7).board(&Goal::BlankLast.board(size(200, 200)).unwrap());
    for (start, limit) in [(board(HARDEST), 0), (board(HARDEST), 4 << 20), (big, 16 << 20)] {
        let (algorithm, heuristic) = (Algorithm::AStar, Heuristic::Manhattan);
        let options =
            Options { algorithm, heuristic, memory_limit: Some(limit), ..Options::default() };
        let row = Solver::without_cache().compare(&start, &options, &()).unwrap().remove(0);
        assert_eq!(row.status, Status::Limit);
        assert!((limit / 2..=limit).contains(&row.peak_bytes), "{row:?}");
        let note = row.note.unwrap();
        assert!(note.contains("memory limit") && note.contains("idastar"), "{note}");
    }
}

#[test]
fn every_search_stops_in_time_with_a_sound_bound() {
    let start = board(HARDEST);
    for metric in METRICS {
        for options in every_search(&Goal::BlankLast.board(start.size()).unwrap(), metric) {
            let time_limit = Some(Duration::from_millis(2));
            let options = Options { effort: Effort::Optimal, time_limit, ..options };
            let solution = Solver::without_cache().solve(&start, &options, &()).unwrap();
            assert_eq!((solution.status, solution.moves), (Status::Limit, None));
            assert!((19..=80).contains(&solution.lower_bound.unwrap()), "{options:?}");
            assert!(solution.note.unwrap().starts_with("the time limit ran out"));
        }
    }
}

#[test]
fn every_search_can_be_cancelled() {
    struct Cancelled;
    impl Watcher for Cancelled {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let start = board(HARDEST);
    for metric in METRICS {
        for options in every_search(&Goal::BlankLast.board(start.size()).unwrap(), metric) {
            let solution = Solver::without_cache().solve(&start, &options, &Cancelled).unwrap();
            assert_eq!(solution.status, Status::Limit);
            assert!(solution.note.unwrap().starts_with("the search was interrupted"));
        }
    }
}

#[test]
fn the_default_settles_for_a_solution_without_proof_when_time_is_short() {
    for (metric, millis) in METRICS.into_iter().flat_map(|metric| [(metric, 0), (metric, 10)]) {
        let options = Options {
            metric,
            time_limit: Some(Duration::from_millis(millis)),
            ..Options::default()
        };
        let solution = Solver::without_cache().solve(&board(HARDEST), &options, &()).unwrap();
        assert_sound(&solution, &options);
        assert!(!solution.optimal);
    }
}
