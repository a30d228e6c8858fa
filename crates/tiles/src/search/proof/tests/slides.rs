//! Single-tile moves.

use std::collections::HashSet;

use super::*;
use crate::tables::automaton::{Automaton, State};
use crate::tests::support::with_task;

type Rig = super::Rig<Slides>;

#[test]
fn every_small_board_gets_its_true_distance() {
    for size in [size(4, 2), size(3, 3)] {
        let goal = Goal::BlankLast.board(size).unwrap();
        let rig = Rig::new(&goal, Some(1), 1);
        for (board, distance) in Oracle::new(&goal, Metric::Single).boards() {
            assert_eq!(rig.length(&board, false), distance, "{board}");
        }
    }
}

#[test]
fn each_explorer_agrees_with_breadth_first_search_for_any_goal() {
    for goal in [size(2, 2), size(3, 2), size(2, 4), size(3, 3)].into_iter().flat_map(goals) {
        let oracle = Oracle::new(&goal, Metric::Single);
        for (rung, scalar) in [(None, true), (Some(0), true), (Some(0), false)] {
            let rig = Rig::new(&goal, rung, 1);
            for (board, distance) in oracle.sample(200) {
                assert_eq!(rig.length(&board, scalar), distance, "{board}");
            }
        }
    }
}

#[test]
fn boards_that_are_their_own_reflections_lose_no_solution() {
    let mut mirrored = 0;
    for goal in goals(size(3, 3)).into_iter().chain([board("1 2 0/3 4 5/6 7 8")]) {
        let rig = Rig::new(&goal, Some(0), 1);
        for (board, distance) in Oracle::new(&goal, Metric::Single).boards() {
            if mirror::first_moves(&board, &(&goal).into()) != 15 {
                assert_eq!(rig.length(&board, false), distance, "{board}");
                mirrored += 1;
            }
        }
    }
    assert!(mirrored > 300, "{mirrored}");
}

#[test]
fn larger_boards_agree_with_the_textbook_search() {
    let mut random = Random::new(3);
    let sizes = [size(4, 4), size(5, 3), size(2, 7), size(6, 3)];
    let five_by_five = Goal::BlankLast.board(size(5, 5)).unwrap();
    for goal in sizes.into_iter().flat_map(goals).chain([five_by_five]) {
        let rig = Rig::new(&goal, Some(0), 2);
        for _ in 0..8 {
            let board = random.walk(&goal, 44);
            let conflicts = LinearConflict::new(&FittedGoal::from(&goal));
            let plain =
                rig.run(&board, &(), |task| idastar::solve_capped(task, &conflicts, |_| false));
            assert_eq!(rig.length(&board, false), plain.outcome.lower_bound, "{board}");
        }
    }
}

#[test]
fn a_round_has_the_same_nodes_on_any_lanes_and_threads() {
    let (goal, mut random) = (four_by_four(), Random::new(5));
    let [alone, shared] = [1, 5].map(|threads| Rig::new(&goal, Some(0), threads));
    let mut most = 0;
    for board in (0..12).map(|_| random.board(&goal)) {
        let length = alone.length(&board, false);
        assert_eq!(shared.length(&board, true), length);
        let nodes = alone.full_round(&board, length, false);
        assert_eq!(alone.full_round(&board, length, true), nodes);
        assert_eq!(shared.full_round(&board, length, false), nodes);
        most = most.max(nodes);
    }
    assert!(most > 500_000, "no round was long enough to sweep the trail");
}

#[test]
fn a_scouted_solution_counts_only_once_its_round_has_found_no_shorter() {
    let (goal, mut random) = (four_by_four(), Random::new(6));
    let (rig, plain) = (Rig::new(&goal, Some(0), 1), Rig::new(&goal, None, 1));
    let mut spared = 0;
    for board in (0..60).map(|_| random.walk(&goal, 50)) {
        let length = plain.length(&board, true);
        rig.run(&board, &(), |task| {
            let mut search = Search::<Slides>::new(task, Deepening::default(), None).unwrap();
            assert_eq!(search.deepen().unwrap().unwrap().len(), length);
            spared += usize::from(search.state.rounds[2] == 0);
        });
    }
    assert!(spared > 0, "the scout never spared a last round");
}

#[test]
fn threads_share_a_round_without_tables_too() {
    let goal = Goal::Snail.board(size(6, 6)).unwrap();
    let board = Random::new(2).walk(&goal, 70);
    let [alone, shared] = [1, 3].map(|threads| Rig::new(&goal, None, threads));
    let length = alone.length(&board, false);
    let nodes = alone.full_round(&board, length, false);
    assert!(nodes > round::NODES_ALONE, "{nodes}");
    assert_eq!(shared.full_round(&board, length, false), nodes);
}

#[test]
fn work_that_is_given_up_and_loaded_again_is_all_done_once() {
    let (goal, board) = (four_by_four(), Random::new(8).board(&four_by_four()));
    let rig = Rig::new(&goal, Some(0), 1);
    let length = rig.length(&board, false);
    let nodes = rig.run(&board, &(), |task| {
        let (method, scout) = (rig.method(task), &Scout::default());
        let mission = Mission { task, bound: length - 2, scout, scalar: false };
        let mut explorer = method.explorer(mission).unwrap();
        let (mut branches, mut total) = (vec![Branch { path: Vec::new(), moves: 15 }], 0);
        while let Some(branch) = branches.pop() {
            explorer.load(&branch);
            let Slice { nodes, solution } = explorer.explore();
            assert_eq!(solution, None);
            total += nodes;
            branches.extend(explorer.give_up(true));
        }
        total
    });
    assert_eq!(nodes, rig.full_round(&board, length, false));
}

#[test]
fn the_automaton_reaches_every_board_by_a_shortest_path() {
    for size in [size(3, 3), size(4, 4)] {
        let automaton =
            Automaton::new(size, 14, &Store::new(None), &Options::default().budget(&())).unwrap();
        for goal in goals(size) {
            let oracle = Oracle::within(&goal, Metric::Single, 13);
            let mut paths = vec![(goal.clone(), automaton.start(goal.blank()))];
            for depth in 1..=13 {
                let extend = |(board, word): &(Board, State<u32>), step| {
                    let (mut board, word) = (board.clone(), automaton.after(*word, step)?);
                    board.slide(step).expect("the automaton allows only legal moves");
                    Some((board, word))
                };
                paths = paths
                    .iter()
                    .flat_map(|path| Move::ALL.map(|step| extend(path, step)))
                    .flatten()
                    .collect();
                let reached: HashSet<_> = paths.iter().map(|(board, _)| board).collect();
                let due: Vec<_> =
                    oracle.boards().filter(|(_, distance)| *distance == depth).collect();
                assert!(due.iter().all(|(board, _)| reached.contains(board)));
                assert!(
                    depth > 8 || paths.len() == due.len(),
                    "a twin of {depth} moves is allowed"
                );
            }
        }
    }
}

#[test]
fn a_collection_may_have_any_number_of_views() {
    let goal = Goal::Snail.board(size(3, 3)).unwrap();
    let oracle = Oracle::new(&goal, Metric::Single);
    with_task(&goal, &goal, &Options::default(), |task| {
        for views in 1..=additive::MAX_VIEWS {
            let plan = additive::Plan::for_goal(&(&goal).into()).remove(0).with_views(views);
            assert_eq!(plan.collection(task.store, task.budget).unwrap().views(), views);
            for (board, distance) in oracle.sample(30).filter(|&(_, distance)| distance > 0) {
                let length = length_with::<Slides>(Task { start: &board, ..task }, &plan);
                assert_eq!(length, distance, "{board} in {views} views");
            }
        }
    });
}
