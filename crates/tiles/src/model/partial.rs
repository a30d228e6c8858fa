//! Goals in which only some cells count.

use std::borrow::Cow;
use std::str::FromStr;

use parlour_base::sorting;

use super::labels::{self, BLANK};
use crate::{Board, Error, Goal, Size};

/// In a goal, a cell where anything may end.
pub(crate) const ANYTHING: &str = "?";

/// The part of a goal to keep. It reads from `row`, `fringe` or a list such as `1,2,3,4`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Only {
    /// The first row.
    Row,
    /// The first row and the first column.
    Fringe,
    /// The tiles with these labels. `0` is the blank.
    Tiles(Vec<String>),
}

impl FromStr for Only {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words = text.split(|sign: char| sign == ',' || sign.is_whitespace());
        let tiles = words.filter(|word| !word.is_empty()).map(labels::sound);
        match (text.trim(), tiles.collect::<Result<Vec<_>, _>>()) {
            ("row", _) => Ok(Self::Row),
            ("fringe", _) => Ok(Self::Fringe),
            (_, Ok(tiles)) if !tiles.is_empty() => Ok(Self::Tiles(tiles)),
            (_, Ok(_)) => Err(Error::Options(format!("there are no tiles to keep: {CHOICES}"))),
            (_, Err(error)) => Err(Error::Options(format!("in the tiles to keep, {error}"))),
        }
    }
}

const CHOICES: &str = "choose row, fringe, or tiles of the goal as in 1,2,3";

/// A goal in which only some cells count. [`Goal::only`] and [`Goal::labelled`] make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partial {
    pub(super) whole: Box<Goal>,
    part: Part,
    /// What was read as the blank, if a board could have a tile with that label.
    blank_sign: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Only(Only),
    /// By cell: whether it was given. The whole goal has made-up tiles in the others.
    Given(Vec<bool>),
}

impl Goal {
    /// A goal from its labels, as [`Board::labelled`] takes them. `?` is a cell where anything may
    /// end, the blank too if the goal has none.
    ///
    /// ```
    /// use parlour_tiles::{Board, Goal, Options, Solver};
    ///
    /// let size = "3x2".parse()?;
    /// let board = Board::labelled(size, ["key", "box", "box", "box", "0", "box"])?;
    /// let mut options = Options::default();
    /// options.goal = Goal::labelled(size, ["?", "?", "key", "?", "?", "?"])?;
    /// assert_eq!(Solver::without_cache().solve(&board, &options, &())?.length, Some(7));
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn labelled(
        size: Size,
        labels: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let mut labels = labels::checked(size, labels)?;
        let given: Vec<bool> = labels.iter().map(|label| label != ANYTHING).collect();
        let blanks = labels.iter().filter(|label| *label == BLANK).count();
        if blanks > 1 {
            return Err(Error::Board(format!(
                "there are {blanks} blanks, not one: write {ANYTHING} for a cell where anything may end"
            )));
        }
        let Some(last_open) = given.iter().rposition(|given| !given) else {
            return Board::labelled(size, labels).map(Self::Board);
        };
        if !labels.iter().any(|label| label == BLANK) {
            labels[last_open] = BLANK.into();
        }
        number_the_rest(&mut labels);
        let whole = Box::new(Self::Board(Board::labelled(size, labels)?));
        Ok(Self::Partial(Partial { whole, part: Part::Given(given), blank_sign: None }))
    }

    /// The same goal, with anything allowed outside `part`.
    ///
    /// ```
    /// use parlour_tiles::{Goal, Only, Options, Solver};
    ///
    /// let mut options = Options::default();
    /// options.goal = Goal::BlankLast.only(Only::Row);
    /// let solution = Solver::without_cache().solve(&"8 6 7/2 5 4/3 0 1".parse()?, &options, &())?;
    /// assert_eq!(solution.length, Some(21));
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn only(self, part: Only) -> Self {
        Self::Partial(Partial { whole: Box::new(self), part: Part::Only(part), blank_sign: None })
    }

    /// By cell: the label that must end there, or `?`. Not a stable interface.
    #[doc(hidden)]
    pub fn wanted(&self, size: Size) -> Result<Vec<String>, Error> {
        let whole = self.board(size)?;
        let label = |(label, counts): (Cow<str>, _)| if counts { &label } else { ANYTHING }.into();
        Ok(whole.labels().zip(self.counted(&whole)?).map(label).collect())
    }

    /// Notes how the text of this goal wrote its blank.
    pub(crate) fn with_blank_sign(mut self, sign: Option<&str>) -> Self {
        if let Self::Partial(partial) = &mut self {
            let label = sign.and_then(|sign| labels::sound(sign).ok());
            partial.blank_sign = label.filter(|label| label != BLANK);
        }
        self
    }

    /// The goal as it is meant for `board`. A goal with `?` needs no blank, so a sign such as `x`
    /// or `*` in it is a tile if the board has one.
    pub(super) fn beside(&self, board: &Board) -> Result<Cow<'_, Self>, Error> {
        let Self::Partial(Partial { whole, part, blank_sign }) = self else {
            return Ok(Cow::Borrowed(self));
        };
        Ok(match (part, blank_sign) {
            (Part::Only(only), _) => match whole.beside(board)? {
                Cow::Owned(whole) => Cow::Owned(whole.only(only.clone())),
                Cow::Borrowed(_) => Cow::Borrowed(self),
            },
            (Part::Given(given), Some(sign)) if board.labels().any(|label| label == **sign) => {
                let whole = whole.board(board.size())?;
                let labels = whole.labels().zip(given).map(|(label, given)| match given {
                    false => Cow::from(ANYTHING),
                    true if label == BLANK => Cow::from(sign),
                    true => label,
                });
                Cow::Owned(Self::labelled(board.size(), labels)?)
            }
            _ => Cow::Borrowed(self),
        })
    }

    /// Whether the goal names the tile of `cell`, be it one that counts or not.
    pub(crate) fn gives(&self, cell: usize) -> bool {
        match self {
            Self::Partial(Partial { part: Part::Given(given), .. }) => given[cell],
            Self::Partial(Partial { whole, .. }) => whole.gives(cell),
            _ => true,
        }
    }

    /// By cell of `board`, which is this goal's own: whether that cell counts.
    pub(super) fn counted(&self, board: &Board) -> Result<Vec<bool>, Error> {
        let (width, cells) = (board.size().width(), 0..board.size().cells());
        let Self::Partial(Partial { whole, part, .. }) = self else {
            return Ok(vec![true; cells.len()]);
        };
        let kept: Vec<bool> = match part {
            Part::Given(given) => given.clone(),
            Part::Only(Only::Row) => cells.map(|cell| cell < width).collect(),
            Part::Only(Only::Fringe) => cells.map(|at| at < width || at % width == 0).collect(),
            Part::Only(Only::Tiles(tiles)) => {
                let (mut tiles, mut held) = (tiles.clone(), Vec::new());
                held.extend(board.labels().zip(cells).filter(|(_, cell)| whole.gives(*cell)));
                sorting::sort(&mut held);
                let is_held = |tile: &&String| {
                    held.binary_search_by(|(label, _)| (**label).cmp(tile.as_str())).is_ok()
                };
                if let Some(tile) = tiles.iter().find(|tile| !is_held(tile)) {
                    let fault = format!("the goal has no tile {tile:.24?} to keep: {CHOICES}");
                    return Err(Error::Options(fault));
                }
                sorting::sort(&mut tiles);
                board.labels().map(|label| tiles.binary_search(&label.into()).is_ok()).collect()
            }
        };
        Ok(whole.counted(board)?.into_iter().zip(kept).map(|(was, is)| was && is).collect())
    }
}

/// If `labels` are part of an ordinary board, fills the open cells with its other tiles.
fn number_the_rest(labels: &mut [String]) {
    let mut is_unused = vec![true; labels.len()];
    for label in labels.iter().filter(|label| *label != ANYTHING) {
        let slot = labels::number(label).and_then(|tile| is_unused.get_mut(tile as usize));
        if !slot.is_some_and(std::mem::take) {
            return;
        }
    }
    let unused = (0..labels.len()).filter(|&tile| is_unused[tile]);
    for (label, tile) in labels.iter_mut().filter(|label| *label == ANYTHING).zip(unused) {
        *label = tile.to_string();
    }
}
