//! The working of an expression, an operation at a time.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::evaluate::{Supply, evaluate};
use super::judge::{lone_expression, require_short};
use super::layout::{Places, read_on_hand};
use super::lines::{Punctuation, lines};
use super::parse::{Item, Reason, parse};
use super::spelling::respelt;
use crate::expression::{Numeral, Unary};
use crate::model::{Error, Hand, Number, joined};
use crate::request::{Game, Options};

/// One operation. It prints as `8 / 3 = 8/3 (left: 3 8 8/3)`, or with extras as `4! = 24 (left: 24)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The two numbers that it takes, in order. If it takes only one, both are that number: see
    /// [`Step::taken`].
    pub operands: [Number; 2],
    /// `+`, `-`, `*` or `/`. With extras also `^`, and with one operand `!`, `√` or `-`.
    pub operator: char,
    /// The number that it makes.
    pub result: Number,
    /// The numbers left afterwards, with `result` last, or in its place if the order is kept.
    /// Digit cards leave when a step takes the number that they write.
    pub left: Vec<Number>,
    unary: Option<Unary>,
    numerals: [Option<Numeral>; 2],
}

impl Step {
    /// Its one or two operands, as its JSON record lists them.
    pub fn taken(&self) -> &[Number] {
        &self.operands[usize::from(self.unary.is_some())..]
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Step", 4)?;
        record.serialize_field("operands", self.taken())?;
        record.serialize_field("operator", &self.operator)?;
        record.serialize_field("result", &self.result)?;
        record.serialize_field("left", &self.left)?;
        record.end()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { operands, operator, result, left, unary, numerals } = self;
        let [first, second] = [0, 1].map(|at| match numerals[at] {
            Some(form) if form.digits_of(&operands[at]).is_some() => form.text(&operands[at]),
            _ => operands[at].bracketed(),
        });
        match unary {
            Some(unary) => formatter.write_str(&unary.around(&first))?,
            None => write!(formatter, "{first} {operator} {second}")?,
        }
        write!(formatter, " = {result} (left: {})", joined(left, " "))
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
    let extras = game.domain.extras;
    let items = parse(expression, extras).or_else(|reason| {
        let lines = lines(&respelt(expression), Punctuation::usual(extras));
        lone_expression(&lines).map_or(Err(reason), |(expression, _)| parse(expression, extras))
    })?;
    let (items, places) = if game.is_basic() {
        let hand = Supply::of_hand(game.cards);
        let items = hand.join_fractions(items);
        hand.without(&items, false)?;
        (items, Vec::new())
    } else {
        let reading = read_on_hand(game, items, false)?;
        (reading.items, reading.places)
    };
    let mut results = Vec::new();
    evaluate(items.clone(), game.domain, |result| {
        results.push(result.clone());
        Ok(())
    })?;
    Ok(narrate(game, items, places, results))
}

/// A number on the table, or one that cards on it write.
#[derive(Clone)]
struct Operand {
    value: Number,
    numeral: Option<Numeral>,
    /// Its cards. In a basic game any equal ones will do, and it names none.
    places: Places,
}

/// The steps of an expression, given the places of its numbers and the results of its operations.
fn narrate(game: &Game, items: Vec<Item>, places: Vec<Places>, results: Vec<Number>) -> Vec<Step> {
    let (mut places, mut results) = (places.into_iter(), results.into_iter());
    let mut table: Vec<(Places, Number)> =
        game.cards.iter().enumerate().map(|(place, card)| (1 << place, card.clone())).collect();
    let (mut operands, mut steps) = (Vec::<Operand>::new(), Vec::new());
    for item in items {
        let (operator, unary) = match item {
            Item::Operator(operator) => (operator.sign(), None),
            Item::Unary(unary) => (unary.sign(), Some(unary)),
            Item::Number(ref value) | Item::Numeral(ref value, _) => {
                let numeral = if let Item::Numeral(_, form) = item { Some(form) } else { None };
                let places = places.next().unwrap_or(0);
                operands.push(Operand { value: value.clone(), numeral, places });
                continue;
            }
        };
        let taken = operands.split_off(operands.len() - if unary.is_some() { 1 } else { 2 });
        for Operand { value, places, .. } in &taken {
            match table.iter().rposition(|(_, number)| number == value) {
                Some(place) if *places == 0 => drop(table.remove(place)),
                _ => table.retain(|(own, _)| own & places == 0),
            }
        }
        let (first, last) = (&taken[0], &taken[taken.len() - 1]);
        let (result, places) =
            (results.next().expect("one for each operation"), first.places | last.places);
        let comes_before =
            |own: Places| !game.in_order || own.trailing_zeros() < places.trailing_zeros();
        table
            .insert(table.partition_point(|&(own, _)| comes_before(own)), (places, result.clone()));
        steps.push(Step {
            operands: [first.value.clone(), last.value.clone()],
            operator,
            result: result.clone(),
            left: table.iter().map(|(_, number)| number.clone()).collect(),
            unary,
            numerals: [first.numeral, last.numeral],
        });
        operands.push(Operand { value: result, numeral: None, places });
    }
    steps
}
