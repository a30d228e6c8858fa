//! The 24 game, Countdown and Krypto.

use std::sync::Arc;

use parlour_base::records::{self, Row, Schema};
use parlour_numbers::batch as hands;
use parlour_numbers::{
    Check, DealOptions, Hand, Options, Rules, Verdict, check, check_reply, deal, solve,
};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList};
use pythonize::pythonize;

use crate::arguments::{self, Object, as_text, number, optional, text, whole, wrong_type};
use crate::batch::{Batch, Record, Task};
use crate::error::{Error, Result};
use crate::records::{FileRows, Reading, is_bare};
use crate::watch;

/// A text up to this long is checked in less time than it takes to win the GIL back.
const SHORT_TEXT: usize = 2048;
/// Small hands aside, a list of all solutions can be long.
const WEIGHT_OF_ALL: usize = 64;

/// The target, rules, ops and no_fractions.
type Game<'py> = (Object<'py>, Object<'py>, Object<'py>, bool);

fn game_options((target, rules, ops, no_fractions): Game) -> Result<Options> {
    let mut options = Options::default();
    options.target = optional(&target, |target| number("target", target))?;
    options.rules = if rules.is_instance_of::<PyInt>() {
        rules.to_string().parse::<Rules>()?
    } else {
        text("rules", &rules)?.parse()?
    };
    options.ops = text("ops", &ops)?.parse()?;
    options.no_fractions = no_fractions;
    Ok(options)
}

fn reading() -> Reading {
    Reading::new(hands::schema(), |cards| Ok(arguments::hand(cards)?.to_string()))
}

/// The hand of a record or else of bare `numbers`, and the answer that a record brings.
fn hand_and_answer(
    numbers: &Object,
    row: Option<Row>,
    schema: &Schema,
) -> Result<(Hand, Option<String>)> {
    let Some(row) = row else { return Ok((arguments::hand(numbers)?, None)) };
    let record = records::Record::read(&row, schema);
    Ok((hands::hand(&record).map_err(Error::value)?, hands::answer(&record).map(Into::into)))
}

fn single_hand(numbers: &Object, options: &Options) -> Result<Hand> {
    let hand = if is_bare(numbers) {
        arguments::hand(numbers)?
    } else {
        // The answer is given beside the record, whose own may be anything.
        let reading = reading().choose(Some("answer="))?;
        hand_and_answer(numbers, reading.row(numbers)?, &reading.schema)?.0
    };
    hand.require_one_target(options.target.as_ref())?;
    Ok(hand)
}

/// Checks an answer, or the one in a model's reply. A reply may also be bytes or `None`.
#[pyfunction]
#[pyo3(signature = (numbers, answer, is_reply, game, /))]
pub fn check_answer<'py>(
    numbers: &Object<'py>,
    answer: &Object<'py>,
    is_reply: bool,
    game: Game<'py>,
) -> Result<Checked> {
    let options = game_options(game)?;
    let hand = single_hand(numbers, &options)?;
    let text = match (as_text(answer), is_reply) {
        (Some(text), _) => text,
        (None, true) if answer.is_none() => "".into(),
        (None, true) if let Ok(bytes) = answer.cast::<PyBytes>() => {
            String::from_utf8_lossy(bytes.as_bytes())
        }
        _ => return Err(wrong_type(if is_reply { "reply" } else { "answer" }, "text", answer)),
    };
    let judge = || (if is_reply { check_reply } else { check })(&hand, &text, &options);
    let py = numbers.py();
    let checked = if text.len() <= SHORT_TEXT { judge() } else { py.detach(judge) };
    Ok(Checked(checked?))
}

/// Making the record takes longer than the check, and most callers want only the verdict.
#[pyclass(frozen, module = "parlour._native")]
pub struct Checked(Check);

#[pymethods]
impl Checked {
    #[getter]
    fn is_right(&self) -> bool {
        self.0.status == Verdict::Right
    }

    fn record<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        Ok(pythonize(py, &self.0)?)
    }
}

/// Checked options, ready for any hand.
#[pyclass(frozen, module = "parlour._native")]
pub struct HandRequest(Options, Reading);

#[pymethods]
impl HandRequest {
    #[new]
    #[pyo3(signature = (game, search = None, /, *, column = None))]
    fn new(
        game: Game,
        search: Option<(bool, bool, bool, Object, Object, Object)>,
        column: Option<&str>,
    ) -> Result<Self> {
        let mut options = game_options(game)?;
        if let Some((all, steps, rate, algorithm, time_limit, memory_limit)) = search {
            (options.all, options.steps, options.rate) = (all, steps, rate);
            options.algorithm = text("algorithm", &algorithm)?.parse()?;
            options.time_limit = arguments::time_limit(&time_limit)?;
            options.memory_limit = arguments::memory_limit(&memory_limit)?;
        }
        Ok(Self(options, reading().choose(column)?))
    }

    fn rows(&self, file: Py<PyAny>) -> FileRows {
        self.1.rows(file)
    }

    fn is_named_by(&self, names: &Object) -> Result<bool> {
        self.1.is_named_by(names)
    }

    fn solve<'py>(&self, numbers: &Object<'py>) -> Result<Object<'py>> {
        let hand = single_hand(numbers, &self.0)?;
        let solution = watch::run(numbers.py(), |watch| Ok(solve(&hand, &self.0, watch)?))?;
        Ok(pythonize(numbers.py(), &solution)?)
    }

    fn solve_many(&self, hands: &Object, threads: &Object, keep_invalid: bool) -> Result<Batch> {
        let threads = arguments::thread_count(arguments::threads(threads)?, self.0.memory_limit);
        let mut options = self.0.clone();
        // The limit is on the whole batch, and every thread may be searching at once.
        options.memory_limit = options.memory_limit.map(|bytes| bytes / threads as u64);
        let (options, schema) = (Arc::new(options), self.1.schema.clone());
        Batch::new(hands, self.1.clone(), threads, keep_invalid, move |numbers, row| {
            let (hand, answer) = hand_and_answer(numbers, row, &schema)?;
            let options = Arc::clone(&options);
            Ok(Task {
                weight: if options.all && hand.numbers().len() > 4 { WEIGHT_OF_ALL } else { 1 },
                job: Box::new(move |_, watch| match answer {
                    Some(answer) => Ok(Record::Check(check(&hand, &answer, &options)?)),
                    None => Ok(Record::Hand(solve(&hand, &options, watch)?)),
                }),
            })
        })
    }

    /// Pairs of numbers and the hand's own target, if it has one.
    fn deal<'py>(
        &self,
        count: &Object<'py>,
        seed: &Object<'py>,
        difficulty: &Object<'py>,
        max: &Object<'py>,
    ) -> Result<Bound<'py, PyList>> {
        // The library states the range of these two, and 0 is outside it.
        let or_zero = |name, value: &Object| match whole(name, value, 0, u32::MAX.into()) {
            Err(_) if value.is_exact_instance_of::<PyInt>() => Ok(0),
            result => result,
        };
        let mut options = DealOptions::default();
        options.count = or_zero("count", count)? as usize;
        options.seed = arguments::seed(seed)?;
        options.difficulty = optional(difficulty, |name| Ok(text("difficulty", name)?.parse()?))?;
        let deck = &mut options.deck;
        deck.max = or_zero("max", max)? as u32;
        deck.target.clone_from(&self.0.target);
        (deck.rules, deck.ops, deck.no_fractions) = (self.0.rules, self.0.ops, self.0.no_fractions);
        let py = count.py();
        let dealt = PyList::empty(py);
        for hand in watch::run(py, |watch| Ok(deal(&options, watch)?))? {
            dealt.append(pythonize(py, &(hand.numbers(), hand.target()))?)?;
        }
        Ok(dealt)
    }
}
