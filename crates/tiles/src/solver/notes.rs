//! What to tell the user when a search stops early.

use crate::request::Stop;
use crate::{Algorithm, Effort, Heuristic, Options};

pub(crate) fn cause(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "the time limit ran out",
        Stop::Memory => "the memory limit was reached",
        Stop::Cancelled => "the search was interrupted",
    }
}

/// Why there is no solution, what was proved, and what to try instead.
pub(crate) fn why_stopped(stop: Stop, lower_bound: usize, options: &Options) -> String {
    let is_textbook = options.algorithm != Algorithm::Auto
        || matches!(options.heuristic, Heuristic::Manhattan | Heuristic::LinearConflict);
    let advice = match stop {
        Stop::Memory if options.algorithm == Algorithm::AStar => {
            ". A* keeps every board that it meets: use the algorithm idastar, which needs almost \
             no memory, or the algorithm auto, which is the fastest"
        }
        Stop::Memory if options.heuristic == Heuristic::Patterns => {
            ". Allow more memory for the tables, or choose the heuristic auto"
        }
        Stop::Memory => ". Allow more memory",
        _ if options.checkpoint.is_some() => ". Use the same checkpoint again to go on from here",
        Stop::Time if is_textbook => ". The default algorithm and heuristic are much faster",
        Stop::Time if options.effort == Effort::Optimal => {
            ". Allow more time, or use the fast search for one solution without proof"
        }
        Stop::Time => ". Allow more time",
        Stop::Cancelled => "",
    };
    let moves = if lower_bound == 1 { "move" } else { "moves" };
    format!("{}; a solution needs at least {lower_bound} {moves}{advice}", cause(stop))
}
