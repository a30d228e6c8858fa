//! Checks that any estimator must pass, and the cases that trip linear conflicts.

use super::{Estimator, LinearConflict, Manhattan, Slide};
use crate::model::fitted_goal::FittedGoal;
use crate::tests::support::{Oracle, Random, board, goals, size};
use crate::{Board, Goal, Metric, Move};

/// Asserts that `estimator` never overestimates on the oracle's boards, and is 0 at the goal alone.
pub(crate) fn assert_admissible(estimator: &impl Estimator, oracle: &Oracle) {
    for (board, distance) in oracle.boards() {
        let estimate = value(estimator, &board) as usize;
        assert!(estimate <= distance, "{board}: estimated {estimate}, but takes {distance}");
        assert_eq!(estimate == 0, distance == 0, "{board}");
    }
}

/// Asserts that updating `estimator` along a random walk from `board` agrees with starting afresh.
pub(crate) fn assert_incremental(estimator: &impl Estimator, mut board: Board, steps: usize) {
    let mut random = Random::new(steps as u64);
    let mut state = estimator.start(&board);
    for _ in 0..steps {
        let (before, to) = (board.clone(), board.blank());
        if let Some(tile) = board.slide(Move::ALL[random.below(4)]) {
            let slide = Slide { tile: tile.into(), from: board.blank(), to };
            state = estimator.slide(&state, before.tiles(), slide);
            assert_eq!(estimator.value(&state), value(estimator, &board), "{before} to {board}");
        }
    }
}

fn value(estimator: &impl Estimator, board: &Board) -> u32 {
    estimator.value(&estimator.start(board))
}

fn conflicts(board: &Board) -> u32 {
    let goal = Goal::BlankLast.board(board.size()).unwrap();
    value(&LinearConflict::new(&FittedGoal::from(&goal)), board)
        - value(&Manhattan::new(&FittedGoal::from(&goal)), board)
}

#[test]
fn estimates_are_admissible_on_every_small_board() {
    for goal in [size(3, 3), size(4, 2), size(2, 3), size(5, 1)].into_iter().flat_map(goals) {
        let oracle = Oracle::new(&goal, Metric::Single);
        assert_admissible(&Manhattan::new(&FittedGoal::from(&goal)), &oracle);
        assert_admissible(&LinearConflict::new(&FittedGoal::from(&goal)), &oracle);
    }
}

#[test]
fn updates_agree_with_fresh_estimates() {
    let mut random = Random::new(1);
    let sizes = [(1, 1), (1, 6), (2, 2), (4, 4), (5, 5), (3, 7), (64, 2), (2, 65), (200, 2)];
    for goal in sizes.into_iter().flat_map(|(width, height)| goals(size(width, height))) {
        for start in [goal.clone(), random.board(&goal)] {
            assert_incremental(&Manhattan::new(&FittedGoal::from(&goal)), start.clone(), 500);
            assert_incremental(&LinearConflict::new(&FittedGoal::from(&goal)), start, 500);
        }
    }
}

#[test]
fn two_conflicts_in_one_line_both_count() {
    assert_eq!(conflicts(&board("2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0")), 4);
    assert_eq!(conflicts(&board("5 2 3 4/1 6 7 8/13 10 11 12/9 14 15 0")), 4);
}

#[test]
fn conflicts_count_the_tiles_that_must_leave_and_not_the_pairs() {
    assert_eq!(conflicts(&board("3 2 1/4 5 6/7 8 0")), 4);
    let trap = board("8 7 0/6 5 4/3 2 1");
    let goal = Goal::BlankLast.board(trap.size()).unwrap();
    assert!(value(&LinearConflict::new(&FittedGoal::from(&goal)), &trap) <= 26);
    for width in [64, 65, 200] {
        let tiles = (1..=width).rev().chain(width + 1..2 * width).chain([0]).collect();
        let reversed = Board::new(size(width.into(), 2), tiles).unwrap();
        assert_eq!(conflicts(&reversed), 2 * (u32::from(width) - 1));
    }
}
