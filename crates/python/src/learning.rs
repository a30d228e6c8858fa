//! Heuristics, explanations, comparisons and paths.

use std::sync::Mutex;

use parlour_base::threads::lock;
use parlour_tiles::{
    Board, BoardPath, Error as Refusal, Heuristic, Methods, Options, Solution, Solver, Study,
};
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;

use crate::arguments::{Object, as_text, board_text, whole, wrong_type};
use crate::error::{Error, Result};
use crate::tiles::BoardRequest;
use crate::watch::{self, Watch};
use crate::{interrupt, process};

/// A user's function of a board's tiles and width.
pub struct OwnHeuristic(pub Py<PyAny>);

impl OwnHeuristic {
    /// What the function raises ends the search, and is raised in its turn.
    pub fn solve(
        &self,
        solver: &Solver,
        board: &Board,
        options: &Options,
        watch: &Watch,
    ) -> Result<Solution> {
        let guarded = Guarded { watch, raised: Mutex::default() };
        let function = |board: &Board| {
            if lock(&guarded.raised).is_some() {
                return 0.0;
            }
            let ending = || Err(PyRuntimeError::new_err("Python is shutting down").into());
            let value = Python::try_attach(|py| self.value(py, board)).unwrap_or_else(ending);
            value.map_err(|error| *lock(&guarded.raised) = Some(error)).unwrap_or(0.0)
        };
        let solution = solver.solve_with_heuristic(board, &function, options, &guarded);
        let raised = lock(&guarded.raised).take();
        raised.map_or(solution.map_err(Error::from), Err)
    }

    fn value(&self, py: Python<'_>, board: &Board) -> Result<f64> {
        let value =
            self.0.bind(py).call1((pythonize(py, &board.record())?, board.size().width()))?;
        match value.extract::<f64>() {
            Ok(number) if number.is_nan() => {
                Err(Error::value(format!("the heuristic gave nan for {board}")))
            }
            Ok(number) => Ok(number),
            Err(_) => Err(wrong_type("the heuristic's value", "a number", &value)),
        }
    }
}

/// Cancels one search, and not the rest of its batch.
struct Guarded<'a> {
    watch: &'a Watch,
    raised: Mutex<Option<Error>>,
}

impl parlour_tiles::Watcher for Guarded<'_> {
    fn cancelled(&self) -> bool {
        self.watch.is_cancelled() || lock(&self.raised).is_some()
    }
}

/// The value of the request's heuristic, or of each for `auto`, by name.
#[pyfunction]
pub fn estimate<'py>(request: &BoardRequest, board: &Object<'py>) -> Result<Bound<'py, PyDict>> {
    let py = board.py();
    let ((board, options), solver) = (request.fit_object(board)?, process::solver(py));
    let values = watch::run(py, |watch| Ok(solver.heuristic_values(&board, &options, watch)?))?;
    if values.is_empty() && options.heuristic == Heuristic::Patterns {
        let check = solver.check(&board, None, Default::default(), &options, &())?;
        return Err(match check.reason {
            Some(reason) => Error::value(format!("patterns have no value here, since {reason}")),
            None => {
                PyTimeoutError::new_err("a limit was met before the patterns were ready").into()
            }
        });
    }
    let named = PyDict::new(py);
    values
        .iter()
        .try_for_each(|(heuristic, value)| named.set_item(heuristic.to_string(), value))?;
    Ok(named)
}

/// The record, the text and the picture.
#[pyfunction]
pub fn explain<'py>(
    request: &BoardRequest,
    board: &Object<'py>,
    steps: &Object<'py>,
) -> Result<(Object<'py>, String, String)> {
    let (py, steps) = (board.py(), whole("steps", steps, 0, usize::MAX as u64)? as usize);
    let ((board, options), solver) = (request.fit_object(board)?, process::solver(py));
    let explanation = watch::run(py, |watch| Ok(solver.explain(&board, steps, &options, watch)?))?;
    Ok((pythonize(py, &explanation)?, explanation.to_string(), explanation.svg()))
}

/// The rows, the number of unsolvable boards and the plot.
#[pyfunction]
pub fn compare<'py>(
    request: &BoardRequest,
    boards: &Object<'py>,
    algorithms: Vec<String>,
    heuristics: Vec<String>,
) -> Result<(Object<'py>, u64, String)> {
    if as_text(boards).is_some() {
        return Err(wrong_type("a batch", "a list or other iterable", boards));
    }
    let mut methods = Methods::default();
    methods.algorithms =
        algorithms.iter().map(|name| name.parse()).collect::<std::result::Result<_, Refusal>>()?;
    methods.heuristics =
        heuristics.iter().map(|name| name.parse()).collect::<std::result::Result<_, Refusal>>()?;
    let (py, mut study) = (boards.py(), Study::new(methods));
    let solver = process::solver(py);
    for board in boards.try_iter()? {
        let (board, options) = request.fit_object(&board?)?;
        watch::run(py, |watch| Ok(study.add(&solver, &board, &options, watch)?))?;
        interrupt::check(py)?;
    }
    Ok((pythonize(py, &study.rows())?, study.unsolvable(), study.svg()))
}

/// The verdict on a program's output, or on a list of boards. A `notation` asks for a review.
#[pyfunction]
pub fn check_path<'py>(
    request: &BoardRequest,
    path: &Object<'py>,
    board: &Object<'py>,
    notation: Option<&str>,
) -> Result<Object<'py>> {
    let py = path.py();
    let given = (!board.is_none()).then(|| request.fit_object(board)).transpose()?;
    let (board, options) = given.unzip();
    let path = request.reader.path(&path_text(path)?, board.as_ref())?;
    let options = options.map_or_else(|| request.options_of_size(path.size()), Ok)?;
    let notation = notation.map(str::parse).transpose()?;
    let check = crate::tiles::run(py, path.size(), &options, |solver, watch| match notation {
        Some(notation) => Ok(solver.review_path(&path, notation, &options, watch)?),
        None => Ok(solver.check_path(&path, &options, watch)?),
    })?;
    Ok(pythonize(py, &check)?)
}

/// A list has a board a line. It stops once the text is too long to be read.
fn path_text(path: &Object) -> Result<String> {
    if let Some(text) = as_text(path) {
        return Ok(text.into());
    }
    let mut text = String::new();
    for board in
        path.try_iter().map_err(|_| wrong_type("a path", "text or a list of boards", path))?
    {
        text += &board_text(&board?)?;
        text.push('\n');
        if text.len() > BoardPath::MAX_TEXT {
            break;
        }
    }
    Ok(text)
}
