//! The comments of a list that may be tiles, because their `#` is the blank.

use std::collections::VecDeque;

use super::Reader;
use super::layout::without_comment;

/// Only so many are kept, each no longer than the widest board's row.
const KEPT: usize = 8;
const LONGEST: usize = 4096;

/// The latest of them, each with its line and as it would follow a board's text.
#[derive(Default)]
pub(super) struct Comments(VecDeque<(u64, String)>);

impl Comments {
    /// Takes a whole line of the list.
    pub fn notice(&mut self, line: u64, text: &str) {
        let Some((before, after)) = text.split_once('#') else { return };
        let has_words = after.contains(char::is_alphabetic) && without_comment(text) == before;
        if has_words || after.len() > LONGEST {
            return;
        }
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        let gap = if before.trim().is_empty() { "\n" } else { "" };
        self.0.push_back((line, format!("{gap}#{after}")));
    }

    /// The text of the board that starts at `line`, with the comment, if any, that casts doubt on
    /// it. The reader then refuses it, as it does that board alone.
    pub fn restore(&self, line: u64, text: String, reader: &Reader) -> String {
        // A second blank would make no board, and this spares most lines a second reading.
        if self.0.is_empty() || text.split([' ', '\t', ',', ';', '/', '\n']).any(|tile| tile == "0")
        {
            return text;
        }
        let first = line.saturating_sub(text.contains('\n').into());
        let near = self.0.iter().filter(|(place, _)| *place >= first);
        let mut whole = near.map(|(_, comment)| format!("{text}{comment}"));
        let doubtful = whole.find(|whole| reader.listed_board(whole).is_err());
        doubtful.filter(|_| reader.listed_board(&text).is_ok()).unwrap_or(text)
    }
}
