//! Every move that starts a shortest solution.
//!
//! One solution gives the board's distance, and so the only length that is of interest after any
//! other move. That takes a single round of search for each.

use super::notes::cause;
use super::question::{in_turn, verify};
use crate::request::Stop;
use crate::search::shortest::prove;
use crate::search::{Focus, Outcome, Task};
use crate::{Error, Metric, Move, Solution, Status};

/// What a refusal calls this work.
pub(super) const WORK: &str = "finding every first move";

/// Adds the first moves to a proved `solution`, if the options ask for them.
pub(super) fn add(task: Task, mut solution: Solution) -> Result<Solution, Error> {
    let Some(shortest) = solution.moves.as_deref().filter(|_| task.options.first_moves) else {
        return Ok(solution);
    };
    let mut trial = Trial { task, shortest, nodes: 0, stop: None };
    let mut first_moves = Vec::new();
    for step in Move::ALL {
        if trial.stop.is_none() && trial.starts_with(step)? {
            first_moves.push(step);
        }
    }
    let Trial { nodes, stop, .. } = trial;
    solution.nodes += nodes;
    solution.seconds = task.budget.searched().as_secs_f64();
    match stop {
        None => solution.first_moves = Some(first_moves),
        Some(stop) => {
            solution.status = Status::Limit;
            solution.note = Some(format!("{} before every first move was tried", cause(stop)));
        }
    }
    Ok(solution)
}

struct Trial<'a> {
    task: Task<'a>,
    shortest: &'a [Move],
    nodes: u64,
    stop: Option<Stop>,
}

impl Trial<'_> {
    /// Whether a shortest solution starts with `step`, or with a push of any length that way.
    fn starts_with(&mut self, step: Move) -> Result<bool, Error> {
        let Self { task, shortest, .. } = *self;
        let metric = task.options.metric;
        let Some(rest) = metric.length(shortest).checked_sub(1) else { return Ok(false) };
        if shortest[0] == step {
            return Ok(true);
        }
        // A shortest solution never turns back, nor pushes twice running along one line.
        let (barred, longest) = match metric {
            Metric::Single => (&[step.opposite()][..], 1),
            Metric::Multi => (&[step.opposite(), step][..], usize::MAX),
        };
        let focus = Focus::new(rest..=rest, barred);
        let (mut board, mut push) = (task.start.clone(), Vec::new());
        while push.len() < longest && self.stop.is_none() && board.slide(step).is_some() {
            push.push(step);
            let after = Task { start: &board, best: None, focus, ..task };
            let Outcome { moves, lower_bound, nodes, stop } = in_turn(after, prove)?;
            self.nodes += nodes;
            if let Some(moves) = moves.filter(|moves| metric.length(moves) <= rest) {
                verify(task, &[push, moves].concat(), rest + 1)?;
                return Ok(true);
            }
            self.stop = stop.filter(|_| lower_bound <= rest);
        }
        Ok(false)
    }
}
