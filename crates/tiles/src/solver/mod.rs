//! The entry point: checks a request and hands it to the right search.

mod all_solutions;
mod check;
mod compare;
mod effort;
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
pub use compare::Comparison;
use question::{Question, conclude, in_turn};
pub use review::{Mistake, Review};
pub use scramble::{Mixing, Scrambler, Series};
pub use solution::{Solution, Status};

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
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
