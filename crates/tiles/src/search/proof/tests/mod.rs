//! The rig on which both metrics are tested, and what must hold for both.

mod checkpoints;
mod parts;
mod pushes;
mod slides;

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::deepening::Deepening;
use super::explorer::Slice;
use super::round::{End, Round};
use super::*;
use crate::model::fitted_goal::FittedGoal;
use crate::search::textbook::heuristic::LinearConflict;
use crate::search::textbook::idastar;
use crate::tables::ladder::{Plan, Rung};
use crate::tables::store::Store;
use crate::tables::{additive, alike};
use crate::tests::support::{Oracle, Random, assert_solves, board, goals, size};
use crate::{Board, Goal, Move, Options, Watcher};

/// Cancels after a number of polls.
pub(super) struct Impatient(pub AtomicU64);

impl Watcher for Impatient {
    fn cancelled(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |polls| polls.checked_sub(1)).is_err()
    }
}

/// A goal, and a store whose ladder has been climbed by hand.
pub(super) struct Rig<M> {
    goal: Board,
    store: Store,
    pub options: Options,
    method: PhantomData<M>,
}

impl<M: Method> Rig<M> {
    /// Stands on `rung`, and climbs no further.
    pub fn new(goal: &Board, rung: Option<usize>, threads: usize) -> Self {
        let options = Options { metric: M::METRIC, threads: Some(threads), ..Options::default() };
        let store = Store::new(None);
        let rig = Self { goal: goal.clone(), store, options, method: PhantomData };
        rig.run(goal, &(), |task| {
            let ladder = Self::ladder(task);
            ladder.stay();
            if let Some(height) = rung {
                ladder.climb(height).unwrap();
            }
        });
        rig
    }

    fn ladder(task: Task) -> Ladder<M::Plan> {
        Ladder::of(task.goal, task.store, task.budget).unwrap()
    }

    fn method(&self, task: Task) -> M {
        M::new(task, Self::ladder(task).current().unwrap())
    }

    pub fn run<T>(&self, start: &Board, watcher: &dyn Watcher, work: impl FnOnce(Task) -> T) -> T {
        let Self { goal, store, options, .. } = self;
        let budget = &store.budget(options, watcher);
        work(Task {
            start,
            goal: &goal.into(),
            best: None,
            focus: crate::search::Focus::WHOLE,
            options,
            budget,
            store,
        })
    }

    fn search(task: Task, scalar: bool) -> Search<M> {
        let mut search = Search::new(task, Deepening::default(), None).unwrap();
        search.scalar = scalar;
        search
    }

    pub fn length(&self, start: &Board, scalar: bool) -> usize {
        self.checked(start, self.run(start, &(), |task| Self::search(task, scalar).finish()))
    }

    pub fn checked(&self, start: &Board, outcome: Outcome) -> usize {
        let moves = outcome.moves.unwrap();
        assert_solves(start, &self.goal, &moves);
        assert_eq!(M::METRIC.length(&moves), outcome.lower_bound);
        outcome.lower_bound
    }

    /// The nodes of the round just short of a solution, which is searched in full.
    pub fn full_round(&self, start: &Board, length: usize, scalar: bool) -> u64 {
        self.run(start, &(), |task| {
            let mut search = Self::search(task, scalar);
            search.state.start_round(length - task.goal.length_step(M::METRIC), ALL_MOVES);
            // When the scout finds a solution and stops depends on the order of the work.
            search.scout = Scout::default();
            assert_eq!(search.run_round(u64::MAX).0, End::Exhausted);
            search.state.nodes
        })
    }
}

pub(super) fn four_by_four() -> Board {
    Goal::BlankLast.board(size(4, 4)).unwrap()
}

/// The length that rounds find with the tables of `plan` alone. The start is not the goal.
fn length_with<M: Method>(task: Task, plan: &M::Plan) -> usize {
    let tables = plan.load(task.store, task.budget).unwrap();
    let (method, scout) = (M::new(task, Arc::new(Rung { height: 0, tables })), &Scout::default());
    let round =
        Round { threads: task.budget.threads, keep_when_stopped: false, interrupt: &|_| None };
    let mut bound = method.estimate();
    loop {
        let explorer = method.explorer(Mission { task, bound, scout, scalar: false }).unwrap();
        let mut branches = vec![Branch { path: Vec::new(), moves: ALL_MOVES }];
        if let (End::Solved(moves), _) = round.run(explorer, &mut branches) {
            assert_solves(task.start, task.goal.arrangement(), &moves);
            assert_eq!(M::METRIC.length(&moves), bound);
            return bound;
        }
        bound += task.goal.length_step(M::METRIC);
    }
}

#[test]
fn a_known_solution_spares_the_last_round_only_if_it_is_shortest() {
    fn check<M: Method>() {
        let (goal, mut random) = (four_by_four(), Random::new(7));
        let rig = Rig::<M>::new(&goal, None, 1);
        for board in (0..10).map(|_| random.walk(&goal, 20)) {
            let given = |best: Option<&[Move]>| {
                rig.run(&board, &(), |task| solve(Task { best, ..task }).unwrap())
            };
            let alone = given(None);
            let shortest = alone.moves.unwrap();
            let helped = given(Some(&shortest));
            assert!(helped.nodes < alone.nodes, "{board}");
            assert_eq!(rig.checked(&board, helped), alone.lower_bound);

            let detour = [&[shortest[0], shortest[0].opposite()], &shortest[..]].concat();
            assert_eq!(rig.checked(&board, given(Some(&detour))), alone.lower_bound);
        }
    }
    check::<Slides>();
    check::<Pushes>();
}
