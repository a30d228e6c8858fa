//! Sliding tiles.

use std::path::PathBuf;
use std::sync::Arc;

use parlour_base::records::{self, Row};
use parlour_tiles::{
    Board, Effort, Mixing, Notation, Options, Picture, Reader, Scrambler, Size, Solution, Solver,
    batch,
};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pythonize::pythonize;

use crate::arguments::{self, Object, board_text, optional, text, whole};
use crate::batch::{Batch, Record, Task};
use crate::cluster::{Proof, Prover};
use crate::error::{Error, Result};
use crate::learning::OwnHeuristic;
use crate::process;
use crate::records::{FileRows, Item, Reading};
use crate::watch::{self, Watch};

/// Up to here a search ends sooner than a thread starts.
const QUICK_CELLS: usize = 9;
/// `scramble` makes a list, so it must end somewhere. This is ten million 4x4 boards.
const MAX_SCRAMBLED_CELLS: usize = 160_000_000;
/// Boards are made in groups of about this many cells or steps, with the GIL released for each.
const GROUP_CELLS: usize = 1 << 16;

/// The algorithm, heuristic, weight, optimal, fast, all and first_moves.
type Search<'py> = (Object<'py>, Object<'py>, Object<'py>, bool, bool, bool, bool);

/// A board as a user gave it.
enum Given {
    Text(String),
    Record(Row),
}

/// Checked options, and what is needed to fit them to any board.
#[pyclass(frozen, module = "parlour._native")]
#[derive(Clone)]
pub struct BoardRequest {
    pub reader: Reader,
    reading: Reading,
    #[pyo3(get)]
    goal: String,
    #[pyo3(get)]
    only: Option<String>,
    options: Options,
    all: bool,
    own_heuristic: Option<Arc<OwnHeuristic>>,
}

#[pymethods]
impl BoardRequest {
    #[new]
    #[pyo3(signature = (size, goal, metric, limits = None, search = None, only = None, /, *, column = None))]
    fn new(
        size: &Object,
        goal: &Object,
        metric: &Object,
        limits: Option<(Object, Object, Object)>,
        search: Option<Search>,
        only: Option<Object>,
        column: Option<&str>,
    ) -> Result<Self> {
        let goal = board_text(goal)?.into_owned();
        let reader = Reader::new(optional(size, arguments::size)?, &goal)?;
        let only = only.as_ref().map(arguments::only_text).transpose()?;
        let reader = reader.only(only.as_deref().map(str::parse).transpose()?);
        let reading = Reading::new(batch::schema(&reader), spelled).choose(column)?;
        let mut request = Self {
            reader,
            reading,
            goal,
            only,
            options: Options::default(),
            all: false,
            own_heuristic: None,
        };
        let options = &mut request.options;
        options.metric = text("metric", metric)?.parse()?;
        if let Some((time_limit, memory_limit, threads)) = limits {
            options.time_limit = arguments::time_limit(&time_limit)?;
            options.memory_limit = arguments::memory_limit(&memory_limit)?;
            options.threads = arguments::threads(&threads)?;
        }
        if let Some((algorithm, heuristic, weight, optimal, fast, all, first_moves)) = search {
            options.algorithm = text("algorithm", &algorithm)?.parse()?;
            options.weight = optional(&weight, |weight| {
                weight.extract().map_err(|_| arguments::wrong_type("weight", "a number", weight))
            })?;
            if heuristic.is_callable() {
                request.own_heuristic = Some(Arc::new(OwnHeuristic(heuristic.unbind())));
            } else {
                options.heuristic = text("heuristic", &heuristic)?.parse()?;
            }
            options.effort = match (optimal, fast) {
                (true, true) => return Err(Error::value("choose optimal or fast, not both")),
                (true, false) => Effort::Optimal,
                (false, true) => Effort::Fast,
                (false, false) => Effort::Auto,
            };
            options.first_moves = first_moves;
            request.all = all;
        }
        Ok(request)
    }

    fn rows(&self, file: Py<PyAny>) -> FileRows {
        self.reading.rows(file)
    }

    fn is_named_by(&self, names: &Object) -> Result<bool> {
        self.reading.is_named_by(names)
    }

    /// A board's tiles, width and height. The fields that its result repeats go into `kept`, even
    /// if it can't be read.
    fn read<'py>(
        &self,
        item: &Object<'py>,
        kept: &Bound<'py, PyDict>,
    ) -> Result<(Object<'py>, usize, usize)> {
        let py = item.py();
        let board = match self.given(item, kept)? {
            Given::Text(text) => self.reader.board(&text)?,
            given => self.fit(&given)?.0,
        };
        Ok((pythonize(py, &board.record())?, board.size().width(), board.size().height()))
    }

    fn solve<'py>(&self, board: &Object<'py>, checkpoint: Option<PathBuf>) -> Result<Object<'py>> {
        let py = board.py();
        let kept = PyDict::new(py);
        let (board, mut options) = self.fit(&self.given(board, &kept)?)?;
        options.checkpoint = checkpoint;
        if self.own_heuristic.is_some() {
            // It is then called on the user's own thread, where a debugger and Ctrl-C reach it.
            options.threads = Some(1);
        }
        let search = |solver: &_, watch: &_| self.search(solver, &board, &options, watch);
        let solution = pythonize(py, &run(py, board.size(), &options, search)?)?;
        solution.call_method1("update", (kept,))?;
        Ok(solution)
    }

    fn estimate_proof<'py>(&self, board: &Object<'py>) -> Result<Object<'py>> {
        let (py, kept) = (board.py(), PyDict::new(board.py()));
        let (board, options) = self.fit(&self.given(board, &kept)?)?;
        let estimate =
            |solver: &Solver, watch: &Watch| Ok(solver.estimate_proof(&board, &options, watch)?);
        let estimate = pythonize(py, &run(py, board.size(), &options, estimate)?)?;
        estimate.call_method1("update", (kept,))?;
        Ok(estimate)
    }

    fn proof(&self, board: &Object, checkpoint: Option<PathBuf>) -> Result<Proof> {
        let Prover { board, mut options } = self.prover(board)?;
        options.checkpoint = checkpoint;
        Ok(Proof(parlour_tiles::cluster::Proof::open(board, &options)?))
    }

    fn prover(&self, board: &Object) -> Result<Prover> {
        let (board, options) = self.fit(&self.given(board, &PyDict::new(board.py()))?)?;
        Ok(Prover { board, options })
    }

    fn solve_many(&self, boards: &Object, keep_invalid: bool) -> Result<Batch> {
        let (request, threads) = (Arc::new(self.clone()), thread_count(&self.options));
        Batch::new(boards, self.reading.clone(), threads, keep_invalid, move |board, row| {
            let (request, solver) = (Arc::clone(&request), process::solver(board.py()));
            let (bytes, given) = match row {
                Some(row) => (row.bytes(), Given::Record(row)),
                None => board_text(board).map(|text| (text.len(), Given::Text(text.into())))?,
            };
            Ok(Task {
                // A solution grows faster than its board. A list of all can be long for any.
                weight: (bytes / 64 + 1).pow(2) * if request.all { 64 } else { 1 },
                job: Box::new(move |is_alone, watch| {
                    let (board, mut options) = request.fit(&given)?;
                    if !is_alone {
                        options.threads = Some(1);
                    }
                    Ok(Record::Board(request.search(&solver, &board, &options, watch)?))
                }),
            })
        })
    }

    fn check<'py>(
        &self,
        board: &Object<'py>,
        moves: &Object<'py>,
        notation: &Object<'py>,
        review: bool,
    ) -> Result<Object<'py>> {
        let py = board.py();
        let kept = PyDict::new(py);
        let (board, options) = self.fit(&self.given(board, &kept)?)?;
        let moves = optional(moves, |moves| Ok(text("moves", moves)?.into_owned()))?;
        let notation = text("notation", notation)?.parse()?;
        let check =
            run(py, board.size(), &options, |solver, watch| match (review, moves.as_deref()) {
                (true, Some(moves)) => Ok(solver.review(&board, moves, notation, &options, watch)?),
                (true, None) => Err(Error::value("a review needs the moves that were played")),
                (false, moves) => Ok(solver.check(&board, moves, notation, &options, watch)?),
            })?;
        let check = pythonize(py, &check)?;
        check.call_method1("update", (kept,))?;
        Ok(check)
    }

    fn draw(&self, board: &Object, moves: &str, notation: &str) -> Result<String> {
        let text = Given::Text(board_text(board)?.into());
        board.py().detach(|| {
            let (board, options) = self.fit(&text)?;
            let moves = notation.parse::<Notation>()?.read(&board, moves, options.metric)?;
            Ok(Picture::new(&board, &moves, &options)?.svg())
        })
    }

    fn build_tables(&self, py: Python<'_>) -> Result<bool> {
        let (size, options) = self.without_board()?;
        run(py, size, &options, |solver, watch| Ok(solver.build_tables(size, &options, watch)?))
    }

    /// A list of `make(tiles, width)` for each board or, given a `notation`, of the moves to it.
    fn scramble<'py>(
        &self,
        make: &Object<'py>,
        count: &Object<'py>,
        seed: &Object<'py>,
        mixing: (Object<'py>, Object<'py>, bool),
        notation: &Object<'py>,
    ) -> Result<Bound<'py, PyList>> {
        let (size, options) = self.without_board()?;
        let most = MAX_SCRAMBLED_CELLS / size.cells().max(16);
        let count = whole("count", count, 0, most as u64)? as usize;
        let natural = |name, value| {
            optional(
                value,
                |value| Ok(whole(name, value, 0, Scrambler::MAX_STEPS as u64)? as usize),
            )
        };
        let (steps, distance, unique) = mixing;
        let (steps, distance) = (natural("steps", &steps)?, natural("distance", &distance)?);
        let mixing = match (steps, distance) {
            (Some(_), Some(_)) => return Err(Error::value("give steps or distance, not both")),
            (Some(steps), None) => Mixing::Steps(steps),
            (None, Some(distance)) => Mixing::Distance(distance),
            (None, None) => Mixing::Uniform,
        };
        let notation: Option<Notation> =
            optional(notation, |name| Ok(text("notation", name)?.parse()?))?;
        let (py, goal) = (make.py(), options.goal.board(size)?);
        let mut series =
            Scrambler::new(size, &options.goal, arguments::seed(seed)?)?.series(mixing);
        if unique {
            series = watch::run(py, |watch| Ok(series.unique(count as u64, &options, watch)?))?;
        }
        let (boards, solver) = (PyList::empty(py), process::solver(py));
        while boards.len() < count {
            let mut draw = |solver: &Solver, watch: &Watch| {
                series.draw(solver, &options, watch)?.ok_or_else(|| not_found(mixing))
            };
            let group = if distance.is_some() || notation.is_some() {
                vec![run(py, size, &options, draw)?]
            } else {
                let group = GROUP_CELLS.div_ceil(size.cells() + steps.unwrap_or(0));
                let group = group.min(count - boards.len());
                watch::run(py, |watch| (0..group).map(|_| draw(&solver, watch)).collect())?
            };
            for board in group {
                let Some(notation) = notation else {
                    boards.append(make.call1((pythonize(py, &board.record())?, size.width()))?)?;
                    continue;
                };
                boards.append(run(py, size, &options, |solver, watch| {
                    let moves = series.moves_to(&board, solver, &options, watch)?;
                    let message = "a limit was met before the moves to a board were found";
                    let moves = moves.ok_or_else(|| PyTimeoutError::new_err(message))?;
                    Ok(notation.write(&goal, &moves, options.metric)?)
                })?)?;
            }
            py.check_signals()?;
        }
        Ok(boards)
    }
}

impl BoardRequest {
    fn given(&self, board: &Object, all_kept: &Bound<PyDict>) -> Result<Given> {
        let Some(Item { row, kept }) = self.reading.item(board)? else {
            return Ok(Given::Text(board_text(board)?.into()));
        };
        if let Some(kept) = kept {
            all_kept.update(kept.bind(board.py()).as_mapping())?;
        }
        row.map(Given::Record)
    }

    fn fit(&self, given: &Given) -> Result<(Board, Options)> {
        let mut options = self.options.clone();
        let board;
        (board, options.goal) = match given {
            Given::Text(text) => {
                let board = self.reader.board(text)?;
                let goal = self.reader.goal(board.size())?;
                (board, goal)
            }
            Given::Record(row) => {
                batch::board(&self.reader, &records::Record::read(row, &self.reading.schema))?
            }
        };
        Ok((board, options))
    }

    fn without_board(&self) -> Result<(Size, Options)> {
        let size = self.reader.size();
        Ok((size, self.options_of_size(size)?))
    }

    pub fn options_of_size(&self, size: Size) -> Result<Options> {
        let mut options = self.options.clone();
        options.goal = self.reader.goal(size)?;
        Ok(options)
    }

    /// For work that passes none of a record's other fields on.
    pub fn fit_object(&self, board: &Object) -> Result<(Board, Options)> {
        self.fit(&self.given(board, &PyDict::new(board.py()))?)
    }

    fn search(
        &self,
        solver: &Solver,
        board: &Board,
        options: &Options,
        watch: &Watch,
    ) -> Result<Solution> {
        if let Some(own) = &self.own_heuristic {
            // A list of all needs a proof, so it is refused as one.
            let mut options = options.clone();
            options.effort = if self.all { Effort::Optimal } else { options.effort };
            return own.solve(solver, board, &options, watch);
        }
        let search = if self.all { Solver::solve_all } else { Solver::solve };
        Ok(search(solver, board, options, watch)?)
    }
}

/// A list or an array as people write a board, since a result repeats its record's goal.
fn spelled(board: &Object) -> Result<String> {
    let text = board_text(board)?.trim_end().replace(" /", "/");
    Ok(text.strip_suffix('/').filter(|rows| rows.contains('/')).unwrap_or(&text).into())
}

fn not_found(mixing: Mixing) -> Error {
    let cure = match mixing {
        Mixing::Distance(_) => "the farthest boards are rare, so lower distance",
        _ => "there may not be enough, so lower count",
    };
    PyTimeoutError::new_err(format!("no board was found in time: {cure} or raise time_limit"))
        .into()
}

fn thread_count(options: &Options) -> usize {
    arguments::thread_count(options.threads, options.memory_limit)
}

pub fn run<T: Send>(
    py: Python<'_>,
    size: Size,
    options: &Options,
    work: impl FnOnce(&Solver, &Watch) -> Result<T> + Send,
) -> Result<T> {
    let solver = process::solver(py);
    let work = |watch: &Watch| work(&solver, watch);
    if size.cells() <= QUICK_CELLS || thread_count(options) == 1 {
        watch::run(py, work)
    } else {
        watch::run_beside(py, work)
    }
}
