//! Stopping a search, and resuming it.

use std::path::Path;

use super::*;
use crate::Solver;

fn solve_resumable(task: Task, file: &Path) -> Result<Outcome, Error> {
    let options = &Options { checkpoint: Some(file.into()), ..task.options.clone() };
    solve(Task { options, ..task })
}

#[test]
fn a_search_resumes_from_any_stop_whatever_its_tables() {
    assert_resumes::<Slides>(Random::new(8).board(&four_by_four()));
}

#[test]
fn a_multi_tile_search_resumes_from_any_stop_whatever_its_tables() {
    assert_resumes::<Pushes>(Random::new(8).walk(&four_by_four(), 50));
}

fn assert_resumes<M: Method>(board: Board) {
    let rigs = [(None, 1), (Some(0), 2), (Some(1), 1)]
        .map(|(rung, threads)| Rig::<M>::new(&four_by_four(), rung, threads));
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
    let [loose, strict] = [None, Some(1)].map(|rung| Rig::<Slides>::new(&goal, rung, 1));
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
    let rig = Rig::<Slides>::new(&Goal::BlankLast.board(size(3, 3)).unwrap(), None, 1);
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
    assert_eq!(resume(&(VERSION_1.replace('\n', " \n") + "\n \n"), ours), Ok(700));
    assert!(resume("", ours).unwrap() < 700);
    for (text, start, problem) in [
        (VERSION_1, "1 2 3/4 5 6/7 0 8", "another board"),
        (&VERSION_1.replace("bound 2", "bound 4"), ours, "damaged"),
        (&VERSION_1.replace("L:L\n", ""), ours, "damaged"),
        (&VERSION_1[..60], ours, "damaged"),
        (&VERSION_1.replace("point 1", "point 3"), ours, "version 3"),
        ("My thesis", ours, "not a Parlour checkpoint"),
    ] {
        let error = resume(text, start).unwrap_err();
        assert!(error.contains(problem), "{error}");
    }
}

#[test]
fn a_checkpoint_of_the_other_metric_is_refused_untouched() {
    let start = board("1 2 3/4 5 6/0 7 8");
    for (saved, asked) in [(Metric::Single, Metric::Multi), (Metric::Multi, Metric::Single)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let solve = |metric| {
            let checkpoint = Some(file.path().into());
            let options = Options { metric, checkpoint, ..Options::default() };
            Solver::without_cache().solve(&start, &options, &())
        };
        assert!(solve(saved).unwrap().optimal);
        let text = std::fs::read_to_string(&file).unwrap();
        // An older release must not take a count of pushes for one of single-tile moves.
        assert_eq!(text.starts_with("parlour checkpoint 1\n"), saved == Metric::Single);
        let error = solve(asked).unwrap_err().to_string();
        assert!(error.contains(&format!("counts {saved}-tile moves")), "{error}");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    }
}

const VERSION_2: &str = "parlour checkpoint 2
board 1 2 3/4 5 6/0 7 8
goal 1 2 3/4 5 6/7 8 0
bound 2
nodes 700 0 0 1
best DULL
backward
R:R
crc32 483c6ab2
";

#[test]
fn version_2_keeps_a_sound_solution_and_the_direction() {
    let rig = Rig::<Slides>::new(&Goal::BlankLast.board(size(3, 3)).unwrap(), None, 1);
    rig.run(&board("1 2 3/4 5 6/0 7 8"), &(), |task| {
        let state = checkpoint::decode(VERSION_2, task).unwrap();
        assert_eq!((state.best.as_ref().map(Vec::len), state.backward), (Some(4), true));
        assert_eq!(checkpoint::encode(task, &state), VERSION_2);
        let unsound = VERSION_2.replace("DULL", "DUL").replace("483c6ab2", "85eab5b6");
        assert_eq!(checkpoint::decode(&unsound, task), Err("is damaged".into()));
    });
}

#[test]
fn loading_tables_again_leaves_the_saved_counts_alone() {
    let board = Random::new(8).board(&four_by_four());
    let rig = Rig::<Slides>::new(&four_by_four(), Some(0), 1);
    let (file, length) = (tempfile::NamedTempFile::new().unwrap(), rig.length(&board, false));
    rig.run(&board, &(), |task| {
        let mut state =
            Deepening { nodes: 1 << 24, rounds: [0, 1 << 21, 1 << 23], ..Deepening::default() };
        state.start_round(length, ALL_MOVES);
        checkpoint::write(file.path(), task, &state).unwrap();
        let store = &Store::new(None);
        let task = Task { store, budget: &store.budget(task.options, &()), ..task };
        solve_resumable(task, file.path()).unwrap();
        assert!(Rig::<Slides>::ladder(task).current().is_some());
        let saved = checkpoint::read(file.path(), task).unwrap().unwrap();
        assert_eq!(saved.rounds[..2], state.rounds[..2]);
    });
}
