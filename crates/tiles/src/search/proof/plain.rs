//! The explorer for any board and any estimate: depth-first search, one tile at a time.

use parlour_base::ledger::Lease;

use super::explorer::{Branch, Explorer, Method, Mission, Slice};
use super::seen::Recall;
use crate::search::frame::Frame;
use crate::search::textbook::heuristic::{Estimator, Slide};
use crate::{Metric, Move};

const NODES_PER_SLICE: u64 = 1 << 11;
/// A search of a big board turns back long before its bound, so no more depth is reserved.
const LIKELY_DEPTH: usize = 1 << 12;

/// A board on the current path.
struct Node<State, Key> {
    state: State,
    key: Key,
    /// The moves from the start.
    cost: u32,
    blank: usize,
    untried: u8,
}

type NodeOf<'a, M, E> =
    Node<<E as Estimator>::State, <<M as Method>::Recall<'a> as Recall<'a>>::Key>;

/// It may be asked to go on after a solution, and then gives each of the others once.
pub(super) struct PlainExplorer<'a, M: Method, E: Estimator> {
    mission: Mission<'a>,
    estimator: &'a E,
    recall: M::Recall<'a>,
    frame: Frame,
    /// The last of `nodes`.
    tiles: Vec<u16>,
    nodes: Vec<NodeOf<'a, M, E>>,
    /// The move from each of `nodes` to the next.
    path: Vec<Move>,
    /// A search can't do without its first explorer, so that one has none.
    _lease: Option<Lease>,
}

impl<'a, M: Method, E: Estimator> PlainExplorer<'a, M, E> {
    pub fn new(mission: Mission<'a>, estimator: &'a E) -> Self {
        let frame = Frame::new(mission.task.start.size());
        let (tiles, nodes, path) = Default::default();
        Self {
            mission,
            estimator,
            recall: Recall::new(mission),
            frame,
            tiles,
            nodes,
            path,
            _lease: None,
        }
    }

    /// Makes `step` from the last node, unless that exceeds the bound. Returns the new estimate.
    /// With no `untried` moves it only follows a branch's path, which is no visit to the board.
    #[inline]
    fn descend(&mut self, step: Move, untried: u8) -> Option<u32> {
        let parent = self.nodes.last()?;
        let (from, to) = (self.frame.source(parent.blank, step), parent.blank);
        let slide = Slide { tile: self.tiles[from].into(), from, to };
        let state = self.estimator.slide(&parent.state, &self.tiles, slide);
        let estimate = self.estimator.value(&state);
        // A slide that goes on with a push is free, and so may the next one be.
        let is_multi = M::METRIC == Metric::Multi;
        let cost = parent.cost + u32::from(!(is_multi && self.path.last() == Some(&step)));
        let may_go_on = is_multi && self.frame.legal(from) & Frame::bit(step) != 0;
        if (cost + estimate.saturating_sub(may_go_on.into())) as usize > self.mission.bound {
            return None;
        }
        let key = self.recall.key_after(parent.key, slide);
        let is_spent = untried != 0
            && ((cost + estimate) as usize > self.mission.bound
                || estimate > 0 && self.recall.is_repeat(key, cost));
        if is_spent && !may_go_on {
            return None;
        }
        let untried = if is_spent { Frame::bit(step) } else { untried & self.frame.legal(from) };
        self.tiles.swap(from, to);
        self.path.push(step);
        self.nodes.push(Node { state, key, cost, blank: from, untried });
        Some(estimate)
    }
}

impl<'a, M: Method, E: Estimator<State: Send> + Sync> Explorer for PlainExplorer<'a, M, E> {
    const INTAKE: usize = 1;

    fn recruit(&self) -> Option<Self> {
        let Mission { task, bound, .. } = self.mission;
        let path = bound.min(LIKELY_DEPTH) * size_of::<NodeOf<'a, M, E>>();
        let mut lease = task.budget.empty_lease();
        let bytes = path + 2 * size_of_val(task.start.tiles());
        let has_room = task.budget.try_resize(&mut lease, bytes as u64);
        has_room.then(|| Self { _lease: Some(lease), ..Self::new(self.mission, self.estimator) })
    }

    fn load(&mut self, branch: &Branch) {
        let start = self.mission.task.start;
        start.tiles().clone_into(&mut self.tiles);
        self.path.clear();
        let state = self.estimator.start(start);
        self.nodes = vec![Node {
            state,
            key: self.recall.key(start),
            cost: 0,
            blank: start.blank(),
            untried: 0,
        }];
        if !branch.path.iter().all(|&step| self.descend(step, 0).is_some()) {
            self.nodes.clear();
        } else if let Some(last) = self.nodes.last_mut() {
            last.untried = branch.moves & self.frame.legal(last.blank);
        }
    }

    fn is_idle(&self) -> bool {
        self.nodes.is_empty()
    }

    fn explore(&mut self) -> Slice {
        let mut nodes = 0;
        while let Some(node) = self.nodes.last_mut().filter(|_| nodes < NODES_PER_SLICE) {
            if node.untried == 0 {
                let blank = node.blank;
                self.nodes.pop();
                self.path.pop();
                self.tiles.swap(blank, self.nodes.last().map_or(blank, |parent| parent.blank));
                continue;
            }
            let step = Move::ALL[node.untried.trailing_zeros() as usize % 4];
            node.untried &= node.untried - 1;
            nodes += 1;
            if self.descend(step, !Frame::bit(step.opposite())) == Some(0) {
                // These boards lead to a solution, so each other way to them makes another.
                self.nodes.iter().for_each(|node| self.recall.forget(node.key));
                return Slice { nodes, solution: Some(self.path.clone()) };
            }
        }
        Slice { nodes, solution: None }
    }

    fn give_up(&mut self, all: bool) -> Vec<Branch> {
        // The last node stays, unless all go, so that two threads can't pass it to and fro.
        let (depths, most) =
            if all { (self.nodes.len(), usize::MAX) } else { (self.path.len(), 1) };
        let open =
            self.nodes[..depths].iter_mut().enumerate().filter(|(_, node)| node.untried != 0);
        let branch = |(depth, node): (usize, &mut NodeOf<'a, M, E>)| Branch {
            path: self.path[..depth].to_vec(),
            moves: std::mem::take(&mut node.untried),
        };
        open.take(most).map(branch).collect()
    }
}
