//! What was read, and how far to trust it.

use std::fmt;

use serde::Serialize;

use crate::sums::{best, least};
use crate::{Corners, Size};

/// A cell of less confidence makes its board doubtful.
const SURE: f32 = 0.99;
const ALTERNATIVES: usize = 3;
const NAMED_CELLS: usize = 4;

/// A board as a picture shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// What the tiles were read by.
    pub kind: Kind,
    /// The board's frame. For numbers it is centred on them.
    pub corners: Corners,
    /// The cells, row by row.
    pub cells: Vec<Cell>,
    /// The tiles of the solved picture, unless they are simply in order with the blank last. Alike
    /// tiles share a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Vec<u8>>,
    /// Why a person should look this over before it is used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Doubt>,
    /// The two tiles that were likeliest to be taken for each other. If the board has no solution,
    /// swapping them gives it one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likeliest_swap: Option<[u8; 2]>,
}

/// One cell of a [`Reading`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// The tile, or 0 for the blank.
    pub tile: u8,
    /// From 0 to 1: how well the tile stands against the best board that has another here.
    pub confidence: f32,
    /// The next likeliest tiles, the best first.
    pub alternatives: Vec<u8>,
    /// Where the cell is. [`Pixels::piece`](crate::Pixels::piece) cuts it out.
    pub corners: Corners,
}

/// What a board's tiles were read by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// The numbers on them.
    Numbers,
    /// Their places in the solved picture.
    Pieces,
    /// How their edges fit together. This is always doubtful.
    Guess,
}

/// Why a reading may be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Doubt {
    /// Some cells are unclear: see [`Cell::is_doubtful`].
    Cells,
    /// The board may have other rows or columns.
    Frame,
    /// The picture holds another board too.
    SeveralBoards,
    /// The tiles have no numbers, and there was no solved picture.
    Guess,
}

impl fmt::Display for Doubt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cells => "some tiles are unclear",
            Self::Frame => "the board's rows and columns are unclear",
            Self::SeveralBoards => "the picture shows more than one board",
            Self::Guess => "no numbers were found, so the order is a guess from the pieces' edges",
        })
    }
}

impl Cell {
    /// Whether a person should look at this cell.
    pub fn is_doubtful(&self) -> bool {
        self.confidence < SURE
    }
}

impl Reading {
    /// `margin` gives the log-odds against one cell having another's tile, and `ceiling` the most
    /// confidence that a cell deserves on its own.
    pub(crate) fn new(
        kind: Kind,
        (width, height): Size,
        corners: Corners,
        tiles: &[u8],
        margin: impl Fn(usize, usize) -> f32,
        ceiling: impl Fn(usize) -> f32,
    ) -> Self {
        let rivals =
            |cell: usize| (0..tiles.len()).filter(move |&other| tiles[other] != tiles[cell]);
        let cell = |cell: usize| {
            let rivals: Vec<_> =
                rivals(cell).map(|other| (margin(cell, other), tiles[other])).collect();
            let rivals = best(&rivals, ALTERNATIVES, |rival| rival.0, |a, b| a.1 == b.1);
            let alternatives = rivals.iter().map(|rival| rival.1).collect();
            let confidence = (1.0 / (1.0 + (-rivals[0].0).exp())).min(ceiling(cell));
            let (x, y) = ((cell % width) as f32, (cell / width) as f32);
            let at = |step: f32| [(x + step) / width as f32, (y + step) / height as f32];
            let corners = corners.place(&Corners::upright(at(0.0), at(1.0)));
            Cell { tile: tiles[cell], confidence, alternatives, corners }
        };
        let cells: Vec<Cell> = (0..tiles.len()).map(cell).collect();
        let pairs = (0..tiles.len()).flat_map(|cell| rivals(cell).map(move |other| (cell, other)));
        let pairs = pairs.filter(|&(cell, other)| tiles[cell] != 0 && tiles[cell] < tiles[other]);
        let swap = least(pairs, |&(cell, other)| margin(cell, other) + margin(other, cell));
        let likeliest_swap = swap.map(|(cell, other)| [tiles[cell], tiles[other]]);
        let doubt = cells.iter().any(Cell::is_doubtful).then_some(Doubt::Cells);
        Self { width, height, kind, corners, cells, goal: None, doubt, likeliest_swap }
    }

    /// Turns corners that are given in parts of `frame` into pixels.
    pub(crate) fn within(mut self, frame: &Corners) -> Self {
        self.corners = frame.place(&self.corners);
        self.cells.iter_mut().for_each(|cell| cell.corners = frame.place(&cell.corners));
        self
    }

    /// The board as text, such as `1 2 3/4 5 6/7 0 8`.
    pub fn board(&self) -> String {
        self.text(self.cells.iter().map(|cell| cell.tile))
    }

    /// The goal as text, if the solved picture calls for one of its own.
    pub fn goal(&self) -> Option<String> {
        self.goal.as_ref().map(|goal| self.text(goal.iter().copied()))
    }

    /// A sentence on the [`doubt`](Self::doubt), if there is one, that names the cells to look at.
    pub fn warning(&self) -> Option<String> {
        let doubt = self.doubt?;
        let unclear = (0..).zip(&self.cells).filter(|(_, cell)| cell.is_doubtful());
        let unclear: Vec<(usize, &Cell)> = unclear.filter(|_| doubt == Doubt::Cells).collect();
        let name = |(at, cell): (usize, &Cell)| {
            format!("{} or {} in {}", cell.tile, cell.alternatives[0], self.place(at))
        };
        let worst = best(&unclear, NAMED_CELLS, |(_, cell)| cell.confidence, |_, _| false);
        let mut names: Vec<String> = worst.into_iter().map(name).collect();
        if unclear.len() > NAMED_CELLS {
            names.push(format!("and {} more", unclear.len() - NAMED_CELLS));
        }
        Some(if names.is_empty() {
            doubt.to_string()
        } else {
            format!("{doubt} ({})", names.join("; "))
        })
    }

    /// What to say if the board has no solution: a sentence that names the
    /// [`likeliest_swap`](Self::likeliest_swap).
    pub fn swap_advice(&self) -> Option<String> {
        let [first, second] = self.likeliest_swap?.map(|tile| {
            let at = self.cells.iter().position(|cell| cell.tile == tile)?;
            Some(format!("{tile} ({})", self.place(at)))
        });
        Some(format!("if it was misread, the likeliest pair to swap is {} and {}", first?, second?))
    }

    fn place(&self, cell: usize) -> String {
        format!("row {}, column {}", cell / self.width + 1, cell % self.width + 1)
    }

    fn text(&self, tiles: impl Iterator<Item = u8>) -> String {
        let tiles: Vec<String> = tiles.map(|tile| tile.to_string()).collect();
        tiles.chunks(self.width).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
    }
}
