//! Takes a search's long rounds to the [planner](crate::search::proof::meeting::Planner).

use super::Search;
use crate::request::Stop;
use crate::search::proof::deepening::MOST_GROWTH;
use crate::search::proof::explorer::Method;
use crate::search::proof::meeting::{Filled, Meeting, Terms};

impl<M: Method> Search<'_, M> {
    /// A browser has neither the memory nor the patience for a proof that needs both ends.
    pub(super) const MEETS: bool = M::MEETS && !cfg!(target_family = "wasm");

    /// About the nodes of the round in hand. Rounds with weaker tables say little about that.
    pub(super) fn nodes_at_stake(&self) -> f64 {
        let expected = self.state.expected_nodes().max(self.state.rounds[2] as f64);
        let most = MOST_GROWTH * self.nodes_with_tables as f64;
        if self.is_resumed() { expected } else { expected.min(most) }
    }

    /// If the round in hand is worth a plan and has none, makes one, hunts for the solution, and
    /// fills the filter. Afterwards the round is backward only if it has its meeting.
    pub(super) fn prepare_round(&mut self) -> Result<(), Stop> {
        let may_plan =
            Self::MEETS && (self.tables.is_some() || self.state.backward || self.is_resumed());
        while may_plan && !self.is_planned && self.is_open() {
            match self.run_pass() {
                Ok(true) => {}
                Ok(false) => break,
                Err(Stop::Memory) => self.give_up_meeting()?,
                Err(stop) => return Err(stop),
            }
        }
        if self.meeting.is_none() {
            self.turn_forward()?;
        }
        Ok(())
    }

    /// Runs a narrow pass, or the filling of a whole one. Returns whether there was either.
    fn run_pass(&mut self) -> Result<bool, Stop> {
        let nodes = self.nodes_at_stake();
        let Some(terms) = self.planner.next_pass(&mut self.state, nodes)? else { return Ok(false) };
        self.save();
        if terms.is_narrow() {
            return self.planner.run_narrow(&mut self.state, &terms, self.scalar).map(|_| true);
        }
        self.is_planned = true;
        self.planner.pace.start(self.task.budget, self.state.nodes);
        if terms.is_one_ended() {
            return Ok(true);
        }
        let (ends, watch) = (self.planner.ends()?, |nodes| self.planner.watch(&self.state, nodes));
        let (filled, nodes) = Meeting::fill(self.task, ends, &terms, self.scalar, &watch);
        self.state.nodes += nodes;
        self.state.rounds[2] += nodes;
        match filled? {
            Filled::Whole(meeting) => self.meeting = Some(meeting),
            Filled::Solved(moves) => self.state.offer(&moves, M::METRIC),
        }
        Ok(true)
    }

    /// Plans the next pass for other processes to run. With no terms, it is from the start alone.
    pub fn plan_to_share(&mut self) -> Result<Option<Terms>, Stop> {
        if self.state.is_fresh() && !self.state.backward {
            self.state.start_again(false, self.first_moves);
        }
        let nodes = self.state.expected_nodes().max(self.state.rounds[2] as f64);
        let terms = match Self::MEETS.then(|| self.planner.next_pass(&mut self.state, nodes)) {
            None | Some(Err(Stop::Memory)) => None,
            Some(terms) => terms?.filter(|terms| terms.is_narrow() || !terms.is_one_ended()),
        };
        if terms.is_none() {
            self.turn_forward()?;
        }
        Ok(terms)
    }

    /// Goes on from the start alone, for lack of memory.
    pub(super) fn give_up_meeting(&mut self) -> Result<(), Stop> {
        self.planner.give_up(self.nodes_at_stake());
        (self.is_planned, self.meeting) = (false, None);
        self.turn_forward()
    }

    /// Branches from the goal mean nothing to a search from the start, which begins the round again.
    /// That could undo hours of a saved proof, so a round that was resumed midway stops instead.
    fn turn_forward(&mut self) -> Result<(), Stop> {
        if self.state.backward {
            if self.is_resumed() && self.resumed_backward && self.is_open() {
                return Err(Stop::Memory);
            }
            self.state.start_again(false, self.first_moves);
        }
        Ok(())
    }
}
