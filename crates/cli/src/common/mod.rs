//! What both programs share. Each includes it as a module, so the package exports no Rust API.

#![allow(dead_code, unused_imports, reason = "each program uses a part")]

pub mod batch;
mod exit;
pub mod input;
pub mod interrupt;
pub mod limits;
pub mod output;
pub mod progress;

pub use exit::{Exit, run};
pub use limits::Limits;
