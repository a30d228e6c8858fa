//! Judges each move by the proved distances before and after it.
//!
//! It works back from the goal, so the easy boards come first, and a limit leaves the ending
//! judged. A move changes the distance by one at most, and the move itself leads to a known
//! solution. So there is only a round or two to search at each board.

use super::{Mistake, play};
use crate::search::shortest::prove;
use crate::search::{Focus, Task};
use crate::solver::question::{in_turn, verify};
use crate::{Error, Metric, Move};

/// The part of a solution that was judged.
pub(super) struct Ending {
    /// How many moves come before it.
    pub unproved: usize,
    pub mistakes: Vec<Mistake>,
    /// A shortest solution from where it starts.
    pub shortest: Vec<Move>,
}

/// Judges as many of the last `pushes` as the limits allow. They solve the task.
pub(super) fn judge(task: Task, pushes: &[&[Move]]) -> Result<Ending, Error> {
    let metric = task.options.metric;
    let mut board = task.start.clone();
    pushes.iter().for_each(|push| play(&mut board, push));
    let mut ending = Ending { unproved: pushes.len(), mistakes: Vec::new(), shortest: Vec::new() };
    for (before, &played) in pushes.iter().enumerate().rev() {
        if task.budget.check().is_err() {
            break;
        }
        play(&mut board, &vec![played[0].opposite(); played.len()]);
        let Some(shortest) = shortest(Task { start: &board, ..task }, played, &ending.shortest)?
        else {
            break;
        };
        let cost = 1 + metric.length(&ending.shortest) - metric.length(&shortest);
        if cost > 0 {
            let best = metric.split(&shortest).next().unwrap_or_default().to_vec();
            let (number, played) = (before + 1, played.to_vec());
            ending.mistakes.push(Mistake { number, through: None, played, best, cost });
        }
        (ending.unproved, ending.shortest) = (before, shortest);
    }
    ending.mistakes.reverse();
    Ok(ending)
}

/// A shortest solution of the task, given that `rest` is one after `played`. `None` at a limit.
fn shortest(task: Task, played: &[Move], rest: &[Move]) -> Result<Option<Vec<Move>>, Error> {
    let metric = task.options.metric;
    // If the way on is to take the move back, the rest of that way starts here.
    let undo = vec![played[0].opposite(); played.len()];
    if metric.split(rest).next() == Some(&undo) {
        return Ok(Some(rest[undo.len()..].to_vec()));
    }
    let (known, after) = ([played, rest].concat(), metric.length(rest));
    // A push of another length may still be better.
    let barred = if metric == Metric::Single { played } else { &[] };
    let focus = Focus::new(after.saturating_sub(1)..=after, barred);
    let task = Task { best: Some(&known), focus, ..task };
    let found = in_turn(task, prove)?;
    let is_shorter = |moves: &Vec<_>| metric.length(moves) < metric.length(&known);
    let moves = found.moves.filter(is_shorter).unwrap_or_else(|| known.clone());
    verify(task, &moves, found.lower_bound)?;
    Ok((metric.length(&moves) == found.lower_bound).then_some(moves))
}
