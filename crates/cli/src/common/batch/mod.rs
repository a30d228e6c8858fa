//! Answers a stream of records on several threads, in order and in bounded memory.
//!
//! ```text
//! bytes -> lines -> rows --(queue)--> record -> answer -> encode --(queue)--> standard output
//!      one reading thread                    each worker                     the main thread
//! ```

mod encode;
mod header;
mod lines;
mod queue;
mod record;
mod rows;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::input::Input;
use super::{Exit, interrupt, output, progress};
use encode::Encoder;
use lines::Lines;
use queue::Queue;
pub use record::Record;
use rows::Rows;

/// How a batch is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// JSON Lines
    #[default]
    #[value(alias = "jsonl")]
    Json,
    /// The same fields as columns
    Csv,
}

/// The fields that a program reads and writes.
#[derive(Clone, Debug)]
pub struct Schema {
    /// The names, in lower case and best first, of the field that holds the puzzle. In CSV a series
    /// of numbered columns such as `n1,n2,n3,n4` does as well.
    pub main: &'static [&'static str],
    /// The other fields that the program reads. All the rest pass through.
    pub fields: &'static [&'static str],
    /// The answer's fields as CSV columns, before `line` and `error`. `outer_inner` names a field
    /// of a nested object, and a list is joined by spaces.
    pub columns: Vec<&'static str>,
}

/// Answers each record of the file at `path`, or of standard input for `-`, and catches Ctrl-C.
///
/// `answer` gives something that serializes as a JSON object, with the exit code that it would
/// have had alone. An error makes the record `invalid`.
pub fn run<A: Serialize>(
    path: &Path,
    format: Format,
    schema: Schema,
    threads: usize,
    answer: impl Fn(&Record) -> Result<(A, Exit)> + Sync,
) -> Result<Exit> {
    let input = Input::open(path)?;
    interrupt::catch();
    let print = |bytes: &[u8]| output::print(|out| out.write_all(bytes));
    stream(input, format, schema, threads, answer, print)
}

struct Shared {
    schema: Schema,
    queue: Queue,
    /// Set before the first row is queued, since that row names the leading CSV columns.
    encoder: OnceLock<Encoder>,
}

fn stream<A: Serialize>(
    input: Input,
    format: Format,
    schema: Schema,
    threads: usize,
    answer: impl Fn(&Record) -> Result<(A, Exit)> + Sync,
    print: impl FnMut(&[u8]) -> Result<()>,
) -> Result<Exit> {
    let length = input.length;
    let shared = Arc::new(Shared { schema, queue: Queue::new(threads), encoder: OnceLock::new() });
    // This thread is never joined: after Ctrl-C it may be waiting on a pipe.
    let reader = Arc::clone(&shared);
    thread::Builder::new()
        .spawn(move || reader.queue.close(read(input, format, &reader).err()))
        .context("can't start a thread")?;
    thread::scope(|scope| {
        for started in 0..threads {
            let worker = thread::Builder::new().spawn_scoped(scope, || work(&shared, &answer));
            if worker.is_err() && started > 0 {
                break;
            }
            worker.context("can't start a thread").inspect_err(|_| shared.queue.stop())?;
        }
        write(&shared.queue, length, print).inspect_err(|_| {
            interrupt::raise();
            shared.queue.stop();
        })
    })
}

fn read(input: Input, format: Format, shared: &Shared) -> Result<()> {
    let Shared { schema, queue, encoder } = shared;
    let mut lines = Lines::new(input.reader);
    let mut rows = Rows::new(schema);
    loop {
        let more = lines.read_some(|line| rows.push(line));
        let more = more.with_context(|| format!("can't read {}", input.name))?;
        ensure!(
            !rows.is_document,
            "{} is one JSON document: give a record a line, as `jq -c '.[]'` writes them",
            input.name
        );
        let ready = rows.take(more);
        if encoder.get().is_none() && (!ready.is_empty() || !more) {
            let chosen = Encoder::new(format, schema, rows.header(), ready.first());
            queue.begin_output(encoder.get_or_init(|| chosen).heading());
        }
        if !queue.add(ready) || !more {
            return Ok(());
        }
    }
}

fn work<A: Serialize>(shared: &Shared, answer: impl Fn(&Record) -> Result<(A, Exit)>) {
    shared.queue.serve(|row, alone, bytes| {
        let encoder = shared.encoder.get().expect("it is set before a row is queued");
        let (record, fault) = Record::read(row, &shared.schema, alone);
        let answered = fault.map_or_else(|| answer(&record), |fault| Err(anyhow::anyhow!(fault)));
        match answered.and_then(|(fields, exit)| {
            encoder.write(&record, &fields, bytes)?;
            Ok(exit)
        }) {
            Ok(exit) => exit,
            Err(error) => {
                bytes.clear();
                encoder.write_invalid(&record, &format!("{error:#}"), bytes);
                Exit::Invalid
            }
        }
    });
}

fn write(
    queue: &Queue,
    length: Option<u64>,
    mut print: impl FnMut(&[u8]) -> Result<()>,
) -> Result<Exit> {
    let started = Instant::now();
    let mut bytes = Vec::new();
    let tally = loop {
        if interrupt::raised() {
            queue.stop();
        }
        let (tally, finished) = queue.collect(&mut bytes);
        if !bytes.is_empty() {
            print(&bytes)?;
        }
        if finished {
            break tally;
        }
        if tally.taken > tally.answered {
            let fraction = length.map(|length| tally.input_bytes as f64 / length as f64);
            progress::show_in_background(fraction, || {
                let rate = tally.answered as f64 / started.elapsed().as_secs_f64();
                format!("{} done, {rate:.1} a second", tally.answered)
            });
        }
    };
    if let Some(error) = queue.take_error() {
        return Err(error);
    }
    let interrupted = interrupt::raised();
    if interrupted {
        output::note(format_args!("interrupted after {} records", tally.answered));
    } else if tally.answered == 0 {
        output::warning("the input holds no records");
    }
    if let Some(line) = tally.first_invalid_line {
        let (invalid, all) = (tally.invalid, tally.answered);
        output::note(format_args!("invalid records: {invalid} of {all}, the first on line {line}"));
        return Ok(Exit::Invalid);
    }
    Ok(if interrupted || tally.limited { Exit::Limit } else { Exit::Yes })
}
