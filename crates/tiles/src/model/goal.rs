//! Goals, as a user names them.

use crate::{Board, Error, Partial, Size};

/// The arrangement to reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The tiles in reading order, then the blank.
    #[default]
    BlankLast,
    /// The blank, then the tiles in reading order.
    BlankFirst,
    /// The tiles in a clockwise spiral from the top left, with the blank at its end.
    Snail,
    /// Any board. Tiles with the same [label](Board::labelled) may take each other's places.
    Board(Board),
    /// A goal in which only some cells count.
    Partial(Partial),
}

impl Goal {
    /// The goals that have names.
    pub(crate) const USUAL: [(&str, Self); 3] = [
        ("blank-last", Self::BlankLast),
        ("blank-first", Self::BlankFirst),
        ("snail", Self::Snail),
    ];

    /// The goal as a board of `size`. Fails if it is a board of another size.
    ///
    /// For a partial goal this is one of the boards that meet it.
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        let cells = size.cells() as u16;
        let tiles = match self {
            Self::BlankLast => (1..cells).chain([0]).collect(),
            Self::BlankFirst => (0..cells).collect(),
            Self::Snail => snail(size),
            Self::Partial(partial) => return partial.whole.board(size),
            Self::Board(board) if board.size() == size => return Ok(board.clone()),
            Self::Board(board) => {
                let goal = board.size();
                return Err(Error::Options(format!("the goal is {goal} but the board is {size}")));
            }
        };
        Ok(Board::from_permutation(size, tiles))
    }

    /// Whether it asks for the numbers from 1 up, each in a cell of its own.
    pub(crate) fn is_ordinary(&self) -> bool {
        match self {
            Self::Board(board) => !board.is_labelled(),
            goal => !matches!(goal, Self::Partial(_)),
        }
    }

    /// The size of a goal that was given as a board.
    pub(crate) fn size(&self) -> Option<Size> {
        match self {
            Self::Board(board) => Some(board.size()),
            Self::Partial(partial) => partial.whole.size(),
            _ => None,
        }
    }
}

fn snail(size: Size) -> Vec<u16> {
    use crate::Move::{Down, Left, Right, Up};
    let mut tiles = vec![0; size.cells()];
    let (mut cell, mut heading) = (0, 0);
    for tile in 1..size.cells() {
        tiles[cell] = tile as u16;
        cell = loop {
            // These moves take a blank clockwise.
            match size.source(cell, [Left, Up, Right, Down][heading % 4]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => heading += 1,
            }
        };
    }
    tiles
}
