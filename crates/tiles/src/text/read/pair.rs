//! A start and its goal in one text, as courses hand them out.

use super::layout::without_comment;
use super::list::{List, Piece};
use super::{MAX_TEXT, Reader};
use crate::{Board, Error, Goal};

const GOAL_WORDS: [&str; 7] = ["goal", "target", "final", "end", "solved", "finish", "desired"];

impl Reader {
    /// Reads a file that holds a board, or a board and then its goal.
    ///
    /// The goal may come first if a title calls it the goal.
    ///
    /// ```
    /// use parlour_tiles::{Goal, Reader};
    ///
    /// let (start, goal) = Reader::new(None, "blank-last")?.start_and_goal("1 0\n2 3\n\n0 1\n2 3")?;
    /// assert_eq!((start, goal), ("1 0/2 3".parse()?, Some(Goal::Board("0 1/2 3".parse()?))));
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn start_and_goal(&self, text: &str) -> Result<(Board, Option<Goal>), Error> {
        let error = match self.listed_board(text) {
            Ok(board) => return Ok((board, None)),
            Err(error) if text.len() > MAX_TEXT => return Err(error),
            Err(error) => error,
        };
        let lines: Vec<&str> = text.lines().flat_map(|line| line.split('\r')).collect();
        let mut list = List::of_grids(self.clone());
        for (number, line) in (0..).zip(&lines) {
            list.notice(number, line);
            let line = without_comment(line);
            let unnamed = without_name(line);
            if unnamed.len() < line.len() {
                list.push(number, "");
            }
            list.push(number, unnamed);
        }
        list.finish();
        let boards = list.pieces.iter().filter_map(|piece| match piece {
            Piece::Board(line, text) => Some((*line as usize, text)),
            Piece::Title(_) => None,
        });
        let [first, second] = boards.collect::<Vec<_>>()[..] else {
            let is_list = list.boards > 2 && list.pieces.iter().any(|piece| self.is_board(piece));
            return Err(if is_list { self.list_of(list.boards) } else { error });
        };
        let names_goal = |lines: &[&str]| {
            let text = lines.concat().to_lowercase();
            text.split(|sign: char| !sign.is_alphabetic()).any(|word| GOAL_WORDS.contains(&word))
        };
        let is_named = names_goal(&lines[first.0 + 1..=second.0]);
        let is_titled = |line: &&str| line.contains(char::is_alphabetic);
        // An empty line, a rule or a size may stand between a title and its grid.
        let is_named_inline = without_name(lines[first.0]) != lines[first.0];
        let above = lines[..first.0].iter().rposition(is_titled).filter(|_| !is_named_inline);
        let title = above.unwrap_or(first.0);
        let is_reversed = !is_named && names_goal(&lines[title..=first.0]);
        let is_reversed = is_reversed && lines[first.0 + 1..=second.0].iter().any(is_titled);
        let (start, goal) = if is_reversed { (second, first) } else { (first, second) };
        let (start, goal) = match (self.board(start.1), self.board(goal.1)) {
            (Ok(start), Ok(goal)) if start.size() == goal.size() && list.count != Some(2) => {
                (start, goal)
            }
            (Ok(_), Ok(_)) => return Err(self.list_of(2)),
            (Ok(_), Err(fault)) if goal.1.contains('\n') => {
                return Err(Error::Board(format!("in the goal, {fault}")));
            }
            (Err(fault), Ok(_)) if start.1.contains('\n') => return Err(fault),
            _ => return Err(error),
        };
        let is_goal = |usual: &Goal| usual.board(goal.size()).is_ok_and(|usual| usual == goal);
        let is_list = second.0 == first.0 + 1 && !is_named && !is_reversed;
        if is_list && !Goal::USUAL.iter().any(|(_, usual)| is_goal(usual)) {
            return Err(Error::Board(format!(
                "{}. If the second is the goal, put an empty line before it",
                self.list_of(2)
            )));
        }
        Ok((start, Some(self.brought(goal)?)))
    }

    fn is_board(&self, piece: &Piece) -> bool {
        matches!(piece, Piece::Board(_, text) if self.listed_board(text).is_ok())
    }
}

/// Drops the `Start:` or `goal =` before a board.
fn without_name(line: &str) -> &str {
    match line.split_once([':', '=']) {
        Some((name, board)) if name.trim_start().starts_with(char::is_alphabetic) => {
            board.find(['[', '{']).map_or(board, |list| &board[list..])
        }
        _ => line,
    }
}
