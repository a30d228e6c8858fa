//! The entry point: checks a request and hands it to the right search.

mod all_solutions;
mod check;
mod compare;
mod notes;
mod scramble;
mod solution;
mod tables;
pub(crate) mod validate;

use std::path::PathBuf;
use std::time::Duration;

pub use check::{Check, Verdict};
pub use compare::Comparison;
pub use scramble::Scrambler;
pub use solution::{Solution, Status};

use crate::model::goal::{is_solvable, why_unsolvable};
use crate::request::{Budget, Stop};
use crate::search::{self, Outcome, Task};
use crate::solver::notes::why_stopped;
use crate::tables::store::Store;
use crate::{Algorithm, Board, Effort, Error, Heuristic, Metric, Options, Watcher};

/// How long a proof may take by default on 8x2. A random board takes milliseconds, but the hardest
/// would keep the user waiting.
const PATIENCE: Duration = Duration::from_secs(5);
/// On a small board, the anytime search comes within a few moves of the fewest in this time.
const SETTLING_TIME: Duration = Duration::from_millis(100);

/// Solves boards, and keeps the tables that it loads or builds for the next one.
///
/// Share one between threads and calls: it prepares larger tables as the work so far shows that
/// they will repay their cost.
pub struct Solver {
    pub(crate) store: Store,
}

impl Solver {
    /// A solver that keeps its tables in `$PARLOUR_CACHE`, or else in the user's cache folder.
    pub fn new() -> Self {
        Self { store: Store::new(crate::tables::store::default_folder()) }
    }

    /// A solver that keeps its tables in `folder`.
    pub fn with_cache(folder: impl Into<PathBuf>) -> Self {
        Self { store: Store::new(Some(folder.into())) }
    }

    /// A solver that keeps its tables in memory alone.
    pub fn without_cache() -> Self {
        Self { store: Store::new(None) }
    }

    /// Solves `board` while `watcher` follows the work. Fails if the options don't fit the board
    /// or each other, or if a checkpoint can't be used.
    pub fn solve(
        &self,
        board: &Board,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Solution, Error> {
        let goal = options.goal.board(board.size())?;
        validate::check(board.size(), options)?;
        let budget = options.budget(watcher);
        if !is_solvable(board, &goal) {
            return Ok(unsolvable(board, &goal));
        }
        let task = Task { start: board, goal: &goal, options, budget: &budget, store: &self.store };
        Ok(conclude(task, run(task)?))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

fn run(task: Task) -> Result<Outcome, Error> {
    let Options { algorithm, heuristic, effort, ref checkpoint, .. } = *task.options;
    // To name a search, or to ask for it to be resumable, is to ask for that search.
    let is_named =
        algorithm != Algorithm::Auto || heuristic != Heuristic::Auto || checkpoint.is_some();
    let is_quick = search::proof::is_quick(task.start.size());
    let is_mostly_quick = task.start.size().cells() <= 16 && task.options.metric == Metric::Single;
    match (effort, task.budget.time) {
        _ if is_named => prove(task),
        (Effort::Auto, Some(time)) if is_quick || is_mostly_quick => prove_or_settle(task, time),
        (Effort::Auto, None) if is_quick => prove(task),
        (Effort::Auto, None) if is_mostly_quick => prove_or_settle(task, PATIENCE),
        (Effort::Auto | Effort::Fast, _) => Ok(search::anytime::solve(task)),
        (Effort::Optimal, _) => prove(task),
    }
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

/// Searches for a shortest solution until it has one or meets a limit.
pub(crate) fn prove(task: Task) -> Result<Outcome, Error> {
    let Options { algorithm, heuristic, metric, .. } = *task.options;
    Ok(match (algorithm, heuristic, metric) {
        (Algorithm::Auto, Heuristic::Auto | Heuristic::Patterns, Metric::Single) => {
            match &task.options.checkpoint {
                Some(file) => search::proof::solve_resumable(task, file)?,
                None => search::proof::solve(task),
            }
        }
        (Algorithm::Auto, _, Metric::Multi) if search::multi::fits(task.goal.size()) => {
            search::multi::solve(task)
        }
        _ => search::textbook::solve(task).outcome,
    })
}

pub(crate) fn unsolvable(board: &Board, goal: &Board) -> Solution {
    Solution {
        board: board.clone(),
        status: Status::Unsolvable,
        length: None,
        moves: None,
        optimal: false,
        lower_bound: None,
        nodes: 0,
        seconds: 0.0,
        note: Some(why_unsolvable(board, goal)),
        solutions: Vec::new(),
    }
}

pub(crate) fn conclude(task: Task, outcome: Outcome) -> Solution {
    let Outcome { moves, lower_bound, nodes, stop } = outcome;
    let length_of = |moves: &Vec<_>| task.options.metric.length(moves);
    let optimal = moves.as_ref().map(length_of) == Some(lower_bound);
    let moves = moves.filter(|_| optimal || task.options.effort != Effort::Optimal);
    Solution {
        board: task.start.clone(),
        status: if moves.is_some() { Status::Solved } else { Status::Limit },
        length: moves.as_ref().map(length_of),
        note: stop
            .filter(|_| moves.is_none())
            .map(|stop| why_stopped(stop, lower_bound, task.options)),
        moves,
        optimal,
        lower_bound: Some(lower_bound),
        nodes,
        seconds: task.budget.searched().as_secs_f64(),
        solutions: Vec::new(),
    }
}
