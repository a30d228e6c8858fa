//! First moves, reviews and scrambles, for goals of alike and free tiles.

use std::collections::HashSet;

use super::{Case, METRICS, Random, size, small_cases};
use crate::{Board, Goal, Heuristic, Metric, Mixing, Move, Notation, Options, Scrambler, Solver};

impl Case {
    fn after(&self, moves: &[Move]) -> Option<Self> {
        let mut start = self.start.clone();
        let is_legal = moves.iter().all(|&step| self.slide(&mut start, step));
        is_legal.then(|| Self { size: self.size, start, goal: self.goal.clone() })
    }

    fn distance(&self, metric: Metric) -> usize {
        self.search(metric).unwrap().0
    }
}

/// Each solvable case of up to 8 cells, in one metric, and with tables or without.
fn solvable_cases(seed: u64) -> impl Iterator<Item = (Case, Options)> {
    let cases = small_cases(seed).filter(|case| case.start.len() <= 8).enumerate();
    cases.filter_map(|(index, case)| {
        let has_tables = index % 4 < 2 && !case.size.is_track();
        let heuristic = if has_tables { Heuristic::Patterns } else { Heuristic::Auto };
        let options = Options { heuristic, ..case.options(METRICS[index % 2]) };
        case.search(options.metric).map(|_| (case, options))
    })
}

#[test]
fn first_moves_are_all_that_lead_nearer() {
    let solver = Solver::without_cache();
    for (case, options) in (20..23).flat_map(solvable_cases) {
        let (metric, distance) = (options.metric, case.distance(options.metric));
        let longest = if metric == Metric::Single { 1 } else { 8 };
        let leads_nearer = |step: &Move| {
            let mut pushed = (1..=longest).filter_map(|count| case.after(&vec![*step; count]));
            pushed.any(|next| next.distance(metric) < distance)
        };
        let expected = Move::ALL.into_iter().filter(leads_nearer).collect();
        let options = Options { first_moves: true, ..options };
        let found = solver.solve(&case.board(), &options, &()).unwrap().first_moves;
        assert_eq!(found, Some(expected), "{} with {options:?}", case.board());
    }
}

#[test]
fn a_review_names_each_move_that_did_not_lead_nearer() {
    let (solver, mut random) = (Solver::without_cache(), Random::new(2));
    for (case, options) in solvable_cases(30) {
        let (metric, start) = (options.metric, case.board());
        let (mut board, mut moves) = (start.clone(), Vec::new());
        for _ in 0..2 {
            let strays = (0..8).map(|_| Move::ALL[random.below(4)]);
            moves.extend(strays.filter(|&step| board.slide(step).is_some()));
            let home = solver.solve(&board, &options, &()).unwrap().moves.unwrap();
            moves.extend(home.into_iter().filter(|&step| board.slide(step).is_some()));
        }
        let text = Notation::Numbers.write(&start, &moves, metric).unwrap();
        let check = solver.review(&start, &text, Notation::Numbers, &options, &()).unwrap();
        let mut distance = case.distance(metric);
        assert_eq!(check.excess, Some(metric.length(&moves) - distance));
        let review = check.review.unwrap();
        case.assert_reached(&review.shorter);
        assert_eq!(metric.length(&review.shorter), distance);

        let (mut mistakes, mut case) = (review.mistakes.into_iter(), case);
        for (before, push) in metric.split(&moves).enumerate() {
            let next = case.after(push).unwrap();
            let next_distance = next.distance(metric);
            if next_distance >= distance {
                let mistake = mistakes.next().unwrap();
                let cost = 1 + next_distance - distance;
                assert_eq!((mistake.number, mistake.cost), (before + 1, cost), "{start}: {text}");
                let nearer = case.after(&mistake.best).unwrap().distance(metric);
                assert_eq!(nearer, distance.saturating_sub(1));
            }
            (case, distance) = (next, next_distance);
        }
        assert_eq!(mistakes.next(), None);
    }
}

#[test]
fn unique_scrambles_count_the_boards_that_look_different() {
    let solver = Solver::without_cache();
    for (goal, size, count) in [
        ("a a/a 0", size(2, 2), 4),
        ("a a/b 0", size(2, 2), 12),
        ("a a b 0/", size(4, 1), 4),
        ("a a b/b c 0", size(3, 2), 180),
        ("1 ? ?/? ? ?", size(3, 2), 360),
    ] {
        let options = Options { goal: goal.parse::<Goal>().unwrap(), ..Options::default() };
        let series = Scrambler::new(size, &options.goal, 1).unwrap().series(Mixing::Uniform);
        assert!(series.clone().unique(count + 1, &options, &()).is_err(), "{goal}");
        let mut series = series.unique(count, &options, &()).unwrap();
        let draw = |_| {
            let board = series.draw(&solver, &options, &()).unwrap().unwrap();
            let moves = series.moves_to(&board, &solver, &options, &()).unwrap().unwrap();
            let mut mixed = options.goal.board(size).unwrap();
            assert!(moves.iter().all(|&step| mixed.slide(step).is_some()) && mixed == board);
            board
        };
        assert_eq!((0..count).map(draw).collect::<HashSet<Board>>().len() as u64, count);
    }
}
