//! Sliding-tile puzzles: shortest solutions where they can be proved, short ones elsewhere.
//!
//! ```
//! use parlour_tiles::{Board, Goal, Metric, Options, Solver, Status};
//!
//! // `Solver::new()` also keeps its tables on disk, for the next process.
//! let solver = Solver::without_cache();
//! let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
//! let mut options = Options::default();
//! let solution = solver.solve(&board, &options, &())?;
//! assert_eq!((solution.length, solution.optimal), (Some(2), true));
//!
//! options.metric = Metric::Multi;
//! assert_eq!(solver.solve(&board, &options, &())?.length, Some(1));
//! options.goal = Goal::Snail;
//! assert_eq!(solver.solve(&board, &options, &())?.status, Status::Unsolvable);
//! # Ok::<(), parlour_tiles::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read a board | [`Board::parse`], or a [`Reader`] beside a goal |
//! | make tiles alike, or ask for only some | [`Board::labelled`], [`Goal::labelled`], [`Goal::only`] |
//! | solve it | [`Solver::solve`], with [`Options`] |
//! | learn how long a proof would take | [`Solver::estimate_proof`] |
//! | list every shortest solution | [`Solver::all_solutions`] |
//! | check a player's moves | [`Solver::check`], or [`Solver::review`] to see where they lost |
//! | check a program's list of boards | [`Reader::path`], then [`Solver::check_path`] |
//! | watch A* at work, or compare heuristics | [`Solver::explain`], [`Solver::compare`], [`Study`] |
//! | make random boards | [`Scrambler`], and its [`Series`] |
//! | draw a solution | [`Picture`] |
//!
//! Long work takes a [`Watcher`], for which `&()` will do. Nothing here prints, and the crate builds
//! for WebAssembly.

mod lanes;
mod model;
mod picture;
mod request;
mod search;
mod solver;
mod tables;
#[cfg(test)]
mod tests;
mod text;

pub use model::board::{Board, Size};
pub use model::error::Error;
pub use model::goal::Goal;
pub use model::metric::Metric;
pub use model::moves::Move;
pub use model::partial::{Only, Partial};
pub use picture::Picture;
pub use request::choices::{Algorithm, Effort, Heuristic, Notation};
pub use request::options::Options;
pub use request::watcher::{Progress, Watcher};
#[doc(hidden)]
pub use request::wording;
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use search::anytime::rating::training as fitting;
#[doc(hidden)]
pub use search::textbook;
#[doc(hidden)]
pub use solver::cluster;
pub use solver::{
    Check, Comparison, Methods, Mistake, Mixing, ProofEstimate, Review, Scrambler, Series,
    Solution, Solver, Status, Study, StudyRow, Verdict,
};
pub use tables::store::TableFile;
#[cfg(feature = "records")]
#[doc(hidden)]
pub use text::batch;
pub use text::read::{BoardPath, Reader};

/// What [`Solver::explain`] gives.
pub mod explain {
    pub use crate::model::trace::{Cost, Known, Step, Successor};
    pub use crate::search::textbook::heuristic::{Conflict, Label, Share, Working};
    pub use crate::solver::{Ending, Explanation};
}
