//! Answers as people and language models write them: reading, checking and showing the working.

mod check;
mod parse;
mod reply;
mod steps;

pub use check::{Check, Verdict, check, check_reply};
pub use reply::find_answer;
pub(crate) use steps::working;
pub use steps::{Step, steps};
