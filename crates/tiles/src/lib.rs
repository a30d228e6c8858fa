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
//! | solve it | [`Solver::solve`], with [`Options`] |
//! | list every shortest solution | [`Solver::all_solutions`] |
//! | check a player's moves | [`Solver::check`] |
//! | make random boards | [`Scrambler`] |
//! | draw a solution | [`Picture`] |
//!
//! Long work takes a [`Watcher`], for which `&()` will do. Nothing here prints, and the crate builds
//! for WebAssembly.

mod all_solutions;
mod board;
mod budget;
mod check;
mod compare;
mod error;
mod goal;
mod heuristic;
mod lanes;
mod moves;
mod notation;
mod notes;
mod options;
mod patterns;
mod picture;
mod read;
mod request;
mod scramble;
mod search;
mod solution;
mod solver;
mod store;
mod tables;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod watcher;

pub use board::{Board, Size};
pub use check::{Check, Verdict};
pub use compare::Comparison;
pub use error::Error;
pub use goal::Goal;
pub use moves::Move;
pub use notation::Notation;
pub use options::{Algorithm, Effort, Heuristic, Metric, Options};
pub use picture::Picture;
pub use read::Reader;
pub use scramble::Scrambler;
pub use solution::{Solution, Status};
pub use solver::Solver;
pub use store::TableFile;
pub use watcher::{Progress, Watcher};
