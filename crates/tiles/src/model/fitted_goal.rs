//! The questions that a search may ask of its goal.

use crate::{Board, Error, Goal, Metric, Move, Size};

/// A goal for boards of one size.
#[derive(Clone, Debug)]
pub(crate) struct FittedGoal {
    arrangement: Board,
}

impl FittedGoal {
    /// Fails if `goal` is a board of another size.
    pub fn new(goal: &Goal, size: Size) -> Result<Self, Error> {
        Ok(Self { arrangement: goal.board(size)? })
    }

    pub fn size(&self) -> Size {
        self.arrangement.size()
    }

    /// The one board that meets the goal. It is for methods that relabel the tiles, as tables and
    /// the beam do. The others should ask the questions below.
    pub fn arrangement(&self) -> &Board {
        &self.arrangement
    }

    /// The cell in which the blank must end.
    pub fn blank(&self) -> usize {
        self.arrangement.blank()
    }

    /// For each tile, the cell in which it must end.
    pub fn homes(&self) -> Vec<usize> {
        self.arrangement.cells_by_tile()
    }

    pub fn is_met(&self, board: &Board) -> bool {
        *board == self.arrangement
    }

    /// Whether `moves` are legal from `start`, and end at the goal.
    pub fn is_reached(&self, start: &Board, moves: &[Move]) -> bool {
        let mut board = start.clone();
        moves.iter().all(|&step| board.slide(step).is_some()) && self.is_met(&board)
    }

    /// How many tiles of `board` are out of place.
    pub fn misplaced(&self, board: &Board) -> usize {
        let pairs = board.tiles().iter().zip(self.arrangement.tiles());
        pairs.filter(|(tile, wanted)| tile != wanted && **tile != 0).count()
    }

    /// Whether some moves take `board` to the goal. Takes linear time.
    pub fn is_reachable(&self, board: &Board) -> bool {
        let size = self.size();
        if size.width() == 1 || size.height() == 1 {
            let is_tile = |tile: &&u16| **tile != 0;
            let wanted = self.arrangement.tiles().iter().filter(is_tile);
            return board.tiles().iter().filter(is_tile).eq(wanted);
        }
        // A move is one swap and one step of the blank, so the two counts keep the same parity.
        let mut homes = board.homes(&self.arrangement);
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while homes[cell] != cell {
                let home = homes[cell];
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        self.admits_length(board, swaps, Metric::Single)
    }

    /// The lengths of one board's solutions differ by multiples of this.
    pub fn length_step(&self, metric: Metric) -> usize {
        match metric {
            // A move changes the colour of the blank's cell, as on a chessboard.
            Metric::Single => 2,
            Metric::Multi => 1,
        }
    }

    /// Whether `length` is in step with the lengths of the solutions of `start`.
    pub fn admits_length(&self, start: &Board, length: usize, metric: Metric) -> bool {
        let travel = self.size().distance(start.blank(), self.blank());
        length.abs_diff(travel).is_multiple_of(self.length_step(metric))
    }

    /// Whether `reflect`, a symmetry of the frame, turns each solution of `start` into another.
    pub fn is_symmetric(&self, start: &Board, reflect: impl Fn(usize) -> usize) -> bool {
        reflect(start.blank()) == start.blank() && {
            let homes = start.homes(&self.arrangement);
            (0..homes.len()).all(|cell| homes[reflect(cell)] == reflect(homes[cell]))
        }
    }
}

impl From<&Board> for FittedGoal {
    fn from(arrangement: &Board) -> Self {
        Self { arrangement: arrangement.clone() }
    }
}
