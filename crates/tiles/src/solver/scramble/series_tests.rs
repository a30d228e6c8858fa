use std::collections::HashSet;

use crate::tests::support::{Oracle, assert_solves, size};
use crate::{Board, Error, Goal, Metric, Mixing, Move, Options, Scrambler, Series, Size, Solver};

fn series(size: Size, mixing: Mixing) -> Series {
    Scrambler::new(size, &Goal::BlankLast, 3).unwrap().series(mixing)
}

fn draws(series: &mut Series, count: usize, options: &Options) -> Vec<Board> {
    let solver = Solver::without_cache();
    (0..count).map(|_| series.draw(&solver, options, &()).unwrap().unwrap()).collect()
}

/// Asserts that a unique series gives all of `expected`, and refuses one more.
#[track_caller]
fn assert_gives_all(size: Size, mixing: Mixing, metric: Metric, expected: HashSet<Board>) {
    let (options, count) = (Options { metric, ..Options::default() }, expected.len());
    let unique = |count| series(size, mixing).unique(count as u64, &options, &());
    let drawn = draws(&mut unique(count).unwrap(), count, &options);
    assert_eq!(HashSet::from_iter(drawn), expected, "{size} {mixing:?}");
    let Err(Error::Options(refusal)) = unique(count + 1) else { panic!("{size} {mixing:?}") };
    assert!(refusal.contains(&format!("only {count} board")), "{refusal}");
}

fn goal(size: Size) -> Board {
    Goal::BlankLast.board(size).unwrap()
}

#[test]
fn unique_draws_give_every_board_once() {
    for size in [size(1, 1), size(1, 5), size(2, 2), size(3, 2)] {
        let all = Oracle::new(&goal(size), Metric::Single).boards().map(|it| it.0).collect();
        assert_gives_all(size, Mixing::Uniform, Metric::Single, all);
    }
}

#[test]
fn unique_distances_give_a_whole_layer() {
    for metric in [Metric::Single, Metric::Multi] {
        for (size, distance) in [(size(3, 2), 9), (size(4, 4), 0), (size(4, 4), 4)] {
            let oracle = Oracle::within(&goal(size), metric, distance);
            let layer = oracle.boards().filter(|it| it.1 == distance).map(|it| it.0).collect();
            assert_gives_all(size, Mixing::Distance(distance), metric, layer);
        }
    }
}

#[test]
fn boards_of_alike_tiles_are_counted_at_a_distance_by_their_looks() {
    let unique = |goal: &str, distance, count| {
        let options = Options { goal: goal.parse().unwrap(), ..Options::default() };
        let scrambler = Scrambler::new(options.goal.size().unwrap(), &options.goal, 3).unwrap();
        let series = scrambler.series(Mixing::Distance(distance)).unique(count, &options, &());
        let drawn = series.map(|mut series| draws(&mut series, count as usize, &options));
        drawn.map(HashSet::<Board>::from_iter).map_err(|error| error.to_string())
    };
    // Only the blank's cell tells these apart, and four cells are three steps from a corner.
    assert_eq!(unique("aaaa/aaaa/aaaa/aaa0", 3, 4).unwrap().len(), 4);
    for (goal, distance, count, refusal) in [
        ("aaaa/aaaa/aaaa/aaa0", 3, 5, "only 4 boards"),
        ("aaaa/aaaa/aaaa/aaa0", 7, 1, "more than 6 moves"),
        ("k???/????/????", 0, 12, "only 11 boards"),
        ("aaaa/bbbb/cccc/ddd0", 2, 5, "only 4 boards"),
    ] {
        assert!(unique(goal, distance, count).unwrap_err().contains(refusal), "{goal}");
    }
}

#[test]
fn unique_walks_give_every_end() {
    fn walk(board: &Board, back: Option<Move>, steps: usize, ends: &mut HashSet<Board>) {
        if steps == 0 {
            ends.insert(board.clone());
            return;
        }
        for step in Move::ALL.into_iter().filter(|&step| Some(step) != back) {
            let mut next = board.clone();
            if next.slide(step).is_some() {
                walk(&next, Some(step.opposite()), steps - 1, ends);
            }
        }
    }
    for (size, steps) in [(size(2, 2), 1001), (size(3, 2), 24), (size(5, 5), 6), (size(3, 3), 0)] {
        let mut ends = HashSet::new();
        walk(&goal(size), None, steps, &mut ends);
        assert_gives_all(size, Mixing::Steps(steps), Metric::Single, ends);
    }
    let refusal = |size| {
        let series = series(size, Mixing::Steps(Scrambler::MAX_STEPS));
        series.unique(1000, &Options::default(), &()).unwrap_err().to_string()
    };
    assert!(refusal(size(3, 2)).contains("only 180 boards"));
    assert!(refusal(size(200, 1)).contains("only 1 board of"));
}

#[test]
fn a_series_keeps_its_seed_s_boards() {
    let (size, options) = (size(4, 3), Options::default());
    for mixing in [Mixing::Uniform, Mixing::Steps(30), Mixing::Distance(20)] {
        let mut scrambler = Scrambler::new(size, &Goal::BlankLast, 3).unwrap();
        let expected = [(); 4].map(|()| match mixing {
            Mixing::Uniform => scrambler.uniform(),
            Mixing::Steps(steps) => scrambler.walk(steps).unwrap(),
            Mixing::Distance(distance) => {
                let solver = Solver::without_cache();
                scrambler.at_distance(distance, &solver, &options, &()).unwrap().unwrap()
            }
        });
        assert_eq!(draws(&mut series(size, mixing), 4, &options), expected);
        let mut unique = series(size, mixing).unique(4, &options, &()).unwrap();
        assert_eq!(draws(&mut unique, 4, &options), expected);
    }
}

#[test]
fn more_boards_than_memory_can_tell_apart_are_refused() {
    let options = Options { memory_limit: Some(1 << 20), ..Options::default() };
    assert!(series(size(5, 5), Mixing::Uniform).unique(1 << 20, &options, &()).is_err());
}

#[test]
fn moves_lead_from_the_goal_by_a_shortest_way() {
    let solver = Solver::without_cache();
    for metric in [Metric::Single, Metric::Multi] {
        let (size, options) = (size(3, 2), Options { metric, ..Options::default() });
        let oracle = Oracle::new(&goal(size), metric);
        for mixing in [Mixing::Uniform, Mixing::Steps(40), Mixing::Distance(7)] {
            let mut series = series(size, mixing);
            for _ in 0..20 {
                let board = series.draw(&solver, &options, &()).unwrap().unwrap();
                let moves = series.moves_to(&board, &solver, &options, &()).unwrap().unwrap();
                assert_solves(&goal(size), &board, &moves);
                assert_eq!(Some(metric.length(&moves)), oracle.distance(&board));
            }
        }
    }
}

#[test]
fn moves_to_a_big_board_are_no_more_than_its_walk() {
    let time_limit = Some(std::time::Duration::ZERO);
    let (solver, options) = (Solver::without_cache(), Options { time_limit, ..Options::default() });
    let mut series = series(size(20, 20), Mixing::Steps(300));
    let board = series.draw(&solver, &options, &()).unwrap().unwrap();
    let moves = series.moves_to(&board, &solver, &options, &()).unwrap().unwrap();
    assert_solves(&goal(size(20, 20)), &board, &moves);
    assert!(moves.len() <= 300);
}
