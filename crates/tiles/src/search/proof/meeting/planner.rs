//! The top rung of the ladder: decides when a search has earned the start's tables, and plans each
//! of its rounds from then on.

use std::time::Duration;

use super::choice::Equipment;
use super::pace::Pace;
use super::sample::{Census, Sampling, Tree};
use super::terms::{Forecast, Room, Trees};
use super::{Ends, Meeting, Terms, filter, hunt};
use crate::Progress;
use crate::request::Stop;
use crate::search::Task;
use crate::search::proof::deepening::Deepening;
use crate::search::proof::explorer::{ALL_MOVES, Branch};
use crate::search::proof::parts::Crew;
use crate::tables::additive;
use crate::tables::ladder::Plan;

/// A node from both ends takes nearly twice as long, and the scout stays home. A shorter round
/// doesn't save enough nodes to make up for that. On seeded scrambles, a third of this or three
/// times as much does nearly as well.
const LEAST_NODES: f64 = 1e8;
/// Up to this many cells even the hardest board takes less time than a second set of tables.
pub(super) const SMALL_CELLS: usize = 16;
/// A sample keeps a board of each drift and depth for this many nodes of its round, within limits.
const NODES_A_WIDTH: f64 = 1e6;
const WIDTHS: (f64, f64) = (32.0, 1000.0);
/// About how many times longer each round is than the last.
const GROWTH: f64 = 6.0;
/// The shares of a round that are spent before it, on a solution that would spare it: by the
/// anytime search, and then by a narrow pass.
const BEAM_SHARE: f64 = 0.06;
const HUNT_SHARE: f64 = 0.08;
/// A quicker beam says nothing of how far the proof has to go, and a slower one does no better.
const BEAM_SECONDS: (f64, f64) = (0.03, 60.0);

/// Plans for one search.
pub(in crate::search::proof) struct Planner<'a> {
    pub(super) task: Task<'a>,
    pub equipment: Option<Equipment>,
    /// The nodes that a round must promise.
    pub least_nodes: f64,
    /// The rounds up to this bound have had their [hunt] for a solution.
    pub hunted: usize,
    /// The parts in which other processes will fill each filter, and the most of those that one
    /// process holds at a time.
    shares: (usize, usize),
    /// When the proof must stop, in seconds on the budget's clock, and whether it is saved then.
    deadline: Option<f64>,
    is_saved: bool,
    pub pace: Pace,
    /// The plan for the round, while its narrow pass runs.
    pending: Option<Forecast>,
    /// The count of nodes at which the round in hand should end, and those of the rounds after it.
    ends_at: f64,
    later: f64,
}

impl<'a> Planner<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let is_small = task.start.size().cells() <= SMALL_CELLS;
        Self {
            task,
            equipment: None,
            least_nodes: if is_small { f64::INFINITY } else { LEAST_NODES },
            hunted: 0,
            shares: (1, 1),
            deadline: task.budget.time.map(|time| time.as_secs_f64()),
            is_saved: task.options.checkpoint.is_some(),
            pace: Pace::new(task.budget.threads),
            pending: None,
            ends_at: 0.0,
            later: 0.0,
        }
    }

    /// Leaves the passes from now on to `crew`.
    pub fn plan_for(&mut self, crew: Crew) {
        self.shares = (crew.threads.max(1), crew.most_threads.max(1));
        (self.deadline, self.is_saved) = (crew.seconds_left, crew.is_saved);
        if self.least_nodes.is_finite() {
            self.least_nodes = self.least_nodes.min(crew.least_nodes);
        }
    }

    /// Fails if it has given its tables up.
    pub fn ends(&self) -> Result<&Ends, Stop> {
        self.equipment.as_ref().map(|equipment| &equipment.ends).ok_or(Stop::Memory)
    }

    /// Lets go of the start's tables, until a round has grown well past `nodes`.
    pub fn give_up(&mut self, nodes: f64) {
        (self.equipment, self.pending, self.ends_at) = (None, None, 0.0);
        self.least_nodes = self.least_nodes.max(2.0 * nodes).max(LEAST_NODES);
    }

    /// The length of the best solution known.
    pub(super) fn best(&self, state: &Deepening) -> Option<usize> {
        self.task.best.into_iter().chain(state.best.as_deref()).map(<[_]>::len).min()
    }

    /// The next pass over the round in hand, which should take about `nodes`: first a narrow one,
    /// and then all that is left. It may turn a round that hasn't begun to run from the goal.
    /// There is none if the round is not worth a plan, or is no longer needed.
    pub fn next_pass(&mut self, state: &mut Deepening, nodes: f64) -> Result<Option<Terms>, Stop> {
        if state.best.is_some() && state.rounds[2] > 0 {
            // The round has been resumed. Short runs that each hunted again would get nowhere.
            self.hunted = self.hunted.max(state.bound);
        }
        let pending = self.pending.take().filter(|plan| plan.terms.bound == state.bound);
        let Some(plan) = pending.map_or_else(|| self.plan(state, nodes), |plan| Ok(Some(plan)))?
        else {
            return Ok(None);
        };
        self.expect(state, &plan);
        if self.hunted < state.bound {
            self.hunted = state.bound;
            let narrow = self.narrow(&plan.terms, state.bound, plan.nodes() * HUNT_SHARE)?;
            self.ends_at += narrow.nodes();
            self.pending = Some(plan);
            return Ok(Some(narrow.terms));
        }
        if plan.terms.backward != state.backward {
            state.start_again(plan.terms.backward, ALL_MOVES);
        }
        Ok(Some(plan.terms))
    }

    fn plan(&mut self, state: &mut Deepening, nodes: f64) -> Result<Option<Forecast>, Stop> {
        self.ends_at = 0.0;
        if nodes < self.least_nodes && self.equipment.is_none() && !state.backward {
            return Ok(None);
        }
        let stake = (!state.backward).then(|| Pace::new(1).seconds(nodes));
        self.equipment = Equipment::earn(self.task, self.equipment.take(), stake)?;
        if !self.ends().is_ok_and(|ends| ends.fit(state.bound)) {
            return Ok(None);
        }
        let mut plan = self.forecast(state, nodes)?;
        if self.hunted < state.bound && self.task.focus.most > state.bound {
            self.expect(state, &plan);
            let share = BEAM_SHARE / self.shares.0 as f64;
            self.sight(state, self.pace.seconds(plan.nodes() * share))?;
        }
        if self.best(state).is_some_and(|best| best <= state.bound) {
            return Ok(None);
        }
        // The best solution is often a round or two too long.
        let stake = plan.cost * GROWTH.powf(f64::from(self.later_rounds(state).min(4)) / 2.0);
        if self.improve_tables(&plan.terms, stake / self.shares.0 as f64)? {
            plan = self.forecast(state, plan.nodes())?;
        }
        Ok(Some(plan))
    }

    /// The rounds after the one in hand, up to the best solution.
    fn later_rounds(&self, state: &Deepening) -> i32 {
        let last = self.best(state).map_or(0, |best| (best - 2).min(self.task.focus.most));
        last.saturating_sub(state.bound) as i32 / 2
    }

    /// Sets the progress bar's end, by the `plan` for the round in hand.
    fn expect(&mut self, state: &Deepening, plan: &Forecast) {
        let growth = (1..=self.later_rounds(state).min(40)).map(|round| GROWTH.powi(round));
        self.ends_at = state.nodes as f64 + plan.nodes();
        self.later = plan.nodes() * growth.sum::<f64>() * (1.0 + BEAM_SHARE + HUNT_SHARE);
    }

    /// Gives the anytime search about `seconds`.
    fn sight(&self, state: &mut Deepening, seconds: f64) -> Result<(), Stop> {
        let (least, most) = BEAM_SECONDS;
        if seconds < least && self.best(state).is_some() {
            return Ok(());
        }
        let seconds = seconds.clamp(least, most).min(self.seconds_left() / 4.0);
        let so_far = self.progress(state, state.nodes);
        hunt::beam(self.task, state, Duration::from_secs_f64(seconds), so_far)
    }

    /// Runs a narrow pass, and offers `state` its solution. Returns whether it found one.
    pub fn run_narrow(
        &mut self,
        state: &mut Deepening,
        terms: &Terms,
        scalar: bool,
    ) -> Result<bool, Stop> {
        self.pace.start(self.task.budget, state.nodes);
        let watch = |nodes| self.watch(state, nodes);
        let (found, nodes) = Meeting::glance(self.task, self.ends()?, terms, scalar, &watch);
        state.nodes += nodes;
        self.pace.stop(self.task.budget, state.nodes);
        Ok(found?.inspect(|moves| state.offer(moves, self.task.options.metric)).is_some())
    }

    pub(super) fn narrow(&self, like: &Terms, bound: usize, nodes: f64) -> Result<Forecast, Stop> {
        let nodes =
            nodes.min(self.seconds_left() / 4.0 / self.pace.seconds(1.0) * self.shares.0 as f64);
        hunt::narrow(self.task, self.ends()?, (like, bound), (nodes, width(nodes)), self.room())
    }

    /// Tries other views, as far as a search of `nodes` repays. Returns whether it did.
    pub(super) fn improve_tables(&mut self, terms: &Terms, nodes: f64) -> Result<bool, Stop> {
        let most = self.seconds_left() * self.task.budget.threads as f64;
        let Some(equipment) = &mut self.equipment else { return Ok(false) };
        equipment.improve(self.task, terms, Pace::new(1).seconds(nodes).min(most))
    }

    fn seconds_left(&self) -> f64 {
        let now = self.task.budget.elapsed().as_secs_f64();
        self.deadline.map_or(1e9, |deadline| (deadline - now).max(0.0))
    }

    /// The memory of the tables and the threads.
    pub(super) fn bytes(&self) -> u64 {
        let stacks =
            (self.task.budget.threads.max(self.shares.1)) as u64 * additive::Plan::SEARCH_BYTES;
        self.equipment.as_ref().map_or(0, Equipment::bytes) + stacks
    }

    fn room(&self) -> Room {
        let (budget, (shares, at_once)) = (self.task.budget, self.shares);
        let free = budget.share().saturating_sub(self.bytes()) / 8 * 7;
        // A part of a filter is copied to be sent, and again when it is merged.
        let bytes = if shares > 1 { free / (3 * at_once as u64) } else { free };
        // No checkpoint keeps a filter, so a run that only filled one would never get any further.
        let is_saved = self.is_saved && self.deadline.is_some();
        let processes = (shares as f64 / budget.threads as f64).max(1.0);
        let filling = self.seconds_left() / 3.0 / self.pace.seconds(1.0) * processes;
        Room {
            bytes: bytes.min(filter::MOST_BYTES),
            copies: shares as f64,
            filling: if is_saved { filling } else { f64::MAX },
        }
    }

    /// The best terms for what is left of the round, from a sample that suits about `nodes`.
    pub(super) fn forecast(&self, state: &Deepening, nodes: f64) -> Result<Forecast, Stop> {
        let (ends, bound, whole) = (self.ends()?, state.bound, [Branch::WHOLE]);
        let sampling = Sampling::Whole { width: width(nodes / self.shares.0 as f64) };
        let tree =
            |backward, branches| Tree { course: ends.course(backward, bound), branches, sampling };
        let left = if state.is_fresh() { &whole } else { &state.branches[..] };
        let trees = [tree(state.backward, left), tree(!state.backward, &whole)];
        let counts = Census::take_each(&trees, self.task.budget)?;
        let (ours, theirs, room) = (&counts[0], &counts[1], self.room());
        let as_it_is =
            Trees { bound, backward: state.backward, filler: theirs, prober: ours, doubt: 0.0 };
        let turned =
            Trees { bound, backward: !state.backward, filler: ours, prober: theirs, doubt: 0.0 };
        let (as_it_is, turned) = (as_it_is.best(room), state.is_fresh().then(|| turned.best(room)));
        // The probing end stops at a solution and is saved, so it is better as the larger one.
        let expected = |plan: &Forecast| plan.cost - plan.probing / 4.0;
        Ok(turned.filter(|turned| expected(turned) < expected(&as_it_is)).unwrap_or(as_it_is))
    }

    /// Reports the progress of a pass that has made `nodes`. Fails if it must stop.
    pub fn watch(&self, state: &Deepening, nodes: u64) -> Result<(), Stop> {
        self.task.budget.report(|| self.progress(state, state.nodes + nodes));
        self.task.budget.check()
    }

    /// How far the whole proof has come, after `nodes` in all.
    pub fn progress(&self, state: &Deepening, nodes: u64) -> Progress {
        // A round that outlasts its forecast is taken to be near its end.
        let left = (self.ends_at - nodes as f64).max(0.02 * nodes as f64) + self.later;
        let left = (self.ends_at > 0.0).then_some(left);
        Progress {
            fraction: left.map(|left| nodes as f64 / (nodes as f64 + left).max(1.0)),
            seconds_left: left.map(|left| self.pace.so_far(self.task.budget, nodes).seconds(left)),
            lower_bound: state.bound,
            length: self.best(state),
            nodes,
            ..Progress::default()
        }
    }
}

fn width(nodes: f64) -> usize {
    (nodes / NODES_A_WIDTH).clamp(WIDTHS.0, WIDTHS.1) as usize
}
