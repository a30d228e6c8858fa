//! How far a search has come. This is what a checkpoint holds.

use super::explorer::Branch;
use crate::search::Task;
use crate::search::frame::Frame;
use crate::{Metric, Move};

/// No round is expected to be more than this many times as long as the last.
pub(super) const MOST_GROWTH: f64 = 8.0;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Deepening {
    /// No solution is shorter, and the round in hand looks for one of this length.
    pub bound: usize,
    /// What is left of that round.
    pub branches: Vec<Branch>,
    /// Whether those start at the goal, which only a [meeting](super::meeting) can search.
    pub backward: bool,
    /// The shortest solution that the search has come upon, not yet proved.
    pub best: Option<Vec<Move>>,
    /// The one of the goal's [numberings](super::numberings) whose round this is, if it has any.
    pub numbering: Option<usize>,
    pub nodes: u64,
    /// The nodes of the round before last, the last round, and this one so far.
    pub rounds: [u64; 3],
}

impl Deepening {
    pub fn start_round(&mut self, bound: usize, moves: u8) {
        self.bound = bound;
        self.rounds = [self.rounds[1], self.rounds[2], 0];
        self.start_again(false, moves);
    }

    /// Makes the whole of the round in hand what is left of it.
    pub fn start_again(&mut self, backward: bool, moves: u8) {
        self.branches = vec![Branch { path: Vec::new(), moves }];
        self.backward = backward;
    }

    /// Whether hardly any of the round in hand has been searched.
    pub fn is_fresh(&self) -> bool {
        matches!(&self.branches[..], [only] if only.path.is_empty())
    }

    /// Keeps `solution` if it is the shortest so far.
    pub fn offer(&mut self, solution: &[Move], metric: Metric) {
        if self.best.as_ref().is_none_or(|best| metric.length(solution) < metric.length(best)) {
            self.best = Some(solution.to_vec());
        }
    }

    /// Leaves nothing but `solution`, so that a saved file gives it again at once.
    pub fn keep_only(&mut self, solution: &[Move]) {
        if let Some((&last, path)) = solution.split_last() {
            self.branches = vec![Branch { path: path.to_vec(), moves: Frame::bit(last) }];
        }
        (self.backward, self.best) = (false, None);
    }

    /// The solution, if that is all that is left. It can't be left to a round: another automaton
    /// may forbid it in favour of a twin that is no longer there.
    pub fn solution(&self, task: Task) -> Option<Vec<Move>> {
        let [Branch { path, moves }] = &self.branches[..] else { return None };
        let last = Move::ALL.into_iter().find(|&step| *moves == Frame::bit(step))?;
        let solution = [&path[..], &[last]].concat();
        let is_shortest = task.options.metric.length(&solution) == self.bound;
        (is_shortest && task.goal.is_reached(task.start, &solution)).then_some(solution)
    }

    /// The nodes that this round will take if it finds nothing, going by the last two.
    pub fn expected_nodes(&self) -> f64 {
        let [earlier, last, _] = self.rounds.map(|nodes| nodes as f64);
        last * (last / earlier.max(1.0)).clamp(1.0, MOST_GROWTH)
    }
}
