//! The default optimal search for single-tile moves.

use super::{Outcome, Task};
use crate::budget::Stop;
use crate::{Board, Move};

pub(crate) fn solve(task: Task) -> Outcome {
    let homes = task.goal.cells_by_tile();
    let mut outcome = Outcome::default();
    let mut path = Vec::new();
    loop {
        let mut board = task.start.clone();
        match descend(task, &homes, &mut board, &mut path, &mut outcome) {
            Ok(true) => return Outcome { moves: Some(path), ..outcome },
            Ok(false) => outcome.lower_bound += 1,
            Err(stop) => return Outcome { stop: Some(stop), ..outcome },
        }
    }
}

fn descend(
    task: Task,
    homes: &[usize],
    board: &mut Board,
    path: &mut Vec<Move>,
    outcome: &mut Outcome,
) -> Result<bool, Stop> {
    outcome.nodes += 1;
    if outcome.nodes.is_multiple_of(4096) {
        task.budget.check()?;
    }
    let tiles = board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0);
    let left: usize =
        tiles.map(|(cell, &tile)| board.size().distance(cell, homes[usize::from(tile)])).sum();
    if left == 0 || path.len() + left > outcome.lower_bound {
        return Ok(left == 0);
    }
    for step in Move::ALL {
        if path.last() != Some(&step.opposite()) && board.slide(step).is_some() {
            path.push(step);
            if descend(task, homes, board, path, outcome)? {
                return Ok(true);
            }
            path.pop();
            board.slide(step.opposite());
        }
    }
    Ok(false)
}
