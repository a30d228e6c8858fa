//! Tiles that show something other than their numbers.

use std::borrow::Cow;

use parlour_base::sorting;
use serde::{Serialize, Serializer};

use crate::{Board, Error, Size};

pub(crate) const BLANK: &str = "0";
const MAX_CHARACTERS: usize = 24;

impl Board {
    /// These divide a board's text, so no label may hold one. Not a stable interface.
    #[doc(hidden)]
    pub const SEPARATORS: &str = "/,，;:|│┃║[]{}()\"'#";

    /// A board from its labels row by row, with `0` or `_` for the blank. A label is a number, a
    /// letter or a word of up to 24 characters, and tiles with the same label are alike.
    ///
    /// Its [tiles](Board::tiles) are still numbered from 1, each once. If the labels are those
    /// numbers, it is an ordinary board.
    ///
    /// ```
    /// use parlour_tiles::Board;
    ///
    /// let board = Board::labelled("3x2".parse()?, ["R", "G", "R", "G", "0", "B"])?;
    /// assert_eq!(board.to_string(), "R G R/G 0 B");
    /// assert_eq!(board.label(board.tiles()[2]), "R");
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn labelled(
        size: Size,
        labels: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let labels = checked(size, labels)?;
        match labels.iter().filter(|label| *label == BLANK).count() {
            1 => {}
            0 => return Err(Error::Board("there is no blank: put a 0 where it is".into())),
            count => return Err(Error::Board(format!("there are {count} blanks, not one"))),
        }
        let numbers = labels.iter().map(|label| number(label)?.try_into().ok());
        let ordinary = numbers.collect::<Option<_>>().and_then(|tiles| Self::new(size, tiles).ok());
        if let Some(board) = ordinary {
            return Ok(board);
        }
        let mut cells: Vec<usize> = (0..labels.len()).collect();
        sorting::sort_by_key(&mut cells, |&cell| {
            (labels[cell] != BLANK, labels[cell].len(), &labels[cell])
        });
        let mut tiles = vec![0; cells.len()];
        (0..).zip(&cells).for_each(|(tile, &cell)| tiles[cell] = tile);
        let by_tile = cells.iter().map(|&cell| labels[cell].clone()).collect();
        Ok(Self::from_permutation(size, tiles).labelled_by(by_tile))
    }

    /// The label in each cell, row by row. The blank's is `0`.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        self.tiles().iter().map(|&tile| self.label(tile))
    }

    /// The `board` of a JSON record: numbers, or else all strings. Not a stable interface.
    #[doc(hidden)]
    pub fn record(&self) -> impl Serialize + '_ {
        Record(self)
    }
}

/// As many sound labels as `size` has cells, with [`BLANK`] for each blank.
pub(super) fn checked(
    size: Size,
    labels: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<String>, Error> {
    let labels = labels.into_iter().map(|label| sound(label.as_ref()));
    let labels = labels.collect::<Result<Vec<_>, _>>()?;
    let (cells, count) = (size.cells(), labels.len());
    if count != cells {
        return Err(Error::Board(format!("a {size} board has {cells} cells, not {count}")));
    }
    Ok(labels)
}

pub(super) fn sound(label: &str) -> Result<String, Error> {
    let is_unfit = |sign: char| {
        sign.is_whitespace() || sign.is_control() || matches!(sign, '\u{fffe}' | '\u{ffff}')
    };
    let fault = match label.chars().find(|&sign| is_unfit(sign) || Board::SEPARATORS.contains(sign))
    {
        Some(sign) => format!("it holds {sign:?}"),
        None if (1..=MAX_CHARACTERS).contains(&label.chars().count()) => {
            return Ok(if label == "_" { BLANK } else { label }.into());
        }
        None => format!("a label has 1 to {MAX_CHARACTERS} characters"),
    };
    let start: String = label.chars().take(MAX_CHARACTERS).collect();
    Err(Error::Board(format!("{start:?} is not a label: {fault}")))
}

/// The number that prints as `label`.
pub(super) fn number(label: &str) -> Option<u32> {
    label.parse().ok().filter(|_| label == BLANK || !label.starts_with(['0', '+']))
}

struct Record<'a>(&'a Board);

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.0.is_labelled() {
            return self.0.tiles().serialize(serializer);
        }
        match self.0.labels().map(|label| number(&label)).collect::<Option<Vec<_>>>() {
            Some(numbers) => numbers.serialize(serializer),
            None => serializer.collect_seq(self.0.labels()),
        }
    }
}
