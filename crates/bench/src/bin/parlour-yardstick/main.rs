//! The yardstick: IDA* with disjoint pattern databases, as in Korf and Felner (2002). An entry is a
//! byte, the estimate is the larger for the board and its reflection, no move undoes the last, and
//! there is one thread. It shares no code with the library.
//!
//! `parlour-yardstick SIDE < boards` reads a board a line, for the goal with the blank last, and
//! prints the total of their fewest moves, the nodes generated and the seconds of search.

mod frame;
mod pattern;
mod search;

use std::time::Instant;

use anyhow::{Context, Result, bail};

use search::Solver;

/// The paper's partitions, 7-8 and 6-6-6-6, turned so that the blank is last.
const FOUR_BY_FOUR: &str = "aaaa aaaa bbbb bbb.";
const FIVE_BY_FIVE: &str = "aaabb aaabb ccdbb ccddd ccdd.";

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("4") => run::<16>(FOUR_BY_FOUR),
        Some("5") => run::<25>(FIVE_BY_FIVE),
        _ => bail!("usage: parlour-yardstick SIDE < boards, where SIDE is 4 or 5"),
    }
}

fn run<const CELLS: usize>(partition: &str) -> Result<()> {
    let read = |line: std::io::Result<String>| {
        let line = line?;
        frame::read::<CELLS>(&line).with_context(|| format!("not a solvable board: {line:.100}"))
    };
    let boards = std::io::stdin().lines().map(read).collect::<Result<Vec<_>>>()?;
    let solver = Solver::<CELLS>::new(partition);
    let (started, mut nodes) = (Instant::now(), 0);
    let moves: u64 = boards.iter().map(|board| u64::from(solver.solve(board, &mut nodes))).sum();
    let seconds = started.elapsed().as_secs_f64();
    println!("{}", serde_json::json!({"moves": moves, "nodes": nodes, "seconds": seconds}));
    Ok(())
}
