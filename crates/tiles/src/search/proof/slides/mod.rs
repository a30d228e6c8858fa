//! Single-tile moves with additive tables: depth-first search on a block of boards at a time.

pub(super) mod stack;
mod step;
pub(super) mod trail;

use std::sync::Arc;

use super::explorer::{Branch, Explorer, Method, Mission, Slice};
use super::mirror;
use super::scout::EXTRA_MOVES;
use crate::Metric;
use crate::lanes::{Lanes, dispatch};
use crate::model::fitted_goal::FittedGoal;
use crate::search::Task;
use crate::search::textbook::heuristic::LinearConflict;
use crate::tables::additive::{self, MAX_SLACK, MAX_VIEWS, Position, Tables};
use crate::tables::ladder::{Plan, Rung};
use stack::{INTAKE, Lent, Spares, Stack};
use step::Steps;
use trail::MAX_LEFT;

const _: () = assert!(Stack::bytes(MAX_VIEWS) <= additive::Plan::SEARCH_BYTES);

pub(super) struct Slides {
    rung: Arc<Rung<additive::Plan>>,
    /// How each view sees the start, with its estimate.
    views: Vec<(Position<u32>, u32)>,
    spares: Spares,
}

impl Method for Slides {
    const METRIC: Metric = Metric::Single;
    const MEETS: bool = true;
    type Plan = additive::Plan;
    type Plain = LinearConflict;
    type Recall<'a> = ();

    fn plain(goal: &FittedGoal) -> LinearConflict {
        LinearConflict::new(goal)
    }

    fn first_moves(task: Task) -> u8 {
        mirror::first_moves(task.start, task.goal)
    }

    fn new(task: Task, rung: Arc<Rung<additive::Plan>>) -> Self {
        let collection = &rung.tables.collection;
        let place = |view| collection.place(view, task.start, task.goal.arrangement());
        let views = (0..collection.views()).map(place).collect();
        Self { rung, views, spares: Spares::of(task) }
    }

    fn estimate(&self) -> usize {
        self.views.iter().map(|&(_, estimate)| estimate as usize).max().unwrap_or(0)
    }

    fn fits(&self, bound: usize) -> bool {
        let bound = bound + EXTRA_MOVES;
        let near = |&(_, estimate): &(_, u32)| bound <= (estimate + MAX_SLACK) as usize;
        bound <= MAX_LEFT && self.views.iter().all(near)
    }

    fn explorer<'a>(&'a self, mission: Mission<'a>) -> Option<impl Explorer + 'a> {
        BlockExplorer::new(self, mission)
    }
}

/// Its slack and moves left count the scout's extra moves.
struct BlockExplorer<'a> {
    slides: &'a Slides,
    mission: Mission<'a>,
    stack: Lent,
}

impl<'a> BlockExplorer<'a> {
    fn new(slides: &'a Slides, mission: Mission<'a>) -> Option<Self> {
        let stack = slides.spares.lend(slides.views.len(), mission.task.budget)?;
        Some(Self { slides, mission, stack })
    }

    fn steps<const V: usize>(&mut self) -> Slice {
        let Tables { collection, automaton } = &self.slides.rung.tables;
        let Mission { scout, scalar, .. } = self.mission;
        dispatch(Steps::<V> { collection, automaton, scout, stack: &mut self.stack }, scalar)
    }
}

impl Explorer for BlockExplorer<'_> {
    const INTAKE: usize = INTAKE;

    fn recruit(&self) -> Option<Self> {
        Self::new(self.slides, self.mission)
    }

    fn load(&mut self, branch: &Branch) {
        let Tables { collection, automaton } = &self.slides.rung.tables;
        let bound = (self.mission.bound + EXTRA_MOVES) as u32;
        let with_slack = |&(at, estimate): &(Position<u32>, u32)| at.with_slack(bound - estimate);
        let mut positions: Vec<_> = self.slides.views.iter().map(with_slack).collect();
        let mut state = automaton.start(self.mission.task.start.blank());
        for &step in &branch.path {
            let Some(next) = automaton.after(state, step) else { return };
            for (view, position) in positions.iter_mut().enumerate() {
                collection.step(view, position, next.blank() as usize, state.blank() as usize);
                if position.cut_off(0).top_bits() != 0 {
                    return;
                }
            }
            state = next;
        }
        let state = state.only(branch.moves);
        if state.moves() != 0 {
            self.stack.push(&branch.path, bound, state, &positions);
        }
    }

    fn is_idle(&self) -> bool {
        self.stack.len == 0
    }

    fn explore(&mut self) -> Slice {
        // The array's length makes sure that each count of views has a kernel.
        let kernels: [fn(&mut Self) -> Slice; MAX_VIEWS] =
            [Self::steps::<1>, Self::steps::<2>, Self::steps::<3>, Self::steps::<4>];
        kernels[self.slides.views.len() - 1](self)
    }

    fn give_up(&mut self, all: bool) -> Vec<Branch> {
        self.stack.give_up(all)
    }
}
