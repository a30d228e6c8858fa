//! The searches of a first course: A* with its relatives, and IDA*. Not a stable interface.
//!
//! [`astar`] and [`idastar`] hold the algorithms. The rest fits them to sliding tiles, and pairs
//! them with the heuristic that the options ask for.

pub mod astar;
pub(crate) mod guide;
pub(crate) mod heuristic;
pub mod idastar;
mod tally;

use std::ops::ControlFlow;

use guide::{Job, with_estimator};
use heuristic::{Blind, Estimator, Given, Patterns, Tables, Working};

use super::{Measured, Outcome, Task};
use crate::model::fitted_goal::FittedGoal;
use crate::model::trace::Step;
use crate::request::Stop;
use crate::tables::ladder::Ladder;
use crate::tables::{additive, alike, loose};
use crate::{Algorithm, Board, Heuristic, Metric, Move, Options, Size};

/// After this many nodes, tables are likely to repay their cost.
const NODES_WITHOUT_TABLES: u64 = 1 << 20;

/// Takes each solution of a list, and may end it.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[Move]) -> ControlFlow<()>;

/// Whether there are pattern tables for `size` in `metric`.
pub(crate) fn has_patterns(size: Size, metric: Metric) -> bool {
    match metric {
        Metric::Single => additive::fits(size),
        Metric::Multi => alike::fits(size),
    }
}

/// Whether there are pattern tables for `goal` in `metric`.
pub(crate) fn has_goal_patterns(goal: &FittedGoal, metric: Metric) -> bool {
    goal.loose().map_or(has_patterns(goal.size(), metric), loose::fits)
}

/// Runs the best-first search that the options ask for, and IDA* if they ask for none.
pub(crate) fn solve(task: Task) -> Measured {
    let measured = match task.options.algorithm {
        Algorithm::Bfs => astar::solve(task, &Blind, |_| false),
        _ => solve_informed(task),
    };
    if task.options.is_unproving() { with_own_bound(task, measured) } else { measured }
}

/// The first `steps` of the best-first search that the options ask for. After them it gives up, with
/// no moves and no stop, at about `max_nodes`.
pub(crate) fn trace(task: Task, steps: usize, max_nodes: u64) -> (Measured, Vec<Step>) {
    let job = Trace { steps, max_nodes };
    let traced = match task.options.algorithm {
        Algorithm::Bfs => Ok(job.run(task, &Blind)),
        _ => with_estimator(task, task.options.heuristic, Tables::Smallest, job),
    };
    let (measured, steps) = traced.unwrap_or_else(|stop| (denied(task, stop), Vec::new()));
    (with_own_bound(task, measured), steps)
}

/// The estimate that `heuristic` gives the start in a [`trace`].
pub(crate) fn value(task: Task, heuristic: Heuristic) -> Result<usize, Stop> {
    with_estimator(task, heuristic, Tables::Smallest, Value)
}

/// How each [`value`] comes about, where that can be shown.
pub(crate) fn working(task: Task, with_patterns: bool) -> Option<Working> {
    let working =
        Working::of(task.start, task.goal).filter(|_| task.options.metric == Metric::Single)?;
    let patterns =
        (with_patterns && task.goal.is_exact()).then(|| Patterns::new(task, Tables::Smallest));
    let patterns = patterns.and_then(Result::ok).map(|patterns| patterns.shares(task.start));
    Some(Working { patterns, ..working })
}

/// Runs a best-first search on a caller's `function`, from which no bound follows.
pub(crate) fn solve_given(task: Task, function: &dyn Fn(&Board) -> f64) -> Measured {
    with_own_bound(task, astar::solve(task, &Given { function, start: task.start }, |_| false))
}

fn solve_informed(task: Task) -> Measured {
    let whole = Solve { max_nodes: u64::MAX };
    let heuristic = task.options.heuristic;
    if heuristic != Heuristic::Auto || !has_goal_patterns(task.goal, task.options.metric) {
        return with_estimator(task, heuristic, Tables::Modest, whole)
            .unwrap_or_else(|stop| denied(task, stop));
    }
    let first = guide::without_tables(task, Solve { max_nodes: NODES_WITHOUT_TABLES });
    if first.outcome.moves.is_some() || first.outcome.stop.is_some() {
        return first;
    }
    let mut second = match with_estimator(task, Heuristic::Patterns, Tables::Modest, whole) {
        Ok(second) => second,
        Err(Stop::Memory) => guide::without_tables(task, whole),
        Err(stop) => denied(task, stop),
    };
    second.outcome.lower_bound = second.outcome.lower_bound.max(first.outcome.lower_bound);
    second.outcome.nodes += first.outcome.nodes;
    second.expanded += first.expanded;
    second.peak_bytes = second.peak_bytes.max(first.peak_bytes);
    second
}

/// Raises the bound of a search that proves little to what is known without a search.
fn with_own_bound(task: Task, mut measured: Measured) -> Measured {
    let (Task { start, goal, options, .. }, bound) = (task, &mut measured.outcome.lower_bound);
    let least = heuristic::lower_bound(start, goal, options.metric).max(*bound);
    *bound = goal.next_length(start, least, options.metric);
    measured
}

/// Hands `visit` every solution of `length` moves, which a search has just shown to be the fewest.
/// Unless a heuristic is named, it uses whichever additive tables that search needed.
pub(crate) fn visit_all(task: Task, length: usize, visit: Visit) -> Outcome {
    let Options { heuristic, metric, .. } = *task.options;
    let may_use_tables = length > 0 && matches!(heuristic, Heuristic::Auto | Heuristic::Patterns);
    let at_hand = metric == Metric::Single
        && task.goal.is_exact()
        && Ladder::<additive::Plan>::of(task.goal, task.store, task.budget)
            .is_ok_and(|ladder| ladder.current().is_some());
    let heuristic = match heuristic {
        _ if may_use_tables && at_hand => Heuristic::Patterns,
        Heuristic::Manhattan => Heuristic::Manhattan,
        _ => Heuristic::Auto,
    };
    let listed = with_estimator(task, heuristic, Tables::Modest, VisitAll { length, visit });
    listed.unwrap_or_else(|stop| denied(task, stop)).outcome
}

/// How a search ends when `stop` denies it its tables.
fn denied(task: Task, stop: Stop) -> Measured {
    let lower_bound = heuristic::lower_bound(task.start, task.goal, task.options.metric);
    let outcome = Outcome { lower_bound, stop: Some(stop), ..Outcome::default() };
    Measured { outcome, ..Measured::default() }
}

#[derive(Clone, Copy)]
struct Solve {
    max_nodes: u64,
}

impl Job for Solve {
    type Output = Measured;

    fn run(self, task: Task, estimator: &impl Estimator) -> Measured {
        let enough = |nodes| nodes >= self.max_nodes;
        match task.options.named_algorithm() {
            Algorithm::Auto | Algorithm::IdaStar => idastar::solve_capped(task, estimator, enough),
            _ => astar::solve(task, estimator, enough),
        }
    }
}

struct Trace {
    steps: usize,
    max_nodes: u64,
}

impl Job for Trace {
    type Output = (Measured, Vec<Step>);

    fn run(self, task: Task, estimator: &impl Estimator) -> Self::Output {
        astar::trace(task, estimator, &|nodes| nodes >= self.max_nodes, self.steps)
    }
}

struct Value;

impl Job for Value {
    type Output = usize;

    fn run(self, task: Task, estimator: &impl Estimator) -> usize {
        estimator.value(&estimator.start(task.start)) as usize
    }
}

struct VisitAll<'a> {
    length: usize,
    visit: Visit<'a>,
}

impl Job for VisitAll<'_> {
    type Output = Measured;

    fn run(self, task: Task, estimator: &impl Estimator) -> Measured {
        idastar::visit_all(task, estimator, self.length, self.visit)
    }
}
