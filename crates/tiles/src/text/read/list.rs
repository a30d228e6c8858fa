//! Cuts a list into boards: a line each, or grids of several lines.
//!
//! The first line of tiles decides. If it can only be a whole board, right or wrong, then so is
//! every line, and none waits for the next. If it may be a count, a size or a row, the list holds
//! grids. If it may be a 2x2 or a row, the second line decides. A grid ends at a title, at a row
//! that mostly repeats its tiles, or at an empty line once it is whole.
//! Where tiles may be any labels, nothing is a title or a count, and repeats say nothing.

use std::collections::HashSet;

use super::cell::Cell;
use super::comments::{self, Comments};
use super::layout::{is_border, split_rows};
use super::{MAX_TEXT, Reader, respell};
use crate::{Board, Size};

/// A longer line of low numbers is taken for a board with a slip in it, and not for a row.
const WIDEST_LOW_ROW: usize = 7;
/// The most lines of title that wait for the first line of tiles.
const MAX_TITLES: usize = 20;
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// A line's number and its text.
type Line = (u64, String);

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    /// What should be one board, with the line on which it starts.
    Board(u64, String),
    /// A line that stands above a grid.
    Title(u64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Lines,
    Grids,
    /// One line has come, which is a 2x2 unless the next goes on from it.
    Doubtful,
    /// Lines, or grids of this width that empty lines part.
    Labels(usize),
}

enum Kind<'a> {
    Title(usize),
    /// A count, a side or a place in the list.
    Number,
    Row(Vec<&'a str>),
    /// It marks rows of its own, or is packed into one word.
    Board,
}

#[derive(Default)]
struct Grid {
    start: Line,
    width: usize,
    height: usize,
    tiles: HashSet<String>,
    /// The numbers of the first line, in case it is the size.
    sides: Vec<usize>,
    /// The empty lines since the last row.
    gap: usize,
    /// The empty lines after the first row, as in double-spaced text.
    spacing: usize,
}

pub(crate) struct List {
    reader: Reader,
    form: Option<Form>,
    titles: Vec<Line>,
    /// The lines of one number since the last board: at most a count and a side.
    numbers: Vec<Line>,
    grid: Option<Grid>,
    comments: Comments,
    /// The first number of the line before.
    place: Option<u64>,
    /// The number of boards, if the list starts with it.
    pub count: Option<u64>,
    pub boards: u64,
    pub pieces: Vec<Piece>,
}

impl List {
    pub fn new(reader: Reader) -> Self {
        let (titles, numbers, pieces) = Default::default();
        let (grid, comments, place, count) = Default::default();
        let form = reader.labelled_size().map(|size| Form::Labels(size.width()));
        Self { reader, form, titles, numbers, grid, comments, place, count, boards: 0, pieces }
    }

    /// A list that is all at hand, so that any line may wait for the next.
    pub fn of_grids(reader: Reader) -> Self {
        let list = Self::new(reader);
        Self { form: list.form.or(Some(Form::Grids)), ..list }
    }

    /// Looks at a whole line for its comment, before the rest is pushed.
    pub fn notice(&mut self, line: u64, text: &str) {
        if self.grid.is_none() && comments::is_whole_board(text) {
            self.pieces.push(Piece::Board(line, text.into()));
        }
        self.comments.notice(line, text);
    }

    /// Takes a line without its comment.
    pub fn push(&mut self, line: u64, text: &str) {
        let has_labels = matches!(self.form, Some(Form::Labels(_)));
        let text = &*if has_labels { text.into() } else { respell::plain(text) };
        if text.trim().is_empty() {
            if has_labels || self.grid.as_mut().is_some_and(|grid| grid.ends_at_gap(&self.reader)) {
                self.close();
            }
            return;
        }
        match self.form {
            Some(Form::Lines) => self.push_line(line, text),
            Some(Form::Grids | Form::Doubtful | Form::Labels(_)) if is_border(text) => {}
            Some(Form::Doubtful) => {
                let kind = self.kind(text);
                let is_grid = self.grid.as_ref().is_some_and(|grid| grid.surely_takes(&kind, text));
                self.form = Some(if is_grid { Form::Grids } else { Form::Lines });
                if let Some(Grid { start, .. }) = self.grid.take_if(|_| !is_grid) {
                    self.push_line(start.0, &start.1);
                }
                self.push(line, text);
            }
            Some(Form::Labels(width)) => self.push_labels(line, text, width),
            Some(Form::Grids) => self.push_to_grid(line, text),
            None => {
                let form = match self.kind(text) {
                    Kind::Title(_) if self.titles.len() < MAX_TITLES => {
                        return self.titles.push((line, text.into()));
                    }
                    Kind::Number => Form::Grids,
                    Kind::Row(row) if self.may_start_grid(&row, text) => Form::Grids,
                    Kind::Row(row) if self.may_be_2x2(&row, text) => {
                        self.form = Some(Form::Doubtful);
                        return self.push_to_grid(line, text);
                    }
                    _ => Form::Lines,
                };
                self.settle(form);
                self.push(line, text);
            }
        }
    }

    /// Gives up whatever waits for more lines.
    pub fn finish(&mut self) {
        if self.form.is_none() {
            self.settle(Form::Lines);
        }
        self.close();
        for (line, text) in std::mem::take(&mut self.numbers) {
            // Judges end their lists with a 0.
            let is_end = self.boards > 0 && text.trim() == "0";
            self.pieces.push(if is_end { Piece::Title(line) } else { Piece::Board(line, text) });
        }
    }

    fn settle(&mut self, form: Form) {
        self.form = Some(form);
        for (line, text) in std::mem::take(&mut self.titles) {
            self.push(line, &text);
        }
    }

    fn kind<'a>(&self, text: &'a str) -> Kind<'a> {
        let filled = |row: Vec<&'a str>| row.into_iter().filter(|cell| !cell.is_empty()).collect();
        let mut rows: Vec<Vec<&str>> = split_rows(text).map(filled).collect();
        rows.retain(|row| !row.is_empty());
        let cells = rows.concat();
        let words = cells.iter().filter(|cell| Cell::read(cell).is_none());
        let is_worded = words.clone().count() == cells.len()
            || 2 * words.filter(|word| word.len() > 1).count() >= cells.len();
        let is_board = || self.reader.listed_board(text).is_ok();
        match cells[..] {
            _ if is_border(text) => Kind::Title(0),
            [word] if word.len() > 1 && is_board() => Kind::Board,
            [word] if is_packed_row(word) => Kind::Row(word.split_inclusive(|_| true).collect()),
            _ if is_worded && !is_board() => Kind::Title(cells.len()),
            // The other cell of `,1` is the blank.
            [word] if text.matches(DELIMITERS).count() == 1 && !text.contains('/') => {
                Kind::Row(vec![word, ""])
            }
            [word] if word.len() < 8 && word.parse::<u32>().is_ok() => Kind::Number,
            [_, _, ..] if rows.len() == 1 && !text.contains('/') => Kind::Row(cells),
            _ => Kind::Board,
        }
    }

    fn may_start_grid(&self, row: &[&str], text: &str) -> bool {
        let width = row.len();
        if self.reader.listed_board(text).is_ok() {
            // `1 2 3 4` and `1,2,3,` start grids far more often than they are 2x2 boards.
            let is_blank = |cell: &&str| Cell::read(cell).is_some_and(Cell::is_blank);
            let is_plain = row.iter().rev().take(4).any(is_blank) && self.titles.is_empty();
            return (3..=5).contains(&width) && !(is_plain && self.reader.has_default_goal());
        }
        let is_high = |cell: &&&str| cell.parse().is_ok_and(|tile: usize| tile > width + 1);
        let is_distinct = row.iter().collect::<HashSet<_>>().len() == width;
        let fits = match self.reader.given_size() {
            Some(size) => size.width() == width,
            None => width <= WIDEST_LOW_ROW || row.iter().filter(is_high).count() > 1,
        };
        width == 2 || (is_distinct && fits)
    }

    /// As `1 0 2 3` is, which may also be the top of a 4x4.
    fn may_be_2x2(&self, row: &[&str], text: &str) -> bool {
        (4..=5).contains(&row.len())
            && self.reader.given_size().is_none()
            && self.reader.listed_board(text).is_ok()
    }

    /// A first number that counts on from the line before is a row number, and is marked as one.
    fn push_line(&mut self, line: u64, text: &str) {
        let is_place = |(place, _): &(&str, &str)| place.trim().parse::<u32>().is_ok();
        let text = text.split_once(") ").filter(is_place).map_or(text, |(_, board)| board);
        let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let first = words.next().unwrap_or_default();
        let before = std::mem::replace(&mut self.place, first.parse().ok());
        let counts_on = before.zip(self.place).is_some_and(|(a, b)| b.checked_sub(a) == Some(1));
        let text = if counts_on && words.next_back() == Some(first) {
            text.replacen(first, &format!("{first}:"), 1)
        } else {
            text.into()
        };
        self.pieces.push(Piece::Board(line, self.comments.restore(line, text, &self.reader)));
    }

    fn push_labels(&mut self, line: u64, text: &str, width: usize) {
        let cells: Vec<&str> = split_rows(text).flatten().filter(|cell| !cell.is_empty()).collect();
        let length = match cells[..] {
            [packed] if width > 1 => packed.chars().count(),
            _ => cells.len(),
        };
        let is_row =
            length <= width + 1 && !text.contains('/') && self.reader.listed_board(text).is_err();
        match self.grid.as_mut().filter(|grid| is_row && grid.start.1.len() <= MAX_TEXT) {
            Some(grid) => grid.start.1.extend(["\n", text]),
            None => {
                self.close();
                let start = (line, text.into());
                self.grid = Some(Grid { start, width, height: 1, ..Grid::default() });
            }
        }
        if !is_row {
            self.close();
        }
    }

    fn push_to_grid(&mut self, line: u64, text: &str) {
        let kind = self.kind(text);
        if let Some(grid) = &mut self.grid
            && grid.take(&kind, text, &self.reader)
        {
            return;
        }
        self.close();
        match kind {
            Kind::Title(_) => self.pieces.push(Piece::Title(line)),
            Kind::Row(row) if row == ["0", "0"] => self.pieces.push(Piece::Title(line)),
            Kind::Number => {
                if self.numbers.len() == 2 {
                    let (line, text) = self.numbers.remove(0);
                    self.pieces.push(Piece::Board(line, text));
                }
                self.numbers.push((line, text.into()));
            }
            Kind::Row(row) => {
                let tiles = row.iter().map(|&tile| tile.into()).collect();
                let start = (line, text.into());
                let sides = row.iter().take(2).flat_map(|side| side.parse()).collect();
                let width = row.len();
                self.grid = Some(Grid { start, width, height: 1, tiles, sides, ..Grid::default() });
            }
            Kind::Board => self.add_board((line, text.into())),
        }
    }

    fn close(&mut self) {
        let Some(Grid { mut start, width, height, .. }) = self.grid.take() else { return };
        // A side stays with its grid, so that a lost row is noticed.
        let is_side = |(_, side): &mut Line| height > 1 && side.trim().parse() == Ok(width);
        if let Some((line, side)) = self.numbers.pop_if(is_side) {
            start = (line, format!("{side}\n{}", start.1));
        }
        self.add_board(start);
    }

    fn add_board(&mut self, (line, text): Line) {
        if let Some((_, count)) = self.numbers.first() {
            self.count = count.trim().parse().ok().filter(|_| self.boards == 0);
        }
        self.pieces.extend(self.numbers.drain(..).map(|(line, _)| Piece::Title(line)));
        self.pieces.push(Piece::Board(line, self.comments.restore(line, text, &self.reader)));
        self.boards += 1;
    }
}

/// As `708` or `9ABC` is, unlike the count `100`.
fn is_packed_row(word: &str) -> bool {
    (3..=4).contains(&word.len())
        && word.bytes().all(|sign| sign.is_ascii_hexdigit() || b"_x.".contains(&sign))
        && word.bytes().collect::<HashSet<_>>().len() == word.len()
}

impl Grid {
    fn may_be_size(&self) -> bool {
        (self.width, self.height) == (2, 1)
    }

    /// Counts an empty line, and returns whether no row can follow it.
    fn ends_at_gap(&mut self, reader: &Reader) -> bool {
        self.gap += 1;
        // `1 2 3` over `4 5 6` is a board, with 6 for its blank, but more likely the top of one.
        let has_blank = |board: Board| !self.tiles.contains(&board.size().cells().to_string());
        self.gap == self.spacing + 1
            && (self.start.1.contains('\n') || self.width > 5)
            && reader.listed_board(&self.start.1).is_ok_and(has_blank)
    }

    /// Whether the line is a row of the same width with only new tiles, under rows with no slip.
    fn surely_takes(&self, kind: &Kind, text: &str) -> bool {
        let Kind::Row(row) = kind else { return false };
        let slack = usize::from(text.contains(DELIMITERS));
        row.len().abs_diff(self.width) <= slack
            && self.tiles.len() + slack >= self.width * self.height
            && row.iter().all(|&tile| !self.tiles.contains(tile) && Cell::read(tile).is_some())
    }

    /// Adds the line if it belongs. A doubtful one does: left out, it could leave a smaller board.
    fn take(&mut self, kind: &Kind, text: &str, reader: &Reader) -> bool {
        let is_whole = || reader.listed_board(&self.start.1).is_ok();
        let is_parted = self.gap > self.spacing || (self.gap > 0 && self.height >= self.width);
        if is_parted && !self.may_be_size() && !self.surely_takes(kind, text) {
            return false;
        }
        let row = match kind {
            Kind::Row(row) => row.clone(),
            Kind::Number if self.height != self.width && self.height > 1 => vec![text.trim()],
            Kind::Title(width) if *width == self.width && self.height < self.width => Vec::new(),
            _ => return false,
        };
        let follows_size = self.may_be_size() && (row.len() > 2 || self.tiles.len() == 1);
        let repeated = row.iter().filter(|&&tile| self.tiles.contains(tile)).count();
        // An empty cell for the blank leaves its row one short.
        let slack = usize::from(text.contains(DELIMITERS));
        let is_new = 2 * repeated <= row.len()
            && row.len() <= self.width + 1
            && (self.height > 1 || row.len().abs_diff(self.width) <= slack || !is_whole());
        // A row may repeat the numbers of a size. Under `3 2`, even rows that make a board with it
        // may be too few.
        let is_side = |tile: &&str| self.sides.iter().any(|side| tile.parse() == Ok(*side));
        let repeats_sides = || row.iter().filter(|&&tile| self.tiles.contains(tile)).all(is_side);
        let is_due = self.sides.iter().any(|side| (self.height..=Size::MAX_SIDE).contains(side));
        let is_short = || matches!(self.sides[..], [2, 3] | [3, 2]) && repeats_sides();
        let belongs = is_new || (self.width == 2 && is_due && (is_short() || !is_whole()));
        if !(belongs || follows_size) || self.start.1.len() > MAX_TEXT {
            return false;
        }
        let gap = std::mem::take(&mut self.gap);
        if follows_size {
            self.tiles.clear();
            self.width = row.len();
        }
        if self.height == 1 && self.width > 2 {
            self.spacing = gap;
        }
        self.height += usize::from(!follows_size);
        self.tiles.extend(row.into_iter().map(String::from));
        self.start.1.extend(["\n", text]);
        true
    }
}
