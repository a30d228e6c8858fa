//! The `puzzle` program, run as users run it.

mod batch;
mod cache;
mod cases;
mod coaching;
mod commands;
mod estimates;
#[cfg(target_os = "linux")]
mod files;
mod goals;
mod learning;
mod limits;
mod pictures;
mod program;
mod solving;
#[cfg(unix)]
mod stopping;
