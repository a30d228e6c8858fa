//! Explanations, beside an A* that was written from the rules in `docs/learning-a-star.md` alone.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::HARDEST;
use crate::Algorithm::{AStar, Bfs, Greedy, IdaStar};
use crate::Heuristic::{Auto, LinearConflict, Manhattan, Misplaced, Patterns};
use crate::explain::{Ending, Explanation};
use crate::tests::support::{Oracle, Random, board, size};
use crate::{Board, Goal, Heuristic, Metric, Options, Reader, Solver};

type Tiles = [usize; 9];

const GOAL: Tiles = [1, 2, 3, 4, 5, 6, 7, 8, 0];

fn estimate(tiles: &Tiles, heuristic: Heuristic) -> usize {
    let placed = || (0..9).filter(|&cell| tiles[cell] != 0).map(|cell| (cell, tiles[cell] - 1));
    let distance =
        |(at, home): (usize, usize)| (at / 3).abs_diff(home / 3) + (at % 3).abs_diff(home % 3);
    // Tries every choice of the tiles that stay.
    let leavers = |line_of: fn(usize) -> usize, line| {
        let own = placed().filter(|&(at, home)| line_of(at) == line && line_of(home) == line);
        let homes: Vec<_> = own.map(|(_, home)| home).collect();
        let is_ordered = |kept: &usize| {
            (0..homes.len()).filter(|nth| kept >> nth & 1 == 1).map(|nth| homes[nth]).is_sorted()
        };
        homes.len()
            - (0..1 << homes.len()).filter(is_ordered).map(usize::count_ones).max().unwrap()
                as usize
    };
    let conflicts = |line| 2 * (leavers(|cell| cell / 3, line) + leavers(|cell| cell % 3, line));
    match heuristic {
        Misplaced => placed().filter(|(at, home)| at != home).count(),
        Manhattan => placed().map(distance).sum(),
        LinearConflict => estimate(tiles, Manhattan) + (0..3).map(conflicts).sum::<usize>(),
        _ => 0,
    }
}

fn successors(tiles: Tiles, parent: Option<Tiles>) -> impl Iterator<Item = (char, Tiles)> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let ways = [
        ('U', blank < 6, 3),
        ('D', blank > 2, -3),
        ('L', blank % 3 < 2, 1),
        ('R', blank % 3 > 0, -1),
    ];
    let slid = ways.into_iter().filter(|way| way.1).map(move |(letter, _, offset)| {
        let mut next = tiles;
        next.swap(blank, blank.wrapping_add_signed(offset));
        (letter, next)
    });
    slid.filter(move |(_, next)| Some(*next) != parent)
}

struct Node {
    tiles: Tiles,
    g: usize,
    h: usize,
    moves: String,
    parent: Option<Tiles>,
}

/// The steps as JSON has them, the solution and the nodes generated.
fn plain_search(start: Tiles, options: &Options) -> (Vec<Value>, String, u64) {
    let Options { algorithm, heuristic, weight, .. } = *options;
    let f = |g: usize, h: usize| match algorithm {
        Greedy => h as f64,
        _ => g as f64 + weight.unwrap_or(1.0) * h as f64,
    };
    let h = estimate(&start, heuristic);
    let mut nodes = vec![Node { tiles: start, g: 0, h, moves: String::new(), parent: None }];
    let (mut open, mut closed) = (HashMap::from([(start, 0)]), HashMap::new());
    let (mut steps, mut generated) = (Vec::new(), 0);
    loop {
        let turn = |&number: &usize| {
            let Node { g, h, .. } = nodes[number];
            ((f(g, h) * 100.0) as u64, h, if algorithm == Bfs { number } else { !number })
        };
        let number = open.values().copied().min_by_key(turn).unwrap();
        let Node { tiles, g, h, parent, .. } = nodes[number];
        let moves = nodes[number].moves.clone();
        if tiles == GOAL {
            return (steps, moves, generated);
        }
        open.remove(&tiles);
        closed.insert(tiles, number);
        let (mut opened, mut dropped) = (Vec::new(), Vec::new());
        for (letter, next) in successors(tiles, parent) {
            generated += 1;
            let (g, h) = (g + 1, estimate(&next, heuristic));
            let known = open.get(&next).or(closed.get(&next)).copied();
            let twin = known.map(|node| json!({"node": node, "g": nodes[node].g, "closed": closed.contains_key(&next)}));
            let record = json!([letter, next, g, h, f(g, h), twin]);
            if known.is_some_and(|node| nodes[node].g <= g || algorithm == Greedy) {
                dropped.push(record);
                continue;
            }
            opened.push(record);
            closed.remove(&next);
            open.insert(next, nodes.len());
            nodes.push(Node {
                tiles: next,
                g,
                h,
                moves: format!("{moves}{letter}"),
                parent: Some(tiles),
            });
        }
        steps.push(json!([
            number,
            tiles,
            g,
            h,
            f(g, h),
            opened,
            dropped,
            open.len(),
            closed.len()
        ]));
    }
}

fn steps_as_listed(record: &Value) -> Vec<Value> {
    let each = |list: &Value, row: &dyn Fn(&Value) -> Value| -> Vec<_> {
        list.as_array().unwrap().iter().map(row).collect()
    };
    let successor = |it: &Value| {
        json!([it["move"], it["board"], it["g"], it["h"], it["f"].as_f64(), it["known"]])
    };
    each(&record["steps"], &|it| {
        let (opened, dropped) =
            (each(&it["successors"], &successor), each(&it["dropped"], &successor));
        json!([
            it["node"],
            it["board"],
            it["g"],
            it["h"],
            it["f"].as_f64(),
            opened,
            dropped,
            it["open"],
            it["closed"]
        ])
    })
}

fn explain(start: &Board, steps: usize, options: &Options) -> Explanation {
    Solver::without_cache().explain(start, steps, options, &()).unwrap()
}

#[test]
fn a_plain_search_by_the_pages_rules_gives_the_same_trace_and_counts() {
    let (solver, goal) = (Solver::without_cache(), Goal::BlankLast.board(size(3, 3)).unwrap());
    let (mut random, mut fates) = (Random::new(15), std::collections::HashSet::new());
    for (algorithm, heuristic, weight, walk) in [
        (AStar, Manhattan, None, 40),
        (AStar, LinearConflict, None, 60),
        (AStar, Misplaced, None, 16),
        (AStar, Manhattan, Some(2.25), 100),
        (Greedy, Manhattan, None, 100),
        (Bfs, Auto, None, 10),
    ] {
        let options = Options { algorithm, heuristic, weight, ..Options::default() };
        for start in (0..12).map(|_| random.walk(&goal, walk)) {
            let (steps, moves, generated) =
                plain_search(std::array::from_fn(|cell| start.tiles()[cell].into()), &options);
            let explanation = solver.explain(&start, usize::MAX, &options, &()).unwrap();
            let record = serde_json::to_value(&explanation).unwrap();
            for (ours, plain) in steps_as_listed(&record).iter().zip(&steps) {
                assert_eq!(ours, plain, "{start} {options:?}");
            }
            assert_eq!((explanation.steps.len(), &record["moves"]), (steps.len(), &json!(moves)));
            let row = solver.compare(&start, &options, &()).unwrap().remove(0);
            for counts in [(row.nodes, row.expanded), (explanation.nodes, explanation.expanded)] {
                assert_eq!(counts, (generated, steps.len() as u64), "{start} {options:?}");
            }
            let all = explanation.steps.iter().flat_map(|step| step.generated());
            fates.extend(all.map(|it| (it.node.is_some(), it.known.map(|known| known.closed))));
        }
    }
    assert_eq!(fates.len(), 5, "new, and opened or dropped beside an open or a closed node");
}

#[test]
fn a_plain_deepening_by_the_pages_rules_gives_the_same_counts() {
    fn round(tiles: Tiles, parent: Option<Tiles>, left: usize, counts: &mut (u64, u64)) -> bool {
        counts.1 += u64::from(tiles != GOAL);
        tiles == GOAL
            || successors(tiles, parent).any(|(_, next)| {
                counts.0 += 1;
                estimate(&next, Manhattan) < left && round(next, Some(tiles), left - 1, counts)
            })
    }
    let (mut random, goal) = (Random::new(4), Goal::BlankLast.board(size(3, 3)).unwrap());
    let options = Options { algorithm: IdaStar, heuristic: Manhattan, ..Options::default() };
    for start in (0..20).map(|_| random.board(&goal)) {
        let (tiles, mut counts) = (std::array::from_fn(|cell| start.tiles()[cell].into()), (0, 0));
        let length = (estimate(&tiles, Manhattan)..32)
            .step_by(2)
            .find(|&bound| round(tiles, None, bound, &mut counts));
        let row = Solver::without_cache().compare(&start, &options, &()).unwrap().remove(0);
        assert_eq!((row.length, (row.nodes, row.expanded)), (length, counts), "{start}");
    }
}

#[test]
fn the_working_adds_up_to_each_estimate_and_none_is_too_high() {
    let solver = Solver::without_cache();
    for goal in [Goal::BlankLast.board(size(3, 3)), Goal::Snail.board(size(2, 4))] {
        let goal = goal.unwrap();
        let options =
            Options { goal: Goal::Board(goal.clone()), heuristic: Patterns, ..Options::default() };
        for (start, distance) in Oracle::new(&goal, Metric::Single).sample(40) {
            let explanation = solver.explain(&start, 1, &options, &()).unwrap();
            let working = explanation.working.unwrap();
            let sum = |shares: &Vec<crate::explain::Share>| {
                shares.iter().map(|it| it.distance).sum::<usize>()
            };
            let manhattan = sum(&working.manhattan.unwrap());
            let leavers: usize = working.linear_conflict.unwrap().iter().map(|it| it.leavers).sum();
            let views = working.patterns.unwrap();
            let patterns = views.iter().map(sum).max().unwrap();
            let expected = [
                (Misplaced, working.misplaced.len()),
                (Manhattan, manhattan),
                (LinearConflict, manhattan + 2 * leavers),
                (Patterns, patterns),
            ];
            assert_eq!(explanation.estimates, expected);
            assert!((manhattan..=distance).contains(&patterns));
            assert!(explanation.steps.iter().all(|step| step.cost.h == patterns));
            let tiles = |view: &Vec<crate::explain::Share>| {
                view.iter().map(|it| it.tiles.len()).sum::<usize>()
            };
            assert!(views.iter().all(|view| tiles(view) == goal.size().cells() - 1));
        }
    }
}

#[test]
fn conflicts_name_their_pairs_and_patterns_their_tiles() {
    let working =
        |text| serde_json::to_value(explain(&board(text), 0, &Options::default()).working).unwrap();
    assert_eq!(
        working("3 2 1/4 5 6/8 7 0")["linear-conflict"],
        json!([
            {"line": "row", "number": 1, "pairs": [[3, 2], [3, 1], [2, 1]], "leavers": 2},
            {"line": "row", "number": 3, "pairs": [[8, 7]], "leavers": 1},
        ])
    );
    for view in working("1 2 3/4 5 0/7 8 6")["patterns"].as_array().unwrap() {
        for share in view.as_array().unwrap() {
            assert_eq!(
                share["distance"] == 1,
                share["tiles"].as_array().unwrap().contains(&json!(6))
            );
        }
    }
}

#[test]
fn the_marked_path_is_the_solution_in_both_metrics() {
    for metric in [Metric::Single, Metric::Multi] {
        let explanation = explain(
            &board("4 1 3/7 5 0/8 2 6"),
            usize::MAX,
            &Options { metric, ..Options::default() },
        );
        let marked = explanation.steps.iter().filter(|step| step.on_path);
        let marked = marked.flat_map(|step| &step.successors).filter(|it| it.on_path);
        let moves: Vec<_> = marked.flat_map(|it| it.slides.clone()).collect();
        assert_eq!(Some(moves), explanation.moves);
        assert_eq!(explanation.svg().matches(">goal<").count(), 1);
    }
}

#[test]
fn steps_bound_the_output_on_any_board() {
    let huge = Random::new(3).board(&Goal::BlankLast.board(size(200, 200)).unwrap());
    let long = Random::new(3).board(&Goal::BlankLast.board(size(50, 2)).unwrap());
    for (start, metric) in [
        (&huge, Metric::Single),
        (&huge, Metric::Multi),
        (&long, Metric::Single),
        (&board(HARDEST), Metric::Single),
    ] {
        let explanation = explain(start, 2, &Options { metric, ..Options::default() });
        assert_eq!((explanation.status, explanation.steps.len()), (Ending::Unfinished, 2));
        assert!(
            explanation.to_string().len() < if metric == Metric::Multi { 50_000 } else { 4000 }
        );
        assert!(explanation.svg().len() < 300_000);
        assert!(serde_json::to_string(&explanation).unwrap().len() < 900_000);
    }
}

#[test]
fn the_steps_count_against_the_memory_limit() {
    let options = Options { memory_limit: Some(4 << 20), ..Options::default() };
    let explanation = explain(&board(HARDEST), usize::MAX, &options);
    assert_eq!(explanation.status, Ending::Limit);
    assert!((1000..8000).contains(&explanation.steps.len()), "{}", explanation.steps.len());
    assert!(explanation.note.unwrap().contains("memory limit"));
}

#[test]
fn boards_without_a_search_are_explained_too() {
    let unsolvable = explain(&board("2 1 3/4 5 0"), 5, &Options::default());
    assert_eq!(unsolvable.estimates, [(Misplaced, 2), (Manhattan, 2), (LinearConflict, 4)]);
    assert!(unsolvable.status == Ending::Unsolvable && unsolvable.steps.is_empty());
    for text in ["0", "1 2/3 0"] {
        let solved = explain(&board(text), 5, &Options::default());
        assert_eq!((solved.length, solved.expanded, solved.optimal), (Some(0), 0, true));
        assert!(solved.svg().ends_with("</svg>\n"));
    }
    let options = Options { algorithm: IdaStar, ..Options::default() };
    assert!(Solver::without_cache().explain(&board("1 2/3 0"), 1, &options, &()).is_err());
}

#[test]
fn boards_that_look_the_same_are_one_state_and_labels_stay_text() {
    let reader = Reader::new(None, "<a> <a> <a>/G G B/B B 0").unwrap();
    let start = reader.board("<a> G B/G B <a>/B 0 <a>").unwrap();
    let options =
        Options { goal: reader.goal(start.size()).unwrap(), algorithm: Bfs, ..Options::default() };
    let explanation = explain(&start, usize::MAX, &options);
    let boards: std::collections::HashSet<_> =
        explanation.steps.iter().map(|step| &step.board).collect();
    assert_eq!((explanation.length, boards.len()), (Some(13), explanation.steps.len()));
    assert!(explanation.svg().contains("&lt;a&gt;") && !explanation.svg().contains("<a>"));
}
