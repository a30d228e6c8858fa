//! Sliding tiles as a problem for IDA*.

use super::{Node, Problem, Round, Tally, arrive, idastar, round, turn_back};
use crate::model::fitted_goal::FittedGoal;
use crate::search::frame::{Frame, Moves};
use crate::search::textbook::Visit;
use crate::search::textbook::heuristic::{Estimator, Slide};
use crate::search::{Measured, Outcome, Task};
use crate::{Metric, Move};

/// Nodes expanded between looks at the limits.
const CHECK_EVERY: usize = 512;

/// Searches until it has a shortest solution or meets a limit. It gives up, with no moves and no
/// stop, once `enough` says so of the nodes generated, which is asked about every thousand.
pub(crate) fn solve_capped(
    task: Task,
    estimator: &impl Estimator,
    enough: impl Fn(u64) -> bool,
) -> Measured {
    let (mut tiles, start) = Tiles::new(task, estimator);
    let (mut path, mut tally) =
        (Vec::with_capacity(32), Tally::new(task.budget, CHECK_EVERY, &enough));
    let (bound, ending) = idastar(&mut tiles, start, &mut path, &mut tally);
    let moves = (ending == Round::Found).then(|| moves_along(&path));
    tally.measured(Outcome { moves, ..outcome(bound, ending) }, tiles.bytes(path.capacity()))
}

/// Hands `visit` every solution of `length` moves, which must be the fewest possible. The outcome
/// holds no moves.
pub(crate) fn visit_all(
    task: Task,
    estimator: &impl Estimator,
    length: usize,
    visit: Visit,
) -> Measured {
    let (mut tiles, start) = Tiles::new(task, estimator);
    let (mut path, mut tally) = (Vec::new(), Tally::new(task.budget, CHECK_EVERY, &|_| false));
    let bound = length as u32;
    let at_start = arrive(&tiles, &mut path, start, 0, bound, &mut tally);
    let mut ending = at_start.unwrap_or_else(|| round(&mut tiles, &mut path, bound, &mut tally));
    while ending == Round::Found && visit(&moves_along(&path)).is_continue() {
        turn_back(&mut tiles, &mut path);
        ending = round(&mut tiles, &mut path, bound, &mut tally);
    }
    tally.measured(outcome(bound, ending), tiles.bytes(path.capacity()))
}

fn outcome(bound: u32, ending: Round) -> Outcome {
    let stop = if let Round::Halted(halt) = ending { halt.stop() } else { None };
    Outcome { lower_bound: bound as usize, stop, ..Outcome::default() }
}

fn moves_along<E: Estimator>(path: &[Node<Tiles<E>>]) -> Vec<Move> {
    path.iter().filter_map(|node| node.state.last).collect()
}

struct Tiles<'a, E> {
    estimator: &'a E,
    goal: &'a FittedGoal,
    frame: Frame,
    /// Tiles still slide one at a time, but a slide that goes on with a push is free.
    is_multi: bool,
    /// The board at the end of the path.
    tiles: Vec<u16>,
}

#[derive(Clone, Copy)]
struct State<Estimate> {
    estimate: Estimate,
    blank: u16,
    /// The move that led here.
    last: Option<Move>,
}

impl<'a, E: Estimator> Tiles<'a, E> {
    fn new(task: Task<'a>, estimator: &'a E) -> (Self, State<E::State>) {
        let Task { start, goal, options, .. } = task;
        let (frame, tiles) = (Frame::new(start.size()), start.tiles().to_vec());
        let is_multi = options.metric == Metric::Multi;
        let state =
            State { estimate: estimator.start(start), blank: start.blank() as u16, last: None };
        (Self { estimator, goal, frame, is_multi, tiles }, state)
    }

    /// What the search holds with room for a path of `nodes`.
    fn bytes(&self, nodes: usize) -> u64 {
        let own = nodes * size_of::<Node<Self>>() + size_of_val(&self.tiles[..]);
        own as u64 + self.estimator.table_bytes()
    }
}

impl<E: Estimator> Problem for Tiles<'_, E> {
    type State = State<E::State>;
    type Move = Move;
    type Moves = Moves;

    #[inline(always)]
    fn moves(&self, state: &Self::State) -> Moves {
        // Undoing the last move never helps.
        let undoing = state.last.map_or(0, |last| Frame::bit(last.opposite()));
        Frame::moves(self.frame.legal(state.blank.into()) & !undoing)
    }

    #[inline(always)]
    fn successor(&self, state: &Self::State, step: Move) -> (Self::State, u32) {
        let to = usize::from(state.blank);
        let from = self.frame.source(to, step);
        let slide = Slide { tile: self.tiles[from].into(), from, to };
        let estimate = self.estimator.slide(&state.estimate, &self.tiles, slide);
        let is_free = self.is_multi && state.last == Some(step);
        (State { estimate, blank: from as u16, last: Some(step) }, u32::from(!is_free))
    }

    #[inline(always)]
    fn estimate(&self, state: &Self::State) -> u32 {
        let estimate = self.estimator.value(&state.estimate);
        match state.last {
            // The first of the pushes left may be the rest of this one, which is paid for.
            Some(last) if self.is_multi => {
                let may_go_on = self.frame.legal(state.blank.into()) & Frame::bit(last) != 0;
                estimate.saturating_sub(may_go_on.into())
            }
            _ => estimate,
        }
    }

    #[inline(always)]
    fn is_goal(&self, state: &Self::State) -> bool {
        // An estimate that is never too high is 0 at a goal, which saves most boards the test.
        self.estimator.value(&state.estimate) == 0 && self.goal.is_met_by(&self.tiles)
    }

    #[inline(always)]
    fn follow(&mut self, from: &Self::State, to: &Self::State) {
        self.tiles.swap(from.blank.into(), to.blank.into());
    }
}
