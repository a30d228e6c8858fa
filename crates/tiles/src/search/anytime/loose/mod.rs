//! The anytime search for goals of alike or free tiles. `docs/goals.md` describes the method.

mod errands;
mod matching;
mod stand_ins;

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use errands::Errands;
pub(super) use stand_ins::StandIns;

use super::grid::Grid;
use super::standing::Standing;
use super::{DEFAULT_TIME, MARGIN, first_solution};
use crate::model::fitted_goal::FittedGoal;
use crate::model::loose_goal::LooseGoal;
use crate::request::Stop;
use crate::search::{Focus, Outcome, Task};
use crate::{Move, Watcher};

/// Shares of the time left, for the first try at a proof and for one that is likely to succeed.
const QUICK_PROOF_SHARE: f64 = 0.02;
const PROOF_SHARE: f64 = 0.6;
/// A proof is likely with up to 2 to this power of boards, or with a gap of up to so many moves, and
/// two more for each doubling of a second.
const PROVABLE_LOG_BOARDS: f64 = 33.0;
const CLOSABLE_GAP: f64 = 16.0;
const FIRST_WIDTH: usize = 64;
/// How often the tiles are matched afresh on a board of up to so many cells. One pass over a larger
/// one needs all the time.
const STAGES: u32 = 6;
const MOST_STAGED_CELLS: usize = 400;

pub(super) fn solve(task: Task, goal: &LooseGoal) -> Outcome {
    let began = task.budget.elapsed();
    let time = task.budget.time.unwrap_or(began + DEFAULT_TIME);
    let standing = Standing::new(task);
    if let Some(best) = task.best {
        standing.offer(best.to_vec());
    }
    if goal.size.is_track() {
        standing.offer(goal.along_track(task.start).expect("the board is solvable"));
        standing.prove(time.saturating_sub(began));
        return standing.outcome(None);
    }
    let arrangement = matching::arrangement(goal, task.start);
    let mut grid = Grid::new(task.start, &arrangement);
    let (first, _lease) = match first_solution(task, grid.clone()) {
        Ok(found) => found,
        Err(stop) => return standing.outcome(Some(stop)),
    };
    standing.offer(trimmed(task, first));
    let reserve = task.budget.elapsed() - began + time.saturating_sub(began).mul_f64(MARGIN);
    let deadline = time.saturating_sub(reserve);
    grid.stand_ins = StandIns::new(goal, &arrangement, &grid).map(Arc::new);
    if grid.stand_ins.is_some()
        && standing.goes_on(deadline) == Ok(true)
        && let Ok((second, _lease)) = first_solution(task, grid)
    {
        standing.offer(trimmed(task, second));
    }
    let search = Search { task, goal, standing, deadline, has_tried: false.into() };
    let stop = search.improve(Errands::new(goal, task.start, &arrangement)).err();
    search.standing.outcome(stop)
}

/// `moves` up to the first board that meets the goal.
fn trimmed(task: Task, mut moves: Vec<Move>) -> Vec<Move> {
    let Some(goal) = task.goal.loose() else { return moves };
    let (mut board, mut played) = (task.start.clone(), 0);
    let mut unmet = goal.unmet(board.tiles()) as u32;
    while unmet > 0 {
        let to = board.blank();
        let tile = board.slide(moves[played]).expect("the moves are legal");
        (unmet, played) = (goal.unmet_after(unmet, tile.into(), board.blank(), to), played + 1);
    }
    moves.truncate(played);
    moves
}

struct Search<'a> {
    task: Task<'a>,
    goal: &'a LooseGoal,
    standing: Standing<'a>,
    /// By the budget's clock.
    deadline: Duration,
    has_tried: Cell<bool>,
}

impl Search<'_> {
    fn improve(&self, errands: Option<Errands>) -> Result<(), Stop> {
        let Self { task, ref standing, deadline, .. } = *self;
        self.prove(QUICK_PROOF_SHARE)?;
        if let Some(errands) = errands.as_ref().filter(|_| standing.gap() > 0) {
            errands.run(FIRST_WIDTH, task, standing, deadline)?;
        }
        self.prove_if_likely()?;
        match &errands {
            Some(errands) => self.widen(errands)?,
            None => self.match_in_stages()?,
        }
        self.prove(1.0)
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_sub(self.task.budget.elapsed())
    }

    fn goes_on(&self) -> Result<bool, Stop> {
        self.standing.goes_on(self.deadline)
    }

    fn prove(&self, share: f64) -> Result<(), Stop> {
        if self.goes_on()? && self.standing.is_near() {
            self.standing.prove(self.time_left().mul_f64(share));
        }
        Ok(())
    }

    /// Gives a proof its large share of the time, once.
    fn prove_if_likely(&self) -> Result<(), Stop> {
        let closable = CLOSABLE_GAP + 2.0 * self.time_left().as_secs_f64().log2().max(0.0);
        let is_likely =
            self.goal.log_boards() <= PROVABLE_LOG_BOARDS || self.standing.gap() as f64 <= closable;
        if is_likely && !self.has_tried.replace(true) { self.prove(PROOF_SHARE) } else { Ok(()) }
    }

    /// Runs ever wider beams, the last of which takes most of the time.
    fn widen(&self, errands: &Errands) -> Result<(), Stop> {
        let mut width = 2 * FIRST_WIDTH;
        while self.goes_on()? {
            let before = self.time_left();
            match errands.run(width, self.task, &self.standing, self.deadline) {
                Err(Stop::Memory) => break,
                result => result?,
            }
            let taken = before - self.time_left();
            self.prove_if_likely()?;
            let affordable = 0.7 * self.time_left().div_duration_f64(taken);
            // A beam that is as wide as the puzzle can't do better.
            if affordable < 1.2 || (width as f64).log2() > self.goal.log_boards().min(24.0) {
                break;
            }
            width = (width as f64 * if affordable < 8.0 { affordable } else { 4.0 }) as usize;
        }
        Ok(())
    }

    /// Solves for one matching, and then for a fresh one from further along the best solution,
    /// since alike tiles have by then passed each other's homes.
    fn match_in_stages(&self) -> Result<(), Stop> {
        let Self { task, goal, ref standing, .. } = *self;
        let stages = if goal.size.cells() <= MOST_STAGED_CELLS { STAGES } else { 1 };
        let mut kept = 0;
        for stages_left in (1..=stages).rev() {
            if !self.goes_on()? {
                break;
            }
            let (opening, mut start) = (standing.opening(kept), task.start.clone());
            opening.iter().for_each(|&step| _ = start.slide(step));
            let matched = FittedGoal::from(&matching::arrangement(goal, &start));
            let part =
                Task { start: &start, goal: &matched, best: None, focus: Focus::WHOLE, ..task };
            let watcher: &dyn Watcher = &Aside(standing, self.deadline);
            let (time, memory) = (self.time_left() / stages_left, task.budget.memory);
            let outcome = task
                .budget
                .lend(time, memory, watcher, |budget| super::solve(Task { budget, ..part }));
            standing.count(outcome.nodes, self.deadline);
            if let Some(mut moves) = outcome.moves {
                moves.splice(..0, opening);
                standing.offer(trimmed(task, moves));
            }
            self.prove_if_likely()?;
            kept += standing.slides().saturating_sub(kept) / 4;
        }
        Ok(())
    }
}

/// Follows the search for one matching, whose bounds and lengths aren't the goal's.
struct Aside<'a>(&'a Standing<'a>, Duration);

impl Watcher for Aside<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }

    fn progress(&self, _: &crate::Progress) {
        self.0.count(0, self.1);
    }

    fn warning(&self, message: &str) {
        self.0.warning(message);
    }
}
