//! The time, memory and threads that one piece of work may use.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::{Options, Progress, Watcher};

const REPORT_EVERY_MS: u64 = 100;
const MAX_THREADS: usize = 1024;

/// Why work ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Time,
    Memory,
    Cancelled,
}

/// The limits of one piece of work, shared by all of its threads.
pub(crate) struct Budget<'a> {
    pub watcher: &'a dyn Watcher,
    pub threads: usize,
    /// In bytes.
    pub memory: u64,
    pub time: Option<Duration>,
    started: Instant,
    last_report_ms: AtomicU64,
    table_ns: AtomicU64,
}

impl<'a> Budget<'a> {
    pub fn new(options: &Options, watcher: &'a dyn Watcher) -> Self {
        let threads = options.threads.unwrap_or_else(cores).clamp(1, MAX_THREADS);
        Self {
            watcher,
            threads: if cfg!(target_family = "wasm") { 1 } else { threads },
            memory: options.memory_limit.unwrap_or_else(default_memory),
            time: options.time_limit,
            started: Instant::now(),
            last_report_ms: AtomicU64::new(0),
            table_ns: AtomicU64::new(0),
        }
    }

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
    pub fn lend<T>(
        &self,
        time: Duration,
        memory: u64,
        watcher: &dyn Watcher,
        work: impl FnOnce(&Budget) -> T,
    ) -> T {
        let (time_limit, memory_limit, threads) = (Some(time), Some(memory), Some(self.threads));
        let lent = Budget::new(
            &Options { time_limit, memory_limit, threads, ..Options::default() },
            watcher,
        );
        let result = work(&lent);
        self.table_ns.fetch_add(lent.table_ns.into_inner(), Relaxed);
        result
    }

    /// Fails if the work must stop. It reads the clock, so call it about once a millisecond.
    pub fn check(&self) -> Result<(), Stop> {
        if self.watcher.cancelled() {
            Err(Stop::Cancelled)
        } else if self.time.is_some_and(|limit| self.elapsed() >= limit) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Tells the watcher, unless it was told a moment ago.
    pub fn report(&self, progress: impl FnOnce() -> Progress) {
        let now = self.elapsed().as_millis() as u64;
        let due = |last| (now >= last + REPORT_EVERY_MS).then_some(now);
        if self.last_report_ms.fetch_update(Relaxed, Relaxed, due).is_ok() {
            self.watcher.progress(&progress());
        }
    }
}

/// Runs `work(0)` to `work(threads - 1)` side by side, the first on this thread. If the system
/// refuses a thread its call is skipped, so the calls should draw their work from a shared queue.
pub(crate) fn in_parallel(threads: usize, work: impl Fn(usize) + Sync) {
    if threads <= 1 {
        return work(0);
    }
    std::thread::scope(|scope| {
        let work = &work;
        for index in 1..threads {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || work(index));
        }
        work(0);
    });
}

fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// A browser tab should stay small.
#[cfg(target_family = "wasm")]
pub(crate) fn default_memory() -> u64 {
    200 << 20
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn default_memory() -> u64 {
    static MEMORY: OnceLock<u64> = OnceLock::new();
    *MEMORY.get_or_init(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        let machine = system.total_memory();
        let container = system.cgroup_limits().map_or(machine, |limits| limits.total_memory);
        if machine == 0 { 1 << 30 } else { machine.min(container) / 4 }
    })
}
