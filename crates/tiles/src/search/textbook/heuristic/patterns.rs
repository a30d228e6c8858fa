//! Pattern tables, one board at a time.

use std::sync::Arc;

use parlour_base::sorting;

use super::estimator::{Estimator, Slide};
use super::{Share, Tables};
use crate::Board;
use crate::request::Stop;
use crate::search::Task;
use crate::tables::additive::{Collection, Plan, Position};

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
    /// The size must fit.
    pub fn new(task: Task, tables: Tables) -> Result<Self, Stop> {
        let rung = tables.rung::<Plan>(task)?;
        Ok(Self::of(Arc::clone(&rung.tables.collection), task.goal.arrangement()))
    }

    /// For each view, its patterns' tiles and distances.
    pub fn shares(&self, board: &Board) -> Vec<Vec<Share>> {
        let shares = |view| {
            let mut patterns = self.collection.distances(view, board, &self.goal);
            patterns.iter_mut().for_each(|(tiles, _)| sorting::sort(tiles));
            sorting::sort(&mut patterns);
            patterns.iter().map(|(tiles, distance)| Share::of(board, tiles, *distance)).collect()
        };
        let mut views: Vec<_> = self.views().map(shares).collect();
        views.dedup();
        views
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
