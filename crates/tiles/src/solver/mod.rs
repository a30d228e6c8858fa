//! The entry point: checks a request and hands it to the right search.

mod all_solutions;
mod check;
mod check_path;
pub mod cluster;
mod compare;
mod effort;
mod estimate;
mod explain;
mod first_moves;
mod notes;
mod question;
mod review;
mod scramble;
mod solution;
mod tables;
pub(crate) mod validate;

use std::path::PathBuf;

pub use check::{Check, Verdict};
pub use compare::{Comparison, Methods, Study, StudyRow};
pub use estimate::ProofEstimate;
pub use explain::{Ending, Explanation};
use question::{Question, conclude, in_turn};
pub use review::{Mistake, Review};
pub use scramble::{Mixing, Scrambler, Series};
pub use solution::{Solution, Status};

use crate::search::textbook;
use crate::tables::store::Store;
use crate::{Board, Error, Options, Watcher};

/// Solves boards, and keeps the tables that it loads or builds for the next one.
///
/// Share one between threads and calls: it prepares larger tables as the work so far shows that
/// they will repay their cost.
pub struct Solver {
    pub(crate) store: Store,
}

impl Solver {
    /// A solver that keeps its tables in `$PARLOUR_CACHE`, or else in the user's cache folder.
    pub fn new() -> Self {
        Self { store: Store::new(crate::tables::store::default_folder()) }
    }

    /// A solver that keeps its tables in `folder`.
    pub fn with_cache(folder: impl Into<PathBuf>) -> Self {
        Self { store: Store::new(Some(folder.into())) }
    }

    /// A solver that keeps its tables in memory alone.
    pub fn without_cache() -> Self {
        Self { store: Store::new(None) }
    }

    /// Solves `board` while `watcher` follows the work. Fails if the options don't fit the board
    /// or each other, or if a checkpoint can't be used.
    pub fn solve(
        &self,
        board: &Board,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Solution, Error> {
        if options.first_moves {
            let options = validate::for_proofs(options, first_moves::WORK)?;
            return Question::new(&self.store, board, &options, watcher)?.answer_with(|task| {
                first_moves::add(task, conclude(task, in_turn(task, effort::run)?)?)
            });
        }
        Question::new(&self.store, board, options, watcher)?.answer(effort::run)
    }

    /// Solves `board` by A*, guided by your own `heuristic` in place of the one in `options`. A
    /// weight or greedy search applies as usual.
    ///
    /// `heuristic` is called once for each board that is met. Its value is rounded to a thousandth,
    /// and a negative one counts as 0. It may be too high, so the solution is called optimal only
    /// if its length meets a bound of Parlour's own.
    ///
    /// ```
    /// use parlour_tiles::{Board, Options, Solver};
    ///
    /// let blank_to_corner = |board: &Board| (4 - board.blank() / 3 - board.blank() % 3) as f64;
    /// let (board, options) = ("4 1 3/7 2 6/0 5 8".parse()?, Options::default());
    /// let solver = Solver::without_cache();
    /// let solution = solver.solve_with_heuristic(&board, &blank_to_corner, &options, &())?;
    /// assert_eq!(solution.length, Some(6));
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn solve_with_heuristic(
        &self,
        board: &Board,
        heuristic: &dyn Fn(&Board) -> f64,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Solution, Error> {
        let options = validate::for_own_heuristic(options)?;
        Question::new(&self.store, board, &options, watcher)?
            .answer(|task| Ok(textbook::solve_given(task, heuristic).outcome))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
