//! Other spellings of tiles and the blank. Most are tried once the usual reading has failed.

use std::borrow::Cow;
use std::collections::HashSet;

use parlour_base::letters::{is_invisible, narrow};

use super::layout::without_comment;
use crate::model::partial::ANYTHING;

/// Words for the blank that could also be a title, or a slip beside a real blank.
const BLANKS: [&str; 7] = ["b", "e", "blank", "empty", "nan", "na", "nil"];
/// Letters are tiles only on a board that the digits can't fill.
const LETTERED_CELLS: std::ops::RangeInclusive<usize> = 11..=36;

/// The text with plain characters for those that other keyboards and word processors give.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let plain = |letter| match letter {
        '、' => ',',
        '‘' | '’' | '“' | '”' => '"',
        '–' | '—' => '-',
        _ if is_invisible(letter) => ' ',
        _ => narrow(letter),
    };
    let text = text.trim_start_matches('\u{feff}');
    if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() }
}

/// The text with `_` for each word, empty list or empty box that may stand for the blank.
pub(super) fn blank(text: &str) -> Option<String> {
    let mut spelled = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find(char::is_alphabetic) {
        let length = rest[start..].find(|sign: char| !sign.is_alphabetic());
        let (word, after) = rest[start..].split_at(length.unwrap_or(rest.len() - start));
        let is_blank = BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(word));
        spelled.push_str(&rest[..start]);
        spelled.push_str(if is_blank { "_" } else { word });
        rest = after;
    }
    spelled.push_str(rest);
    let boxes = ["[]", "[ ]", "()", "{}", "□", "⬜"];
    let spelled = boxes.iter().fold(spelled, |text, empty| text.replace(empty, "_"));
    (spelled != text).then_some(spelled)
}

/// A grid without the numbers that pandas gives its columns, and perhaps its rows.
pub(super) fn unlabelled(text: &str) -> Option<String> {
    let (header, rows) = text.split_once('\n')?;
    let splits = [',', ';', '\t'];
    let indexed = header.strip_prefix(splits);
    let names: Vec<_> = indexed.unwrap_or(header).trim_end().split(splits).collect();
    if names.len() < 2 || !(0..).zip(&names).all(|(column, name)| name.parse() == Ok(column)) {
        return None;
    }
    let rows = (0..).zip(rows.trim_end().lines()).map(|(place, row)| {
        let row = match indexed {
            Some(_) => row.split_once(splits).filter(|(index, _)| index.parse() == Ok(place))?.1,
            None => row,
        };
        (row.split(splits).count() == names.len()).then_some(row)
    });
    // One row alone would be read as a square.
    Some(rows.collect::<Option<Vec<_>>>().filter(|rows| rows.len() > 1)?.join("\n"))
}

/// The text in decimal, if it gives a character a cell, with A for 10, B for 11 and so on.
pub(super) fn lettered(text: &str) -> Option<String> {
    let is_title = |line: &&str| line.contains(|sign| matches!(sign, 'g'..='w'));
    let mut lines: Vec<&str> = text.lines().map(without_comment).collect();
    let titles = lines.iter().take_while(|line| is_title(line) || line.trim().is_empty()).count();
    if titles < lines.len() {
        lines.drain(..titles);
    }
    let text = lines.join("\n");
    let text = text.trim().trim_start_matches("0x");
    let (side, text) = match text.split_once('\n') {
        Some((side, rows)) if side.trim().len() == 1 => (side, rows),
        _ => ("", text),
    };
    let is_blank = |sign: char| matches!(sign, '0' | '_' | '.' | '*' | 'x');
    let is_cell = |sign: char| sign.is_ascii_alphanumeric() || is_blank(sign);
    let tile = |sign: char| if is_blank(sign) { 0 } else { sign.to_digit(36).unwrap_or(0) };
    let tiles: Vec<u32> = text.chars().filter(|&sign| is_cell(sign)).map(tile).take(37).collect();
    let in_range: HashSet<_> = tiles.iter().filter(|&&tile| tile as usize <= tiles.len()).collect();
    // One or two slips are let through, so that the message is about them.
    let is_lettered = LETTERED_CELLS.contains(&tiles.len())
        && in_range.len() + 2 >= tiles.len()
        && tiles.contains(&0)
        && !text.contains(ANYTHING)
        && tiles.iter().any(|&tile| tile > 9);
    if !is_lettered {
        return None;
    }
    let groups: Vec<_> = text.split(|sign| !is_cell(sign)).filter(|row| !row.is_empty()).collect();
    let spell = |sign| if is_cell(sign) { format!("{} ", tile(sign)) } else { sign.to_string() };
    let spell_all = |text: &str| text.chars().map(spell).collect::<String>();
    let are_rows = groups.len() > 1 && groups.iter().all(|group| group.len() > 1);
    let rows = if are_rows {
        groups.into_iter().map(spell_all).collect::<Vec<_>>().join("/")
    } else {
        spell_all(text)
    };
    Some(format!("{side}\n{rows}"))
}
