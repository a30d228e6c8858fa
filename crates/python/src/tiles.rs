//! Sliding tiles.

use std::path::PathBuf;
use std::sync::Arc;

use parlour_tiles::{
    Board, Effort, Mixing, Notation, Options, Picture, Reader, Scrambler, Size, Solution, Solver,
};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use pythonize::pythonize;

use crate::arguments::{self, Object, board_text, optional, text, whole};
use crate::batch::{Batch, Record, Task};
use crate::error::{Error, Result};
use crate::process;
use crate::watch::{self, Watch};

/// Up to here a search ends sooner than a thread starts.
const QUICK_CELLS: usize = 9;
/// `scramble` makes a list, so it must end somewhere. This is ten million 4x4 boards.
const MAX_SCRAMBLED_CELLS: usize = 160_000_000;
/// Boards are made in groups of about this many cells or steps, with the GIL released for each.
const GROUP_CELLS: usize = 1 << 16;

/// The algorithm, heuristic, optimal, fast, all and first_moves.
type Search<'py> = (Object<'py>, Object<'py>, bool, bool, bool, bool);

/// Checked options, and what is needed to fit them to any board.
#[pyclass(frozen, module = "parlour._native")]
#[derive(Clone)]
pub struct BoardRequest {
    reader: Reader,
    #[pyo3(get)]
    goal: String,
    #[pyo3(get)]
    only: Option<String>,
    options: Options,
    all: bool,
}

#[pymethods]
impl BoardRequest {
    #[new]
    #[pyo3(signature = (size, goal, metric, limits = None, search = None, only = None, /))]
    fn new(
        size: &Object,
        goal: &Object,
        metric: &Object,
        limits: Option<(Object, Object, Object)>,
        search: Option<Search>,
        only: Option<Object>,
    ) -> Result<Self> {
        let goal = board_text(goal)?.into_owned();
        let reader = Reader::new(optional(size, arguments::size)?, &goal)?;
        let only = only.as_ref().map(arguments::only_text).transpose()?;
        let reader = reader.only(only.as_deref().map(str::parse).transpose()?);
        let mut request = Self { reader, goal, only, options: Options::default(), all: false };
        let options = &mut request.options;
        options.metric = text("metric", metric)?.parse()?;
        if let Some((time_limit, memory_limit, threads)) = limits {
            options.time_limit = arguments::time_limit(&time_limit)?;
            options.memory_limit = arguments::memory_limit(&memory_limit)?;
            options.threads = arguments::threads(&threads)?;
        }
        if let Some((algorithm, heuristic, optimal, fast, all, first_moves)) = search {
            options.algorithm = text("algorithm", &algorithm)?.parse()?;
            options.heuristic = text("heuristic", &heuristic)?.parse()?;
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

    /// A board's tiles, width and height. A `listed` one may follow its number in a file.
    fn read<'py>(&self, board: &Object<'py>, listed: bool) -> Result<(Object<'py>, usize, usize)> {
        let py = board.py();
        let parse = if listed { Reader::listed_board } else { Reader::board };
        let board = parse(&self.reader, &board_text(board)?)?;
        Ok((pythonize(py, &board.record())?, board.size().width(), board.size().height()))
    }

    fn solve<'py>(&self, board: &Object<'py>, checkpoint: Option<PathBuf>) -> Result<Object<'py>> {
        let py = board.py();
        let (board, mut options) = self.fit(&board_text(board)?)?;
        options.checkpoint = checkpoint;
        let search = |solver: &_, watch: &_| self.search(solver, &board, &options, watch);
        Ok(pythonize(py, &run(py, board.size(), &options, search)?)?)
    }

    fn solve_many(&self, boards: &Object, keep_invalid: bool) -> Result<Batch> {
        let (request, threads) = (Arc::new(self.clone()), thread_count(&self.options));
        Batch::new(boards, threads, keep_invalid, move |board| {
            let (request, solver) = (Arc::clone(&request), process::solver(board.py()));
            let text = board_text(board)?.into_owned();
            Ok(Task {
                // A solution grows faster than its board. A list of all can be long for any.
                weight: (text.len() / 64 + 1).pow(2) * if request.all { 64 } else { 1 },
                job: Box::new(move |is_alone, watch| {
                    let (board, mut options) = request.fit(&text)?;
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
        let (board, options) = self.fit(&board_text(board)?)?;
        let moves = optional(moves, |moves| Ok(text("moves", moves)?.into_owned()))?;
        let notation = text("notation", notation)?.parse()?;
        let check =
            run(py, board.size(), &options, |solver, watch| match (review, moves.as_deref()) {
                (true, Some(moves)) => Ok(solver.review(&board, moves, notation, &options, watch)?),
                (true, None) => Err(Error::value("a review needs the moves that were played")),
                (false, moves) => Ok(solver.check(&board, moves, notation, &options, watch)?),
            })?;
        Ok(pythonize(py, &check)?)
    }

    fn draw(&self, board: &Object, moves: &str, notation: &str) -> Result<String> {
        let text = board_text(board)?;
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
    fn fit(&self, board: &str) -> Result<(Board, Options)> {
        let board = self.reader.board(board)?;
        let options = self.options_for(board.size())?;
        Ok((board, options))
    }

    fn without_board(&self) -> Result<(Size, Options)> {
        let size = self.reader.size();
        Ok((size, self.options_for(size)?))
    }

    fn options_for(&self, size: Size) -> Result<Options> {
        let mut options = self.options.clone();
        options.goal = self.reader.goal(size)?;
        Ok(options)
    }

    fn search(
        &self,
        solver: &Solver,
        board: &Board,
        options: &Options,
        watch: &Watch,
    ) -> Result<Solution> {
        let search = if self.all { Solver::solve_all } else { Solver::solve };
        Ok(search(solver, board, options, watch)?)
    }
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

fn run<T: Send>(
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
