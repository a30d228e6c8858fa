//! One hand from start to finish: searching it, rating it, and checking the result.

mod audit;
mod check;
pub(crate) mod difficulty;
mod solve;

pub use check::{Check, StepCheck, Verdict, check, check_reply, check_step};
pub use solve::{Closest, Solution, Status, hint, solve};
