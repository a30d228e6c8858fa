//! Decides the format, once, from the first line that can't be a title.

use std::io::{self, Read};

use super::document::Document;
use super::lines::{Line, Lines};
use super::table::{DELIMITERS, Splitter};
use super::{Record, Row, Schema, columns};

/// The most lines of title that may stand above a header.
const MAX_TITLES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Plain lines or JSON Lines, which may be mixed.
    Lines,
    /// JSON whose records aren't a line each.
    Document,
    Table {
        delimiter: u8,
        has_header: bool,
    },
}

/// Reads up to the first line for which `decide(line, titles)` gives a format, and puts back all
/// that the format has yet to read.
pub fn scan<R: Read>(
    lines: &mut Lines<R>,
    mut decide: impl FnMut(&Line, &[Line], &mut Lines<R>) -> io::Result<Option<(Format, usize)>>,
) -> io::Result<Option<Format>> {
    let (mut held, mut comments) = (Vec::new(), Vec::new());
    while held.len() <= MAX_TITLES
        && let Some(line) = lines.next()?
    {
        if let Some(refusal) = crate::foreign::refusal(&line.text) {
            lines.notes.clear();
            return Err(io::Error::other(refusal));
        }
        comments.drain(..comments.len().saturating_sub(MAX_TITLES));
        if line.is_filler() {
            continue;
        }
        if line.text.trim_start().starts_with("# ") && !line.is_cut {
            comments.push(line);
            continue;
        }
        if let Some((format, titles)) = decide(&line, &held, lines)? {
            held.drain(..titles).for_each(|title| lines.add_title(title.number));
            lines.mention_titles();
            // A comment above plain lines may be a puzzle, or the first row of one.
            if format == Format::Lines && !is_json_object(&line.text) {
                held.append(&mut comments);
                held.sort_by_key(|line| line.number);
            }
            held.push(line);
            lines.put_back(held);
            return Ok(Some(format));
        }
        if line.is_cut || !line.without_comment().trim().is_empty() {
            held.push(line);
        } else {
            comments.push(line);
        }
    }
    held.append(&mut comments);
    held.sort_by_key(|line| line.number);
    lines.put_back(held);
    Ok(None)
}

pub fn decide<R: Read>(lines: &mut Lines<R>, schema: &Schema) -> io::Result<Format> {
    let places = columns::chosen_places(schema);
    let is_chosen = schema.is_chosen(schema.main[0]);
    let is_puzzle = |text: &str| has_numbers_only(text) || schema.puzzles.is_puzzle(text);
    let unread = lines.peek()?.and_then(|line| unread_header(line, schema));
    let format = scan(lines, |line, titles, lines| {
        let text = line.without_comment();
        let table = |delimiter, has_header| Format::Table { delimiter, has_header };
        if starts_document(line, schema) {
            return Ok(Some((Format::Document, titles.len())));
        } else if line.is_cut || is_json_object(text) {
            return Ok(Some((Format::Lines, 0)));
        } else if let Some(places) = &places {
            // The line above the first record is its header, if it has as many cells.
            let first = first_record(&line.text, places, is_puzzle);
            return Ok(first.map(|(delimiter, width)| {
                let cells = |title: &Line| Splitter::new(delimiter).cells(&title.text).len();
                let has_header = titles.last().is_some_and(|title| cells(title) == width);
                (table(delimiter, has_header), titles.len() - usize::from(has_header))
            }));
        }
        let names_columns = |cells: &[&str]| columns::main(cells, schema, false).is_some();
        let is_underline = !titles.is_empty() && !text.contains(char::is_alphanumeric);
        let is_record = !is_chosen && !is_underline && !text.trim().is_empty() && is_puzzle(text);
        Ok(match header(&line.text, names_columns) {
            Some((_, cells)) if cells.len() == 1 && precedes(lines, names_columns)? => None,
            Some((delimiter, cells)) if !is_record || ["0", "a", "A"].contains(&&*cells[0]) => {
                Some((table(delimiter, true), titles.len()))
            }
            _ => is_record.then_some((Format::Lines, 0)),
        })
    })?;
    let format = format.unwrap_or(Format::Lines);
    lines.notes.extend(unread.filter(|_| format == Format::Lines));
    if format == Format::Lines
        && !schema.chosen.is_empty()
        && let Some(first) = past_comments(lines)?
    {
        if !is_json_object(&first.text) {
            return Err(io::Error::other(format!(
                "no header or row has the puzzle where {} says, and line {} is {:?}",
                schema.option,
                first.number,
                first.text.chars().take(80).collect::<String>()
            )));
        }
        lines.put_back([first]);
    }
    Ok(format)
}

fn past_comments<R: Read>(lines: &mut Lines<R>) -> io::Result<Option<Line>> {
    while let Some(line) = lines.next()? {
        if line.is_cut || !line.without_comment().trim().is_empty() {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// A header that names a field, but is a comment as NumPy writes it or has no name for the puzzle.
/// Unread, it would leave that field among the puzzle's numbers.
fn unread_header(Line { number, text, .. }: &Line, schema: &Schema) -> Option<String> {
    let has_field = |cells: &[&str]| {
        cells.len() > 1 && schema.fields.iter().any(|f| columns::named(cells, f.name).is_some())
    };
    let commented = text.strip_prefix("# ");
    header(commented.unwrap_or(text), has_field).filter(|_| schema.chosen.is_empty())?;
    Some(match commented {
        Some(_) => format!("line {number} is a comment: if it is the header, remove its #"),
        None => format!(
            "line {number} looks like a header, but no column is called `{}`: choose the puzzle's \
             with {}",
            schema.main[0], schema.option
        ),
    })
}

/// The delimiter that splits `text` into the longest header, and its cells that aren't empty.
pub fn header(text: &str, is_header: impl Fn(&[&str]) -> bool) -> Option<(u8, Vec<String>)> {
    let headers = DELIMITERS.into_iter().filter_map(|delimiter| {
        let cells = Splitter::new(delimiter).cells(text);
        let cells: Vec<&str> = cells.iter().map(str::trim).collect();
        let first = cells.first()?;
        let is_comment = first.contains(" # ") || (first.starts_with('#') && first.contains(' '));
        let filled = cells.iter().filter(|cell| !cell.is_empty()).map(|&cell| cell.into());
        (!is_comment && is_header(&cells)).then(|| (cells.len(), delimiter, filled.collect()))
    });
    headers.max_by_key(|header| header.0).map(|(_, delimiter, filled)| (delimiter, filled))
}

/// Whether the next line is a header, which makes a title of a lone word such as `Puzzles`.
fn precedes<R: Read>(
    lines: &mut Lines<R>,
    is_header: impl Fn(&[&str]) -> bool,
) -> io::Result<bool> {
    Ok(lines.peek()?.is_some_and(|line| !line.is_cut && header(&line.text, is_header).is_some()))
}

/// The delimiter and the number of cells, if `text` has a puzzle in these places.
fn first_record(
    text: &str,
    places: &[usize],
    is_puzzle: impl Fn(&str) -> bool,
) -> Option<(u8, usize)> {
    let mut splits = DELIMITERS.map(|delimiter| (delimiter, Splitter::new(delimiter).cells(text)));
    splits.sort_by_key(|(_, cells)| cells.len() == 1);
    let is_split = splits[0].1.len() > 1;
    splits.iter().find_map(|(delimiter, cells)| {
        let chosen: Option<Vec<_>> = places.iter().map(|&place| cells.get(place)).collect();
        let chosen = chosen?.join(" ");
        let is_header = columns::is_indexed(&cells.iter().collect::<Vec<_>>());
        let fits =
            (cells.len() > 1 || !is_split) && !is_header && chosen.contains(char::is_numeric);
        (fits && is_puzzle(&chosen)).then_some((*delimiter, cells.len()))
    })
}

/// Whether it can only be meant for a puzzle, though perhaps with a slip.
fn has_numbers_only(text: &str) -> bool {
    let is_word = |token: &&str| {
        let is_packed = token.len() > 3 && token.starts_with(char::is_numeric);
        token.len() > 1 && token.contains(char::is_alphabetic) && !is_packed
    };
    let tokens = || text.split([' ', '\t', ',', ';']).filter(|token| !token.is_empty());
    let words = tokens().filter(is_word).count();
    words == 0 || (tokens().count() > 3 * words && text.trim_start().starts_with(char::is_numeric))
}

fn starts_document(line: &Line, schema: &Schema) -> bool {
    let text = line.without_comment().trim();
    let Some(rest) = text.strip_prefix('[').map(str::trim_start) else { return text == "{" };
    matches!(rest, "" | "{")
        || is_json_object(rest)
        || (rest.starts_with(['[', '"']) && !is_one_puzzle(line, schema))
}

/// `[[1, 2], [3, 0]]` is a board and `["1", "2"]` a hand, but their items are no whole puzzles.
fn is_one_puzzle(line: &Line, schema: &Schema) -> bool {
    let mut items = Vec::new();
    Document::default().push(line, &mut items);
    // The first row of a 4x4 may be a 2x2, so it takes two to tell.
    items.len() < 2 || !items[..2].iter().all(|item| is_whole(item, schema))
}

/// Whether an item of a JSON list is a puzzle, and not just a row or a card of one.
pub fn is_whole(item: &Row, schema: &Schema) -> bool {
    let text = Record::read(item, schema).text;
    let has_rows = schema.puzzles.gather().is_some();
    (has_rows || text.trim().contains([' ', ','])) && schema.puzzles.is_puzzle(&text)
}

/// Braces alone don't tell, since boards are pasted as `{{1,2},{3,0}}`.
pub fn is_json_object(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '}']))
}
