//! The reading thread, which hands rows to the workers in groups.

use std::cell::RefCell;
use std::io::{self, Read};

use anyhow::{Context, Result};
use parlour_base::pool::Pool;
use parlour_base::records::{Row, Rows};

use super::Shared;
use super::encode::Encoder;
use super::spool::Spool;
use crate::common::input::Input;
use crate::common::output;

/// The most rows in a group. A group saves waking the workers for each row.
const GROUP: usize = 8192;

struct Queue<'a> {
    pool: &'a Pool<Row, Spool>,
    rows: RefCell<Vec<Row>>,
}

impl Queue<'_> {
    fn hand_over(&self, are_last: bool) -> io::Result<()> {
        let mut rows = self.rows.borrow_mut();
        let jobs = rows.drain(..).map(|row| {
            let bytes = row.bytes();
            (row, bytes)
        });
        let cause = |error| io::Error::other(format!("can't start a thread: {error}"));
        self.pool.add(jobs, are_last).map_err(cause)?;
        if are_last || self.pool.wait_for_room() {
            return Ok(());
        }
        Err(io::ErrorKind::BrokenPipe.into())
    }
}

/// Hands the rows over before each read, which may wait for a program that waits for their answers.
struct Prompt<'a, R>(R, &'a Queue<'a>);

impl<R: Read> Read for Prompt<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.hand_over(false)?;
        self.0.read(buffer)
    }
}

pub fn feed(input: Input, shared: &Shared, pool: &Pool<Row, Spool>) -> Result<()> {
    let queue = Queue { pool, rows: RefCell::default() };
    let mut rows = Rows::new(Prompt(input.reader, &queue), shared.schema.clone());
    let mut read = || loop {
        let row = rows.next().transpose()?;
        rows.take_notes().iter().for_each(output::note);
        shared.encoder.get_or_init(|| {
            let model = rows.model();
            let first = model.as_ref().or(row.as_ref());
            let record = first.map(|row| rows.read(row)).unwrap_or_default();
            Encoder::new(&shared.output, &record, first.is_some_and(Row::is_json))
        });
        let Some(row) = row else { return queue.hand_over(true) };
        queue.rows.borrow_mut().push(row);
        if queue.rows.borrow().len() == GROUP {
            queue.hand_over(false)?;
        }
    };
    match read() {
        // The workers have stopped, and whoever stopped them says why.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.with_context(|| format!("can't read {}", input.name)),
    }
}
