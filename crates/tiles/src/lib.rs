//! Sliding-tile puzzles: shortest solutions where they can be proved, short ones elsewhere.

mod all_solutions;
mod board;
mod budget;
mod compare;
mod error;
mod goal;
mod heuristic;
mod lanes;
mod moves;
mod notes;
mod options;
mod patterns;
mod request;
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
pub use compare::Comparison;
pub use error::Error;
pub use goal::Goal;
pub use moves::Move;
pub use options::{Algorithm, Effort, Heuristic, Metric, Options};
pub use solution::{Solution, Status};
pub use solver::Solver;
pub use store::TableFile;
pub use watcher::{Progress, Watcher};
