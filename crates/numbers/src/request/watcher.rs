//! Following and cancelling long work.

use parlour_base::budget::Watch;
use serde::Serialize;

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

#[doc(hidden)]
impl Watch for dyn Watcher + '_ {
    type Progress = Progress;

    fn is_cancelled(&self) -> bool {
        self.cancelled()
    }

    fn tell(&self, progress: &Progress) {
        self.progress(progress);
    }
}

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

/// Passes on cancelling but not progress, for the searches within work that reports its own.
pub(crate) struct Quiet<'a>(pub &'a dyn Watcher);

impl Watcher for Quiet<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}
