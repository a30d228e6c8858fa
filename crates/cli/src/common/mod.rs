//! What both programs share.

pub mod batch;
pub mod choice;
mod exit;
pub mod input;
pub mod interrupt;
mod limits;
pub mod output;
pub mod progress;
pub mod quantity;
mod terminal;

pub use exit::{Exit, run};
pub use limits::Limits;
pub use terminal::Terminal;
