//! Pairs a textbook search with the heuristic that the options ask for.

pub(crate) mod astar;
pub(crate) mod heuristic;
pub(crate) mod idastar;

use std::ops::ControlFlow;

use super::{Measured, Outcome, Task};
use crate::request::Stop;
use crate::search::textbook::heuristic::{
    Estimator, LinearConflict, LoosePatterns, Manhattan, Patterns, Pushes, Transport,
};
use crate::tables::ladder::Ladder;
use crate::tables::{additive, alike, loose};
use crate::{Algorithm, Heuristic, Metric, Move, Options, Size};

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

/// Whether there are pattern tables for the task's goal.
fn has_goal_patterns(task: Task) -> bool {
    task.goal.loose().map_or(has_patterns(task.start.size(), task.options.metric), loose::fits)
}

/// Runs A* if the options ask for it, and IDA* otherwise.
pub(crate) fn solve(task: Task) -> Measured {
    let whole = || Job::Solve { max_nodes: u64::MAX };
    let heuristic = task.options.heuristic;
    if heuristic != Heuristic::Auto || !has_goal_patterns(task) {
        return run(task, heuristic, whole()).unwrap_or_else(|stop| without_tables(task, stop));
    }
    let first = run_plain(task, Job::Solve { max_nodes: NODES_WITHOUT_TABLES });
    if first.outcome.moves.is_some() || first.outcome.stop.is_some() {
        return first;
    }
    let mut second = match run(task, Heuristic::Patterns, whole()) {
        Ok(second) => second,
        Err(Stop::Memory) => run_plain(task, whole()),
        Err(stop) => without_tables(task, stop),
    };
    second.outcome.lower_bound = second.outcome.lower_bound.max(first.outcome.lower_bound);
    second.outcome.nodes += first.outcome.nodes;
    second.expanded += first.expanded;
    second.peak_bytes = second.peak_bytes.max(first.peak_bytes);
    second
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
    let listed = run(task, heuristic, Job::VisitAll { length, visit });
    listed.unwrap_or_else(|stop| without_tables(task, stop)).outcome
}

/// How a search ends when `stop` denies it its tables.
fn without_tables(task: Task, stop: Stop) -> Measured {
    let lower_bound =
        crate::search::textbook::heuristic::lower_bound(task.start, task.goal, task.options.metric);
    let outcome = Outcome { lower_bound, stop: Some(stop), ..Outcome::default() };
    Measured { outcome, ..Measured::default() }
}

enum Job<'a> {
    Solve { max_nodes: u64 },
    VisitAll { length: usize, visit: Visit<'a> },
}

impl Job<'_> {
    fn run(self, task: Task, estimator: &impl Estimator) -> Measured {
        match self {
            Self::Solve { max_nodes } if task.options.algorithm == Algorithm::AStar => {
                astar::solve(task, estimator, |nodes| nodes >= max_nodes)
            }
            Self::Solve { max_nodes } => {
                idastar::solve_capped(task, estimator, |nodes| nodes >= max_nodes)
            }
            Self::VisitAll { length, visit } => idastar::visit_all(task, estimator, length, visit),
        }
    }
}

/// Fails if the tables can't be had.
fn run(task: Task, heuristic: Heuristic, job: Job) -> Result<Measured, Stop> {
    if let Some(goal) = task.goal.loose() {
        match (heuristic, task.options.metric) {
            (Heuristic::Manhattan, metric) => {
                return Ok(job.run(task, &Transport::new(goal, metric).without_conflicts()));
            }
            (Heuristic::Patterns, Metric::Single) => {
                return Ok(job.run(task, &LoosePatterns::<false>::new(task, goal)?));
            }
            (Heuristic::Patterns, Metric::Multi) => {
                return Ok(job.run(task, &LoosePatterns::<true>::new(task, goal)?));
            }
            _ => {}
        }
    }
    Ok(match (heuristic, task.options.metric) {
        (Heuristic::Manhattan, _) => job.run(task, &Manhattan::new(task.goal)),
        (Heuristic::Patterns, Metric::Single) => job.run(task, &Patterns::new(task)?),
        (Heuristic::Patterns, Metric::Multi) => job.run(task, &heuristic::Relabellings::new(task)?),
        _ => run_plain(task, job),
    })
}

/// Runs `job` with the best heuristic that needs no table.
fn run_plain(task: Task, job: Job) -> Measured {
    match (task.goal.loose(), task.options.metric) {
        (Some(goal), metric) => job.run(task, &Transport::new(goal, metric)),
        (None, Metric::Single) => job.run(task, &LinearConflict::new(task.goal)),
        (None, Metric::Multi) => job.run(task, &Pushes::new(task.goal)),
    }
}
