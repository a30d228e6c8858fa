//! Deals, worksheets and marks.

use parlour_numbers::{DealOptions, Options, Sheet, Targets, worksheet_with};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};
use pythonize::pythonize;

use crate::arguments::{self, Object, as_text, items, optional, span, text, whole, wrong_type};
use crate::choices::Choices;
use crate::error::Result;
use crate::watch;

/// The count, seed, difficulty, max, cards and targets.
pub type Dealer<'py> =
    (Object<'py>, Object<'py>, Object<'py>, Object<'py>, Object<'py>, Object<'py>);

fn deal_options(rules: &Options, dealer: &Dealer) -> Result<DealOptions> {
    let (count, seed, difficulty, max, cards, targets) = dealer;
    // The library states the range of these, and 0 is outside it.
    let or_zero = |name, value: &Object| match whole(name, value, 0, u32::MAX.into()) {
        Err(_) if value.is_exact_instance_of::<PyInt>() => Ok(0),
        result => result,
    };
    let size = |end: i64| usize::try_from(end).unwrap_or(0);
    let sizes = |cards: Targets| size(cards.first())..=size(cards.last());
    let mut options = DealOptions::default();
    options.count = or_zero("count", count)? as usize;
    options.seed = arguments::seed(seed)?;
    options.difficulty = optional(difficulty, |name| Ok(text("difficulty", name)?.parse()?))?;
    options.cards = optional(cards, |cards| span("cards", cards))?.map(sizes);
    options.targets = optional(targets, |targets| span("targets", targets))?;
    let deck = &mut options.deck;
    deck.max = or_zero("max", max)? as u32;
    deck.target.clone_from(&rules.target);
    (deck.rules, deck.ops, deck.no_fractions) = (rules.rules, rules.ops, rules.no_fractions);
    (deck.allow, deck.in_order) = (rules.allow, rules.in_order);
    Ok(options)
}

/// Pairs of numbers and a target.
pub fn deal<'py>(choices: &Choices, dealer: &Dealer<'py>) -> Result<Bound<'py, PyList>> {
    let (py, options) = (dealer.0.py(), deal_options(&choices.options, dealer)?);
    let (dealt, usual_target) = (PyList::empty(py), 24.into());
    for hand in watch::run(py, |watch| Ok(parlour_numbers::deal(&options, watch)?))? {
        dealt.append(pythonize(py, &(hand.numbers(), hand.target().unwrap_or(&usual_target)))?)?;
    }
    Ok(dealt)
}

pub fn worksheet(
    choices: &Choices,
    dealer: &Dealer,
    hands: &Object,
    title: &Object,
) -> Result<String> {
    let (own, rules) = optional(hands, |hands| choices.sheet(hands))?.unzip();
    let mut options = deal_options(rules.as_ref().unwrap_or(&choices.options), dealer)?;
    if dealer.1.is_none() {
        options.seed %= Sheet::SHORT_SEEDS;
    }
    let mut sheet = Sheet::default();
    sheet.hands = own;
    sheet.title = optional(title, |title| Ok(text("title", title)?.into()))?;
    watch::run(hands.py(), |watch| Ok(worksheet_with(&options, &sheet, watch)?))
}

pub fn mark<'py>(choices: &Choices, hands: &Object<'py>, answers: &Object) -> Result<Object<'py>> {
    let py = hands.py();
    let (hands, options) = choices.sheet(hands)?;
    let cells = items(answers).ok_or_else(|| wrong_type("answers", "a list", answers))?;
    let answers = cells.take(Sheet::MAX_HANDS + 1).map(|cell| cell_text(&cell?));
    let answers = answers.collect::<Result<Vec<_>>>()?;
    Ok(pythonize(py, &py.detach(|| parlour_numbers::mark(&hands, &answers, &options))?)?)
}

/// A data frame has NaN for an empty cell, and a number for one that holds no more.
fn cell_text(cell: &Object) -> Result<String> {
    Ok(match as_text(cell) {
        Some(text) => text.into(),
        None if cell.is_none() || cell.extract().is_ok_and(f64::is_nan) => String::new(),
        None => cell.str()?.to_string(),
    })
}
