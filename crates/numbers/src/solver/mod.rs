//! One hand from start to finish: searching it, rating it, and checking the result.

mod audit;
pub(crate) mod difficulty;
mod solve;

pub use solve::{Closest, Solution, Status, hint, solve};
