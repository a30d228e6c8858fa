//! Following and cancelling long work.

/// Follows long work and may cancel it. Any of the work's threads may call it.
///
/// `()` is the watcher that ignores everything.
pub trait Watcher: Sync {
    /// Polled many times a second. Once it is true, the work stops and reports what it has.
    fn cancelled(&self) -> bool {
        false
    }

    /// Called a few times a second while the work lasts.
    fn progress(&self, _progress: &Progress) {}

    /// Reports trouble that the work survives, such as a cache folder that can't be written.
    fn warning(&self, _message: &str) {}
}

impl Watcher for () {}

#[doc(hidden)]
impl parlour_base::budget::Watch for dyn Watcher + '_ {
    type Progress = Progress;

    fn is_cancelled(&self) -> bool {
        self.cancelled()
    }

    fn tell(&self, progress: &Progress) {
        self.progress(progress);
    }
}

/// How far the work has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The name of the table being built, or `None` while searching.
    pub table: Option<String>,
    /// An estimate, from 0 to 1, of how much is done: of that table, of the whole proof if there
    /// are `seconds_left`, and else of this round of search.
    pub fraction: Option<f64>,
    /// An estimate of the time to the end of a proof that is long enough to be planned.
    pub seconds_left: Option<f64>,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// The length of the best solution so far.
    pub length: Option<usize>,
    /// That solution, from the fast search and unless it is very long. Not a stable interface.
    #[doc(hidden)]
    pub moves: Option<Vec<crate::Move>>,
    /// The nodes generated so far.
    pub nodes: u64,
}
