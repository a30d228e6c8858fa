//! First moves and reviews.

use std::time::Duration;

use super::support::{Oracle, Random, assert_solves, board, size};
use super::{HARDEST, METRICS, cases, every_search, options};
use crate::{
    Board, Check, Effort, Error, Goal, Heuristic, Metric, Move, Notation, Options, Solver, Status,
};

fn after(board: &Board, moves: &[Move]) -> Board {
    let mut board = board.clone();
    assert!(moves.iter().all(|&step| board.slide(step).is_some()));
    board
}

fn true_first_moves(oracle: &Oracle, board: &Board, metric: Metric) -> Vec<Move> {
    let nearer = oracle.distance(board).unwrap().checked_sub(1);
    let longest = if metric == Metric::Single { 1 } else { usize::MAX };
    let starts = |step: &Move| {
        let mut board = board.clone();
        let pushes = std::iter::from_fn(|| board.slide(*step).map(|_| oracle.distance(&board)));
        nearer.is_some() && pushes.take(longest).any(|distance| distance == nearer)
    };
    Move::ALL.into_iter().filter(starts).collect()
}

#[test]
fn first_moves_are_all_that_lead_nearer() {
    for (goal, metric) in cases(&[(1, 1), (5, 1), (2, 2), (3, 2), (2, 4)]) {
        let (oracle, solver) = (Oracle::new(&goal, metric), Solver::without_cache());
        for options in every_search(&goal, metric) {
            let options = Options { first_moves: true, ..options };
            for (board, _) in oracle.sample(12) {
                let found = solver.solve(&board, &options, &()).unwrap().first_moves;
                let expected = true_first_moves(&oracle, &board, metric);
                assert_eq!(found, Some(expected), "{board} with {options:?}");
            }
        }
    }
}

/// The automaton and the mirror skip solutions that have a twin, but must hide no first move.
#[test]
fn first_moves_survive_the_pruning_of_twins() {
    let goal = Goal::BlankLast.board(size(3, 3)).unwrap();
    for metric in METRICS {
        let oracle = Oracle::new(&goal, metric);
        for heuristic in [Heuristic::Auto, Heuristic::Patterns] {
            let options = Options { first_moves: true, heuristic, ..options(&goal, metric) };
            let solver = Solver::without_cache();
            for (board, _) in oracle.boards().take(300).chain(oracle.sample(1500)) {
                let found = solver.solve(&board, &options, &()).unwrap().first_moves;
                assert_eq!(found, Some(true_first_moves(&oracle, &board, metric)), "{board}");
            }
        }
    }
}

#[test]
fn first_moves_come_with_a_proof_or_not_at_all() {
    let (solver, options) = (Solver::without_cache(), Options::default());
    let first_moves = |text, options: &Options| {
        solver.solve(&board(text), &Options { first_moves: true, ..options.clone() }, &())
    };
    assert_eq!(solver.solve(&board("1 2/0 3"), &options, &()).unwrap().first_moves, None);
    assert_eq!(first_moves("2 1/3 0", &options).unwrap().first_moves, None);
    let hurried = Options { time_limit: Some(Duration::ZERO), ..options.clone() };
    let stopped = first_moves(HARDEST, &hurried).unwrap();
    assert_eq!((stopped.status, stopped.first_moves), (Status::Limit, None));
    let fast = Options { effort: Effort::Fast, ..options.clone() };
    assert!(matches!(first_moves("1 2/0 3", &fast), Err(Error::Options(_))));
    let all = solver.solve_all(&board("0 3/2 1"), &Options { first_moves: true, ..options }, &());
    assert_eq!(all.unwrap().first_moves, Some(vec![Move::Up, Move::Left]));
}

/// A board, and moves that wander from it to `goal`. About one in `straight` turns back.
fn wander(goal: &Board, steps: usize, straight: usize, random: &mut Random) -> (Board, Vec<Move>) {
    let (mut board, mut back) = (goal.clone(), Vec::new());
    while back.len() < steps {
        let step = Move::ALL[random.below(4)];
        let is_allowed = back.last() != Some(&step) || random.below(straight) == 0;
        if is_allowed && board.slide(step).is_some() {
            back.push(step.opposite());
        }
    }
    back.reverse();
    (board, back)
}

/// A review, with what holds for every one asserted.
fn reviewed(solver: &Solver, start: &Board, moves: &[Move], options: &Options) -> Check {
    let (metric, goal) = (options.metric, options.goal.board(start.size()).unwrap());
    let text = Notation::Numbers.write(start, moves, metric).unwrap();
    let check = solver.review(start, &text, Notation::Numbers, options, &()).unwrap();
    let review = check.review.as_ref().unwrap();
    assert_solves(start, &goal, &review.shorter);
    let pushes: Vec<_> = metric.split(moves).collect();
    let costs: usize = review.mistakes.iter().map(|mistake| mistake.cost).sum();
    assert_eq!(metric.length(&review.shorter) + costs, pushes.len());
    assert!(check.excess.is_none_or(|excess| excess == costs));
    assert!(review.mistakes.is_sorted_by_key(|mistake| mistake.number));
    for mistake in &review.mistakes {
        let (first, end) = (mistake.number - 1, mistake.through.unwrap_or(mistake.number));
        assert_eq!(mistake.played, pushes[first..end].concat());
        if mistake.through.is_some() {
            let there = after(start, &pushes[..first].concat());
            assert_eq!(after(&there, &mistake.best), after(&there, &mistake.played));
            assert!(metric.length(&mistake.best) + mistake.cost <= end - first);
        }
    }
    assert!(check.to_string().lines().count() >= review.mistakes.len() + 2);
    check
}

#[test]
fn a_review_names_each_move_that_did_not_lead_nearer() {
    let mut random = Random::new(5);
    for (goal, metric) in cases(&[(6, 1), (2, 2), (3, 2), (4, 2), (3, 3)]).step_by(3) {
        let (oracle, solver) = (Oracle::new(&goal, metric), Solver::without_cache());
        let distance = |board: &Board| oracle.distance(board).unwrap();
        for (round, steps) in [0, 1, 2, 9, 30, 60, 61, 120].into_iter().enumerate() {
            let heuristic = match round % 2 == 1 && goal.size().height() > 1 {
                true => Heuristic::Patterns,
                false => Heuristic::Auto,
            };
            let options = Options { heuristic, ..options(&goal, metric) };
            let (start, moves) = wander(&goal, steps, 4, &mut random);
            let check = reviewed(&solver, &start, &moves, &options);
            assert_eq!(check.excess, Some(metric.length(&moves) - distance(&start)));
            let mut mistakes = check.review.unwrap().mistakes.into_iter();
            let mut board = start;
            for (before, push) in metric.split(&moves).enumerate() {
                let next = after(&board, push);
                let cost = 1 + distance(&next) - distance(&board);
                if cost > 0 {
                    let mistake = mistakes.next().unwrap();
                    assert_eq!((mistake.number, mistake.cost), (before + 1, cost));
                    assert_eq!(metric.length(&mistake.best), distance(&board).min(1));
                    let nearer = distance(&after(&board, &mistake.best));
                    assert_eq!(nearer, distance(&board).saturating_sub(1));
                }
                board = next;
            }
            assert_eq!(mistakes.next(), None);
        }
    }
}

#[test]
fn without_proofs_a_review_names_stretches_and_never_lengthens() {
    let mut random = Random::new(6);
    for (side, metric) in [7, 40].into_iter().flat_map(|side| METRICS.map(|it| (side, it))) {
        let goal = Goal::BlankLast.board(size(side, side)).unwrap();
        let (start, moves) = wander(&goal, 1500, 3, &mut random);
        let within = |milliseconds| {
            let time_limit = Some(Duration::from_millis(milliseconds));
            let options = Options { time_limit, ..options(&goal, metric) };
            reviewed(&Solver::without_cache(), &start, &moves, &options).review.unwrap()
        };
        assert_eq!(within(0).shorter, moves);
        // A busy machine may need longer to get that far.
        let mut reviews = [200, 2000, 10_000].into_iter().map(within);
        let is_stretch = |mistake: &crate::Mistake| mistake.through.is_some() && mistake.number > 1;
        assert!(reviews.any(|review| review.mistakes.iter().any(is_stretch)));
    }
}

#[test]
fn a_long_detour_is_one_stretch() {
    let goal = Goal::BlankLast.board(size(12, 12)).unwrap();
    let mut random = Random::new(7);
    let (start, home) = wander(&goal, 200, usize::MAX, &mut random);
    let (_, back) = wander(&start, 150, usize::MAX, &mut random);
    let out: Vec<_> = back.iter().rev().map(|step| step.opposite()).collect();
    let moves = [out, back, home].concat();
    let is_found = |milliseconds| {
        let time_limit = Some(Duration::from_millis(milliseconds));
        let options = Options { time_limit, ..options(&goal, Metric::Single) };
        let check = reviewed(&Solver::without_cache(), &start, &moves, &options);
        check.review.unwrap().mistakes.iter().any(|it| it.cost >= 280 && it.best.len() <= 64)
    };
    assert!([200, 2000, 10_000].into_iter().any(is_found));
}

#[test]
fn a_review_reads_as_notes_in_the_player_s_notation() {
    let say = |moves, notation, metric| {
        let (start, options) =
            (board("1 2 3/4 5 6/0 7 8"), Options { metric, ..Options::default() });
        Solver::without_cache().review(&start, moves, notation, &options, &()).unwrap().to_string()
    };
    assert_eq!(
        say("UDRRLR", Notation::Blank, Metric::Single),
        "right: 6 moves, 4 more than the optimal 2\nmove 1: U led away; R was best (2 lost)\n\
         move 5: L wasn't needed: the goal was met (2 lost)\nshorter, in 2: RR"
    );
    assert_eq!(
        say("7 5 5 8", Notation::Numbers, Metric::Multi),
        "right: 4 moves, 3 more than the optimal 1\nmove 1: 7 got no nearer; 7 8 was best (1 lost)\n\
         move 2: 5 led away; 8 was best (2 lost)\nshorter, in 1: 7 8"
    );
    assert!(say("LL", Notation::Tile, Metric::Single).contains("optimal\nno mistakes"));
    assert_eq!(say("L", Notation::Tile, Metric::Single).lines().count(), 1, "wrong moves get none");
}

#[test]
fn too_many_moves_for_a_review_are_refused() {
    let (moves, options) = ("RL".repeat(50_001), Options::default());
    let review =
        Solver::without_cache().review(&board("1 2/3 0"), &moves, Notation::Tile, &options, &());
    assert!(matches!(review, Err(Error::Moves(_))));
}
