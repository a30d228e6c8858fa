//! The time, memory and threads that one piece of work may use, and who watches it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use crate::ledger::{Account, Lease, Ledger, Refusal};
use crate::limits::Limits;
use crate::machine;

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
    /// In bytes, for this work and all else on its ledger.
    pub memory: u64,
    /// From the making of the budget.
    pub time: Option<Duration>,
    started: Instant,
    last_report_ms: AtomicU64,
    table_ns: AtomicU64,
    account: OnceLock<Arc<Account>>,
}

impl<'a, W: Watch + ?Sized> Budget<'a, W> {
    /// Starts the clock on work that has its memory limit to itself.
    pub fn new(limits: Limits, watcher: &'a W) -> Self {
        if limits.memory.is_some() {
            machine::return_freed_memory();
        }
        Self {
            watcher,
            threads: limits.thread_count(),
            memory: limits.memory_allowed().min(machine::most_memory()),
            time: limits.time,
            started: Instant::now(),
            last_report_ms: AtomicU64::new(0),
            table_ns: AtomicU64::new(0),
            account: OnceLock::new(),
        }
    }

    /// Makes the memory limit cover all the work on `ledger`.
    pub fn sharing(self, ledger: &Arc<Ledger>) -> Self {
        Self { account: Arc::new(Account::open(Arc::clone(ledger))).into(), ..self }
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
        let lent = Budget {
            threads: self.threads,
            memory,
            account: Arc::clone(self.account()).into(),
            ..Budget::new(Limits { time: Some(time), ..Limits::default() }, watcher)
        };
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

/// Memory. [`crate::ledger`] explains how it is shared.
impl<W: Watch + ?Sized> Budget<'_, W> {
    fn account(&self) -> &Arc<Account> {
        self.account.get_or_init(|| Arc::new(Account::open(Arc::default())))
    }

    /// A lease of no bytes yet.
    pub fn empty_lease(&self) -> Lease {
        self.account().ledger.charge(0)
    }

    /// Counts `bytes` that are about to be allocated, unless they would pass the limit.
    pub fn lease(&self, bytes: u64) -> Result<Lease, Stop> {
        let mut lease = self.empty_lease();
        self.resize(&mut lease, bytes).map(|()| lease)
    }

    /// Makes `lease` one of `bytes`. Work that has its turn waits for others to free them.
    pub fn resize(&self, lease: &mut Lease, bytes: u64) -> Result<(), Stop> {
        let (account, mut waiting) = (self.account(), None);
        loop {
            match account.resize(lease, bytes, self.memory) {
                Ok(()) => return Ok(()),
                Err(Refusal::Crowded) if account.has_turn() => {
                    waiting.get_or_insert_with(|| account.hold_others_back());
                    self.rest()?;
                }
                Err(_) => return Err(Stop::Memory),
            }
        }
    }

    /// Like [`Budget::resize`] for memory that the work can do without: it never waits.
    pub fn try_resize(&self, lease: &mut Lease, bytes: u64) -> bool {
        self.account().resize(lease, bytes, self.memory).is_ok()
    }

    /// An even share of the limit, for work that could use any amount.
    pub fn share(&self) -> u64 {
        self.account().share(self.memory)
    }

    /// Runs `work`. If its result `lacked_memory` that other work held, runs it again in its turn.
    /// The clock runs on meanwhile.
    pub fn in_turn<T>(&self, mut work: impl FnMut() -> T, lacked_memory: impl Fn(&T) -> bool) -> T {
        let account = self.account();
        let first = (!account.must_give_way()).then(&mut work);
        match first {
            Some(result) if !(account.was_crowded() && lacked_memory(&result)) => return result,
            _ => {}
        }
        let _place = account.join_queue();
        let waited = self.on_tables(|| {
            while !account.has_turn() {
                self.rest()?;
            }
            Ok::<_, Stop>(())
        });
        first.filter(|_| waited.is_err()).unwrap_or_else(work)
    }

    /// One step of waiting for other work, which may itself be waiting for this work's memory.
    pub fn wait_briefly(&self) -> Result<(), Stop> {
        if self.account().must_give_way() { Err(Stop::Memory) } else { self.rest() }
    }

    fn rest(&self) -> Result<(), Stop> {
        self.check()?;
        std::thread::sleep(Duration::from_millis(1));
        Ok(())
    }
}
