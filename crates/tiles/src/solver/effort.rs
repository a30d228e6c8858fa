//! Chooses between a proof and a quick solution.

use std::time::Duration;

use crate::model::fitted_goal::FittedGoal;
use crate::request::{Budget, Stop};
use crate::search::shortest::prove;
use crate::search::{self, Outcome, Task};
use crate::{Algorithm, Effort, Error, Heuristic, Metric, Options};

/// How long a proof may take by default on 8x2. A random board takes milliseconds, but the hardest
/// would keep the user waiting.
const PATIENCE: Duration = Duration::from_secs(5);
/// On any frame, a goal that tells no more than 2 to this power of boards apart is mostly quick.
const QUICK_LOG_BOARDS: f64 = 27.0;
/// On a small board, the anytime search comes within a few moves of the fewest in this time.
const SETTLING_TIME: Duration = Duration::from_millis(100);

pub(super) fn run(task: Task) -> Result<Outcome, Error> {
    let Options { heuristic, effort, ref checkpoint, .. } = *task.options;
    let algorithm = task.options.named_algorithm();
    // To name a search, or to ask for it to be resumable, is to ask for that search.
    let is_named =
        algorithm != Algorithm::Auto || heuristic != Heuristic::Auto || checkpoint.is_some();
    let is_quick = search::proof::is_quick(task.start.size());
    let is_mostly_quick = task.start.size().cells() <= 16 && task.options.metric == Metric::Single
        || asks_little(task.goal);
    match (effort, task.budget.time) {
        _ if is_named => prove(task),
        (Effort::Auto, Some(time)) if is_quick || is_mostly_quick => {
            prove_or_settle(task, time.saturating_sub(task.budget.elapsed()))
        }
        (Effort::Auto, None) if is_quick => prove(task),
        (Effort::Auto, None) if is_mostly_quick => prove_or_settle(task, PATIENCE),
        (Effort::Auto | Effort::Fast, _) => Ok(search::anytime::solve(task)),
        (Effort::Optimal, _) => prove(task),
    }
}

/// Whether `goal` is mostly quick to prove, however large its frame.
pub(super) fn asks_little(goal: &FittedGoal) -> bool {
    goal.loose().is_some_and(|goal| goal.log_boards() <= QUICK_LOG_BOARDS)
}

/// Tries for a proof, but keeps the end of `time` for a solution without one.
fn prove_or_settle(task: Task, time: Duration) -> Result<Outcome, Error> {
    let Budget { memory, watcher, .. } = *task.budget;
    let for_proof = time - (time / 10).min(SETTLING_TIME);
    let proof =
        task.budget.lend(for_proof, memory, watcher, |budget| prove(Task { budget, ..task }))?;
    if proof.stop != Some(Stop::Time) {
        return Ok(proof);
    }
    let settled = search::anytime::solve(task);
    let lower_bound = settled.lower_bound.max(proof.lower_bound);
    Ok(Outcome { lower_bound, nodes: settled.nodes + proof.nodes, ..settled })
}
