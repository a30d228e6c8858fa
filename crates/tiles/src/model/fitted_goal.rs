//! The questions that a search may ask of its goal.

use std::fmt;

use super::board::write_rows;
use super::loose_goal::LooseGoal;
use crate::{Board, Error, Goal, Metric, Move, Size};

/// A goal for one board, and for every board that its tiles can make.
#[derive(Clone, Debug)]
pub(crate) enum FittedGoal {
    /// One arrangement meets it.
    Exact(Board),
    /// Several do.
    Loose(LooseGoal),
}

impl FittedGoal {
    /// Fails if `goal` is of another size than `board`, or names tiles that it lacks.
    pub fn new(goal: &Goal, board: &Board) -> Result<Self, Error> {
        if goal.is_ordinary() && !board.is_labelled() {
            return goal.board(board.size()).map(Self::Exact);
        }
        let loose = LooseGoal::new(goal, board)?;
        Ok(loose.only_arrangement(board).map_or(Self::Loose(loose), Self::Exact))
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Exact(arrangement) => arrangement.size(),
            Self::Loose(goal) => goal.size,
        }
    }

    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Exact(_))
    }

    pub fn loose(&self) -> Option<&LooseGoal> {
        if let Self::Loose(goal) = self { Some(goal) } else { None }
    }

    /// The one board that meets an exact goal. It is for methods that relabel the tiles, as tables
    /// and the beam do. The others should ask the questions below.
    pub fn arrangement(&self) -> &Board {
        let Self::Exact(arrangement) = self else { panic!("a loose goal has many arrangements") };
        arrangement
    }

    /// The cell in which the blank must end, for an exact goal.
    pub fn blank(&self) -> usize {
        self.arrangement().blank()
    }

    /// For each tile, the cell in which it must end, for an exact goal.
    pub fn homes(&self) -> Vec<usize> {
        self.arrangement().cells_by_tile()
    }

    pub fn is_met(&self, board: &Board) -> bool {
        self.is_met_by(board.tiles())
    }

    /// [`Self::is_met`] for a board's tiles alone.
    pub fn is_met_by(&self, tiles: &[u16]) -> bool {
        match self {
            Self::Exact(arrangement) => arrangement.tiles() == tiles,
            Self::Loose(_) => (0..tiles.len()).all(|cell| self.accepts(cell, tiles[cell])),
        }
    }

    /// Whether `tile`, or the blank, may end in `cell`.
    #[inline]
    pub fn accepts(&self, cell: usize, tile: u16) -> bool {
        match self {
            Self::Exact(arrangement) => arrangement.tiles()[cell] == tile,
            Self::Loose(goal) => goal.accepts(cell, tile.into()),
        }
    }

    /// Whether the goal asks for a tile like `tile` in `cell`.
    pub fn is_home(&self, cell: usize, tile: u16) -> bool {
        self.accepts(cell, tile) && self.loose().is_none_or(|goal| goal.counts(cell))
    }

    /// Whether `moves` are legal from `start`, and end at the goal.
    pub fn is_reached(&self, start: &Board, moves: &[Move]) -> bool {
        let mut board = start.clone();
        moves.iter().all(|&step| board.slide(step).is_some()) && self.is_met(&board)
    }

    /// How many cells of `board` lack the tile that they want.
    pub fn misplaced(&self, board: &Board) -> usize {
        let cells = board.tiles().iter().enumerate();
        cells.filter(|&(cell, &tile)| !self.accepts(cell, tile) && !self.accepts(cell, 0)).count()
    }

    /// Whether some moves take `board` to the goal.
    pub fn is_reachable(&self, board: &Board) -> bool {
        match self {
            Self::Exact(arrangement) => can_reach(board, arrangement),
            Self::Loose(goal) => goal.is_reachable(board, |other| can_reach(board, other)),
        }
    }

    fn blank_if_fixed(&self) -> Option<usize> {
        self.loose().map_or_else(|| Some(self.blank()), LooseGoal::blank)
    }

    /// The lengths of one board's solutions differ by multiples of this.
    pub fn length_step(&self, metric: Metric) -> usize {
        // A move changes the colour of the blank's cell, as on a chessboard.
        if metric == Metric::Single && self.blank_if_fixed().is_some() { 2 } else { 1 }
    }

    /// Whether `length` is in step with the lengths of the solutions of `start`.
    pub fn admits_length(&self, start: &Board, length: usize, metric: Metric) -> bool {
        let travel = self.blank_if_fixed().map(|home| self.size().distance(start.blank(), home));
        length.abs_diff(travel.unwrap_or(0)).is_multiple_of(self.length_step(metric))
    }

    /// The first length from `least` on that is in step with those of the solutions of `start`.
    pub fn next_length(&self, start: &Board, least: usize, metric: Metric) -> usize {
        least + usize::from(!self.admits_length(start, least, metric))
    }

    /// Whether `reflect`, a symmetry of the frame, turns each solution of `start` into another,
    /// for an exact goal.
    pub fn is_symmetric(&self, start: &Board, reflect: impl Fn(usize) -> usize) -> bool {
        reflect(start.blank()) == start.blank() && {
            let homes = start.homes(self.arrangement());
            (0..homes.len()).all(|cell| homes[reflect(cell)] == reflect(homes[cell]))
        }
    }
}

/// Whether some moves put each tile of `board` where `arrangement` has it. Takes linear time.
fn can_reach(board: &Board, arrangement: &Board) -> bool {
    let size = board.size();
    if size.width() == 1 || size.height() == 1 {
        let is_tile = |tile: &&u16| **tile != 0;
        let wanted = arrangement.tiles().iter().filter(is_tile);
        return board.tiles().iter().filter(is_tile).eq(wanted);
    }
    // A move is one swap and one step of the blank, so the two counts keep the same parity.
    let mut homes = board.homes(arrangement);
    let mut swaps = 0;
    for cell in 0..homes.len() {
        while homes[cell] != cell {
            let home = homes[cell];
            homes.swap(cell, home);
            swaps += 1;
        }
    }
    size.distance(board.blank(), arrangement.blank()).abs_diff(swaps).is_multiple_of(2)
}

/// The goal of putting each tile where `arrangement` has it, even if another looks the same.
impl From<&Board> for FittedGoal {
    fn from(arrangement: &Board) -> Self {
        Self::Exact(arrangement.clone())
    }
}

/// As a board prints, with `?` in the cells that don't count.
impl fmt::Display for FittedGoal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(arrangement) => arrangement.fmt(formatter),
            Self::Loose(goal) => write_rows(formatter, goal.size, goal.labels()),
        }
    }
}
