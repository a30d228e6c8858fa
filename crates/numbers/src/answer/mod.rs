//! Answers as people and language models write them: reading, checking and showing the working.

mod check;
mod parse;
mod reply;
mod steps;

pub use check::{Check, Verdict, check, check_reply};
pub(crate) use steps::working;
pub use steps::{Step, steps};
