//! An iterator of records, which reads its input only a bounded way ahead.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parlour_base::pool::{Feed, Pool, Stage};
use parlour_base::records::Row;
use pyo3::exceptions::{PyException, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::panic::PanicException;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyString};
use pythonize::pythonize;
use serde::Serialize;

use crate::arguments::wrong_type;
use crate::error::{Error, Result};
use crate::records::{FileRow, Item, Reading};
use crate::watch::Watch;

/// For each thread, this many items may wait or be answered while an earlier one is unfinished.
const READ_AHEAD: usize = 4096;
/// Items go to the workers in groups of this many, or as many as a slow input gives in this time.
const GROUP: usize = 64;
const GROUP_TIME: Duration = Duration::from_millis(1);
/// The caller waits for answers this long at a time.
const TICK: Duration = Duration::from_millis(5);

#[derive(Serialize)]
#[serde(untagged)]
pub enum Record {
    Board(parlour_tiles::Solution),
    Hand(parlour_numbers::Solution),
    Coverage(parlour_numbers::Coverage),
    Check(parlour_numbers::Check),
    Invalid { status: &'static str, line: u64, error: String },
}

/// A job is told whether it is the only one left, and so may use every thread.
type Job = Box<dyn FnOnce(bool, &Watch) -> Result<Record> + Send>;

/// The work for one item.
pub struct Task {
    pub job: Job,
    /// How many ordinary items it counts as, by the memory that its answer may take.
    pub weight: usize,
}

/// It is given the item, and its row if it is a record.
type Prepare = Box<dyn Fn(&Bound<'_, PyAny>, Option<Row>) -> Result<Task> + Send + Sync>;

/// What is remembered of an item until its answer is given out.
#[derive(Default)]
struct Waiting {
    weight: usize,
    /// Its line, if it came from a file.
    line: Option<u64>,
    kept: Option<Py<PyDict>>,
}

/// The records of many boards or hands, in order.
#[pyclass(module = "parlour._native")]
pub struct Batch {
    work: Option<Work>,
    process: u32,
}

struct Work {
    items: Option<Py<PyIterator>>,
    /// What the input raised, kept until the items before it have been given out.
    input_error: Option<PyErr>,
    reading: Reading,
    prepare: Prepare,
    pool: Pool<Job, Vec<Result<Record>>>,
    watch: Arc<Watch>,
    threads: usize,
    ready: VecDeque<Result<Record>>,
    waiting: VecDeque<Waiting>,
    load: usize,
    line: u64,
    keep_invalid: bool,
}

impl Batch {
    pub fn new(
        items: &Bound<'_, PyAny>,
        reading: Reading,
        threads: usize,
        keep_invalid: bool,
        prepare: impl Fn(&Bound<'_, PyAny>, Option<Row>) -> Result<Task> + Send + Sync + 'static,
    ) -> Result<Self> {
        if items.is_instance_of::<PyString>() || items.is_instance_of::<PyBytes>() {
            return Err(wrong_type("a batch", "an iterable, a table or a Path", items));
        }
        let watch = Arc::new(Watch::in_background());
        let pool = Pool::new(threads, Feed::OnDemand, {
            let watch = Arc::clone(&watch);
            move |job: Job, is_alone, answer: &mut Vec<_>| {
                answer.push(job(is_alone, &watch));
                ControlFlow::Continue(())
            }
        });
        let work = Work {
            items: Some(items.try_iter()?.unbind()),
            input_error: None,
            reading,
            prepare: Box::new(prepare),
            pool,
            watch,
            threads,
            ready: VecDeque::new(),
            waiting: VecDeque::new(),
            load: 0,
            line: 0,
            keep_invalid,
        };
        Ok(Self { work: Some(work), process: std::process::id() })
    }
}

#[pymethods]
impl Batch {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        if self.process != std::process::id() {
            let message = "a batch can't be continued in a forked process: start another there";
            return Err(PyRuntimeError::new_err(message).into());
        }
        // An error or the end drops the work, which stops its threads.
        let Some(mut work) = self.work.take() else { return Ok(None) };
        let Some(record) = work.next(py)? else { return Ok(None) };
        self.work = Some(work);
        Ok(Some(record))
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        // A forked child has none of the threads, and one of them may have held the pool's lock.
        if self.process != std::process::id() {
            std::mem::forget(self.work.take());
        }
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.pool.stop();
        self.watch.cancel();
    }
}

impl Work {
    fn next<'py>(&mut self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        // Topping up between answers keeps the workers busy while the caller is.
        if self.load + GROUP <= self.threads * READ_AHEAD && self.line.is_multiple_of(8) {
            self.read_group(py)?;
        }
        while self.ready.is_empty() {
            crate::interrupt::check(py)?;
            if self.has_room() {
                self.read_group(py)?;
            } else if self.waiting.is_empty() {
                return self.input_error.take().map_or(Ok(None), |error| Err(error.into()));
            } else {
                py.detach(|| self.pool.wait_for_answers(TICK));
            }
            let mut answers = std::mem::take(&mut self.ready).into();
            let stage = self.pool.collect(&mut answers).stage;
            self.ready = answers.into();
            self.watch.issue_warnings(py)?;
            if stage == Stage::Panicked && self.ready.is_empty() {
                return Err(PanicException::new_err("a search panicked").into());
            }
        }
        self.line += 1;
        let Waiting { weight, line, kept } = self.waiting.pop_front().unwrap_or_default();
        self.load -= weight;
        let Some(answer) = self.ready.pop_front() else { return Ok(None) };
        let record = pythonize(py, &answer.or_else(|Error(error)| self.refuse(py, error, line))?)?;
        if let Some(kept) = kept {
            record.call_method1("update", (kept,))?;
        }
        Ok(Some(record))
    }

    fn has_room(&self) -> bool {
        let is_light = self.load < self.threads * READ_AHEAD;
        self.items.is_some() && (is_light || self.waiting.len() < 2 * self.threads)
    }

    fn read_group(&mut self, py: Python<'_>) -> Result<()> {
        let Some(mut items) = self.items.as_ref().map(|items| items.bind(py).clone()) else {
            return Ok(());
        };
        let (mut jobs, started) = (Vec::new(), Instant::now());
        while self.has_room() && jobs.len() < GROUP && started.elapsed() < GROUP_TIME {
            let mut waiting = Waiting::default();
            let task = match items.next() {
                Some(Ok(item)) => self.task(&item, &mut waiting),
                Some(Err(error)) if !error.is_instance_of::<PyException>(py) => Err(error.into()),
                end => {
                    (self.items, self.input_error) = (None, end.and_then(PyResult::err));
                    break;
                }
            };
            let Task { job, weight } = match task {
                Ok(task) => task,
                // Ctrl-C doesn't wait its turn.
                Err(error) if !error.0.is_instance_of::<PyException>(py) => return Err(error),
                Err(error) => Task { job: Box::new(|_, _| Err(error)), weight: 1 },
            };
            jobs.push((job, 0));
            self.waiting.push_back(Waiting { weight, ..waiting });
            self.load += weight;
        }
        Ok(self.pool.add(jobs, self.items.is_none()).map_err(PyErr::from)?)
    }

    fn task(&self, item: &Bound<'_, PyAny>, waiting: &mut Waiting) -> Result<Task> {
        let Some(Item { row, kept }) = self.reading.item(item)? else {
            return (self.prepare)(item, None);
        };
        waiting.kept = kept;
        waiting.line = item.cast::<FileRow>().ok().map(|row| row.get().line());
        let row = row?;
        // A file's reader makes its own remarks.
        if self.line == 0 && self.waiting.is_empty() && waiting.line.is_none() {
            self.reading.remark(item.py(), &row)?;
        }
        (self.prepare)(item, Some(row))
    }

    /// The record of a bad item, or else its error with its place.
    fn refuse(&self, py: Python<'_>, error: PyErr, in_file: Option<u64>) -> Result<Record> {
        let is_type = error.is_instance_of::<PyTypeError>(py);
        if !is_type && !error.is_instance_of::<PyValueError>(py) {
            return Err(error.into());
        }
        let (line, error) = (in_file.unwrap_or(self.line), error.value(py).to_string());
        if self.keep_invalid {
            return Ok(Record::Invalid { status: "invalid", line, error });
        }
        let message = match in_file {
            Some(_) => format!("{error} (line {line} of the file)"),
            None => format!("{error} (item {line} of the batch, counting from 1)"),
        };
        Err(if is_type { PyTypeError::new_err(message).into() } else { Error::value(message) })
    }
}
