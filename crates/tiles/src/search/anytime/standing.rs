//! The best solution and bound so far, which passes and proofs share.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::request::Stop;
use crate::search::shortest::prove;
use crate::search::textbook::heuristic::lower_bound;
use crate::search::{Outcome, Task};
use crate::{Move, Progress, Watcher};

/// No board whose bound is greater has a quick proof, short of a freak that a pass solves as well.
const NEAR: usize = 200;

pub(super) struct Standing<'a> {
    task: Task<'a>,
    moves: Mutex<Option<Vec<Move>>>,
    /// Of `moves`, in the task's metric.
    length: AtomicUsize,
    lower_bound: AtomicUsize,
    nodes: AtomicU64,
}

impl<'a> Standing<'a> {
    pub fn new(task: Task<'a>) -> Self {
        Self {
            task,
            moves: Mutex::new(None),
            length: usize::MAX.into(),
            lower_bound: lower_bound(task.start, task.goal, task.options.metric).into(),
            nodes: 0.into(),
        }
    }

    pub fn length(&self) -> usize {
        self.length.load(Relaxed)
    }

    /// How many moves might yet be saved.
    pub fn gap(&self) -> usize {
        self.length() - self.lower_bound.load(Relaxed)
    }

    /// Whether a shorter solution may exist. Fails if so and there is no time to look for it.
    pub fn goes_on(&self, deadline: Duration) -> Result<bool, Stop> {
        if self.gap() == 0 {
            return Ok(false);
        }
        self.task.budget.check()?;
        if self.task.budget.elapsed() >= deadline { Err(Stop::Time) } else { Ok(true) }
    }

    /// Whether the board may be near enough to its goal for a quick proof.
    pub fn is_near(&self) -> bool {
        self.lower_bound.load(Relaxed) <= NEAR
    }

    fn moves(&self) -> MutexGuard<'_, Option<Vec<Move>>> {
        self.moves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps `solution` if it is the shortest so far.
    pub fn offer(&self, solution: Vec<Move>) {
        let length = self.task.options.metric.length(&solution);
        let mut moves = self.moves();
        if length < self.length.fetch_min(length, Relaxed) {
            *moves = Some(solution);
        }
    }

    pub fn best(&self) -> Vec<Move> {
        self.moves().clone().unwrap_or_default()
    }

    /// The single-tile moves of the best solution.
    pub fn slides(&self) -> usize {
        self.moves().as_ref().map_or(0, Vec::len)
    }

    /// The first `count` of those.
    pub fn opening(&self, count: usize) -> Vec<Move> {
        self.moves().iter().flatten().take(count).copied().collect()
    }

    /// Counts `nodes` more, and reports how far the search is on its way to `deadline`.
    pub fn count(&self, nodes: u64, deadline: Duration) {
        self.nodes.fetch_add(nodes, Relaxed);
        let budget = self.task.budget;
        budget.report(|| Progress {
            fraction: Some(budget.elapsed().div_duration_f64(deadline).min(1.0)),
            ..self.report()
        });
    }

    fn report(&self) -> Progress {
        let moves = self.moves();
        Progress {
            lower_bound: self.lower_bound.load(Relaxed),
            length: Some(self.length()),
            moves: moves.as_ref().filter(|moves| moves.len() <= super::TRIFLING_MOVES).cloned(),
            nodes: self.nodes.load(Relaxed),
            ..Progress::default()
        }
    }

    /// Gives the optimal search `time`, and keeps what it finds.
    pub fn prove(&self, time: Duration) {
        let memory = self.task.budget.memory;
        let best = self.moves().clone();
        let task = Task { best: best.as_deref(), ..self.task };
        let proof = self
            .task
            .budget
            .lend(time, memory, self as &dyn Watcher, |budget| prove(Task { budget, ..task }));
        // Only a checkpoint can make it fail, and then there is nothing to keep.
        let Outcome { moves, lower_bound, nodes, .. } = proof.unwrap_or_default();
        self.lower_bound.fetch_max(lower_bound, Relaxed);
        self.nodes.fetch_add(nodes, Relaxed);
        if let Some(moves) = moves {
            self.offer(moves);
        }
    }

    pub fn outcome(self, stop: Option<Stop>) -> Outcome {
        let moves = self.moves().take();
        Outcome {
            moves,
            lower_bound: self.lower_bound.into_inner(),
            nodes: self.nodes.into_inner(),
            stop,
        }
    }
}

/// Follows a proof, and ends it as soon as its bound meets the best solution.
impl Watcher for Standing<'_> {
    fn cancelled(&self) -> bool {
        self.gap() == 0 || self.task.budget.watcher.cancelled()
    }

    fn progress(&self, proof: &Progress) {
        self.lower_bound.fetch_max(proof.lower_bound, Relaxed);
        let so_far = self.report();
        let nodes = so_far.nodes + proof.nodes;
        let Progress { table, fraction, .. } = proof.clone();
        self.task.budget.watcher.progress(&Progress { table, fraction, nodes, ..so_far });
    }

    fn warning(&self, message: &str) {
        self.task.budget.watcher.warning(message);
    }
}
