//! Runs round after round, and between them changes tables and saves.

mod both_ends;

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use super::checkpoint::{self, Saving};
use super::deepening::{Deepening, MOST_GROWTH};
use super::explorer::{Branch, Method, Mission};
use super::meeting::{Meeting, Planner};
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
    /// When, by the budget's clock, to leave off with the branches kept.
    pub pause_at: Option<Duration>,
    pub planner: Planner<'a>,
    /// Whether the round in hand has been planned, and its filter if the plan has one.
    is_planned: bool,
    meeting: Option<Meeting>,
    /// The nodes since the tables last changed.
    nodes_with_tables: u64,
    /// The bound of a round that an earlier search began. Its counts hold for the tables to come.
    resumed_bound: Option<usize>,
    /// Whether that round was part way through from the goal.
    resumed_backward: bool,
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
        let saved = checkpoint::read_whole(file, task)?;
        let search = match Self::resume(task, saved, file.map(|file| Saving::new(file, task))) {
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
            scout: Self::scout(task, &state),
            state,
            saving,
            scalar: false,
            pause_at: None,
            planner: Planner::new(task),
            is_planned: false,
            meeting: None,
            nodes_with_tables: 0,
            resumed_bound: None,
            resumed_backward: false,
        };
        search.adopt_tables();
        if search.tables.is_none() {
            let plain = search.plain();
            search.raise_bound(plain.value(&plain.start(task.start)) as usize);
        }
        search.raise_bound(task.focus.least);
        Ok(search)
    }

    /// Goes on from a `state` that was saved, or from nothing.
    pub fn resume(
        task: Task<'a>,
        state: Deepening,
        saving: Option<Saving<'a>>,
    ) -> Result<Self, Stop> {
        let resumed_bound = (state.nodes > 0).then_some(state.bound);
        let resumed_backward = state.backward && !state.is_fresh();
        Ok(Self { resumed_bound, resumed_backward, ..Self::new(task, state, saving)? })
    }

    fn is_resumed(&self) -> bool {
        self.resumed_bound == Some(self.state.bound)
    }

    fn plain(&self) -> &M::Plain {
        self.plain.get_or_init(|| M::plain(self.task.goal))
    }

    fn next_bound(task: Task, bound: usize) -> usize {
        bound + task.goal.length_step(M::METRIC)
    }

    /// A known solution of at most `length` moves.
    fn best_within<'s>(task: Task<'s>, state: &'s Deepening, length: usize) -> Option<&'s [Move]> {
        let mut known = task.best.into_iter().chain(state.best.as_deref());
        known.find(|best| M::METRIC.length(best) <= length)
    }

    /// A solution that the bound has reached.
    pub fn proved(&self) -> Option<&[Move]> {
        Self::best_within(self.task, &self.state, self.state.bound)
    }

    /// Whether the round in hand is needed.
    pub fn is_open(&self) -> bool {
        self.proved().is_none() && self.state.bound <= self.task.focus.most
    }

    /// A scout for the round in hand. It stays home if the next round's solution is known, or
    /// isn't wanted.
    fn scout(task: Task, state: &Deepening) -> Scout {
        let next = Self::next_bound(task, state.bound);
        if Self::best_within(task, state, next).is_some() || next > task.focus.most {
            Scout::default()
        } else {
            Scout::new(state.bound)
        }
    }

    fn raise_bound(&mut self, estimate: usize) {
        if estimate > self.state.bound {
            let estimate = self.task.goal.next_length(self.task.start, estimate, M::METRIC);
            self.state.start_round(estimate, self.first_moves);
            self.scout = Self::scout(self.task, &self.state);
            self.meeting = None;
            if std::mem::take(&mut self.is_planned) {
                self.planner.pace.stop(self.task.budget, self.state.nodes);
            }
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
        if std::mem::take(&mut self.nodes_with_tables) > 0 && !self.is_resumed() {
            self.state.rounds = self.state.rounds.map(|nodes| nodes / GAIN_PER_RUNG);
        }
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
        self.deepen_until(f64::INFINITY)?;
        Ok(self.proved().map(<[Move]>::to_vec))
    }

    /// Runs rounds while they are needed. Returns true if it left off before that, at
    /// [`Self::pause_at`] or at a round that promises so many `nodes`.
    pub fn deepen_until(&mut self, nodes: f64) -> Result<bool, Stop> {
        while self.is_open() && self.nodes_at_stake() < nodes {
            self.prepare_round()?;
            if !self.is_open() {
                break;
            }
            // A round that proves long pauses now and then, in case it has earned something.
            let earning = if Self::MEETS { self.planner.least_nodes.min(nodes) } else { nodes };
            let most_nodes = ((earning / MOST_GROWTH) as u64).max(self.nodes_with_tables);
            let (end, wanted) = self.run_round(if self.is_planned { u64::MAX } else { most_nodes });
            match end {
                End::Solved(moves) => self.state.offer(&moves, M::METRIC),
                End::Stopped(Stop::Memory) if self.meeting.is_some() => self.give_up_meeting()?,
                End::Stopped(stop) => return Err(stop),
                End::Exhausted => self.raise_bound(Self::next_bound(self.task, self.state.bound)),
                End::Paused => self.save(),
            }
            if self.proved().is_none() {
                self.change_tables(wanted)?;
            }
            if self.is_time_to_pause() {
                break;
            }
        }
        Ok(self.is_open())
    }

    fn is_time_to_pause(&self) -> bool {
        self.pause_at.is_some_and(|time| self.task.budget.elapsed() >= time)
    }

    /// Climbs to the `wanted` rung, and adopts the best in memory.
    fn change_tables(&mut self, wanted: Option<usize>) -> Result<(), Stop> {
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

    /// Searches on until the round ends or pauses, which it does after `most_nodes` at the latest.
    /// Also returns the rung to climb to, if any.
    pub fn run_round(&mut self, most_nodes: u64) -> (End, Option<usize>) {
        let mut branches = std::mem::take(&mut self.state.branches);
        let Stretch { end, nodes, wanted } = self.explore(&mut branches, most_nodes);
        self.state.branches = branches;
        self.state.nodes += nodes;
        self.state.rounds[2] += nodes;
        self.nodes_with_tables += nodes;
        if let Some(solution) = self.scout.solution() {
            self.state.offer(solution, M::METRIC);
        }
        (end, wanted)
    }

    /// Runs the round from both ends, or else with the goal's tables, or else with none.
    fn explore(&self, branches: &mut Vec<Branch>, most_nodes: u64) -> Stretch {
        let Self { task, ref scout, scalar, state: Deepening { bound, backward, .. }, .. } = *self;
        if Self::MEETS
            && let Some(meeting) = &self.meeting
        {
            assert!(meeting.proves(bound, backward), "a filter holds for one round only");
            return self
                .supervise(most_nodes, |round| meeting.probe(task, scalar, round, branches));
        }
        assert!(!backward, "only a meeting searches from the goal");
        let mission = Mission { task, bound, scout, scalar };
        let tables = self.tables.as_ref().filter(|(_, method)| method.fits(bound));
        if let Some(explorer) = tables.and_then(|(_, method)| method.explorer(mission)) {
            return self.supervise(most_nodes, |round| round.run(explorer, branches));
        }
        let most_nodes = if tables.is_some() { NODES_BEFORE_RETRY } else { most_nodes };
        let explorer = PlainExplorer::<M, _>::new(mission, self.plain());
        self.supervise(most_nodes, |round| round.run(explorer, branches))
    }

    /// Runs the round while it watches the limits, the progress, the ladder and the time to save.
    fn supervise(&self, most_nodes: u64, run: impl FnOnce(Round) -> (End, u64)) -> Stretch {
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
            let so_far = self.state.nodes + nodes;
            budget.report(|| match Self::MEETS && self.is_planned {
                true => self.planner.progress(&self.state, so_far),
                false => Progress {
                    fraction: (expected > 0.0).then(|| (done / expected).min(0.99)),
                    lower_bound: self.state.bound,
                    nodes: so_far,
                    ..Progress::default()
                },
            });
            // This round may end early, and better tables save only part of what is left.
            let ahead = (expected - done).max(0.0) / 2.0 / nodes.max(10_000) as f64;
            let ahead = if M::Plan::IS_FORESEEABLE { ahead } else { 0.0 };
            // A meeting keeps its tables to the end of its round.
            if self.meeting.is_none()
                && let Some(height) = self.ladder.review(seconds(nodes) * (1.0 + ahead))
            {
                let _ = wanted.set(height);
            }
            let save_is_due = self.saving.is_some_and(|saving| saving.is_due());
            let may_do_better =
                wanted.get().is_some() || self.has_better_tables() || nodes >= most_nodes;
            (save_is_due || may_do_better || self.is_time_to_pause()).then_some(End::Paused)
        };
        let keep_when_stopped = self.saving.is_some();
        let round = Round { threads: budget.threads, keep_when_stopped, interrupt: &interrupt };
        let (end, nodes) = run(round);
        self.ladder.record(seconds(nodes), 0);
        Stretch { end, nodes, wanted: wanted.into_inner() }
    }
}
