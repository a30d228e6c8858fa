//! Options that don't fit each other or the board.

use std::ops::ControlFlow;

use crate::Algorithm::{AStar, IdaStar};
use crate::Heuristic::{LinearConflict, Manhattan, Patterns};
use crate::tests::support::{board, size};
use crate::{Effort, Error, Goal, Metric, Options, Solver};

#[test]
fn misfits_are_refused_by_name_even_for_a_solved_board() {
    let plain = Options::default;
    let multi = || Options { metric: Metric::Multi, ..plain() };
    let fast = || Options { effort: Effort::Fast, ..plain() };
    let saved = |options| Options { checkpoint: Some("never-written".into()), ..options };
    let solved = Goal::BlankLast.board(size(9, 9)).unwrap();
    for (options, words) in [
        (Options { heuristic: Manhattan, ..multi() }, "manhattan overestimates"),
        (Options { heuristic: LinearConflict, ..multi() }, "linear-conflict overestimates"),
        (Options { heuristic: Patterns, ..multi() }, "no pattern tables"),
        (Options { heuristic: Patterns, ..plain() }, "no pattern tables"),
        (Options { algorithm: AStar, ..fast() }, "astar always proves"),
        (Options { heuristic: Manhattan, ..fast() }, "its own estimate"),
        (saved(fast()), "checkpoint or the fast search"),
        (saved(Options { algorithm: IdaStar, ..plain() }), "checkpoint or the algorithm idastar"),
        (saved(Options { heuristic: Manhattan, ..plain() }), "checkpoint or the heuristic"),
        (Options { goal: Goal::Board(board("1 0")), ..plain() }, "the goal is 2x1"),
    ] {
        let refusal = Solver::without_cache().solve(&solved, &options, &()).unwrap_err();
        assert!(matches!(&refusal, Error::Options(text) if text.contains(words)), "{refusal}");
    }
}

#[test]
fn lists_and_comparisons_need_proofs_and_take_no_checkpoint() {
    let (solver, start) = (Solver::without_cache(), board("1 2/0 3"));
    for (options, words) in [
        (Options { effort: Effort::Fast, ..Options::default() }, "needs proofs"),
        (Options { checkpoint: Some("never-written".into()), ..Options::default() }, "resumed"),
    ] {
        let listed = solver.all_solutions(&start, &options, &(), |_| ControlFlow::Continue(()));
        assert!(listed.unwrap_err().to_string().contains(words));
        assert!(solver.compare(&start, &options, &()).unwrap_err().to_string().contains(words));
    }
}
