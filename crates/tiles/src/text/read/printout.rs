//! Tells the lines of tiles in a program's output from all that it prints around them.

use std::borrow::Cow;
use std::collections::HashSet;

use super::cell::Cell;
use super::layout::{split_rows, without_comment};
use super::{BoardPath, Reader};
use crate::model::fitted_goal::FittedGoal;
use crate::{Board, Error};

const MAX_LINES: usize = 1_000_000;
/// Fewer tiles aren't taken for a board after a name such as `Step 3:`, nor for one of several on a
/// line.
pub(super) const LEAST_TILES: usize = 4;
/// Beside words, fewer numbers count something, as in `Step 1/9`.
const LEAST_BESIDE_WORDS: usize = 3;
/// The first board, which shows the labels that a goal leaves open, is sought in so many lines.
const OPENING_LINES: usize = 500;
const ARROWS: [&str; 4] = ["-->", "->", "=>", "→"];
const TITLES: [&str; 2] = ["solution", "path"];
const DENIALS: [&str; 4] = ["no solution", "unsolvable", "not solvable", "solvable: false"];

/// A line of tiles, with its number.
pub(super) type Line = (usize, String);

#[derive(Default)]
pub(super) struct Printout {
    pub lines: Vec<Line>,
    /// The line of `Path (length=N):`, and N.
    pub heading: Option<(usize, usize)>,
    /// The lines, such as `Solution:`, that may head the path.
    pub titles: Vec<usize>,
    /// The line that says that there is no solution.
    pub denial: Option<usize>,
}

impl Reader {
    pub(super) fn printout(&self, text: &str, given: Option<&Board>) -> Result<Printout, Error> {
        if text.len() > BoardPath::MAX_TEXT {
            return refuse(format!(
                "the text is longer than the limit of {} MiB",
                BoardPath::MAX_TEXT >> 20
            ));
        }
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let lines = lines.map(without_comment);
        let opening: Vec<_> = lines.clone().take(OPENING_LINES).collect();
        let (sieve, mut printout) = (Sieve::new(self, given, &opening), Printout::default());
        for (number, line) in (1..).zip(lines) {
            let lower = line.to_lowercase();
            if is_denial(&lower) {
                printout.denial = Some(number);
            } else if let Some(length) = heading(&lower) {
                if let Some((other, _)) = printout.heading.replace((number, length)) {
                    return refuse(format!(
                        "paths start on lines {other} and {number}: give one at a time"
                    ));
                }
                // What came before, such as the start and the goal, is no part of the path.
                printout.lines.clear();
            } else {
                let before = printout.lines.len();
                for tiles in sieve.parts(line).filter_map(|part| sieve.tiles_of(part)) {
                    within_limit(printout.lines.len() + 1)?;
                    printout.lines.push((number, tiles));
                }
                let is_title = TITLES.iter().any(|title| lower.contains(title));
                if is_title && printout.lines.len() == before {
                    printout.titles.push(number);
                }
            }
        }
        // Beside rows of several tiles, a number by itself counts something.
        if printout.lines.iter().any(|(_, line)| words(line).nth(1).is_some()) {
            printout.lines.retain(|(_, line)| words(line).nth(1).is_some());
        }
        Ok(printout)
    }
}

/// Knows which words are tiles.
struct Sieve<'a> {
    reader: &'a Reader,
    labels: HashSet<String>,
}

impl<'a> Sieve<'a> {
    fn new(reader: &'a Reader, given: Option<&Board>, opening: &[&str]) -> Self {
        let size = given.map(Board::size).or(reader.given_size());
        let goal = size.and_then(|size| reader.goal(size).ok()?.board(size).ok());
        let start = given.cloned().or_else(|| first_labelled(reader, opening));
        let labelled = start.iter().chain(&goal).filter(|board| board.is_labelled());
        let mut labels: HashSet<_> = labelled.flat_map(Board::labels).map(String::from).collect();
        // A 4x4 may have the letters A to F for its tiles from 10 up.
        for letters in [["A", "B", "C", "D", "E", "F"], ["a", "b", "c", "d", "e", "f"]] {
            let is_shown = |letter| opening.iter().any(|line| words(line).any(|it| it == letter));
            if letters.into_iter().all(is_shown) {
                labels.extend(letters.map(String::from));
            }
        }
        Self { reader, labels }
    }

    fn is_tile(&self, word: &str) -> bool {
        let is_packed = word.bytes().all(|sign| sign.is_ascii_digit() || b"_x".contains(&sign))
            || word.len() == 16 && word.bytes().all(|sign| sign.is_ascii_hexdigit());
        is_packed || Cell::read(word).is_some() || self.labels.contains(word)
    }

    /// A word or a move's letter. Any other sign among tiles is a slip for one.
    fn is_remark(&self, word: &str) -> bool {
        let is_word = word.chars().filter(|sign| sign.is_alphabetic()).count() > 1;
        (is_word || ["U", "D", "L", "R"].contains(&word) || ARROWS.contains(&word))
            && !self.is_tile(word)
    }

    /// Whether `text` is a board that can't be mistaken for a row or a count.
    fn is_whole_board(&self, text: &str) -> bool {
        self.reader.listed_board(text).is_ok_and(|board| board.size().cells() > LEAST_TILES)
    }

    /// The boards between the arrows of `line`, or else the pieces of NumPy's arrays on it.
    fn parts<'l>(&self, line: &'l str) -> impl Iterator<Item = &'l str> {
        let parts_boards = |arrow: &&str| {
            let first = line.split_once(arrow).and_then(|(first, _)| self.tiles_of(first));
            first.is_some_and(|first| self.is_whole_board(&first))
        };
        line.split(ARROWS.into_iter().find(parts_boards).unwrap_or("), array("))
    }

    /// The line without its name and remarks such as `g=3`, if most of it is tiles. One with a slip
    /// in it must stay, or a broken path could pass for a sound one.
    fn tiles_of(&self, line: &str) -> Option<String> {
        let (name, rest) = line.rsplit_once(':').unwrap_or(("", without_step(line)));
        let kept: Vec<_> = rest.split(' ').filter(|word| !word.contains('=')).collect();
        let rest = kept.join(" ");
        let remarks: Vec<_> = words(&rest).filter(|word| self.is_remark(word)).collect();
        let (count, tiles) =
            (words(&rest).count(), words(&rest).filter(|word| self.is_tile(word)).count());
        let bare = without(&rest, &remarks);
        let is_move_list = name.to_lowercase().contains("moves");
        if !remarks.is_empty() && !is_move_list && self.is_whole_board(&bare) {
            return Some(bare.into());
        }
        // NumPy starts a grid with `array([[`.
        let is_prose = !remarks.is_empty() && !bare.contains("[[");
        let is_count = is_prose && (tiles < LEAST_BESIDE_WORDS || is_grouped(&bare));
        let is_rule = words(&rest).all(|word| !word.contains(char::is_alphanumeric));
        let is_board = || rest.trim().len() >= LEAST_TILES && self.reader.board(&rest).is_ok();
        let is_named_well =
            name.is_empty() || !is_move_list && (count >= LEAST_TILES || is_board());
        let is_tiles = 2 * tiles > count && (count == 1 || !is_rule) && !is_count;
        (is_tiles && is_named_well).then(|| bare.into())
    }
}

/// The first board among `lines`, if the goal leaves its labels open.
fn first_labelled(reader: &Reader, lines: &[&str]) -> Option<Board> {
    let size = reader.given_size()?;
    let goal = reader.goal(size).ok().filter(|goal| !goal.is_ordinary())?;
    let read =
        |text: &str| reader.board(text).ok().filter(|board| FittedGoal::new(&goal, board).is_ok());
    let rows = lines.iter().filter(|line| words(line).count() == size.width());
    let rows: Vec<_> = rows.copied().collect();
    let grids: Vec<_> = rows.windows(size.height()).map(|rows| read(&rows.join("\n"))).collect();
    // A sentence may be as long as a row, but the next board doesn't repeat its words.
    let labels = |board: &Board| board.labels().map(String::from).collect::<HashSet<_>>();
    let mut pairs = grids.iter().zip(grids.iter().skip(size.height()));
    let repeated = pairs.find_map(|(grid, next)| {
        (labels(grid.as_ref()?) == labels(next.as_ref()?)).then(|| grid.clone())?
    });
    let grid = repeated.or_else(|| grids.into_iter().flatten().next());
    grid.or_else(|| lines.iter().find_map(|line| read(line.rsplit(':').next()?)))
}

/// Leaves out the number in `3) 1 2 0 3` and in `3 [1, 2, 0, 3]`, and the start's missing move in
/// `(None, (1, 2, 0, 3))`.
fn without_step(line: &str) -> &str {
    let start = line.trim_start();
    let rest = start.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let rest = rest.strip_prefix("(None,").unwrap_or(rest);
    let is_listed = rest.trim_start().starts_with(['(', '[']);
    let after = rest.strip_prefix(')').or(is_listed.then_some(rest));
    after.filter(|after| rest != start && words(after).count() >= LEAST_TILES).unwrap_or(line)
}

/// `line` without the `parts`, which are slices of it in their order.
fn without<'l>(line: &'l str, parts: &[&str]) -> Cow<'l, str> {
    if parts.is_empty() {
        return line.into();
    }
    let (mut kept, mut done) = (String::new(), 0);
    for part in parts {
        let start = part.as_ptr().addr() - line.as_ptr().addr();
        kept += &line[done..start];
        done = start + part.len();
    }
    (kept + &line[done..]).into()
}

/// Whether `text` is one number in thousands, as `1,234,567` is.
fn is_grouped(text: &str) -> bool {
    let is_thousands = |group: &str| group.len() == 3 && !group.contains(' ');
    text.contains(',') && text.trim().split(',').skip(1).all(is_thousands)
}

fn is_denial(line: &str) -> bool {
    DENIALS.iter().any(|words| line.contains(words)) && !line.contains("unsolvable: false")
}

/// The N of `path (length=N):`, however it is spaced.
fn heading(line: &str) -> Option<usize> {
    let rest = line.trim_start().strip_prefix("path")?.trim_start().strip_prefix('(')?;
    let rest = rest.trim_start().strip_prefix("length")?.trim_start_matches([' ', '=', ':']);
    rest.split_once(')')?.0.trim().parse().ok()
}

pub(super) fn within_limit(lines: usize) -> Result<(), Error> {
    if lines > MAX_LINES {
        refuse("the path has more than a million lines of tiles")
    } else {
        Ok(())
    }
}

pub(super) fn refuse<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Board(message.into()))
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    split_rows(line).flatten().filter(|word| !word.is_empty())
}
