//! The time, memory and threads that one piece of work may use, and who watches it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::limits::Limits;

const REPORT_EVERY_MS: u64 = 100;

/// Why work ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time limit ran out.
    Time,
    /// The memory limit was reached, or the system had no more.
    Memory,
    /// The watcher asked for it.
    Cancelled,
}

/// What a budget needs of a watcher. Each library's own `dyn Watcher` is one: they differ in what
/// they say of progress.
pub trait Watch: Sync {
    /// How far the work has come.
    type Progress;

    /// Whether the work should stop.
    fn is_cancelled(&self) -> bool;

    /// Passes on `progress`.
    fn tell(&self, progress: &Self::Progress);
}

/// The limits of one piece of work, shared by all of its threads.
pub struct Budget<'a, W: ?Sized> {
    /// Follows the work, and may cancel it.
    pub watcher: &'a W,
    /// At least 1.
    pub threads: usize,
    /// In bytes.
    pub memory: u64,
    /// From the making of the budget.
    pub time: Option<Duration>,
    started: Instant,
    last_report_ms: AtomicU64,
    table_ns: AtomicU64,
}

impl<'a, W: Watch + ?Sized> Budget<'a, W> {
    /// Starts the clock.
    pub fn new(limits: Limits, watcher: &'a W) -> Self {
        Self {
            watcher,
            threads: limits.thread_count(),
            memory: limits.memory_allowed(),
            time: limits.time,
            started: Instant::now(),
            last_report_ms: AtomicU64::new(0),
            table_ns: AtomicU64::new(0),
        }
    }

    /// The time spent so far.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time spent so far, less that spent on tables.
    pub fn searched(&self) -> Duration {
        self.elapsed().saturating_sub(Duration::from_nanos(self.table_ns.load(Relaxed)))
    }

    /// Runs `work`, which loads or builds tables, off the search's clock. Calls must not nest.
    pub fn on_tables<T>(&self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.table_ns.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    /// Runs `work` with a clock and a watcher of its own, and at most `time` and `memory`.
    pub fn lend<'b, V: Watch + ?Sized, T>(
        &self,
        time: Duration,
        memory: u64,
        watcher: &'b V,
        work: impl FnOnce(&Budget<'b, V>) -> T,
    ) -> T {
        let limits = Limits { time: Some(time), memory: Some(memory), threads: Some(self.threads) };
        let lent = Budget::new(limits, watcher);
        let result = work(&lent);
        self.table_ns.fetch_add(lent.table_ns.into_inner(), Relaxed);
        result
    }

    /// Fails if the work must stop. It reads the clock, so call it about once a millisecond.
    pub fn check(&self) -> Result<(), Stop> {
        if self.watcher.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.time.is_some_and(|limit| self.elapsed() >= limit) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Tells the watcher, unless it was told a moment ago.
    pub fn report(&self, progress: impl FnOnce() -> W::Progress) {
        let now = self.elapsed().as_millis() as u64;
        let due = |last| (now >= last + REPORT_EVERY_MS).then_some(now);
        if self.last_report_ms.fetch_update(Relaxed, Relaxed, due).is_ok() {
            self.watcher.tell(&progress());
        }
    }
}
