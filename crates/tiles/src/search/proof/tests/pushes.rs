//! Multi-tile moves.

use std::sync::Mutex;

use super::*;
use crate::search::textbook::heuristic::tests::{assert_admissible, assert_incremental};
use crate::search::textbook::heuristic::{self, Relabellings, Tables};
use crate::tests::support::with_task;
use crate::{Heuristic, Progress, Solver, Status};

fn multi(threads: usize) -> Options {
    Options { metric: Metric::Multi, threads: Some(threads), ..Options::default() }
}

/// The length that the search finds with the tables of one rung alone.
fn length_on(task: Task, height: usize) -> usize {
    let plan = &alike::Plan::for_goal(task.goal)[height];
    length_with::<Pushes>(task, plan)
}

#[test]
fn the_estimate_is_admissible_and_incremental() {
    for goal in [size(4, 2), size(2, 4), size(2, 3)]
        .into_iter()
        .flat_map(|size| goals(size).into_iter().skip(2))
    {
        let oracle = Oracle::new(&goal, Metric::Multi);
        let tables =
            with_task(&goal, &goal, &multi(1), |task| Relabellings::new(task, Tables::Modest))
                .unwrap();
        assert_admissible(&heuristic::Pushes::new(&FittedGoal::from(&goal)), &oracle);
        assert_admissible(&tables, &oracle);
        assert_incremental(&heuristic::Pushes::new(&FittedGoal::from(&goal)), goal.clone(), 1000);
        assert_incremental(&tables, goal, 1000);
    }
}

#[test]
fn the_smallest_tables_give_the_oracles_lengths_for_every_shape_and_blank() {
    let mut random = Random::new(2);
    for size in (2..=8).flat_map(|width| (2..=16 / width).map(move |height| size(width, height))) {
        let first = Goal::BlankLast.board(size).unwrap();
        with_task(&first, &first, &multi(1), |task| {
            for blank in 0..size.cells() {
                let mut goals = std::iter::repeat_with(|| random.arrangement(size));
                let goal = &goals.find(|goal| goal.blank() == blank).unwrap();
                for (board, distance) in Oracle::within(goal, Metric::Multi, 7).sample(12) {
                    if distance > 0 {
                        let task = Task { start: &board, goal: &goal.into(), ..task };
                        assert_eq!(length_on(task, 0), distance, "{board} to {goal}");
                    }
                }
            }
        });
    }
}

#[test]
fn lengths_are_the_same_with_any_tables_threads_or_direction() {
    let mut random = Random::new(3);
    for (size, steps) in [(size(4, 4), 36), (size(3, 5), 36), (size(7, 2), 40), (size(4, 3), 500)] {
        let goal = &random.arrangement(size);
        let start = &random.walk(goal, steps);
        let length = |start, goal: &Board, height: usize, threads| {
            with_task(start, goal, &multi(threads), |task| length_on(task, height))
        };
        let lengths =
            [length(start, goal, 0, 3), length(start, goal, 1, 1), length(goal, start, 0, 1)];
        assert_eq!(lengths, [lengths[0]; 3], "{start} to {goal}");
    }
}

#[test]
fn tables_are_built_only_when_needed_and_within_the_memory_limit() {
    let cache = tempfile::tempdir().unwrap();
    let solver = Solver::with_cache(cache.path());
    let goal = Goal::BlankLast.board(size(4, 4)).unwrap();
    let mut random = Random::new(4);
    assert!(solver.solve(&random.walk(&goal, 10), &multi(2), &()).unwrap().optimal);
    assert!(solver.list_tables(None).unwrap().is_empty());

    let options = Options { memory_limit: Some(5 << 20), ..multi(2) };
    assert!(solver.solve(&random.walk(&goal, 50), &options, &()).unwrap().optimal);
    assert!(!solver.list_tables(None).unwrap().is_empty());
    assert!(solver.build_tables(goal.size(), &options, &()).unwrap());
    let tables = solver.list_tables(Some(goal.size())).unwrap();
    assert_eq!(tables.len(), 2);
    assert!(tables.iter().all(|table| table.name.starts_with("4x4-multi-")));
    assert!(tables.iter().map(|table| table.bytes).sum::<u64>() < 5 << 20);

    let starved = Options { memory_limit: Some(100), heuristic: Heuristic::Patterns, ..multi(1) };
    let starved = Options { effort: crate::Effort::Optimal, ..starved };
    let solution = Solver::without_cache().solve(&random.board(&goal), &starved, &()).unwrap();
    assert_eq!(solution.status, Status::Limit);
}

#[test]
fn a_build_reports_its_progress_and_can_be_cancelled() {
    #[derive(Default)]
    struct Impatient(Mutex<Option<Progress>>);
    impl Watcher for Impatient {
        fn progress(&self, progress: &Progress) {
            *self.0.lock().unwrap() = Some(progress.clone());
        }
        fn cancelled(&self) -> bool {
            self.0.lock().unwrap().is_some()
        }
    }
    let (cache, watcher) = (tempfile::tempdir().unwrap(), Impatient::default());
    let solver = Solver::with_cache(cache.path());
    assert!(!solver.build_tables(size(4, 4), &multi(2), &watcher).unwrap());
    let Progress { table, fraction, .. } = watcher.0.into_inner().unwrap().unwrap();
    assert!(table.unwrap().starts_with("4x4-multi-") && (0.0..=1.0).contains(&fraction.unwrap()));
    assert!(solver.verify_tables(None).unwrap().iter().all(|table| table.damage.is_none()));
}

#[test]
fn each_explorer_agrees_with_breadth_first_search_for_any_goal() {
    for goal in [size(2, 2), size(3, 2), size(2, 4), size(3, 3)].into_iter().flat_map(goals) {
        let oracle = Oracle::new(&goal, Metric::Multi);
        for (rung, scalar) in [(None, true), (Some(0), true), (Some(0), false)] {
            let rig = Rig::<Pushes>::new(&goal, rung, 1);
            for (board, distance) in oracle.sample(40) {
                assert_eq!(rig.length(&board, scalar), distance, "{board}");
            }
        }
    }
}

#[test]
fn a_round_has_the_same_nodes_on_any_lanes_and_threads() {
    let goal = four_by_four();
    let board = Random::new(8).walk(&goal, 50);
    let [alone, shared] = [1, 5].map(|threads| Rig::<Pushes>::new(&goal, Some(0), threads));
    let length = alone.length(&board, false);
    let nodes = alone.full_round(&board, length, false);
    assert!(nodes > 5 * round::NODES_ALONE, "{nodes}");
    assert_eq!(alone.full_round(&board, length, true), nodes);
    assert_eq!(shared.full_round(&board, length, false), nodes);
}

/// The search without tables hands over branches that end anywhere, even within a push.
#[test]
fn branches_of_single_steps_lose_no_solution_and_repeat_none() {
    let goal = Goal::Snail.board(size(4, 2)).unwrap();
    let (oracle, rig) = (Oracle::new(&goal, Metric::Multi), Rig::<Pushes>::new(&goal, Some(0), 1));
    for (board, bound) in oracle.sample(60).filter(|&(_, distance)| distance > 4) {
        let mut ends = vec![(Vec::new(), board.clone())];
        for steps in 0..4 {
            let found = rig.run(&board, &(), |task| {
                let (method, scout) = (rig.method(task), &Scout::default());
                let mission = Mission { task, bound, scout, scalar: false };
                let (mut explorer, mut found) = (method.explorer(mission).unwrap(), 0);
                for ((path, _), step) in ends.iter().flat_map(|end| Move::ALL.map(|to| (end, to))) {
                    explorer.load(&Branch { path: path.clone(), moves: 1 << step as u8 });
                }
                while !explorer.is_idle() {
                    found += u64::from(explorer.explore().solution.is_some());
                }
                found
            });
            assert_eq!(found, oracle.paths(&board), "{board} after {steps} steps");
            let extend = |(path, end): &(Vec<Move>, Board), step: Move| {
                let mut end = end.clone();
                end.slide(step).filter(|_| path.last() != Some(&step.opposite()))?;
                Some(([&path[..], &[step]].concat(), end))
            };
            let longer = ends.iter().flat_map(|end| Move::ALL.map(|step| extend(end, step)));
            ends = longer.flatten().collect();
        }
    }
}
