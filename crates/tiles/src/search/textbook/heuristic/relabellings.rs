//! The multi-tile tables, one board at a time, for A* and IDA*.

use std::sync::Arc;

use super::Tables;
use super::estimator::{Estimator, Slide};
use super::pushes::Pushes;
use crate::Board;
use crate::request::Stop;
use crate::search::Task;
use crate::tables::alike::{Axis, Guide, Plan, View, bytes};

pub(crate) struct Relabellings {
    guide: Arc<Guide>,
    table_bytes: u64,
    /// Tells the goal from the boards that look like it once they are relabelled.
    pushes: Pushes,
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    /// For the board's class along each axis, its distance in each view.
    distances: [[u8; 4]; 2],
    pushes: <Pushes as Estimator>::State,
}

impl Relabellings {
    /// The size must fit.
    pub fn new(task: Task, tables: Tables) -> Result<Self, Stop> {
        let rung = tables.rung::<Plan>(task)?;
        let (guide, table_bytes) =
            (rung.tables.guide(task.goal.arrangement()), rung.tables.bytes());
        Ok(Self { guide, table_bytes, pushes: Pushes::new(task.goal) })
    }

    /// Two views of the goal's class along a row, and two of that along a column.
    fn views(&self) -> [&View; 4] {
        let [rows, columns] = &self.guide.views;
        [&rows[0], &rows[1], &columns[0], &columns[1]]
    }
}

impl Estimator for Relabellings {
    type State = State;

    fn start(&self, board: &Board) -> State {
        let (grid, tiles) = (self.guide.grid, bytes(board.tiles()));
        let along = |axis| self.views().map(|view| view.distance(grid, tiles, axis, board.blank()));
        State { distances: Axis::BOTH.map(along), pushes: self.pushes.start(board) }
    }

    /// A slide keeps the class along its own axis, whose entry tells of the one that now crosses it.
    fn slide(&self, parent: &State, tiles: &[u16], slide: Slide) -> State {
        let (grid, before) = (self.guide.grid, bytes(tiles));
        let axis = if slide.from.abs_diff(slide.to) == 1 { Axis::Row } else { Axis::Column };
        let position = grid.place(axis, slide.from).1;
        let mut distances = parent.distances;
        for (index, view) in self.views().into_iter().enumerate() {
            let downhill = view.downhill(grid, before, axis, slide.to) >> position & 1;
            distances[axis.turned(1) as usize][index] =
                distances[axis as usize][index] + 1 - 2 * downhill;
        }
        State { distances, pushes: self.pushes.slide(&parent.pushes, tiles, slide) }
    }

    fn value(&self, state: &State) -> u32 {
        // The goal's two classes are one step apart, and either will do.
        let steps = state.distances.map(|[first, second, third, fourth]| {
            let (rows, columns) = (first.max(second), third.max(fourth));
            rows.min(columns).max(rows.max(columns).saturating_sub(1))
        });
        match self.pushes.value(&state.pushes) {
            0 => 0,
            pushes => pushes.max(1 + u32::from(steps[0].min(steps[1]))),
        }
    }

    fn table_bytes(&self) -> u64 {
        self.table_bytes
    }
}
