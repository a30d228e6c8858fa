//! Reading boards beside a size and a goal, any of which may supply the others' shape.

use std::borrow::Cow;

use super::layout::{self, Marks};
use super::respell;
use crate::model::fitted_goal::FittedGoal;
use crate::request::wording::{Term, Wording};
use crate::{Board, Error, Goal, Only, Size};

/// Reads boards for one goal, which a user gave as text.
///
/// A board that doesn't mark its rows takes the shape of the goal, and the other way round. Beside
/// a goal with labels, alike tiles or `?`, a board may have any labels too.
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
    only: Option<Only>,
    wording: Wording,
}

impl Reader {
    /// Takes the size, if the user gave one, and a goal as [`Goal::parse`] reads it.
    pub fn new(size: Option<Size>, goal: &str) -> Result<Self, Error> {
        let parsed = Goal::parse(goal, size);
        let is_board =
            parsed.as_ref().map_or_else(|_| super::may_be_board(goal), |it| it.size().is_some());
        let goal_board = is_board.then(|| goal.to_owned());
        let goal = match parsed {
            Err(_) if goal_board.is_some() && size.is_none() => Goal::default(),
            goal => goal?,
        };
        Ok(Self { size, goal, goal_board, only: None, wording: Wording::default() })
    }

    /// Keeps only this part of the goal, as [`Goal::only`] does.
    pub fn only(self, part: Option<Only>) -> Self {
        Self { only: part, ..self }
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

    /// Whether `text` says where a board's rows end. Not a stable interface.
    #[doc(hidden)]
    pub fn marks_rows(text: &str) -> bool {
        layout::find(&respell::plain(text)).is_ok_and(|layout| layout.marks != Marks::None)
    }

    /// The goal for a board of `size`.
    pub fn goal(&self, size: Size) -> Result<Goal, Error> {
        let goal = match &self.goal_board {
            Some(text) if self.goal.size() != Some(size) => Goal::parse(text, Some(size))?,
            _ => self.goal.clone(),
        };
        Ok(self.only.iter().cloned().fold(goal, Goal::only))
    }

    /// The size for work that takes no board: the one given, or else the goal's, or else 4x4.
    pub fn size(&self) -> Size {
        self.given_size().unwrap_or(Size::CLASSIC)
    }

    /// The reader for a record that brings its own size or goal.
    #[cfg(feature = "records")]
    pub(crate) fn for_record(&self, size: Option<Size>, goal: Option<&str>) -> Result<Self, Error> {
        let size = size.or(self.size);
        match goal {
            Some(goal) => Ok(Self::new(size, goal)?.only(self.only.clone()).worded(self.wording)),
            None => Ok(Self { size, ..self.clone() }),
        }
    }

    /// The size that the user gave, by itself or as the goal's.
    pub(super) fn given_size(&self) -> Option<Size> {
        self.size.or(self.goal.size())
    }

    /// The goal's size, if its tiles aren't those of an ordinary board.
    pub(crate) fn labelled_size(&self) -> Option<Size> {
        let size = self.goal.size()?;
        self.goal.board(size).ok()?.is_labelled().then_some(size)
    }

    pub(super) fn has_default_goal(&self) -> bool {
        self.goal == Goal::default()
    }

    /// The refusal of `count` boards where one is wanted.
    pub(super) fn list_of(&self, count: u64) -> Error {
        let batch = self.wording.of(Term::Batch);
        Error::Board(format!("this is a list of {count} boards: give one board, or {batch}"))
    }

    /// The goal that a file brought, with [`Self::only`] applied.
    pub(super) fn brought(&self, goal: Board) -> Result<Goal, Error> {
        if !self.has_default_goal() && self.goal.board(goal.size())? != goal {
            let fault = "the file holds a goal, and another was given: remove one";
            return Err(Error::Options(fault.into()));
        }
        Ok(self.only.iter().cloned().fold(Goal::Board(goal), Goal::only))
    }

    /// The same reader for boards that must be of `size`.
    pub(super) fn sized(&self, size: Size) -> Self {
        Self { size: Some(size), ..self.clone() }
    }

    fn read(&self, text: &str, listed: bool) -> Result<Board, Error> {
        let read = |size| self.read_sized(text, size, listed);
        match (self.size, self.goal.size()) {
            (None, Some(size)) => read(Some(size)).or_else(|error| read(None).or(Err(error))),
            (size, _) => read(size),
        }
    }

    /// Labels are read only beside a goal that allows them. Anywhere else they are slips.
    fn read_sized(&self, text: &str, size: Option<Size>, listed: bool) -> Result<Board, Error> {
        let ordinary = super::read(text, size, listed, self.wording);
        let is_settled = self.goal.size().is_some() && self.goal.is_ordinary();
        let Some(goal) = self.goal_board.as_ref().filter(|_| !is_settled) else { return ordinary };
        let labels = super::labelled::read(text, size, self.wording);
        let (has_shape, has_labels) = (labels.is_ok(), super::may_have_labels(goal));
        let goal = match self.goal.size() {
            Some(_) => Ok(Cow::Borrowed(&self.goal)),
            None => Goal::parse(goal, labels.as_ref().ok().map(|read| read.0)).map(Cow::Owned),
        };
        let labelled = labels.and_then(|(size, labels)| Board::labelled(size, labels));
        match (ordinary, goal) {
            (Err(_), Err(error)) if labelled.is_ok() || has_labels && has_shape => Err(error),
            (Err(_), Err(_)) if has_labels => labelled,
            (ordinary, Err(_)) => ordinary,
            (ordinary, Ok(goal)) if goal.is_ordinary() => ordinary,
            (Ok(board), Ok(goal))
                if labelled.is_err() || FittedGoal::new(&goal, &board).is_ok() =>
            {
                Ok(board)
            }
            _ => labelled,
        }
    }
}
