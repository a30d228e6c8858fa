//! Runs round after round, and between them changes tables and saves.

use std::path::Path;
use std::sync::OnceLock;

use super::checkpoint::{self, Saving};
use super::deepening::Deepening;
use super::explorer::{ALL_MOVES, Branch, Explorer, Method, Mission};
use super::plain::PlainExplorer;
use super::round::{End, NODES_ALONE, Round};
use super::scout::Scout;
use crate::request::Stop;
use crate::search::textbook::heuristic::Estimator;
use crate::search::{Outcome, Task};
use crate::tables::ladder::{Ladder, Plan};
use crate::{Error, Heuristic, Move, Progress};

/// About how many times fewer nodes the next rung needs. It only steadies the progress bar.
const GAIN_PER_RUNG: u64 = 3;
/// A search that has tables but no memory to use them tries again after this many nodes.
const NODES_BEFORE_RETRY: u64 = 1 << 20;
/// A round that takes longer than this for each node, and for 100 more, was kept off the processor.
const SLOWEST_NODE_SECONDS: f64 = 1e-6;

pub(super) struct Search<'a, M: Method> {
    task: Task<'a>,
    ladder: Ladder<'a, M::Plan>,
    /// The height of the rung in use, and how it sees the start.
    tables: Option<(usize, M)>,
    plain: OnceLock<M::Plain>,
    pub state: Deepening,
    first_moves: u8,
    pub scout: Scout,
    pub saving: Option<Saving<'a>>,
    /// See [`Mission::scalar`].
    pub scalar: bool,
}

/// What one stretch of a round came to.
struct Stretch {
    end: End,
    nodes: u64,
    /// The rung to climb to.
    wanted: Option<usize>,
}

impl<'a, M: Method> Search<'a, M> {
    /// Searches until it has a shortest solution or meets a limit. It resumes from `file` if that
    /// exists, and saves to it as it goes.
    pub fn run(task: Task<'a>, file: Option<&'a Path>) -> Result<Outcome, Error> {
        let saved = file.map(|file| checkpoint::read(file, task)).transpose()?.flatten();
        let mut saved = saved.unwrap_or_default();
        if saved.numbering.take().is_some() {
            // The branches are those of one numbering alone.
            saved.start_round(saved.bound, ALL_MOVES);
        }
        let search = match Self::new(task, saved, file.map(|file| Saving::new(file, task))) {
            Ok(search) => search,
            Err(stop) => return Ok(Outcome { stop: Some(stop), ..Outcome::default() }),
        };
        if let Some(file) = file {
            // Better to fail now than after hours.
            checkpoint::write(file, task, &search.state)?;
        }
        Ok(search.finish())
    }

    pub fn new(task: Task<'a>, state: Deepening, saving: Option<Saving<'a>>) -> Result<Self, Stop> {
        let mut search = Self {
            task,
            ladder: Ladder::of(task.goal, task.store, task.budget)?,
            tables: None,
            plain: OnceLock::new(),
            first_moves: M::first_moves(task) & !task.focus.barred,
            scout: Self::scout(task, state.bound),
            state,
            saving,
            scalar: false,
        };
        search.adopt_tables();
        if search.tables.is_none() {
            let plain = search.plain();
            search.raise_bound(plain.value(&plain.start(task.start)) as usize);
        }
        search.raise_bound(task.focus.least);
        Ok(search)
    }

    fn plain(&self) -> &M::Plain {
        self.plain.get_or_init(|| M::plain(self.task.goal))
    }

    fn next_bound(task: Task, bound: usize) -> usize {
        bound + task.goal.length_step(M::METRIC)
    }

    /// The task's best solution, if it has at most `length` moves.
    fn best_within(task: Task<'a>, length: usize) -> Option<&'a [Move]> {
        task.best.filter(|best| M::METRIC.length(best) <= length)
    }

    /// A scout for the round to `bound`. It stays home if the next round's solution is known, or
    /// isn't wanted.
    fn scout(task: Task<'a>, bound: usize) -> Scout {
        let next = Self::next_bound(task, bound);
        if Self::best_within(task, next).is_some() || next > task.focus.most {
            Scout::default()
        } else {
            Scout::new(bound)
        }
    }

    fn raise_bound(&mut self, estimate: usize) {
        if estimate > self.state.bound {
            let estimate = self.task.goal.next_length(self.task.start, estimate, M::METRIC);
            self.state.start_round(estimate, self.first_moves);
            self.scout = Self::scout(self.task, estimate);
        }
    }

    fn has_better_tables(&self) -> bool {
        self.ladder.height() > self.tables.as_ref().map(|(height, _)| *height)
    }

    /// Changes to the best tables in memory, whichever thread prepared them.
    fn adopt_tables(&mut self) {
        let Some(rung) = self.has_better_tables().then(|| self.ladder.current()).flatten() else {
            return;
        };
        let (height, method) = (rung.height, M::new(self.task, rung));
        self.state.rounds = self.state.rounds.map(|nodes| nodes / GAIN_PER_RUNG);
        self.raise_bound(method.estimate());
        self.tables = Some((height, method));
    }

    pub fn finish(mut self) -> Outcome {
        let result = self.deepen();
        self.ladder.record(0.0, 1);
        if let Ok(Some(solution)) = &result {
            self.state.keep_only(solution);
        }
        self.save();
        let Deepening { bound: lower_bound, nodes, .. } = self.state;
        Outcome {
            stop: result.as_ref().err().copied(),
            moves: result.ok().flatten(),
            lower_bound,
            nodes,
        }
    }

    /// A shortest solution, or `None` if the task's focus ends before its length.
    pub fn deepen(&mut self) -> Result<Option<Vec<Move>>, Stop> {
        let task = self.task;
        if task.goal.is_met(task.start) {
            return Ok(Some(Vec::new()));
        }
        if let Some(moves) = self.state.solution(task) {
            return Ok(Some(moves));
        }
        if task.options.heuristic == Heuristic::Patterns {
            let _held = self.ladder.modest()?;
            self.adopt_tables();
        }
        loop {
            if let Some(best) = Self::best_within(task, self.state.bound) {
                return Ok(Some(best.to_vec()));
            }
            if self.state.bound > task.focus.most {
                return Ok(None);
            }
            let (end, wanted) = self.run_round();
            match end {
                End::Solved(moves) => return Ok(Some(moves)),
                End::Stopped(stop) => return Err(stop),
                End::Exhausted => {
                    let scouted = std::mem::take(&mut self.scout).into_solution();
                    self.raise_bound(Self::next_bound(task, self.state.bound));
                    let bound = self.state.bound;
                    if let Some(moves) = scouted.filter(|moves| M::METRIC.length(moves) == bound) {
                        return Ok(Some(moves));
                    }
                }
                End::Paused => self.save(),
            }
            self.change_tables(wanted)?;
        }
    }

    /// Climbs to the `wanted` rung, if it is still needed, and adopts the best in memory.
    fn change_tables(&mut self, wanted: Option<usize>) -> Result<(), Stop> {
        let wanted = wanted.filter(|_| Self::best_within(self.task, self.state.bound).is_none());
        let climbed = wanted.map(|height| {
            self.tables = None;
            self.ladder.climb(height)
        });
        match climbed {
            // If there is no room for the tables, the search goes on without them.
            None | Some(Ok(_) | Err(Stop::Memory)) => self.adopt_tables(),
            Some(Err(stop)) => return Err(stop),
        }
        Ok(())
    }

    fn save(&mut self) {
        if let Some(saving) = &mut self.saving {
            saving.save(&self.state);
        }
    }

    /// Searches on until the round ends or pauses. Also returns the rung to climb to, if any.
    pub fn run_round(&mut self) -> (End, Option<usize>) {
        let mut branches = std::mem::take(&mut self.state.branches);
        let Stretch { end, nodes, wanted } = self.explore(&mut branches);
        self.state.branches = branches;
        self.state.nodes += nodes;
        self.state.rounds[2] += nodes;
        (end, wanted)
    }

    /// Runs the round with the tables if it can, and else without.
    fn explore(&self, branches: &mut Vec<Branch>) -> Stretch {
        let Self { task, ref scout, scalar, state: Deepening { bound, .. }, .. } = *self;
        let mission = Mission { task, bound, scout, scalar };
        let tables = self.tables.as_ref().filter(|(_, method)| method.fits(bound));
        if let Some(explorer) = tables.and_then(|(_, method)| method.explorer(mission)) {
            return self.supervise(explorer, branches, u64::MAX);
        }
        let most_nodes = if tables.is_some() { NODES_BEFORE_RETRY } else { u64::MAX };
        self.supervise(PlainExplorer::<M, _>::new(mission, self.plain()), branches, most_nodes)
    }

    /// Runs the round while it watches the limits, the progress, the ladder and the time to save.
    fn supervise(
        &self,
        explorer: impl Explorer,
        branches: &mut Vec<Branch>,
        most_nodes: u64,
    ) -> Stretch {
        let budget = self.task.budget;
        let (started, expected) = (budget.elapsed(), self.state.expected_nodes());
        let seconds = |nodes| {
            let threads = if nodes > NODES_ALONE { budget.threads } else { 1 };
            let passed = (budget.elapsed() - started).as_secs_f64() * threads as f64;
            passed.min((nodes + 100) as f64 * SLOWEST_NODE_SECONDS)
        };
        let wanted = OnceLock::new();
        let interrupt = |nodes: u64| {
            if let Err(stop) = budget.check() {
                return Some(End::Stopped(stop));
            }
            let done = (self.state.rounds[2] + nodes) as f64;
            budget.report(|| Progress {
                fraction: (expected > 0.0).then(|| (done / expected).min(0.99)),
                lower_bound: self.state.bound,
                nodes: self.state.nodes + nodes,
                ..Progress::default()
            });
            // This round may end early, and better tables save only part of what is left.
            let ahead = (expected - done).max(0.0) / 2.0 / nodes.max(10_000) as f64;
            let ahead = if M::Plan::IS_FORESEEABLE { ahead } else { 0.0 };
            if let Some(height) = self.ladder.review(seconds(nodes) * (1.0 + ahead)) {
                let _ = wanted.set(height);
            }
            let save_is_due = self.saving.is_some_and(|saving| saving.is_due());
            let may_do_better =
                wanted.get().is_some() || self.has_better_tables() || nodes >= most_nodes;
            (save_is_due || may_do_better).then_some(End::Paused)
        };
        let keep_when_stopped = self.saving.is_some();
        let round = Round { threads: budget.threads, keep_when_stopped, interrupt: &interrupt };
        let (end, nodes) = round.run(explorer, branches);
        self.ladder.record(seconds(nodes), 0);
        Stretch { end, nodes, wanted: wanted.into_inner() }
    }
}
