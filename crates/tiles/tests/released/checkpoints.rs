//! Checkpoints of format 1, stopped in the middle of a round by
//! `puzzle BOARD --checkpoint FILE --threads 2 --memory-limit 4M --time-limit SECONDS`.

use parlour_tiles::{Board, Options, Solution, Solver, Status, Watcher};

use crate::fixture;

struct Saved {
    file: &'static str,
    board: &'static str,
    bound: usize,
    nodes: u64,
    /// From textbook IDA* with linear conflicts.
    fewest_moves: usize,
}

/// Stopped in a round that has no solution.
const EMPTY_ROUND: Saved = Saved {
    file: "checkpoints/empty-round.txt",
    board: "14 12 15 4/8 13 10 6/11 5 3 2/9 7 1 0",
    bound: 62,
    nodes: 6_457_153,
    fewest_moves: 64,
};

/// Stopped shortly before the solution, so a reader that loses branches gives a longer one.
const LAST_ROUND: Saved = Saved {
    file: "checkpoints/last-round.txt",
    board: "15 13 10 9/3 12 7 1/4 6 0 5/8 2 11 14",
    bound: 64,
    nodes: 258_550,
    fewest_moves: 64,
};

struct Cancelled;

impl Watcher for Cancelled {
    fn cancelled(&self) -> bool {
        true
    }
}

fn options(threads: usize) -> Options {
    let mut options = Options::default();
    options.threads = Some(threads);
    options.memory_limit = Some(4 << 20);
    options
}

impl Saved {
    fn board(&self) -> Board {
        self.board.parse().unwrap()
    }

    /// Solves from one copy of the file, once for each watcher.
    fn resume<const N: usize>(
        &self,
        solver: &Solver,
        threads: usize,
        watchers: [&dyn Watcher; N],
    ) -> [Solution; N] {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("checkpoint");
        std::fs::copy(fixture(self.file), &copy).unwrap();
        let mut options = options(threads);
        options.checkpoint = Some(copy);
        watchers.map(|watcher| solver.solve(&self.board(), &options, watcher).unwrap())
    }

    fn assert_solved_by(&self, solution: &Solution) {
        assert_eq!((solution.length, solution.optimal), (Some(self.fewest_moves), true));
        assert!(solution.nodes > self.nodes);
        let mut board = self.board();
        for &step in solution.moves.as_ref().unwrap() {
            board.slide(step).unwrap();
        }
        assert_eq!(board, Options::default().goal.board(board.size()).unwrap());
    }
}

#[test]
fn a_resumed_search_finds_the_optimum() {
    for saved in [EMPTY_ROUND, LAST_ROUND] {
        for threads in [1, 2] {
            let [solution] = saved.resume(&Solver::without_cache(), threads, [&()]);
            saved.assert_solved_by(&solution);
        }
    }
}

#[test]
fn a_search_that_is_stopped_again_keeps_what_was_saved() {
    for saved in [EMPTY_ROUND, LAST_ROUND] {
        let [stopped, finished] = saved.resume(&Solver::without_cache(), 1, [&Cancelled, &()]);
        assert_eq!((stopped.status, stopped.lower_bound), (Status::Limit, Some(saved.bound)));
        assert!(stopped.nodes >= saved.nodes);
        saved.assert_solved_by(&finished);
    }
}

/// To start the saved round again would take half the nodes of a new search.
#[test]
fn only_the_rest_of_the_round_is_searched() {
    let (solver, board) = (Solver::without_cache(), LAST_ROUND.board());
    assert!(solver.build_tables(board.size(), &options(1), &()).unwrap());
    let afresh = solver.solve(&board, &options(1), &()).unwrap().nodes;
    let [resumed] = LAST_ROUND.resume(&solver, 1, [&()]);
    let further = resumed.nodes - LAST_ROUND.nodes;
    assert!(further * 3 < afresh, "{further} more nodes, against {afresh} from the start");
}
