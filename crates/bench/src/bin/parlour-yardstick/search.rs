//! Iterative-deepening A*, which updates each table's index as a tile moves.

use crate::frame::{Board, neighbours, reflect};
use crate::pattern::{Table, inversion_worth, order_number};

const MOST_PATTERNS: usize = 4;

pub struct Solver<const CELLS: usize> {
    tables: Vec<Table>,
    /// The tiles of each pattern, in the goal's order.
    patterns: Vec<Vec<u8>>,
    pattern_of: [usize; CELLS],
    /// What it adds to an order's number that the first tile moves to just after the second.
    overtaking: [[i32; CELLS]; CELLS],
    neighbours: [Vec<usize>; CELLS],
}

/// What one pattern sees of a board.
#[derive(Clone, Copy, Default)]
struct Entry {
    cells: u32,
    order: u32,
    moves: u8,
}

/// The board or its reflection.
struct View<const CELLS: usize> {
    board: Board<CELLS>,
    entries: [Entry; MOST_PATTERNS],
}

impl<const CELLS: usize> Solver<CELLS> {
    /// `partition` has the letter of a pattern for each tile.
    pub fn new(partition: &str) -> Self {
        let letters = partition.bytes().filter(u8::is_ascii_lowercase);
        let (mut pattern_of, mut patterns) = ([0; CELLS], vec![Vec::new(); MOST_PATTERNS]);
        for (tile, letter) in letters.enumerate() {
            pattern_of[tile] = usize::from(letter - b'a');
            patterns[pattern_of[tile]].push(tile as u8);
        }
        patterns.retain(|tiles| !tiles.is_empty());
        let mut overtaking = [[0; CELLS]; CELLS];
        for tiles in &patterns {
            for later in 0..tiles.len() {
                for earlier in 0..later {
                    let worth = inversion_worth(earlier, later) as i32;
                    let (earlier, later) = (usize::from(tiles[earlier]), usize::from(tiles[later]));
                    (overtaking[earlier][later], overtaking[later][earlier]) = (worth, -worth);
                }
            }
        }
        let tables = std::thread::scope(|scope| {
            let homes = patterns.iter().map(|tiles| tiles.iter().map(|tile| 1 << tile).sum());
            let builders: Vec<_> =
                homes.map(|homes| scope.spawn(move || Table::build::<CELLS>(homes))).collect();
            builders.into_iter().map(|builder| builder.join().expect("a table is built")).collect()
        });
        let neighbours = std::array::from_fn(|cell| neighbours::<CELLS>(cell).collect());
        Self { tables, patterns, pattern_of, overtaking, neighbours }
    }

    /// The fewest moves that solve `board`. Adds the nodes that it generates to `nodes`.
    pub fn solve(&self, board: &Board<CELLS>, nodes: &mut u64) -> u8 {
        let reflected = |cell| reflect::<CELLS>(board[reflect::<CELLS>(cell)].into()) as u8;
        let mut views = [*board, std::array::from_fn(reflected)].map(|board| self.view(board));
        let blank = board.iter().position(|&tile| usize::from(tile) == CELLS - 1);
        let blank = blank.expect("a board has a blank");
        let mut bound = estimate(&views);
        while bound > 0 && !self.descend(&mut views, blank, CELLS, bound, nodes) {
            bound += 2;
        }
        bound
    }

    fn view(&self, board: Board<CELLS>) -> View<CELLS> {
        let mut entries = [Entry::default(); MOST_PATTERNS];
        for ((entry, tiles), table) in entries.iter_mut().zip(&self.patterns).zip(&self.tables) {
            let mut order = Vec::new();
            for (cell, tile) in board.iter().enumerate() {
                if let Ok(rank) = tiles.binary_search(tile) {
                    entry.cells |= 1 << cell;
                    order.push(rank);
                }
            }
            entry.order = order_number(&order) as u32;
            entry.moves = table.moves(entry.cells, entry.order);
        }
        View { board, entries }
    }

    /// Whether the goal is within `allowed` moves, without a first move back to `previous`.
    fn descend(
        &self,
        views: &mut [View<CELLS>; 2],
        blank: usize,
        previous: usize,
        allowed: u8,
        nodes: &mut u64,
    ) -> bool {
        for &cell in self.neighbours[blank].iter().filter(|&&cell| cell != previous) {
            *nodes += 1;
            let slides = [(cell, blank), (reflect::<CELLS>(cell), reflect::<CELLS>(blank))];
            let before = [0, 1].map(|view| self.slide(&mut views[view], slides[view]));
            let left = estimate(views);
            if left == 0 || left < allowed && self.descend(views, cell, blank, allowed - 1, nodes) {
                return true;
            }
            for ((view, (from, to)), (pattern, entry)) in views.iter_mut().zip(slides).zip(before) {
                view.board.swap(from, to);
                view.entries[pattern] = entry;
            }
        }
        false
    }

    /// Moves a tile. Returns its pattern, and the entry that this had before.
    #[inline(always)]
    fn slide(&self, view: &mut View<CELLS>, (from, to): (usize, usize)) -> (usize, Entry) {
        let tile = usize::from(view.board[from]);
        let pattern = self.pattern_of[tile];
        let before = view.entries[pattern];
        let passed = &view.board[from.min(to) + 1..from.max(to)];
        let forward: i32 = passed.iter().map(|&it| self.overtaking[tile][usize::from(it)]).sum();
        let order = before.order.wrapping_add_signed(if from < to { forward } else { -forward });
        let cells = before.cells ^ 1 << from ^ 1 << to;
        view.entries[pattern] =
            Entry { cells, order, moves: self.tables[pattern].moves(cells, order) };
        view.board.swap(from, to);
        (pattern, before)
    }
}

fn estimate<const CELLS: usize>(views: &[View<CELLS>; 2]) -> u8 {
    let sum = |view: &View<CELLS>| view.entries.iter().map(|entry| entry.moves).sum::<u8>();
    sum(&views[0]).max(sum(&views[1]))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_3x3_board_takes_as_many_moves_as_in_breadth_first_search() {
        let solver = Solver::<9>::new("aaa abb bb.");
        let goal: Board<9> = std::array::from_fn(|cell| cell as u8);
        let (mut seen, mut layer, mut distance) = (HashSet::from([goal]), vec![(goal, 8)], 0);
        while !layer.is_empty() {
            for (board, blank) in std::mem::take(&mut layer) {
                assert_eq!(solver.solve(&board, &mut 0), distance, "{board:?}");
                for cell in neighbours::<9>(blank) {
                    let mut child = board;
                    child.swap(cell, blank);
                    layer.extend(seen.insert(child).then_some((child, cell)));
                }
            }
            distance += 1;
        }
        assert_eq!(seen.len(), 181_440);
    }
}
