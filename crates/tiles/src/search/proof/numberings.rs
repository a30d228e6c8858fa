//! Goals that only a few arrangements meet.
//!
//! Each way to number the alike tiles is then an ordinary board, for the fastest explorers and the
//! tables that every goal shares. They take turns at each bound, so that none is searched deeper
//! than the nearest needs.

use std::ops::ControlFlow;
use std::path::Path;

use super::checkpoint::{self, Saving};
use super::deepening::Deepening;
use super::explorer::{ALL_MOVES, Method};
use super::search::Search;
use crate::model::fitted_goal::FittedGoal;
use crate::model::loose_goal::LooseGoal;
use crate::request::Stop;
use crate::search::textbook::heuristic::lower_bound;
use crate::search::textbook::{Visit, has_patterns};
use crate::search::{Focus, Outcome, Task};
use crate::{Board, Error, Metric, Move};

/// Tables of its own soon settle a goal that tells up to 2 to this power of boards apart.
const SMALL_LOG_BOARDS: f64 = 24.0;

/// The most arrangements, of which half can be reached, for which this beats tables made for the
/// goal. With single-tile moves most numberings are ruled out by their estimate alone.
fn most_arrangements(goal: &LooseGoal, metric: Metric) -> f64 {
    match metric {
        _ if goal.log_boards() <= SMALL_LOG_BOARDS => 128.0,
        Metric::Single => 16_000.0,
        Metric::Multi => 1000.0,
    }
}

/// The start with its tiles numbered by where one arrangement has them.
pub(super) struct Numbering {
    start: Board,
    /// The tiles in order, around the arrangement's blank.
    goal: FittedGoal,
}

impl Numbering {
    pub fn task<'a>(&'a self, whole: Task<'a>) -> Task<'a> {
        Task { start: &self.start, goal: &self.goal, ..whole }
    }
}

/// Those that can be solved, if the task's goal is loose and this is the way to reach it.
pub(super) fn of(task: Task) -> Option<Vec<Numbering>> {
    let (goal, metric) = (task.goal.loose()?, task.options.metric);
    let is_few = goal.log_arrangements() <= most_arrangements(goal, metric).log2();
    if !is_few || goal.size.is_track() || !has_patterns(goal.size, metric) {
        return None;
    }
    let number = |arrangement: Board| {
        let mut in_order: Vec<u16> = (1..goal.size.cells() as u16).collect();
        in_order.insert(arrangement.blank(), 0);
        let tiles = task.start.homes(&arrangement).into_iter().map(|home| in_order[home]);
        let start = Board::from_permutation(goal.size, tiles.collect());
        let goal = FittedGoal::from(&Board::from_permutation(goal.size, in_order));
        goal.is_reachable(&start).then_some(Numbering { start, goal })
    };
    Some(goal.arrangements(task.start).into_iter().filter_map(number).collect())
}

/// Lists the solutions of `length` moves. Each ends in one arrangement, so none comes twice.
pub(super) fn visit_all(
    task: Task,
    numberings: &[Numbering],
    length: usize,
    visit: Visit,
    ordinary: fn(Task, usize, Visit) -> Outcome,
) -> Outcome {
    let mut all = Outcome { lower_bound: length, ..Outcome::default() };
    let is_in_step =
        |one: &&Numbering| one.goal.admits_length(&one.start, length, task.options.metric);
    for numbering in numberings.iter().filter(is_in_step) {
        let mut flow = ControlFlow::Continue(());
        let listed = ordinary(numbering.task(task), length, &mut |moves| {
            flow = visit(moves);
            flow
        });
        (all.nodes, all.stop) = (all.nodes + listed.nodes, listed.stop);
        if flow.is_break() || all.stop.is_some() {
            break;
        }
    }
    all
}

/// Does what [`Search::run`] does.
pub(super) fn run<M: Method>(
    task: Task,
    numberings: &[Numbering],
    file: Option<&Path>,
) -> Result<Outcome, Error> {
    let saved = file.map(|file| checkpoint::read(file, task)).transpose()?.flatten();
    let saved = saved.unwrap_or_default();
    if let Some(file) = file {
        // Better to fail now than after hours.
        let bound = task.goal.next_length(task.start, saved.bound, M::METRIC);
        checkpoint::write(file, task, &Deepening { bound, ..saved.clone() })?;
    }
    let best = saved.solution(task).or(task.best.map(<[Move]>::to_vec));
    let fresh = |index| Deepening { numbering: Some(index), ..Deepening::default() };
    let mut turns = Turns {
        task,
        states: (0..numberings.len()).map(fresh).collect(),
        bound: saved.bound,
        turn: saved.numbering.unwrap_or(0),
        nodes: saved.nodes,
        best,
        saving: file.map(|file| Saving::new(file, task)),
    };
    // With a free blank, a numbering has a round at every other bound only.
    let has_round = |one: &Numbering| one.goal.admits_length(&one.start, saved.bound, M::METRIC);
    if let Some(turn) = saved.numbering.filter(|&turn| numberings.get(turn).is_some_and(has_round))
    {
        turns.states[turn] = saved;
    }
    turns.raise_bound(lower_bound(task.start, task.goal, M::METRIC).max(task.focus.least));
    let stop = turns.deepen::<M>(numberings).err();
    turns.raise_bound(0);
    turns.save();
    let is_solved = turns.is_solved();
    let Turns { best, bound: lower_bound, nodes, .. } = turns;
    Ok(Outcome { moves: best.filter(|_| is_solved), lower_bound, nodes, stop })
}

struct Turns<'a> {
    task: Task<'a>,
    /// By numbering.
    states: Vec<Deepening>,
    /// No solution is shorter, and the numberings before `turn` have none of this length.
    bound: usize,
    turn: usize,
    nodes: u64,
    best: Option<Vec<Move>>,
    saving: Option<Saving<'a>>,
}

impl Turns<'_> {
    fn is_solved(&self) -> bool {
        self.best.as_ref().is_some_and(|best| self.task.options.metric.length(best) <= self.bound)
    }

    /// Starts the turns again if `least`, or what every numbering is known to need, is more.
    fn raise_bound(&mut self, least: usize) {
        let Task { start, goal, options, .. } = self.task;
        let nearest = self.states.iter().map(|state| state.bound).min().unwrap_or(0);
        let bound = goal.next_length(start, nearest.max(least), options.metric);
        if bound > self.bound {
            (self.bound, self.turn) = (bound, 0);
        }
    }

    /// Succeeds once the best solution meets the bound, or that is past the task's focus.
    fn deepen<M: Method>(&mut self, numberings: &[Numbering]) -> Result<(), Stop> {
        while !self.is_solved() && self.bound <= self.task.focus.most {
            if self.turn >= numberings.len() {
                self.raise_bound(self.bound + 1);
            } else if self.states[self.turn].bound > self.bound {
                self.turn += 1;
            } else {
                self.take_turn::<M>(&numberings[self.turn])?;
            }
        }
        Ok(())
    }

    /// Searches until the numbering has a solution, or its own bound passes the common one.
    fn take_turn<M: Method>(&mut self, numbering: &Numbering) -> Result<(), Stop> {
        // A lone numbering has none to wait for.
        let most = if self.states.len() == 1 { self.task.focus.most } else { self.bound };
        let focus = Focus { least: self.bound, most, ..self.task.focus };
        let task = Task { best: self.best.as_deref(), focus, ..numbering.task(self.task) };
        let state = Deepening { nodes: self.nodes, ..self.states[self.turn].clone() };
        let mut search = Search::<M>::new(task, state, self.saving)?;
        let found = search.deepen();
        self.nodes = search.state.nodes;
        self.states[self.turn] = std::mem::take(&mut search.state);
        let due = search.saving.map(|saving| saving.due);
        drop(search);
        self.saving = self.saving.zip(due).map(|(saving, due)| saving.due_at(due));
        if let Some(moves) = found? {
            self.best = Some(moves);
        }
        Ok(())
    }

    fn save(&mut self) {
        let is_solved = self.is_solved();
        let Some(saving) = &mut self.saving else { return };
        let (bound, nodes) = (self.bound, self.nodes);
        let mut state = Deepening { bound, ..Deepening::default() };
        match (self.best.as_ref().filter(|_| is_solved), self.states.get(self.turn)) {
            (Some(solution), _) => state.keep_only(solution),
            (None, Some(current)) if current.bound == bound => state = current.clone(),
            // Any round that this numbering still owes starts afresh.
            _ => {
                state.numbering = Some(self.turn);
                state.start_round(bound, ALL_MOVES);
            }
        }
        saving.save(&Deepening { nodes, ..state });
    }
}
