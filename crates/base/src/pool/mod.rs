//! Threads that take jobs one at a time, and give their answers back in order.
//!
//! ```text
//! add ──► waiting ──► workers ──► early, until their turn ──► ready ──► collect
//! ```
//!
//! One job at a time costs a lock for each, but no job ever waits behind a hard one. Answers join
//! end to end, as records do in a list or lines in a text, so that none needs an allocation of its
//! own.

mod state;
#[cfg(test)]
mod tests;

use std::io;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::threads::{lock, spawn};
use state::State;

/// Any number of answers, in order.
pub trait Answers: Default {
    /// Moves all of `later` to the end.
    fn append(&mut self, later: &mut Self);
    /// The room that they take.
    fn bytes(&self) -> usize;
    /// Drops them all.
    fn clear(&mut self);
}

impl<T> Answers for Vec<T> {
    fn append(&mut self, later: &mut Self) {
        Vec::append(self, later);
    }

    fn bytes(&self) -> usize {
        size_of_val(self.as_slice())
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }
}

/// How jobs reach a pool, which decides who bounds its memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    /// A thread of its own adds them as they arrive, and calls [`Pool::wait_for_room`]. Workers
    /// rest while too many answers wait. The next job may be long in coming, so a job is alone
    /// whenever the pool has no other.
    Stream,
    /// Whoever collects also adds, and bounds how far it reads ahead. Only the last job can be
    /// alone.
    OnDemand,
}

/// How far a pool has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// Whether more answers may follow.
    pub stage: Stage,
    /// The jobs that workers are at.
    pub running: usize,
    /// The jobs that have been answered, in their turn or before it.
    pub answered: u64,
    /// The sum of their sizes.
    pub answered_bytes: u64,
}

/// Whether more answers may follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// They may.
    Working,
    /// No job will be begun, and each that was has been collected.
    Finished,
    /// The job whose turn has come panicked. All before it have been collected.
    Panicked,
}

/// A pool for jobs `J`, whose answers are kept in `T`. Dropping it stops it.
///
/// A forked child has none of the threads, and one of them may have held the lock. So the child
/// must neither use nor drop its parent's pool.
pub struct Pool<J, T: Answers>(Arc<Shared<J, T>>);

type Work<J, T> = dyn Fn(J, bool, &mut T) -> ControlFlow<()> + Send + Sync;

struct Shared<J, T> {
    work: Box<Work<J, T>>,
    state: Mutex<State<J, T>>,
    wake_feeder: Condvar,
    wake_workers: Condvar,
    wake_collector: Condvar,
}

impl<J: Send + 'static, T: Answers + Send + 'static> Pool<J, T> {
    /// A pool of up to `threads`, which start as they are needed.
    ///
    /// `work(job, is_alone, answer)` writes a job's answer. A job that is alone may use every
    /// thread. To break is to [stop](Self::stop) the pool after this answer.
    pub fn new(
        threads: usize,
        feed: Feed,
        work: impl Fn(J, bool, &mut T) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        let state = Mutex::new(State::new(threads, feed));
        let [wake_feeder, wake_workers, wake_collector] = Default::default();
        let work = Box::new(work);
        Self(Arc::new(Shared { work, state, wake_feeder, wake_workers, wake_collector }))
    }

    /// Queues jobs, each with its size in bytes. Fails if the system grants not even one thread.
    pub fn add(
        &self,
        jobs: impl IntoIterator<Item = (J, usize)>,
        are_last: bool,
    ) -> io::Result<()> {
        let mut state = self.0.lock();
        state.add(jobs);
        let hired = state.hire(|| {
            let shared = Arc::clone(&self.0);
            spawn(move || shared.serve()).map(drop)
        });
        state.is_closed |= are_last;
        if hired.is_err() {
            state.stop();
        }
        if state.is_exhausted() {
            self.0.wake_all();
        } else if state.can_begin() {
            self.0.wake_workers.notify_all();
        }
        hired
    }
}

impl<J, T: Answers> Pool<J, T> {
    /// Waits until the workers need more jobs. Returns false if they never will.
    pub fn wait_for_room(&self) -> bool {
        let is_full = |state: &mut State<J, T>| state.has_enough_jobs() && !state.is_stopped;
        let woken = self.0.wake_feeder.wait_while(self.0.lock(), is_full);
        !woken.unwrap_or_else(PoisonError::into_inner).is_stopped
    }

    /// Waits until it is worth collecting, or at most for `tick`. Waking a thread costs more than a
    /// quick job, so busy workers let their answers gather.
    pub fn wait_for_answers(&self, tick: Duration) {
        let is_early = |state: &mut State<J, T>| !state.is_worth_collecting();
        drop(self.0.wake_collector.wait_timeout_while(self.0.lock(), tick, is_early));
    }

    /// Replaces `answers` by those whose turn has come.
    pub fn collect(&self, answers: &mut T) -> Report {
        answers.clear();
        let mut state = self.0.lock();
        let was_backed_up = state.is_backed_up();
        let report = state.collect(answers);
        if was_backed_up && !state.is_backed_up() {
            self.0.wake_workers.notify_all();
        }
        report
    }

    /// Drops the jobs that wait, and takes no more. Those that are running still give their
    /// answers: to cut them short is the caller's part.
    pub fn stop(&self) {
        self.0.stop(&mut self.0.lock());
    }
}

impl<J, T: Answers> Drop for Pool<J, T> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<J, T: Answers> Shared<J, T> {
    fn lock(&self) -> MutexGuard<'_, State<J, T>> {
        lock(&self.state)
    }

    fn wake_all(&self) {
        for sleepers in [&self.wake_feeder, &self.wake_workers, &self.wake_collector] {
            sleepers.notify_all();
        }
    }

    fn stop(&self, state: &mut State<J, T>) {
        state.stop();
        self.wake_all();
    }

    fn serve(&self) {
        let mut answer = T::default();
        let mut state = self.lock();
        loop {
            if !state.can_begin() {
                if state.is_worth_collecting() {
                    self.wake_collector.notify_one();
                }
                if state.is_exhausted() {
                    return;
                }
                state = self.wake_workers.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            let had_enough = state.has_enough_jobs();
            let (job, ticket) = state.begin();
            if had_enough && !state.has_enough_jobs() {
                self.wake_feeder.notify_one();
            }
            // A feeder that was resting has more at hand.
            let is_alone = !had_enough && state.has_one_job();
            drop(state);

            let flow = catch_unwind(AssertUnwindSafe(|| (self.work)(job, is_alone, &mut answer)));

            state = self.lock();
            let (was_backed_up, had_chunk) = (state.is_backed_up(), state.has_chunk());
            match flow {
                Ok(_) => state.accept(ticket, &mut answer),
                Err(_) => state.abandon(ticket),
            }
            if !matches!(flow, Ok(ControlFlow::Continue(()))) {
                self.stop(&mut state);
            }
            if was_backed_up && !state.is_backed_up() {
                self.wake_workers.notify_all();
            }
            if !had_chunk && state.has_chunk() {
                self.wake_collector.notify_one();
            }
        }
    }
}
