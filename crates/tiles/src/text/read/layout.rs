//! Finds the rows and cells in a text.

use super::cell::{Cell, quote};
use crate::{Error, Size};

/// Room for the largest board with a tile a line, under a line that gives its side.
const MAX_ROWS: usize = Size::MAX_SIDE * Size::MAX_SIDE + 1;
/// Boards of up to this many cells can be written without separators, a character a cell.
const MAX_UNSEPARATED: usize = 10;

/// What divides a text into rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marks {
    /// Nothing does.
    None,
    /// Line breaks, which may only be the wrapping of a long list.
    Lines { in_one_list: bool },
    /// Slashes, semicolons or nested brackets.
    Signs,
}

pub(super) struct Layout {
    /// None of them is without a number or a blank.
    pub rows: Vec<Vec<Cell>>,
    pub marks: Marks,
    pub line_count: usize,
    /// The number of the last line that was dropped as a title, if it had tiles enough for a row.
    pub doubtful_title: Option<usize>,
    /// Whether the last line is spaced out as if a gap in it stood for the blank.
    pub has_gap: bool,
    /// Whether the first number is set off from the rest, as in `7: 1 2 3`.
    pub is_first_set_off: bool,
}

pub(super) fn find(text: &str) -> Result<Layout, Error> {
    let (titles, lines) = board_lines(text);
    let has_tiles = |line| {
        let cells = split_rows(line).flatten().filter(|cell| !cell.is_empty());
        cells.filter_map(Cell::read).count() > 1
    };
    let doubtful_title = titles.last().filter(|title| has_tiles(title.1)).map(|title| title.0);
    let mut rows: Vec<Vec<&str>> = Vec::new();
    let mut line_numbers = Vec::new();
    for &(number, line) in &lines {
        let filled = split_rows(line).filter(|row| row.iter().any(|cell| !cell.is_empty()));
        rows.extend(filled.take(MAX_ROWS + 1));
        if rows.len() > MAX_ROWS {
            let most = Size::MAX_SIDE;
            return Err(Error::Board(format!(
                "there are too many rows: a board has at most {most}"
            )));
        }
        line_numbers.resize(rows.len(), number);
    }
    if rows.is_empty() {
        return Err(Error::Board("there is no board: give its tiles row by row".into()));
    }
    let count = |signs: &[char]| lines.iter().flat_map(|line| line.1.matches(signs)).count();
    let lists = count(&['[', '{', '(']);
    if let Some(separated) = separate(&rows) {
        rows = separated;
        line_numbers.resize(rows.len(), line_numbers[0]);
    }
    // A bracket that stays open belongs to a list of boards, of which this is the first.
    let is_nested = count(&['[', '{']) > 1 && (rows.len() > 1 || count(&[']', '}']) > 1);
    let marks = if rows.len() > lines.len() || count(&['/']) > 0 || is_nested {
        Marks::Signs
    } else if rows.len() > 1 {
        Marks::Lines { in_one_list: lists > 0 }
    } else {
        Marks::None
    };
    let read_row = |(row, line): (&Vec<&str>, usize)| {
        let fault = |text: &str| not_a_tile(text, (lines.len() > 1).then_some(line));
        row.iter().map(|text| Cell::read(text).ok_or_else(|| fault(text))).collect()
    };
    let rows = rows.iter().zip(line_numbers).map(read_row).collect::<Result<_, _>>()?;
    let (has_gap, is_first_set_off) = (has_gap(&lines), is_first_set_off(lines[0].1));
    Ok(Layout { rows, marks, line_count: lines.len(), doubtful_title, has_gap, is_first_set_off })
}

fn is_first_set_off(line: &str) -> bool {
    let gaps = line.trim_start().split(|sign: char| sign.is_ascii_digit());
    let mut gaps = gaps.filter(|gap| !gap.is_empty()).map(|gap| gap.trim_matches(' '));
    line.trim_start().starts_with(|sign: char| sign.is_ascii_digit())
        && gaps.next().is_some_and(|first| {
            first.contains([':', '.', '\t', ',', ';']) && gaps.next() != Some(first)
        })
}

fn not_a_tile(text: &str, line: Option<usize>) -> Error {
    let place = line.map(|line| format!(" on line {line}")).unwrap_or_default();
    let is_number = text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let fault = if is_number { "is out of range" } else { "is not a tile" };
    let text = quote(text);
    Error::Board(format!(
        "{text}{place} {fault}: use the numbers from 1 up, and 0 for the blank, or give a goal that has the same labels"
    ))
}

/// A line with its number.
type Line<'a> = (usize, &'a str);

/// The titles and headers, and then the board's own lines, without comments and borders.
fn board_lines(text: &str) -> (Vec<Line<'_>>, Vec<Line<'_>>) {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let mut lines: Vec<_> = (1..)
        .zip(lines.map(without_comment))
        .filter(|(_, line)| !line.trim().is_empty() && !is_border(line))
        .collect();
    let mut titles = 0;
    while let Some((_, line)) = lines.get_mut(titles) {
        *line = without_declaration(line);
        let line = *line;
        if !lines.get(titles + 1).is_some_and(|next| is_title(line, next.1)) {
            break;
        }
        titles += 1;
    }
    (lines.drain(..titles).collect(), lines)
}

/// A spreadsheet's error value isn't a comment: hiding it would hide the rest of its row.
pub(super) fn without_comment(line: &str) -> &str {
    let errors = ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!"];
    match line.split_once('#') {
        Some((text, rest)) if !errors.iter().any(|error| rest.starts_with(error)) => text,
        _ => line,
    }
}

pub(super) fn is_border(line: &str) -> bool {
    if line.starts_with("```") {
        return true;
    }
    let draws = |sign: char| matches!(sign, '+' | '-' | '=' | '|' | ':' | ' ' | '─'..='╿');
    line.chars().all(draws)
        && (line.contains("--") || line.contains("-|-") || line.contains(['=', '─', '━', '═']))
}

/// Drops what source code puts before a list, such as `int board[4][4] =` or `np.array(`.
fn without_declaration(line: &str) -> &str {
    if !line.trim_start().starts_with(char::is_alphabetic) {
        return line;
    }
    let line = line.split_once('=').map_or(line, |(_name, value)| value);
    match line.find(['[', '{']) {
        Some(list) if !line[..list].contains([',', '/']) => &line[list..],
        _ => line,
    }
}

/// A line with a slip in it, such as `12 13 l4 15`, is a row: dropping it could leave a board.
fn is_title(line: &str, next: &str) -> bool {
    let cells = |line| split_rows(line).flatten().filter(|cell| !cell.is_empty());
    let words = cells(line).filter(|cell| Cell::read(cell).is_none()).count();
    let count = cells(line).count();
    let (tiles, width) = (count - words, cells(next).count());
    let is_slip = tiles > words && (count == width || tiles + 1 == width || tiles > 8);
    if count == 0 {
        return !line.contains(['[', '{', '(']);
    }
    words > 0 && !is_slip && line.contains(char::is_alphabetic)
}

pub(super) fn split_rows(line: &str) -> impl Iterator<Item = Vec<&str>> {
    let is_bar = |sign| matches!(sign, ';' | '|' | '│' | '┃' | '║');
    // `1 2;3 0` has two rows, but `1;2;3;0` has one.
    let bars_end_rows = line.contains(is_bar)
        && line.split(is_bar).any(|part| part.split(',').flat_map(words).nth(1).is_some());
    let is_boxed = is_boxed(line);
    let line = if is_boxed { line.trim().trim_end_matches(']') } else { line };
    let ends_row = move |sign| match sign {
        '[' | ']' => !is_boxed,
        _ => matches!(sign, '/' | '{' | '}' | '(' | ')') || (bars_end_rows && is_bar(sign)),
    };
    line.split(ends_row).map(move |row| {
        let mut cells = Vec::with_capacity(16);
        for part in row.split(|sign| matches!(sign, ',' | '，' | '\t' | ']') || is_bar(sign)) {
            let before = cells.len();
            cells.extend(words(part));
            if cells.len() == before {
                cells.push("");
            }
        }
        cells
    })
}

/// Whether each cell has brackets of its own, as in `[1] [2] [ ]`.
fn is_boxed(line: &str) -> bool {
    let is_box = |part: &str| {
        let inside = part.trim_start().strip_prefix('[').map(str::trim);
        inside
            .is_some_and(|inside| inside.chars().all(|sign| sign.is_alphanumeric() || sign == '_'))
    };
    let boxes = line.trim_end().strip_suffix(']');
    boxes.is_some_and(|boxes| boxes.contains(']') && boxes.split(']').all(is_box))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_space = |sign: char| {
        sign.is_whitespace() || matches!(sign, '"' | '\'' | ':' | '[' | '\u{200b}' | '\u{feff}')
    };
    text.split(is_space).filter(|word| !word.is_empty())
}

/// Takes `812043765`, `812/043/765` or `812 043 765` apart.
fn separate<'a>(rows: &[Vec<&'a str>]) -> Option<Vec<Vec<&'a str>>> {
    let groups = || rows.iter().flatten().copied().filter(|group| !group.is_empty());
    let (width, count) = (groups().next()?.len(), groups().count());
    let narrowest = if count == rows.len() && count > 1 { 2 } else { 3 };
    let is_cell = |sign: char| sign.is_ascii_digit() || matches!(sign, '_' | 'x' | 'X' | '.');
    let fits = width >= narrowest
        && !groups().all(|group| group.ends_with(".0"))
        && groups().map(str::len).sum::<usize>() <= MAX_UNSEPARATED
        && groups().take(count - 1).all(|group| group.len() == width)
        && groups().all(|group| group.chars().all(is_cell) && group.len() + 1 >= width);
    fits.then(|| groups().map(|group| group.split_inclusive(is_cell).collect()).collect())
}

fn has_gap(lines: &[Line]) -> bool {
    let length = |line: &Line| line.1.trim_end().len();
    lines.split_last().is_some_and(|(last, others)| {
        last.1.trim_end().contains("  ")
            && others.iter().map(length).max().is_some_and(|longest| length(last) >= longest)
    })
}
