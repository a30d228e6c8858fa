//! One hand from start to finish: searching it, rating it, and checking the result.

mod audit;
mod check;
pub(crate) mod difficulty;
pub(crate) mod limits;
mod solve;
mod targets;

pub use check::{Check, StepCheck, Verdict, check, check_reply, check_step};
pub use solve::{Closest, Solution, Status, hint, solve};
pub use targets::{Coverage, solve_targets};
