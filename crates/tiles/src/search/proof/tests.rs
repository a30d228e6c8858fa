use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::round::Slice;
use super::*;
use crate::model::fitted_goal::FittedGoal;
use crate::search::textbook::idastar;
use crate::tables::automaton::Automaton;
use crate::tables::store::Store;
use crate::tests::support::{Oracle, Random, assert_solves, board, goals, size};
use crate::{Board, Goal, Metric, Options, Watcher};

/// Cancels after a number of polls.
struct Impatient(AtomicU64);

impl Watcher for Impatient {
    fn cancelled(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |polls| polls.checked_sub(1)).is_err()
    }
}

/// A goal, and a store whose ladder may be climbed by hand.
struct Rig {
    goal: Board,
    store: Store,
    options: Options,
}

impl Rig {
    /// Stands on `rung`, and has no memory to climb further.
    fn new(goal: &Board, rung: Option<usize>, threads: usize) -> Self {
        let options =
            Options { threads: Some(threads), memory_limit: Some(0), ..Options::default() };
        let rig = Self { goal: goal.clone(), store: Store::new(None), options };
        if let Some(height) = rung {
            rig.run(goal, &(), |task| Ladder::of(task).unwrap().climb(task, height).unwrap());
        }
        rig
    }

    fn run<T>(&self, start: &Board, watcher: &dyn Watcher, work: impl FnOnce(Task) -> T) -> T {
        let Self { goal, store, options } = self;
        work(Task {
            start,
            goal: &goal.into(),
            best: None,
            options,
            budget: &options.budget(watcher),
            store,
        })
    }

    fn length(&self, start: &Board, scalar: bool) -> usize {
        let search = |task: Task| {
            Search { scalar, ..Search::new(task, Deepening::default(), None).unwrap() }.finish()
        };
        self.checked(start, self.run(start, &(), search))
    }

    fn checked(&self, start: &Board, outcome: Outcome) -> usize {
        let moves = outcome.moves.unwrap();
        assert_solves(start, &self.goal, &moves);
        assert_eq!(moves.len(), outcome.lower_bound);
        moves.len()
    }
}

fn four_by_four() -> Board {
    Goal::BlankLast.board(size(4, 4)).unwrap()
}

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

/// The nodes of the round just short of a solution, which is searched in full.
fn full_round(rig: &Rig, start: &Board, length: usize, scalar: bool) -> u64 {
    rig.run(start, &(), |task| {
        let mut search =
            Search { scalar, ..Search::new(task, Deepening::default(), None).unwrap() };
        search.state.start_round(length - 2, 15);
        // When the scout finds a solution and stops depends on the order of the work.
        search.scout = Scout::default();
        assert_eq!(search.run_round().0, End::Exhausted);
        search.state.nodes
    })
}

#[test]
fn a_round_has_the_same_nodes_on_any_lanes_and_threads() {
    let (goal, mut random) = (four_by_four(), Random::new(5));
    let [alone, shared] = [1, 5].map(|threads| Rig::new(&goal, Some(0), threads));
    let mut most = 0;
    for board in (0..12).map(|_| random.board(&goal)) {
        let length = alone.length(&board, false);
        assert_eq!(shared.length(&board, true), length);
        let nodes = full_round(&alone, &board, length, false);
        assert_eq!(full_round(&alone, &board, length, true), nodes);
        assert_eq!(full_round(&shared, &board, length, false), nodes);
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
            let mut search = Search::new(task, Deepening::default(), None).unwrap();
            assert_eq!(search.deepen().unwrap().len(), length);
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
    let nodes = full_round(&alone, &board, length, false);
    assert!(nodes > round::NODES_ALONE, "{nodes}");
    assert_eq!(full_round(&shared, &board, length, false), nodes);
}

#[test]
fn work_that_is_given_up_and_loaded_again_is_all_done_once() {
    let (goal, board) = (four_by_four(), Random::new(8).board(&four_by_four()));
    let rig = Rig::new(&goal, Some(0), 1);
    let length = rig.length(&board, false);
    let nodes = rig.run(&board, &(), |task| {
        let rung = Ladder::of(task).unwrap().current().unwrap();
        let start = Start::new(task, &rung);
        let (rung, start, scout) = (&*rung, &start, &Scout::default());
        let mut explorer =
            BlockExplorer::new(Mission { rung, start, scout, bound: length - 2, scalar: false });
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
    assert_eq!(nodes, full_round(&rig, &board, length, false));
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
                let extend = |(board, word): &(Board, u32), step| {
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
fn a_search_resumes_from_any_stop_whatever_its_tables() {
    let (goal, board) = (four_by_four(), Random::new(8).board(&four_by_four()));
    let rigs = [Rig::new(&goal, None, 1), Rig::new(&goal, Some(0), 2), Rig::new(&goal, Some(1), 1)];
    let expected = rigs[1].length(&board, false);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("search");
    let mut stops = 0;
    let outcome = loop {
        let watcher = Impatient(AtomicU64::new(1));
        let outcome =
            rigs[stops % 3].run(&board, &watcher, |task| solve_resumable(task, &file)).unwrap();
        assert!(outcome.lower_bound <= expected && stops < 2000);
        match outcome.stop {
            Some(_) => stops += 1,
            None => break outcome,
        }
    };
    assert!(stops > 5, "{stops}");
    let nodes = outcome.nodes;
    assert_eq!(rigs[0].checked(&board, outcome), expected);

    let again = rigs[0].run(&board, &(), |task| solve_resumable(task, &file)).unwrap();
    assert_eq!((again.lower_bound, again.nodes), (expected, nodes));
}

#[test]
fn a_finished_checkpoint_keeps_its_solution_under_a_stricter_automaton() {
    let (goal, mut random) = (four_by_four(), Random::new(9));
    let [loose, strict] = [None, Some(1)].map(|rung| Rig::new(&goal, rung, 1));
    for board in (0..40).map(|_| random.walk(&goal, 30)) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let resume = |task: Task| solve_resumable(task, file.path()).unwrap();
        let first = loose.run(&board, &(), resume);
        // Any shortest solution may be the one that was saved, not only the earliest of its twins.
        let save_last = |task: Task| {
            let mut last = Vec::new();
            idastar::visit_all(
                task,
                &LinearConflict::new(&FittedGoal::from(&goal)),
                first.lower_bound,
                &mut |moves| {
                    last = moves.to_vec();
                    std::ops::ControlFlow::Continue(())
                },
            );
            let moves = 1 << last.pop().unwrap() as u8;
            let branches = vec![Branch { path: last, moves }];
            let state = Deepening { bound: first.lower_bound, branches, ..Deepening::default() };
            checkpoint::write(file.path(), task, &state).unwrap();
        };
        loose.run(&board, &(), save_last);
        assert_eq!(strict.checked(&board, strict.run(&board, &(), resume)), first.lower_bound);
    }
}

const VERSION_1: &str = "parlour checkpoint 1
board 1 2 3/4 5 6/0 7 8
goal 1 2 3/4 5 6/7 8 0
bound 2
nodes 700 0 0 1
L:L
crc32 7e789921
";

#[test]
fn checkpoints_of_version_1_open_and_others_are_refused_untouched() {
    let rig = Rig::new(&Goal::BlankLast.board(size(3, 3)).unwrap(), None, 1);
    let file = tempfile::NamedTempFile::new().unwrap();
    let resume = |text: &str, start: &str| {
        std::fs::write(&file, text).unwrap();
        let result = rig.run(&board(start), &(), |task| solve_resumable(task, file.path()));
        assert!(result.is_ok() || std::fs::read_to_string(&file).unwrap() == text);
        result.map(|outcome| outcome.nodes).map_err(|error| error.to_string())
    };
    let ours = "1 2 3/4 5 6/0 7 8";
    assert_eq!(resume(VERSION_1, ours), Ok(700));
    assert_eq!(resume(&VERSION_1.replace('\n', "\r\n"), ours), Ok(700));
    assert!(resume("", ours).unwrap() < 700);
    for (text, start, problem) in [
        (VERSION_1, "1 2 3/4 5 6/7 0 8", "another board"),
        (&VERSION_1.replace("bound 2", "bound 4"), ours, "damaged"),
        (&VERSION_1.replace("L:L\n", ""), ours, "damaged"),
        (&VERSION_1[..60], ours, "damaged"),
        (&VERSION_1.replace("point 1", "point 2"), ours, "version 2"),
        ("My thesis", ours, "not a Parlour checkpoint"),
    ] {
        let error = resume(text, start).unwrap_err();
        assert!(error.contains(problem), "{error}");
    }
}
