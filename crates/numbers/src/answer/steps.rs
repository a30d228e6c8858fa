//! The working of an expression, an operation at a time.

use std::fmt;

use serde::Serialize;

use super::evaluate::{Supply, evaluate};
use super::judge::{lone_expression, require_short};
use super::lines::lines;
use super::parse::{Reason, parse};
use super::spelling::respelt;
use crate::model::{Error, Hand, Number, joined};
use crate::request::{Game, Options};

/// One operation. It prints as `8 / 3 = 8/3 (left: 3 8 8/3)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The two numbers that it takes, in order.
    #[serde(serialize_with = "<[Number]>::serialize")]
    // A list in Python too, and not a tuple.
    pub operands: [Number; 2],
    /// `+`, `-`, `*` or `/`.
    pub operator: char,
    /// The number that it makes.
    pub result: Number,
    /// The numbers left afterwards, with `result` last.
    pub left: Vec<Number>,
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { operands, operator, result, left } = self;
        let [first, second] = operands.each_ref().map(Number::bracketed);
        write!(formatter, "{first} {operator} {second} = {result} (left: {})", joined(left, " "))
    }
}

/// The working of any expression that keeps the rules, from left to right. The expression need not
/// use every card or make the target, so this also follows a player's moves.
///
/// ```
/// use parlour_numbers::{Options, steps};
///
/// let working = steps(&"2 5 5 10".parse()?, "5-2/10", &Options::default())?;
/// assert_eq!(working[1].to_string(), "5 - (1/5) = 24/5 (left: 5 24/5)");
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// If the hand or the expression doesn't fit the rules.
pub fn steps(hand: &Hand, expression: &str, options: &Options) -> Result<Vec<Step>, Error> {
    working(&Game::new(hand, options)?, expression)
}

pub(crate) fn working(game: &Game, expression: &str) -> Result<Vec<Step>, Error> {
    operations(game, expression).map_err(Error::BadExpression)
}

fn operations(game: &Game, expression: &str) -> Result<Vec<Step>, Reason> {
    require_short(expression)?;
    let items = parse(expression).or_else(|reason| {
        let lines = lines(&respelt(expression), false);
        lone_expression(&lines).map_or(Err(reason), |(expression, _)| parse(expression))
    })?;
    let hand = Supply::of_hand(game.cards);
    let items = hand.join_fractions(items);
    hand.without(&items, false)?;
    let mut left = game.cards.to_vec();
    let mut steps = Vec::new();
    evaluate(items, game.domain, |(first, operator, second, result)| {
        for operand in [first, second] {
            if let Some(place) = left.iter().rposition(|number| number == operand) {
                left.remove(place);
            }
        }
        left.push(result.clone());
        steps.push(Step {
            operands: [first.clone(), second.clone()],
            operator: operator.sign(),
            result: result.clone(),
            left: left.clone(),
        });
        Ok(())
    })?;
    Ok(steps)
}
