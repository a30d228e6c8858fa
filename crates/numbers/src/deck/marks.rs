//! Marking a class's answers to a sheet of hands.

use serde::Serialize;

use crate::model::{Error, Hand};
use crate::request::Options;
use crate::solver::{Check, Verdict, check};

/// One pupil's marks. With the pupil's details, it serialises to the record of `make24 mark`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Marks {
    /// How many answers are right.
    pub total: usize,
    /// The verdict for each question, in order.
    pub questions: Vec<Check>,
}

/// Marks a pupil's answers, one for each hand. Those that are missing at the end count as empty.
///
/// ```
/// use parlour_numbers::{Options, mark};
///
/// let hands = ["1 2 3 4".parse()?, "9 7 7 6".parse()?, "3 3 8 8".parse()?];
/// assert_eq!(mark(&hands, &["1x2x3x4", "No solution"], &Options::default())?.total, 2);
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// If a hand doesn't fit the rules, or there are more answers than hands.
pub fn mark(
    hands: &[Hand],
    answers: &[impl AsRef<str>],
    options: &Options,
) -> Result<Marks, Error> {
    if answers.len() > hands.len() {
        return Err(Error::Options(format!(
            "there are more answers than the {} hands",
            hands.len()
        )));
    }
    let checked = |(place, hand)| {
        let answer = answers.get(place).map_or("", AsRef::as_ref);
        check(hand, answer, options).map_err(in_question(place))
    };
    let questions = hands.iter().enumerate().map(checked).collect::<Result<Vec<_>, _>>()?;
    let total = questions.iter().filter(|check| check.status == Verdict::Right).count();
    Ok(Marks { total, questions })
}

/// Says which of a sheet's hands is at fault.
pub(super) fn in_question(place: usize) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Hand(reason) => Error::Hand(format!("question {}: {reason}", place + 1)),
        error => error,
    }
}
