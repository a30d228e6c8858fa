//! Manhattan distance for tiles that are alike, or need not end anywhere.
//!
//! Cut the board between two columns. If one side has fewer tiles of a kind than homes for them,
//! that many must cross the cut, and a move takes one tile across one cut. Summed over every kind
//! and every cut between columns or rows, this is Manhattan distance when all tiles differ.

use super::estimator::{Estimator, Slide};
use super::linear_conflict::{STRANGER, out_of_order};
use super::manhattan::Place;
use super::pushes::fewest_pushes;
use crate::model::loose_goal::LooseGoal;
use crate::{Board, Metric};

pub(crate) struct Transport {
    goal: LooseGoal,
    metric: Metric,
    counts_conflicts: bool,
    /// By cell: its column and row.
    places: Vec<[u8; 2]>,
    /// By kind: the columns of its homes and their rows, each sorted.
    homes: Vec<[Vec<u8>; 2]>,
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    /// The crossings between columns, and between rows.
    crossings: [u32; 2],
    /// The tiles with one home that must leave its line to let others pass.
    leavers: u32,
    unmet: u32,
    blank: u32,
}

impl Transport {
    /// The best bound in `metric`, which for single-tile moves counts linear conflicts.
    pub fn new(goal: &LooseGoal, metric: Metric) -> Self {
        let places = Place::all(goal.size).map(|place| [place.column, place.row]).collect();
        let (homes, counts_conflicts) = (Vec::new(), metric == Metric::Single);
        let mut transport = Self { goal: goal.clone(), metric, counts_conflicts, places, homes };
        let homes = goal.kinds.iter().map(|kind| transport.sorted(kind.homes.iter().copied()));
        transport.homes = homes.collect();
        transport
    }

    pub fn without_conflicts(self) -> Self {
        Self { counts_conflicts: false, ..self }
    }

    fn sorted(&self, cells: impl Iterator<Item = usize> + Clone) -> [Vec<u8>; 2] {
        [0, 1].map(|axis| {
            let mut lines: Vec<u8> = cells.clone().map(|cell| self.places[cell][axis]).collect();
            lines.sort_unstable();
            lines
        })
    }

    /// The leavers of the column (axis 0) or row (axis 1) numbered `line`.
    fn leavers(&self, axis: usize, line: u8, tile_in: impl Fn(usize) -> usize) -> u32 {
        let (width, height) = (self.goal.size.width(), self.goal.size.height());
        let (first, stride, len) = [(1, width, height), (width, 1, width)][axis];
        out_of_order((0..len).map(|along| {
            let tile = tile_in(first * usize::from(line) + along * stride);
            let home = self.goal.home(tile).filter(|_| tile != 0).map(|home| self.places[home]);
            home.filter(|home| home[axis] == line).map_or(STRANGER, |home| home[1 - axis])
        }))
    }
}

impl Estimator for Transport {
    type State = State;

    fn start(&self, board: &Board) -> State {
        let (cells, tiles) = (board.cells_by_tile(), board.tiles());
        let mut crossings = [0; 2];
        for (kind, homes) in self.goal.kinds.iter().zip(&self.homes).skip(1) {
            let held = self.sorted(kind.tiles.iter().map(|&tile| cells[usize::from(tile)]));
            for axis in [0, 1] {
                // The nth home from either end needs the nth tile from that end to be no farther in.
                let (held, homes) = (held[axis].iter(), homes[axis].iter());
                let back = held.clone().zip(homes.clone()).map(|(at, to)| at.saturating_sub(*to));
                let on = held.rev().zip(homes.rev()).map(|(at, to)| to.saturating_sub(*at));
                crossings[axis] += back.chain(on).map(u32::from).sum::<u32>();
            }
        }
        let sides = [board.size().width() as u8, board.size().height() as u8];
        let lines = [0, 1].into_iter().flat_map(|axis| (0..sides[axis]).map(move |at| (axis, at)));
        let leavers = lines.map(|(axis, line)| self.leavers(axis, line, |at| tiles[at].into()));
        let leavers = if self.counts_conflicts { leavers.sum() } else { 0 };
        let unmet = self.goal.unmet(tiles) as u32;
        State { crossings, leavers, unmet, blank: board.blank() as u32 }
    }

    fn slide(&self, parent: &State, tiles: &[u16], Slide { tile, from, to }: Slide) -> State {
        let unmet = self.goal.unmet_after(parent.unmet, tile, from, to);
        let mut state = State { unmet, blank: from as u32, ..*parent };
        let axis = usize::from(self.places[from][0] == self.places[to][0]);
        let kind = self.goal.kind(tile);
        let (homes, count) = (&self.homes[kind][axis], self.goal.kinds[kind].tiles.len());
        if homes.is_empty() {
            return state;
        }
        // The cut that the tile crosses lies just after this line.
        let line = self.places[from.min(to)][axis];
        let is_other_before = |(cell, &other): (usize, &u16)| {
            self.goal.kind(other.into()) == kind && self.places[cell][axis] <= line && cell != from
        };
        let others = match count {
            1 => 0,
            _ => tiles.iter().enumerate().filter(|&pair| is_other_before(pair)).count(),
        };
        let wanted = homes.partition_point(|&home| home <= line);
        let lacking = |is_before: bool| {
            let before = others + usize::from(is_before);
            wanted.saturating_sub(before) + (homes.len() - wanted).saturating_sub(count - before)
        };
        state.crossings[axis] += lacking(to < from) as u32;
        state.crossings[axis] -= lacking(from < to) as u32;

        let home_line = self.goal.home(tile).map(|home| self.places[home][axis]);
        let is_crossed = |home: &u8| self.counts_conflicts && (line..=line + 1).contains(home);
        if let Some(line) = home_line.filter(is_crossed) {
            let before = |cell: usize| usize::from(tiles[cell]);
            let after =
                |cell| if cell == from || cell == to { tile - before(cell) } else { before(cell) };
            state.leavers += self.leavers(axis, line, after);
            state.leavers -= self.leavers(axis, line, before);
        }
        state
    }

    fn value(&self, state: &State) -> u32 {
        let (blank, size) = (self.places[state.blank as usize], self.goal.size);
        let home = self.goal.blank().map_or(blank, |home| self.places[home]);
        let travel = [0, 1].map(|axis| u32::from(blank[axis].abs_diff(home[axis])));
        let estimate = match self.metric {
            Metric::Single => {
                let crossings = state.crossings[0] + state.crossings[1];
                (crossings + 2 * state.leavers).max(travel[0] + travel[1])
            }
            Metric::Multi => fewest_pushes(
                [0, 1].map(|axis| state.crossings[axis].max(travel[axis])),
                [size.width(), size.height()].map(|side| (side as u32 - 1).max(1)),
            ),
        };
        estimate.max(state.unmet.min(1))
    }
}
