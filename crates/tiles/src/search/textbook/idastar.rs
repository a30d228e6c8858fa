//! Iterative-deepening A* (Korf 1985).
//!
//! Each round is a depth-first search that turns back wherever the moves made plus the estimate of
//! those left exceed a bound. The next round's bound is the least sum that exceeded this one, so
//! the first solution found is a shortest. It keeps only the current path in memory.

use std::ops::ControlFlow;

use crate::request::Stop;
use crate::search::frame::Frame;
use crate::search::textbook::heuristic::{Estimator, Slide};
use crate::search::{Measured, Outcome, Task};
use crate::{Metric, Move, Progress};

/// Nodes expanded between looks at the limits.
const CHECK_EVERY: u64 = 512;

/// Searches until it has a shortest solution or meets a limit. It gives up, with no moves and no
/// stop, once `enough` says so of the nodes generated, which is asked about every thousand.
pub(crate) fn solve_capped(
    task: Task,
    estimator: &impl Estimator,
    enough: impl Fn(u64) -> bool,
) -> Measured {
    let mut search = Search::new(task, estimator, &enough);
    let mut moves = None;
    let mut keep_first = |path: &[Move]| {
        moves = Some(path.to_vec());
        ControlFlow::Break(())
    };
    let stop = loop {
        match search.round(&mut keep_first) {
            Ok(next_bound) => search.bound = next_bound,
            Err(stop) => break stop,
        }
    };
    search.measured(moves, stop)
}

/// Hands `visit` every solution of `length` moves, which must be the fewest possible. The outcome
/// holds no moves.
pub(crate) fn visit_all(
    task: Task,
    estimator: &impl Estimator,
    length: usize,
    visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
) -> Measured {
    let mut search = Search::new(task, estimator, &|_| false);
    search.bound = length as u32;
    let stop = search.round(visit).err().flatten();
    search.measured(None, stop)
}

/// A board on the current path. The path is a list, since recursion would overflow on big boards.
#[derive(Clone, Copy)]
struct Node<State> {
    state: State,
    /// The moves from the start.
    cost: u32,
    blank: u16,
    /// The moves still to try from here, as a bit for each of [`Move::ALL`].
    untried: u8,
    /// The move that leads on along the path.
    step: Move,
}

struct Search<'a, E: Estimator> {
    task: Task<'a>,
    estimator: &'a E,
    enough: &'a dyn Fn(u64) -> bool,
    frame: Frame,
    start: E::State,
    path: Vec<Node<E::State>>,
    bound: u32,
    generated: u64,
    expanded: u64,
}

impl<'a, E: Estimator> Search<'a, E> {
    fn new(task: Task<'a>, estimator: &'a E, enough: &'a dyn Fn(u64) -> bool) -> Self {
        let start = estimator.start(task.start);
        let bound = estimator.value(&start);
        let frame = Frame::new(task.start.size());
        let path = Vec::with_capacity(32);
        Self { task, estimator, enough, frame, start, path, bound, generated: 0, expanded: 0 }
    }

    /// Hands `visit` each solution within the bound, and returns the next bound. It fails with no
    /// stop when `visit` or the cap ends the search.
    fn round(
        &mut self,
        visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<u32, Option<Stop>> {
        if self.estimator.value(&self.start) == 0 {
            let _ = visit(&[]);
            return Err(None);
        }
        let mut tiles = self.task.start.tiles().to_vec();
        let multi = self.task.options.metric == Metric::Multi;
        let mut next_bound = u32::MAX;
        let mut node = self.expand(self.start, 0, self.task.start.blank(), 0)?;
        loop {
            let to = usize::from(node.blank);
            if node.untried == 0 {
                let Some(parent) = self.path.pop() else { return Ok(next_bound) };
                tiles.swap(to, parent.blank.into());
                node = parent;
                continue;
            }
            node.step = Move::ALL[node.untried.trailing_zeros() as usize % 4];
            node.untried &= node.untried - 1;

            let from = self.frame.source(to, node.step);
            let slide = Slide { tile: tiles[from].into(), from, to };
            let state = self.estimator.slide(&node.state, &tiles, slide);
            let estimate = self.estimator.value(&state);
            let mut cost = node.cost + 1;
            let mut total = cost + estimate;
            if multi {
                // A slide that goes on with a push is free, and so may the next one be.
                cost -= u32::from(self.path.last().is_some_and(|last| last.step == node.step));
                let may_go_on = self.frame.legal(from) & Frame::bit(node.step) != 0;
                total = cost + estimate.saturating_sub(may_go_on.into());
            }
            self.generated += 1;

            if total > self.bound {
                next_bound = next_bound.min(total);
            } else if estimate == 0 {
                let moves: Vec<_> = self.path.iter().chain([&node]).map(|node| node.step).collect();
                visit(&moves).continue_value().ok_or(None)?;
            } else {
                tiles.swap(from, to);
                self.path.push(node);
                // Undoing the last move never helps.
                node = self.expand(state, cost, from, Frame::bit(node.step.opposite()))?;
            }
        }
    }

    #[inline]
    fn expand(
        &mut self,
        state: E::State,
        cost: u32,
        blank: usize,
        barred: u8,
    ) -> Result<Node<E::State>, Option<Stop>> {
        self.expanded += 1;
        if self.expanded.is_multiple_of(CHECK_EVERY) {
            self.check()?;
        }
        let untried = self.frame.legal(blank) & !barred;
        Ok(Node { state, cost, blank: blank as u16, untried, step: Move::Up })
    }

    #[cold]
    fn check(&self) -> Result<(), Option<Stop>> {
        let (budget, lower_bound) = (self.task.budget, self.bound as usize);
        budget.check()?;
        budget.report(|| Progress { lower_bound, nodes: self.generated, ..Progress::default() });
        if (self.enough)(self.generated) { Err(None) } else { Ok(()) }
    }

    fn measured(&self, moves: Option<Vec<Move>>, stop: Option<Stop>) -> Measured {
        let path = self.path.capacity() * size_of::<Node<E::State>>();
        let own = (path + size_of_val(self.task.start.tiles())) as u64;
        let lower_bound = self.bound as usize;
        Measured {
            outcome: Outcome { moves, lower_bound, nodes: self.generated, stop },
            expanded: self.expanded,
            peak_bytes: own + self.estimator.table_bytes(),
        }
    }
}
