//! Counts a search's nodes, and holds it to its limits.

use crate::Progress;
use crate::request::{Budget, Stop};
use crate::search::{Measured, Outcome};

/// Why a search ended with its work undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It met one of the user's limits.
    Limit(Stop),
    /// Its caller has seen enough nodes.
    Enough,
}

impl Halt {
    pub(super) fn stop(self) -> Option<Stop> {
        match self {
            Self::Limit(stop) => Some(stop),
            Self::Enough => None,
        }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Limit(stop)
    }
}

/// The nodes so far. The default never halts a search.
#[derive(Default)]
pub struct Tally<'a> {
    /// The successors that were made, whatever became of them. The start is not one.
    pub generated: u64,
    /// The nodes whose successors were asked for. The goal is not one.
    pub expanded: u64,
    /// One less than the expansions between looks at the limits, which is a power of two.
    period_mask: u64,
    limits: Option<Limits<'a>>,
}

struct Limits<'a> {
    budget: &'a Budget<'a>,
    enough: &'a dyn Fn(u64) -> bool,
}

impl<'a> Tally<'a> {
    /// About every `period` expansions it looks at `budget`, and asks whether the nodes generated
    /// are `enough`.
    pub(super) fn new(
        budget: &'a Budget<'a>,
        period: usize,
        enough: &'a dyn Fn(u64) -> bool,
    ) -> Self {
        let period_mask = period.next_power_of_two() as u64 - 1;
        Self { period_mask, limits: Some(Limits { budget, enough }), ..Self::default() }
    }

    #[inline]
    pub(super) fn count_expansion(
        &mut self,
        lower_bound: impl FnOnce() -> usize,
    ) -> Result<(), Halt> {
        self.expanded += 1;
        if self.expanded & self.period_mask == 0 { self.check(lower_bound()) } else { Ok(()) }
    }

    #[cold]
    fn check(&self, lower_bound: usize) -> Result<(), Halt> {
        let Some(Limits { budget, enough }) = self.limits else { return Ok(()) };
        budget.check()?;
        budget.report(|| Progress { lower_bound, nodes: self.generated, ..Progress::default() });
        if enough(self.generated) { Err(Halt::Enough) } else { Ok(()) }
    }

    pub(super) fn measured(&self, outcome: Outcome, peak_bytes: u64) -> Measured {
        let outcome = Outcome { nodes: self.generated, ..outcome };
        Measured { outcome, expanded: self.expanded, peak_bytes }
    }
}
