//! What the tests share: a plain breadth-first oracle, seeded random boards and a replay.

use hashbrown::HashMap;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use crate::model::fitted_goal::FittedGoal;
use crate::search::{Focus, Task};
use crate::tables::store::Store;
use crate::{Board, Goal, Metric, Move, Options, Size};

/// The true distances from a goal of up to 16 cells, by breadth-first search.
pub(crate) struct Oracle {
    size: Size,
    /// Nearest first.
    order: Vec<u64>,
    /// The distance of each board, and how many shortest paths it has.
    known: HashMap<u64, (usize, u64)>,
}

impl Oracle {
    /// Knows every board that can reach `goal`.
    pub fn new(goal: &Board, metric: Metric) -> Self {
        Self::within(goal, metric, usize::MAX)
    }

    /// Knows the boards at most `radius` moves from `goal`.
    pub fn within(goal: &Board, metric: Metric, radius: usize) -> Self {
        let size = goal.size();
        let longest_push = if metric == Metric::Single { 1 } else { usize::MAX };
        let mut order = vec![pack(goal)];
        let mut known = HashMap::from([(pack(goal), (0, 1))]);
        let mut done = 0;
        while let Some(&key) = order.get(done).filter(|&key| known[key].0 < radius) {
            done += 1;
            let (distance, paths) = known[&key];
            let mut board = unpack(size, key);
            for step in Move::ALL {
                let mut pushed = 0;
                while pushed < longest_push && board.slide(step).is_some() {
                    pushed += 1;
                    let next = known.entry(pack(&board)).or_insert_with_key(|&key| {
                        order.push(key);
                        (distance + 1, 0)
                    });
                    if next.0 == distance + 1 {
                        next.1 += paths;
                    }
                }
                for _ in 0..pushed {
                    board.slide(step.opposite());
                }
            }
        }
        Self { size, order, known }
    }

    pub fn distance(&self, board: &Board) -> Option<usize> {
        self.known.get(&pack(board)).map(|known| known.0)
    }

    /// How many shortest solutions `board` has.
    pub fn paths(&self, board: &Board) -> u64 {
        self.known[&pack(board)].1
    }

    /// Every board with its distance, nearest first.
    pub fn boards(&self) -> impl Iterator<Item = (Board, usize)> {
        self.sample(usize::MAX)
    }

    /// About `count` boards with their distances, evenly spread and ending with a farthest one.
    pub fn sample(&self, count: usize) -> impl Iterator<Item = (Board, usize)> {
        let keys = self.order.iter().rev().step_by(self.order.len().div_ceil(count)).rev();
        keys.map(|key| (unpack(self.size, *key), self.known[key].0))
    }
}

fn pack(board: &Board) -> u64 {
    assert!(board.tiles().len() <= 16);
    board.tiles().iter().rev().fold(0, |key, &tile| key << 4 | u64::from(tile))
}

fn unpack(size: Size, key: u64) -> Board {
    let tiles = (0..size.cells()).map(|cell| (key >> (4 * cell) & 15) as u16);
    Board::from_permutation(size, tiles.collect())
}

/// Seeded random numbers and boards.
pub(crate) struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    /// Any arrangement, such as makes a goal.
    pub fn arrangement(&mut self, size: Size) -> Board {
        let mut tiles: Vec<u16> = (0..size.cells() as u16).collect();
        for cell in 1..tiles.len() {
            tiles.swap(cell, self.below(cell + 1));
        }
        Board::from_permutation(size, tiles)
    }

    /// Any board that can reach `goal`.
    pub fn board(&mut self, goal: &Board) -> Board {
        let size = goal.size();
        if size.width() == 1 || size.height() == 1 {
            let steps = self.below(size.cells() * 2);
            return self.walk(goal, steps);
        }
        let mut boards = std::iter::repeat_with(|| self.arrangement(size));
        boards.find(|board| FittedGoal::from(goal).is_reachable(board)).unwrap()
    }

    /// The board after `steps` random moves from `goal`, turning back only at a dead end.
    pub fn walk(&mut self, goal: &Board, steps: usize) -> Board {
        let (mut board, mut back) = (goal.clone(), Move::Up);
        for taken in 0..steps {
            let mut onward = Move::ALL.to_vec();
            onward.retain(|&step| taken == 0 || step != back);
            onward.retain(|&step| goal.size().source(board.blank(), step).is_some());
            let step = if onward.is_empty() { back } else { onward[self.below(onward.len())] };
            board.slide(step);
            back = step.opposite();
        }
        board
    }
}

pub(crate) fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

/// A board from its rows split by `/`.
pub(crate) fn board(text: &str) -> Board {
    let tiles: Vec<u16> = text.split([' ', '/']).map(|tile| tile.parse().unwrap()).collect();
    let height = text.split('/').count();
    Board::new(size(tiles.len() / height, height), tiles).unwrap()
}

/// The three usual goals and a shuffled one.
pub(crate) fn goals(size: Size) -> [Board; 4] {
    let shuffled = Goal::Board(Random::new(size.cells() as u64).arrangement(size));
    [Goal::BlankLast, Goal::BlankFirst, Goal::Snail, shuffled].map(|goal| goal.board(size).unwrap())
}

/// Asserts that `moves` are legal and turn `start` into `goal`.
#[track_caller]
pub(crate) fn assert_solves(start: &Board, goal: &Board, moves: &[Move]) {
    let mut board = start.clone();
    for (index, &step) in moves.iter().enumerate() {
        assert!(board.slide(step).is_some(), "move {index} is illegal from {start}");
    }
    assert!(board == *goal, "the moves take {start} to {board}");
}

/// Calls `search` with a task of its own, whose tables stay in memory.
pub(crate) fn with_task<T>(
    start: &Board,
    goal: &Board,
    options: &Options,
    search: impl FnOnce(Task) -> T,
) -> T {
    let (budget, store) = (options.budget(&()), Store::new(None));
    search(Task {
        start,
        goal: &goal.into(),
        best: None,
        focus: Focus::WHOLE,
        options,
        budget: &budget,
        store: &store,
    })
}
