//! Answers to standard output, and everything else to standard error.
//!
//! Use these in place of `println!` and `eprintln!`, which panic when a pipe closes.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result};
use clap::builder::styling::{AnsiColor, Style};
use serde_json::ser::Formatter;

use super::{Exit, progress};

/// Runs `write` on buffered standard output, and flushes it.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if io::stdout().is_terminal() {
        progress::clear();
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).context("can't write to standard output")
}

/// Prints one line.
pub fn print_line(line: impl Display) -> Result<()> {
    print(|out| writeln!(out, "{line}"))
}

/// Prints `value` as one line of JSON.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(|out| write_json(out, value, false))
}

/// Writes `value` as one line of JSON, with each exact number as a string if asked.
pub fn write_json(
    mut out: impl Write,
    value: &impl serde::Serialize,
    numbers_as_text: bool,
) -> io::Result<()> {
    if numbers_as_text {
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, NumbersAsText))?;
    } else {
        serde_json::to_writer(&mut out, value)?;
    }
    out.write_all(b"\n")
}

/// Quotes the integers that an exact number is written as. Counts and lines are `u64`, and stay.
struct NumbersAsText;

impl Formatter for NumbersAsText {
    fn write_i64<W: Write + ?Sized>(&mut self, out: &mut W, number: i64) -> io::Result<()> {
        write!(out, "\"{number}\"")
    }

    fn write_u128<W: Write + ?Sized>(&mut self, out: &mut W, number: u128) -> io::Result<()> {
        write!(out, "\"{number}\"")
    }
}

/// Prints the script that completes the arguments of `Arguments` in `shell`.
pub fn print_completions<Arguments: clap::CommandFactory>(
    shell: clap_complete::Shell,
) -> Result<Exit> {
    let mut command = Arguments::command();
    let name = command.get_name().to_owned();
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    print(|out| out.write_all(&script))?;
    Ok(Exit::Yes)
}

/// Writes a whole file. If that fails, the old one is kept.
pub fn save(path: &Path, contents: &[u8]) -> Result<()> {
    parlour_base::file::replace(path, contents)
        .with_context(|| format!("can't write {}", path.display()))
}

/// Tells the user something beside the answer.
pub fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

/// Reports trouble that the work survives.
pub fn warning(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

/// Reports a mistake.
pub fn error(message: impl Display) {
    tell("error", AnsiColor::Red, message);
}

fn tell(label: &str, color: AnsiColor, message: impl Display) {
    progress::clear();
    let style = Style::new().bold().fg_color(Some(color.into()));
    // The stream drops the colour off a terminal or under NO_COLOR. A failure has nowhere to go.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

/// Gives a script that asked for JSON a record, even when its input was bad.
pub fn with_invalid_record<T>(result: anyhow::Result<T>) -> anyhow::Result<T> {
    #[derive(serde::Serialize)]
    struct Invalid {
        status: &'static str,
        error: String,
        #[serde(flatten)]
        fields: Option<serde_json::Value>,
    }
    if let Err(error) = &result {
        let fields = error.downcast_ref::<Detailed>().map(|error| error.fields.clone());
        print_json(&Invalid { status: "invalid", error: format!("{error:#}"), fields })?;
    }
    result
}

/// An error that adds fields to the record of [`with_invalid_record`].
#[derive(Debug)]
pub struct Detailed {
    pub message: String,
    pub fields: serde_json::Value,
}

impl Display for Detailed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Detailed {}
