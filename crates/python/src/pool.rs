//! Threads that take jobs one at a time, and give their answers back in order.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::panic::PanicException;

use crate::error::Result;
use crate::watch::{Watch, lock};

/// Waking the reader costs more than a quick job, so it comes back by itself after this long.
const TICK: Duration = Duration::from_millis(5);

/// A job is told whether it is the only one left, and so may use every thread.
pub type Job<T> = Box<dyn FnOnce(bool, &Watch) -> Result<T> + Send>;

/// Dropping it cancels the work.
pub struct Pool<T> {
    shared: Arc<Shared<T>>,
    threads: usize,
    started: usize,
}

struct Shared<T> {
    state: Mutex<State<T>>,
    wake_workers: Condvar,
    wake_reader: Condvar,
    watch: Watch,
}

struct State<T> {
    waiting: VecDeque<Job<T>>,
    /// A place for each job that was begun and not yet collected.
    answers: VecDeque<Option<Result<T>>>,
    collected: usize,
    running: usize,
    has_last_job: bool,
}

impl<T: Send + 'static> Pool<T> {
    pub fn new(threads: usize) -> Self {
        let state = Mutex::new(State {
            waiting: VecDeque::new(),
            answers: VecDeque::new(),
            collected: 0,
            running: 0,
            has_last_job: false,
        });
        let [wake_workers, wake_reader] = Default::default();
        let shared = Shared { state, wake_workers, wake_reader, watch: Watch::in_background() };
        Self { shared: Arc::new(shared), threads, started: 0 }
    }

    pub fn watch(&self) -> &Watch {
        &self.shared.watch
    }

    /// Queues jobs, and starts threads as they are needed. Fails if it can't have even one.
    pub fn add(&mut self, jobs: Vec<Job<T>>, are_last: bool) -> std::io::Result<()> {
        let mut state = lock(&self.shared.state);
        state.waiting.extend(jobs);
        state.has_last_job = are_last;
        let wanted = self.threads.min(state.waiting.len() + state.running);
        drop(state);
        self.shared.wake_workers.notify_all();
        while self.started < wanted {
            let shared = Arc::clone(&self.shared);
            match thread::Builder::new().spawn(move || shared.serve()) {
                Ok(_) => self.started += 1,
                Err(error) if self.started == 0 => return Err(error),
                Err(_) => break,
            }
        }
        Ok(())
    }

    /// Gives the workers a moment, or until they run out of jobs.
    pub fn wait(&self) {
        let busy = |state: &mut State<T>| state.running > 0 || !state.waiting.is_empty();
        drop(self.shared.wake_reader.wait_timeout_while(lock(&self.shared.state), TICK, busy));
    }

    /// Moves the answers whose turn has come to `ready`.
    pub fn collect(&self, ready: &mut VecDeque<Result<T>>) {
        let mut state = lock(&self.shared.state);
        let count = state.answers.iter().take_while(|answer| answer.is_some()).count();
        ready.extend(state.answers.drain(..count).flatten());
        state.collected += count;
    }
}

impl<T> Shared<T> {
    fn serve(&self) {
        let mut state = lock(&self.state);
        while !self.watch.is_cancelled() {
            let Some(job) = state.waiting.pop_front() else {
                self.wake_reader.notify_one();
                state = self.wake_workers.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let is_alone = state.has_last_job && state.waiting.is_empty() && state.running == 0;
            let position = state.collected + state.answers.len();
            state.answers.push_back(None);
            state.running += 1;
            drop(state);

            let answer = catch_unwind(AssertUnwindSafe(|| job(is_alone, &self.watch)));
            let answer =
                answer.unwrap_or_else(|_| Err(PanicException::new_err("a search panicked").into()));

            state = lock(&self.state);
            let place = position - state.collected;
            state.answers[place] = Some(answer);
            state.running -= 1;
        }
    }
}

impl<T> Drop for Pool<T> {
    fn drop(&mut self) {
        // Under the lock, no worker is between its look at the flag and its sleep.
        let mut state = lock(&self.shared.state);
        self.shared.watch.cancel();
        state.waiting.clear();
        self.shared.wake_workers.notify_all();
    }
}
