//! How a program ends.

use std::io;
use std::process::ExitCode;

use super::{interrupt, output, progress};

/// The exit codes of both programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Solved, or the checked answer is right.
    Yes = 0,
    /// No solution, or the checked answer is wrong.
    No = 1,
    /// Bad input or usage, or a file that can't be read or written.
    Invalid = 2,
    /// A limit or Ctrl-C stopped the work.
    Limit = 3,
}

/// Runs a program. An error is printed and exits 2, except that a closed pipe ends it quietly.
pub fn run(program: impl FnOnce() -> anyhow::Result<Exit>) -> ExitCode {
    interrupt::survive_file_size_limit();
    let result = program();
    progress::clear();
    let exit = result.unwrap_or_else(|error| {
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Yes;
        }
        output::error(format_args!("{error:#}"));
        Exit::Invalid
    });
    ExitCode::from(exit as u8)
}
