//! Random solvable boards.
//!
//! A seed must give the same boards for good. So every draw comes from the generator's raw output,
//! and nothing here depends on which of several shortest solutions a search returns.

mod census;
mod distance;
mod series;
#[cfg(test)]
mod series_tests;
#[cfg(test)]
mod tests;

use std::time::Duration;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::RngCore;
pub use series::{Mixing, Series};

use crate::model::fitted_goal::FittedGoal;
use crate::{Board, Error, Goal, Metric, Move, Size, Watcher};

/// Any constant would do, but changing it would change every seed's boards.
const STREAM: u128 = 15;
/// A walk asks its watcher after each stretch of this many steps, which takes about a millisecond.
const STRETCH: usize = 1 << 16;
/// For each board that must be searched for.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// Makes random boards that can reach a goal. A seed gives the same boards on every platform and
/// in every version.
///
/// ```
/// use parlour_tiles::{Goal, Scrambler};
///
/// let mut scrambler = Scrambler::new("3x3".parse()?, &Goal::BlankLast, 7)?;
/// assert_ne!(scrambler.uniform(), scrambler.uniform());
/// assert_eq!(scrambler.walk(0)?.to_string(), "1 2 3/4 5 6/7 8 0");
/// # Ok::<(), parlour_tiles::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scrambler {
    /// A board that meets `asked`, from which the others are made.
    goal: Board,
    asked: Goal,
    fitted: FittedGoal,
    random: Pcg64,
    /// Every board at the distance last asked for, if the puzzle is small enough to list them.
    layer: Option<(usize, Metric, Vec<u64>)>,
}

impl Scrambler {
    /// The longest walk.
    pub const MAX_STEPS: usize = 100_000_000;

    /// A scrambler for boards of `size`. Fails if `goal` is a board of another size.
    pub fn new(size: Size, goal: &Goal, seed: u64) -> Result<Self, Error> {
        let (asked, goal) = (goal.clone(), goal.board(size)?);
        let (fitted, random) = (FittedGoal::new(&asked, &goal)?, Pcg64::new(seed.into(), STREAM));
        Ok(Self { goal, asked, fitted, random, layer: None })
    }

    /// A board drawn uniformly from all that can reach [`Goal::board`].
    pub fn uniform(&mut self) -> Board {
        let size = self.goal.size();
        let mut tiles = self.goal.tiles().to_vec();
        if size.width() == 1 || size.height() == 1 {
            tiles.remove(self.goal.blank());
            tiles.insert(self.below(size.cells()), 0);
            return self.goal.with_tiles(tiles);
        }
        for last in (1..tiles.len()).rev() {
            tiles.swap(last, self.below(last + 1));
        }
        let board = self.goal.with_tiles(tiles.clone());
        if FittedGoal::from(&self.goal).is_reachable(&board) {
            return board;
        }
        // This swap pairs each unsolvable board with one solvable board, so the draw stays uniform.
        let first = if board.blank() < 2 { 2 } else { 0 };
        tiles.swap(first, first + 1);
        self.goal.with_tiles(tiles)
    }

    /// The board after `steps` random moves from the goal. No move undoes the one before, except at
    /// the end of a single row. Fails past [`Scrambler::MAX_STEPS`].
    pub fn walk(&mut self, steps: usize) -> Result<Board, Error> {
        Ok(self.walk_watched(steps, &())?.expect("nothing cancels it"))
    }

    /// The same walk as [`Scrambler::walk`], or `None` if the watcher stops it. The longest takes
    /// seconds.
    pub fn walk_watched(
        &mut self,
        steps: usize,
        watcher: &dyn Watcher,
    ) -> Result<Option<Board>, Error> {
        if steps > Self::MAX_STEPS {
            return Err(Error::Options(format!(
                "a walk has at most {} steps: leave them out for a fully mixed board",
                Self::MAX_STEPS
            )));
        }
        let (mut board, mut back) = (self.goal.clone(), None);
        for walked in (0..steps).step_by(STRETCH) {
            if walked > 0 && watcher.cancelled() {
                return Ok(None);
            }
            back = self.walk_on(&mut board, back, STRETCH.min(steps - walked));
        }
        Ok(Some(board))
    }

    fn walk_from(&mut self, mut board: Board, steps: usize) -> Board {
        self.walk_on(&mut board, None, steps);
        board
    }

    /// `back` is the move that would undo the last one, before these steps and after them.
    fn walk_on(&mut self, board: &mut Board, mut back: Option<Move>, steps: usize) -> Option<Move> {
        for _ in 0..steps {
            let mut onward = onward_moves(board, back);
            let choice = self.below(onward.clone().count().max(1));
            let Some(step) = onward.nth(choice).or(back) else { break };
            board.slide(step);
            back = Some(step.opposite());
        }
        back
    }

    /// A uniform draw from `0..end`.
    fn below(&mut self, end: usize) -> usize {
        let end = end as u64;
        loop {
            let raw = self.random.next_u64();
            if raw < u64::MAX - u64::MAX % end {
                return (raw % end) as usize;
            }
        }
    }
}

/// The legal moves but `back`.
fn onward_moves(board: &Board, back: Option<Move>) -> impl Iterator<Item = Move> + Clone + use<> {
    let (size, blank) = (board.size(), board.blank());
    let is_onward = move |step: &Move| Some(*step) != back && size.source(blank, *step).is_some();
    Move::ALL.into_iter().filter(is_onward)
}
