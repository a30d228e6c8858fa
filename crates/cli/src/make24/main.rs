//! The `make24` program.

mod arguments;
mod batch;
#[path = "../common/mod.rs"]
mod common;
mod deck;
mod hand;
mod prompt;
mod watcher;

use std::process::ExitCode;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    let Arguments { command, solve } = Arguments::read();
    common::run(|| match command {
        None => hand::solve(&solve),
        Some(Command::Check(arguments)) => hand::check(&arguments),
        Some(Command::Batch(arguments)) => batch::run(&arguments),
        Some(Command::Deal(arguments)) => deck::deal(&arguments),
        Some(Command::Worksheet(arguments)) => deck::worksheet(&arguments),
        Some(Command::Census(arguments)) => deck::census(&arguments),
        Some(Command::Completions { shell }) => {
            common::output::print_completions::<Arguments>(shell)
        }
    })
}
