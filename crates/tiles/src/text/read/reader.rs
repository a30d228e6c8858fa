//! Reading boards beside a size and a goal, any of which may supply the others' shape.

use crate::request::wording::Wording;
use crate::{Board, Error, Goal, Size};

/// Reads boards for one goal, which a user gave as text.
///
/// A board that doesn't mark its rows takes the shape of the goal, and the other way round.
///
/// ```
/// use parlour_tiles::Reader;
///
/// let reader = Reader::new(None, "0 1 2/3 4 5")?;
/// assert_eq!(reader.board("1 0 2 3 4 5")?.to_string(), "1 0 2/3 4 5");
/// # Ok::<(), parlour_tiles::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reader {
    size: Option<Size>,
    goal: Goal,
    /// The text of a goal that is a board.
    goal_board: Option<String>,
    wording: Wording,
}

impl Reader {
    /// Takes the size, if the user gave one, and a goal as [`Goal::parse`] reads it.
    pub fn new(size: Option<Size>, goal: &str) -> Result<Self, Error> {
        let goal_board = goal.contains(char::is_numeric).then(|| goal.to_owned());
        let goal = match Goal::parse(goal, size) {
            Err(_) if goal_board.is_some() && size.is_none() => Goal::default(),
            goal => goal?,
        };
        Ok(Self { size, goal, goal_board, wording: Wording::default() })
    }

    /// Puts a front end's words in the advice. Not a stable interface.
    #[doc(hidden)]
    pub fn worded(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Reads a board as [`Board::parse`] does.
    pub fn board(&self, text: &str) -> Result<Board, Error> {
        self.read(text, false)
    }

    /// Reads a board as [`Board::parse_listed`] does.
    pub fn listed_board(&self, text: &str) -> Result<Board, Error> {
        self.read(text, true)
    }

    /// The goal for a board of `size`.
    pub fn goal(&self, size: Size) -> Result<Goal, Error> {
        match &self.goal_board {
            Some(text) if self.goal_size() != Some(size) => Goal::parse(text, Some(size)),
            _ => Ok(self.goal.clone()),
        }
    }

    /// The size for work that takes no board: the one given, or else the goal's, or else 4x4.
    pub fn size(&self) -> Size {
        self.size.or(self.goal_size()).unwrap_or(Size::CLASSIC)
    }

    fn goal_size(&self) -> Option<Size> {
        if let Goal::Board(goal) = &self.goal { Some(goal.size()) } else { None }
    }

    fn read(&self, text: &str, listed: bool) -> Result<Board, Error> {
        let read = |size| super::read(text, size, listed, self.wording);
        match (self.size, self.goal_size()) {
            (None, Some(size)) => read(Some(size)).or_else(|error| read(None).or(Err(error))),
            (size, _) => read(size),
        }
    }
}
