//! A class's answers, in a table with a row for each pupil and a column for each question.

use std::io::{self, Read};

use parlour_base::records::{Cells, Table, distinct_names};

use crate::answer::claims_no_solution;
use crate::model::{Hand, excerpt};

/// The pupils of such a table, in turn.
///
/// A question's column is headed by its number, as in `3`, `Q3` or `Question 3: make 24`, and the
/// other columns say who the pupil is. If none has a number, the first names the pupil and the
/// others are the questions in order.
pub struct Register<R> {
    table: Table<R>,
    details: Vec<usize>,
    questions: Vec<usize>,
    notes: Vec<String>,
}

/// One row of a [`Register`].
pub struct Pupil {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The cells under [`Register::detail_names`].
    pub details: Vec<String>,
    /// An answer for each hand.
    pub answers: Vec<String>,
    /// Why the answers can't be marked.
    pub fault: Option<String>,
}

impl<R: Read> Register<R> {
    /// Reads as far as the header of the answers to `hands`.
    ///
    /// # Errors
    /// If there is none, or the columns and the hands don't pair off.
    pub fn new(text: R, hands: &[Hand]) -> io::Result<Self> {
        let refusal = |reason: String| {
            let headings: Vec<_> = (1..=hands.len().min(3)).map(|n| n.to_string()).collect();
            let more =
                if hands.len() > 3 { format!(" and so on to {}", hands.len()) } else { "".into() };
            io::Error::other(format!(
                "{reason}: for these hands, head the columns Name,{}{more}",
                headings.join(",")
            ))
        };
        let table = Table::new(text, |cells| is_header(cells, hands.len()));
        let table = table?.ok_or_else(|| refusal("none of its first lines is a header".into()))?;
        let header = table.header();
        let header =
            &header[..header.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)];
        let mut notes = Vec::new();
        let questions = if header.iter().any(|name| question_number(name).is_some()) {
            by_number(header, hands.len()).map_err(refusal)?
        } else {
            let questions = in_order(header, hands).map_err(refusal)?;
            notes.push(format!(
                "no column has a question's number, so the questions are read in order from '{}'",
                excerpt(&header[1])
            ));
            questions
        };
        let mut is_detail = vec![true; header.len()];
        questions.iter().for_each(|&column| is_detail[column] = false);
        let details = (0..header.len()).filter(|&column| is_detail[column]).collect();
        Ok(Self { table, details, questions, notes })
    }

    /// A distinct name for each column that says who the pupil is.
    pub fn detail_names(&self) -> Vec<String> {
        let header: Vec<_> = self.table.header().iter().map(String::as_str).collect();
        let names = distinct_names(&header);
        self.details.iter().map(|&column| names[column].clone()).collect()
    }

    /// Whether semicolons split the cells.
    pub fn has_semicolons(&self) -> bool {
        self.table.has_semicolons()
    }

    /// What the user should be told of the lines so far.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.table.take_notes().into_iter().chain(self.notes.drain(..)).collect()
    }

    fn pupil(&self, row: Cells) -> Pupil {
        let cells = |columns: &[usize]| -> Vec<String> {
            columns.iter().map(|&column| row.get(column).trim().into()).collect()
        };
        let (details, answers) = (cells(&self.details), cells(&self.questions));
        let mut beyond = row.cells.iter().skip(details.len() + answers.len());
        let stray = beyond
            .find(|cell| !cell.trim().is_empty())
            .map(|cell| format!("'{}' is in a column that has no heading", excerpt(cell)));
        // The character that was lost is most likely a × or a ÷, in an answer that may be right.
        let garbled =
            answers.iter().position(|answer| answer.contains(char::REPLACEMENT_CHARACTER));
        let garbled = garbled.map(|place| {
            format!("answer {} has lost a character: save the file as CSV UTF-8", place + 1)
        });
        Pupil { line: row.line, details, answers, fault: row.fault.or(stray).or(garbled) }
    }
}

impl<R: Read> Iterator for Register<R> {
    type Item = io::Result<Pupil>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.table.next()?.map(|row| self.pupil(row)))
    }
}

fn by_number(header: &[String], questions: usize) -> Result<Vec<usize>, String> {
    let mut columns = vec![None; questions];
    for (column, name) in header.iter().enumerate() {
        let Some(number) = question_number(name) else { continue };
        match columns.get_mut(number.wrapping_sub(1)) {
            Some(place @ None) => *place = Some(column),
            Some(Some(_)) => return Err(format!("'{}' repeats a question", excerpt(name))),
            None => return Err(format!("there is no hand for the column '{}'", excerpt(name))),
        }
    }
    let found = |(place, column): (usize, Option<usize>)| {
        column.ok_or_else(|| format!("question {} has no column", place + 1))
    };
    columns.into_iter().enumerate().map(found).collect()
}

fn in_order(header: &[String], hands: &[Hand]) -> Result<Vec<usize>, String> {
    let columns = header.len().saturating_sub(1);
    if columns != hands.len() || columns == 0 {
        return Err(format!("there are {columns} columns after the pupil's name"));
    }
    if ["q", "question", "questions"].contains(&&*header[0].to_lowercase()) {
        return Err("the rows seem to be questions, but each must be a pupil".into());
    }
    let cards = |hand: &Hand| {
        let mut cards: Vec<_> = hand.numbers().iter().map(ToString::to_string).collect();
        cards.sort_unstable();
        cards
    };
    for (name, hand) in header[1..].iter().zip(hands) {
        let named = name.parse::<Hand>().ok().filter(|named| named.numbers().len() > 1);
        if named.is_some_and(|named| cards(&named) != cards(hand)) {
            return Err(format!("the column '{}' stands where the hand is {hand}", excerpt(name)));
        }
    }
    Ok((1..=columns).collect())
}

/// Whether a row can be the header, and not a title above it or a pupil's row.
fn is_header(cells: &[&str], questions: usize) -> bool {
    let is_answer = |cell: &&str| {
        let has_sign = cell.contains(['+', '*', '×', '/', '÷', '-', 'x']);
        (has_sign && cell.contains(char::is_numeric)) || claims_no_solution(cell, &[], &24.into())
    };
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    let has_number = |number| cells.iter().any(|cell| question_number(cell) == Some(number));
    (cells.len() > 1 && has_number(1) && (has_number(2) || questions == 1 || filled == 2))
        || (cells.len() > questions && filled >= questions.max(2) && !cells.iter().any(is_answer))
}

/// The number in a heading such as `3`, `Q3`, `answer_3` or `3. Make 24`.
fn question_number(heading: &str) -> Option<usize> {
    const WORDS: &str = "q question a ans answer no nr puzzle problem hand task exercise item round \
                         aufgabe frage exercice pregunta";
    let (word, rest) = heading.split_at(heading.find(|letter: char| letter.is_ascii_digit())?);
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let word = word.trim_matches([' ', '#', '.', '_', '-']).to_lowercase();
    let rest = rest.trim();
    let is_apart = rest.is_empty() || rest.starts_with(['.', ':', ')']) || !word.is_empty();
    let is_known = word.is_empty() || WORDS.split(' ').any(|known| known == word);
    digits.parse().ok().filter(|_| is_apart && is_known)
}
