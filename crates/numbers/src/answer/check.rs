//! The exact checker.

use std::fmt::{self, Write};

use serde::Serialize;

use super::parse::{Item, LEADING_MINUS, Reason, parse};
use super::reply::find_answer;
use crate::expression::Operator;
use crate::model::{Error, Hand, Number, joined};
use crate::request::{Game, Options};

/// Whether an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It keeps the rules and makes the target.
    Right,
    /// It doesn't.
    Wrong,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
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
    /// Right or wrong.
    pub status: Verdict,
    /// What is wrong with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What an answer makes when it keeps the rules but misses the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Number>,
}

/// Checks an answer exactly, in time linear in its length. Text that is no expression, is longer
/// than 10,000 bytes or nests brackets more than 100 deep is a wrong answer.
///
/// ```
/// use parlour_numbers::{Options, Verdict, check};
///
/// let options = Options::default();
/// assert_eq!(check(&"1 2 3 4".parse()?, "(1+2+3)×4 = 24", &options)?.status, Verdict::Right);
/// let wrong = check(&"1 2 7 7".parse()?, "7*7/2*1", &options)?;
/// assert_eq!(wrong.reason.as_deref(), Some("it makes 49/2, not 24"));
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// If the hand doesn't fit the rules. No answer causes an error.
pub fn check(hand: &Hand, answer: &str, options: &Options) -> Result<Check, Error> {
    Ok(judge(Game::new(hand, options)?, Some(answer.to_owned())))
}

/// Checks the last answer in a language model's whole reply, as [`check`] does. A reply that holds
/// none is wrong.
///
/// An answer is the content of `<answer>…</answer>` or `\boxed{…}`, or what follows `Answer:` on
/// its line (or on the next, if nothing does). The one that starts last counts, but an `answer:` in
/// the middle of a line only if there is no other.
///
/// Markdown emphasis and LaTeX's `\times`, `\cdot`, `\div`, `\frac`, `\left`, `\right`, spacing and
/// dollar signs are translated, and all else is left for the checker to refuse. The time is linear
/// in the length.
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
    Ok(judge(Game::new(hand, options)?, find_answer(reply)))
}

fn judge(game: Game, answer: Option<String>) -> Check {
    const NO_ANSWER: &str = "no answer was found: write it in <answer></answer>, in \\boxed{} or \
                             after 'Answer:'";
    let worked = match &answer {
        Some(answer) => work_out(&game, answer, game.uses_every_card, |_| {}),
        None => Err(NO_ANSWER.into()),
    };
    let target = game.target;
    let (reason, value) = match worked {
        Err(reason) => (Some(reason), None),
        Ok((value, _)) if value != target => {
            (Some(format!("it makes {value}, not {target}")), Some(value))
        }
        Ok((_, Some(stated))) if stated != target => {
            (Some(format!("it makes {target}, but says that it makes {stated}")), None)
        }
        Ok(_) => (None, None),
    };
    let status = if reason.is_none() { Verdict::Right } else { Verdict::Wrong };
    Check { numbers: game.cards.to_vec(), target, answer, status, reason, value }
}

/// An operation that has been worked out: left, operator, right and result.
pub(super) type Worked<'a> = (&'a Number, Operator, &'a Number, &'a Number);

/// Works an answer out under the rules. Gives its value, and the result that it states after `=`.
pub(super) fn work_out(
    game: &Game,
    answer: &str,
    needs_every_card: bool,
    mut observe: impl FnMut(Worked),
) -> Result<(Number, Option<Number>), Reason> {
    let (mut items, stated) = parse(answer)?;
    if !game.cards.iter().all(Number::is_whole) {
        items = join_fraction_cards(items, game.cards);
    }
    // Matching the cards first leaves at most 15 operations, however long the text was.
    match_cards(&items, game.cards, needs_every_card)?;

    let mut operands: Vec<Number> = Vec::with_capacity(game.cards.len());
    let pop = |operands: &mut Vec<Number>| operands.pop().expect("the parser counts operands");
    for item in items {
        let value = match item {
            Item::Number(number) => number,
            Item::Operator(operator) => {
                let (right, left) = (pop(&mut operands), pop(&mut operands));
                let result = (game.domain.apply(&left, operator, &right))
                    .ok_or_else(|| why_illegal(game, &left, operator, &right))?;
                observe((&left, operator, &right, &result));
                result
            }
        };
        operands.push(value);
    }
    Ok((pop(&mut operands), stated))
}

fn why_illegal(game: &Game, left: &Number, operator: Operator, right: &Number) -> Reason {
    let (sign, domain) = (operator.sign(), game.domain);
    if !domain.ops.has(operator) {
        return format!("'{sign}' is not allowed here: use only {}", domain.ops);
    }
    let operation = format!("{} {sign} {}", left.bracketed(), right.bracketed());
    match operator.apply(left, right) {
        None => format!("it divides by zero, in {operation}"),
        Some(result) => {
            format!("{operation} is {result}, but these rules allow only {}", domain.description())
        }
    }
}

/// The cards that an answer has not used yet.
struct Unused<'a> {
    cards: &'a [Number],
    used: u32,
}

impl Unused<'_> {
    fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.cards.len()).filter(|place| self.used >> place & 1 == 0)
    }

    fn take(&mut self, number: &Number) -> bool {
        let place = self.places().find(|&place| self.cards[place] == *number);
        place.inspect(|place| self.used |= 1 << place).is_some()
    }
}

fn numbers(items: &[Item]) -> impl Iterator<Item = &Number> {
    items.iter().filter_map(|item| match item {
        Item::Number(number) => Some(number),
        Item::Operator(_) => None,
    })
}

/// Reads `1/2` as one card while the hand has that card to spare. Which of several is the card
/// can't matter, since the value is the same either way.
fn join_fraction_cards(items: Vec<Item>, cards: &[Number]) -> Vec<Item> {
    let mut unused = Unused { cards, used: 0 };
    for decimal in numbers(&items) {
        unused.take(decimal);
    }
    let mut joined: Vec<Item> = Vec::with_capacity(items.len());
    let mut numbers_in_a_row = 0;
    for item in items {
        if item == Item::Operator(Operator::Divide)
            && numbers_in_a_row >= 2
            && let [.., Item::Number(top), Item::Number(bottom)] = &joined[..]
            && let Some(card) = top.over(bottom)
            && card.to_string() == format!("{top}/{bottom}")
            && unused.take(&card)
        {
            joined.splice(joined.len() - 2.., [Item::Number(card)]);
            numbers_in_a_row = 0;
        } else {
            numbers_in_a_row =
                if matches!(item, Item::Number(_)) { numbers_in_a_row + 1 } else { 0 };
            joined.push(item);
        }
    }
    joined
}

fn match_cards(items: &[Item], cards: &[Number], needs_every_card: bool) -> Result<(), Reason> {
    const MOST_NAMED: usize = 8;
    let mut unused = Unused { cards, used: 0 };
    let (mut foreign, mut overused) = (Vec::new(), Vec::new());
    for number in numbers(items) {
        if unused.take(number) {
            continue;
        }
        let faults = if cards.contains(number) { &mut overused } else { &mut foreign };
        if faults.len() < MOST_NAMED && !faults.contains(&number) {
            faults.push(number);
        }
    }
    let has_left_over = needs_every_card && unused.places().next().is_some();
    if foreign.is_empty() && overused.is_empty() && !has_left_over {
        return Ok(());
    }
    if foreign.iter().any(|number| number.sign() < 0 && cards.contains(&number.negated())) {
        return Err(LEADING_MINUS.into());
    }
    let left_over: Vec<_> =
        unused.places().filter(|_| needs_every_card).map(|place| &cards[place]).collect();
    let mut reason = Reason::with_capacity(64);
    for (numbers, fault) in
        [(foreign, "not in the hand"), (overused, "used too many times"), (left_over, "not used")]
    {
        let Some((last, others)) = numbers.split_last() else { continue };
        if !reason.is_empty() {
            reason += "; ";
        }
        let _ = match others {
            [] => write!(reason, "{last} is {fault}"),
            _ => write!(reason, "{} and {last} are {fault}", joined(others.iter().copied(), ", ")),
        };
    }
    Err(reason)
}
