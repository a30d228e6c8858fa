//! Solving a hand, and the record of the result.

use std::fmt;

use serde::Serialize;

use super::audit::audit;
use super::difficulty;
use super::limits::{bound, meter_for, note};
use crate::answer::{Step, working};
use crate::model::{Error, Hand, Number};
use crate::request::{Game, Limit, Options, Watcher};
use crate::search::{Findings, Meter, Stop, search};

/// What came of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// There is a solution.
    Solved,
    /// It is proved that there is none, within [`Solution::bound`] if that is set.
    Unsolvable,
    /// A limit ended the search before either was known.
    Limit,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Limit => "limit",
        })
    }
}

/// The result for one hand. It serialises to the JSON record that `make24` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The hand's numbers, in the order given.
    pub numbers: Vec<Number>,
    /// The number to make.
    pub target: Number,
    /// Whether it can be made.
    pub status: Status,
    /// The answer: the most elegant one for up to 6 numbers, and a tidy one for more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expression: Option<String>,
    /// The best that can be done in a Countdown round with no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest: Option<Closest>,
    /// With [`Options::all`], the distinct solutions, most elegant first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
    /// With [`Options::steps`], the working of `expression`, or else of `closest`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<Step>>,
    /// With [`Options::rate`], a solvable hand's difficulty. For four cards it estimates the
    /// seconds that a practised player takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<f64>,
    /// What stopped the work early. Under another status than [`Status::Limit`] that status
    /// stands, but `solutions` may be incomplete, and `closest` or `difficulty` missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// How to take the result: why a hand with no solution may not be the one that was meant, what
    /// `bound` means, or what counts as distinct with extras.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// With extras, [`Status::Unsolvable`] means that no solution keeps the numerator and
    /// denominator of every value within this bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<Number>,
}

/// The nearest value that a hand can make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Closest {
    /// The value, the lower of two as close.
    pub value: Number,
    /// How to make it.
    pub expression: String,
}

/// Solves a hand. Limits and cancelling give a [`Solution`] too, which names them.
///
/// ```
/// use parlour_numbers::{Options, solve};
///
/// let solution = solve(&"2 5 5 10".parse()?, &Options::default(), &())?;
/// assert_eq!(solution.expression.as_deref(), Some("(5-2/10)*5"));
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// If the hand doesn't fit the rules, or has too many numbers for what is asked.
pub fn solve(hand: &Hand, options: &Options, watcher: &dyn Watcher) -> Result<Solution, Error> {
    let game = Game::new(hand, options)?;
    let meter = meter_for(&game, options, watcher)?;
    let findings = meter.in_turn(
        || search(&game, options.algorithm, options.all, &meter),
        |findings| findings.stop.or(findings.closest_stop),
    );
    conclude(game, findings, options, &meter)
}

/// The only way from what a search found to a [`Solution`].
pub(super) fn conclude(
    game: Game,
    findings: Findings,
    options: &Options,
    meter: &Meter,
) -> Result<Solution, Error> {
    let unlisted = findings.best.iter().filter(|&best| Some(best) != findings.distinct.first());
    for expression in unlisted.chain(&findings.distinct) {
        audit(expression, &game.target, game.cards, options)?;
    }
    if let Some((value, expression)) = &findings.closest {
        audit(expression, value, game.cards, options)?;
    }
    let status = match (&findings.best, findings.stop) {
        (Some(_), _) => Status::Solved,
        (None, None) => Status::Unsolvable,
        (None, Some(_)) => Status::Limit,
    };
    let mut stop = findings.stop.or(findings.closest_stop);
    let mut difficulty = None;
    if options.rate && status == Status::Solved && stop.is_none() {
        match meter.in_turn(|| difficulty::rate(&game, meter), |rating| rating.err()) {
            Ok(rating) => difficulty = rating,
            Err(cause) => stop = Some(cause),
        }
    }
    let closest = findings.closest.map(|(value, expression)| Closest { value, expression });
    let shown = findings.best.as_ref().or(closest.as_ref().map(|closest| &closest.expression));
    let steps = shown.filter(|_| options.steps).map(|text| working(&game, text)).transpose()?;
    Ok(Solution {
        note: note(&game, options, status),
        bound: (status == Status::Unsolvable).then(|| bound(&game, options)).flatten(),
        numbers: game.cards.to_vec(),
        target: game.target,
        status,
        expression: findings.best,
        closest,
        solutions: options.all.then_some(findings.distinct),
        steps,
        difficulty,
        limit: match stop {
            Some(Stop::Limit(limit)) => Some(limit),
            _ => None,
        },
    })
}

/// The first step of the most elegant solution, or of the closest value where Countdown's target
/// can't be made. `None` if the search finds no step to take.
///
/// ```
/// use parlour_numbers::{Options, hint};
///
/// let step = hint(&"3 3 8 8".parse()?, &Options::default(), &())?.unwrap();
/// assert_eq!(step.to_string(), "8 / 3 = 8/3 (left: 3 8 8/3)");
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// As for [`solve`].
pub fn hint(hand: &Hand, options: &Options, watcher: &dyn Watcher) -> Result<Option<Step>, Error> {
    let options = Options { steps: true, all: false, rate: false, ..options.clone() };
    Ok(solve(hand, &options, watcher)?.steps.into_iter().flatten().next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_expression_is_withheld_wherever_it_stands() {
        let (hand, options) = (Hand::new([4, 6]).unwrap(), Options::default());
        let conclude_with = |best: &str, listed: &str, closest: &str| {
            let findings = Findings {
                best: Some(best.into()),
                distinct: vec!["4*6".into(), listed.into()],
                closest: Some((10.into(), closest.into())),
                ..Findings::default()
            };
            let game = Game::new(&hand, &options).unwrap();
            conclude(game, findings, &options, &Meter::new(&(), None, None))
        };
        assert!(conclude_with("4*6", "6*4", "4+6").is_ok());
        for wrong in [
            conclude_with("4+6", "6*4", "4+6"),
            conclude_with("4*6", "6+4", "4+6"),
            conclude_with("4*6", "6*4", "4*6"),
        ] {
            assert!(matches!(wrong, Err(Error::Internal(_))), "{wrong:?}");
        }
    }
}
