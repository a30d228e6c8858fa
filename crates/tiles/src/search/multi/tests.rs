//! The tables against a plain search, and the search against the oracle.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;

use super::*;
use crate::lanes::bytes::{self as lanes, Base, Bytes, Kernel, Lanes, NOTHING, Plain};
use crate::model::fitted_goal::FittedGoal;
use crate::search::textbook::heuristic::tests::{assert_admissible, assert_incremental};
use crate::search::textbook::heuristic::{Pushes, Relabellings};
use crate::tables::alike::grid::{Axis, Grid, bytes};
use crate::tables::alike::patterns;
use crate::tables::alike::ranks::{Ranks, count_orders};
use crate::tables::alike::table::{Pattern, Table};
use crate::tests::support::{Oracle, Random, assert_solves, goals, size, with_task};
use crate::{Board, Goal, Options, Solver, Status, Watcher};

fn multi(threads: usize) -> Options {
    Options { metric: Metric::Multi, threads: Some(threads), ..Options::default() }
}

fn guide_of(task: Task, patterns: &[Pattern]) -> Guide {
    let table = |pattern| Table::get(pattern, task.store, task.budget).unwrap();
    Guide::new(task.goal.arrangement(), patterns.iter().map(table).collect(), 0)
}

/// The length and moves that the search finds with `guide` alone.
fn solve_with(guide: &Guide, start: &Board, threads: usize) -> (usize, Vec<Move>) {
    let walkers = Axis::BOTH.map(|last| Walker::new(guide, last, start));
    let mut rounds = (1..).flat_map(|length| walkers.iter().map(move |walker| (length, walker)));
    let solved = rounds.find_map(|(length, walker)| {
        let round = Round::new(walker, length, threads).0;
        round.first(threads, |moves| (length, moves), |_, _| Continue(())).break_value()
    });
    let (length, moves) = solved.unwrap();
    assert_solves(start, &guide.goal, &moves);
    assert_eq!(Metric::Multi.length(&moves), length);
    (length, moves)
}

#[test]
fn vector_lanes_agree_with_plain_ones() {
    #[derive(Clone, Copy)]
    struct Both(Bytes, Bytes, Base);
    impl Kernel for Both {
        type Output = (Bytes, [u32; 2]);
        fn run(self, lanes: impl Lanes) -> Self::Output {
            (lanes.pick(self.0, self.1), lanes.halves(self.0, &self.2))
        }
    }
    let mut random = Random::new(1);
    for base in (1..=13).cycle().take(2000) {
        let digits = [(); 16].map(|()| random.below(base) as u8);
        let indices = [(); 16].map(|()| [NOTHING, random.below(16) as u8][random.below(4).min(1)]);
        let both = Both(digits, indices, Base::new(base as u8));
        assert_eq!(lanes::dispatch(both), both.run(Plain));
    }
}

#[test]
fn ranks_number_every_order_once() {
    for labels in [&[0, 1, 2][..], &[0, 0, 1, 1, 1, 2, 3, 3, 0], &[0, 1, 2, 3, 4, 5, 6, 7]] {
        let ranks = Ranks::new(labels);
        assert_eq!(ranks.count as u64, count_orders(labels));
        for rank in 0..ranks.count {
            assert_eq!(ranks.rank(ranks.key(Plain, ranks.order(rank))), rank as u64);
        }
    }
}

/// A plain search over relabelled boards, where the state is a board and the axis of its next push.
#[test]
fn tables_agree_entry_for_entry_with_a_plain_search() {
    for (width, height, row, labels) in [
        (3, 3, 2, vec![0, 0, 1, 2, 1, 1, 2, 3]),
        (3, 3, 1, vec![0, 1, 1, 0, 2, 2, 2, 1]),
        (5, 2, 1, vec![0, 0, 0, 1, 1, 2, 2, 2, 1]),
        (2, 5, 3, vec![0, 0, 0, 1, 1, 2, 2, 2, 1]),
    ] {
        let grid = Grid { width, height };
        let mut tiles: Vec<u16> = (1..grid.cells() as u16).collect();
        tiles.insert(row * width, 0);
        let goal = Board::new(size(width, height), tiles).unwrap();
        let label = |tile: &u16| tile.checked_sub(1).map(|tile| labels[usize::from(tile)]);
        let pattern = Pattern { grid, row, labels: labels.clone() };
        let guide = with_task(&goal, &goal, &multi(1), |task| {
            guide_of(task, std::slice::from_ref(&pattern))
        });

        let (mut known, mut queue) = (HashMap::new(), VecDeque::from([(goal, Axis::Row, 0)]));
        while let Some((board, axis, distance)) = queue.pop_front() {
            let key = (board.tiles().iter().map(label).collect::<Vec<_>>(), axis as usize);
            if *known.entry(key).and_modify(|first| *first = false).or_insert(true) {
                let view = &guide.views[Axis::Row as usize][0];
                assert_eq!(
                    view.distance(grid, bytes(board.tiles()), axis, board.blank()),
                    distance
                );
                queue.push_back((board.clone(), axis.turned(1), distance + 1));
                for step in [[Move::Left, Move::Right], [Move::Up, Move::Down]][axis as usize] {
                    let mut next = board.clone();
                    if next.slide(step).is_some() {
                        queue.push_front((next, axis, distance));
                    }
                }
            }
        }
        assert_eq!(known.len() as u64, 2 * pattern.boards());
        // Each board leads downhill from exactly one of its two classes.
        let bits: u32 = guide.tables[0].entries.iter().map(|byte| byte.count_ones()).sum();
        assert_eq!(u64::from(bits), pattern.boards());
    }
}

#[test]
fn threads_build_the_same_table() {
    let goal = Goal::BlankLast.board(size(4, 4)).unwrap();
    let patterns = &patterns::rungs(&goal)[1];
    let [one, three] = [1, 3]
        .map(|threads| with_task(&goal, &goal, &multi(threads), |task| guide_of(task, patterns)));
    assert!(one.tables[0].entries[..] == three.tables[0].entries[..]);
}

#[test]
fn every_rung_has_a_label_for_each_tile() {
    for size in (2..=8).flat_map(|width| (2..=16 / width).map(move |height| size(width, height))) {
        let rungs = patterns::rungs(&Goal::BlankLast.board(size).unwrap());
        assert!(rungs.iter().flatten().all(|pattern| pattern.labels.len() == size.cells() - 1));
        assert!(rungs.is_sorted_by_key(|rung| rung[0].boards()), "{size}");
    }
}

#[test]
fn the_estimate_is_admissible_and_incremental() {
    for goal in [size(4, 2), size(2, 4), size(2, 3)]
        .into_iter()
        .flat_map(|size| goals(size).into_iter().skip(2))
    {
        let oracle = Oracle::new(&goal, Metric::Multi);
        let tables = with_task(&goal, &goal, &multi(1), Relabellings::new).unwrap();
        assert_admissible(&Pushes::new(&FittedGoal::from(&goal)), &oracle);
        assert_admissible(&tables, &oracle);
        assert_incremental(&Pushes::new(&FittedGoal::from(&goal)), goal.clone(), 1000);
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
                let guide =
                    guide_of(Task { goal: &goal.into(), ..task }, &patterns::rungs(goal)[0]);
                for (board, distance) in Oracle::within(goal, Metric::Multi, 7).sample(12) {
                    if distance > 0 {
                        assert_eq!(solve_with(&guide, &board, 1).0, distance, "{board} to {goal}");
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
            let patterns = &patterns::rungs(goal)[height];
            let guide = with_task(goal, goal, &multi(2), |task| guide_of(task, patterns));
            solve_with(&guide, start, threads).0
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
