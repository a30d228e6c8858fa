//! Counting a search's work against its budget.

use std::cell::Cell;
use std::collections::TryReserveError;
use std::time::Duration;

use parlour_base::budget::Budget;
use parlour_base::limits::Limits;

use crate::request::{Limit, Progress, Watcher};

/// So little memory that it is taken for granted, as a stack is.
pub(super) const FEW_BYTES: usize = 128 << 10;

/// Why a walk ends before it has seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The visitor has what it came for.
    Found,
    /// The ration of [`Meter::rationed`] is spent.
    Ration,
    Limit(Limit),
}

/// The system had no more memory to give.
impl From<TryReserveError> for Stop {
    fn from(_: TryReserveError) -> Self {
        Self::Limit(Limit::Memory)
    }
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

/// Counts a search's work, and asks the budget once in a while whether to go on.
pub(crate) struct Meter<'a> {
    budget: Budget<'a, dyn Watcher + 'a>,
    work: Cell<u64>,
    next_poll: Cell<u64>,
    ration_end: Cell<u64>,
}

impl<'a> Meter<'a> {
    const POLL_INTERVAL: u64 = 2048;
    const DEFAULT_MEMORY: u64 = 1 << 30;

    pub fn new(watcher: &'a dyn Watcher, time: Option<Duration>, memory: Option<u64>) -> Self {
        let memory = memory.or(Some(Self::DEFAULT_MEMORY));
        Self {
            budget: Budget::new(Limits { time, memory, threads: Some(1) }, watcher),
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
        self.budget.watcher.progress(&Progress { done, total: None });
        self.budget.check().map_err(|stop| Stop::Limit(Limit::of(stop)))?;
        if done < self.ration_end.get() { Ok(()) } else { Err(Stop::Ration) }
    }

    /// Fails if a search may not hold this many bytes.
    pub fn hold(&self, bytes: usize) -> Walk {
        if bytes as u64 <= self.budget.memory { Ok(()) } else { Err(Stop::Limit(Limit::Memory)) }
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
