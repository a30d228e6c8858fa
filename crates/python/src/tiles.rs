//! Sliding tiles.

use std::path::PathBuf;
use std::sync::Arc;

use parlour_tiles::{
    Board, Effort, Notation, Options, Picture, Reader, Scrambler, Size, Solution, Solver,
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

/// The algorithm, heuristic, optimal, fast and all.
type Search<'py> = (Object<'py>, Object<'py>, bool, bool, bool);

/// Checked options, and what is needed to fit them to any board.
#[pyclass(frozen, module = "parlour._native")]
#[derive(Clone)]
pub struct BoardRequest {
    reader: Reader,
    #[pyo3(get)]
    goal: String,
    options: Options,
    all: bool,
}

#[pymethods]
impl BoardRequest {
    #[new]
    #[pyo3(signature = (size, goal, metric, limits = None, search = None, /))]
    fn new(
        size: &Object,
        goal: &Object,
        metric: &Object,
        limits: Option<(Object, Object, Object)>,
        search: Option<Search>,
    ) -> Result<Self> {
        let goal = board_text(goal)?.into_owned();
        let reader = Reader::new(optional(size, arguments::size)?, &goal)?;
        let mut request = Self { reader, goal, options: Options::default(), all: false };
        let options = &mut request.options;
        options.metric = text("metric", metric)?.parse()?;
        if let Some((time_limit, memory_limit, threads)) = limits {
            options.time_limit = arguments::time_limit(&time_limit)?;
            options.memory_limit = arguments::memory_limit(&memory_limit)?;
            options.threads = arguments::threads(&threads)?;
        }
        if let Some((algorithm, heuristic, optimal, fast, all)) = search {
            options.algorithm = text("algorithm", &algorithm)?.parse()?;
            options.heuristic = text("heuristic", &heuristic)?.parse()?;
            options.effort = match (optimal, fast) {
                (true, true) => return Err(Error::value("choose optimal or fast, not both")),
                (true, false) => Effort::Optimal,
                (false, true) => Effort::Fast,
                (false, false) => Effort::Auto,
            };
            request.all = all;
        }
        Ok(request)
    }

    /// A board's tiles, width and height. A `listed` one may follow its number in a file.
    fn read(&self, board: &Object, listed: bool) -> Result<(Vec<u16>, usize, usize)> {
        let parse = if listed { Reader::listed_board } else { Reader::board };
        let board = parse(&self.reader, &board_text(board)?)?;
        Ok((board.tiles().to_vec(), board.size().width(), board.size().height()))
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
    ) -> Result<Object<'py>> {
        let py = board.py();
        let (board, options) = self.fit(&board_text(board)?)?;
        let moves = optional(moves, |moves| Ok(text("moves", moves)?.into_owned()))?;
        let notation = text("notation", notation)?.parse()?;
        let check = run(py, board.size(), &options, |solver, watch| {
            Ok(solver.check(&board, moves.as_deref(), notation, &options, watch)?)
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

    /// A list of `make(tiles, width)` for each board.
    fn scramble<'py>(
        &self,
        make: &Object<'py>,
        count: &Object<'py>,
        seed: &Object<'py>,
        steps: &Object<'py>,
        distance: &Object<'py>,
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
        let (steps, distance) = (natural("steps", steps)?, natural("distance", distance)?);
        if steps.is_some() && distance.is_some() {
            return Err(Error::value("give steps or distance, not both"));
        }
        let mut scrambler = Scrambler::new(size, &options.goal, arguments::seed(seed)?)?;
        let py = make.py();
        let boards = PyList::empty(py);
        while boards.len() < count {
            let group = if let Some(distance) = distance {
                let board = run(py, size, &options, |solver, watch| {
                    Ok(scrambler.at_distance(distance, solver, &options, watch)?)
                })?;
                let message = "no board was found in time: the farthest boards are rare, so lower \
                               distance or raise time_limit";
                vec![board.ok_or_else(|| PyTimeoutError::new_err(message))?]
            } else {
                let group = GROUP_CELLS.div_ceil(size.cells() + steps.unwrap_or(0));
                let group = group.min(count - boards.len());
                watch::run(py, |watch| {
                    let next = |_| match steps {
                        Some(steps) => scrambler.walk_watched(steps, watch).transpose(),
                        None => Some(Ok(scrambler.uniform())),
                    };
                    (0..group).map_while(next).map(|board| Ok(board?)).collect()
                })?
            };
            for board in group {
                boards.append(make.call1((board.tiles(), size.width()))?)?;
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
