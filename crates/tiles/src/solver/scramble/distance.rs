//! Boards at an exact distance from the goal.

use super::census::{MAX_LIST_BYTES, PLENTY, all_boards};
use super::{DEFAULT_TIME_LIMIT, Scrambler};
use crate::request::Budget;
use crate::{Board, Effort, Error, Metric, Move, Options, Size, Solver, Watcher};

const MAX_CELLS: usize = 16;
/// Up to here, breadth-first search lists a whole puzzle in a moment. It is those of 10 cells.
const MAX_LISTED_BOARDS: u64 = 1_814_400;

/// By long and short side, the most single-tile and multi-tile moves that any board needs when the
/// goal's blank is in a corner. From the complete searches of lightln2/SlidingTilesSolver.
const DIAMETERS: [((usize, usize), (usize, usize)); 6] = [
    ((4, 3), (53, 33)),
    ((6, 2), (80, 41)),
    ((7, 2), (108, 52)),
    ((5, 3), (84, 44)),
    ((4, 4), (80, 43)),
    ((8, 2), (140, 57)),
];

impl Scrambler {
    /// A board whose shortest solution has exactly `distance` moves. The draw is not uniform.
    ///
    /// It takes the metric and limits from `options`, allows a minute if they set no time, and
    /// gives `None` if a limit or the watcher stops it. Fails for a board of more than 16 cells, or
    /// a distance that no board has.
    pub fn at_distance(
        &mut self,
        distance: usize,
        solver: &Solver,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Option<Board>, Error> {
        let size = self.goal.size();
        if size.cells() > MAX_CELLS {
            return Err(Error::Options(format!(
                "an exact distance needs a board of at most {MAX_CELLS} cells, and {size} has {}: \
                 scramble by steps instead",
                size.cells()
            )));
        }
        let options = Options {
            goal: self.asked.clone(),
            effort: Effort::Optimal,
            time_limit: options.time_limit.or(Some(DEFAULT_TIME_LIMIT)),
            first_moves: false,
            checkpoint: None,
            ..options.clone()
        };
        let budget = options.budget(watcher);
        if is_listed(&self.goal) || self.has_layer(distance, options.metric) {
            return self.pick_from_layer(distance, options.metric, &budget);
        }
        match farthest(&self.goal, options.metric) {
            Some(most) if distance > most => Err(too_far(size, most)),
            _ => self.home_in(distance, solver, options, &budget),
        }
    }

    /// How many boards lie at `distance`, unless there are plenty for `wanted` or too many to list.
    /// If they were listed, the draws that follow come from that list.
    pub(super) fn count_at_distance(
        &mut self,
        distance: usize,
        wanted: u64,
        metric: Metric,
        budget: &Budget,
    ) -> Result<Option<u64>, Error> {
        // The next layer is listed with its repeats, which can take 20 times the room.
        let room = MAX_LIST_BYTES.min(budget.memory) / (20 * size_of::<u64>() as u64);
        let most = match self.goal.size() {
            size if size.cells() > MAX_CELLS => return Ok(None),
            _ if is_listed(&self.goal) => u64::MAX,
            _ if !self.has_one_solved_board() => return Ok(None),
            _ => wanted.saturating_mul(PLENTY).min(room),
        };
        Ok(self.layer(distance, metric, most, budget)?.map(|layer| layer.len() as u64))
    }

    fn pick_from_layer(
        &mut self,
        distance: usize,
        metric: Metric,
        budget: &Budget,
    ) -> Result<Option<Board>, Error> {
        let Some(count) = self.layer(distance, metric, u64::MAX, budget)?.map(<[u64]>::len) else {
            return Ok(None);
        };
        let pick = self.below(count);
        Ok(self.layer.as_ref().map(|(.., layer)| unpack(&self.goal, layer[pick])))
    }

    /// Whether all the boards that meet the goal look the same.
    fn has_one_solved_board(&self) -> bool {
        self.fitted.loose().is_none_or(|goal| goal.open_cells().next().is_none())
    }

    /// The boards that meet the goal and that its own can reach, sorted. Unless there is just one,
    /// the puzzle must be small enough to list.
    fn solved_boards(&self) -> Vec<u64> {
        let (mut before, mut layer, mut solved) = (Vec::new(), vec![pack(&self.goal)], Vec::new());
        while !self.has_one_solved_board() && !layer.is_empty() {
            solved
                .extend(layer.iter().filter(|&&key| self.fitted.is_met(&unpack(&self.goal, key))));
            (layer, before) =
                (next_layer(self.goal.size(), Metric::Single, &before, &layer), layer);
        }
        solved.extend(layer);
        solved.sort_unstable();
        solved
    }

    fn has_layer(&self, distance: usize, metric: Metric) -> bool {
        self.layer
            .as_ref()
            .is_some_and(|(at, counted_in, _)| (*at, *counted_in) == (distance, metric))
    }

    /// Lists and keeps the boards at `distance`. `None` at a limit, or at a layer past `most`.
    fn layer(
        &mut self,
        distance: usize,
        metric: Metric,
        most: u64,
        budget: &Budget,
    ) -> Result<Option<&[u64]>, Error> {
        if !self.has_layer(distance, metric) {
            let size = self.goal.size();
            let (mut before, mut layer) = (Vec::new(), self.solved_boards());
            for depth in 0..distance {
                if layer.len() as u64 > most || budget.check().is_err() {
                    return Ok(None);
                }
                (layer, before) = (next_layer(size, metric, &before, &layer), layer);
                if layer.is_empty() {
                    return Err(too_far(size, depth));
                }
            }
            self.layer = Some((distance, metric, layer));
        }
        Ok(self.layer.as_ref().map(|(.., layer)| &layer[..]))
    }

    /// Takes short random walks, and keeps those that end no farther from the wanted distance.
    fn home_in(
        &mut self,
        distance: usize,
        solver: &Solver,
        mut options: Options,
        budget: &Budget,
    ) -> Result<Option<Board>, Error> {
        let (mut kept, mut kept_gap) = (self.goal.clone(), usize::MAX);
        let mut board = self.first_guess(distance, options.metric);
        while budget.check().is_ok() {
            options.time_limit = budget.time.map(|limit| limit.saturating_sub(budget.elapsed()));
            let solution = solver.solve(&board, &options, budget.watcher)?;
            let Some(gap) = solution.length.map(|length| length.abs_diff(distance)) else { break };
            if gap == 0 {
                return Ok(Some(board));
            }
            // An occasional step back leads away from a dead end.
            if gap <= kept_gap || (gap <= kept_gap + 2 && self.below(16) == 0) {
                (kept, kept_gap) = (board, gap);
            }
            let steps = kept_gap + 2 * self.below(6);
            board = self.walk_from(kept.clone(), steps);
        }
        Ok(None)
    }

    /// Far boards are rare, so this climbs by Manhattan distance, which costs no search.
    fn first_guess(&mut self, distance: usize, metric: Metric) -> Board {
        let goal = self.goal.clone();
        let manhattan = |board: &Board| -> usize {
            let cells = board.homes(&goal).into_iter().enumerate();
            let tiles = cells.filter(|(cell, _)| *cell != board.blank());
            tiles.map(|(cell, home)| goal.size().distance(cell, home)).sum()
        };
        let wanted = if metric == Metric::Single { distance.saturating_sub(16) } else { distance };
        let mut board = self.walk_from(goal.clone(), distance);
        for _ in 0..5000 {
            if manhattan(&board) >= wanted {
                break;
            }
            let next = self.walk_from(board.clone(), 6);
            if manhattan(&next) >= manhattan(&board) {
                board = next;
            }
        }
        board
    }
}

fn is_listed(goal: &Board) -> bool {
    all_boards(goal).is_some_and(|boards| boards <= MAX_LISTED_BOARDS)
}

fn too_far(size: Size, most: usize) -> Error {
    Error::Options(format!("no {size} board is more than {most} moves from this goal"))
}

/// No board is farther than this from `goal`.
fn farthest(goal: &Board, metric: Metric) -> Option<usize> {
    let (width, height) = (goal.size().width(), goal.size().height());
    let sides = (width.max(height), width.min(height));
    let (_, (single, multi)) = DIAMETERS.into_iter().find(|row| row.0 == sides)?;
    let (column, row) = (goal.blank() % width, goal.blank() / width);
    let (across, down) = (column.min(width - 1 - column), row.min(height - 1 - row));
    Some(match metric {
        Metric::Single => single + across + down,
        Metric::Multi => multi + across.min(1) + down.min(1),
    })
}

/// The boards one move past `layer`, which lies one move past `before`. All three are sorted.
fn next_layer(size: Size, metric: Metric, before: &[u64], layer: &[u64]) -> Vec<u64> {
    let reach = if metric == Metric::Single { 1 } else { MAX_CELLS };
    let mut next = Vec::new();
    for &key in layer {
        let start = (0..size.cells()).find(|cell| key >> (4 * cell) & 15 == 0).unwrap_or(0);
        for step in Move::ALL {
            let (mut key, mut blank) = (key, start);
            for _ in 0..reach {
                let Some(source) = size.source(blank, step) else { break };
                let tile = key >> (4 * source) & 15;
                key ^= tile << (4 * source) | tile << (4 * blank);
                blank = source;
                next.push(key);
            }
        }
    }
    next.sort_unstable();
    next.dedup();
    next.retain(|key| before.binary_search(key).is_err() && layer.binary_search(key).is_err());
    next
}

/// Four bits a cell, the first cell lowest. Alike tiles all take the lowest of their numbers, so
/// boards that look the same have one key.
fn pack(board: &Board) -> u64 {
    let lowest = |tile| (0..tile).find(|&other| board.label(other) == board.label(tile));
    let tiles = board.tiles().iter().map(|&tile| lowest(tile).unwrap_or(tile));
    tiles.rev().fold(0, |key, tile| key * 16 + u64::from(tile))
}

/// It relies on alike tiles having consecutive numbers.
fn unpack(like: &Board, key: u64) -> Board {
    let mut placed = [0; MAX_CELLS];
    let tile = |cell| {
        let lowest = (key >> (4 * cell)) as usize % 16;
        placed[lowest] += 1;
        lowest as u16 + placed[lowest] - 1
    };
    like.with_tiles((0..like.size().cells()).map(tile).collect())
}
