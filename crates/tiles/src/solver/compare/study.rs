//! The searches side by side on many boards, by the length of their solutions.

use serde::{Serialize, Serializer};

use super::{Comparison, Methods, as_text, limited, method_name};
use crate::picture::plot::{Line, Point, plot};
use crate::search::textbook::has_goal_patterns;
use crate::solver::question::Question;
use crate::{Algorithm, Board, Error, Heuristic, Options, Solver, Status, Watcher};

/// Up to here breadth-first search and misplaced tiles finish on every board in a moment.
const MAX_BLIND_CELLS: usize = 10;

/// Sums up comparisons, in memory that doesn't grow with their number.
///
/// ```
/// use parlour_tiles::{Methods, Options, Solver, Study};
///
/// let (solver, mut study) = (Solver::without_cache(), Study::new(Methods::default()));
/// for board in ["1 2 3/4 5 6/0 7 8", "1 2 3/4 0 6/7 5 8"] {
///     study.add(&solver, &board.parse()?, &Options::default(), &())?;
/// }
/// assert!(study.rows().iter().all(|row| (row.length, row.boards) == (Some(2), 2)));
/// # Ok::<(), parlour_tiles::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    methods: Methods,
    /// In the order in which they first ran, each with its sums in place of means.
    sums: Vec<StudyRow>,
    unsolvable: u64,
}

/// How one search fared on the boards of one length. It serializes as a record with these fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StudyRow {
    /// The length of a shortest solution. `None` gathers the boards for which none was proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// The search.
    #[serde(serialize_with = "as_text")]
    pub algorithm: Algorithm,
    /// What guided it. Breadth-first search has none.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "some_text")]
    pub heuristic: Option<Heuristic>,
    /// The weight of weighted A*.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// The boards that it ran on.
    pub boards: u64,
    /// Those on which it met a limit. They count with the work done by then, so that the means
    /// are too low.
    pub limited: u64,
    /// The mean of the nodes generated.
    pub nodes: f64,
    /// The mean of the nodes expanded.
    pub expanded: f64,
    /// The effective branching factor: the *b* for which *b + b² + … + b^length* is `nodes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branching_factor: Option<f64>,
    /// The mean length of the solutions that it found, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<f64>,
    /// The mean time spent searching.
    pub seconds: f64,
}

fn some_text<S: Serializer>(heuristic: &Option<Heuristic>, to: S) -> Result<S::Ok, S::Error> {
    heuristic.map(|heuristic| heuristic.to_string()).serialize(to)
}

impl Study {
    /// A study of no boards yet. If `methods` leave the choice open, boards of up to 10 cells also
    /// get breadth-first search and misplaced tiles.
    pub fn new(methods: Methods) -> Self {
        Self { methods, sums: Vec::new(), unsolvable: 0 }
    }

    /// Runs each search on `board`, as [`Solver::compare_methods`] does, and says whether any solved
    /// it. If none proves its length, IDA* with the best heuristic tries to. A board whose searches
    /// `watcher` cancels is left out.
    pub fn add(
        &mut self,
        solver: &Solver,
        board: &Board,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Status, Error> {
        let is_small = board.size().cells() <= MAX_BLIND_CELLS;
        let results = solver.run_methods(board, &self.methods, is_small, options, watcher)?;
        if results.iter().any(|result| result.status == Status::Unsolvable) {
            self.unsolvable += 1;
            return Ok(Status::Unsolvable);
        }
        let length = match results.iter().find(|result| result.length == result.lower_bound) {
            Some(proof) => proof.length,
            None => shortest(solver, board, &results, options, watcher)?,
        };
        if watcher.cancelled() {
            return Ok(Status::Limit);
        }
        results.iter().for_each(|result| self.count(length, result));
        let is_solved = results.iter().any(|result| result.status == Status::Solved);
        Ok(if is_solved { Status::Solved } else { Status::Limit })
    }

    fn count(&mut self, length: Option<usize>, result: &Comparison) {
        let Comparison { algorithm, weight, .. } = *result;
        let heuristic = (algorithm != Algorithm::Bfs).then_some(result.heuristic);
        let is_its =
            |row: &StudyRow| (row.length, row.method()) == (length, (algorithm, heuristic, weight));
        let place = self.sums.iter().position(is_its).unwrap_or_else(|| {
            let (boards, limited, nodes, expanded, branching_factor, found, seconds) =
                Default::default();
            self.sums.push(StudyRow {
                length,
                algorithm,
                heuristic,
                weight,
                boards,
                limited,
                nodes,
                expanded,
                branching_factor,
                found,
                seconds,
            });
            self.sums.len() - 1
        });
        let sum = &mut self.sums[place];
        sum.boards += 1;
        sum.nodes += result.nodes as f64;
        sum.expanded += result.expanded as f64;
        sum.seconds += result.seconds;
        match result.length {
            Some(length) => *sum.found.get_or_insert(0.0) += length as f64,
            None => sum.limited += 1,
        }
    }

    /// The boards that had no solution, and so are in no row.
    pub fn unsolvable(&self) -> u64 {
        self.unsolvable
    }

    /// A row for each length and search, shortest first.
    pub fn rows(&self) -> Vec<StudyRow> {
        let mean = |sum: &StudyRow| {
            let boards = sum.boards as f64;
            let nodes = sum.nodes / boards;
            StudyRow {
                nodes,
                expanded: sum.expanded / boards,
                branching_factor: sum.length.and_then(|length| branching_factor(nodes, length)),
                found: sum.found.map(|found| found / (sum.boards - sum.limited) as f64),
                seconds: sum.seconds / boards,
                ..sum.clone()
            }
        };
        let mut rows: Vec<_> = self.sums.iter().map(mean).collect();
        rows.sort_by_key(|row| row.length.unwrap_or(usize::MAX));
        rows
    }

    /// A self-contained SVG of each search's mean nodes generated, on a log scale, against length.
    pub fn svg(&self) -> String {
        let mut lines: Vec<Line> = Vec::new();
        for row in self.rows() {
            let Some(length) = row.length.filter(|_| row.nodes >= 1.0) else { continue };
            let name = method_name(row.algorithm, row.heuristic, row.weight);
            let point = Point { length, nodes: row.nodes, is_cut_short: row.limited > 0 };
            match lines.iter_mut().find(|line| line.name == name) {
                Some(line) => line.points.push(point),
                None => {
                    let StudyRow { algorithm, heuristic, .. } = row;
                    lines.push(Line { name, algorithm, heuristic, points: vec![point] });
                }
            }
        }
        plot(&lines)
    }
}

impl StudyRow {
    fn method(&self) -> (Algorithm, Option<Heuristic>, Option<f64>) {
        (self.algorithm, self.heuristic, self.weight)
    }
}

/// The length that the best textbook search proves, unless it is among those `tried`. The fastest
/// search would climb to larger tables, and so change the counts of the boards that follow.
fn shortest(
    solver: &Solver,
    board: &Board,
    tried: &[Comparison],
    options: &Options,
    watcher: &dyn Watcher,
) -> Result<Option<usize>, Error> {
    let (algorithm, heuristic) = (Algorithm::IdaStar, Heuristic::Auto);
    let options = &Options { algorithm, heuristic, weight: None, ..limited(options)? };
    let question = Question::new(&solver.store, board, options, watcher)?;
    let best = if has_goal_patterns(question.task().goal, options.metric) {
        Heuristic::Patterns
    } else {
        Heuristic::LinearConflict
    };
    if tried.iter().any(|it| it.algorithm == algorithm && [best, heuristic].contains(&it.heuristic))
    {
        return Ok(None);
    }
    Ok(super::measure(&question, options)?.length)
}

/// By bisection, since the sum rises with the factor.
fn branching_factor(nodes: f64, length: usize) -> Option<f64> {
    let tree = |factor: f64| (0..length).fold(0.0, |below, _| factor * (1.0 + below));
    let (mut low, mut high) = (0.0, nodes);
    for _ in 0..100 {
        let middle = (low + high) / 2.0;
        *if tree(middle) < nodes { &mut low } else { &mut high } = middle;
    }
    (length > 0).then_some(high)
}
