//! The verdict on an answer or a step. Where that takes a search, it is the solver's own.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use super::limits::{bound, meter_for};
use crate::answer::{Fault, Layout, Outcome, find_answer, follow_unfinished, judge};
use crate::model::{Error, Hand, Number, run_together};
use crate::request::{Game, Options};
use crate::search::is_solvable;

/// Nobody can cancel a check, so its search always has a limit.
const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(10);

/// Whether an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It keeps the rules and makes the target, or rightly says that nothing does.
    Right,
    /// It doesn't.
    Wrong,
    /// It says that there is no solution, and the search could neither prove nor refute that.
    Limit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Limit => "limit",
        })
    }
}

/// A checked answer. It serialises to the JSON record that `make24 check` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The hand's numbers, in the order given.
    pub numbers: Vec<Number>,
    /// The number to make.
    pub target: Number,
    /// The answer that was checked. Absent if a reply held none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    /// Whether a reply gave it in whole tags, in a box, or after `Answer:` at the start of a line.
    /// The JSON record leaves this out.
    #[serde(skip)]
    pub is_marked: bool,
    /// Right or wrong.
    pub status: Verdict,
    /// What is wrong with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What an answer makes when it keeps the rules but misses the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Number>,
    /// In wrong working, the first step that fails, counting from 1. If all are true but they
    /// don't solve the hand, it is the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// With extras, "No solution" is right as far as this [bound](super::Solution::bound).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<Number>,
}

/// Checks an answer exactly: an expression, steps such as `8-4=4, 4*6=24`, a chain such as
/// `(8-4)*6 = 4*6 = 24`, or "No solution".
///
/// The last of these takes a search, for up to [`Options::time_limit`] or else 10 seconds. The
/// others take time linear in their length. Text that is none of them, is longer than 10,000 bytes
/// or nests brackets more than 100 deep is a wrong answer.
///
/// ```
/// use parlour_numbers::{Options, Verdict, check};
///
/// let options = Options::default();
/// assert_eq!(check(&"1 2 3 4".parse()?, "(1+2+3)×4 = 24", &options)?.status, Verdict::Right);
/// let wrong = check(&"1 4 6 8".parse()?, "8-4=4, 4x6=26, 26x1=26", &options)?;
/// assert_eq!(wrong.reason.as_deref(), Some("step 2: 4x6 is 24, not 26"));
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// If the hand doesn't fit the rules. No answer causes an error.
pub fn check(hand: &Hand, answer: &str, options: &Options) -> Result<Check, Error> {
    conclude(Game::new(hand, options)?, Some(answer.to_owned()), options)
}

/// Checks the last answer in a language model's whole reply, as [`check`] does. A reply that holds
/// none is wrong.
///
/// An answer is the content of `<answer>…</answer>` or `\boxed{…}`, or what follows `Answer:`. The
/// one that starts last counts, unless it only repeats the target. If nothing is marked so, it is
/// the arithmetic that ends the reply. Nothing counts inside `<think>…</think>`, or in a prompt
/// that stands before the reply. The time to find it is linear in the length.
///
/// ```
/// use parlour_numbers::{Options, check_reply};
///
/// let reply = r"First I tried \boxed{3*8}, but it is \boxed{8\div\left(3-\frac{8}{3}\right)}.";
/// let hand = "3 3 8 8".parse()?;
/// let found = |reply| check_reply(&hand, reply, &Options::default()).map(|check| check.answer);
/// assert_eq!(found(reply)?.as_deref(), Some("8/(3-((8)/(3)))"));
/// assert_eq!(found("I give up.")?, None);
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// If the hand doesn't fit the rules. No reply causes an error.
pub fn check_reply(hand: &Hand, reply: &str, options: &Options) -> Result<Check, Error> {
    let game = Game::new(hand, options)?;
    let (answer, is_marked) = find_answer(reply, &game).unzip();
    Ok(Check { is_marked: is_marked == Some(true), ..conclude(game, answer, options)? })
}

fn conclude(game: Game, answer: Option<String>, options: &Options) -> Result<Check, Error> {
    const NO_ANSWER: &str = "no answer was found: write it in <answer></answer>, in \\boxed{} or \
                             after 'Answer:'";
    const UNSETTLED: &str = "the search could not settle whether there is a solution";
    let because = |status, reason: &str| (status, Some(Fault::from(reason.to_owned())));
    let mut searched_to = None;
    let (status, fault) = match answer.as_deref().map(|answer| judge(&game, answer)) {
        None => because(Verdict::Wrong, NO_ANSWER),
        Some(Outcome::Right) => (Verdict::Right, None),
        Some(Outcome::Wrong(fault)) => (Verdict::Wrong, Some(fault)),
        Some(Outcome::ClaimsNoSolution) => match has_solution(&game, options, Duration::ZERO) {
            Some(false) => {
                searched_to = bound(&game, options);
                (Verdict::Right, None)
            }
            Some(true) => because(Verdict::Wrong, "there is a solution"),
            None => because(Verdict::Limit, UNSETTLED),
        },
    };
    let (reason, value, step) =
        fault.map_or((None, None, None), |fault| (Some(fault.reason), fault.value, fault.step));
    let reason = reason.map(|reason| match run_together(game.cards, options.allow) {
        Some(note) => format!("{reason} ({note})"),
        None => reason,
    });
    let (numbers, target) = (game.cards.to_vec(), game.target);
    Ok(Check {
        numbers,
        target,
        answer,
        is_marked: false,
        status,
        reason,
        value,
        step,
        bound: searched_to,
    })
}

/// `None` unless it is proved either way. Earlier searches have `spent` some of the time.
fn has_solution(game: &Game, options: &Options, spent: Duration) -> Option<bool> {
    let time_limit = Some(options.time_limit.unwrap_or(DEFAULT_SEARCH_TIME).saturating_sub(spent));
    let algorithm = Default::default();
    let options = Options { all: false, rate: false, algorithm, time_limit, ..options.clone() };
    let meter = meter_for(game, &options, &()).ok()?;
    meter.in_turn(|| is_solvable(game, &meter), |outcome| outcome.err()).ok()
}

/// Checked working that may be unfinished. It serialises to the JSON record that
/// `make24 check --step` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepCheck {
    /// The hand's numbers, in the order given.
    pub numbers: Vec<Number>,
    /// The number to make.
    pub target: Number,
    /// Whether every step is true, uses numbers that are there, and keeps the rules.
    pub legal: bool,
    /// The numbers that legal steps leave, with the latest result last unless the order is kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<Vec<Number>>,
    /// Whether those can still make the target. Absent if the search could not settle it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solvable: Option<bool>,
    /// What is wrong with steps that aren't legal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The first of them, counting from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// With extras, the steps leave no solution as far as this [bound](super::Solution::bound).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<Number>,
}

/// Judges a step, or all the steps so far, as legal and as still leaving a solution. They are read
/// as [`check`] reads working, and the search has the same limit.
///
/// ```
/// use parlour_numbers::{Options, check_step};
///
/// let judged = |step| check_step(&"3 3 8 8".parse()?, step, &Options::default());
/// assert_eq!(judged("8 / 3 = 8/3")?.solvable, Some(true));
/// assert_eq!(judged("8 + 3 = 11")?.solvable, Some(false));
/// assert!(!judged("8 + 3 = 12")?.legal);
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// If the hand doesn't fit the rules. No step causes an error.
pub fn check_step(hand: &Hand, working: &str, options: &Options) -> Result<StepCheck, Error> {
    let game = Game::new(hand, options)?;
    let (layouts, reason, step) = match follow_unfinished(&game, working) {
        Ok(layouts) => (layouts, None, None),
        Err(fault) => (Vec::new(), Some(fault.reason), fault.step),
    };
    let (mut left, mut solvable, mut searched_to) = (layouts.first(), Some(false), None);
    let started = Instant::now();
    for layout in &layouts {
        let (cards, results) = layout.usable();
        let rest = Game { cards: &cards, results, ..game.clone() };
        match has_solution(&rest, options, started.elapsed()) {
            Some(false) => searched_to = searched_to.or(bound(&rest, options)),
            outcome => {
                (left, solvable) = (Some(layout), outcome);
                break;
            }
        }
    }
    let (left, legal) = (left.map(Layout::numbers), reason.is_none());
    let solvable = solvable.filter(|_| legal);
    let bound = searched_to.filter(|_| solvable == Some(false));
    let (numbers, target) = (game.cards.to_vec(), game.target);
    Ok(StepCheck { numbers, target, legal, left, solvable, reason, step, bound })
}
