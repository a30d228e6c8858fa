//! Answers a stream of records on several threads, in order and in bounded memory.
//!
//! ```text
//! bytes -> rows --(pool)--> record -> answer -> encode --(pool)--> standard output
//! one reading thread              each worker                      the main thread
//! ```

mod encode;
mod feed;
mod spool;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use parlour_base::pool::{Answers, Feed, Pool, Report, Stage};
use parlour_base::records::{Record, Row, Schema};
use parlour_base::threads;
use serde::Serialize;

use super::input::Input;
use super::{Exit, interrupt, output, progress};
use encode::Encoder;
use spool::Spool;
pub use tally::Tally;

/// Answers wait at most this long to be written.
const TICK: Duration = Duration::from_millis(20);

/// How a batch is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// JSON Lines
    #[default]
    #[value(alias = "jsonl")]
    Json,
    /// The same fields as columns
    Csv,
    /// CSV with the mark by which Excel knows its accents
    Excel,
}

/// What a program writes.
pub struct Output {
    pub format: Format,
    /// The answer's fields as CSV columns, before `line` and `error`. `outer_inner` names a field
    /// of a nested object, and a list is joined by spaces.
    pub columns: Vec<&'static str>,
    /// Whether JSON has every exact number as a string.
    pub numbers_as_text: bool,
}

/// The schema, with the columns that `--column` chose.
pub fn with_columns(schema: Schema, choices: &[String]) -> Result<Schema> {
    let chosen = choices.iter().try_fold(schema, |schema, choice| schema.choose(choice));
    chosen.map_err(anyhow::Error::msg)
}

/// Answers each record of the file at `path`, or of standard input for `-`, and catches Ctrl-C.
///
/// `answer` gives something that serializes as a JSON object, with the exit code that it would
/// have had alone. An error makes the record `invalid`. It is told whether no other record is
/// waiting or being answered, so that it may use every thread.
pub fn run<A: Serialize>(
    path: &Path,
    output: Output,
    schema: Schema,
    threads: usize,
    answer: impl Fn(&Record, bool) -> Result<(A, Exit)> + Send + Sync + 'static,
) -> Result<Exit> {
    let input = Input::open(path)?;
    interrupt::catch();
    let print = |spool: &mut Spool| output::print(|out| spool.copy_to(out));
    stream(input, output, schema, threads, answer, print)
}

struct Shared {
    schema: Schema,
    output: Output,
    tally: Tally,
    /// Set before the first row is queued, since that row names the leading CSV columns.
    encoder: OnceLock<Encoder>,
}

fn stream<A: Serialize>(
    input: Input,
    output: Output,
    schema: Schema,
    threads: usize,
    answer: impl Fn(&Record, bool) -> Result<(A, Exit)> + Send + Sync + 'static,
    print: impl FnMut(&mut Spool) -> Result<()>,
) -> Result<Exit> {
    let length = input.length;
    let shared =
        Arc::new(Shared { schema, output, tally: Tally::default(), encoder: OnceLock::new() });
    let pool = Arc::new(Pool::new(threads, Feed::Stream, {
        let shared = Arc::clone(&shared);
        move |row: Row, alone, bytes| {
            shared.tally.count(row.line(), work(&shared, &answer, &row, alone, bytes));
            if interrupt::raised() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }));
    let reader = threads::spawn({
        let (shared, feeder) = (Arc::clone(&shared), Feeder(Arc::clone(&pool)));
        move || feed::feed(input, &shared, &feeder.0)
    });
    let reader = reader.context("can't start a thread")?;
    let report = write(&pool, &shared, length, print).inspect_err(|_| {
        interrupt::raise();
        pool.stop();
    })?;
    if report.stage == Stage::Panicked {
        resume_unwind(Box::new("a worker panicked"));
    }
    // After Ctrl-C the reader may be waiting on a pipe.
    if !interrupt::raised() || reader.is_finished() {
        reader.join().unwrap_or_else(|panic| resume_unwind(panic))?;
    }
    Ok(shared.tally.conclude(report.answered))
}

/// Marks the end of the input, however the reader ends.
struct Feeder(Arc<Pool<Row, Spool>>);

impl Drop for Feeder {
    fn drop(&mut self) {
        // With no rows it starts no thread, so it can't fail.
        let _ = self.0.add([], true);
    }
}

fn work<A: Serialize>(
    shared: &Shared,
    answer: impl Fn(&Record, bool) -> Result<(A, Exit)>,
    row: &Row,
    alone: bool,
    bytes: &mut Spool,
) -> Exit {
    let encoder = shared.encoder.get().expect("it is set before a row is queued");
    let record = Record::read(row, &shared.schema);
    let answered = match &record.fault {
        Some(fault) => Err(anyhow!("{fault}")),
        None => answer(&record, alone),
    };
    match answered.and_then(|(fields, exit)| {
        encoder.write(&record, fields, bytes)?;
        Ok(exit)
    }) {
        Ok(exit) => exit,
        Err(error) => {
            bytes.clear();
            encoder.write_invalid(&record, &format!("{error:#}"), bytes);
            Exit::Invalid
        }
    }
}

fn write(
    pool: &Pool<Row, Spool>,
    shared: &Shared,
    length: Option<u64>,
    mut print: impl FnMut(&mut Spool) -> Result<()>,
) -> Result<Report> {
    let started = Instant::now();
    let (mut bytes, mut has_heading) = (Spool::default(), false);
    loop {
        if interrupt::raised() {
            pool.stop();
        }
        pool.wait_for_answers(TICK);
        let report = pool.collect(&mut bytes);
        if let Some(encoder) = shared.encoder.get().filter(|_| !has_heading) {
            let mut heading = Spool::default();
            encoder.write_heading(&mut heading)?;
            heading.append(&mut bytes);
            bytes = heading;
            has_heading = true;
        }
        if bytes.bytes() > 0 {
            print(&mut bytes)?;
        }
        if report.stage != Stage::Working {
            return Ok(report);
        }
        if report.running > 0 {
            let fraction = length.map(|length| report.answered_bytes as f64 / length as f64);
            progress::show_in_background(fraction, || {
                let rate = report.answered as f64 / started.elapsed().as_secs_f64();
                format!("{} done, {rate:.1} a second", report.answered)
            });
        }
    }
}
