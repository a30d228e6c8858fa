//! Whether options fit each other and the board.

use crate::model::fitted_goal::FittedGoal;
use crate::request::wording::{Term, Wording};
use crate::search::textbook::has_patterns;
use crate::tables::loose;
use crate::{Algorithm, Effort, Error, Heuristic, Metric, Options, Size};

/// A choice that doesn't go with another, or with the board.
enum Misfit {
    Overestimates(Heuristic),
    WeightOutOfRange(f64),
    WeightWith(Term),
    BlindWith(Heuristic),
    ProofFrom(Term),
    NoLists(Algorithm),
    OwnHeuristicProves,
    OwnHeuristicWith(Term),
    FastWithAlgorithm(Algorithm),
    FastWithHeuristic(Heuristic),
    NoPatterns(Size, Metric),
    NoPatternsForGoal,
    CheckpointWith(Term),
    FastWithoutProof { work: &'static str },
    CannotResume { work: &'static str },
    NotDefault { work: &'static str, other: Term },
}

/// Fails with the first misfit, and its cure.
pub(crate) fn check(size: Size, options: &Options) -> Result<(), Error> {
    crate::lanes::check_setting()?;
    let Options { heuristic, weight, effort, metric, .. } = *options;
    let (algorithm, counts_tiles) = (options.named_algorithm(), heuristic.counts_tiles());
    let bad_weight = weight.filter(|weight| !(1.0..=Options::MAX_WEIGHT).contains(weight));
    let (is_fast, is_saved) = (effort == Effort::Fast, options.checkpoint.is_some());
    let misfit = if metric == Metric::Multi && counts_tiles {
        Misfit::Overestimates(heuristic)
    } else if let Some(weight) = bad_weight {
        Misfit::WeightOutOfRange(weight)
    } else if weight.is_some() && algorithm != Algorithm::AStar {
        Misfit::WeightWith(Term::Algorithm(algorithm))
    } else if weight.is_some() && is_fast {
        Misfit::WeightWith(Term::FastSearch)
    } else if weight.is_some() && is_saved {
        Misfit::CheckpointWith(Term::Weight)
    } else if algorithm == Algorithm::Bfs && heuristic != Heuristic::Auto {
        Misfit::BlindWith(heuristic)
    } else if effort == Effort::Optimal && options.is_unproving() {
        Misfit::ProofFrom(weight.map_or(Term::Algorithm(algorithm), |_| Term::Weight))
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

/// `options` as they apply to an explanation, with its algorithm and heuristic named.
pub(crate) fn for_explanation(options: &Options) -> Result<Options, Error> {
    let algorithm = match options.algorithm {
        Algorithm::Auto => Algorithm::AStar,
        Algorithm::IdaStar => {
            return Err(Misfit::NoLists(Algorithm::IdaStar).refusal(options.wording));
        }
        named => named,
    };
    let heuristic = match (options.heuristic, options.metric) {
        (Heuristic::Auto, Metric::Single) if algorithm != Algorithm::Bfs => Heuristic::Manhattan,
        (named, _) => named,
    };
    Ok(Options {
        algorithm,
        heuristic,
        effort: Effort::Auto,
        ..for_proofs(options, "an explanation")?
    })
}

/// `options` as they apply to `work`, which only the default optimal search can do.
pub(crate) fn for_default_proof(options: &Options, work: &'static str) -> Result<Options, Error> {
    let other = match options {
        Options { effort: Effort::Fast, .. } => Term::FastSearch,
        Options { weight: Some(_), .. } => Term::Weight,
        _ if options.algorithm != Algorithm::Auto => Term::Algorithm(options.algorithm),
        _ if options.heuristic.counts_tiles() => Term::Heuristic(options.heuristic),
        _ => return Ok(Options { effort: Effort::Optimal, ..options.clone() }),
    };
    Err(Misfit::NotDefault { work, other }.refusal(options.wording))
}

/// `options` as they apply to a search that the caller's own function guides.
pub(crate) fn for_own_heuristic(options: &Options) -> Result<Options, Error> {
    let algorithm = match options.algorithm {
        _ if options.effort == Effort::Optimal || options.first_moves => {
            Err(Misfit::OwnHeuristicProves)
        }
        _ if options.effort == Effort::Fast => Err(Misfit::OwnHeuristicWith(Term::FastSearch)),
        Algorithm::Auto | Algorithm::AStar => Ok(Algorithm::AStar),
        Algorithm::Greedy => Ok(Algorithm::Greedy),
        other => Err(Misfit::OwnHeuristicWith(Term::Algorithm(other))),
    };
    let algorithm = algorithm.map_err(|misfit| misfit.refusal(options.wording))?;
    Ok(Options { algorithm, heuristic: Heuristic::Auto, ..options.clone() })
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
            Self::WeightOutOfRange(weight) => format!(
                "{} must be from 1 to {}, not {weight:?}",
                wording.of(Term::Weight),
                Options::MAX_WEIGHT
            ),
            Self::WeightWith(other) => format!(
                "{} is for A* alone: leave out it or {}",
                wording.of(Term::Weight),
                wording.of(other)
            ),
            Self::BlindWith(heuristic) => format!(
                "breadth-first search uses no heuristic: leave out {}",
                wording.of(Term::Heuristic(heuristic))
            ),
            Self::ProofFrom(cause) => format!(
                "this needs a proof of the shortest length, and a search with {} gives none",
                wording.of(cause)
            ),
            Self::NoLists(algorithm) => format!(
                "an explanation follows the open and closed lists, and {} keeps none: choose astar, \
                 bfs or greedy",
                wording.of(Term::Algorithm(algorithm))
            ),
            Self::OwnHeuristicProves => {
                "a heuristic of your own may be too high, so it can't prove a solution shortest"
                    .into()
            }
            Self::OwnHeuristicWith(other) => format!(
                "a heuristic of your own is for A* and greedy search: leave out {}",
                wording.of(other)
            ),
            Self::FastWithAlgorithm(algorithm @ Algorithm::Greedy) => format!(
                "{} is a search of its own: choose it or {fast}, not both",
                wording.of(Term::Algorithm(algorithm))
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
            Self::NotDefault { work, other } => {
                format!("{work} is for the default optimal search: leave out {}", wording.of(other))
            }
            Self::CannotResume { work } => {
                format!("{work} can't be resumed: leave out the checkpoint")
            }
        })
    }
}
