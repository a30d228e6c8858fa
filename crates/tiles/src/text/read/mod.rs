//! Reads a board in any of the ways that people write one.
//!
//! `layout` finds the rows and cells in the text, `shape` settles the size, and `cell` says what
//! each cell holds. Where two readings are possible, none of them guesses.

mod cell;
mod comments;
mod labelled;
mod layout;
pub(crate) mod list;
mod pair;
mod path;
mod printout;
mod reader;
mod respell;
mod shape;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use path::BoardPath;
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
    within_limit(text)?;
    let text = &*respell::plain(text);
    let read = |text: &str| read_as_spelled(text, size, listed, wording);
    let board = read(text);
    if board.as_ref().map_or_else(
        |_| comments::is_whole_board(text),
        |board| comments::hide_tiles(text, board.size()),
    ) {
        return Err(Error::Board(comments::DOUBT.into()));
    }
    board.or_else(|error| {
        if let Some(refusal) = parlour_base::foreign::refusal(text) {
            return Err(Error::Board(refusal.into()));
        }
        let mut respelled =
            [respell::blank, respell::unlabelled].into_iter().filter_map(|way| way(text));
        if let Some(board) = respelled.find_map(|text| read(&text).ok()) {
            return Ok(board);
        }
        let decimal = respell::lettered(text).ok_or(error)?;
        read_as_spelled(&decimal, size, false, wording)
            .map_err(|error| Error::Board(format!("reading A as 10, B as 11 and so on, {error}")))
    })
}

fn read_as_spelled(
    text: &str,
    size: Option<Size>,
    listed: bool,
    wording: Wording,
) -> Result<Board, Error> {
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

fn within_limit(text: &str) -> Result<(), Error> {
    if text.len() > MAX_TEXT {
        return Err(Error::Board("the text is longer than the limit of 1 MiB".into()));
    }
    Ok(())
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

impl Goal {
    /// Reads `blank-last`, `blank-first`, `snail`, or a board as [`Board::parse`] does. Its tiles
    /// may also be any labels and `?`, as in [`Goal::labelled`].
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        let text = text.trim();
        if let Some((_, goal)) =
            Self::USUAL.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text))
        {
            return Ok(goal);
        }
        let labelled = |error| match labelled::read(text, size, Wording::default()) {
            // The reader of numbers knows more about what is wrong with them.
            Err(_) if !may_have_labels(text) => Err(error),
            read => {
                let (size, labels) = read?;
                Ok(Self::labelled(size, labels)?.with_blank_sign(labelled::blank_sign(text)))
            }
        };
        Board::parse(text, size).map(Self::Board).or_else(labelled).map_err(|error| {
            Error::Options(if may_be_board(text) {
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

/// Whether the text of a goal isn't just a name, or a slip for one.
fn may_be_board(text: &str) -> bool {
    let words = text.split(|sign: char| sign.is_whitespace() || Board::SEPARATORS.contains(sign));
    text.contains(|sign: char| sign.is_numeric() || "?/".contains(sign))
        || words.clone().any(|word| word == "_")
        || words.filter(|word| !word.is_empty()).count() > 3
}

fn may_have_labels(text: &str) -> bool {
    text.contains(|sign: char| sign == '?' || sign.is_alphabetic())
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

pub(crate) use cell::quote;
