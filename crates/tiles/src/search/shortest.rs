//! Chooses among the searches that prove their solutions.

use super::textbook::Visit;
use super::{Outcome, Task, proof, textbook};
use crate::{Algorithm, Error, Heuristic, Metric, Options};

/// Searches for a shortest solution until it has one or meets a limit.
pub(crate) fn prove(task: Task) -> Result<Outcome, Error> {
    match (task.options.named_algorithm(), task.options.heuristic) {
        (Algorithm::Auto, Heuristic::Auto | Heuristic::Patterns) => proof::solve(task),
        _ => Ok(textbook::solve(task).outcome),
    }
}

/// Hands `visit` every solution of `length` moves, which a search has just shown to be the fewest.
pub(crate) fn visit_all(task: Task, length: usize, visit: Visit) -> Outcome {
    let Options { heuristic, metric, .. } = *task.options;
    let may_use_tables = length > 0 && matches!(heuristic, Heuristic::Auto | Heuristic::Patterns);
    if may_use_tables && !task.goal.is_exact() {
        return proof::visit_all_loose(task, length, visit, visit_all);
    }
    // For single-tile moves the proof skips solutions that have a twin, so it can't list them.
    if may_use_tables
        && metric == Metric::Multi
        && let Some(listed) = proof::visit_all_pushes(task, length, visit)
    {
        return listed;
    }
    textbook::visit_all(task, length, visit)
}
