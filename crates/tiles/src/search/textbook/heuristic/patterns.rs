//! Pattern tables, one board at a time.

use std::sync::Arc;

use super::estimator::{Estimator, Slide};
use crate::Board;
use crate::request::Stop;
use crate::search::Task;
use crate::tables::additive::{Collection, Plan, Position};
use crate::tables::ladder::Ladder;

/// More views would make each of A*'s nodes larger.
const VIEWS: usize = 2;

/// The larger of two views' sums of pattern distances.
pub(crate) struct Patterns {
    collection: Arc<Collection>,
    goal: Board,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    positions: [Position<u32>; VIEWS],
    estimates: [u16; VIEWS],
}

impl Patterns {
    /// The best tables that are in memory already, or else the best that take a moment to
    /// prepare, or else the smallest. The size must fit.
    pub fn new(task: Task) -> Result<Self, Stop> {
        let rung = Ladder::<Plan>::of(task.goal, task.store, task.budget)?.modest()?;
        Ok(Self::of(Arc::clone(&rung.tables.collection), task.goal.arrangement()))
    }

    pub fn of(collection: Arc<Collection>, goal: &Board) -> Self {
        Self { collection, goal: goal.clone() }
    }

    fn views(&self) -> std::ops::Range<usize> {
        0..self.collection.views().min(VIEWS)
    }
}

impl Estimator for Patterns {
    type State = State;

    fn start(&self, board: &Board) -> State {
        let mut state = State::default();
        for view in self.views() {
            let (position, estimate) = self.collection.place(view, board, &self.goal);
            (state.positions[view], state.estimates[view]) = (position, estimate as u16);
        }
        state
    }

    #[inline]
    fn slide(&self, parent: &State, _tiles: &[u16], slide: Slide) -> State {
        let mut state = *parent;
        for view in self.views() {
            let rose = self.collection.step(view, &mut state.positions[view], slide.from, slide.to);
            state.estimates[view] =
                state.estimates[view].wrapping_add_signed(if rose { 1 } else { -1 });
        }
        state
    }

    fn value(&self, state: &State) -> u32 {
        state.estimates[0].max(state.estimates[1]).into()
    }

    fn table_bytes(&self) -> u64 {
        self.collection.bytes()
    }
}
