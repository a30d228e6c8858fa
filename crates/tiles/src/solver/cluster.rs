//! One proof on many machines, for a front end that carries its messages. Not a stable interface.
//!
//! `docs/cluster.md` describes the exchange. The values that travel are opaque, and serialize.

use std::time::Duration;

use super::question::{Question, conclude};
use super::validate;
use crate::request::Stop;
use crate::search::Task;
pub use crate::search::proof::Piece;
use crate::search::proof::parts::{self, Tally};
pub use crate::search::proof::parts::{Crew, Failure, Orders, Part, Standing};
use crate::{Board, Error, Options, Solution, Solver, Watcher};

const WORK: &str = "a shared proof";

/// One process's means to work on a proof.
pub struct Worker<'a> {
    /// Keeps the tables between calls.
    pub solver: &'a Solver,
    /// The board, which must be solvable.
    pub board: &'a Board,
    /// The same goal and metric as everywhere else.
    pub options: &'a Options,
    /// May cancel the call.
    pub watcher: &'a dyn Watcher,
}

impl Worker<'_> {
    fn with_task<T, E: From<Error>>(
        &self,
        work: impl FnOnce(Task) -> Result<T, E>,
    ) -> Result<T, E> {
        let options = validate::for_default_proof(self.options, WORK)?;
        let question = Question::new(&self.solver.store, self.board, &options, self.watcher)?;
        work(
            question
                .solvable_task()
                .map_err(|_| Error::Internal("the board has no solution".into()))?,
        )
    }

    /// Runs `work` again in its turn if other calls in this process held the memory.
    fn in_turn<T>(&self, work: impl Fn(Task) -> Result<T, Failure>) -> Result<T, Failure> {
        let lacked_memory = |result: &_| matches!(result, Err(Failure::Stopped(Stop::Memory)));
        self.with_task(|task| task.budget.in_turn(|| work(task), lacked_memory))
    }

    /// Searches until the proof is done or has a round to share, and plans the next pass.
    pub fn lead(&self, standing: &Standing, crew: Crew) -> Result<Standing, Failure> {
        self.in_turn(|task| parts::lead(task, standing, crew))
    }

    /// Fills one of `count` shares of the pass's filter.
    pub fn fill(
        &self,
        orders: &Orders,
        index: u32,
        count: u32,
    ) -> Result<(Piece, Vec<u8>), Failure> {
        self.in_turn(|task| parts::fill(task, orders, index, count))
    }

    /// Searches `part` for about `time`, and gives its report.
    pub fn search(
        &self,
        orders: &Orders,
        filter: Option<(&Piece, &[u8])>,
        part: &Part,
        time: Duration,
    ) -> Result<Part, Failure> {
        self.in_turn(|task| parts::search(task, orders, filter, part, time))
    }
}

/// The account of a proof, which the process that hands out the work keeps. It needs no tables.
pub struct Proof {
    solver: Solver,
    board: Board,
    options: Options,
    /// Or else the result for a board that has no solution.
    tally: Result<Tally, Box<Solution>>,
}

impl Proof {
    /// Resumes from the options' checkpoint, if that exists.
    pub fn open(board: Board, options: &Options) -> Result<Self, Error> {
        let (solver, options) =
            (Solver::without_cache(), validate::for_default_proof(options, WORK)?);
        let tally = match Question::new(&solver.store, &board, &options, &())?.solvable_task() {
            Ok(task) => Ok(Tally::open(task)?),
            Err(unsolvable) => Err(unsolvable),
        };
        Ok(Self { solver, board, options, tally })
    }

    fn with<T>(
        &mut self,
        work: impl FnOnce(&mut Tally, Task) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Self { solver, board, options, tally } = self;
        let tally =
            tally.as_mut().map_err(|_| Error::Internal("the board has no solution".into()))?;
        Worker { solver, board, options, watcher: &() }.with_task(|task| work(tally, task))
    }

    /// Whether there is nothing left to prove.
    pub fn is_done(&mut self) -> bool {
        self.with(|tally, task| Ok(tally.is_done(task))).unwrap_or(true)
    }

    /// What a worker needs to [lead](Worker::lead).
    pub fn standing(&mut self) -> Result<Standing, Error> {
        self.with(|tally, task| Ok(tally.standing(task)))
    }

    /// Begins the pass that the leader planned.
    pub fn begin(&mut self, standing: Standing) -> Result<Orders, Error> {
        self.with(|tally, task| tally.begin(task, standing).cloned())
    }

    /// Whether the pass still has parts that aren't in.
    pub fn is_in_pass(&self) -> bool {
        self.tally.as_ref().is_ok_and(Tally::is_in_pass)
    }

    /// Parts to search, so that up to `wanted` are out. Each must be reported.
    pub fn deal(&mut self, wanted: usize) -> Result<Vec<Part>, Error> {
        self.with(|tally, task| Ok(tally.deal(task, wanted)))
    }

    /// Takes in a part's report. To give one twice does no harm.
    pub fn report(&mut self, part: &Part) -> Result<(), Error> {
        self.with(|tally, task| tally.report(task, part))
    }

    /// Writes the checkpoint, if the options name one.
    pub fn save(&mut self) -> Result<(), Error> {
        if self.tally.is_err() { Ok(()) } else { self.with(|tally, task| tally.save(task)) }
    }

    /// The result after `seconds`. If the proof isn't done, that is put down to the time limit.
    pub fn result(&mut self, seconds: f64) -> Result<Solution, Error> {
        if let Err(unsolvable) = &self.tally {
            return Ok(Solution::clone(unsolvable));
        }
        let solution = self.with(|tally, task| conclude(task, tally.outcome(task, Stop::Time)))?;
        Ok(Solution { seconds, ..solution })
    }
}
