//! Hands rows to workers one at a time, and puts their answers back in order.
//!
//! One row at a time costs a lock for each, but no row ever waits behind a hard one.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::super::{Exit, interrupt};
use super::rows::Row;

/// The reader rests while this much input is waiting.
const INPUT_BYTES: usize = 1 << 14;
/// Workers rest while this much output, for each of them, waits behind a slow row.
const EARLY_BYTES: usize = 1 << 20;
/// Output is written when there is this much, or at the next tick.
const OUTPUT_BYTES: usize = 1 << 16;
const TICK: Duration = Duration::from_millis(20);

/// What has been answered so far.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The rows that workers have taken.
    pub taken: u64,
    pub answered: u64,
    pub input_bytes: u64,
    pub invalid: u64,
    pub first_invalid_line: Option<u64>,
    pub limited: bool,
}

pub struct Queue {
    threads: usize,
    state: Mutex<State>,
    wake_reader: Condvar,
    wake_workers: Condvar,
    wake_writer: Condvar,
}

#[derive(Default)]
struct State {
    rows: VecDeque<Row>,
    row_bytes: usize,
    /// How many answers have gone to `output`.
    ordered: u64,
    /// Answers that came before their turn, by their row's position.
    early: BTreeMap<u64, Vec<u8>>,
    early_bytes: usize,
    output: Vec<u8>,
    tally: Tally,
    closed: bool,
    stopped: bool,
    worker_panicked: bool,
    error: Option<anyhow::Error>,
}

impl State {
    fn is_exhausted(&self) -> bool {
        self.stopped || (self.closed && self.rows.is_empty())
    }

    fn is_finished(&self) -> bool {
        self.worker_panicked || (self.is_exhausted() && self.ordered == self.tally.taken)
    }

    fn accept(&mut self, position: u64, answer: &[u8]) {
        if position != self.ordered {
            self.early_bytes += answer.len();
            self.early.insert(position, answer.to_vec());
            return;
        }
        self.output.extend_from_slice(answer);
        self.ordered += 1;
        while let Some(answer) = self.early.remove(&self.ordered) {
            self.early_bytes -= answer.len();
            self.output.extend_from_slice(&answer);
            self.ordered += 1;
        }
    }
}

impl Tally {
    fn count(&mut self, row: &Row, exit: Exit) {
        self.answered += 1;
        self.input_bytes += row.bytes as u64;
        self.limited |= exit == Exit::Limit;
        if exit == Exit::Invalid {
            self.invalid += 1;
            self.first_invalid_line = self.first_invalid_line.into_iter().chain([row.line]).min();
        }
    }
}

impl Queue {
    pub fn new(threads: usize) -> Self {
        let [wake_reader, wake_workers, wake_writer] = Default::default();
        Self { threads, state: Mutex::default(), wake_reader, wake_workers, wake_writer }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        for sleepers in [&self.wake_reader, &self.wake_workers, &self.wake_writer] {
            sleepers.notify_all();
        }
    }

    pub fn begin_output(&self, heading: Vec<u8>) {
        self.lock().output = heading;
    }

    /// Queues rows and waits until more are wanted. Returns false if none will be.
    pub fn add(&self, rows: Vec<Row>) -> bool {
        let mut state = self.lock();
        if !rows.is_empty() {
            state.row_bytes += rows.iter().map(|row| row.bytes).sum::<usize>();
            state.rows.extend(rows);
            self.wake_workers.notify_all();
        }
        let full = |state: &mut State| self.has_enough_rows(state) && !state.stopped;
        !self.wake_reader.wait_while(state, full).unwrap_or_else(PoisonError::into_inner).stopped
    }

    fn has_enough_rows(&self, state: &State) -> bool {
        state.row_bytes >= INPUT_BYTES && state.rows.len() >= self.threads
    }

    /// Marks the end of the input, and keeps the error that ended it.
    pub fn close(&self, error: Option<anyhow::Error>) {
        self.change(|state| (state.closed, state.error) = (true, error));
    }

    pub fn take_error(&self) -> Option<anyhow::Error> {
        self.lock().error.take()
    }

    /// Hands out no more rows.
    pub fn stop(&self) {
        self.change(|state| state.stopped = true);
    }

    /// Answers rows until none is left. `answer` also learns whether its row is the only one.
    pub fn serve(&self, mut answer: impl FnMut(&Row, bool, &mut Vec<u8>) -> Exit) {
        let _alarm = PanicAlarm(self);
        let mut bytes = Vec::new();
        let mut state = self.lock();
        loop {
            let idle = |state: &mut State| {
                !state.is_exhausted() && (state.rows.is_empty() || self.is_backed_up(state))
            };
            if idle(&mut state) || state.is_exhausted() {
                self.wake_writer.notify_one();
            }
            state =
                self.wake_workers.wait_while(state, idle).unwrap_or_else(PoisonError::into_inner);
            let had_enough = self.has_enough_rows(&state);
            let Some(row) = state.rows.pop_front().filter(|_| !state.stopped) else {
                return self.wake_workers.notify_all();
            };
            state.row_bytes -= row.bytes;
            if had_enough && !self.has_enough_rows(&state) {
                self.wake_reader.notify_one();
            }
            let position = state.tally.taken;
            state.tally.taken += 1;
            let alone = !had_enough && state.rows.is_empty() && position == state.tally.answered;
            drop(state);

            bytes.clear();
            let exit = answer(&row, alone, &mut bytes);

            state = self.lock();
            let was_short = state.output.len() < OUTPUT_BYTES;
            state.accept(position, &bytes);
            state.tally.count(&row, exit);
            state.stopped |= interrupt::raised();
            if was_short && state.output.len() >= OUTPUT_BYTES {
                self.wake_writer.notify_one();
            }
        }
    }

    fn is_backed_up(&self, state: &State) -> bool {
        state.output.len() >= 4 * OUTPUT_BYTES
            || (state.early_bytes >= self.threads * EARLY_BYTES && state.early.len() > self.threads)
    }

    /// Waits a moment for output and moves it to `bytes`. Also says whether that was the last.
    pub fn collect(&self, bytes: &mut Vec<u8>) -> (Tally, bool) {
        let mut state = self.lock();
        if state.output.len() < OUTPUT_BYTES && !state.is_finished() {
            let woken = self.wake_writer.wait_timeout(state, TICK);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        bytes.clear();
        std::mem::swap(bytes, &mut state.output);
        if !bytes.is_empty() {
            self.wake_workers.notify_all();
        }
        (state.tally, state.is_finished())
    }
}

/// Ends the batch if a worker panics, so that nobody waits for its answer.
struct PanicAlarm<'a>(&'a Queue);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.change(|state| (state.stopped, state.worker_panicked) = (true, true));
        }
    }
}
