//! The search from both ends, forced on boards that are far too easy for it.

use super::filter::{Layout, false_hits};
use super::sample::{Census, Sampling, Tree};
use super::terms::{Room, Trees};
use super::*;
use crate::model::fitted_goal::FittedGoal;
use crate::search::Outcome;
use crate::search::proof::checkpoint::{self, Saving};
use crate::search::proof::deepening::Deepening;
use crate::search::proof::tests::{Impatient, four_by_four};
use crate::search::proof::{self, ALL_MOVES, Search, Slides};
use crate::tables::additive::Plan;
use crate::tables::ladder::Ladder;
use crate::tests::support::{Oracle, Random, assert_solves, goals, size};
use crate::{Board, Goal, Metric, Options};

type Rig = crate::search::proof::tests::Rig<Slides>;

/// With each end's weakest tables, which leave the most to the filter.
fn ends(task: Task) -> Ends {
    let start = task.start.into();
    let ladder = Ladder::<Plan>::of(&start, task.store, task.budget).unwrap();
    if ladder.current().is_none() {
        ladder.stay();
        ladder.climb(0).unwrap();
    }
    Equipment::earn(task, None, None).unwrap().unwrap().ends
}

/// With a region of 2<sup>`power`</sup> words for every depth.
fn terms(bound: usize, backward: bool, threshold: i32, power: u8) -> Terms {
    Terms { bound, backward, threshold, layout: Layout(vec![power; bound + 1]), narrow: None }
}

/// Whether the round has a solution, and its nodes.
fn round(task: Task, ends: &Ends, terms: &Terms, scalar: bool) -> (bool, u64) {
    let (found, nodes) = Meeting::glance(task, ends, terms, scalar, &|_| Ok(()));
    let found = found.unwrap().inspect(|moves| {
        assert_solves(task.start, task.goal.arrangement(), moves);
        assert_eq!(moves.len(), terms.bound);
    });
    (found.is_some(), nodes)
}

#[test]
fn no_small_board_loses_its_solution() {
    for size in [size(4, 2), size(3, 3)] {
        let goal = Goal::BlankLast.board(size).unwrap();
        let (rig, mut random) = (Rig::new(&goal, Some(0), 1), Random::new(1));
        for (board, distance) in Oracle::new(&goal, Metric::Single).boards().skip(1) {
            let terms = terms(distance, random.below(2) == 0, random.below(5) as i32 - 2, 4);
            let is_solved = rig.run(&board, &(), |task| round(task, &ends(task), &terms, false).0);
            assert!(is_solved, "{board} with {terms:?}");
        }
    }
}

#[test]
fn any_goal_threshold_and_direction_agree_with_breadth_first_search() {
    for goal in [size(2, 2), size(3, 2), size(2, 4), size(3, 3)].into_iter().flat_map(goals) {
        let (rig, oracle) = (Rig::new(&goal, Some(0), 1), Oracle::new(&goal, Metric::Single));
        for (board, distance) in oracle.sample(25).filter(|&(_, distance)| distance > 0) {
            rig.run(&board, &(), |task| {
                let ends = ends(task);
                for bound in
                    [distance.saturating_sub(2), distance].into_iter().filter(|&it| ends.fit(it))
                {
                    for (threshold, way) in (-9..=9).flat_map(|at| (0..4).map(move |way| (at, way)))
                    {
                        let terms = terms(bound, way & 1 == 1, threshold, 4);
                        let (is_solved, _) = round(task, &ends, &terms, way & 2 == 2);
                        assert_eq!(is_solved, bound == distance, "{board} with {terms:?}");
                    }
                }
            });
        }
    }
}

#[test]
fn larger_boards_agree_with_the_search_from_one_end() {
    let mut random = Random::new(2);
    for (goal, threads) in goals(size(4, 4)).into_iter().zip([1, 2, 3, 5]) {
        let rig = Rig::new(&goal, Some(0), threads);
        for board in (0..5).map(|_| random.board(&goal)).collect::<Vec<_>>() {
            let length = rig.length(&board, false);
            // The smallest filter is soon full, and the last has depths that are open.
            for (threshold, power) in [(-1, 12), (0, 12), (1, 12), (2, 12), (0, 1), (1, 11)] {
                let mut terms = terms(length, random.below(2) == 0, threshold, power);
                terms.layout.0[..if power == 11 { length / 2 } else { 0 }].fill(0);
                let is_solved =
                    rig.run(&board, &(), |task| round(task, &ends(task), &terms, false).0);
                assert!(is_solved, "{board} with {terms:?}");
            }
        }
    }
}

/// A 4x4 board, with the bound of a round that is long and finds nothing.
fn long_round(rig: &Rig) -> (Board, usize) {
    let mut random = Random::new(5);
    let mut boards = std::iter::repeat_with(|| random.board(&four_by_four()));
    let long = |board| {
        let length = rig.length(&board, false);
        (rig.full_round(&board, length, false) > 500_000).then_some((board, length - 2))
    };
    boards.find_map(long).unwrap()
}

#[test]
fn the_kernel_has_the_nodes_of_a_plain_walk_on_any_lanes_and_threads() {
    let [alone, shared] = [1, 4].map(|threads| Rig::new(&four_by_four(), Some(0), threads));
    let (board, bound) = long_round(&alone);
    let nodes = |rig: &Rig, terms, scalar| {
        rig.run(&board, &(), |task| round(task, &ends(task), terms, scalar).1)
    };
    let (roomy, open) = (terms(bound, false, 0, 16), terms(bound, false, 0, 0));
    let both = nodes(&alone, &roomy, false);
    assert_eq!((nodes(&alone, &roomy, true), nodes(&shared, &roomy, false)), (both, both));
    let one_ended = alone.full_round(&board, bound + 2, false);
    assert_eq!(nodes(&alone, &open, false), one_ended);

    alone.run(&board, &(), |task| {
        let ends = ends(task);
        let census = |backward, width| {
            let (course, sampling) = (ends.course(backward, bound), Sampling::Whole { width });
            Census::take(&Tree { course, branches: &[Branch::WHOLE], sampling }, task.budget)
                .unwrap()
        };
        let (prober, filler) = (census(false, usize::MAX), census(true, usize::MAX));
        let (_, filling) = Meeting::fill(task, &ends, &roomy, false, &|_| Ok(()));
        assert_eq!((filler.nodes(1), prober.all_nodes()), (filling as f64, one_ended as f64));
        assert!((1.0..1.01).contains(&((both - filling) as f64 / prober.nodes(0))));
        assert!((0.7..1.4).contains(&(census(false, 100).all_nodes() / one_ended as f64)));

        // Less memory costs more nodes, about as many as foretold, and never more than one end.
        let trees = Trees { bound, backward: false, filler: &filler, prober: &prober, doubt: 0.0 };
        let totals = [1 << 24, 1 << 13, 0].map(|bytes| {
            let forecast = trees.best(Room { bytes, copies: 1.0, filling: f64::MAX });
            assert!(forecast.terms.layout.bytes() <= bytes.max(64));
            let total = round(task, &ends, &forecast.terms, false).1;
            assert!((0.8..1.25).contains(&(total as f64 / forecast.nodes())), "{forecast:?}");
            total
        });
        assert!(totals.is_sorted() && totals[2] == one_ended, "{totals:?}");
        assert!(totals[0] < one_ended * 3 / 4, "{totals:?}");
    });
}

#[test]
fn the_odds_of_a_false_hit_run_from_none_to_certain() {
    assert!(false_hits(0.0) < 1e-9 && false_hits(1000.0) == 1.0);
    assert!((0.001..0.004).contains(&false_hits(1.0)), "{}", false_hits(1.0));
}

/// Runs a search that plans every round, until the watcher's patience ends. It has no hunts, whose
/// solution would hide the loss of one. Also returns what it saved.
fn resume(rig: &Rig, board: &Board, state: &Deepening, polls: u64) -> (Outcome, Deepening) {
    let file = tempfile::NamedTempFile::new().unwrap();
    rig.run(board, &Impatient(polls.into()), |task| {
        let saving = Some(Saving::new(file.path(), task));
        let mut search = Search::<Slides>::new(task, state.clone(), saving).unwrap();
        (search.planner.least_nodes, search.planner.hunted) = (0.0, usize::MAX);
        (search.finish(), checkpoint::read(file.path(), task).unwrap().unwrap())
    })
}

#[test]
fn a_stop_while_the_filter_fills_or_at_any_later_moment_loses_no_solution() {
    let rigs = [1, 3].map(|threads| Rig::new(&four_by_four(), Some(0), threads));
    let (mut random, mut turned, mut filling) = (Random::new(4), 0, 0);
    for board in (0..8).map(|_| random.board(&four_by_four())) {
        let length = rigs[0].length(&board, false);
        rigs.iter().for_each(|rig| _ = rig.run(&board, &(), ends));
        let mut state = Deepening::default();
        state.start_round(length, ALL_MOVES);
        // The first stop that comes after the planning.
        let patience: Vec<_> = (0..256).collect();
        let is_early = |&polls: &u64| resume(&rigs[0], &board, &state, polls).0.nodes == 0;
        let polls = patience.partition_point(is_early) as u64;
        let outcome = (0..).find_map(|stops| {
            let outcome;
            (outcome, state) = resume(&rigs[stops % 2], &board, &state, polls + (1 << stops) - 1);
            assert_eq!(outcome.lower_bound, length, "{board}");
            turned += usize::from(state.backward);
            filling += usize::from(stops == 0 && state.nodes > 0 && state.is_fresh());
            outcome.stop.is_none().then_some(outcome)
        });
        assert_eq!(rigs[0].checked(&board, outcome.unwrap()), length);
    }
    assert!(turned > 0 && filling > 3, "{turned} stops from the goal, {filling} while filling");
}

#[test]
fn a_planned_search_with_its_hunts_gives_the_plain_length() {
    let (rig, mut random) = (Rig::new(&four_by_four(), Some(0), 2), Random::new(7));
    for board in (0..6).map(|_| random.board(&four_by_four())) {
        let outcome = rig.run(&board, &(), |task| {
            ends(task);
            let mut search = Search::<Slides>::new(task, Deepening::default(), None).unwrap();
            search.planner.least_nodes = 0.0;
            search.finish()
        });
        assert_eq!(rig.checked(&board, outcome), rig.length(&board, false), "{board}");
    }
}

#[test]
fn a_round_from_the_goal_starts_again_if_the_start_can_have_no_tables() {
    let (goal, board) = (four_by_four(), Random::new(3).walk(&four_by_four(), 41));
    let length = Rig::new(&goal, None, 1).length(&board, false);
    let mut rig = Rig::new(&goal, None, 1);
    rig.options.memory_limit = Some(1 << 16);
    let outcome = rig.run(&board, &(), |task| {
        // As branches from the start, these would be an empty round.
        let state = Deepening { bound: length, backward: true, ..Default::default() };
        Search::<Slides>::new(task, state, None).unwrap().finish()
    });
    assert_eq!(rig.checked(&board, outcome), length);
}

#[test]
fn too_little_memory_stops_a_saved_round_from_the_goal_and_loses_nothing() {
    let (goal, board) = (four_by_four(), Random::new(3).walk(&four_by_four(), 41));
    let (mut rig, file) = (Rig::new(&goal, None, 1), tempfile::NamedTempFile::new().unwrap());
    let best = rig.run(&board, &(), proof::solve).unwrap().moves.unwrap();
    rig.options.memory_limit = Some(1 << 16);
    rig.options.checkpoint = Some(file.path().into());
    rig.run(&board, &(), |task| {
        let branches = vec![Branch { path: vec![crate::Move::Down], moves: ALL_MOVES }];
        let bound = best.len() - 2;
        let state = Deepening {
            bound,
            branches,
            backward: true,
            best: Some(best),
            nodes: 9,
            ..Default::default()
        };
        checkpoint::write(file.path(), task, &state).unwrap();
        assert_eq!(proof::solve(task).unwrap().stop, Some(Stop::Memory));
        assert_eq!(checkpoint::read(file.path(), task).unwrap(), Some(state));
    });
}

#[test]
fn a_round_from_the_goal_of_one_numbering_resumes() {
    let start: Board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let goal = Goal::BlankLast.only(crate::Only::Fringe);
    let (rig, file) = (Rig::new(&start, None, 1), tempfile::NamedTempFile::new().unwrap());
    rig.run(&start, &(), |task| {
        let task = Task { goal: &FittedGoal::new(&goal, &start).unwrap(), ..task };
        let length = proof::solve(task).unwrap().lower_bound;
        let mut state = Deepening { numbering: Some(0), ..Deepening::default() };
        state.start_round(length, ALL_MOVES);
        state.start_again(true, ALL_MOVES);
        checkpoint::write(file.path(), task, &state).unwrap();
        assert_eq!(checkpoint::read(file.path(), task).unwrap(), Some(state));
        let options = &Options { checkpoint: Some(file.path().into()), ..task.options.clone() };
        assert_eq!(proof::solve(Task { options, ..task }).unwrap().moves.unwrap().len(), length);
    });
}

#[test]
fn a_narrow_pass_is_short_and_often_finds_the_solution() {
    let (rig, mut random) = (Rig::new(&four_by_four(), Some(0), 1), Random::new(6));
    let (mut found, mut narrow, mut whole) = (0, 0, 0);
    for board in (0..10).map(|_| random.board(&four_by_four())) {
        let length = rig.length(&board, false);
        rig.run(&board, &(), |task| {
            let (ends, like) = (ends(task), terms(length, false, 0, 14));
            let nodes = Meeting::fill(task, &ends, &like, false, &|_| Ok(())).1;
            let room = Room { bytes: 1 << 20, copies: 1.0, filling: f64::MAX };
            let pass = hunt::narrow(task, &ends, (&like, length), (nodes as f64 / 5.0, 50), room);
            let (is_solved, spent) = round(task, &ends, &pass.unwrap().terms, false);
            (found, narrow, whole) = (found + u32::from(is_solved), narrow + spent, whole + nodes);
        });
    }
    assert!(found >= 3 && narrow < whole / 2, "{found} found in {narrow} nodes against {whole}");
}

#[test]
fn the_shares_of_a_filter_add_up_to_it_and_no_fewer_will_do() {
    let rig = Rig::new(&four_by_four(), Some(0), 1);
    let (board, bound) = long_round(&rig);
    rig.run(&board, &(), |task| {
        let (ends, terms) = (ends(task), terms(bound, false, 0, 12));
        let choice = Equipment::earn(task, None, None).unwrap().unwrap().choice;
        let share = |index| Piece::fill(task, &choice, &terms, index, 3).unwrap();
        let probe = |terms, (piece, bytes): &(Piece, Vec<u8>)| {
            let (branches, time) = (&mut vec![Branch::WHOLE], std::time::Duration::from_secs(600));
            Meeting::probe_for(task, &choice, terms, (piece, bytes), branches, time).ok()
        };
        let (mut merged, last) = (share(0), share(2));
        assert!(merged.0.merge(&mut merged.1, (last.0.clone(), &last.1)).is_err());
        for (piece, bytes) in [share(1), last] {
            assert_eq!(probe(&terms, &merged), None);
            merged.0.merge(&mut merged.1, (piece, &bytes)).unwrap();
        }
        let (Ok(Filled::Whole(whole)), nodes) =
            Meeting::fill(task, &ends, &terms, false, &|_| Ok(()))
        else {
            panic!("the round has no solution")
        };
        assert!(merged.1 == *whole.filter.memory && merged.0.nodes < 2 * nodes);
        assert_eq!(probe(&terms, &merged).unwrap().0, End::Exhausted);
        assert_eq!(probe(&Terms { bound: bound + 2, ..terms.clone() }, &merged), None);
    });
}
