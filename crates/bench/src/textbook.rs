//! Our A* and IDA* beside the `pathfinding` crate's, with the same heuristics, on 4x4 boards.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use parlour_tiles::{Algorithm, Board, Goal, Heuristic, Options, Scrambler, Size, Solver};
use pathfinding::prelude::{astar, idastar};

use crate::bench::Bench;
use crate::boards::Listed;

const BOARDS: usize = 60;
const STEPS: usize = 60;

pub fn run(bench: &Bench) -> Result<()> {
    let mut scrambler = Scrambler::new(Size::new(4, 4)?, &Goal::BlankLast, 1)?;
    let count = bench.first.unwrap_or(BOARDS);
    let boards: Vec<Board> = (0..count).map(|_| scrambler.walk(STEPS)).collect::<Result<_, _>>()?;
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
        for heuristic in [Heuristic::Manhattan, Heuristic::LinearConflict] {
            let mut options = Options::default();
            (options.algorithm, options.heuristic) = (algorithm, heuristic);
            let (solver, peer) = (Solver::without_cache(), Peer::new(heuristic));
            let (mut ours, mut theirs) = (0.0, 0.0);
            for board in &boards {
                let started = Instant::now();
                let solution = solver.solve(board, &options, &())?;
                ours += started.elapsed().as_secs_f64();
                let started = Instant::now();
                let length = peer.solve(board, algorithm).context("the peer found no solution")?;
                theirs += started.elapsed().as_secs_f64();
                let listed = Listed { tiles: board.tiles().to_vec(), known: Vec::new() };
                let replayed = listed.replay(&serde_json::to_value(solution)?)?;
                ensure!(replayed == u64::from(length), "{board} takes {length}, not {replayed}");
            }
            bench.report(
                &format!("{algorithm} with {heuristic}, {count} scrambles of {STEPS} steps"),
                &format!("{ours:.2} s, {:.1} times `pathfinding` ({theirs:.2} s)", theirs / ours),
                "faster",
                ours < theirs,
            );
        }
    }
    Ok(())
}

/// The peer at its best: a board is one word, and its estimate is eight table reads.
struct Peer {
    /// For each row and then each column, by the four tiles in it: their share of the estimate.
    shares: Vec<Vec<u8>>,
}

/// Four bits a cell, the first cell lowest.
const GOAL: u64 = 0x0fed_cba9_8765_4321;

impl Peer {
    fn new(heuristic: Heuristic) -> Self {
        let share = |line: usize, tiles: usize| {
            let (mut distance, mut ranks) = (0, Vec::new());
            for home in (0..4).filter_map(|place| (tiles >> (4 * place) & 15).checked_sub(1)) {
                let (across, along) =
                    if line < 4 { (home / 4, home % 4) } else { (home % 4, home / 4) };
                distance += across.abs_diff(line % 4);
                ranks.extend((across == line % 4).then_some(along));
            }
            let conflicts = if heuristic == Heuristic::Manhattan { 0 } else { leavers(&ranks) };
            (distance + 2 * conflicts) as u8
        };
        let table = |line| (0..1 << 16).map(|tiles| share(line, tiles)).collect();
        Self { shares: (0..8).map(table).collect() }
    }

    fn estimate(&self, board: u64) -> u8 {
        let lines = |line: usize| {
            let column = board >> (4 * line) & 0x000f_000f_000f_000f;
            let column = column | column >> 12 | column >> 24 | column >> 36;
            let row = board >> (16 * line);
            self.shares[line][usize::from(row as u16)]
                + self.shares[4 + line][usize::from(column as u16)]
        };
        (0..4).map(lines).sum()
    }

    fn solve(&self, board: &Board, algorithm: Algorithm) -> Option<u8> {
        let packed = board.tiles().iter().rev().fold(0, |word, &tile| word << 4 | u64::from(tile));
        let start = (packed, board.blank() as u8);
        let successors = |&(board, blank): &(u64, u8)| {
            let sources =
                [(blank >= 4, -4), (blank < 12, 4), (blank % 4 > 0, -1), (blank % 4 < 3, 1)];
            sources.into_iter().filter(|(legal, _)| *legal).map(move |(_, offset)| {
                let source = blank.wrapping_add_signed(offset);
                let tile = board >> (4 * source) & 15;
                ((board ^ tile << (4 * source) ^ tile << (4 * blank), source), 1)
            })
        };
        let (heuristic, is_goal) =
            (|node: &(u64, u8)| self.estimate(node.0), |node: &(u64, u8)| node.0 == GOAL);
        let path = match algorithm {
            Algorithm::AStar => astar(&start, successors, heuristic, is_goal),
            _ => idastar(&start, successors, heuristic, is_goal),
        };
        path.map(|(_, length)| length)
    }
}

/// The fewest of `ranks` to take out so that the rest increase.
fn leavers(ranks: &[usize]) -> usize {
    let kept = |subset: &u32| {
        ranks
            .iter()
            .enumerate()
            .filter(|(at, _)| subset >> at & 1 == 1)
            .map(|(_, rank)| rank)
            .is_sorted()
    };
    ranks.len()
        - (0..1 << ranks.len()).filter(kept).map(u32::count_ones).max().unwrap_or(0) as usize
}
