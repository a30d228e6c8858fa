//! Whether options fit each other and the board.

use crate::model::fitted_goal::FittedGoal;
use crate::request::wording::{Term, Wording};
use crate::search::textbook::has_patterns;
use crate::tables::loose;
use crate::{Algorithm, Effort, Error, Heuristic, Metric, Options, Size};

/// A choice that doesn't go with another, or with the board.
enum Misfit {
    Overestimates(Heuristic),
    FastWithAlgorithm(Algorithm),
    FastWithHeuristic(Heuristic),
    NoPatterns(Size, Metric),
    NoPatternsForGoal,
    CheckpointWith(Term),
    FastWithoutProof { work: &'static str },
    CannotResume { work: &'static str },
}

/// Fails with the first misfit, and its cure.
pub(crate) fn check(size: Size, options: &Options) -> Result<(), Error> {
    let Options { algorithm, heuristic, effort, metric, .. } = *options;
    let counts_tiles = matches!(heuristic, Heuristic::Manhattan | Heuristic::LinearConflict);
    let (is_fast, is_saved) = (effort == Effort::Fast, options.checkpoint.is_some());
    let misfit = if metric == Metric::Multi && counts_tiles {
        Misfit::Overestimates(heuristic)
    } else if is_fast && algorithm != Algorithm::Auto {
        Misfit::FastWithAlgorithm(algorithm)
    } else if is_fast && heuristic != Heuristic::Auto {
        Misfit::FastWithHeuristic(heuristic)
    } else if heuristic == Heuristic::Patterns && !has_patterns(size, metric) {
        Misfit::NoPatterns(size, metric)
    } else if is_saved && is_fast {
        Misfit::CheckpointWith(Term::FastSearch)
    } else if is_saved && algorithm != Algorithm::Auto {
        Misfit::CheckpointWith(Term::Algorithm(algorithm))
    } else if is_saved && counts_tiles {
        Misfit::CheckpointWith(Term::Heuristic(heuristic))
    } else {
        return Ok(());
    };
    Err(misfit.refusal(options.wording))
}

/// Fails if `options` ask for tables, and `goal` is too large for any.
pub(crate) fn check_goal(goal: &FittedGoal, options: &Options) -> Result<(), Error> {
    if options.heuristic == Heuristic::Patterns && !goal.loose().is_none_or(loose::fits) {
        return Err(Misfit::NoPatternsForGoal.refusal(options.wording));
    }
    Ok(())
}

/// `options` as they apply to `work`, which needs proofs and can't be resumed.
pub(crate) fn for_proofs(options: &Options, work: &'static str) -> Result<Options, Error> {
    if options.effort == Effort::Fast {
        Err(Misfit::FastWithoutProof { work }.refusal(options.wording))
    } else if options.checkpoint.is_some() {
        Err(Misfit::CannotResume { work }.refusal(options.wording))
    } else {
        Ok(Options { effort: Effort::Optimal, ..options.clone() })
    }
}

impl Misfit {
    fn refusal(self, wording: Wording) -> Error {
        let (fast, auto) = (Term::FastSearch, Term::Heuristic(Heuristic::Auto));
        let (fast, auto) = (wording.of(fast), wording.of(auto));
        Error::Options(match self {
            Self::Overestimates(heuristic) => format!(
                "{} overestimates multi-tile moves: choose {auto}, or count single-tile moves",
                wording.of(Term::Heuristic(heuristic))
            ),
            Self::FastWithAlgorithm(algorithm) => format!(
                "{} always proves its solution: choose it or {fast}, not both",
                wording.of(Term::Algorithm(algorithm))
            ),
            Self::FastWithHeuristic(heuristic) => format!(
                "{fast} has its own estimate: choose it or {}, not both",
                wording.of(Term::Heuristic(heuristic))
            ),
            Self::NoPatterns(size, metric) => format!(
                "there are no pattern tables for {metric}-tile moves on a {size} board: choose {auto}"
            ),
            Self::NoPatternsForGoal => {
                format!("there are no pattern tables for this goal: choose {auto}")
            }
            Self::CheckpointWith(other) => format!(
                "a checkpoint works only with the default optimal search: leave out the \
                 checkpoint or {}",
                wording.of(other)
            ),
            Self::FastWithoutProof { work } => {
                format!("{work} needs proofs, which the fast search doesn't give")
            }
            Self::CannotResume { work } => {
                format!("{work} can't be resumed: leave out the checkpoint")
            }
        })
    }
}
