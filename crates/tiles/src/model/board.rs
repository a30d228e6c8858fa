//! Boards and their sizes.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use crate::{Error, Move};

/// The columns and rows of a board. Reads and prints as `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The longest side that a board may have.
    pub const MAX_SIDE: usize = 200;
    pub(crate) const CLASSIC: Self = Self { width: 4, height: 4 };

    /// A size of `width` columns by `height` rows, each from 1 to [`Size::MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let allowed = 1..=Self::MAX_SIDE;
        if !allowed.contains(&width) || !allowed.contains(&height) {
            return Err(Error::Board(format!(
                "the size {width}x{height} is out of range: each side must be from 1 to {}",
                Self::MAX_SIDE
            )));
        }
        Ok(Self { width: width as u8, height: height as u8 })
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The cell whose tile slides into a blank at `blank` by `step`, if the frame has one.
    pub(crate) fn source(self, blank: usize, step: Move) -> Option<usize> {
        let width = self.width();
        match step {
            Move::Up => (blank + width < self.cells()).then_some(blank + width),
            Move::Down => blank.checked_sub(width),
            Move::Left => (blank % width + 1 < width).then_some(blank + 1),
            Move::Right => (!blank.is_multiple_of(width)).then(|| blank - 1),
        }
    }

    /// Whether the blank has one path to follow, on which tiles can't pass: a line, or a 2x2.
    pub(crate) fn is_track(self) -> bool {
        self.width == 1 || self.height == 1 || self.cells() == 4
    }

    /// The Manhattan distance between two cells.
    pub(crate) fn distance(self, from: usize, to: usize) -> usize {
        let width = self.width();
        (from / width).abs_diff(to / width) + (from % width).abs_diff(to % width)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |side: &str| side.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']);
        match sides.and_then(|(width, height)| side(width).zip(side(height))) {
            Some((width, height)) => Self::new(width, height),
            None => Err(Error::Options(format!(
                "{text:.20?} is not a size: write columns by rows, as in 4x3"
            ))),
        }
    }
}

/// An arrangement of the tiles 1 to n and one blank. It may or may not be solvable.
///
/// It prints as its rows split by `/`, with 0 for the blank: `1 2 3/4 5 6/7 0 8`. A single row ends
/// in `/`. It reads from that and many other forms: see [`Board::parse`].
///
/// The tiles of a [labelled](Board::labelled) board print and compare by their labels.
#[derive(Clone, Debug)]
pub struct Board {
    size: Size,
    tiles: Vec<u16>,
    blank: usize,
    /// By tile. An ordinary board has none.
    labels: Option<Arc<[String]>>,
}

impl Board {
    /// A board from its tiles row by row, with 0 for the blank. Each must be there once.
    pub fn new(size: Size, tiles: Vec<u16>) -> Result<Self, Error> {
        let cells = size.cells();
        if tiles.len() != cells {
            let count = tiles.len();
            return Err(Error::Board(format!("a {size} board has {cells} cells, not {count}")));
        }
        let mut counts = vec![0_usize; cells];
        for &tile in &tiles {
            *counts.get_mut(usize::from(tile)).ok_or_else(|| {
                Error::Board(format!(
                    "{tile} is out of range: a {size} board holds 0 (the blank) to {}",
                    cells - 1
                ))
            })? += 1;
        }
        let repeated = counts.iter().position(|&count| count > 1);
        let missing = counts.iter().position(|&count| count == 0);
        if let Some((repeated, missing)) = repeated.zip(missing) {
            let name = |tile| if tile == 0 { "the blank (0)".into() } else { format!("{tile}") };
            let times = match counts[repeated] {
                2 => "twice".into(),
                count => format!("{count} times"),
            };
            let (repeated, missing) = (name(repeated), name(missing));
            return Err(Error::Board(format!(
                "{repeated} is there {times} and {missing} is missing"
            )));
        }
        Ok(Self::from_permutation(size, tiles))
    }

    /// A board from tiles that are known to be valid.
    pub(crate) fn from_permutation(size: Size, tiles: Vec<u16>) -> Self {
        debug_assert_eq!(tiles.len(), size.cells());
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a board has a blank");
        Self { size, tiles, blank, labels: None }
    }

    pub(super) fn labelled_by(self, labels: Arc<[String]>) -> Self {
        Self { labels: Some(labels), ..self }
    }

    /// Another arrangement of the same tiles, with their labels.
    pub(crate) fn with_tiles(&self, tiles: Vec<u16>) -> Self {
        Self { labels: self.labels.clone(), ..Self::from_permutation(self.size, tiles) }
    }

    /// Whether the tiles show anything but the numbers from 1 up, each once.
    pub fn is_labelled(&self) -> bool {
        self.labels.is_some()
    }

    /// What `tile`, one of [`Board::tiles`], shows: its label, or else its number.
    pub fn label(&self, tile: u16) -> Cow<'_, str> {
        let label = self.labels.as_ref().and_then(|labels| labels.get(usize::from(tile)));
        label.map_or_else(|| tile.to_string().into(), Cow::from)
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The blank's cell, counted from 0 in reading order.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// Slides a tile into the blank and returns that tile. If no tile can slide that way, it
    /// returns `None` and leaves the board as it was.
    pub fn slide(&mut self, step: Move) -> Option<u16> {
        let source = self.size.source(self.blank, step)?;
        let tile = self.tiles[source];
        self.tiles.swap(self.blank, source);
        self.blank = source;
        Some(tile)
    }

    /// The board after those of `moves` that are legal in their turn.
    pub(crate) fn after(&self, moves: &[Move]) -> Self {
        let mut board = self.clone();
        moves.iter().for_each(|&step| _ = board.slide(step));
        board
    }

    /// For each tile, the cell that holds it.
    pub(crate) fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells = vec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells[usize::from(tile)] = cell;
        }
        cells
    }

    /// For each cell, the cell of `goal` where its tile (or the blank) belongs.
    pub(crate) fn homes(&self, goal: &Board) -> Vec<usize> {
        let homes = goal.cells_by_tile();
        self.tiles.iter().map(|&tile| homes[usize::from(tile)]).collect()
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && match (&self.labels, &other.labels) {
                (None, None) => self.tiles == other.tiles,
                _ => self.labels().eq(other.labels()),
            }
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
        match self.labels {
            None => self.tiles.hash(state),
            Some(_) => self.labels().for_each(|label| label.hash(state)),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.labels {
            None => write_rows(formatter, self.size, self.tiles.iter()),
            Some(_) => write_rows(formatter, self.size, self.labels()),
        }
    }
}

pub(super) fn write_rows(
    formatter: &mut fmt::Formatter<'_>,
    size: Size,
    cells: impl Iterator<Item = impl fmt::Display>,
) -> fmt::Result {
    for (cell, tile) in cells.enumerate() {
        if cell > 0 {
            formatter.write_str(if cell % size.width() == 0 { "/" } else { " " })?;
        }
        write!(formatter, "{tile}")?;
    }
    // Without the mark, a single row of four would read back as 2x2.
    formatter.write_str(if size.height() == 1 { "/" } else { "" })
}
