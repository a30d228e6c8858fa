//! One proof in parts, for other processes to search.
//!
//! The work goes in *passes*. One process [leads](lead): it searches until a round is long enough
//! to share, and gives [`Orders`] for a pass over it. If those name a filter, several processes
//! [`fill`] a share each. Then each [`Part`] is [searched](search) for a while, and reports what is
//! left of it. Every such call depends on its arguments alone, so any may be repeated.
//!
//! A part only reports. The [`Tally`] alone raises the bound, once every part of the round is in.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::checkpoint;
use super::deepening::Deepening;
use super::explorer::{ALL_MOVES, Branch, Method};
use super::meeting::{Choice, Equipment, Meeting, Piece, Terms};
use super::round::End;
use super::search::Search;
use super::{Loose, Pushes, Slides};
use crate::request::Stop;
use crate::search::{Focus, Outcome, Task};
use crate::{Error, Metric};

/// Why a call gave no result.
#[derive(Debug)]
pub enum Failure {
    /// A limit or the watcher stopped it.
    Stopped(Stop),
    /// What it was given can't be used.
    Refused(Error),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// The processes that share a proof.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Crew {
    /// The threads of all of them.
    pub threads: usize,
    /// The most that one has.
    pub most_threads: usize,
    /// A round of fewer nodes is left to the leader.
    pub least_nodes: f64,
    /// The seconds until the proof's time limit.
    pub seconds_left: Option<f64>,
    /// Whether the proof has a checkpoint.
    pub is_saved: bool,
}

/// What all the work of one pass shares.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Orders {
    /// The tables of both ends, once the proof has earned them.
    choice: Option<Choice>,
    /// Absent for a pass from the start alone.
    terms: Option<Terms>,
    /// See [`Planner::hunted`](super::meeting::Planner::hunted).
    hunted: usize,
    /// Whether the rounds have come to be long enough to share.
    is_long: bool,
}

impl Orders {
    /// Whether the pass needs a filter.
    pub fn has_filter(&self) -> bool {
        self.terms.is_some()
    }

    fn is_narrow(&self) -> bool {
        self.terms.as_ref().is_some_and(Terms::is_narrow)
    }

    fn meeting(&self) -> Option<(&Choice, &Terms)> {
        self.choice.as_ref().zip(self.terms.as_ref())
    }
}

/// The whole proof between two passes, on its way to the leader or back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standing {
    /// As in a checkpoint, which names the board and the goal, and has a checksum.
    state: String,
    orders: Orders,
}

#[cfg(test)]
impl Standing {
    /// Leaves it to the whole passes to find the solution.
    pub fn without_hunts(mut self) -> Self {
        self.orders.hunted = usize::MAX;
        self
    }
}

/// Some branches of a pass, on their way to be searched or back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    number: u64,
    /// As in a checkpoint. On the way back it holds what is left, the nodes, and any solution.
    state: String,
    /// On the way back, the nodes that the pass's filter took to fill.
    filling: u64,
}

fn decode(text: &str, task: Task) -> Result<Deepening, Error> {
    checkpoint::decode(text, task)
        .map_err(|problem| Error::Internal(format!("a part of a proof {problem}")))
}

/// Calls `$work::<M>`, with the method for the task. Numberings are not shared out.
macro_rules! with_method {
    ($work:ident($task:ident, $($argument:expr),*)) => {
        match ($task.options.metric, $task.goal.is_exact()) {
            (Metric::Single, true) => $work::<Slides>($task, $($argument),*),
            (Metric::Multi, true) => $work::<Pushes>($task, $($argument),*),
            (Metric::Single, false) => $work::<Loose<false>>($task, $($argument),*),
            (Metric::Multi, false) => $work::<Loose<true>>($task, $($argument),*),
        }
    };
}

/// Searches until the proof is done or has a round to share, and then plans the next pass.
pub(crate) fn lead(task: Task, standing: &Standing, crew: Crew) -> Result<Standing, Failure> {
    fn with<M: Method>(
        task: Task,
        state: Deepening,
        last: &Orders,
        crew: Crew,
    ) -> Result<Standing, Stop> {
        let mut search = Search::<M>::resume(task, state, None)?;
        let planner = &mut search.planner;
        planner.equipment = last.choice.as_ref().map(|it| Equipment::of(task, it)).transpose()?;
        planner.hunted = last.hunted;
        let is_long = last.is_long || search.state.backward;
        let mut terms = None;
        if search.deepen_until(if is_long { 0.0 } else { crew.least_nodes })? {
            search.planner.plan_for(crew);
            terms = search.plan_to_share()?;
        }
        let choice = search.planner.equipment.as_ref().map(|equipment| equipment.choice.clone());
        let orders = Orders { choice, terms, hunted: search.planner.hunted, is_long: true };
        Ok(Standing { state: checkpoint::encode(task, &search.state), orders })
    }
    Ok(with_method!(with(task, decode(&standing.state, task)?, &standing.orders, crew))?)
}

/// Fills one of `count` shares of the filter for `orders`.
pub(crate) fn fill(
    task: Task,
    orders: &Orders,
    index: u32,
    count: u32,
) -> Result<(Piece, Vec<u8>), Failure> {
    let (choice, terms) =
        orders.meeting().ok_or(Error::Internal("the pass has no filter".into()))?;
    Piece::fill(task, choice, terms, index, count)
}

/// Searches `part` for about `time`. The `filter` must be whole, if the orders have one.
pub(crate) fn search(
    task: Task,
    orders: &Orders,
    filter: Option<(&Piece, &[u8])>,
    part: &Part,
    time: Duration,
) -> Result<Part, Failure> {
    fn with<M: Method>(task: Task, state: &mut Deepening, time: Duration) -> Result<(), Stop> {
        let bound = state.bound;
        let task = Task { focus: Focus { least: bound, most: bound, barred: 0 }, ..task };
        let mut search = Search::<M>::new(task, state.clone(), None)?;
        (search.planner.least_nodes, search.pause_at) = (f64::INFINITY, Some(time));
        search.deepen_until(f64::INFINITY)?;
        // The search's own bound rises when these branches have no solution, which is all it means.
        let left = if search.state.bound == bound { search.state.branches } else { Vec::new() };
        *state = Deepening {
            branches: left,
            best: search.state.best,
            nodes: search.state.nodes,
            bound,
            ..Deepening::default()
        };
        Ok(())
    }
    let mut state = decode(&part.state, task)?;
    match (orders.meeting(), filter) {
        (None, None) if !state.backward => with_method!(with(task, &mut state, time))?,
        (Some((choice, terms)), Some(filter))
            if (terms.bound, terms.backward) == (state.bound, state.backward) =>
        {
            let (end, nodes) =
                Meeting::probe_for(task, choice, terms, filter, &mut state.branches, time)?;
            state.nodes = nodes;
            match end {
                End::Solved(moves) => state.best = Some(moves),
                End::Stopped(stop) => return Err(stop.into()),
                End::Exhausted | End::Paused => {}
            }
        }
        _ => return Err(Error::Internal("a part doesn't fit its orders".into()).into()),
    }
    Ok(Part {
        number: part.number,
        state: checkpoint::encode(task, &state),
        filling: filter.map_or(0, |(piece, _)| piece.nodes),
    })
}

/// The account of a proof: what is proved, and which branches are with whom.
pub(crate) struct Tally {
    /// Its branches are those of the round, but only while no whole pass is under way.
    state: Deepening,
    orders: Orders,
    pass: Option<Pass>,
    dealt: u64,
}

/// Every branch of a pass that has not been reported searched is in one of these.
#[derive(Default)]
struct Pass {
    waiting: Vec<Branch>,
    out: BTreeMap<u64, Vec<Branch>>,
    /// The nodes of its filter that have been counted.
    filling: u64,
    /// Those of its parts.
    nodes: u64,
}

impl Tally {
    /// Resumes from the options' checkpoint, if that exists.
    pub fn open(task: Task) -> Result<Self, Error> {
        let file = task.options.checkpoint.as_deref();
        let mut state = checkpoint::read_whole(file, task)?;
        if state.bound == 0 {
            state.start_round(task.goal.next_length(task.start, 0, task.options.metric), ALL_MOVES);
        }
        state.best = state.solution(task).or(state.best);
        if task.goal.is_met(task.start) {
            state.best = Some(Vec::new());
        }
        let tally = Self { state, orders: Orders::default(), pass: None, dealt: 0 };
        // Better to fail now than after hours.
        tally.save(task).map(|()| tally)
    }

    fn solution(&self, task: Task) -> Option<&[crate::Move]> {
        self.state
            .best
            .as_deref()
            .filter(|best| task.options.metric.length(best) <= self.state.bound)
    }

    pub fn is_done(&self, task: Task) -> bool {
        self.solution(task).is_some()
    }

    pub fn outcome(&self, task: Task, stop: Stop) -> Outcome {
        let moves = self.solution(task).map(<[_]>::to_vec);
        let stop = moves.is_none().then_some(stop);
        Outcome { moves, lower_bound: self.state.bound, nodes: self.state.nodes, stop }
    }

    /// The state, with all that is left of the round.
    fn whole(&self) -> Deepening {
        let mut state = self.state.clone();
        if let Some(pass) = self.pass.as_ref().filter(|_| !self.orders.is_narrow()) {
            state.branches = pass.out.values().flatten().chain(&pass.waiting).cloned().collect();
        }
        state
    }

    pub fn save(&self, task: Task) -> Result<(), Error> {
        let Some(file) = task.options.checkpoint.as_deref() else { return Ok(()) };
        let mut state = self.whole();
        if let Some(solution) = self.solution(task) {
            state.keep_only(solution);
        }
        checkpoint::write(file, task, &state)
    }

    /// What the leader needs to plan the next pass.
    pub fn standing(&self, task: Task) -> Standing {
        Standing { state: checkpoint::encode(task, &self.whole()), orders: self.orders.clone() }
    }

    /// Takes the leader's word, and begins the pass that it planned.
    pub fn begin(&mut self, task: Task, standing: Standing) -> Result<&Orders, Error> {
        (self.state, self.orders) = (decode(&standing.state, task)?, standing.orders);
        let whole = || vec![Branch::WHOLE];
        let waiting = if self.orders.is_narrow() { whole() } else { self.state.branches.clone() };
        self.pass = Some(Pass { waiting, ..Pass::default() });
        self.close_pass(task);
        Ok(&self.orders)
    }

    pub fn is_in_pass(&self) -> bool {
        self.pass.is_some()
    }

    /// Deals the waiting branches out, so that up to `wanted` parts are out in all.
    pub fn deal(&mut self, task: Task, wanted: usize) -> Vec<Part> {
        let Some(Pass { waiting, out, .. }) = &mut self.pass else { return Vec::new() };
        let count = wanted.saturating_sub(out.len()).max(1).min(waiting.len());
        let mut hands = vec![Vec::new(); count];
        // Shorter paths have more below them, so each hand gets some of every length.
        waiting.sort_by_key(|branch| branch.path.len());
        waiting.drain(..).enumerate().for_each(|(at, branch)| hands[at % count].push(branch));
        let backward = self.orders.terms.as_ref().is_some_and(|terms| terms.backward);
        let part = |branches: Vec<Branch>| {
            self.dealt += 1;
            let state =
                Deepening { bound: self.state.bound, branches, backward, ..Deepening::default() };
            let part =
                Part { number: self.dealt, state: checkpoint::encode(task, &state), filling: 0 };
            out.insert(self.dealt, state.branches);
            part
        };
        hands.into_iter().map(part).collect()
    }

    /// Takes in a part that has been searched. One that isn't out, being in already, is ignored.
    pub fn report(&mut self, task: Task, part: &Part) -> Result<(), Error> {
        let Deepening { branches, best, nodes, .. } = decode(&part.state, task)?;
        let Some(pass) = &mut self.pass else { return Ok(()) };
        if pass.out.remove(&part.number).is_some() {
            pass.waiting.extend(branches);
            pass.nodes += nodes;
            if self.orders.terms.as_ref().is_some_and(|terms| terms.is_spent(pass.nodes)) {
                // A narrow pass that has gone on too long.
                (pass.waiting, pass.out) = Default::default();
            }
            best.inspect(|moves| self.state.offer(moves, task.options.metric));
            let nodes = nodes + part.filling - std::mem::replace(&mut pass.filling, part.filling);
            self.state.nodes += nodes;
            self.state.rounds[2] += if self.orders.is_narrow() { 0 } else { nodes };
            self.close_pass(task);
        }
        Ok(())
    }

    /// Ends the pass if the proof is done or every part is in. Only then may the bound rise.
    fn close_pass(&mut self, task: Task) {
        if self.is_done(task) {
            self.pass = None;
        } else if self.pass.take_if(|pass| pass.waiting.is_empty() && pass.out.is_empty()).is_some()
            && !self.orders.is_narrow()
        {
            let next = self.state.bound + task.goal.length_step(task.options.metric);
            self.state.start_round(next, ALL_MOVES);
        }
    }
}
