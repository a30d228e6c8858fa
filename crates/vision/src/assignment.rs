//! Gives each cell a tile of its own at the least cost, and prices every other choice.

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

pub struct Assignment {
    /// By cell, then tile.
    costs: Vec<Vec<f32>>,
    /// The tile of each cell.
    pub tiles: Vec<usize>,
}

impl Assignment {
    pub fn new(count: usize, cost: impl Fn(usize, usize) -> f32) -> Self {
        let row = |cell| (0..count).map(|tile| cost(cell, tile)).collect();
        let costs: Vec<Vec<f32>> = (0..count).map(row).collect();
        let whole = |(cell, tile): (usize, usize)| i64::from((costs[cell][tile] * 4096.0) as i32);
        let (_, tiles) = kuhn_munkres_min(&Matrix::from_fn(count, count, whole));
        Self { costs, tiles }
    }

    /// What `cell` pays for its tile.
    pub fn cost(&self, cell: usize) -> f32 {
        self.costs[cell][self.tiles[cell]]
    }

    /// What `cell` would pay more for the tile of `other`.
    fn extra(&self, cell: usize, other: usize) -> f32 {
        self.costs[cell][self.tiles[other]] - self.cost(cell)
    }

    /// For two cells, how much dearer the best assignment is in which the first takes the second's
    /// tile. The second must then take another's, and so on round: a shortest path.
    pub fn regrets(&self) -> Vec<Vec<f32>> {
        let cells = || 0..self.tiles.len();
        let mut paths: Vec<Vec<f32>> =
            cells().map(|cell| cells().map(|other| self.extra(cell, other)).collect()).collect();
        // Rounding can leave a circle slightly below zero, which a toll on each step outweighs.
        paths.iter_mut().flatten().for_each(|step| *step += 1e-3 + 1e-6 * step.abs());
        for via in cells() {
            for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
                paths[from][to] = paths[from][to].min(paths[from][via] + paths[via][to]);
            }
        }
        let regret =
            |cell: usize, other: usize| (self.extra(cell, other) + paths[other][cell]).max(0.0);
        cells().map(|cell| cells().map(|other| regret(cell, other)).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Assignment;

    #[test]
    fn regrets_agree_with_trying_every_assignment() {
        for seed in 1..30 {
            let cost =
                |cell: usize, tile: usize| ((seed * 31 + cell * 7 + tile).pow(3) % 101) as f32;
            let every = (0..256_usize).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
            let every = every.filter(|tiles| (0..4).all(|tile| tiles.contains(&tile)));
            let least = |cell: usize, tile: usize| {
                let fitting = every.clone().filter(|tiles| tiles[cell] == tile);
                let totals = fitting.map(|tiles| (0..4).map(|at| cost(at, tiles[at])).sum());
                totals.fold(f32::MAX, f32::min)
            };
            let assignment = Assignment::new(4, cost);
            let total: f32 = (0..4).map(|cell| assignment.cost(cell)).sum();
            for (cell, regrets) in assignment.regrets().iter().enumerate() {
                for (regret, &tile) in regrets.iter().zip(&assignment.tiles) {
                    assert!((total + regret - least(cell, tile)).abs() < 0.01);
                }
            }
        }
    }
}
