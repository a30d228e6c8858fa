//! Solving one hand for a run of targets.

use std::fmt;

use serde::Serialize;

use super::limits::{meter_for, require_within_bound};
use super::solve::{Solution, Status, conclude};
use crate::model::{Error, Hand, Number, Refusal, Targets, joined};
use crate::request::{Game, Limit, Options, Watcher};
use crate::search::{Findings, search_targets};

const MAX_TARGETS: u64 = 100_000;

/// What a hand makes of a run of targets. It prints as `Made 4 of 7. Not made: 2, 5, 6`, and
/// serialises to the JSON record that `make24 batch --targets` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The hand's numbers, in the order given.
    pub numbers: Vec<Number>,
    /// Solved if any target is made, and unsolvable if it is proved that none can be.
    pub status: Status,
    /// How many of the targets are made.
    pub made: usize,
    /// The targets that have no solution.
    pub missing: Vec<Number>,
    /// The targets that a limit left open.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undecided: Vec<Number>,
    /// What stopped the work early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// The [`Solution::bound`] of the missing targets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<Number>,
    /// The result for each target, lowest first.
    pub results: Vec<Solution>,
}

/// Solves a hand for each of up to 100,000 targets, which share one search and its limits.
///
/// ```
/// use parlour_numbers::{Options, solve_targets};
///
/// let mut options = Options::default();
/// options.allow = "join,root".parse()?;
/// let coverage = solve_targets(&"4 4 4 4".parse()?, "10-20".parse()?, &options, &())?;
/// assert_eq!(coverage.results[0].expression.as_deref(), Some("(44-4)/4"));
/// assert_eq!(coverage.to_string(), "Made 10 of 11. Not made: 19");
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// As for [`solve`](super::solve), and if the hand or the options name a target of their own.
pub fn solve_targets(
    hand: &Hand,
    targets: Targets,
    options: &Options,
    watcher: &dyn Watcher,
) -> Result<Coverage, Error> {
    if let Some(target) = hand.target().or(options.target.as_ref()) {
        return Err(Refusal::TargetAndTargets(target.to_string()).into());
    }
    if targets.last().abs_diff(targets.first()) >= MAX_TARGETS {
        return Err(
            Refusal::OutOfRange { option: "the number of targets", limit: MAX_TARGETS }.into()
        );
    }
    let hand = hand.clone().with_target(targets.first());
    let game = Game::new(&hand, options)?;
    let meter = meter_for(&game, options, watcher)?;
    if !game.simplified().is_basic() {
        require_within_bound(&targets.last().into())?;
    }
    let targets: Vec<Number> = targets.iter().map(Number::from).collect();
    let findings = meter.in_turn(
        || search_targets(&game, &targets, options.algorithm, options.all, &meter),
        |findings: &Vec<Findings>| {
            findings.iter().find_map(|found| found.stop.or(found.closest_stop))
        },
    );
    let results = targets.into_iter().zip(findings).map(|(target, findings)| {
        conclude(Game { target, ..game.clone() }, findings, options, &meter)
    });
    Ok(Coverage::of(&hand, results.collect::<Result<_, _>>()?))
}

impl Coverage {
    fn of(hand: &Hand, results: Vec<Solution>) -> Self {
        let with = |status| -> Vec<Number> {
            results
                .iter()
                .filter(|result| result.status == status)
                .map(|result| result.target.clone())
                .collect()
        };
        let (missing, undecided) = (with(Status::Unsolvable), with(Status::Limit));
        let made = results.len() - missing.len() - undecided.len();
        let status = match (made, undecided.len()) {
            (0, 0) => Status::Unsolvable,
            (0, _) => Status::Limit,
            _ => Status::Solved,
        };
        let limit = results.iter().find_map(|result| result.limit);
        let bound = results.iter().find_map(|result| result.bound.clone());
        Self {
            numbers: hand.numbers().to_vec(),
            status,
            made,
            missing,
            undecided,
            limit,
            bound,
            results,
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Made {} of {}", self.made, self.results.len())?;
        for (heading, targets) in [("Not made", &self.missing), ("Undecided", &self.undecided)] {
            if !targets.is_empty() {
                write!(formatter, ". {heading}: {}", in_runs(targets))?;
            }
        }
        Ok(())
    }
}

/// Rising whole numbers, with each long run given by its ends.
fn in_runs(numbers: &[Number]) -> String {
    const LONG: usize = 5;
    let runs = numbers.chunk_by(|a, b| a.plus(&1.into()) == *b).map(|run| match run {
        [first, .., last] if run.len() >= LONG => format!("{first} to {last}"),
        _ => joined(run, ", "),
    });
    runs.collect::<Vec<_>>().join(", ")
}
