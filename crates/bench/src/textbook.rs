//! Our A* and IDA* beside the `pathfinding` crate's, with the same heuristics, on 4x4 boards;
//! and the time that `explain` takes.

use std::time::Instant;

use anyhow::{Result, ensure};
use pathfinding::prelude::{astar, idastar};

use crate::bench::Bench;
use crate::boards::{Boards, Listed};
use crate::programs::Run;
use crate::puzzle::prove;
use crate::sample::{Sample, median};

const CLASSIC: &str = "puzzle explain 2 3 0 4 1 6 7 8 5 9 10 12 13 14 11 15";

pub fn run(bench: &Bench) -> Result<()> {
    // An older build may lack the command.
    if bench.is_alone() {
        explain(bench)?;
    }
    let boards = Boards::walked(4, 60, bench.short_or_long(20, 60)).first(bench.first());
    for algorithm in ["astar", "idastar"] {
        for heuristic in ["manhattan", "linear-conflict"] {
            let flags = format!("--algorithm {algorithm} --heuristic {heuristic} --threads 1");
            let ours =
                bench.measure(&format!("{algorithm} with {heuristic}, {boards}"), |build| {
                    let search = prove(build, &boards.all, &flags)?.search;
                    Ok(Sample::time(search, format!("{search:.2} s of search")))
                })?;
            if bench.is_alone() {
                let (peer, started) = (Peer::new(heuristic), Instant::now());
                for board in &boards.all {
                    let length = peer.solve(board, algorithm).map(u64::from);
                    let agrees = length.as_ref() == board.known[0].get();
                    ensure!(agrees, "`pathfinding` takes {length:?} moves for {}", board.line());
                }
                let theirs = started.elapsed().as_secs_f64();
                let measured = format!("{theirs:.2} s: {:.1} times ours", theirs / ours.cost());
                bench.report("The same by `pathfinding`", &measured);
            }
        }
    }
    Ok(())
}

fn explain(bench: &Bench) -> Result<()> {
    for (cache, is_emptied) in [("empty cache", true), ("tables ready", false)] {
        bench.measure(
            &format!("`explain` on the classic example, {cache}, whole process"),
            |build| {
                let time = |_| {
                    if is_emptied {
                        build.empty_cache()?;
                    }
                    let run = Run::successful(&mut build.command(CLASSIC))?;
                    let is_whole = run.stdout.contains("patterns = 8")
                        && run.stdout.contains("8 moves, optimal");
                    ensure!(is_whole, "wrong explanation: {}", run.stdout);
                    Ok(run.seconds)
                };
                let seconds = median((0..11).map(time).collect::<Result<_>>()?);
                Ok(Sample::time(seconds, format!("{:.1} ms", seconds * 1e3)))
            },
        )?;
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
    fn new(heuristic: &str) -> Self {
        let share = |line: usize, tiles: usize| {
            let (mut distance, mut ranks) = (0, Vec::new());
            for home in (0..4).filter_map(|place| (tiles >> (4 * place) & 15).checked_sub(1)) {
                let (across, along) =
                    if line < 4 { (home / 4, home % 4) } else { (home % 4, home / 4) };
                distance += across.abs_diff(line % 4);
                ranks.extend((across == line % 4).then_some(along));
            }
            let conflicts = if heuristic == "manhattan" { 0 } else { leavers(&ranks) };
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

    fn solve(&self, board: &Listed, algorithm: &str) -> Option<u8> {
        let packed = board.tiles.iter().rev().fold(0, |word, &tile| word << 4 | u64::from(tile));
        let start = (packed, board.tiles.iter().position(|&tile| tile == 0)? as u8);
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
            "astar" => astar(&start, successors, heuristic, is_goal),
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
