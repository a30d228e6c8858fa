//! Goals with labels, alike tiles and `?`, against a breadth-first search of the labels' text.

mod coaching;

use std::collections::HashMap;
use std::time::Duration;

use super::METRICS;
use super::support::{Random, size};
use crate::model::fitted_goal::FittedGoal;
use crate::search::textbook::heuristic::{Estimator, Slide, Transport};
use crate::{
    Algorithm, Board, Effort, Goal, Heuristic, Metric, Move, Notation, Only, Options, Picture,
    Reader, Scrambler, Size, Solution, Solver, Status,
};

/// A board and a goal, a character for each cell.
#[derive(Debug)]
struct Case {
    size: Size,
    start: Vec<u8>,
    goal: Vec<u8>,
}

impl Case {
    /// Each tile has one of `kinds` labels, or one of its own if that is 0. `open` in 8 cells are `?`.
    fn random(size: Size, kinds: usize, open: usize, random: &mut Random) -> Self {
        let mut label = |tile| b'a' + if kinds == 0 { tile } else { random.below(kinds) } as u8;
        let labels: Vec<u8> = [b'0'].into_iter().chain((1..size.cells()).map(&mut label)).collect();
        let spell =
            |board: &Board| board.tiles().iter().map(|&tile| labels[usize::from(tile)]).collect();
        let solved = random.arrangement(size);
        let start =
            if random.below(2) == 0 { random.board(&solved) } else { random.arrangement(size) };
        let mut goal: Vec<u8> = spell(&solved);
        goal.iter_mut().filter(|_| random.below(8) < open).for_each(|cell| *cell = b'?');
        Self { size, start: spell(&start), goal }
    }

    fn board(&self) -> Board {
        Board::labelled(self.size, self.start.iter().map(|&sign| char::from(sign).to_string()))
            .unwrap()
    }

    fn options(&self, metric: Metric) -> Options {
        let labels = self.goal.iter().map(|&sign| char::from(sign).to_string());
        let goal = Goal::labelled(self.size, labels).unwrap();
        Options { goal, metric, threads: Some(1), ..Options::default() }
    }

    fn is_met(&self, cells: &[u8]) -> bool {
        self.goal.iter().zip(cells).all(|(wanted, held)| *wanted == b'?' || wanted == held)
    }

    fn slide(&self, cells: &mut [u8], step: Move) -> bool {
        let blank = cells.iter().position(|&sign| sign == b'0').unwrap();
        self.size.source(blank, step).map(|source| cells.swap(blank, source)).is_some()
    }

    /// The fewest moves, and how many solutions have them. The board has up to 16 cells.
    fn search(&self, metric: Metric) -> Option<(usize, u64)> {
        let (count, mut start) = (self.start.len(), [0; 16]);
        start[..count].copy_from_slice(&self.start);
        let mut seen = rustc_hash::FxHashSet::from_iter([start]);
        let mut layer = rustc_hash::FxHashMap::from_iter([(start, 1)]);
        for depth in 0.. {
            let met = layer.iter().filter(|(cells, _)| self.is_met(&cells[..]));
            let solutions = met.map(|(_, paths)| paths).sum();
            if solutions > 0 || layer.is_empty() {
                return (solutions > 0).then_some((depth, solutions));
            }
            for (cells, paths) in std::mem::take(&mut layer) {
                for step in Move::ALL {
                    let mut cells = cells;
                    while self.slide(&mut cells, step) {
                        if seen.insert(cells) || layer.contains_key(&cells) {
                            *layer.entry(cells).or_default() += paths;
                        }
                        if metric == Metric::Single {
                            break;
                        }
                    }
                }
            }
        }
        unreachable!()
    }

    #[track_caller]
    fn assert_reached(&self, moves: &[Move]) {
        let mut cells = self.start.clone();
        assert!(
            moves.iter().all(|&step| self.slide(&mut cells, step)) && self.is_met(&cells),
            "{self:?}"
        );
    }

    #[track_caller]
    fn assert_shortest(&self, solution: &Solution, length: Option<usize>, options: &Options) {
        let status = if length.is_some() { Status::Solved } else { Status::Unsolvable };
        let found = (solution.status, solution.length, solution.optimal);
        assert_eq!(found, (status, length, length.is_some()), "{} with {options:?}", self.board());
        solution.moves.iter().for_each(|moves| self.assert_reached(moves));
    }
}

fn small_cases(seed: u64) -> impl Iterator<Item = Case> {
    let sizes = (1..=9).flat_map(|width| (1..=9 / width).map(move |height| size(width, height)));
    let mixes =
        [(0, 0), (0, 1), (0, 2), (0, 5), (2, 0), (3, 0), (3, 3), (5, 1), (9, 0), (9, 3), (2, 6)];
    let mut random = Random::new(seed);
    let cases = sizes.flat_map(move |size| mixes.map(|mix| (size, mix)));
    cases.map(move |(size, (kinds, open))| Case::random(size, kinds, open, &mut random))
}

#[test]
fn lengths_and_solvability_agree_with_breadth_first_search() {
    let (solver, mut unsolvable) = (Solver::without_cache(), 0);
    for case in (0..2).flat_map(small_cases) {
        for metric in METRICS {
            let (length, board) = (case.search(metric).map(|found| found.0), case.board());
            unsolvable += usize::from(length.is_none());
            let plain = case.options(metric);
            let tables =
                Options { heuristic: Heuristic::Patterns, threads: Some(2), ..plain.clone() };
            let with_tables = (!case.size.is_track()).then_some(tables);
            let astar = Options { algorithm: Algorithm::AStar, ..plain.clone() };
            let both =
                with_tables.clone().map(|all| Options { algorithm: Algorithm::IdaStar, ..all });
            for options in [plain, astar].into_iter().chain(with_tables).chain(both) {
                case.assert_shortest(
                    &solver.solve(&board, &options, &()).unwrap(),
                    length,
                    &options,
                );
            }
        }
    }
    assert!(unsolvable > 100);
}

#[test]
fn every_shortest_solution_is_listed_once() {
    for (case, metric) in small_cases(9).zip(METRICS.into_iter().cycle()) {
        for heuristic in [Heuristic::Auto, Heuristic::Patterns] {
            let options = Options { heuristic, ..case.options(metric) };
            if heuristic == Heuristic::Auto || !case.size.is_track() {
                let all = Solver::without_cache().solve_all(&case.board(), &options, &()).unwrap();
                let mut solutions = all.solutions;
                solutions.iter().for_each(|moves| case.assert_reached(moves));
                let listed = solutions.len() as u64;
                solutions.sort();
                solutions.dedup();
                assert_eq!(solutions.len() as u64, listed);
                assert_eq!(all.length.zip(Some(listed)), case.search(metric), "{case:?} {metric}");
            }
        }
    }
}

#[test]
fn tables_of_several_patterns_agree_with_the_search_without() {
    let mut random = Random::new(3);
    for (kinds, open) in [(0, 3), (0, 5), (3, 0), (4, 2), (7, 0)] {
        for (frame, metric) in [
            (size(4, 4), Metric::Single),
            (size(3, 4), Metric::Multi),
            (size(7, 2), Metric::Single),
        ] {
            let mut case = Case::random(frame, kinds, 0, &mut random);
            case.start.clone_from(&case.goal);
            case.goal.iter_mut().filter(|_| random.below(8) < open).for_each(|cell| *cell = b'?');
            let mut start = case.start.clone();
            (0..80).for_each(|_| _ = case.slide(&mut start, Move::ALL[random.below(4)]));
            case.start = start;
            let astar = Options { algorithm: Algorithm::AStar, ..case.options(metric) };
            let length = Solver::without_cache().solve(&case.board(), &astar, &()).unwrap().length;
            let memory_limit = Some(4 << 20);
            let options =
                Options { heuristic: Heuristic::Patterns, memory_limit, ..case.options(metric) };
            let solution = Solver::without_cache().solve(&case.board(), &options, &()).unwrap();
            case.assert_shortest(&solution, length, &options);
        }
    }
}

#[test]
fn hundreds_of_numberings_agree_with_the_goals_own_tables() {
    let (solver, mut random) = (Solver::without_cache(), Random::new(4));
    let solved = b"aaaaaabcdefghij0";
    for goal in [solved, b"??????bcdefghij0", b"aaaa?abcdefg????"] {
        for metric in METRICS {
            let mut case = Case { size: size(4, 4), start: solved.into(), goal: goal.into() };
            let mut start = case.start.clone();
            (0..120).for_each(|_| _ = case.slide(&mut start, Move::ALL[random.below(4)]));
            case.start = start;
            let options = Options { memory_limit: Some(8 << 20), ..case.options(metric) };
            let (algorithm, heuristic) = (Algorithm::AStar, Heuristic::Patterns);
            let astar = Options { algorithm, heuristic, ..options.clone() };
            let length = solver.solve(&case.board(), &astar, &()).unwrap().length;
            let solution = solver.solve(&case.board(), &options, &()).unwrap();
            case.assert_shortest(&solution, length, &options);
        }
    }
}

#[test]
fn multi_tile_proofs_resume_from_checkpoints() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(6));
    let mut stops = 0;
    for (index, (kinds, open)) in [(0, 3), (0, 4), (3, 0), (6, 0), (4, 2)].into_iter().enumerate() {
        let case = Case::random(size(3, 3), kinds, open, &mut random);
        let checkpoint = Some(folder.path().join(index.to_string()));
        let time_limit = Some(Duration::ZERO);
        let brief = Options { checkpoint, time_limit, ..case.options(Metric::Multi) };
        let solve = |_| Solver::without_cache().solve(&case.board(), &brief, &()).unwrap();
        let mut tries = (0..100_000).map(solve).enumerate();
        let (stopped, solution) = tries.find(|(_, it)| it.status != Status::Limit).unwrap();
        case.assert_shortest(&solution, case.search(Metric::Multi).map(|found| found.0), &brief);
        stops += stopped;
    }
    assert!(stops > 5);
}

#[test]
fn the_estimate_is_the_same_move_by_move_as_from_nothing() {
    let mut random = Random::new(5);
    for (kinds, open) in [(0, 3), (3, 0), (4, 4), (12, 1)] {
        let case = Case::random(size(5, 4), kinds, open, &mut random);
        let mut board = case.board();
        let goal = FittedGoal::new(&case.options(Metric::Single).goal, &board).unwrap();
        let estimator = Transport::new(goal.loose().unwrap(), Metric::Single);
        let mut state = estimator.start(&board);
        for _ in 0..2000 {
            let before = board.clone();
            if let Some(tile) = board.slide(Move::ALL[random.below(4)]) {
                let slide = Slide { tile: tile.into(), from: board.blank(), to: before.blank() };
                state = estimator.slide(&state, before.tiles(), slide);
                assert_eq!(estimator.value(&state), estimator.value(&estimator.start(&board)));
            }
        }
    }
}

fn read(board: &str, goal: &str, only: Option<Only>) -> Result<(Board, Options), crate::Error> {
    let reader = Reader::new(None, goal)?.only(only);
    let board = reader.board(board)?;
    let options = Options { goal: reader.goal(board.size())?, ..Options::default() };
    FittedGoal::new(&options.goal, &board).map(|_| (board, options))
}

const KNOWN: [(&str, &str, Option<Only>, usize); 5] = [
    ("1 1 1/2 2 2/3 3 0", "3 3 2/2 2 1/1 1 0", None, 24),
    ("R A T E/Y O U R/M I N D/P L A 0", "R A T E/Y O U R/M I N D/P A L 0", None, 26),
    ("12 1 10 2/7 11 4 14/5 0 9 15/8 13 6 3", "blank-last", Some(Only::Row), 20),
    ("R G B/G B R/B 0 R", "R R R/G G B/B B 0", None, 13),
    ("8 6 7/2 5 4/3 0 1", "1 2 3/? ? ?/? ? ?", None, 21),
];

#[test]
fn known_lengths_are_proved_at_once_and_across_checkpoints() {
    let folder = tempfile::tempdir().unwrap();
    for (index, (board, goal, only, length)) in KNOWN.into_iter().enumerate() {
        let (board, options) = read(board, goal, only).unwrap();
        let solve = |options: &Options| Solver::without_cache().solve(&board, options, &());
        let solution = solve(&options).unwrap();
        assert_eq!((solution.length, solution.optimal), (Some(length), true), "{board}");

        let checkpoint = Some(folder.path().join(index.to_string()));
        let brief = Options { checkpoint, time_limit: Some(Duration::ZERO), ..options };
        let tries: Vec<_> = (0..100_000)
            .map(|_| solve(&brief).unwrap())
            .take_while(|solution| solution.length.is_none())
            .collect();
        assert!(tries.len() > 1 && tries.iter().all(|stopped| stopped.lower_bound <= Some(length)));
        assert_eq!(solve(&brief).unwrap().length, Some(length));
        let other = Options {
            goal: brief.goal.clone().only(Only::Tiles(vec![board.label(1).into()])),
            ..brief
        };
        assert!(solve(&other).unwrap_err().to_string().contains("belongs to another goal"));
    }
}

#[test]
fn the_anytime_search_reaches_any_goal_and_bounds_it_soundly() {
    let mut random = Random::new(1);
    let large =
        [(12, 9, 4, 0), (7, 7, 0, 7), (30, 2, 3, 4), (2, 20, 9, 1), (40, 40, 5, 2), (50, 1, 2, 7)];
    let large = large.map(|(width, height, kinds, open)| {
        Case::random(size(width, height), kinds, open, &mut random)
    });
    let large = large.into_iter().map(|mut case| {
        // Past `z` the characters are signs.
        for sign in case.start.iter_mut().chain(&mut case.goal).filter(|sign| **sign > b'z') {
            *sign = *sign - b'z' + b'@';
        }
        case
    });
    for (case, metric) in small_cases(7).chain(large).zip(METRICS.into_iter().cycle()) {
        let is_small = case.start.len() <= 9;
        let time_limit = Some(Duration::from_millis(if is_small { 2 } else { 100 }));
        let time_limit =
            time_limit.filter(|_| case.start.len() < 1000).or(Some(Duration::from_secs(1)));
        let options = Options { effort: Effort::Fast, time_limit, ..case.options(metric) };
        let solution = Solver::without_cache().solve(&case.board(), &options, &()).unwrap();
        solution.moves.iter().for_each(|moves| case.assert_reached(moves));
        assert!(
            solution.status != Status::Limit
                && (solution.moves.is_some() || is_small || case.size.is_track())
        );
        if let Some((length, _)) = is_small.then(|| case.search(metric)).flatten() {
            assert!(
                solution.lower_bound <= Some(length) && Some(length) <= solution.length,
                "{case:?}"
            );
        }
    }
}

#[test]
fn labels_are_read_only_beside_a_goal_that_has_them() {
    let shown = |board, goal| {
        let (board, options) = read(board, goal, None).map_err(|error| error.to_string())?;
        Ok::<_, String>(format!("{board} to {}", FittedGoal::new(&options.goal, &board).unwrap()))
    };
    for (board, goal, meant) in [
        ("x y/_ x", "x x/y 0", "x y/0 x to x x/y 0"),
        ("a b/x a", "a a/b x", "a b/0 a to a a/b 0"),
        ("a x/0 a", "x ?/? ?", "a x/0 a to x ?/? ?"),
        ("2 x/0 1", "? 2/x ?", "2 x/0 1 to ? 2/x ?"),
        ("2 x/3 1", "? 2/x ?", "2 0/3 1 to ? 2/0 ?"),
        ("* a/a 0", "? ?/? *", "* a/a 0 to ? ?/? *"),
        ("RGB/GBR/B0R", "RRR GGB BB0", "R G B/G B R/B 0 R to R R R/G G B/B B 0"),
        ("sky sea\nsky 0", "sky,sky,sea,0", "sky sea/sky 0 to sky sky/sea 0"),
        ("a b a 0 b b", "a a b/b b 0", "a b a/0 b b to a a b/b b 0"),
        ("a b a/0 b b", "a a b b b _", "a b a/0 b b to a a b/b b 0"),
        ("812043765", "1 2 3/? ? ?/? ? x", "8 1 2/0 4 3/7 6 5 to 1 2 3/? ? ?/? ? 0"),
        ("1 2/3 4", "1 ?/? ?", "1 2/3 0 to 1 ?/? ?"),
        ("a b/0 a", "a,a,b,_", "a b/0 a to a a/b 0"),
        ("a b/0 a", "aab_", "a b/0 a to a a/b 0"),
        ("a b\n. a", "a a\nb .", "a b/0 a to a a/b 0"),
        ("a b a/x b b", "a a b b b x", "a b a/0 b b to a a b/b b 0"),
        (r#"[["a","b"],[null,"a"]]"#, r#"[["a","a"],["b",null]]"#, "a b/0 a to a a/b 0"),
        ("RGB/GBR/B.R", "RRR/GGB/BB.", "R G B/G B R/B 0 R to R R R/G G B/B B 0"),
        (
            "1234/5678/9AB0/CDEF",
            "1234/5678/9AB0/????",
            "1 2 3 4/5 6 7 8/9 A B 0/C D E F to 1 2 3 4/5 6 7 8/9 A B 0/? ? ? ?",
        ),
        ("10 30/0 20", "10 20/30 0", "10 30/0 20 to 10 20/30 0"),
    ] {
        assert_eq!(shown(board, goal).as_deref(), Ok(meant));
    }
    for (board, goal, cause) in [
        (
            "1 1/2 0",
            "blank-last",
            "1 is there twice and 3 is missing. If tiles are meant to be alike",
        ),
        ("1 1/2 0", "1 2/3 0", "give a goal that has the same ones"),
        ("a b/c 0", "blank-last", "give a goal that has the same labels"),
        ("a b/b 0", "a a/b 0", "\"a\" is in the goal twice and on the board once, and \"b\" is"),
        ("1 2/3 0", "7 ?/? ?", "\"7\" is in the goal once and on the board not at all"),
        ("a a/b b", "a a/b 0", "there is no blank"),
        ("a a/b 0", "a a/0 0", "in the goal, there are 2 blanks"),
        ("1 2/3 0", "1 */* *", "write ? for a cell where anything may end"),
        ("a b/b a", "a a/b b", "in the goal, there is no blank"),
        ("a b/b", "a a b b b 0", "the rows differ"),
        ("a a/b 0", "a a/b", "in the goal, the rows differ"),
    ] {
        let message = shown(board, goal).unwrap_err();
        assert!(message.contains(cause), "{board}: {message}");
    }
    let kept = |only: &str| read("1 2/3 0", "blank-last", Some(only.parse()?));
    assert!(kept("1, 3").is_ok() && kept("").is_err());
    assert!(kept("1,4").unwrap_err().to_string().contains("no tile \"4\" to keep"));
}

#[test]
fn records_moves_and_pictures_show_the_labels() {
    let record = |board, goal| {
        let (board, options) = read(board, goal, None).unwrap();
        serde_json::to_value(Solver::without_cache().solve(&board, &options, &()).unwrap()).unwrap()
            ["board"]
            .to_string()
    };
    assert_eq!(record("7 7/0 9", "7 7/9 0"), "[7,7,0,9]");
    assert_eq!(record("7 a/_ 9", "7 a/9 0"), r#"["7","a","0","9"]"#);

    let (board, options) = read("<a> b/0 <a>", "<a> b/<a> 0", None).unwrap();
    let svg = Picture::new(&board, &[Move::Left], &options).unwrap().svg();
    assert!(svg.contains("Slide &lt;a&gt; left") && !svg.contains("<a>"));
    let moves = [Move::Left, Move::Down];
    assert_eq!(Notation::Numbers.write(&board, &moves, Metric::Single).unwrap(), "<a>:L b");
    assert_eq!(Notation::Numbers.read(&board, "<a>:L b", Metric::Single).unwrap(), moves);
    let doubt = Notation::Numbers.read(&board, "<a>", Metric::Single).unwrap_err().to_string();
    assert!(doubt.contains("<a>:D or <a>:L"), "{doubt}");
}

#[test]
fn scrambles_have_the_goals_labels_and_distance() {
    let solver = Solver::without_cache();
    for goal in ["a a b/b c 0", "1 2 ?/? ? ?", "k ? ?/? ? ?", "a a a a/b b b b/c c c 0"] {
        let options = Options { goal: goal.parse().unwrap(), ..Options::default() };
        let mut scrambler = Scrambler::new(options.goal.size().unwrap(), &options.goal, 1).unwrap();
        for distance in [0, 1, 6, 9] {
            let board = scrambler.at_distance(distance, &solver, &options, &()).unwrap().unwrap();
            let (board, _) = read(&board.to_string(), goal, None).unwrap();
            assert_eq!(solver.solve(&board, &options, &()).unwrap().length, Some(distance));
        }
    }
    let mut scrambler = Scrambler::new(size(3, 2), &"a a a/a b 0".parse().unwrap(), 2).unwrap();
    let mut counts = HashMap::new();
    (0..6000).for_each(|_| *counts.entry(scrambler.uniform()).or_insert(0) += 1);
    assert!(counts.len() == 30 && counts.values().all(|count| (140..260).contains(count)));
}
