//! Pattern tables that were made for one goal of alike or free tiles.

use std::sync::Arc;

use super::Tables;
use super::estimator::{Estimator, Slide};
use crate::Board;
use crate::model::loose_goal::LooseGoal;
use crate::request::Stop;
use crate::search::Task;
use crate::tables::ladder::Rung;
use crate::tables::loose::{MAX_TABLES, Plan, Table};

/// The largest of several sums of tables.
pub(crate) struct LoosePatterns<const MULTI: bool> {
    rung: Arc<Rung<Plan<MULTI>>>,
    goal: LooseGoal,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    /// By table: where its tiles are.
    placements: [u32; MAX_TABLES],
    unmet: u32,
    estimate: u32,
}

impl<const MULTI: bool> LoosePatterns<MULTI> {
    /// The goal must have some tables.
    pub fn new(task: Task, goal: &LooseGoal, tables: Tables) -> Result<Self, Stop> {
        Ok(Self::of(tables.rung(task)?, goal))
    }

    pub fn of(rung: Arc<Rung<Plan<MULTI>>>, goal: &LooseGoal) -> Self {
        Self { rung, goal: goal.clone() }
    }

    fn tables(&self) -> &[Table] {
        &self.rung.tables
    }

    #[inline]
    fn estimated(&self, state: State, blank: usize) -> State {
        let (mut estimate, mut sum) = (state.unmet.min(1), 0);
        for (table, placement) in self.tables().iter().zip(state.placements) {
            sum = table.distance(placement, blank) + if table.adds { sum } else { 0 };
            estimate = estimate.max(sum);
        }
        State { estimate, ..state }
    }
}

impl<const MULTI: bool> Estimator for LoosePatterns<MULTI> {
    type State = State;

    fn start(&self, board: &Board) -> State {
        let tiles = board.tiles();
        let mut state = State { unmet: self.goal.unmet(tiles) as u32, ..State::default() };
        for (table, placement) in self.tables().iter().zip(&mut state.placements) {
            *placement =
                table.pattern.placement(|at| table.group(self.goal.kind(tiles[at].into())));
        }
        self.estimated(state, board.blank())
    }

    #[inline]
    fn slide(&self, parent: &State, tiles: &[u16], Slide { tile, from, to }: Slide) -> State {
        let unmet = self.goal.unmet_after(parent.unmet, tile, from, to);
        let (mut state, kind) = (State { unmet, ..*parent }, self.goal.kind(tile));
        for (table, placement) in self.tables().iter().zip(&mut state.placements) {
            let group_in = |cell: usize| table.group(self.goal.kind(tiles[cell].into()));
            *placement = table.pattern.after(*placement, table.group(kind), from, to, group_in);
        }
        self.estimated(state, from)
    }

    #[inline]
    fn value(&self, state: &State) -> u32 {
        state.estimate
    }

    fn table_bytes(&self) -> u64 {
        self.tables().iter().map(|table| table.pattern.entries() as u64).sum()
    }
}
