//! Chooses among the searches that prove their solutions.

use super::{Outcome, Task, multi, proof, textbook};
use crate::{Algorithm, Error, Heuristic, Metric, Options};

/// Searches for a shortest solution until it has one or meets a limit.
pub(crate) fn prove(task: Task) -> Result<Outcome, Error> {
    let Options { algorithm, heuristic, metric, .. } = *task.options;
    Ok(match (algorithm, heuristic, metric) {
        (Algorithm::Auto, Heuristic::Auto | Heuristic::Patterns, Metric::Single) => {
            match &task.options.checkpoint {
                Some(file) => proof::solve_resumable(task, file)?,
                None => proof::solve(task),
            }
        }
        (Algorithm::Auto, _, Metric::Multi) if multi::fits(task.goal.size()) => multi::solve(task),
        _ => textbook::solve(task).outcome,
    })
}
