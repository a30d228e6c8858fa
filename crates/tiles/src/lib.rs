//! Sliding-tile puzzles: shortest solutions where they can be proved, short ones elsewhere.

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
