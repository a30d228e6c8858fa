use std::collections::HashMap;
use std::time::Duration;

use super::*;
use crate::tests::support::{Oracle, goals, size};
use crate::{Options, Solver};

fn scrambler(width: usize, height: usize, seed: u64) -> Scrambler {
    Scrambler::new(size(width, height), &Goal::BlankLast, seed).unwrap()
}

fn at_distance(scrambler: &mut Scrambler, distance: usize, metric: Metric) -> Result<Board, Error> {
    let options = Options { metric, ..Options::default() };
    scrambler.at_distance(distance, &Solver::without_cache(), &options, &()).map(Option::unwrap)
}

/// Users keep seeds, so these boards must never change.
#[test]
fn seeds_keep_their_meaning() {
    let boards = [
        scrambler(4, 4, 1).uniform(),
        scrambler(5, 1, 2).uniform(),
        scrambler(4, 3, u64::MAX).walk(40).unwrap(),
        at_distance(&mut scrambler(3, 3, 4), 20, Metric::Single).unwrap(),
        at_distance(&mut scrambler(4, 4, 5), 30, Metric::Single).unwrap(),
        at_distance(&mut scrambler(4, 3, 6), 12, Metric::Multi).unwrap(),
    ];
    assert_eq!(
        boards.map(|board| board.to_string()),
        [
            "2 3 13 7/15 14 11 1/8 4 9 0/10 6 12 5",
            "1 2 3 4 0/",
            "5 3 4 2/1 9 11 8/6 7 10 0",
            "2 3 7/4 5 6/0 8 1",
            "0 3 4 8/5 10 2 7/1 14 6 15/9 13 12 11",
            "1 6 11 2/5 10 3 0/9 8 7 4"
        ]
    );
}

#[test]
fn a_long_walk_keeps_its_seed_s_meaning_and_can_be_stopped() {
    struct Impatient;
    impl Watcher for Impatient {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let mut scrambler = scrambler(4, 3, 9);
    assert_eq!(scrambler.walk(200_000).unwrap().to_string(), "6 9 5 3/0 4 1 7/8 10 2 11");
    let second = scrambler.walk_watched(200_000, &()).unwrap().unwrap();
    assert_eq!(second.to_string(), "11 0 1 4/2 8 7 3/10 9 5 6");
    assert_eq!(scrambler.walk_watched(Scrambler::MAX_STEPS, &Impatient), Ok(None));
}

#[test]
fn uniform_draws_cover_the_solvable_boards_evenly() {
    for (width, height, solvable) in [(2, 2, 12), (3, 2, 360), (1, 5, 5)] {
        for goal in goals(size(width, height)) {
            let mut scrambler = Scrambler::new(goal.size(), &Goal::Board(goal.clone()), 1).unwrap();
            let mut counts = HashMap::new();
            for _ in 0..solvable * 400 {
                *counts.entry(scrambler.uniform()).or_insert(0) += 1;
            }
            assert_eq!(counts.len(), solvable);
            assert!(counts.keys().all(|board| FittedGoal::from(&goal).is_reachable(board)));
            assert!(counts.values().all(|count| (300..500).contains(count)));
        }
    }
}

#[test]
fn a_short_walk_never_turns_back() {
    let mut scrambler = scrambler(4, 4, 1);
    let oracle = Oracle::within(&scrambler.goal, Metric::Single, 5);
    for _ in 0..100 {
        assert_eq!(oracle.distance(&scrambler.walk(5).unwrap()), Some(5));
    }
    assert_eq!(self::scrambler(1, 1, 1).walk(9).unwrap().tiles(), [0]);
    assert_eq!(self::scrambler(2, 1, 1).walk(9).unwrap().tiles(), [0, 1]);
}

#[test]
fn small_puzzles_give_every_distance_and_refuse_the_next() {
    for metric in [Metric::Single, Metric::Multi] {
        for goal in goals(size(3, 2)).into_iter().chain(goals(size(1, 16))) {
            let oracle = Oracle::new(&goal, metric);
            let most = oracle.boards().last().unwrap().1;
            let mut scrambler = Scrambler::new(goal.size(), &Goal::Board(goal), 1).unwrap();
            for distance in 0..=most {
                let board = at_distance(&mut scrambler, distance, metric).unwrap();
                assert_eq!(oracle.distance(&board), Some(distance));
            }
            assert!(at_distance(&mut scrambler, most + 1, metric).is_err());
        }
    }
}

#[test]
fn larger_puzzles_give_exact_distances() {
    for (metric, most) in [(Metric::Single, 14), (Metric::Multi, 8)] {
        let mut scrambler = Scrambler::new(size(4, 3), &Goal::Snail, 1).unwrap();
        let oracle = Oracle::within(&scrambler.goal, metric, most);
        for distance in 0..=most {
            let board = at_distance(&mut scrambler, distance, metric).unwrap();
            assert_eq!(oracle.distance(&board), Some(distance));
        }
    }
}

#[test]
fn impossible_requests_are_refused_and_hard_ones_stop() {
    assert!(at_distance(&mut scrambler(4, 4, 1), 81, Metric::Single).is_err());
    assert!(at_distance(&mut scrambler(4, 4, 1), 44, Metric::Multi).is_err());
    assert!(at_distance(&mut scrambler(5, 5, 1), 3, Metric::Single).is_err());
    assert!(scrambler(4, 4, 1).walk(usize::MAX).is_err());
    let options = Options { time_limit: Some(Duration::ZERO), ..Options::default() };
    assert_eq!(
        scrambler(4, 4, 1).at_distance(80, &Solver::without_cache(), &options, &()),
        Ok(None)
    );
}
