//! A window whose tiles are far from home. There only their squared distances matter, and a beam
//! that looks at nothing else is several times as wide as one with the learned rating.
//!
//! A board is the tile of each cell in reading order, and last the blank's cell. A tile has the
//! number of the cell where it starts.

use super::aims::{Aim, Sort};
use super::children::{Brood, Child, Space, rehash};
use super::grid::{Area, Grid, after, coordinates};
use super::rating::terms::STEPS;
use super::window::{TILES, to_score};
use crate::Move;
use crate::lanes::Bytes;

/// Scores count in this fraction of a squared cell.
const PARTS: f32 = 8.0;
/// By move, those that don't undo it.
const ONWARD: [[u8; 3]; 4] = [[0, 2, 3], [1, 2, 3], [0, 1, 2], [0, 1, 3]];

/// One move from one cell of the blank.
#[derive(Clone, Copy, Default)]
struct Slide {
    /// The blank's own cell if a wall or a lock is in the way.
    source: u8,
    /// The part of the score's change that is the same for every tile.
    change: i32,
}

pub(super) struct Sorter {
    start: Vec<u8>,
    /// By the blank's cell and the move.
    slides: [[Slide; 4]; TILES],
    /// By tile and move, the rest of the change. A square's change is linear in the tile's home.
    pulls: [[i32; 4]; TILES],
}

impl Sorter {
    pub fn new(grid: &Grid, area: &Area, aim: &Sort) -> Self {
        let stride = (area.count() + 1).next_multiple_of(size_of::<Bytes>());
        let mut start: Vec<u8> = (0..stride as u8).collect();
        start[stride - 1] = area.index(grid.blank).expect("the area holds the blank") as u8;
        let (mut slides, mut pulls) = ([[Slide::default(); 4]; TILES], [[0; 4]; TILES]);
        let place = |cell| coordinates(cell).map(|at| at as f32);
        let along =
            |[x, y]: [f32; 2], step: usize| x * STEPS[step][0] as f32 + y * STEPS[step][1] as f32;
        let per_square = aim.square.recip();
        for (index, cell) in area.cells().enumerate() {
            let (here, home) =
                (place(cell), place(if cell == grid.blank { cell } else { grid.tile_in(cell) }));
            let blank_cost = aim.blank_cost(here);
            for (step, next) in Move::ALL.into_iter().map(|step| after(cell, step)).enumerate() {
                let source = area.index(next).filter(|_| !grid.locked[next]).unwrap_or(index);
                let blank_change = (aim.blank_cost(place(next)) - blank_cost) * per_square;
                let change = to_score(PARTS * (blank_change - 2.0 * along(here, step) - 1.0));
                slides[index][step] = Slide { source: source as u8, change };
                pulls[index][step] = to_score(PARTS * 2.0 * along(home, step));
            }
        }
        Self { start, slides, pulls }
    }

    /// What `step` makes of `child`, whose blank is at `blank`, and where that takes the blank.
    /// Remainders change nothing, but spare bounds checks.
    #[inline(always)]
    fn after(&self, child: Child, board: &[u8], blank: u8, step: usize) -> (Child, u8) {
        let Slide { source, change } = self.slides[usize::from(blank) % TILES][step % 4];
        let tile = usize::from(board[usize::from(source)]) % TILES;
        let score = child.score + change + self.pulls[tile][step % 4];
        (Child { score, hash: rehash(child.hash, tile, source, blank), ..child }, source)
    }
}

impl Space for Sorter {
    fn start(&self) -> (&[u8], i32) {
        // It is never done.
        (&self.start, 1)
    }

    fn breed(&self, Brood { origins, parents, kept, first, boards, children }: Brood) {
        let stride = self.start.len();
        for (number, (&built, board)) in (first..).zip(kept.iter().zip(boards.chunks_mut(stride))) {
            let (parent, last, pushed) = origins.decode(built.origin);
            let parent = &parents.unwrap_or(&self.start)[parent * stride..][..stride];
            board.copy_from_slice(parent);
            let mut blank = parent[stride - 1];
            for _ in 0..if parents.is_some() { pushed } else { 0 } {
                let source = self.slides[usize::from(blank) % TILES][last].source;
                (board[usize::from(blank)], blank) = (parent[usize::from(source)], source);
            }
            board[stride - 1] = blank;
            if origins.pushes() || parents.is_none() {
                let barred = if parents.is_some() { origins.barred(last) } else { 0 };
                for step in (0..4).filter(|step| barred >> step & 1 == 0) {
                    let (mut child, mut blank) = (built, blank);
                    for origin in (origins.first(number, step)..).take(origins.each() / 4) {
                        let before = blank;
                        (child, blank) = self.after(child, board, blank, step);
                        if blank == before {
                            break;
                        }
                        children.push(Child { origin, ..child });
                    }
                }
            } else {
                // No branch depends on the move, since no processor could predict it.
                let mut length = children.len();
                children.extend_from_slice(&[built; 3]);
                for step in ONWARD[last].map(usize::from) {
                    let (child, source) = self.after(built, board, blank, step);
                    children[length] = Child { origin: origins.first(number, step), ..child };
                    length += usize::from(source != blank);
                }
                children.truncate(length);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Metric;
    use crate::search::anytime::children::Origins;
    use crate::search::anytime::grid::AXES;
    use crate::search::anytime::window::estimate;
    use crate::tests::support::{Random, size};

    fn plain_cost(grid: &Grid, area: &Area, aim: &Sort) -> f32 {
        let place = |cell| coordinates(cell).map(|at| at as f32);
        let tiles = grid.tiles_in(area).map(|(cell, tile)| aim.tile_cost(tile)(place(cell)));
        PARTS * (tiles.sum::<f32>() + aim.blank_cost(place(grid.blank))) / aim.square
    }

    #[test]
    fn scores_follow_the_aim() {
        let mut random = Random::new(1);
        for metric in [Metric::Single, Metric::Multi].repeat(20) {
            let goal = random.arrangement(size(17, 14));
            let mut grid = Grid::new(&random.board(&goal), &goal);
            let area = Area(AXES.map(|_| 1 + random.below(3)..6 + random.below(7)));
            grid.walk_into(&area);
            let (aim, origins) = (Sort::new(&grid, &area), Origins::new(metric));
            let sorter = Sorter::new(&grid, &area, &aim);
            let (mut parents, mut built) = (None, Child::default());
            for _ in 0..20 {
                let (mut board, mut scored) = (vec![0; sorter.start.len()], Vec::new());
                let (boards, children, kept) = (&mut board[..], &mut scored, &[built]);
                let before = Option::as_deref(&parents);
                sorter.breed(Brood { origins, parents: before, kept, first: 0, boards, children });
                let child = scored[random.below(scored.len())];
                let ((_, step, pushed), cost) =
                    (origins.decode(child.origin), plain_cost(&grid, &area, &aim));
                grid.play(&vec![Move::ALL[step]; pushed]);
                let change = estimate(child.score - built.score) as f32;
                // Each slide is rounded, and a move of one cell is worth at least `PARTS`.
                assert!(
                    (plain_cost(&grid, &area, &aim) - cost - change).abs() <= 0.7 * pushed as f32
                );
                (parents, built) = (Some(board), child);
            }
        }
    }
}
