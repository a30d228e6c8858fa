//! The `puzzle` program, run as users run it.

mod batch;
mod cache;
mod cases;
mod commands;
mod program;
mod solving;
#[cfg(unix)]
mod stopping;
