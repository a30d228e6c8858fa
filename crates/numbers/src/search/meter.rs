//! Counting a search's work and memory against its budget.
//!
//! A hand has its own memory limit. Besides that, all the large hands that a process searches at
//! once share what the machine has, and take turns when they don't fit side by side.

use std::cell::{Cell, RefCell};
use std::collections::TryReserveError;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use parlour_base::budget::{self, Budget};
use parlour_base::ledger::{Lease, Ledger};
use parlour_base::limits::Limits;
use parlour_base::machine;

use crate::request::{Limit, Progress, Watcher};

/// So little memory that it is taken for granted, as a stack is.
pub(super) const FEW_BYTES: usize = 128 << 10;

static MACHINE: LazyLock<Arc<Ledger>> = LazyLock::new(Arc::default);

/// Why a walk ends before it has seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The visitor has what it came for.
    Found,
    /// The ration of [`Meter::rationed`] is spent.
    Ration,
    Limit(Limit),
}

impl From<budget::Stop> for Stop {
    fn from(stop: budget::Stop) -> Self {
        Self::Limit(match stop {
            budget::Stop::Time => Limit::Time,
            budget::Stop::Memory => Limit::Memory,
            budget::Stop::Cancelled => Limit::Cancelled,
        })
    }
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
    /// Its memory is the machine's, and not this hand's.
    budget: Budget<'a, dyn Watcher + 'a>,
    memory_limit: u64,
    /// The bytes that may be held without asking again.
    granted: Cell<u64>,
    /// Only for work that shares the machine's memory.
    lease: Option<RefCell<Lease>>,
    work: Cell<u64>,
    next_poll: Cell<u64>,
    ration_end: Cell<u64>,
}

impl<'a> Meter<'a> {
    const POLL_INTERVAL: u64 = 2048;
    const DEFAULT_MEMORY: u64 = 1 << 30;

    pub fn new(watcher: &'a dyn Watcher, time: Option<Duration>, memory: Option<u64>) -> Self {
        // A limit that is given may pass the machine's memory, though never the address space.
        let limits = Limits { time, memory: memory.and(Some(u64::MAX)), threads: Some(1) };
        let mut budget = Budget::new(limits, watcher);
        if memory.is_none() {
            budget.memory = machine::usable_memory();
        }
        let memory_limit = memory.unwrap_or(Self::DEFAULT_MEMORY).min(budget.memory);
        Self {
            budget,
            memory_limit,
            granted: Cell::new(memory_limit),
            lease: None,
            work: Cell::new(0),
            next_poll: Cell::new(Self::POLL_INTERVAL),
            ration_end: Cell::new(u64::MAX),
        }
    }

    /// Makes it share the machine's memory. That takes a few locks, too many for a small hand.
    pub fn sharing(self) -> Self {
        self.on_ledger(&MACHINE)
    }

    fn on_ledger(self, ledger: &Arc<Ledger>) -> Self {
        let budget = self.budget.sharing(ledger);
        let lease = Some(budget.empty_lease().into());
        let meter = Self { budget, lease, ..self };
        meter.release();
        meter
    }

    #[inline]
    pub fn spend(&self, work: usize) -> Walk {
        self.work.set(self.work.get() + work as u64);
        if self.work.get() < self.next_poll.get() { Ok(()) } else { self.poll() }
    }

    /// Asks the budget now.
    pub fn check(&self) -> Walk {
        Ok(self.budget.check()?)
    }

    /// All that has been spent.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Whether a search that held this many bytes would have as many again to spare.
    pub fn has_room_for(&self, bytes: u64) -> bool {
        bytes <= self.memory_limit / 2
    }

    #[cold]
    fn poll(&self) -> Walk {
        let done = self.work.get();
        self.next_poll.set(done + Self::POLL_INTERVAL);
        self.budget.watcher.progress(&Progress { done, total: None });
        self.budget.check()?;
        if done < self.ration_end.get() { Ok(()) } else { Err(Stop::Ration) }
    }

    /// Fails if a search may not hold this many bytes.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Walk {
        if bytes as u64 <= self.granted.get() { Ok(()) } else { self.ask_for(bytes as u64) }
    }

    #[cold]
    fn ask_for(&self, bytes: u64) -> Walk {
        let lease = self.lease.as_ref().filter(|_| bytes <= self.memory_limit);
        let lease = lease.ok_or(Stop::Limit(Limit::Memory))?;
        // Asking ahead keeps the asking rare.
        let ahead = (bytes + bytes / 8).min(self.memory_limit);
        self.budget.resize(&mut lease.borrow_mut(), ahead)?;
        self.granted.set(ahead);
        Ok(())
    }

    /// Tells other hands that this one's tables are gone.
    pub fn release(&self) {
        if let Some(lease) = &self.lease {
            lease.borrow_mut().shrink_to(0);
            self.granted.set(self.memory_limit.min(FEW_BYTES as u64));
        }
    }

    /// Runs `search`, and again in its turn if it stopped for memory that other hands held.
    pub fn in_turn<T>(&self, search: impl Fn() -> T, stop: impl Fn(&T) -> Option<Stop>) -> T {
        if self.lease.is_none() {
            return search();
        }
        let lacked_memory = |result: &T| stop(result) == Some(Stop::Limit(Limit::Memory));
        let attempt = || {
            // Rations end at a poll, so each attempt has to poll at the same places.
            self.next_poll.set(self.work.get() + Self::POLL_INTERVAL);
            let result = search();
            if lacked_memory(&result) {
                self.release();
            }
            result
        };
        self.budget.in_turn(attempt, lacked_memory)
    }

    /// Runs `search`, stopping it after about `work`. Unlike a share of the time, this gives the
    /// same result on every machine.
    pub fn rationed<T>(&self, work: u64, search: impl FnOnce() -> T) -> T {
        let outer = self.ration_end.get();
        self.ration_end.set(self.work.get().saturating_add(work).min(outer));
        let result = search();
        self.ration_end.set(outer);
        result
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    const MB: usize = 1 << 20;
    const NO_MEMORY: Walk = Err(Stop::Limit(Limit::Memory));

    /// With the default limit, on a machine of 100 MB.
    fn meter(ledger: &Arc<Ledger>) -> Meter<'static> {
        let mut meter = Meter::new(&(), None, None).on_ledger(ledger);
        meter.budget.memory = 100 * MB as u64;
        meter
    }

    #[test]
    fn hands_that_crowd_the_machine_take_turns() {
        let ledger = Arc::default();
        let first = meter(&ledger);
        assert_eq!(first.hold(101 * MB), NO_MEMORY);
        assert_eq!(first.hold(60 * MB), Ok(()));
        let (tell, attempts) = channel();
        std::thread::scope(|scope| {
            let second = scope.spawn(|| {
                let second = meter(&ledger);
                let search = || {
                    let walk = second.hold(60 * MB);
                    tell.send(walk).unwrap();
                    walk
                };
                second.in_turn(search, |walk| walk.err())
            });
            let while_crowded = attempts.recv().unwrap();
            first.release();
            assert_eq!((while_crowded, second.join().unwrap()), (NO_MEMORY, Ok(())));
        });
    }
}
