//! Where a player's own solution lost moves.
//!
//! [`distances`] judges move after move, back from the goal, for as long as it has proofs.
//! [`stretches`] looks for shortcuts in what is left, and last the board is solved afresh.

mod distances;
mod notes;
mod stretches;

use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::effort;
use super::question::{in_turn, verify};
use crate::model::fitted_goal::FittedGoal;
use crate::search::Task;
use crate::search::textbook::heuristic;
use crate::text::notation::letters;
use crate::{Board, Error, Metric, Move, Notation, Progress, Watcher};

/// Each move takes about 150 bytes while it is reviewed.
const MAX_MOVES: usize = 100_000;
/// The share of the time left that the stretches may take.
const STRETCHES_SHARE: f64 = 0.5;

/// Where right moves were longer than they had to be. It prints as a coach's notes, a line each.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// In the order of play. Their costs add up to the moves that [`Review::shorter`] saves.
    pub mistakes: Vec<Mistake>,
    /// The shortest solution found, as single-tile moves. It is never longer than the player's.
    pub shorter: Vec<Move>,
    /// How many of the player's first moves could not be judged one by one, for want of proofs.
    pub unproved: usize,
    /// Whether the first mistake is the whole solution, with what no other accounts for.
    has_new_plan: bool,
    route: Route,
    notation: Notation,
}

/// A move that didn't bring the goal nearer, or a stretch of moves that has a shortcut.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The move, or the first of the stretch, counting from 1 in the chosen metric. In JSON it is
    /// `move`.
    pub number: usize,
    /// The last move of a stretch.
    pub through: Option<usize>,
    /// What the player did, as single-tile moves.
    pub played: Vec<Move>,
    /// A move that starts a shortest solution there, or the shortcut. Empty if no move was needed.
    pub best: Vec<Move>,
    /// The moves that it lost.
    pub cost: usize,
}

/// The player's solution.
#[derive(Clone, Debug)]
struct Route {
    start: Board,
    moves: Vec<Move>,
    metric: Metric,
}

/// Whether every distance is expected to be proved, so that the proofs get nearly all the time.
fn is_provable(goal: &FittedGoal) -> bool {
    goal.size().cells() <= 16 || effort::asks_little(goal)
}

/// The time for a review, unless the options set one.
pub(super) fn default_time(goal: &FittedGoal) -> Duration {
    Duration::from_secs(if is_provable(goal) { 60 } else { 5 })
}

/// Reviews `moves`, which solve the task. Also returns a lower bound for its board.
pub(super) fn review(
    task: Task,
    moves: &[Move],
    notation: Notation,
) -> Result<(Review, usize), Error> {
    if moves.len() > MAX_MOVES {
        let count = moves.len();
        return Err(Error::Moves(format!("a review takes {MAX_MOVES} moves at most, not {count}")));
    }
    let metric = task.options.metric;
    let pushes: Vec<&[Move]> = metric.split(moves).collect();
    let estimate = heuristic::lower_bound(task.start, task.goal, metric);
    let mut review = Review {
        mistakes: Vec::new(),
        shorter: moves.to_vec(),
        unproved: 0,
        has_new_plan: false,
        route: Route { start: task.start.clone(), moves: moves.to_vec(), metric },
        notation,
    };
    if estimate == pushes.len() {
        return Ok((review, estimate));
    }
    let share = if is_provable(task.goal) { 0.9 } else { 0.3 };
    let ending = aside(task, share, estimate, |task| distances::judge(task, &pushes))?;
    let opening = &pushes[..ending.unproved];
    let mut bound = estimate.max(metric.length(&ending.shortest).saturating_sub(opening.len()));
    let (shortcuts, shortened) =
        aside(task, STRETCHES_SHARE, bound, |task| stretches::shorten(task, opening))?;
    review.mistakes = [shortcuts, ending.mistakes].concat();
    review.shorter = [shortened, ending.shortest].concat();
    review.unproved = ending.unproved;
    if bound < metric.length(&review.shorter) && task.budget.check().is_ok() {
        let afresh = in_turn(Task { best: Some(&review.shorter), ..task }, effort::run)?;
        bound = bound.max(afresh.lower_bound);
        let is_shorter = |found: &Vec<_>| metric.length(found) < metric.length(&review.shorter);
        review.shorter = afresh.moves.filter(is_shorter).unwrap_or(review.shorter);
    }
    verify(task, &review.shorter, bound)?;
    if metric.length(&review.shorter) == pushes.len() {
        review.shorter = moves.to_vec();
    }
    if bound == pushes.len() {
        review.unproved = 0;
    }
    review.account_for_the_rest(pushes.len());
    Ok((review, bound))
}

impl Review {
    /// Makes the costs add up, by putting what they miss down to the solution as a whole.
    fn account_for_the_rest(&mut self, length: usize) {
        let saved = length - self.route.metric.length(&self.shorter);
        let cost = saved - self.mistakes.iter().map(|mistake| mistake.cost).sum::<usize>();
        if cost > 0 {
            let (played, best) = (self.route.moves.clone(), self.shorter.clone());
            let whole = Mistake { number: 1, through: Some(length), played, best, cost };
            self.mistakes.insert(0, whole);
            self.has_new_plan = true;
        }
    }
}

/// Gives `work` on other boards a `share` of the time left. The watcher hears `lower_bound` for
/// the task's own board, and none of theirs.
fn aside<T>(task: Task, share: f64, lower_bound: usize, work: impl FnOnce(Task) -> T) -> T {
    struct Aside<'a>(&'a dyn Watcher, usize);

    impl Watcher for Aside<'_> {
        fn cancelled(&self) -> bool {
            self.0.cancelled()
        }

        fn progress(&self, progress: &Progress) {
            let (lower_bound, length, moves) = (self.1, None, None);
            self.0.progress(&Progress { lower_bound, length, moves, ..progress.clone() });
        }

        fn warning(&self, message: &str) {
            self.0.warning(message);
        }
    }

    let watcher: &dyn Watcher = &Aside(task.budget.watcher, lower_bound);
    let time = time_left(task).mul_f64(share);
    task.budget.lend(time, task.budget.memory, watcher, |budget| work(Task { budget, ..task }))
}

fn time_left(task: Task) -> Duration {
    task.budget.time.unwrap_or_default().saturating_sub(task.budget.elapsed())
}

fn play(board: &mut Board, moves: &[Move]) {
    for &step in moves {
        board.slide(step);
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_map(None)?;
        record.serialize_entry("mistakes", &self.mistakes)?;
        record.serialize_entry("shorter", &letters(&self.shorter).to_string())?;
        if self.unproved > 0 {
            record.serialize_entry("unproved", &self.unproved)?;
        }
        record.end()
    }
}

impl Serialize for Mistake {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_map(None)?;
        record.serialize_entry("move", &self.number)?;
        if let Some(through) = self.through {
            record.serialize_entry("through", &through)?;
        }
        record.serialize_entry("played", &letters(&self.played).to_string())?;
        record.serialize_entry("best", &letters(&self.best).to_string())?;
        record.serialize_entry("cost", &self.cost)?;
        record.end()
    }
}
