//! The 24 game, Countdown and Krypto.

use std::borrow::Cow;
use std::sync::Arc;

use parlour_numbers::{Check, Hand, Verdict, check, check_reply, check_step, solve, solve_targets};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use pythonize::pythonize;

use crate::arguments::{self, Object, as_text, optional, span, text, wrong_type};
use crate::batch::{Batch, Record, Task};
use crate::choices::{Choices, Game, hand_and_answer, reading};
use crate::decks::{self, Dealer};
use crate::error::Result;
use crate::records::{FileRows, Reading};
use crate::watch;

/// A text up to this long is checked in less time than it takes to win the GIL back.
const SHORT_TEXT: usize = 2048;
/// A hand of up to so many numbers is searched in a few milliseconds.
const SMALL_HAND: usize = 6;
/// Small hands aside, a list of all solutions can be long.
const WEIGHT_OF_ALL: usize = 64;

/// Checks an answer, or the one in a model's reply. A reply may also be bytes or `None`.
#[pyfunction]
#[pyo3(signature = (numbers, answer, is_reply, game, /))]
pub fn check_answer<'py>(
    numbers: &Object<'py>,
    answer: &Object<'py>,
    is_reply: bool,
    game: Game<'py>,
) -> Result<Checked> {
    let choices = Choices::new(game)?;
    let (hand, options) = choices.single_hand(numbers)?;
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
    // "No solution" takes a search.
    let is_small = hand.numbers().len() <= SMALL_HAND && options.allow.is_empty();
    let checked = if text.len() <= SHORT_TEXT && is_small { judge() } else { py.detach(judge) };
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

    #[getter]
    fn has_marked_answer(&self) -> bool {
        self.0.is_marked && self.0.answer.as_ref().is_some_and(|answer| !answer.is_empty())
    }

    #[getter]
    fn status<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        match self.0.status {
            Verdict::Right => intern!(py, "right"),
            Verdict::Wrong => intern!(py, "wrong"),
            _ => intern!(py, "limit"),
        }
        .clone()
    }

    fn record<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        Ok(pythonize(py, &self.0)?)
    }
}

/// Checked options, ready for any hand.
#[pyclass(frozen, module = "parlour._native")]
pub struct HandRequest(Choices, Reading);

#[pymethods]
impl HandRequest {
    #[new]
    #[pyo3(signature = (game, search = None, /, *, column = None))]
    fn new(
        game: Game,
        search: Option<(bool, bool, bool, Object, Object, Object)>,
        column: Option<&str>,
    ) -> Result<Self> {
        let mut choices = Choices::new(game)?;
        let options = &mut choices.options;
        if let Some((all, steps, rate, algorithm, time_limit, memory_limit)) = search {
            (options.all, options.steps, options.rate) = (all, steps, rate);
            options.algorithm = text("algorithm", &algorithm)?.parse()?;
            options.time_limit = arguments::time_limit(&time_limit)?;
            options.memory_limit = arguments::memory_limit(&memory_limit)?;
        }
        Ok(Self(choices, reading().choose(column)?))
    }

    fn rows(&self, file: Py<PyAny>) -> FileRows {
        self.1.rows(file)
    }

    fn is_named_by(&self, names: &Object) -> Result<bool> {
        self.1.is_named_by(names)
    }

    fn solve<'py>(&self, numbers: &Object<'py>) -> Result<Object<'py>> {
        let (hand, options) = self.0.single_hand(numbers)?;
        let solution = watch::run(numbers.py(), |watch| Ok(solve(&hand, &options, watch)?))?;
        Ok(pythonize(numbers.py(), &solution)?)
    }

    fn solve_targets<'py>(&self, numbers: &Object<'py>, targets: &Object) -> Result<Object<'py>> {
        let ((hand, options), targets) = (self.0.single_hand(numbers)?, span("targets", targets)?);
        let hand = for_any_target(hand, numbers)?;
        let py = numbers.py();
        let coverage = watch::run(py, |watch| Ok(solve_targets(&hand, targets, &options, watch)?))?;
        Ok(pythonize(py, &coverage)?)
    }

    fn solve_many(
        &self,
        hands: &Object,
        threads: &Object,
        keep_invalid: bool,
        targets: &Object,
    ) -> Result<Batch> {
        let targets = optional(targets, |targets| span("targets", targets))?;
        let mut choices = self.0.clone();
        let options = &mut choices.options;
        let threads = arguments::thread_count(arguments::threads(threads)?, options.memory_limit);
        // The limit is on the whole batch, and every thread may be searching at once.
        options.memory_limit = options.memory_limit.map(|bytes| bytes / threads as u64);
        let (usual, schema) = (Arc::new(options.clone()), self.1.schema.clone());
        Batch::new(hands, self.1.clone(), threads, keep_invalid, move |numbers, row| {
            let (hand, answer) = hand_and_answer(numbers, row, &schema)?;
            let hand = if targets.is_some() { for_any_target(hand, numbers)? } else { hand };
            let options = match choices.for_hand(numbers)? {
                Cow::Owned(own) => Arc::new(own),
                Cow::Borrowed(_) => Arc::clone(&usual),
            };
            let is_long = options.all && (hand.numbers().len() > 4 || !options.allow.is_empty());
            Ok(Task {
                weight: if is_long || targets.is_some() { WEIGHT_OF_ALL } else { 1 },
                job: Box::new(move |_, watch| match (answer, targets) {
                    (Some(answer), _) => Ok(Record::Check(check(&hand, &answer, &options)?)),
                    (None, Some(targets)) => {
                        Ok(Record::Coverage(solve_targets(&hand, targets, &options, watch)?))
                    }
                    (None, None) => Ok(Record::Hand(solve(&hand, &options, watch)?)),
                }),
            })
        })
    }

    fn check_step<'py>(&self, numbers: &Object<'py>, working: &Object) -> Result<Object<'py>> {
        let (hand, options) = self.0.single_hand(numbers)?;
        let (py, working) = (numbers.py(), text("working", working)?);
        Ok(pythonize(py, &py.detach(|| check_step(&hand, &working, &options))?)?)
    }

    fn deal<'py>(&self, dealer: Dealer<'py>) -> Result<Bound<'py, PyList>> {
        decks::deal(&self.0, &dealer)
    }

    fn worksheet(&self, dealer: Dealer, hands: &Object, title: &Object) -> Result<String> {
        decks::worksheet(&self.0, &dealer, hands, title)
    }

    fn mark<'py>(&self, hands: &Object<'py>, answers: &Object) -> Result<Object<'py>> {
        decks::mark(&self.0, hands, answers)
    }
}

/// A dealt hand always has a target, which a run of them replaces.
fn for_any_target(hand: Hand, given: &Object) -> Result<Hand> {
    Ok(if arguments::has_extras(given) { Hand::new(hand.numbers().to_vec())? } else { hand })
}
