//! The textbook searches and their heuristics, side by side.

mod study;

use std::time::Duration;

use serde::{Serialize, Serializer};
pub use study::{Study, StudyRow};

use super::question::Question;
use super::validate;
use crate::model::fitted_goal::FittedGoal;
use crate::search::{Measured, textbook};
use crate::{Algorithm, Board, Effort, Error, Heuristic, Metric, Options, Solver, Status, Watcher};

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
    /// The weight of weighted A*.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// How it ended.
    #[serde(serialize_with = "as_text")]
    pub status: Status,
    /// The length of its solution, which is a shortest unless the search is greedy or weighted.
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

/// The searches to compare: each algorithm with each heuristic. Where a list is empty or holds only
/// `Auto`, the choice in the options stands, or else the usual ones.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Methods {
    /// A weight in the options applies to A* among them.
    pub algorithms: Vec<Algorithm>,
    /// Breadth-first search takes none of them.
    pub heuristics: Vec<Heuristic>,
}

/// A search as a lecturer would name it.
pub(super) fn method_name(
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    weight: Option<f64>,
) -> String {
    let search = match (algorithm, weight) {
        (Algorithm::Bfs, _) => "Breadth-first search".into(),
        (Algorithm::Greedy, _) => "Greedy search".into(),
        (Algorithm::IdaStar, _) => "IDA*".into(),
        (_, Some(weight)) => format!("A* of weight {weight}"),
        (_, None) => "A*".into(),
    };
    match heuristic {
        None | Some(Heuristic::Auto) => search,
        Some(heuristic) => format!("{search} with {heuristic}"),
    }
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
        self.compare_methods(board, &Methods::default(), options, watcher)
    }

    /// Like [`Solver::compare`], for several algorithms and heuristics of your choice.
    pub fn compare_methods(
        &self,
        board: &Board,
        methods: &Methods,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Vec<Comparison>, Error> {
        self.run_methods(board, methods, false, options, watcher)
    }

    /// The usual searches may come `with_slowest`: breadth-first, and misplaced tiles.
    fn run_methods(
        &self,
        board: &Board,
        methods: &Methods,
        with_slowest: bool,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Vec<Comparison>, Error> {
        use {
            Algorithm::{AStar, Bfs, IdaStar},
            Heuristic::{Auto, LinearConflict, Manhattan, Misplaced, Patterns},
        };
        let options = &limited(options)?;
        let algorithms = chosen(&methods.algorithms, options.algorithm);
        let heuristics = chosen(&methods.heuristics, options.heuristic);
        let algorithms = algorithms.unwrap_or_else(|| match options.weight {
            Some(_) => vec![AStar],
            None if with_slowest && heuristics.is_none() => vec![Bfs, AStar, IdaStar],
            None => vec![AStar, IdaStar],
        });
        let has_patterns =
            textbook::has_goal_patterns(&FittedGoal::new(&options.goal, board)?, options.metric);
        let usual = |algorithm| match options.metric {
            Metric::Single => {
                let slowest = (with_slowest && algorithm == AStar).then_some(Misplaced);
                slowest
                    .into_iter()
                    .chain([Manhattan, LinearConflict])
                    .chain(has_patterns.then_some(Patterns))
                    .collect()
            }
            Metric::Multi => vec![if has_patterns { Patterns } else { Auto }],
        };
        // A choice that suits no search is passed on, to be refused.
        let is_shared = algorithms.len() > 1;
        let mut searches = Vec::new();
        for &algorithm in &algorithms {
            let heuristics = match &heuristics {
                Some(chosen) if algorithm != Bfs || !is_shared => chosen.clone(),
                _ if algorithm == Bfs => vec![Auto],
                _ => usual(algorithm),
            };
            let weight =
                options.weight.filter(|_| algorithm == AStar || !algorithms.contains(&AStar));
            for heuristic in heuristics {
                searches.push(Options { algorithm, heuristic, weight, ..options.clone() });
            }
        }
        searches.iter().try_for_each(|options| validate::check(board.size(), options))?;
        let run = |options| measure(&Question::new(&self.store, board, options, watcher)?, options);
        searches.iter().map(run).collect()
    }
}

/// `options` as they apply to each search.
fn limited(options: &Options) -> Result<Options, Error> {
    let options = validate::for_proofs(options, "a comparison")?;
    let time_limit = options.time_limit.or(Some(DEFAULT_TIME_LIMIT));
    Ok(Options { time_limit, effort: Effort::Auto, ..options })
}

/// Those `listed`, each once, or else the one `named`. `Auto` is no choice.
fn chosen<T: Copy + Default + PartialEq>(listed: &[T], named: T) -> Option<Vec<T>> {
    let mut chosen = Vec::new();
    for &choice in listed {
        if choice != T::default() && !chosen.contains(&choice) {
            chosen.push(choice);
        }
    }
    if chosen.is_empty() { (named != T::default()).then(|| vec![named]) } else { Some(chosen) }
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
        weight: options.weight,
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
