//! Counts the bytes that work holds, so that one limit covers many threads and what they keep.
//!
//! Work takes a [`Lease`] from its [`Budget`](crate::budget::Budget) before it allocates. If that
//! would pass its limit, the ledger first has its [`Cache`] drop what nobody is using, and then
//! refuses.
//!
//! Work that fails only because other work holds the memory frees its own, queues, and starts
//! again in its *turn*. It then waits for its leases, and while it waits no other work gets any.
//! Only one piece of work ever waits while it holds memory, so none can wait for another in a circle.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::panic::RefUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::thread::ThreadId;

use crate::threads::lock;

/// What a piece of work holds without a lease: its stack and small buffers. The first is free.
const UNLEASED: u64 = 256 << 10;

/// Keeps leased memory that can be given up.
pub trait Cache: Send + Sync + RefUnwindSafe {
    /// Drops something that is not in use. Returns false if there is nothing.
    fn evict(&self) -> bool;
}

/// The bytes held by all the work and tables that share one limit.
#[derive(Default)]
pub struct Ledger {
    state: Mutex<State>,
    cache: Option<Weak<dyn Cache>>,
}

/// Work is known by the thread that began it, so that work within work never waits for itself.
#[derive(Default)]
struct State {
    held: u64,
    working: Vec<ThreadId>,
    /// The first has its turn.
    queue: VecDeque<ThreadId>,
    /// How many leases that one is waiting for.
    awaited: usize,
}

impl State {
    /// The work that isn't idle in the queue, apart from that of `thread`.
    fn others(&self, thread: ThreadId) -> u64 {
        let own = self.working.iter().filter(|&&working| working == thread).count();
        let is_idle = |other: &ThreadId| {
            *other != thread && self.queue.iter().skip(1).any(|idle| idle == other)
        };
        (self.working.iter().filter(|&other| !is_idle(other)).count() - own) as u64
    }

    fn holds_back(&self, thread: ThreadId) -> bool {
        self.awaited > 0 && self.queue.front() != Some(&thread)
    }
}

impl Ledger {
    /// A ledger that makes room by evicting from `cache`.
    pub fn with_cache(cache: Weak<dyn Cache>) -> Self {
        Self { state: Mutex::default(), cache: Some(cache) }
    }

    /// The bytes of all its leases.
    pub fn held(&self) -> u64 {
        lock(&self.state).held
    }

    /// Counts a few `bytes` whatever the limit.
    pub fn charge(self: &Arc<Self>, bytes: u64) -> Lease {
        if bytes > 0 {
            lock(&self.state).held += bytes;
        }
        Lease { ledger: Arc::clone(self), bytes }
    }

    fn evict(&self) -> bool {
        self.cache.as_ref().and_then(Weak::upgrade).is_some_and(|cache| cache.evict())
    }
}

/// Bytes that count against the limit until this is dropped.
pub struct Lease {
    ledger: Arc<Ledger>,
    bytes: u64,
}

impl Lease {
    /// How many.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Gives back all but `bytes`.
    pub fn shrink_to(&mut self, bytes: u64) {
        if bytes < self.bytes {
            lock(&self.ledger.state).held -= self.bytes - bytes;
            self.bytes = bytes;
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

pub(crate) enum Refusal {
    /// The work would pass the limit by itself.
    TooMuch,
    /// It may fit once other work has ended.
    Crowded,
}

/// One piece of work's standing with a ledger.
pub(crate) struct Account {
    pub ledger: Arc<Ledger>,
    thread: ThreadId,
    crowded: AtomicBool,
}

impl Account {
    pub fn open(ledger: Arc<Ledger>) -> Self {
        let thread = std::thread::current().id();
        lock(&ledger.state).working.push(thread);
        Self { ledger, thread, crowded: false.into() }
    }

    pub fn resize(&self, lease: &mut Lease, bytes: u64, limit: u64) -> Result<(), Refusal> {
        debug_assert!(Arc::ptr_eq(&lease.ledger, &self.ledger));
        if bytes <= lease.bytes {
            lease.shrink_to(bytes);
            return Ok(());
        } else if bytes > limit {
            return Err(Refusal::TooMuch);
        }
        let (mut is_crowded, mut may_evict) = (false, true);
        loop {
            let mut state = lock(&self.ledger.state);
            let (others, held) = (state.others(self.thread), state.held + (bytes - lease.bytes));
            is_crowded |= others > 0;
            if state.holds_back(self.thread) {
                break;
            } else if held + others * UNLEASED <= limit {
                (state.held, lease.bytes) = (held, bytes);
                return Ok(());
            } else if !may_evict {
                break;
            }
            // What is evicted returns its leases, which takes the lock.
            drop(state);
            may_evict = self.ledger.evict();
        }
        self.crowded.fetch_or(is_crowded, Relaxed);
        Err(if is_crowded { Refusal::Crowded } else { Refusal::TooMuch })
    }

    pub fn share(&self, limit: u64) -> u64 {
        let others = lock(&self.ledger.state).others(self.thread);
        limit.saturating_sub(others * UNLEASED) / (others + 1)
    }

    /// Whether it has ever been refused memory because of other work.
    pub fn was_crowded(&self) -> bool {
        self.crowded.load(Relaxed)
    }

    /// Whether other work is waiting for memory. If so, this work counts as crowded.
    pub fn must_give_way(&self) -> bool {
        let must = lock(&self.ledger.state).holds_back(self.thread);
        self.crowded.fetch_or(must, Relaxed);
        must
    }

    pub fn has_turn(&self) -> bool {
        lock(&self.ledger.state).queue.front() == Some(&self.thread)
    }

    /// Keeps a place in the queue until the result is dropped.
    pub fn join_queue(&self) -> impl Drop {
        lock(&self.ledger.state).queue.push_back(self.thread);
        Undo(self, |state, thread| {
            state
                .queue
                .iter()
                .rposition(|&queued| queued == thread)
                .map(|at| state.queue.remove(at));
        })
    }

    /// Refuses all other work until the result is dropped.
    pub fn hold_others_back(&self) -> impl Drop {
        lock(&self.ledger.state).awaited += 1;
        Undo(self, |state, _| state.awaited -= 1)
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        let working = &mut lock(&self.ledger.state).working;
        if let Some(at) = working.iter().position(|&thread| thread == self.thread) {
            working.swap_remove(at);
        }
    }
}

/// Changes the state back when it is dropped, by a panic too.
struct Undo<'a>(&'a Account, fn(&mut State, ThreadId));

impl Drop for Undo<'_> {
    fn drop(&mut self) {
        self.1(&mut lock(&self.0.ledger.state), self.0.thread);
    }
}
