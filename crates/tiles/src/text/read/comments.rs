//! Comments that may be tiles, because their `#` is the blank.
//!
//! What is left without them can be a smaller board, whose highest tile passes for the blank. So a
//! comment is doubted if its first numbers go on from the board's, and would fill a larger one.

use std::collections::VecDeque;

use super::Reader;
use super::layout::without_comment;
use crate::Size;

pub(super) const DOUBT: &str =
    "the # could be the blank, or start a comment: put a 0 for it, or remove the comment";

/// A list keeps only so many, each no longer than the widest board's row.
const KEPT: usize = 32;
const LONGEST: usize = 4096;

fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|sign: char| !sign.is_ascii_digit()).filter_map(|number| number.parse().ok())
}

/// Each count of first `numbers` that are those after `top`, in any order.
fn runs(numbers: &[usize], top: usize) -> impl Iterator<Item = usize> {
    let (mut highest, mut seen) = (top, std::collections::HashSet::new());
    let fresh = numbers.iter().take_while(move |&&number| number > top && seen.insert(number));
    fresh.zip(1..).filter_map(move |(&number, count)| {
        highest = highest.max(number);
        (highest == top + count).then_some(count)
    })
}

fn is_square(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

/// Whether a comment in `text`, which was read as a board of `size`, may hold more of its tiles.
pub(super) fn hide_tiles(text: &str, size: Size) -> bool {
    let continues = |(before, after): (&str, &str)| {
        let is_row = numbers(before).next().is_none()
            || before.trim_end().ends_with('/')
            || after.contains('/');
        let packed = after.trim().chars().map(|sign| Some(sign.to_digit(10)? as usize));
        let spellings = [Some(numbers(after).collect()), packed.collect::<Option<Vec<_>>>()];
        let fills = |cells| is_square(cells) || is_row && cells % size.width() == 0;
        // The board may also have lacked its last cell.
        let tops = [size.cells(), size.cells() - 1];
        spellings.iter().flatten().any(|numbers| {
            tops.iter().any(|&top| runs(numbers, top).any(|count| fills(top + count + 1)))
        })
    };
    text.contains('#')
        && !has_zero(text)
        && text.lines().filter_map(|line| line.split_once('#')).any(continues)
}

fn has_zero(text: &str) -> bool {
    text.lines().any(|line| numbers(without_comment(line)).any(|number| number == 0))
}

/// Whether `text` is a square board on one line, which starts with a `#` for its blank.
pub(super) fn is_whole_board(text: &str) -> bool {
    let Some(tiles) = text.trim().strip_prefix('#').filter(|it| !it.contains('\n')) else {
        return false;
    };
    let numbers: Vec<_> = numbers(tiles).take(Size::MAX_SIDE.pow(2)).collect();
    // Numbers in order are more likely a ruler for the columns.
    numbers.len() >= 8
        && !numbers.is_sorted()
        && is_square(numbers.len() + 1)
        && runs(&numbers, 0).last() == Some(numbers.len())
        && !tiles.contains(['_', 'x', '.', '*'])
}

/// The latest comments of a list that have numbers.
#[derive(Default)]
pub(super) struct Comments {
    /// Each with its line, and as it would follow a board's text.
    kept: VecDeque<(u64, String)>,
    /// The line on which the last board started.
    last_board: u64,
}

impl Comments {
    /// Takes a whole line of the list.
    pub fn notice(&mut self, line: u64, text: &str) {
        let Some((before, after)) = text.split_once('#') else { return };
        if after.len() > LONGEST || numbers(after).next().is_none() {
            return;
        }
        if self.kept.len() == KEPT {
            self.kept.pop_front();
        }
        let gap = if numbers(before).next().is_none() { "\n" } else { "" };
        self.kept.push_back((line, format!("{gap}#{after}")));
    }

    /// The text of the board that starts at `line`, with the comment, if any, that casts doubt on
    /// it. The reader then refuses it, as it does that board alone.
    pub fn restore(&mut self, line: u64, text: String, reader: &Reader) -> String {
        let before = std::mem::replace(&mut self.last_board, line);
        // This spares most lines a second reading.
        if self.kept.is_empty() || has_zero(&text) {
            return text;
        }
        let first = if text.contains('\n') { before + 1 } else { line };
        let near = self.kept.iter().filter(|(place, _)| *place >= first);
        let mut whole = near.map(|(_, comment)| format!("{text}{comment}"));
        let doubtful = whole.find(|whole| reader.listed_board(whole).is_err());
        doubtful.filter(|_| reader.listed_board(&text).is_ok()).unwrap_or(text)
    }
}
