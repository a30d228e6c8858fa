//! What to solve for, how, and within which limits.

use std::path::PathBuf;
use std::time::Duration;

use parlour_base::limits::{self, Limits};

use super::Budget;
use super::wording::Wording;
use crate::{Algorithm, Effort, Error, Goal, Heuristic, Metric, Watcher};

/// The options of a search. Start from [`Options::default`] and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The arrangement to reach.
    pub goal: Goal,
    /// The search to run.
    pub algorithm: Algorithm,
    /// The estimate that guides it.
    pub heuristic: Heuristic,
    /// Makes the search weighted A*, which takes the least *g + weight × h*. Its solution is at
    /// most this many times as long as a shortest. From 1 to [`Options::MAX_WEIGHT`].
    pub weight: Option<f64>,
    /// How much it must prove.
    pub effort: Effort,
    /// What counts as one move.
    pub metric: Metric,
    /// Whether solving also finds [`Solution::first_moves`](crate::Solution::first_moves). That
    /// needs proofs, as with [`Effort::Optimal`].
    pub first_moves: bool,
    /// The time allowed for each board, the building of tables included.
    pub time_limit: Option<Duration>,
    /// The bytes allowed for tables and search. The default is a quarter of the machine's memory.
    pub memory_limit: Option<u64>,
    /// The threads for one board. The default is one for each core.
    pub threads: Option<usize>,
    /// A file in which an optimal search saves its progress, and from which it resumes.
    pub checkpoint: Option<PathBuf>,
    /// How messages name options. Not a stable interface.
    #[doc(hidden)]
    pub wording: Wording,
}

impl Options {
    /// The largest weight, by which A* is all but greedy.
    pub const MAX_WEIGHT: f64 = 1000.0;

    /// Reads a memory limit such as `512M`, `4G` or `4GiB`, in powers of 1024, as bytes.
    pub fn parse_memory(text: &str) -> Result<u64, Error> {
        limits::parse_memory(text).map_err(|bad| Error::Options(bad.to_string()))
    }

    /// The memory limit in bytes, or else the default on this machine.
    pub fn memory_allowed(&self) -> u64 {
        self.limits().memory_allowed()
    }

    /// The algorithm, which a weight names as A*.
    pub(crate) fn named_algorithm(&self) -> Algorithm {
        match self.algorithm {
            Algorithm::Auto if self.weight.is_some() => Algorithm::AStar,
            algorithm => algorithm,
        }
    }

    /// Whether they name a textbook search whose solution may not be a shortest.
    pub(crate) fn is_unproving(&self) -> bool {
        self.algorithm == Algorithm::Greedy || self.weight.is_some_and(|weight| weight > 1.0)
    }

    fn limits(&self) -> Limits {
        Limits { time: self.time_limit, memory: self.memory_limit, threads: self.threads }
    }

    /// Starts the clock on work within these limits.
    pub(crate) fn budget<'a>(&self, watcher: &'a dyn Watcher) -> Budget<'a> {
        Budget::new(self.limits(), watcher)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_sizes_are_in_powers_of_1024() {
        assert_eq!(Options::parse_memory("512M"), Ok(512 << 20));
        assert_eq!(Options::parse_memory("4GiB"), Ok(4 << 30));
        assert_eq!(Options::parse_memory("1.5 gb"), Ok(3 << 29));
        for bad in ["", "G", "-1G", "0", "4X", "nan", "1e3"] {
            assert!(Options::parse_memory(bad).is_err(), "{bad}");
        }
    }
}
