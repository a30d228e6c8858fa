//! Whether options fit each other and the board.

use crate::search::textbook::has_patterns;
use crate::{Algorithm, Effort, Error, Heuristic, Metric, Options, Size};

/// Fails with the first misfit, and its cure.
pub(crate) fn check(size: Size, options: &Options) -> Result<(), Error> {
    let Options { algorithm, heuristic, effort, metric, .. } = *options;
    let counts_tiles = matches!(heuristic, Heuristic::Manhattan | Heuristic::LinearConflict);
    let is_default_search = algorithm == Algorithm::Auto && !counts_tiles;
    let misfit = if metric == Metric::Multi && counts_tiles {
        format!(
            "the heuristic {heuristic} overestimates multi-tile moves: choose the heuristic auto, \
             or count single-tile moves"
        )
    } else if effort == Effort::Fast && algorithm != Algorithm::Auto {
        format!(
            "the algorithm {algorithm} always proves its solution: choose it or the fast search, not both"
        )
    } else if effort == Effort::Fast && heuristic != Heuristic::Auto {
        format!(
            "the fast search has its own estimate: choose it or the heuristic {heuristic}, not both"
        )
    } else if heuristic == Heuristic::Patterns && !has_patterns(size, metric) {
        format!(
            "there are no pattern tables for {metric}-tile moves on a {size} board: choose the \
             heuristic auto"
        )
    } else if options.checkpoint.is_some()
        && (!is_default_search || effort == Effort::Fast || metric == Metric::Multi)
    {
        let other = match (effort, metric, algorithm) {
            (Effort::Fast, ..) => "the fast search".into(),
            (_, Metric::Multi, _) => "multi-tile moves".into(),
            (.., Algorithm::Auto) => format!("the heuristic {heuristic}"),
            _ => format!("the algorithm {algorithm}"),
        };
        format!(
            "a checkpoint works only with the default optimal search for single-tile moves: leave \
             out the checkpoint or {other}"
        )
    } else {
        return Ok(());
    };
    Err(Error::Options(misfit))
}

/// `options` as they apply to `work`, which needs proofs and can't be resumed.
pub(crate) fn for_proofs(options: &Options, work: &str) -> Result<Options, Error> {
    if options.effort == Effort::Fast {
        Err(Error::Options(format!("{work} needs proofs, which the fast search doesn't give")))
    } else if options.checkpoint.is_some() {
        Err(Error::Options(format!("{work} can't be resumed: leave out the checkpoint")))
    } else {
        Ok(Options { effort: Effort::Optimal, ..options.clone() })
    }
}
