//! The textbook searches and their heuristics, side by side.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::question::Question;
use super::validate;
use crate::search::{Measured, textbook};
use crate::{
    Algorithm, Board, Effort, Error, Heuristic, Metric, Options, Size, Solver, Status, Watcher,
};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// How one algorithm fared with one heuristic. It serializes as a JSON record with these fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The search that ran.
    #[serde(serialize_with = "as_text")]
    pub algorithm: Algorithm,
    /// The estimate that guided it.
    #[serde(serialize_with = "as_text")]
    pub heuristic: Heuristic,
    /// How it ended.
    #[serde(serialize_with = "as_text")]
    pub status: Status,
    /// The length of a shortest solution, if solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// No solution is shorter than this. An unsolvable board has no bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    /// The nodes generated.
    pub nodes: u64,
    /// The nodes whose successors were generated.
    pub expanded: u64,
    /// The most memory that the search and its tables held at once.
    pub peak_bytes: u64,
    /// The time spent searching, without the loading or building of tables.
    pub seconds: f64,
    /// Why there is no solution, or what stopped the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

fn as_text<S: Serializer>(value: &impl std::fmt::Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

impl Solver {
    /// Solves `board` with A* and then IDA*, under each heuristic that fits its size and the metric.
    ///
    /// Each search has the limits in `options` to itself, and 5 seconds if they set no time. An
    /// algorithm or heuristic chosen there keeps only its own rows.
    pub fn compare(
        &self,
        board: &Board,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Vec<Comparison>, Error> {
        let mut options = validate::for_proofs(options, "a comparison")?;
        options.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
        options.effort = Effort::Auto;
        let algorithms = match options.named_algorithm() {
            Algorithm::Auto => vec![Algorithm::AStar, Algorithm::IdaStar],
            chosen => vec![chosen],
        };
        let mut rows = Vec::new();
        for algorithm in algorithms {
            for heuristic in heuristics(algorithm, board.size(), &options) {
                let options = &Options { algorithm, heuristic, ..options.clone() };
                rows.push(measure(&Question::new(&self.store, board, options, watcher)?, options)?);
            }
        }
        Ok(rows)
    }
}

fn heuristics(algorithm: Algorithm, size: Size, options: &Options) -> Vec<Heuristic> {
    let patterns = textbook::has_patterns(size, options.metric).then_some(Heuristic::Patterns);
    match (options.heuristic, options.metric) {
        (chosen, _) if algorithm == Algorithm::Bfs => vec![chosen],
        (Heuristic::Auto, Metric::Single) => {
            [Heuristic::Manhattan, Heuristic::LinearConflict].into_iter().chain(patterns).collect()
        }
        (Heuristic::Auto, Metric::Multi) => vec![patterns.unwrap_or(Heuristic::Auto)],
        (chosen, _) => vec![chosen],
    }
}

fn measure(question: &Question, options: &Options) -> Result<Comparison, Error> {
    let (mut expanded, mut peak_bytes) = (0, 0);
    let solution = question.answer(|task| {
        let outcome;
        Measured { outcome, expanded, peak_bytes } = textbook::solve(task);
        Ok(outcome)
    })?;
    Ok(Comparison {
        algorithm: options.algorithm,
        heuristic: options.heuristic,
        status: solution.status,
        length: solution.length,
        lower_bound: solution.lower_bound,
        nodes: solution.nodes,
        expanded,
        peak_bytes,
        seconds: solution.seconds,
        note: solution.note,
    })
}
