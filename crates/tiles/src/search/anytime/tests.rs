use std::sync::Mutex;
use std::time::Duration;

use super::grid::Grid;
use super::pace::{Allowance, Pace};
use super::room::Room;
use super::{lines, pass};
use crate::tests::support::{Oracle, Random, assert_solves, goals, size};
use crate::{
    Board, Effort, Goal, Metric, Move, Options, Progress, Scrambler, Solution, Solver, Status,
    Watcher,
};

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

fn fast(goal: &Board, metric: Metric, milliseconds: u64) -> Options {
    let time_limit = Some(Duration::from_millis(milliseconds));
    let goal = Goal::Board(goal.clone());
    Options {
        goal,
        metric,
        time_limit,
        effort: Effort::Fast,
        threads: Some(1),
        ..Options::default()
    }
}

/// Solves `board`, replays the answer and checks that its fields agree.
fn solve_checked(board: &Board, options: &Options, watcher: &dyn Watcher) -> Solution {
    let solution = Solver::without_cache().solve(board, options, watcher).unwrap();
    let moves = solution.moves.as_ref().unwrap();
    assert_solves(board, &options.goal.board(board.size()).unwrap(), moves);
    assert_eq!(solution.length, Some(options.metric.length(moves)));
    assert!(solution.lower_bound <= solution.length);
    solution
}

/// The length of one pass that no clock affects.
fn pass_length(board: &Board, goal: &Board, metric: Metric, width: usize) -> usize {
    let budget = Options::default().budget(&());
    let allowance = Allowance { deadline: Duration::MAX, width };
    let mut grid = Grid::new(board, goal);
    let mut pace = Pace::new(metric, &budget, allowance, Room::new(&budget, 1, 0), &drop);
    pass::solve(&mut grid, &mut pace, usize::MAX, 1.0);
    assert_solves(board, goal, &grid.moves);
    metric.length(&grid.moves)
}

fn by_lines(board: &Board, goal: &Board) -> Vec<Move> {
    let mut grid = Grid::new(board, goal);
    grid.close_in();
    lines::finish(&mut grid, |_| true);
    assert_solves(board, goal, &grid.moves);
    grid.moves
}

#[test]
fn lines_solve_every_small_board() {
    for (width, height) in [(1, 1), (1, 4), (5, 1), (2, 2), (3, 2), (2, 3), (2, 4)] {
        for goal in goals(size(width, height)) {
            for (board, _) in Oracle::new(&goal, Metric::Single).sample(3000) {
                by_lines(&board, &goal);
            }
        }
    }
}

#[test]
fn lines_solve_random_sizes_and_goals() {
    let mut random = Random::new(1);
    let small = (0..1500).map(|index| (1 + index % 12, 1 + index / 12 % 12));
    for (width, height) in small.chain([(200, 1), (2, 200), (200, 3), (200, 200)]) {
        let goal = random.arrangement(size(width, height));
        by_lines(&random.board(&goal), &goal);
    }
}

#[test]
fn passes_solve_random_sizes_and_goals() {
    let mut random = Random::new(2);
    let mut sizes: Vec<_> =
        (0..120).map(|_| (2 + random.below(17), 2 + random.below(17))).collect();
    sizes.extend([(2, 2), (200, 2), (3, 90), (15, 8), (16, 7), (12, 40), (33, 31)]);
    for (width, height) in sizes {
        let goal = random.arrangement(size(width, height));
        let steps = random.below(400);
        for board in [random.board(&goal), random.walk(&goal, steps)] {
            pass_length(&board, &goal, METRICS[random.below(2)], 1 + random.below(12));
        }
    }
}

#[test]
fn wider_passes_find_shorter_solutions() {
    let mut random = Random::new(3);
    for (width, height, count) in [(5, 5, 6), (9, 8, 2), (18, 18, 1), (40, 3, 1)] {
        let goal = Goal::BlankLast.board(size(width, height)).unwrap();
        let boards: Vec<_> = (0..count).map(|_| random.board(&goal)).collect();
        for metric in METRICS {
            let total = |length: &dyn Fn(&Board) -> usize| boards.iter().map(length).sum::<usize>();
            let first = total(&|board| metric.length(&by_lines(board, &goal)));
            let [narrow, wide] =
                [10, 200].map(|width| total(&|board| pass_length(board, &goal, metric, width)));
            assert!(
                wide < narrow && 4 * wide < 3 * first,
                "{width}x{height} {metric}: {first} {narrow} {wide}"
            );
        }
    }
}

#[test]
fn disorder_does_not_pile_up_behind_the_lines_of_a_large_board() {
    let goal = Goal::BlankLast.board(size(70, 70)).unwrap();
    let board = Scrambler::new(goal.size(), &Goal::BlankLast, 1000).unwrap().uniform();
    let length = pass_length(&goal, &board, Metric::Single, 12);
    assert!(10 * length < 23 * Grid::new(&goal, &board).manhattan(), "{length}");
}

#[test]
fn a_hurried_pass_is_shorter_than_placing_every_line_plainly() {
    let goal = Goal::BlankLast.board(size(70, 70)).unwrap();
    let board = Scrambler::new(goal.size(), &Goal::BlankLast, 1000).unwrap().uniform();
    let (hurried, plain) =
        (pass_length(&board, &goal, Metric::Single, 3), by_lines(&board, &goal).len());
    assert!(4 * hurried < 3 * plain, "{hurried} {plain}");
}

#[test]
fn holding_time_back_narrows_a_beam_but_never_hurries_it() {
    let budget = Options::default().budget(&());
    let allowance = Allowance { deadline: Duration::from_secs(1_000_000), width: usize::MAX };
    let mut pace = Pace::new(Metric::Single, &budget, allowance, Room::new(&budget, 1, 0), &drop);
    let [whole, part, none] = [1.0, 0.5, 0.0].map(|share| {
        pace.expect(1e10, share);
        assert!(!pace.is_hurried(), "{share}");
        pace.affordable()
    });
    assert!(whole > part && part > none, "{whole} {part} {none}");
}

#[test]
fn a_beam_that_holds_every_board_finds_a_shortest_solution() {
    for metric in METRICS {
        for goal in goals(size(3, 2)) {
            for (board, distance) in Oracle::new(&goal, metric).sample(40) {
                assert_eq!(pass_length(&board, &goal, metric, 1000), distance, "{board}");
            }
        }
    }
}

#[test]
fn bounds_and_proofs_agree_with_breadth_first_search() {
    for (width, height) in [(1, 1), (4, 1), (2, 2), (3, 2), (2, 4)] {
        for (goal, metric) in
            goals(size(width, height)).into_iter().zip(METRICS.into_iter().cycle())
        {
            for (board, distance) in Oracle::new(&goal, metric).sample(12) {
                let rushed = solve_checked(&board, &fast(&goal, metric, 0), &());
                assert!(rushed.lower_bound <= Some(distance), "{board}");
                let proved = solve_checked(&board, &fast(&goal, metric, 60_000), &());
                assert!(proved.optimal && proved.length == Some(distance), "{board}");
            }
        }
    }
}

#[test]
fn easy_boards_of_any_size_are_proved() {
    let mut random = Random::new(5);
    for (width, height, steps) in [(5, 5, 30), (100, 100, 10), (200, 1, 150), (2, 200, 12)] {
        for (goal, metric) in
            goals(size(width, height)).into_iter().zip(METRICS.into_iter().cycle())
        {
            let steps = if metric == Metric::Multi { steps / 2 } else { steps };
            let solution =
                solve_checked(&random.walk(&goal, steps), &fast(&goal, metric, 60_000), &());
            assert!(solution.optimal && solution.length <= Some(steps));
        }
    }
}

#[test]
fn short_limits_and_threads_still_give_solutions() {
    let mut random = Random::new(6);
    for index in 0..40 {
        let shape = size(1 + random.below(25), 1 + random.below(25));
        let goal = random.arrangement(shape);
        let mut options = fast(&goal, METRICS[index % 2], random.below(40) as u64);
        options.threads = Some(1 + index % 3);
        options.memory_limit = Some([1 << 20, 1 << 30][random.below(2)]);
        solve_checked(&random.board(&goal), &options, &());
    }
}

/// Cancels the search after its third report.
#[derive(Default)]
struct Impatient(Mutex<Vec<Progress>>);

impl Watcher for Impatient {
    fn cancelled(&self) -> bool {
        self.0.lock().unwrap().len() >= 3
    }

    fn progress(&self, progress: &Progress) {
        self.0.lock().unwrap().push(progress.clone());
    }
}

#[test]
fn a_cancelled_search_returns_the_best_that_it_reported() {
    let goal = Goal::BlankLast.board(size(10, 10)).unwrap();
    let board = Random::new(7).board(&goal);
    let watcher = Impatient::default();
    let solution = solve_checked(&board, &fast(&goal, Metric::Single, 3_600_000), &watcher);
    let reports = watcher.0.into_inner().unwrap();
    assert!(reports.len() >= 3 && !solution.optimal);
    assert!(reports.iter().all(|report| report.length >= solution.length));
}

#[test]
fn a_solution_too_long_for_the_limits_is_not_built() {
    let goal = Goal::BlankLast.board(size(100, 100)).unwrap();
    let board = Random::new(8).board(&goal);
    let cramped = Options { memory_limit: Some(1 << 20), ..fast(&goal, Metric::Single, 60_000) };
    for (options, cause) in [(cramped, "memory"), (fast(&goal, Metric::Single, 0), "time")] {
        let solution = Solver::without_cache().solve(&board, &options, &()).unwrap();
        assert_eq!(solution.status, Status::Limit);
        assert!(solution.note.unwrap().contains(cause));
    }
}
