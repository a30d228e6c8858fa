//! The algorithms and heuristics side by side.

use std::time::Duration;

use super::HARDEST;
use crate::tests::support::board;
use crate::{Algorithm, Comparison, Heuristic, Metric, Options, Solver, Status};

fn compare(text: &str, options: Options) -> Vec<Comparison> {
    Solver::without_cache().compare(&board(text), &options, &()).unwrap()
}

#[test]
fn better_heuristics_need_fewer_nodes_and_astar_needs_more_memory() {
    let rows = compare("8 6 7/2 5 4/3 0 1", Options::default());
    let (astar, idastar) = rows.split_at(3);
    for (rows, algorithm) in [(astar, Algorithm::AStar), (idastar, Algorithm::IdaStar)] {
        let heuristics: Vec<_> = rows.iter().map(|row| row.heuristic).collect();
        assert_eq!(
            heuristics,
            [Heuristic::Manhattan, Heuristic::LinearConflict, Heuristic::Patterns]
        );
        assert!(rows.iter().all(|row| row.algorithm == algorithm && row.length == Some(31)));
        assert!(rows.iter().all(|row| (31..row.nodes).contains(&row.expanded)));
        assert!(rows.is_sorted_by(|worse, better| worse.nodes > better.nodes), "{rows:?}");
    }
    assert!(astar[0].peak_bytes > 50 * idastar[0].peak_bytes);
}

#[test]
fn each_search_has_the_time_limit_to_itself() {
    let time_limit = Some(Duration::from_millis(5));
    let rows = compare(
        HARDEST,
        Options { heuristic: Heuristic::Manhattan, time_limit, ..Options::default() },
    );
    assert_eq!(rows.len(), 2);
    assert!(rows.iter().all(|row| row.status == Status::Limit && row.seconds >= 0.005));
}

#[test]
fn only_heuristics_that_fit_are_compared() {
    let rows = compare("1 2 3/0 4 5", Options { metric: Metric::Multi, ..Options::default() });
    let rows: Vec<_> = rows.iter().map(|row| (row.heuristic, row.length)).collect();
    assert_eq!(rows, [(Heuristic::Patterns, Some(1)); 2]);
    assert_eq!(compare("1 0 2", Options::default()).len(), 4);
}

#[test]
fn a_row_leaves_out_what_does_not_apply() {
    let row = serde_json::to_value(&compare("2 1/3 0", Options::default())[1]).unwrap();
    assert_eq!(row["algorithm"], "astar");
    assert_eq!(row["heuristic"], "linear-conflict");
    assert_eq!(row["status"], "unsolvable");
    assert!(row.get("length").is_none() && row.get("lower_bound").is_none());
}
