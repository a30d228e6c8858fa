//! Answers a stream of records on several threads, in order and in bounded memory.
//!
//! ```text
//! bytes -> lines -> rows --(pool)--> record -> answer -> encode --(pool)--> standard output
//!      one reading thread                    each worker                     the main thread
//! ```

mod encode;
mod header;
mod lines;
mod record;
mod rows;
mod spool;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use parlour_base::pool::{Answers, Feed, Pool, Report, Stage};
use parlour_base::threads;
use serde::Serialize;

use super::input::Input;
use super::{Exit, interrupt, output, progress};
use encode::Encoder;
use lines::Lines;
pub use record::Record;
use rows::{Row, Rows};
use spool::Spool;
use tally::Tally;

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
    answer: impl Fn(&Record) -> Result<(A, Exit)> + Send + Sync + 'static,
) -> Result<Exit> {
    let input = Input::open(path)?;
    interrupt::catch();
    let print = |spool: &mut Spool| output::print(|out| spool.copy_to(out));
    stream(input, format, schema, threads, answer, print)
}

struct Shared {
    schema: Schema,
    tally: Tally,
    /// Set before the first row is queued, since that row names the leading CSV columns.
    encoder: OnceLock<Encoder>,
}

fn stream<A: Serialize>(
    input: Input,
    format: Format,
    schema: Schema,
    threads: usize,
    answer: impl Fn(&Record) -> Result<(A, Exit)> + Send + Sync + 'static,
    print: impl FnMut(&mut Spool) -> Result<()>,
) -> Result<Exit> {
    let length = input.length;
    let shared = Arc::new(Shared { schema, tally: Tally::default(), encoder: OnceLock::new() });
    let pool = Arc::new(Pool::new(threads, Feed::Stream, {
        let shared = Arc::clone(&shared);
        move |row: Row, alone, bytes| {
            shared.tally.count(row.line, work(&shared, &answer, &row, alone, bytes));
            if interrupt::raised() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }));
    let reader = threads::spawn({
        let (shared, feeder) = (Arc::clone(&shared), Feeder(Arc::clone(&pool)));
        move || read(input, format, &shared, &feeder.0)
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

fn read(input: Input, format: Format, shared: &Shared, pool: &Pool<Row, Spool>) -> Result<()> {
    let Shared { schema, encoder, .. } = shared;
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
        if !ready.is_empty() || !more {
            encoder.get_or_init(|| Encoder::new(format, schema, rows.header(), ready.first()));
        }
        let jobs = ready.into_iter().map(|row| {
            let bytes = row.bytes;
            (row, bytes)
        });
        pool.add(jobs, !more).context("can't start a thread")?;
        if !more || !pool.wait_for_room() {
            return Ok(());
        }
    }
}

fn work<A: Serialize>(
    shared: &Shared,
    answer: impl Fn(&Record) -> Result<(A, Exit)>,
    row: &Row,
    alone: bool,
    bytes: &mut Spool,
) -> Exit {
    let encoder = shared.encoder.get().expect("it is set before a row is queued");
    let (record, fault) = Record::read(row, &shared.schema, alone);
    let answered = fault.map_or_else(|| answer(&record), |fault| Err(anyhow::anyhow!(fault)));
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
