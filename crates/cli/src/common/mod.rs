//! What both programs share.

pub mod batch;
mod exit;
pub mod input;
pub mod interrupt;
pub mod limits;
pub mod output;
pub mod progress;

pub use exit::{Exit, run};
pub use limits::Limits;
