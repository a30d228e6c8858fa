//! Goals, and which boards can reach them.

use crate::{Board, Error, Size};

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
    /// Any board.
    Board(Board),
}

impl Goal {
    /// The goals that have names.
    pub(crate) const USUAL: [(&str, Self); 3] = [
        ("blank-last", Self::BlankLast),
        ("blank-first", Self::BlankFirst),
        ("snail", Self::Snail),
    ];

    /// The goal as a board of `size`. Fails if it is a board of another size.
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        let cells = size.cells() as u16;
        let tiles = match self {
            Self::BlankLast => (1..cells).chain([0]).collect(),
            Self::BlankFirst => (0..cells).collect(),
            Self::Snail => snail(size),
            Self::Board(board) if board.size() == size => return Ok(board.clone()),
            Self::Board(board) => {
                let goal = board.size();
                return Err(Error::Options(format!("the goal is {goal} but the board is {size}")));
            }
        };
        Ok(Board::from_permutation(size, tiles))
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

/// Whether some moves turn `board` into `goal`, a board of the same size. Takes linear time.
pub(crate) fn is_solvable(board: &Board, goal: &Board) -> bool {
    let size = board.size();
    if size.width() == 1 || size.height() == 1 {
        let is_tile = |tile: &&u16| **tile != 0;
        return board.tiles().iter().filter(is_tile).eq(goal.tiles().iter().filter(is_tile));
    }
    // A move is one swap and one step of the blank, so the two counts keep the same parity.
    let mut homes = board.homes(goal);
    let mut swaps = 0;
    for cell in 0..homes.len() {
        while homes[cell] != cell {
            let home = homes[cell];
            homes.swap(cell, home);
            swaps += 1;
        }
    }
    swaps % 2 == size.distance(board.blank(), goal.blank()) % 2
}

/// Why `board` can't reach `goal`, for the user.
pub(crate) fn why_unsolvable(board: &Board, goal: &Board) -> String {
    let size = goal.size();
    let cause = if size.width() == 1 || size.height() == 1 {
        "tiles in a single line can't pass each other, and these aren't in the goal's order."
    } else {
        "this board has the wrong parity: half of all boards can't reach the goal by sliding."
    };
    let is_reachable = |goal: &Goal| goal.board(size).is_ok_and(|goal| is_solvable(board, &goal));
    let others = Goal::USUAL.into_iter().filter(|(_, goal)| is_reachable(goal));
    let others: Vec<_> = others.map(|(name, _)| format!("with the goal {name}")).collect();
    let check = "If you copied it from a real puzzle, check for two swapped tiles";
    if others.is_empty() {
        format!("{cause} {check}")
    } else {
        format!("{cause} It can be solved {}. {check}", others.join(" or "))
    }
}
