//! One scramble after another, without repeats if wanted, and the moves that lead to each.

use std::time::Duration;

use rand_pcg::Pcg64;
use rustc_hash::FxHashSet;

use super::census::{self, fingerprint};
use super::{DEFAULT_TIME_LIMIT, Scrambler};
use crate::request::wording::Term;
use crate::search::{Task, proof};
use crate::solver::effort;
use crate::solver::question::{Question, conclude, in_turn};
use crate::{Board, Effort, Error, Goal, Move, Options, Solver, Status, Watcher};

/// What a hash set takes for a fingerprint, at worst and while it grows.
const BYTES_A_BOARD: u64 = 32;
/// After this many steps of walks that ended on old boards, a new one is taken from the list.
const MOST_WASTED_STEPS: usize = 10_000;
/// A longer walk is no way to mix a puzzle by hand, and a search will find a shorter one.
const LONGEST_KEPT_WALK: usize = 1 << 20;
/// The time to look for few moves to a board that is too large for a quick proof.
const ROUTE_TIME: Duration = Duration::from_millis(500);
/// Past this many cells that time might end before the first solution, so it isn't imposed.
const MOST_HURRIED_CELLS: usize = 400;

/// How a scramble is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mixing {
    /// By [`Scrambler::uniform`].
    #[default]
    Uniform,
    /// By [`Scrambler::walk`].
    Steps(usize),
    /// By [`Scrambler::at_distance`].
    Distance(usize),
}

/// Boards that are all made in one way. The metric and limits come from each call's options.
///
/// ```
/// use parlour_tiles::{Goal, Mixing, Options, Scrambler, Solver};
///
/// let (solver, options) = (Solver::without_cache(), Options::default());
/// let series = Scrambler::new("3x3".parse()?, &Goal::BlankLast, 7)?.series(Mixing::Steps(2));
/// assert!(series.clone().unique(5, &options, &()).is_err());
///
/// let mut series = series.unique(4, &options, &())?;
/// let board = series.draw(&solver, &options, &())?.unwrap();
/// assert_eq!(series.moves_to(&board, &solver, &options, &())?.unwrap().len(), 2);
/// # Ok::<(), parlour_tiles::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Series {
    scrambler: Scrambler,
    mixing: Mixing,
    /// The generator as it was before the last draw, from which a walk can be played again.
    before: Pcg64,
    /// The boards so far, if none may come twice.
    seen: Option<FxHashSet<u64>>,
    /// Where a walk can end, if those are few. Walks alone might never come to the rarest.
    ends: Vec<Board>,
}

impl Scrambler {
    /// The same boards as repeated calls of the method that `mixing` names.
    pub fn series(self, mixing: Mixing) -> Series {
        Series { before: self.random.clone(), scrambler: self, mixing, seen: None, ends: vec![] }
    }
}

impl Series {
    /// Gives no board twice from here on. Fails if there are known to be fewer than `count`, or if
    /// the memory limit is too low to remember that many.
    pub fn unique(
        mut self,
        count: u64,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Self, Error> {
        let (budget, goal) = (options.budget(watcher), self.scrambler.goal.clone());
        let size = goal.size();
        let (known, which) = match self.mixing {
            Mixing::Uniform => {
                (census::all_boards(&goal), "can be mixed from the solved one".into())
            }
            Mixing::Steps(steps) => {
                self.ends = census::walk_ends(&goal, steps, count, &budget).unwrap_or_default();
                let known = Some(self.ends.len() as u64).filter(|&ends| ends > 0);
                (known, format!("can end a walk of length {steps}"))
            }
            Mixing::Distance(distance) => (
                self.scrambler.count_at_distance(distance, count, options.metric, &budget)?,
                format!("can be found at distance {distance}"),
            ),
        };
        if let Some(known) = known.filter(|&known| known < count) {
            let boards = if known == 1 { "board" } else { "boards" };
            return Err(Error::Options(format!(
                "there aren't enough for {count} different boards: only {known} {boards} of {size} \
                 {which}"
            )));
        }
        if count.saturating_mul(BYTES_A_BOARD) > budget.memory {
            return Err(Error::Options(format!(
                "to tell {count} boards apart takes {BYTES_A_BOARD} bytes for each. {}, or ask for \
                 fewer",
                options.wording.of(Term::MoreMemory)
            )));
        }
        self.seen.get_or_insert_default();
        Ok(self)
    }

    /// The next board, or `None` if a limit or the watcher stops the search for it. Unless the
    /// options set a time, that search has a minute.
    pub fn draw(
        &mut self,
        solver: &Solver,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Option<Board>, Error> {
        let (mut budget, mut wasted_steps) = (None, 0);
        loop {
            self.before = self.scrambler.random.clone();
            let board = match self.mixing {
                Mixing::Uniform => Some(self.scrambler.uniform()),
                Mixing::Steps(_) if wasted_steps > MOST_WASTED_STEPS && !self.ends.is_empty() => {
                    Some(self.ends.swap_remove(self.scrambler.below(self.ends.len())))
                }
                Mixing::Steps(steps) => {
                    wasted_steps += steps;
                    self.scrambler.walk_watched(steps, watcher)?
                }
                Mixing::Distance(distance) => {
                    self.scrambler.at_distance(distance, solver, options, watcher)?
                }
            };
            let Some((board, seen)) = board.as_ref().zip(self.seen.as_mut()) else {
                return Ok(board);
            };
            if seen.insert(fingerprint(board)) {
                return Ok(Some(board.clone()));
            }
            let budget = budget.get_or_insert_with(|| {
                let time_limit = options.time_limit.or(Some(DEFAULT_TIME_LIMIT));
                Options { time_limit, ..options.clone() }.budget(watcher)
            });
            if budget.check().is_err() {
                return Ok(None);
            }
        }
    }

    /// Single-tile moves that take the goal to `board`, or `None` if a limit stops the search.
    ///
    /// They are the fewest where that is quick to prove, and else the fewest found in the time
    /// limit, or else in half a second (a few past 20x20). For the board last drawn they are no
    /// more than its walk.
    pub fn moves_to(
        &self,
        board: &Board,
        solver: &Solver,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Option<Vec<Move>>, Error> {
        let is_exact = matches!(self.mixing, Mixing::Distance(_)) || proof::is_quick(board.size());
        let is_hurried = !is_exact && board.size().cells() <= MOST_HURRIED_CELLS;
        let options = Options {
            goal: Goal::Board(self.scrambler.goal.clone()),
            effort: if is_exact && options.time_limit.is_none() {
                Effort::Optimal
            } else {
                Effort::Auto
            },
            time_limit: options.time_limit.or(is_hurried.then_some(ROUTE_TIME)),
            checkpoint: None,
            ..options.clone()
        };
        let way_back = self.walk_to(board).map(reversed);
        let solution =
            Question::new(&solver.store, board, &options, watcher)?.answer_with(|task| {
                let task = Task { best: way_back.as_deref(), ..task };
                conclude(task, in_turn(task, effort::run)?)
            })?;
        if solution.status == Status::Unsolvable {
            return Err(Error::Board("no moves take the goal to this board".into()));
        }
        Ok(solution.moves.map(reversed))
    }

    /// The last walk, if it ended at `board`.
    fn walk_to(&self, board: &Board) -> Option<Vec<Move>> {
        let Mixing::Steps(steps @ ..=LONGEST_KEPT_WALK) = self.mixing else { return None };
        let mut again = Scrambler { random: self.before.clone(), ..self.scrambler.clone() };
        let (mut end, mut back) = (again.goal.clone(), None);
        let step = |_| {
            back = again.walk_on(&mut end, back, 1);
            back.map(Move::opposite)
        };
        let walk = (0..steps).map_while(step).collect();
        (end == *board).then_some(walk)
    }
}

/// The moves that undo `moves`.
fn reversed(mut moves: Vec<Move>) -> Vec<Move> {
    moves.reverse();
    moves.iter_mut().for_each(|step| *step = step.opposite());
    moves
}
