//! The anytime search: a first solution at once, then shorter ones until the time is up or one is
//! proved shortest. `docs/big-boards.md` describes the method.

mod aims;
mod beam;
mod children;
mod grid;
mod lines;
mod loose;
mod pace;
mod pass;
pub(crate) mod rating;
mod room;
mod scene;
mod settling;
mod sorter;
mod standing;
#[cfg(test)]
mod tests;
mod window;

use std::time::Duration;

use grid::Grid;
use pace::{Allowance, Pace, seconds_a_level};
use parlour_base::ledger::Lease;
use parlour_base::threads::in_parallel;
use room::Room;
use standing::Standing;

use super::{Outcome, Task};

use crate::request::Stop;
use crate::{Metric, Move};

const DEFAULT_TIME: Duration = Duration::from_millis(2500);
/// A first solution is completed whatever the limits say while it has no more moves than this.
const TRIFLING_MOVES: usize = 100_000;
/// About the most moves that placing one line takes, for each cell of the board.
const MOST_MOVES_A_CELL: usize = 8;
/// A pass beside others should have this much memory for its beams.
const BEAM_BYTES: u64 = 8 << 20;
/// The widths of the passes that come before the main one, to have something good early.
const EARLY_WIDTHS: [usize; 6] = [4, 64, 1 << 10, 1 << 13, 1 << 16, 1 << 19];
/// Shares of the time left: for an early pass at most, and for the first and second try at a proof.
const EARLY_SHARE: f64 = 0.08;
const QUICK_PROOF_SHARE: f64 = 0.01;
const PROOF_SHARE: f64 = 0.4;
/// The share of the time that is kept for freeing memory and answering.
const MARGIN: f64 = 0.02;
/// Passes side by side differ only by luck, which more than this many hardly improve on.
const MOST_THREADS: usize = 16;
/// The most moves that a later pass takes back and tries again.
const LONGEST_ENDING: usize = 600;

/// Returns the shortest solution that it finds within the budget's time, or else a default time.
pub(crate) fn solve(task: Task) -> Outcome {
    if let Some(goal) = task.goal.loose() {
        return loose::solve(task, goal);
    }
    let began = task.budget.elapsed();
    let time = task.budget.time.unwrap_or(began + DEFAULT_TIME);
    let standing = Standing::new(task);
    let direction = Direction::of(task);
    let grid = match direction {
        Direction::Forward => Grid::new(task.start, task.goal.arrangement()),
        Direction::Backward => Grid::new(task.goal.arrangement(), task.start),
    };
    let (first, best_lease) = match first_solution(task, grid.clone()) {
        Ok(found) => found,
        Err(stop) => return standing.outcome(Some(stop)),
    };
    standing.offer(direction.turn(first));
    if let Some(best) = task.best {
        standing.offer(best.to_vec());
    }
    // A pass that is cut short ends as the first solution did, and may take as long over it.
    let reserve = task.budget.elapsed() - began + time.saturating_sub(began).mul_f64(MARGIN);
    let deadline = time.saturating_sub(reserve);
    let search = Search { task, standing, direction, grid, deadline, best_lease };
    let stop = search.improve().err();
    search.standing.outcome(stop)
}

/// Whether passes go from the start to the goal, or the other way.
#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// A beam's last moves are its hardest, and they are easier with room all round the blank.
    fn of(task: Task) -> Self {
        let (width, height) = (task.start.size().width(), task.start.size().height());
        let off_centre = |blank: usize| {
            (2 * (blank % width) + 1).abs_diff(width) + (2 * (blank / width) + 1).abs_diff(height)
        };
        if off_centre(task.start.blank()) < off_centre(task.goal.blank()) {
            Self::Backward
        } else {
            Self::Forward
        }
    }

    /// Turns a pass's moves into a solution's, or a solution's into a pass's.
    fn turn(self, mut moves: Vec<Move>) -> Vec<Move> {
        if let Self::Backward = self {
            moves.reverse();
            moves.iter_mut().for_each(|step| *step = step.opposite());
        }
        moves
    }
}

/// With the lease for its moves.
fn first_solution(task: Task, mut grid: Grid) -> Result<(Vec<Move>, Lease), Stop> {
    let (budget, cells) = (task.budget, task.start.size().cells());
    let mut lease = budget.empty_lease();
    let mut make_room = |moves: &mut Vec<Move>| {
        budget.resize(&mut lease, moves.len() as u64)?;
        // Left to double by itself, the list could pass a limit on the address space.
        let next_line = MOST_MOVES_A_CELL * cells;
        if moves.capacity() < moves.len() + next_line {
            moves.try_reserve_exact(next_line + moves.len() / 8).map_err(|_| Stop::Memory)?;
        }
        budget.check()
    };
    let mut verdict = Ok(());
    grid.close_in();
    lines::finish(&mut grid, |grid| {
        if grid.moves.len() > TRIFLING_MOVES {
            verdict = make_room(&mut grid.moves);
        }
        verdict.is_ok()
    });
    verdict.map(|()| (grid.moves, lease))
}

struct Search<'a> {
    task: Task<'a>,
    standing: Standing<'a>,
    direction: Direction,
    /// Where passes start.
    grid: Grid,
    /// By the budget's clock.
    deadline: Duration,
    /// For the moves of the first solution, and so of any shorter one.
    best_lease: Lease,
}

impl Search<'_> {
    /// Succeeds once the best solution is proved shortest.
    fn improve(&self) -> Result<(), Stop> {
        let metric = self.task.options.metric;
        if self.goes_on()? && self.standing.is_near() {
            self.standing.prove(self.time_left().mul_f64(QUICK_PROOF_SHARE));
        }
        let levels = pass::expected_levels(&self.grid, metric);
        let mut has_tried = false;
        for width in EARLY_WIDTHS {
            let is_cheap = levels * seconds_a_level(metric, width)
                < EARLY_SHARE * self.time_left().as_secs_f64();
            if is_cheap && self.goes_on()? {
                self.passes(1, width, 0)?;
            }
            if !has_tried && self.goes_on()? && self.is_proof_likely() {
                has_tried = true;
                self.standing.prove(self.time_left().mul_f64(PROOF_SHARE));
            }
        }
        let mut round = 0;
        while self.goes_on()? {
            self.passes(self.task.budget.threads.min(MOST_THREADS), usize::MAX, round)?;
            round += 1;
        }
        Ok(())
    }

    /// The moves of the best solution that the passes of `round` keep.
    ///
    /// The time that the main pass leaves is enough for a wide beam on a short ending only. If
    /// memory was its limit then much is left, and every fourth round starts afresh.
    fn opening(&self, round: usize) -> Vec<Move> {
        if round == 0 || round.is_multiple_of(4) && self.time_left() > self.deadline / 4 {
            return Vec::new();
        }
        let mut moves = self.direction.turn(self.standing.best());
        let ending = moves.len() / [2, 2, 3, 4][round % 4];
        moves.truncate(moves.len() - ending.min(LONGEST_ENDING));
        moves
    }

    /// Whether a shorter solution may exist. Fails if so and there is no time to look for it.
    fn goes_on(&self) -> Result<bool, Stop> {
        self.standing.goes_on(self.deadline)
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_sub(self.task.budget.elapsed())
    }

    /// A proof's work grows exponentially with the gap that it must close.
    fn is_proof_likely(&self) -> bool {
        let doublings = self.time_left().as_secs_f64().log2().max(0.0);
        let closable = match self.task.options.metric {
            Metric::Single => 14.0 + 1.5 * doublings,
            Metric::Multi => 10.0 + 0.5 * doublings,
        };
        self.task.start.size().cells() <= 16 || self.standing.gap() as f64 <= closable
    }

    /// Leases the moves of up to `threads` passes, and returns how many that is. If other searches
    /// leave no room for one, it waits.
    fn lease_passes(&self, threads: usize) -> Result<(u64, Lease), Stop> {
        let (budget, best) = (self.task.budget, self.best_lease.bytes());
        // A pass has moves of its own as they grow, and a copy of the opening.
        let (each, mut lease) = (2 * best, budget.empty_lease());
        loop {
            let share = budget.share();
            let most = (share.saturating_sub(best) / (each + BEAM_BYTES)).clamp(1, threads as u64);
            let leased =
                (1..=most).rev().find(|passes| budget.try_resize(&mut lease, passes * each));
            match leased {
                Some(passes) => return Ok((passes, lease)),
                None if share == budget.memory || best + each > budget.memory => {
                    return Err(Stop::Memory);
                }
                None => self.goes_on().and_then(|_| budget.wait_briefly())?,
            }
        }
    }

    /// Runs up to `threads` passes side by side, each of which starts with the round's opening.
    fn passes(&self, threads: usize, width: usize, round: usize) -> Result<(), Stop> {
        let Task { budget, options, .. } = self.task;
        let (threads, lease) = self.lease_passes(threads)?;
        let (opening, allowance) =
            (self.opening(round), Allowance { deadline: self.deadline, width });
        in_parallel(threads as usize, |thread| {
            let on_check = |nodes| self.standing.count(nodes, self.deadline);
            let room = Room::new(budget, threads, self.best_lease.bytes() + lease.bytes());
            let mut pace = Pace::new(options.metric, budget, allowance, room, &on_check);
            let mut grid = self.grid.clone();
            grid.play(&opening);
            let tilt = tilt(round * threads as usize + thread);
            pass::solve(&mut grid, &mut pace, self.standing.length(), tilt);
            pace.check();
            self.standing.offer(self.direction.turn(grid.moves));
        });
        Ok(())
    }
}

/// 1 for the first pass, and then factors spread evenly from a half to two.
fn tilt(pass: usize) -> f32 {
    const GOLDEN_RATIO: f32 = 0.618_034;
    (2.0 * (0.5 + pass as f32 * GOLDEN_RATIO).fract() - 1.0).exp2()
}
