//! The `make24` program.

mod arguments;
mod batch;
mod deck;
mod hand;
mod mark;
mod prompt;
mod targets;

use std::process::ExitCode;

use anyhow::Result;
use arguments::{Arguments, Command, Format};

use crate::common::{self, Exit};

/// Runs the program on the arguments of this process.
pub fn main() -> ExitCode {
    let Arguments { command, solve } = Arguments::read();
    common::run(|| match command {
        None => answered(solve.format, hand::solve(&solve)),
        Some(Command::Check(arguments)) => answered(arguments.format, hand::check(&arguments)),
        Some(Command::Batch(arguments)) => batch::run(&arguments),
        Some(Command::Deal(arguments)) => deck::deal(&arguments),
        Some(Command::Worksheet(arguments)) => deck::worksheet(&arguments),
        Some(Command::Mark(arguments)) => mark::run(&arguments),
        Some(Command::Census(arguments)) => deck::census(&arguments),
        Some(Command::Completions { shell }) => {
            common::output::print_completions::<Arguments>(shell)
        }
    })
}

fn answered(format: Format, result: Result<Exit>) -> Result<Exit> {
    match format {
        Format::Json => common::output::with_invalid_record(result),
        Format::Text => result,
    }
}
