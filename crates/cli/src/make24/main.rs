//! The `make24` program.

#[path = "../common/mod.rs"]
mod common;

fn main() -> std::process::ExitCode {
    common::run(|| anyhow::bail!("no command was given"))
}
