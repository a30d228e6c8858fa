//! The algorithms and heuristics side by side.

use std::time::Duration;

use super::HARDEST;
use crate::tests::support::board;
use crate::{Algorithm, Comparison, Heuristic, Methods, Metric, Options, Solver, Status, Study};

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

#[test]
fn a_study_gives_the_means_of_the_comparisons_at_each_length() {
    let (solver, options) = (Solver::without_cache(), Options::default());
    let boards = [
        "1 2 3/4 5 6/7 8 0",
        "4 1 3/7 2 6/0 5 8",
        "1 3 6/4 0 2/7 5 8",
        "0 1 2/4 6 3/7 5 8",
        "2 1/3 0",
    ]
    .map(board);
    let mut study = Study::new(Methods::default());
    for board in &boards {
        study.add(&solver, board, &options, &()).unwrap();
    }
    let rows = study.rows();
    assert_eq!((rows.len(), study.unsolvable()), (16, 1));
    assert!(rows[..8].iter().all(|row| row.length == Some(0) && row.branching_factor.is_none()));
    for row in &rows[8..] {
        let (algorithm, heuristic) = (row.algorithm, row.heuristic.unwrap_or_default());
        let options = Options { algorithm, heuristic, ..Options::default() };
        let alone =
            boards[1..4].iter().map(|it| solver.compare(it, &options, &()).unwrap().remove(0));
        let (nodes, expanded) =
            alone.fold((0, 0), |sums, it| (sums.0 + it.nodes, sums.1 + it.expanded));
        assert_eq!((row.length, row.boards, row.limited, row.found), (Some(6), 3, 0, Some(6.0)));
        assert_eq!((row.nodes, row.expanded), (nodes as f64 / 3.0, expanded as f64 / 3.0));
        let tree: f64 = (1..=6).map(|depth| row.branching_factor.unwrap().powi(depth)).sum();
        assert!((tree - row.nodes).abs() < 1e-6, "{row:?}");
    }
    assert_eq!(study.svg().matches("<polyline").count(), 16, "a line and its key for each search");
}

#[test]
fn a_study_counts_the_boards_that_meet_a_limit_under_their_true_length() {
    let solver = Solver::without_cache();
    let mut study = Study::new(Methods {
        algorithms: vec![Algorithm::Bfs, Algorithm::Greedy],
        heuristics: vec![Heuristic::Manhattan],
    });
    let options = Options { memory_limit: Some(1 << 20), ..Options::default() };
    study.add(&solver, &board("8 6 7/2 5 4/3 0 1"), &options, &()).unwrap();
    let hurried = Options { time_limit: Some(Duration::ZERO), ..options };
    study.add(&solver, &board(HARDEST), &hurried, &()).unwrap();
    let rows = study.rows();
    let counts: Vec<_> = rows.iter().map(|row| (row.length, row.boards, row.limited)).collect();
    assert_eq!(counts[..3], [(Some(31), 1, 1), (Some(31), 1, 0), (None, 1, 1)]);
    assert!(rows[0].nodes > 1000.0 && rows[0].found.is_none() && rows[1].found > Some(31.0));
    assert!(study.svg().contains("a limit was met"));
}
