//! Answers as people and language models write them: reading, judging and showing the working.
//!
//! A reply's answer is found (`reply`), respelt in plain characters (`latex`, `spelling`), and cut
//! into steps (`lines`). Each expression is read (`parse`) and worked out from the numbers at hand
//! (`evaluate`), while `table` follows which of them are left. With extras or in order, `layout` settles
//! which cards are meant. `judge` puts these together.

mod claim;
mod counts;
mod evaluate;
mod judge;
mod latex;
mod layout;
mod lines;
mod parse;
mod reply;
mod signs;
mod spelling;
mod steps;
mod table;
mod transcript;

#[cfg(feature = "records")]
pub(crate) use claim::claims_no_solution;
pub(crate) use judge::{Fault, Outcome, follow_unfinished, judge};
pub(crate) use layout::Layout;
pub(crate) use reply::find_answer;
pub(crate) use steps::working;
pub use steps::{Step, steps};
