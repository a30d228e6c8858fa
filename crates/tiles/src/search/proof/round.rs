//! One round of iterative deepening, shared between threads.
//!
//! What is left of a round is a list of branches. That form depends on no table or automaton, so
//! it serves to hand work to an idle thread, to change tables midway, and to save a checkpoint.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::Scope;

use parlour_base::sorting;
use parlour_base::threads::{lock, spawn_scoped};

use super::explorer::{Branch, Explorer};
use crate::Move;
use crate::request::Stop;

/// A round shorter than this isn't worth starting threads for.
pub(super) const NODES_ALONE: u64 = 20_000;

/// Why a round's threads returned.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum End {
    Exhausted,
    Solved(Vec<Move>),
    /// The branches hold what is left.
    Paused,
    /// The branches hold what is left, if the round was asked to keep that.
    Stopped(Stop),
}

struct Pool {
    branches: Vec<Branch>,
    busy: usize,
    end: Option<End>,
}

pub(super) struct Round<'a> {
    pub threads: usize,
    pub keep_when_stopped: bool,
    /// Asked after each slice, with the nodes so far, whether to end early.
    pub interrupt: &'a (dyn Fn(u64) -> Option<End> + Sync),
}

struct Shared {
    pool: Mutex<Pool>,
    changed: Condvar,
    /// Set while a thread waits for work or the round has ended, to spare the others the lock.
    attention: AtomicBool,
    nodes: AtomicU64,
}

impl Round<'_> {
    /// Searches `branches` with `explorer` and its recruits. Returns how that ended, and the nodes
    /// generated.
    pub fn run(&self, explorer: impl Explorer, branches: &mut Vec<Branch>) -> (End, u64) {
        // Deepest first, as in any depth-first search, keeps the list short.
        sorting::sort_by_key(branches, |branch| branch.path.len());
        let shared = Shared {
            pool: Mutex::new(Pool { branches: std::mem::take(branches), busy: 0, end: None }),
            changed: Condvar::new(),
            attention: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        };
        if self.threads == 1 {
            self.work(explorer, &shared, None);
        } else {
            std::thread::scope(|scope| self.work(explorer, &shared, Some(scope)));
        }
        let pool = shared.pool.into_inner().unwrap_or_else(PoisonError::into_inner);
        *branches = pool.branches;
        (pool.end.unwrap_or(End::Exhausted), shared.nodes.into_inner())
    }

    /// One thread's part. The first gets the `scope` in which to start the others.
    fn work<'s, E: Explorer + 's>(
        &'s self,
        mut explorer: E,
        shared: &'s Shared,
        mut scope: Option<&'s Scope<'s, '_>>,
    ) {
        while let Some(branches) = shared.take(E::INTAKE) {
            let _busy = Busy(shared);
            branches.iter().for_each(|branch| explorer.load(branch));
            while !explorer.is_idle() {
                let slice = explorer.explore();
                let nodes = shared.nodes.fetch_add(slice.nodes, Relaxed) + slice.nodes;
                let end = slice.solution.map(End::Solved).or_else(|| (self.interrupt)(nodes));
                if (end.is_some() || shared.attention.load(Relaxed))
                    && self.attend(shared, &mut explorer, end)
                {
                    return;
                }
                if let Some(scope) = scope.take_if(|_| nodes > NODES_ALONE) {
                    // If there is no room for another thread, the others do its share.
                    for recruit in (1..self.threads).map_while(|_| explorer.recruit()) {
                        if spawn_scoped(scope, || self.work(recruit, shared, None)).is_err() {
                            break;
                        }
                    }
                }
            }
        }
    }

    /// Records `end`, and hands over the work that others need. Returns whether the round is over.
    fn attend(&self, shared: &Shared, explorer: &mut impl Explorer, end: Option<End>) -> bool {
        let mut pool = lock(&shared.pool);
        if pool.end.is_none() || matches!(end, Some(End::Solved(_))) {
            pool.end = end;
        }
        let given = match pool.end {
            None => explorer.give_up(false),
            Some(End::Paused) => explorer.give_up(true),
            Some(End::Stopped(_)) if self.keep_when_stopped => explorer.give_up(true),
            Some(_) => Vec::new(),
        };
        pool.branches.extend(given);
        shared.attention.store(pool.end.is_some(), Relaxed);
        shared.changed.notify_all();
        pool.end.is_some()
    }
}

impl Shared {
    /// Waits for up to `most` branches. Returns `None` when the round is over.
    fn take(&self, most: usize) -> Option<Vec<Branch>> {
        let mut pool = lock(&self.pool);
        while pool.end.is_none() && pool.branches.is_empty() && pool.busy > 0 {
            self.attention.store(true, Relaxed);
            pool = self.changed.wait(pool).unwrap_or_else(PoisonError::into_inner);
        }
        if pool.end.is_some() || pool.branches.is_empty() {
            return None;
        }
        pool.busy += 1;
        let rest = pool.branches.len().saturating_sub(most);
        Some(pool.branches.split_off(rest))
    }
}

/// Marks a thread as no longer busy, even if a watcher panics on it, so that none waits for ever.
struct Busy<'a>(&'a Shared);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        let mut pool = lock(&self.0.pool);
        pool.busy -= 1;
        if std::thread::panicking() {
            pool.end = Some(End::Stopped(Stop::Cancelled));
            self.0.attention.store(true, Relaxed);
        }
        if self.0.attention.load(Relaxed) {
            self.0.changed.notify_all();
        }
    }
}
