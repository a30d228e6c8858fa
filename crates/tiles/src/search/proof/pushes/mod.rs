//! Multi-tile moves with tables of alike tiles.
//!
//! The tables count the steps to one of the goal's two classes, so a round has two halves: the
//! solutions whose last push runs along a row, and those whose last runs along a column. The axes
//! take turns, so the bound and a branch's next axis say which half it belongs to.

mod half;
mod walker;

use std::collections::VecDeque;
use std::sync::Arc;

use parlour_base::ledger::Lease;

use super::explorer::{ALL_MOVES, Branch, Explorer, Method, Mission, Slice};
use crate::model::fitted_goal::FittedGoal;
use crate::search::Task;
use crate::search::frame::Frame;
use crate::search::textbook::heuristic;
use crate::tables::alike::{self, Axis};
use crate::tables::ladder::Rung;
use crate::{Metric, Move};
use half::Half;
use walker::Walker;

const NODES_PER_SLICE: u64 = 1 << 15;

pub(super) struct Pushes {
    /// By the axis of the last push.
    walkers: [Walker; 2],
    /// The bound that needs no table. Small tables may give less, and 0 away from the goal.
    plain_bound: usize,
    /// Tells the store that the walkers' tables are in use.
    _rung: Arc<Rung<alike::Plan>>,
}

impl Method for Pushes {
    const METRIC: Metric = Metric::Multi;
    type Plan = alike::Plan;
    type Plain = heuristic::Pushes;
    type Recall<'a> = ();

    fn plain(goal: &FittedGoal) -> heuristic::Pushes {
        heuristic::Pushes::new(goal)
    }

    fn first_moves(_: Task) -> u8 {
        ALL_MOVES
    }

    fn new(task: Task, rung: Arc<Rung<alike::Plan>>) -> Self {
        let guide = rung.tables.guide(task.goal.arrangement());
        let walkers = Axis::BOTH.map(|last| Walker::new(Arc::clone(&guide), last, task.start));
        let plain_bound = heuristic::lower_bound(task.start, task.goal, Self::METRIC);
        Self { walkers, plain_bound, _rung: rung }
    }

    fn estimate(&self) -> usize {
        let is_open = |length| self.walkers.iter().any(|walker| walker.root(length).is_some());
        let mut length = self.plain_bound;
        while length > 0 && !is_open(length) {
            length += 1;
        }
        length
    }

    fn fits(&self, bound: usize) -> bool {
        self.walkers[0].fits(bound)
    }

    fn explorer<'a>(&'a self, mission: Mission<'a>) -> Option<impl Explorer + 'a> {
        PushExplorer::new(self, mission)
    }
}

/// It may be asked to go on after a solution, and then gives each of the others once.
struct PushExplorer<'a> {
    pushes: &'a Pushes,
    mission: Mission<'a>,
    halves: [Half<'a>; 2],
    solutions: VecDeque<Vec<Move>>,
    _lease: Lease,
}

impl<'a> PushExplorer<'a> {
    fn new(pushes: &'a Pushes, mission: Mission<'a>) -> Option<Self> {
        let Mission { task: Task { budget, .. }, bound, scalar, .. } = mission;
        let halves = pushes.walkers.each_ref().map(|walker| Half::new(walker, bound, scalar));
        let mut lease = budget.empty_lease();
        let has_room = budget.try_resize(&mut lease, halves.iter().map(Half::bytes).sum());
        has_room.then(|| Self {
            pushes,
            mission,
            halves,
            solutions: VecDeque::new(),
            _lease: lease,
        })
    }

    /// Takes on the solutions that start with the whole pushes of `path`, and go on along `axis`
    /// if they are longer.
    fn add(&mut self, path: &[Move], axis: Axis) {
        let Mission { task, bound, .. } = self.mission;
        match bound.checked_sub(Metric::Multi.length(path)) {
            Some(0) if task.goal.is_reached(task.start, path) => {
                self.solutions.push_back(path.to_vec());
            }
            Some(0) | None => {}
            Some(left) => self.halves[axis.turned(left - 1) as usize].add(path),
        }
    }
}

impl Explorer for PushExplorer<'_> {
    const INTAKE: usize = 32;

    fn recruit(&self) -> Option<Self> {
        Self::new(self.pushes, self.mission)
    }

    fn load(&mut self, branch: &Branch) {
        let (start, last) = (self.mission.task.start, branch.path.last().copied());
        let is_wanted = |step: &Move| branch.moves & Frame::bit(*step) != 0;
        let slide = |blank, step| start.size().source(blank, step);
        let end = branch.path.iter().try_fold(start.blank(), |blank, &step| slide(blank, step));
        for axis in Axis::BOTH {
            if last.map(Axis::of) != Some(axis) && axis.moves().iter().all(is_wanted) {
                self.add(&branch.path, axis);
                continue;
            }
            // The search without tables stops between a node's pushes, and in the middle of one.
            let onward = |step: &Move| is_wanted(step) && Some(step.opposite()) != last;
            for step in axis.moves().into_iter().filter(onward) {
                let mut path = branch.path.clone();
                for _ in std::iter::successors(end, |&blank| slide(blank, step)).skip(1) {
                    path.push(step);
                    self.add(&path, axis.turned(1));
                }
            }
        }
    }

    fn is_idle(&self) -> bool {
        self.solutions.is_empty() && self.halves.iter().all(Half::is_idle)
    }

    fn explore(&mut self) -> Slice {
        let mut nodes = 0;
        for half in &mut self.halves {
            while !half.is_idle() && self.solutions.is_empty() && nodes < NODES_PER_SLICE {
                nodes += half.step(&mut self.solutions);
            }
        }
        Slice { nodes, solution: self.solutions.pop_front() }
    }

    fn give_up(&mut self, all: bool) -> Vec<Branch> {
        let mut busy = self.halves.iter_mut().filter(|half| !half.is_idle());
        match all {
            true => busy.flat_map(Half::give_all).collect(),
            false => busy.next().map_or(Vec::new(), |half| half.give_some(Self::INTAKE)),
        }
    }
}
