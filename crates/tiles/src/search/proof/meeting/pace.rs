//! Turns nodes into seconds.

use std::time::Duration;

use crate::request::Budget;

/// Roughly one thread's time for a node. It counts as if it had been measured over this many.
const NODE_SECONDS: f64 = 30e-9;
const GUESSED_NODES: f64 = 2e5;

/// The time that the passes so far took, with all threads at work, and their nodes.
#[derive(Clone, Copy)]
pub(in crate::search::proof) struct Pace {
    seconds: f64,
    nodes: f64,
    /// The clock and the count of nodes when the pass in hand began.
    began: Option<(Duration, u64)>,
}

impl Pace {
    pub fn new(threads: usize) -> Self {
        let seconds = GUESSED_NODES * NODE_SECONDS / threads as f64;
        Self { seconds, nodes: GUESSED_NODES, began: None }
    }

    pub fn seconds(&self, nodes: f64) -> f64 {
        nodes * self.seconds / self.nodes
    }

    /// A pass begins, with the search's count at `nodes`.
    pub fn start(&mut self, budget: &Budget, nodes: u64) {
        self.began = Some((budget.searched(), nodes));
    }

    pub fn stop(&mut self, budget: &Budget, nodes: u64) {
        *self = self.so_far(budget, nodes);
    }

    /// The pace if the pass in hand ended now.
    pub fn so_far(&self, budget: &Budget, nodes: u64) -> Self {
        let Some((time, before)) = self.began else { return *self };
        Self {
            seconds: self.seconds + budget.searched().saturating_sub(time).as_secs_f64(),
            nodes: self.nodes + nodes.saturating_sub(before) as f64,
            began: None,
        }
    }
}
