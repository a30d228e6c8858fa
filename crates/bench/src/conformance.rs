//! Breadth-first search beside the published counts of boards at each distance, and then every
//! optimal search beside that.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, bail, ensure};
use parlour_tiles::{Algorithm, Board, Goal, Heuristic, Metric, Move, Options, Size, Solver};

use crate::bench::Bench;

/// Larger puzzles take minutes and gigabytes to search.
const MOST_CELLS: usize = 10;
/// The boards to solve at each distance, unless all are: in single-tile moves, on up to 9 cells.
const SAMPLE: usize = 3;

pub fn run(bench: &Bench) -> Result<()> {
    let text = bench.read("depth_distributions.txt")?;
    for line in text.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let (metric, size, counts) = match &words[..] {
            ["stm", size, _diameter, counts @ ..] => {
                (Metric::Single, size.parse::<Size>()?, counts)
            }
            ["mtm", size, _diameter, counts @ ..] => (Metric::Multi, size.parse()?, counts),
            _ => bail!("can't read the distribution {line:.30}"),
        };
        if size.cells() > MOST_CELLS {
            continue;
        }
        let layers = layers(Goal::BlankLast.board(size)?, metric);
        let found: Vec<String> = layers.iter().map(|layer| layer.len().to_string()).collect();
        ensure!(found == counts, "{size} in {metric}-tile moves has the counts {found:?}");

        let is_whole = metric == Metric::Single && size.cells() <= 9;
        let each = if is_whole { bench.first() } else { SAMPLE };
        let sample = layers.iter().enumerate().flat_map(|(distance, layer)| {
            layer.iter().take(each).map(move |board| (board, distance))
        });
        let sample: Vec<_> = sample.collect();
        let searches = searches(metric, is_whole);
        searches.iter().try_for_each(|options| solve_all(&sample, options))?;
        let boards: usize = layers.iter().map(Vec::len).sum();
        bench.report(
            &format!("{size} in {metric}-tile moves, by breadth-first search"),
            &format!(
                "the counts agree; so do {} searches on {} of {boards} boards",
                searches.len(),
                sample.len()
            ),
        );
    }
    Ok(())
}

/// The boards at each distance from `goal`.
fn layers(goal: Board, metric: Metric) -> Vec<Vec<Board>> {
    let key = |board: &Board| board.tiles().iter().fold(0, |key, &tile| key << 4 | u64::from(tile));
    let longest_push = if metric == Metric::Single { 1 } else { usize::MAX };
    let mut seen = HashSet::from([key(&goal)]);
    let next_layer = |layer: &Vec<Board>| {
        let mut next = Vec::new();
        for (board, step) in layer.iter().flat_map(|board| Move::ALL.map(|step| (board, step))) {
            let (mut board, mut pushed) = (board.clone(), 0);
            while pushed < longest_push && board.slide(step).is_some() {
                pushed += 1;
                if seen.insert(key(&board)) {
                    next.push(board.clone());
                }
            }
        }
        Some(next).filter(|next| !next.is_empty())
    };
    std::iter::successors(Some(vec![goal]), next_layer).collect()
}

/// The default search, and A* and IDA* with tables or, if `with_each_heuristic`, without them too.
fn searches(metric: Metric, with_each_heuristic: bool) -> Vec<Options> {
    let heuristics: &[_] = if with_each_heuristic {
        &[Heuristic::Manhattan, Heuristic::LinearConflict, Heuristic::Patterns]
    } else {
        &[Heuristic::Patterns]
    };
    let textbook =
        heuristics.iter().flat_map(|&it| [(Algorithm::AStar, it), (Algorithm::IdaStar, it)]);
    let options = |(algorithm, heuristic)| {
        let mut options = Options::default();
        (options.algorithm, options.heuristic) = (algorithm, heuristic);
        (options.metric, options.threads) = (metric, Some(1));
        options
    };
    textbook.chain([(Algorithm::Auto, Heuristic::Auto)]).map(options).collect()
}

/// Fails unless each board gets a solution of its distance. Uses every core.
fn solve_all(boards: &[(&Board, usize)], options: &Options) -> Result<()> {
    let (solver, next) = (Solver::without_cache(), AtomicUsize::new(0));
    let work = || {
        while let Some(&(board, distance)) = boards.get(next.fetch_add(1, Relaxed)) {
            let moves = solver.solve(board, options, &())?.moves.context("no solution")?;
            let mut end = board.clone();
            let is_right = moves.iter().all(|&step| end.slide(step).is_some())
                && end == Goal::BlankLast.board(board.size())?
                && options.metric.length(&moves) == distance;
            ensure!(is_right, "{board} takes {distance} moves, but got {moves:?} with {options:?}");
        }
        Ok(())
    };
    let cores = std::thread::available_parallelism()?.get();
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a search panicked"))
    })
}
