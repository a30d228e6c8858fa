//! What to solve for, how, and within which limits.

use std::path::PathBuf;
use std::time::Duration;

use crate::{Error, Goal, Move};

/// Defines an enum that reads and prints as the words of its command-line flag.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident, $noun:literal { $($(#[$about:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$about])* $variant,)+
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(match self {
                    $(Self::$variant => $word,)+
                })
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text {
                    $($word => Ok(Self::$variant),)+
                    _ => Err($crate::Error::Options(format!(
                        "unknown {} {text:?}: choose from {}",
                        $noun,
                        [$($word),+].join(", "),
                    ))),
                }
            }
        }
    };
}
pub(crate) use choice;

choice! {
    /// The search to run.
    Algorithm, "algorithm" {
        /// The fastest search for the board.
        #[default]
        Auto = "auto",
        /// Textbook A*, which keeps every board that it meets in memory.
        AStar = "astar",
        /// Textbook iterative-deepening A*.
        IdaStar = "idastar",
    }
}

choice! {
    /// The estimate of the moves left that guides a search.
    Heuristic, "heuristic" {
        /// The one that repays its cost on this board.
        #[default]
        Auto = "auto",
        /// The sum of each tile's distance from its goal cell.
        Manhattan = "manhattan",
        /// Manhattan distance, plus 2 for each tile that must leave its line to let others pass.
        LinearConflict = "linear-conflict",
        /// Tables of the exact moves that groups of tiles need.
        Patterns = "patterns",
    }
}

choice! {
    /// How much the search must prove.
    Effort, "effort" {
        /// A shortest solution for a small board, and the best within a few seconds for a big one.
        #[default]
        Auto = "auto",
        /// A solution proved shortest, or none.
        Optimal = "optimal",
        /// The best solution found in the time limit.
        Fast = "fast",
    }
}

choice! {
    /// What counts as one move.
    Metric, "metric" {
        /// Each tile that slides.
        #[default]
        Single = "single",
        /// Each push of one or more tiles along a row or column.
        Multi = "multi",
    }
}

impl Metric {
    /// The length of `moves` in this metric.
    pub fn length(self, moves: &[Move]) -> usize {
        match self {
            Self::Single => moves.len(),
            Self::Multi => self.split(moves).count(),
        }
    }

    /// Groups single-tile `moves` into the moves of this metric.
    pub fn split(self, moves: &[Move]) -> impl Iterator<Item = &[Move]> {
        moves.chunk_by(move |first, second| self == Self::Multi && first == second)
    }
}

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
    /// How much it must prove.
    pub effort: Effort,
    /// What counts as one move.
    pub metric: Metric,
    /// The time allowed for each board, the building of tables included.
    pub time_limit: Option<Duration>,
    /// The bytes allowed for tables and search. The default is a quarter of the machine's memory.
    pub memory_limit: Option<u64>,
    /// The threads for one board. The default is one for each core.
    pub threads: Option<usize>,
    /// A file in which an optimal search saves its progress, and from which it resumes.
    pub checkpoint: Option<PathBuf>,
}

impl Options {
    /// Reads a memory limit such as `512M`, `4G` or `4GiB`, in powers of 1024, as bytes.
    pub fn parse_memory(text: &str) -> Result<u64, Error> {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let power = match unit.to_ascii_lowercase().as_str() {
            "" | "b" => Some(0),
            "k" | "kb" | "kib" => Some(1),
            "m" | "mb" | "mib" => Some(2),
            "g" | "gb" | "gib" => Some(3),
            "t" | "tb" | "tib" => Some(4),
            _ => None,
        };
        let bytes = number.trim().parse::<f64>().ok().zip(power);
        match bytes.map(|(number, power)| number * 1024_f64.powi(power)) {
            Some(bytes) if bytes >= 1.0 => Ok(bytes as u64),
            _ => Err(Error::Options("give a size such as 512M, 4G or 4GiB".into())),
        }
    }

    /// The memory limit in bytes, or else the default on this machine.
    pub fn memory_allowed(&self) -> u64 {
        self.memory_limit.unwrap_or_else(crate::budget::default_memory)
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
