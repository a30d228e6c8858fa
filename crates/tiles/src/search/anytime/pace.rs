//! Sets a beam's width from level to level, so that a pass ends when its time does.

use std::time::Duration;

use super::room::Room;
use crate::Metric;
use crate::request::Budget;

const NARROWEST: usize = 4;
/// No time is held back from a beam this narrow: it would lose more than later stages gain.
const LEAN: usize = 16;
/// Keeps the origins of a level's children within 32 bits.
const WIDEST: usize = 1 << 24;
const BOARDS_BETWEEN_CHECKS: usize = 4096;
/// The time of a board is averaged over about this many.
const BOARDS_AVERAGED: f64 = 300e3;
/// Early levels get more than an even share: they decide more, and late ones may overrun.
const EAGERNESS: f64 = 1.2;
/// An estimate that runs out was too low, so at least this many levels are always expected.
const FEWEST_LEVELS: f64 = 12.0;

/// What a level costs beyond its boards, counted in boards. Mostly it is its share of a window's
/// tables.
const LEVEL_OVERHEAD: usize = 6;

/// A guess of the seconds that a level of `width` takes.
pub(super) fn seconds_a_level(metric: Metric, width: usize) -> f64 {
    (width + LEVEL_OVERHEAD) as f64 * seconds_a_board(metric)
}

/// A guess, until it is measured.
fn seconds_a_board(metric: Metric) -> f64 {
    match metric {
        Metric::Single => 220e-9,
        Metric::Multi => 600e-9,
    }
}

/// What one pass may use.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// By the budget's clock.
    pub deadline: Duration,
    pub width: usize,
}

/// The state of a pass's allowance.
pub(super) struct Pace<'a> {
    pub metric: Metric,
    pub room: Room<'a>,
    budget: &'a Budget<'a>,
    allowance: Allowance,
    /// Is told the nodes generated since it was last called.
    on_check: &'a dyn Fn(u64),
    levels_left: f64,
    /// The part of the time left that those levels should take.
    share: f64,
    seconds_a_board: f64,
    /// When the clock was last read, and the work since.
    checked: Duration,
    boards: usize,
    nodes: u64,
    over: bool,
}

impl<'a> Pace<'a> {
    pub fn new(
        metric: Metric,
        budget: &'a Budget<'a>,
        allowance: Allowance,
        room: Room<'a>,
        on_check: &'a dyn Fn(u64),
    ) -> Self {
        Self {
            metric,
            room,
            budget,
            allowance,
            on_check,
            levels_left: FEWEST_LEVELS,
            share: 1.0,
            seconds_a_board: seconds_a_board(metric),
            checked: budget.elapsed(),
            boards: 0,
            nodes: 0,
            over: false,
        }
    }

    /// Sets the estimate of the levels that the rest of the pass will take, and plans to fit them
    /// in a `share` of the time.
    pub fn expect(&mut self, levels: f64, share: f64) {
        (self.levels_left, self.share) = (levels.max(FEWEST_LEVELS), share);
    }

    /// The width that there is time for.
    pub fn affordable(&self) -> usize {
        self.width_for(self.share).max(self.width_for(1.0).min(LEAN))
    }

    fn width_for(&self, share: f64) -> usize {
        let seconds = share * self.allowance.deadline.saturating_sub(self.checked).as_secs_f64();
        let width = EAGERNESS * seconds / self.seconds_a_board / self.levels_left;
        (width as usize).saturating_sub(LEVEL_OVERHEAD).min(self.allowance.width).min(WIDEST)
    }

    /// Whether there is too little time for even the narrowest beam to go all the way.
    pub fn is_hurried(&self) -> bool {
        self.over || self.affordable() < NARROWEST
    }

    /// Starts a level and returns its width, given the `bytes` that each of its boards needs. The
    /// beam has `held` bytes now, and can't free those of its `history`.
    pub fn next_level(&mut self, bytes: u64, held: u64, history: u64) -> usize {
        self.expect(self.levels_left - 1.0, self.share);
        self.boards += LEVEL_OVERHEAD;
        // Twice over, since vectors hold spare room and a width is met only roughly.
        let needed = self.affordable() as u64 * bytes;
        let granted = self.room.grant(2 * needed + history, held);
        let usable = needed.min(granted.saturating_sub(history.max(granted / 2)));
        ((usable / bytes) as usize).max(NARROWEST)
    }

    /// Counts `boards` expanded into `nodes` children. Returns whether the pass may go on.
    pub fn spend(&mut self, boards: usize, nodes: usize) -> bool {
        self.boards += boards;
        self.nodes += nodes as u64;
        if self.boards >= BOARDS_BETWEEN_CHECKS { self.check() } else { !self.over }
    }

    /// Reads the clock, and returns whether the pass may go on.
    pub fn check(&mut self) -> bool {
        let now = self.budget.elapsed();
        if self.boards > 0 {
            let seconds = now.saturating_sub(self.checked).as_secs_f64();
            let surprise = seconds - self.boards as f64 * self.seconds_a_board;
            self.seconds_a_board += surprise / BOARDS_AVERAGED;
        }
        (self.checked, self.boards) = (now, 0);
        self.room.review();
        (self.on_check)(std::mem::take(&mut self.nodes));
        self.over |= now >= self.allowance.deadline || self.budget.watcher.cancelled();
        !self.over
    }
}
