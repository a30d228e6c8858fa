//! The `puzzle` program: sliding-tile puzzles from the command line.

mod args;
mod batch;
mod check;
mod commands;
mod compare;
mod estimate;
mod explain;
mod picture;
mod render;
mod request;
mod scramble;
mod solve;
mod tables;
mod text;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use crate::common;
use commands::{Arguments, Command};

/// Runs the program on the arguments of this process.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse_from(std::env::args_os().map(shield_board));
    common::run(|| match &arguments.command {
        None => solve::run(&arguments.solve),
        Some(Command::Batch(arguments)) => batch::run(arguments),
        Some(Command::Scramble(arguments)) => scramble::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Explain(arguments)) => explain::run(arguments),
        Some(Command::Compare(arguments)) => compare::run(arguments),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Tables(arguments)) => tables::run(arguments),
        Some(Command::Completions { shell }) => {
            common::output::print_completions::<Arguments>(*shell)
        }
    })
}

/// Keeps a board that starts with a blank of `-1`, as `-1,0,1,2` does, from being taken for flags.
fn shield_board(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with("-1") && text.parse::<f64>().is_err() => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}
