//! Follows working a step at a time, as if the cards lay on a table.
//!
//! A step takes numbers off the table and puts its result there. So whatever lies on it has been
//! made within the rules from cards of its own, however the steps were read.

use rustc_hash::FxHashSet;

use super::evaluate::{Supply, evaluate, numbers};
use super::layout::{Effort, Layout, Reading};
use super::lines::Line;
use super::parse::{Item, Reason, parse, parse_grouping};
use crate::expression::{Operator, Unary};
use crate::model::{Extras, Hand, Number, excerpt, joined};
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
    /// Unless the game is basic, each way that the table may lie. `left` holds the first's numbers.
    layouts: Vec<Layout>,
    effort: &'a Effort,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Game<'a>, groups_fractions: bool, effort: &'a Effort) -> Self {
        let left = game.cards.to_vec();
        let layouts = if game.is_basic() { Vec::new() } else { vec![Layout::new(&left)] };
        Self { game, groups_fractions, left, made: Vec::new(), is_untouched: true, layouts, effort }
    }

    pub fn into_layouts(self) -> Vec<Layout> {
        if self.layouts.is_empty() { vec![Layout::new(&self.left)] } else { self.layouts }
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
        let mut afresh = Self::new(self.game, self.groups_fractions, self.effort);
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
    /// spells it out with more of them, as in `24 = 4*6 = (8-4)*6`. But `3! = 3*2*1` only explains.
    fn source(&self, line: &Line) -> (usize, Result<Vec<Item>, Reason>) {
        let mut sides = line.sides.iter().map(|side| self.read(side)).enumerate();
        let first = sides.find(|(_, items)| !matches!(items.as_deref(), Ok([_])));
        let mut source = first.unwrap_or_else(|| (0, self.read(&line.sides[0])));
        for (place, items) in sides {
            if let (Ok(items), Ok(shorter)) = (items, &source.1)
                && items.len() > shorter.len()
                && (hides_a_product(&items) || !hides_a_product(shorter))
                && self.holds(&items)
            {
                source = (place, Ok(items));
            }
        }
        source
    }

    fn holds(&self, items: &[Item]) -> bool {
        match self.game.is_basic() {
            true => self.supply().holds(numbers(items)),
            false => self.readings(items).is_ok_and(|readings| !readings.is_empty()),
        }
    }

    fn readings(&self, items: &[Item]) -> Result<Vec<(&Layout, Reading)>, Reason> {
        let mut all = Vec::new();
        for layout in &self.layouts {
            let readings = layout.readings(self.game, items, self.effort)?;
            all.extend(readings.into_iter().map(|reading| (layout, reading)));
        }
        Ok(all)
    }

    /// Reads a side in terms of the numbers on the table.
    fn read(&self, side: &str) -> Result<Vec<Item>, Reason> {
        let is_here = |fraction: &Number| self.groups_fractions && self.left.contains(fraction);
        let items = parse_grouping(side, self.game.domain.extras, &is_here)?;
        if !self.game.is_basic() {
            return Ok(items);
        }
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
        let lacking = |reason| Slip { lacks_numbers: true, ..slip(reason) };
        let stands_alone = |items: &[Item]| match items {
            [Item::Number(number)] if !is_alone && self.result() != Some(number) => {
                Some(slip(format!("{number} stands alone: a sign such as + or * is missing")))
            }
            _ => None,
        };
        let mut made = Vec::new();
        let mut work_out = |items| {
            let value = evaluate(items, self.game.domain, |result| {
                made.push(result.clone());
                Ok(())
            });
            value.map_err(slip)
        };
        let value;
        if self.game.is_basic() {
            let remains = self.supply().without(&items, false).map_err(lacking)?;
            stands_alone(&items).map_or(Ok(()), Err)?;
            value = work_out(items)?;
            self.left = remains.untaken().chain([&value]).cloned().collect();
        } else {
            let mut readings = self.readings(&items).map_err(slip)?;
            let Some((_, first)) = readings.first() else {
                return Err(lacking(self.layouts[0].fault(self.game, self.supply(), items, false)));
            };
            let idle = stands_alone(&first.items);
            readings.retain(|(_, reading)| stands_alone(&reading.items).is_none());
            // All readings have the same value, and keep the rules alike.
            value = match readings.first() {
                Some((_, reading)) => work_out(reading.items.clone())?,
                None => return Err(idle.expect("the first reading was dropped")),
            };
            let after = |(layout, reading): &(&Layout, Reading)| {
                layout.after(reading.taken, &value, self.game.in_order)
            };
            let layouts = readings.iter().map(after).collect();
            self.lay_out(layouts, &value);
        }
        self.made.append(&mut made);
        self.is_untouched = false;
        Ok(value)
    }

    /// Keeps each of `layouts` once, with the one that has come furthest first.
    fn lay_out(&mut self, mut layouts: Vec<Layout>, result: &Number) {
        let mut seen = FxHashSet::default();
        layouts.retain(|layout| seen.insert(layout.clone()));
        layouts.sort_by_key(Layout::len);
        self.left = layouts[0].numbers();
        let place = self.left.iter().rposition(|number| number == result);
        self.left[place.expect("a step leaves its result")..].rotate_left(1);
        self.layouts = layouts;
    }

    /// The value of a side that uses no cards, and only has to be true. It is read in whichever
    /// way makes it `expected`.
    fn restated(&self, side: &str, expected: Option<&Number>) -> Result<Number, Reason> {
        let domain =
            Domain { ops: Default::default(), fractions: true, least_sign: -1, ..self.game.domain };
        let value = |items| {
            evaluate(items, domain, |result| match result.heap_bytes() {
                ..=MOST_RESTATED_BYTES => Ok(()),
                _ => Err(format!("{} is too large to work out", excerpt(side))),
            })
        };
        let usual = value(parse(side, domain.extras)?)?;
        if expected.is_none_or(|expected| *expected == usual) {
            return Ok(usual);
        }
        let grouped = parse_grouping(side, domain.extras, &|_| true).and_then(value);
        Ok(grouped.ok().filter(|grouped| Some(grouped) == expected).unwrap_or(usual))
    }

    /// A list of the numbers left may leave out the step's own result.
    fn compare_left(&mut self, note: &str) -> Result<(), Reason> {
        let listed = note.parse::<Hand>().ok().filter(|hand| hand.target().is_none());
        let listed = listed.as_ref().map_or(&[][..], Hand::numbers);
        let is_all =
            |left: &[Number]| Supply::of_hand(left).holds(listed) && listed.len() == left.len();
        let says_none = ["", "none", "nothing"].iter().any(|word| note.eq_ignore_ascii_case(word));
        let result = self.left[self.left.len() - 1].clone();
        let agrees = |mut left: Vec<Number>| {
            is_all(&left) || {
                left.iter().position(|number| *number == result).map(|place| left.remove(place));
                is_all(&left) && says_none == left.is_empty()
            }
        };
        let mut agreeing = self.layouts.clone();
        agreeing.retain(|layout| agrees(layout.numbers()));
        if !agreeing.is_empty() {
            self.lay_out(agreeing, &result);
        }
        if agrees(self.left.clone()) {
            return Ok(());
        }
        Err(format!("the numbers left are {}, not {}", joined(&self.left, " "), excerpt(note)))
    }
}

/// Whether an expression has an operation that a pupil might go on to write out as a product.
fn hides_a_product(items: &[Item]) -> bool {
    items.contains(&Item::Operator(Operator::Power))
        || items.contains(&Item::Unary(Unary::Factorial))
}

fn unequal(left: &str, left_value: &Number, right: &str, right_value: &Number) -> Reason {
    let runs_on = parse(right, Extras::ALL).is_ok_and(|items| {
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
