//! Reads a board in any of the ways that people write one.
//!
//! `layout` finds the rows and cells in the text, `shape` settles the size, and `cell` says what
//! each cell holds. Where two readings are possible, none of them guesses.

mod cell;
mod layout;
mod reader;
mod shape;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use reader::Reader;

use crate::request::wording::Wording;
use crate::{Board, Error, Goal, Size};

/// The longest text that is read. The largest board takes a quarter of it.
const MAX_TEXT: usize = 1 << 20;

impl Board {
    /// Reads a board as a person typed or pasted it.
    ///
    /// Rows are marked by `/`, line breaks, brackets or semicolons. Without marks the board must be
    /// square, or `size` must be given. The blank is `0`, `_`, `x`, `.`, `-1`, an empty cell, or
    /// (when there is no 0) the number of cells. `#` starts a comment.
    ///
    /// ```
    /// use parlour_tiles::Board;
    ///
    /// let board: Board = "[[1, 2, 3], [4, _, 5]]".parse()?;
    /// assert_eq!(board.to_string(), "1 2 3/4 0 5");
    /// assert_eq!(Board::parse("123405", Some("3x2".parse()?))?, board);
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        read(text, size, false, Wording::default())
    }

    /// Reads a file, or one line of a list. It is [`Board::parse`], except that a board on one line
    /// may follow its number in the list. In typed text that would hide a slip.
    pub fn parse_listed(text: &str, size: Option<Size>) -> Result<Self, Error> {
        read(text, size, true, Wording::default())
    }
}

fn read(text: &str, size: Option<Size>, listed: bool, wording: Wording) -> Result<Board, Error> {
    if text.len() > MAX_TEXT {
        return Err(Error::Board("the text is longer than the limit of 1 MiB".into()));
    }
    let layout = layout::find(text)?;
    let title = layout.doubtful_title;
    let board = shape::settle(layout, size, listed, wording)
        .and_then(|(size, cells)| cell::board(size, &cells));
    board.map_err(|error| match title {
        Some(line) => {
            Error::Board(format!("{error} (line {line} has words, so it was taken for a title)"))
        }
        None => error,
    })
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

impl Goal {
    /// Reads `blank-last`, `blank-first`, `snail`, or a board as [`Board::parse`] does.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        let text = text.trim();
        if let Some((_, goal)) = Self::USUAL.into_iter().find(|(name, _)| *name == text) {
            return Ok(goal);
        }
        Board::parse(text, size).map(Self::Board).map_err(|error| {
            Error::Options(if text.contains(|letter: char| letter.is_ascii_digit()) {
                format!("in the goal, {error}")
            } else {
                let goal = cell::quote(text);
                format!(
                    "unknown goal {goal}: choose from blank-last, blank-first, snail or a board"
                )
            })
        })
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

pub(crate) use cell::quote;
