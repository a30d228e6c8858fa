//! Works out one expression from the numbers at hand.

use std::fmt::Write;

use super::parse::{Item, LEADING_MINUS, Reason};
use crate::expression::{Operator, Unary, Value};
use crate::model::{Extra, Extras, MAX_POWER_OF_TEN, Number, excerpt, joined};
use crate::request::Domain;

/// The value of an expression under the rules. `observe` sees each operation's result, and may
/// refuse it.
pub(super) fn evaluate(
    items: Vec<Item>,
    domain: Domain,
    mut observe: impl FnMut(&Number) -> Result<(), Reason>,
) -> Result<Number, Reason> {
    let mut operands: Vec<Number> = Vec::with_capacity(8);
    let pop = |operands: &mut Vec<Number>| operands.pop().expect("the parser counts operands");
    for item in items {
        let result = match item {
            Item::Numeral(number, form) if !domain.admits(&number) => {
                return Err(outside(domain, &form.text(&number.magnitude()), &number));
            }
            Item::Number(number) | Item::Numeral(number, _) => {
                operands.push(number);
                continue;
            }
            Item::Operator(operator) => {
                let (right, left) = (pop(&mut operands), pop(&mut operands));
                (domain.apply(&left, operator, &right))
                    .ok_or_else(|| why_illegal(domain, &left, operator, &right))?
            }
            Item::Unary(unary) => {
                let operand = pop(&mut operands);
                (domain.apply_unary(unary, &operand))
                    .ok_or_else(|| why_illegal_alone(domain, unary, &operand))?
            }
        };
        observe(&result)?;
        operands.push(result);
    }
    Ok(pop(&mut operands))
}

fn why_illegal(domain: Domain, left: &Number, operator: Operator, right: &Number) -> Reason {
    let sign = operator.sign();
    if !domain.allows(operator) {
        return format!("'{sign}' is not allowed here: use only {}", domain.ops);
    }
    let (first, second) = (left.bracketed(), right.bracketed());
    let operation = match operator {
        Operator::Power => format!("{} {sign} {}", excerpt(&first), excerpt(&second)),
        _ => format!("{first} {sign} {second}"),
    };
    match operator.apply(left, right) {
        Some(result) => outside(domain, &operation, &result),
        None if operator != Operator::Power => format!("it divides by zero, in {operation}"),
        None if !right.is_whole() => {
            format!("an exponent must be whole, unlike that of {operation}")
        }
        None if left.sign() == 0 => format!("{operation} has no value"),
        None => too_large(&operation),
    }
}

fn why_illegal_alone(domain: Domain, unary: Unary, operand: &Number) -> Reason {
    let operation = unary.around(&excerpt(&operand.bracketed()));
    match (unary.apply(operand), unary) {
        (Some(result), _) => outside(domain, &operation, &result),
        (None, Unary::Root) => format!("{operation} is not a whole number or a fraction"),
        _ if operand.is_whole() && operand.sign() >= 0 => too_large(&operation),
        _ => format!("{operation} has no value: a factorial takes a whole number from 0"),
    }
}

fn outside(domain: Domain, operation: &str, result: &Number) -> Reason {
    format!("{operation} is {result}, but these rules allow only {}", domain.description())
}

fn too_large(operation: &str) -> Reason {
    format!(
        "{operation} is too large: the numerator and denominator of a power or a factorial may be \
         at most 10^{MAX_POWER_OF_TEN}"
    )
}

pub(super) fn numbers(items: &[Item]) -> impl Iterator<Item = &Number> {
    items.iter().filter_map(Item::number)
}

/// The numbers that an expression may take. Equal ones can stand in for each other, so taking any
/// is as good as trying all, and there is no search.
#[derive(Clone, Copy)]
pub(super) struct Supply<'a> {
    /// The hand's cards.
    pub cards: &'a [Number],
    /// What earlier steps have made.
    pub made: &'a [Number],
    /// Those of both that no step has used.
    pub left: &'a [Number],
    /// A bit for each of `left` that has been taken.
    taken: u32,
}

impl<'a> Supply<'a> {
    pub fn new(cards: &'a [Number], made: &'a [Number], left: &'a [Number]) -> Self {
        Self { cards, made, left, taken: 0 }
    }

    pub fn of_hand(cards: &'a [Number]) -> Self {
        Self::new(cards, &[], cards)
    }

    fn places(self) -> impl Iterator<Item = usize> {
        (0..self.left.len()).filter(move |place| self.taken >> place & 1 == 0)
    }

    pub fn untaken(self) -> impl Iterator<Item = &'a Number> {
        self.places().map(move |place| &self.left[place])
    }

    fn take(&mut self, number: &Number) -> bool {
        let place = self.places().find(|&place| self.left[place] == *number);
        place.inspect(|place| self.taken |= 1 << place).is_some()
    }

    pub fn holds<'n>(mut self, numbers: impl IntoIterator<Item = &'n Number>) -> bool {
        numbers.into_iter().all(|number| self.take(number))
    }

    /// Whether an expression takes every number, each as it is written.
    pub fn holds_exactly(self, items: &[Item]) -> bool {
        numbers(items).count() == self.left.len() && self.holds(numbers(items))
    }

    /// Reads `1/2` as one number while there is such a number to spare. Which of several is that
    /// number can't matter, since the value is the same either way.
    pub fn join_fractions(mut self, items: Vec<Item>) -> Vec<Item> {
        if self.left.iter().all(Number::is_whole) {
            return items;
        }
        let untouched = self;
        for decimal in numbers(&items) {
            self.take(decimal);
        }
        // A result may be left unreduced, but a card is written as it is.
        let is_written_as = |fraction: &Number, top: &Number, bottom: &Number| {
            fraction.to_string() == format!("{top}/{bottom}")
                || (!fraction.is_whole()
                    && untouched.made.contains(fraction)
                    && !untouched.holds([top, bottom]))
        };
        let mut joined: Vec<Item> = Vec::with_capacity(items.len());
        let mut numbers_in_a_row = 0;
        for item in items {
            if item == Item::Operator(Operator::Divide)
                && numbers_in_a_row >= 2
                && let [.., Item::Number(top), Item::Number(bottom)] = &joined[..]
                && let Some(fraction) = top.over(bottom)
                && is_written_as(&fraction, top, bottom)
                && self.take(&fraction)
            {
                joined.splice(joined.len() - 2.., [Item::Number(fraction)]);
                numbers_in_a_row = 0;
            } else {
                numbers_in_a_row =
                    if matches!(item, Item::Number(_)) { numbers_in_a_row + 1 } else { 0 };
                joined.push(item);
            }
        }
        joined
    }

    /// What an expression with extras most likely means, for saying what is wrong with it: a number
    /// is itself while there is one to spare, and else a negation or its digits.
    pub fn likeliest(mut self, items: Vec<Item>, extras: Extras) -> Vec<Item> {
        let mut meant = Vec::with_capacity(items.len());
        for item in items {
            let Some(number) = item.number() else {
                meant.push(item);
                continue;
            };
            let is_here = self.take(number);
            let is_negated = !is_here && number.sign() < 0 && extras.has(Extra::Minus);
            let size = if is_negated { number.magnitude() } else { number.clone() };
            let is_here = is_here || (is_negated && self.take(&size));
            let is_here_or_before = |card| self.cards.contains(&card) || self.made.contains(&card);
            meant.push(match item {
                Item::Numeral(_, form)
                    if !is_here && size.sign() >= 0 && form.cards(&size).all(is_here_or_before) =>
                {
                    Item::Numeral(size, form)
                }
                _ => Item::Number(size),
            });
            meant.extend(is_negated.then_some(Item::Unary(Unary::Negate)));
        }
        meant
    }

    /// Takes the numbers of an expression, and gives what remains. Doing so before any arithmetic
    /// leaves at most 15 operations, however long the text was.
    pub fn without(mut self, items: &[Item], needs_all: bool) -> Result<Self, Reason> {
        const MOST_NAMED: usize = 8;
        let (mut foreign, mut overused) = (Vec::new(), Vec::new());
        for number in numbers(items) {
            if self.take(number) {
                continue;
            }
            let is_known = self.cards.contains(number) || self.made.contains(number);
            let faults = if is_known { &mut overused } else { &mut foreign };
            if faults.len() < MOST_NAMED && !faults.contains(&number) {
                faults.push(number);
            }
        }
        let has_left_over = needs_all && self.places().next().is_some();
        if foreign.is_empty() && overused.is_empty() && !has_left_over {
            return Ok(self);
        }
        if foreign.iter().any(|number| number.sign() < 0 && self.left.contains(&number.negated())) {
            return Err(LEADING_MINUS.into());
        }
        let absent = match self.made {
            [] => "not in the hand",
            _ => "not in the hand, nor made by an earlier step",
        };
        let left_over: Vec<_> = self.untaken().filter(|_| needs_all).collect();
        let mut reason = Reason::with_capacity(64);
        add_fault(&mut reason, &foreign, absent);
        add_fault(&mut reason, &overused, "used too many times");
        add_fault(&mut reason, &left_over, "not used");
        Err(reason)
    }
}

/// Says that the numbers, if there are any, have this fault.
pub(super) fn add_fault(reason: &mut Reason, numbers: &[&Number], fault: &str) {
    let Some((last, others)) = numbers.split_last() else { return };
    if !reason.is_empty() {
        *reason += "; ";
    }
    let _ = match others {
        [] => write!(reason, "{last} is {fault}"),
        _ => write!(reason, "{} and {last} are {fault}", joined(others.iter().copied(), ", ")),
    };
}
