//! Reads the boards that a program printed, from start to goal, and follows them.
//!
//! Lines of tiles are kept and all others are passed over, so spacing, borders and remarks don't
//! matter. The first board shows how many of those lines each board takes.

use std::collections::HashSet;

use super::Reader;
use super::printout::{LEAST_TILES, Line, Printout, refuse, within_limit, words};
use crate::{Board, Error, Move, Size};

/// What a program printed for one board: a list of boards, or that there is no solution.
/// [`Solver::check_path`](crate::Solver::check_path) judges it.
#[derive(Clone, Debug)]
pub struct BoardPath {
    /// The board that it should solve, if the user gave one.
    pub(crate) given: Option<Board>,
    pub(crate) first: Board,
    /// `None` if it can't be read.
    pub(crate) last: Option<Board>,
    pub(crate) boards: usize,
    pub(crate) says_unsolvable: bool,
    /// What a heading gave as the length.
    pub(crate) heading: Option<usize>,
    /// From the first board, as far as `broken`.
    pub(crate) moves: Vec<Move>,
    /// The first board that no push leads to.
    pub(crate) broken: Option<Break>,
    /// The first that a push of several tiles leads to.
    pub(crate) long_push: Option<Break>,
}

/// A board that doesn't follow from the one before.
#[derive(Clone, Debug)]
pub(crate) struct Break {
    /// Counting from 1.
    pub board: usize,
    /// The single-tile moves before it.
    pub moves: usize,
    pub reason: String,
}

impl BoardPath {
    /// The longest text that is read, in bytes.
    pub const MAX_TEXT: usize = 32 << 20;

    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.first.size()
    }

    fn at(first: Board, given: Option<&Board>) -> Self {
        Self {
            given: given.cloned(),
            last: Some(first.clone()),
            first,
            boards: 1,
            says_unsolvable: false,
            heading: None,
            moves: Vec::new(),
            broken: None,
            long_push: None,
        }
    }

    /// Takes the board numbered `number`, which starts on `line`. Returns it if a push leads to it.
    fn follow(
        &mut self,
        before: &Board,
        (number, line): (usize, usize),
        board: Result<Board, Error>,
    ) -> Option<Board> {
        let moves = self.moves.len();
        let fault = |what: String| {
            Some(Break {
                board: number,
                moves,
                reason: format!("board {number} (line {line}) {what}"),
            })
        };
        let astray = |why: &str| fault(format!("doesn't follow from the one before: {why}"));
        let board = board
            .inspect_err(|error| self.broken = fault(format!("is not a board: {error}")))
            .ok()?;
        let push =
            push_between(before, &board).inspect_err(|why| self.broken = astray(why)).ok()?;
        if push.len() > 1 && self.long_push.is_none() {
            let count = push.len();
            self.long_push = astray(&format!(
                "{count} tiles slid at once, as only the multi-tile metric allows"
            ));
        }
        self.moves.extend(push);
        Some(board)
    }
}

/// The slides of one push, or why no push will do.
fn push_between(before: &Board, after: &Board) -> Result<Vec<Move>, String> {
    let (size, from, to) = (before.size(), before.blank(), after.blank());
    if after.size() != size {
        return Err(format!("it is {}, and not {size}", after.size()));
    } else if before == after {
        return Err("nothing moved".into());
    }
    let place = |cell: usize| {
        format!("row {}, column {}", cell / size.width() + 1, cell % size.width() + 1)
    };
    let slides = match (
        from / size.width() == to / size.width(),
        from % size.width() == to % size.width(),
    ) {
        (true, _) => {
            vec![if to > from { Move::Left } else { Move::Right }; size.distance(from, to)]
        }
        (_, true) => vec![if to > from { Move::Up } else { Move::Down }; size.distance(from, to)],
        _ => return Err(format!("the blank jumped from {} to {}", place(from), place(to))),
    };
    let expected = before.after(&slides);
    let mut cells = expected.labels().zip(after.labels()).enumerate();
    match cells.find(|(_, (expected, found))| expected != found) {
        Some((cell, (expected, found))) => {
            Err(format!("{} should hold {expected}, and holds {found}", place(cell)))
        }
        None => Ok(slides),
    }
}

impl Reader {
    /// Reads a program's output for the board `given`, or else for the board that it starts from.
    ///
    /// Fails if the text holds no board or several paths. A later board that can't be read only
    /// makes the path wrong.
    pub fn path(&self, text: &str, given: Option<&Board>) -> Result<BoardPath, Error> {
        let Printout { lines, heading, titles, denial } = self.printout(text, given)?;
        let denying = |board| BoardPath { says_unsolvable: true, ..BoardPath::at(board, given) };
        if lines.is_empty() {
            return match (denial, given) {
                (Some(_), Some(board)) => Ok(denying(board.clone())),
                (Some(_), None) => refuse(
                    "the text says that there is no solution: give the board that it is about",
                ),
                (None, _) => refuse(
                    "there is no path: give its boards from start to goal, each row by row, or \
                     have it checked as moves",
                ),
            };
        }
        let size = given.map(Board::size).or(self.given_size());
        let lines = match &lines[..] {
            [line] => cut_list(line, size)?.unwrap_or(lines),
            _ => lines,
        };
        let (first, height) = self.first_board(&lines, size)?;
        let reader = self.sized(first.size());
        let read = |lines: &[Line]| reader.listed_board(&joined(lines));
        // The start, and perhaps the goal, may be shown above a title and the whole path.
        let repeats_first = |&at: &usize| {
            lines.get(at..at + height).is_some_and(|board| {
                let above = lines[at - 1].0..board[0].0;
                titles.iter().any(|title| above.contains(title))
                    && read(board).as_ref() == Ok(&first)
            })
        };
        let lines = &lines[[2 * height, height].into_iter().find(repeats_first).unwrap_or(0)..];
        let boards = lines.len().div_ceil(height);
        match denial {
            // A program may well show its start and goal before it gives up.
            Some(_) if heading.is_none() && boards <= 2 => {
                return Ok(denying(given.cloned().unwrap_or(first)));
            }
            Some(line) => {
                return refuse(format!(
                    "the text holds a path, but line {line} says that there is no solution: remove one"
                ));
            }
            None => {}
        }
        let last = lines.chunks(height).next_back().and_then(|lines| read(lines).ok());
        let heading = heading.map(|(_, length)| length);
        let mut path = BoardPath { last, boards, heading, ..BoardPath::at(first.clone(), given) };
        let mut later = (1..).zip(lines.chunks(height)).skip(1);
        later.try_fold(first, |before, (number, lines)| {
            path.follow(&before, (number, lines[0].0), read(lines))
        });
        Ok(path)
    }

    /// The first board, and the lines that it takes: the most that make a board of any `size`.
    fn first_board(&self, lines: &[Line], size: Option<Size>) -> Result<(Board, usize), Error> {
        let reader = size.map_or_else(|| self.clone(), |size| self.sized(size));
        let read = |height: usize| reader.listed_board(&joined(&lines[..height]));
        let most = lines.len().min(size.map_or(Size::MAX_SIDE, Size::height));
        let unbroken = lines.iter().zip(lines[0].0..).take_while(|(line, at)| line.0 == *at);
        let block = unbroken.take(most).count();
        // A gap after rows that touch ends a board: the next one must not make up for a lost row.
        let most = if block > 1 { block } else { most };
        let found = (1..=most).rev().find_map(|height| Some((read(height).ok()?, height)));
        match found {
            Some((board, height)) if height >= block || !holds_others(&lines[height].1, &board) => {
                Ok((board, height))
            }
            _ => read(block).map(|board| (board, block)).map_err(|error| {
                Error::Board(format!("in the first board, on line {}, {error}", lines[0].0))
            }),
        }
    }
}

/// Whether most of `line` is tiles that `board` lacks. That is then only the top of a board with a
/// slip in it, as the 2x2 `1 2 3 4` is of a 4x4.
fn holds_others(line: &str, board: &Board) -> bool {
    let others = |word: &&str| word.parse().is_ok_and(|tile: usize| tile >= board.size().cells());
    !board.is_labelled() && words(line).filter(others).count() > words(line).count().max(2) / 2
}

/// A line for each board, if `line` lists several, as Python prints a list of them. Unless the
/// `size` is known, the first ends where a tile comes again.
fn cut_list((number, line): &Line, size: Option<Size>) -> Result<Option<Vec<Line>>, Error> {
    let mut seen = HashSet::new();
    let distinct = || words(line).take_while(|&word| seen.insert(word)).count();
    let (cells, count) = (size.map_or_else(distinct, Size::cells), words(line).count());
    if cells < LEAST_TILES || count <= cells || !count.is_multiple_of(cells) {
        return Ok(None);
    }
    within_limit(count / cells)?;
    let words: Vec<_> = words(line).collect();
    Ok(Some(words.chunks(cells).map(|board| (*number, board.join(" "))).collect()))
}

fn joined(lines: &[Line]) -> String {
    lines.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n")
}
