//! Fills each cell with the nearest tile that looks right.
//!
//! Solving shifts the tiles on its way, so a matching that was made at the start soon sends for
//! far ones while a near one would do.

use parlour_base::sorting;

use crate::Board;
use crate::model::loose_goal::LooseGoal;
use crate::search::anytime::grid::{AXES, Area, Cell, Grid, coordinates, distance};

/// Beyond so many rows or columns, the matching knows better which tile can be spared.
const REACH: usize = 8;
/// About the moves that it takes to carry a tile one step.
const CARRYING: usize = 4;

pub(in crate::search::anytime) struct StandIns {
    /// By home: the kind of tile that ends there.
    kinds: Vec<usize>,
    /// The two homes of one kind that are filled last. Each exchange of homes changes the parity,
    /// so these are exchanged too.
    spare: [Cell; 2],
}

impl StandIns {
    /// For a `grid` that is bound for `arrangement`, if any tiles are alike.
    pub fn new(goal: &LooseGoal, arrangement: &Board, grid: &Grid) -> Option<Self> {
        let mut kinds = vec![0; grid.locked.len()];
        let mut homes: Vec<Cell> = grid.open.cells().collect();
        for (&home, &tile) in homes.iter().zip(arrangement.tiles()) {
            kinds[home] = goal.kind(tile.into());
        }
        let last = coordinates(grid.blank_home);
        let lines_out = |home| AXES.map(|axis| coordinates(home)[axis].abs_diff(last[axis]));
        sorting::sort_by_key(&mut homes, |&home| lines_out(home).into_iter().max());
        let mut firsts = vec![None; goal.kinds.len()];
        let pair = |home: Cell| Some([firsts[kinds[home]].replace(home)?, home]);
        let spare = homes.into_iter().find_map(pair)?;
        Some(Self { kinds, spare })
    }

    /// Gives `home` to the tile of its kind that is cheapest to bring there.
    pub fn choose(&self, grid: &mut Grid, home: Cell) {
        if self.spare.iter().any(|&spare| spare == home || grid.locked[spare]) {
            return;
        }
        let near = Area(AXES.map(|axis| {
            let (at, open) = (coordinates(home)[axis], &grid.open.0[axis]);
            at.saturating_sub(REACH).max(open.start)..(at + REACH + 1).min(open.end)
        }));
        let fits = |&(cell, tile): &(Cell, Cell)| {
            !grid.locked[cell] && self.kinds[tile] == self.kinds[home]
        };
        let price = |&(cell, _): &(Cell, Cell)| {
            (cell != home).then(|| CARRYING * distance(cell, home) + distance(grid.blank, cell))
        };
        let nearest = grid.tiles_in(&near).filter(fits).min_by_key(price);
        if let Some((_, tile)) = nearest.filter(|&(_, tile)| tile != home) {
            grid.exchange_homes([tile, home]);
            grid.exchange_homes(self.spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::matching;
    use super::*;
    use crate::model::fitted_goal::FittedGoal;
    use crate::search::anytime::lines;
    use crate::tests::support::size;
    use crate::{Goal, Scrambler};

    /// The length of a checked solution, for a random board of `kinds` in diagonal stripes.
    fn length(width: usize, height: usize, kinds: usize, seed: u64) -> usize {
        let size = size(width, height);
        let mut labels: Vec<_> = (0..size.cells())
            .map(|at| (1 + (at / width + at % width) % kinds).to_string())
            .collect();
        labels[seed as usize * 7 % size.cells()] = "0".into();
        let goal = Goal::labelled(size, labels).unwrap();
        let board = Scrambler::new(size, &goal, seed).unwrap().uniform();
        let fitted = FittedGoal::new(&goal, &board).unwrap();
        let loose = fitted.loose().unwrap();
        let arrangement = matching::arrangement(loose, &board);
        let mut grid = Grid::new(&board, &arrangement);
        grid.stand_ins = StandIns::new(loose, &arrangement, &grid).map(Arc::new);
        grid.close_in();
        lines::finish(&mut grid, |_| true);
        assert!(fitted.is_reached(&board, &grid.moves), "{board}");
        grid.moves.len()
    }

    #[test]
    fn exchanged_homes_can_still_be_reached() {
        for (width, height) in [(2, 4), (3, 3), (9, 2), (2, 9), (5, 4), (7, 11)] {
            for seed in 0..60 {
                length(width, height, 1 + seed as usize % 9, seed);
            }
        }
    }

    #[test]
    fn a_chessboard_takes_a_few_moves_a_cell() {
        for seed in 0..3 {
            let length = length(20, 20, 2, seed);
            assert!(length < 7 * 400, "{length}");
        }
    }
}
