//! Progress, cancelling and limits.

use std::cell::Cell;
use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

/// Follows long work, and can stop it. `&()` is a watcher that does neither.
pub trait Watcher: Sync {
    /// Polled often. Once it is true, the work ends as soon as it can.
    fn cancelled(&self) -> bool {
        false
    }

    /// Told from time to time how far the work has come.
    fn progress(&self, _progress: &Progress) {}
}

impl Watcher for () {}

/// How far some work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// Hands finished, in a census or a deal. Operations tried, in the search of one hand.
    pub done: u64,
    /// What `done` will reach. A search doesn't know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u64>,
}

/// What stopped a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// The watcher.
    Cancelled,
}

/// Why a walk ends before it has seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The visitor has what it came for.
    Found,
    /// The ration of [`Budget::rationed`] is spent.
    Ration,
    Limit(Limit),
}

pub(crate) type Walk = Result<(), Stop>;

/// Whether a walk ended by finding something.
pub(crate) fn found(walk: Walk) -> Result<bool, Stop> {
    match walk {
        Ok(()) => Ok(false),
        Err(Stop::Found) => Ok(true),
        Err(stop) => Err(stop),
    }
}

/// Counts a search's work, and looks at the clock and the watcher once in a while.
pub(crate) struct Budget<'a> {
    watcher: &'a dyn Watcher,
    deadline: Option<Instant>,
    memory: u64,
    work: Cell<u64>,
    next_poll: Cell<u64>,
    ration_end: Cell<u64>,
}

impl<'a> Budget<'a> {
    const POLL_INTERVAL: u64 = 2048;
    const DEFAULT_MEMORY: u64 = 1 << 30;

    pub fn new(watcher: &'a dyn Watcher, time: Option<Duration>, memory: Option<u64>) -> Self {
        Self {
            watcher,
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            memory: memory.unwrap_or(Self::DEFAULT_MEMORY),
            work: Cell::new(0),
            next_poll: Cell::new(Self::POLL_INTERVAL),
            ration_end: Cell::new(u64::MAX),
        }
    }

    #[inline]
    pub fn spend(&self, work: usize) -> Walk {
        self.work.set(self.work.get() + work as u64);
        if self.work.get() < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&self) -> Walk {
        let done = self.work.get();
        self.next_poll.set(done + Self::POLL_INTERVAL);
        self.watcher.progress(&Progress { done, total: None });
        if self.watcher.cancelled() {
            Err(Stop::Limit(Limit::Cancelled))
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Limit(Limit::Time))
        } else if done >= self.ration_end.get() {
            Err(Stop::Ration)
        } else {
            Ok(())
        }
    }

    /// Fails if a search may not hold this many bytes.
    pub fn hold(&self, bytes: usize) -> Walk {
        if bytes as u64 <= self.memory { Ok(()) } else { Err(Stop::Limit(Limit::Memory)) }
    }

    /// Runs `search`, stopping it after about `work`. Unlike a share of the time, this gives the
    /// same result on every machine.
    pub fn rationed<T>(&self, work: u64, search: impl FnOnce() -> T) -> T {
        self.ration_end.set(self.work.get().saturating_add(work));
        let result = search();
        self.ration_end.set(u64::MAX);
        result
    }
}

/// Passes on cancelling but not progress, for the searches within work that reports its own.
pub(crate) struct Quiet<'a>(pub &'a dyn Watcher);

impl Watcher for Quiet<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}
