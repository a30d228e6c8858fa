//! Marking a class's answers to a sheet of hands.

use serde::Serialize;

use crate::model::{Error, Hand, excerpt};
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
        let (answers, hands) = (answers.len(), hands.len());
        return Err(Error::Options(format!("there are {answers} answers, but only {hands} hands")));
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

/// What each column holds, in a table with a row for each pupil.
///
/// A question's column is headed by its number, as in `3`, `Q3` or `Question 3: make 24`. If none
/// is, the first column names the pupil and the others are the questions in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Register {
    /// The columns that say who the pupil is.
    pub details: Vec<usize>,
    /// The column of each question.
    pub questions: Vec<usize>,
}

impl Register {
    /// Reads the header of the answers to so many `questions`.
    ///
    /// # Errors
    /// If the columns and the questions don't pair off.
    pub fn new(header: &[impl AsRef<str>], questions: usize) -> Result<Self, Error> {
        let refuse = |reason: String| {
            let cure = format!("head the answers' columns 1 to {questions}, one for each hand");
            Err(Error::Options(format!("{reason}: {cure}")))
        };
        let numbers: Vec<_> = header.iter().map(|name| question_number(name.as_ref())).collect();
        if numbers.iter().all(Option::is_none) {
            let named = header.iter().rposition(|name| !name.as_ref().trim().is_empty());
            return match named.unwrap_or(0) {
                last if last == questions => {
                    Ok(Self { details: vec![0], questions: (1..=last).collect() })
                }
                last => refuse(format!("there are {last} columns after the pupil's name")),
            };
        }
        let (mut details, mut columns) = (Vec::new(), vec![None; questions]);
        for (column, number) in numbers.into_iter().enumerate() {
            let name = excerpt(header[column].as_ref());
            match number.map(|number| columns.get_mut(number.wrapping_sub(1))) {
                None => details.push(column),
                Some(Some(place @ None)) => *place = Some(column),
                Some(Some(Some(_))) => return refuse(format!("'{name}' repeats a question")),
                Some(None) => return refuse(format!("there is no hand for the column '{name}'")),
            }
        }
        match columns.iter().position(Option::is_none) {
            Some(place) => refuse(format!("question {} has no column", place + 1)),
            None => Ok(Self { details, questions: columns.into_iter().flatten().collect() }),
        }
    }

    /// Whether a row can be the header of the answers to so many `questions`, and not a title
    /// above it or a pupil's row.
    pub fn is_header(cells: &[&str], questions: usize) -> bool {
        let is_sum = |cell: &&str| {
            cell.contains(char::is_numeric) && cell.contains(['+', '*', '×', '/', '÷', '-', 'x'])
        };
        let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        let has_number = |number| cells.iter().any(|cell| question_number(cell) == Some(number));
        (cells.len() > 1 && has_number(1) && (has_number(2) || questions == 1 || filled == 2))
            || (filled >= questions.max(2) && !cells.iter().any(is_sum))
    }
}

/// The number in a heading such as `3`, `Q3`, `answer_3` or `3. Make 24`.
fn question_number(heading: &str) -> Option<usize> {
    const WORDS: [&str; 11] =
        ["", "q", "question", "a", "ans", "answer", "no", "puzzle", "problem", "hand", "task"];
    let (word, rest) = heading.split_at(heading.find(|letter: char| letter.is_ascii_digit())?);
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let word = word.trim_matches([' ', '#', '.', '_', '-']).to_lowercase();
    let rest = rest.trim();
    let is_apart = rest.is_empty() || rest.starts_with(['.', ':', ')']) || !word.is_empty();
    digits.parse().ok().filter(|_| is_apart && WORDS.contains(&word.as_str()))
}
