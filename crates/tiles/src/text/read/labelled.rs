//! Reads boards and goals whose tiles may be any labels.
//!
//! Any word may be a tile here, so nothing is taken for a title, a number in a list or a size.

use super::cell::Cell;
use super::layout::{is_border, split_rows, without_comment};
use crate::model::labels::BLANK;
use crate::model::partial::ANYTHING;
use crate::request::wording::{Term, Wording};
use crate::{Error, Size};

/// The size and the labels, with [`BLANK`] for each blank.
pub(super) fn read(
    text: &str,
    size: Option<Size>,
    wording: Wording,
) -> Result<(Size, Vec<String>), Error> {
    super::within_limit(text)?;
    let mut rows = rows(text);
    let words = rows.concat();
    let is_blank = blank_test(&words);
    // Beside a blank or a `?`, empty cells are padding.
    if !is_blank("") {
        rows.iter_mut().for_each(|row| row.retain(|cell| !cell.is_empty()));
    }
    let size = shape(&rows, text.contains('/'), size, wording)?;
    let label = |word: &&str| match Cell::read(word) {
        _ if is_blank(word) => BLANK.into(),
        Some(Cell::Number(number)) => number.to_string(),
        _ => word.to_string(),
    };
    Ok((size, rows.iter().flatten().map(label).collect()))
}

/// The word that [`read`] takes for the blank.
pub(super) fn blank_sign(text: &str) -> Option<&str> {
    let words = rows(text).concat();
    let is_blank = blank_test(&words);
    words.into_iter().find(|word| is_blank(word))
}

fn rows(text: &str) -> Vec<Vec<&str>> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(without_comment);
    let rows = lines.filter(|line| !is_border(line)).flat_map(split_rows);
    let rows: Vec<Vec<&str>> = rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).collect();
    separate(&rows).unwrap_or(rows)
}

/// Tells which of `words` is the blank. Its other signs are labels beside a `0` or `_`, and a
/// letter is one too in a goal that needs no blank and isn't all numbers.
fn blank_test(words: &[&str]) -> impl Fn(&str) -> bool + use<> {
    let is_plain = |word: &str| word == "_" || Cell::read(word) == Some(Cell::Number(0));
    let has_plain = words.iter().any(|word| is_plain(word));
    let is_partial = words.contains(&ANYTHING);
    let is_numbered = words.iter().all(|word| *word == ANYTHING || Cell::read(word).is_some())
        && words.iter().any(|word| matches!(Cell::read(word), Some(Cell::Number(_))));
    let has_sign = words.iter().any(|word| Cell::read(word).is_some_and(Cell::is_blank));
    move |word| match word {
        _ if has_plain => is_plain(word),
        "" => !is_partial && !has_sign,
        "x" | "X" => !is_partial || is_numbered,
        _ => Cell::read(word).is_some_and(Cell::is_blank),
    }
}

/// Takes `RGB/GBR/B0R`, `RGB GBR B0R` or `123??????` apart.
fn separate<'a>(rows: &[Vec<&'a str>]) -> Option<Vec<Vec<&'a str>>> {
    let groups: Vec<&str> = rows.concat().into_iter().filter(|group| !group.is_empty()).collect();
    let width = groups.first()?.chars().count();
    let count = |signs: &[char]| groups.iter().flat_map(|group| group.matches(signs)).count();
    // `10 11 12 13` is four tiles without a blank, and not four rows.
    let are_rows = groups.len() == rows.len() || rows.len() == 1 && groups.len() == width;
    let has_blank = match count(&['0', '_']) {
        0 => count(&['.', '*', '-']) == 1,
        plain => plain == 1,
    };
    let fits = are_rows
        && width > 1
        && groups.iter().all(|group| group.chars().count() == width)
        && (has_blank || count(&['?']) > 0);
    fits.then(|| groups.iter().map(|group| group.split_inclusive(|_| true).collect()).collect())
}

fn shape(
    rows: &[Vec<&str>],
    is_marked: bool,
    size: Option<Size>,
    wording: Wording,
) -> Result<Size, Error> {
    let refuse = |fault: String| Err(Error::Board(fault));
    let Some(width) = rows.first().map(Vec::len) else {
        return refuse("there is no board: give its tiles row by row".into());
    };
    if rows.len() == 1 && !is_marked {
        return match size {
            Some(size) => Ok(size),
            None if width.isqrt().pow(2) == width => Size::new(width.isqrt(), width.isqrt()),
            None => refuse(format!(
                "{width} tiles don't make a square: split the rows with /, or give a size such as {}",
                wording.of(Term::Size(Size::new(4, 3)?))
            )),
        };
    }
    if let Some(odd) = rows.iter().position(|row| row.len() != width) {
        let (row, length) = (odd + 1, rows[odd].len());
        return refuse(format!(
            "the rows differ in length: row 1 has {width} and row {row} has {length}"
        ));
    }
    match (Size::new(width, rows.len())?, size) {
        (found, Some(size)) if found != size => Err(super::shape::misfit(found, size)),
        (found, _) => Ok(found),
    }
}
