//! Follows working a step at a time, as if the cards lay on a table.
//!
//! A step takes numbers off the table and puts its result there. So whatever lies on it has been
//! made within the rules from cards of its own, however the steps were read.

use super::evaluate::{Supply, evaluate, numbers};
use super::lines::Line;
use super::parse::{Item, Reason, parse, parse_grouping};
use crate::expression::Operator;
use crate::model::{Hand, Number, excerpt, joined};
use crate::request::{Domain, Game};

/// A value in a side that only restates another may have about 300 digits. No card limits such a
/// side's length, so this keeps the time linear.
const MOST_RESTATED_BYTES: usize = 256;

/// What is wrong with a step.
pub(super) struct Slip {
    pub reason: Reason,
    /// The equality of the step that fails, counting from 1.
    pub equality: usize,
    /// Whether it needs numbers that aren't on the table.
    pub lacks_numbers: bool,
}

impl Slip {
    fn at_side(side: usize, reason: Reason) -> Self {
        Self { reason, equality: side.max(1), lacks_numbers: false }
    }
}

pub(super) struct Table<'a> {
    game: &'a Game<'a>,
    /// Whether `8 ÷ 1/3` divides by a third, as it does in handwriting.
    groups_fractions: bool,
    /// The cards and results that no step has used, with the latest result last.
    pub left: Vec<Number>,
    /// The result of every operation so far.
    made: Vec<Number>,
    is_untouched: bool,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Game<'a>, groups_fractions: bool) -> Self {
        let left = game.cards.to_vec();
        Self { game, groups_fractions, left, made: Vec::new(), is_untouched: true }
    }

    pub fn result(&self) -> Option<&Number> {
        self.left.last().filter(|_| !self.is_untouched)
    }

    pub fn is_solved(&self) -> bool {
        self.result() == Some(&self.game.target)
            && (self.left.len() == 1 || !self.game.uses_every_card)
    }

    fn supply(&self) -> Supply<'_> {
        Supply::new(self.game.cards, &self.made, &self.left)
    }

    /// Takes a step. `is_alone` says that the working has no other.
    pub fn take(&mut self, line: &Line, is_alone: bool) -> Result<(), Slip> {
        let taken = self.take_from_left(line, is_alone);
        if !taken.as_ref().is_err_and(|slip| slip.lacks_numbers) || self.is_untouched {
            return taken;
        }
        // A step may write the earlier ones out again: `8-4 = 4, (8-4)*6 = 24`.
        let mut afresh = Self::new(self.game, self.groups_fractions);
        let retaken = afresh.take_from_left(line, false);
        let count = |made: &[Number], number| made.iter().filter(|&other| other == number).count();
        let goes_further = afresh.made.len() > self.made.len()
            && self.made.iter().all(|made| count(&afresh.made, made) >= count(&self.made, made));
        if !goes_further {
            return taken;
        }
        *self = afresh;
        retaken
    }

    fn take_from_left(&mut self, line: &Line, is_alone: bool) -> Result<(), Slip> {
        let (source, items) = self.source(line);
        let mut pending = Some(items);
        let mut before: Option<Number> = None;
        for (place, side) in line.sides.iter().enumerate() {
            let value = match pending.take_if(|_| place == source) {
                Some(items) => self.work(items, place, is_alone)?,
                None => {
                    self.restated(side, before.as_ref()).map_err(|why| Slip::at_side(place, why))?
                }
            };
            if let Some(before) = before.filter(|before| *before != value) {
                let reason = unequal(&line.sides[place - 1], &before, side, &value);
                return Err(Slip::at_side(place, reason));
            }
            before = Some(value);
        }
        let noted = line.left.as_deref().map_or(Ok(()), |note| self.compare_left(note));
        noted.map_err(|reason| Slip::at_side(line.sides.len() - 1, reason))
    }

    /// The side that uses the numbers: the first that is more than a number, or a later one that
    /// spells it out with more of them, as in `24 = 4*6 = (8-4)*6`.
    fn source(&self, line: &Line) -> (usize, Result<Vec<Item>, Reason>) {
        let mut sides = line.sides.iter().map(|side| self.read(side)).enumerate();
        let first = sides.find(|(_, items)| !matches!(items.as_deref(), Ok([_])));
        let mut source = first.unwrap_or_else(|| (0, self.read(&line.sides[0])));
        for (place, items) in sides {
            if let (Ok(items), Ok(shorter)) = (items, &source.1)
                && items.len() > shorter.len()
                && self.supply().holds(numbers(&items))
            {
                source = (place, Ok(items));
            }
        }
        source
    }

    /// Reads a side in terms of the numbers on the table.
    fn read(&self, side: &str) -> Result<Vec<Item>, Reason> {
        let is_here = |fraction: &Number| self.groups_fractions && self.left.contains(fraction);
        let items = parse_grouping(side, &is_here)?;
        // `8/3 = 8/3` makes the fraction, even if another like it is on the table.
        let is_division = matches!(items[..], [_, _, Item::Operator(Operator::Divide)]);
        let stands = is_division && self.supply().holds(numbers(&items));
        Ok(if stands { items } else { self.supply().join_fractions(items) })
    }

    fn work(
        &mut self,
        items: Result<Vec<Item>, Reason>,
        place: usize,
        is_alone: bool,
    ) -> Result<Number, Slip> {
        let slip = |reason| Slip::at_side(place, reason);
        let items = items.map_err(slip)?;
        let remains = self.supply().without(&items, false);
        let remains = remains.map_err(|reason| Slip { lacks_numbers: true, ..slip(reason) })?;
        if let [Item::Number(number)] = &items[..]
            && !is_alone
            && self.result() != Some(number)
        {
            return Err(slip(format!("{number} stands alone: a sign such as + or * is missing")));
        }
        let mut left: Vec<_> = remains.untaken().cloned().collect();
        let made = &mut self.made;
        let value = evaluate(items, self.game.domain, |(.., result)| {
            made.push(result.clone());
            Ok(())
        });
        let value = value.map_err(slip)?;
        left.push(value.clone());
        (self.left, self.is_untouched) = (left, false);
        Ok(value)
    }

    /// The value of a side that uses no cards, and only has to be true. It is read in whichever
    /// way makes it `expected`.
    fn restated(&self, side: &str, expected: Option<&Number>) -> Result<Number, Reason> {
        let domain =
            Domain { ops: Default::default(), fractions: true, least_sign: -1, ..self.game.domain };
        let value = |items| {
            evaluate(items, domain, |(.., result)| match result.heap_bytes() {
                ..=MOST_RESTATED_BYTES => Ok(()),
                _ => Err(format!("{} is too large to work out", excerpt(side))),
            })
        };
        let usual = value(parse(side)?)?;
        if expected.is_none_or(|expected| *expected == usual) {
            return Ok(usual);
        }
        let grouped = parse_grouping(side, &|_| true).and_then(value);
        Ok(grouped.ok().filter(|grouped| Some(grouped) == expected).unwrap_or(usual))
    }

    /// A list of the numbers left may leave out the step's own result.
    fn compare_left(&self, note: &str) -> Result<(), Reason> {
        let listed = note.parse::<Hand>().ok().filter(|hand| hand.target().is_none());
        let listed = listed.as_ref().map_or(&[][..], Hand::numbers);
        let is_all = |left| Supply::of_hand(left).holds(listed) && listed.len() == left.len();
        let others = &self.left[..self.left.len() - 1];
        let says_none = ["", "none", "nothing"].iter().any(|word| note.eq_ignore_ascii_case(word));
        if is_all(&self.left) || (is_all(others) && says_none == others.is_empty()) {
            return Ok(());
        }
        Err(format!("the numbers left are {}, not {}", joined(&self.left, " "), excerpt(note)))
    }
}

fn unequal(left: &str, left_value: &Number, right: &str, right_value: &Number) -> Reason {
    let runs_on = parse(right).is_ok_and(|items| {
        items.len() > 1 && numbers(&items).next() == Some(left_value) && !is_number(right)
    });
    let is_rounded =
        right.contains('.') && (left_value.to_f64() - right_value.to_f64()).abs() < 0.1;
    let advice = match (runs_on, is_rounded) {
        (true, _) => ": start a new step after each result",
        (_, true) => ": keep it exact, as a fraction",
        _ => "",
    };
    let (is_left_bare, is_right_bare) = (is_number(left), is_number(right));
    let (left, right) = (excerpt(left), excerpt(right));
    match (is_left_bare, is_right_bare) {
        (true, true) => format!("{left} is not {right}{advice}"),
        (false, true) => format!("{left} is {left_value}, not {right}{advice}"),
        (true, false) => format!("{right} is {right_value}, not {left}{advice}"),
        (false, false) => format!("{left} is {left_value}, but {right} is {right_value}{advice}"),
    }
}

/// Whether a side is a number in its simplest form, with nothing to work out.
fn is_number(side: &str) -> bool {
    side.parse::<Number>().is_ok_and(|number| !side.contains('/') || number.to_string() == side)
}
