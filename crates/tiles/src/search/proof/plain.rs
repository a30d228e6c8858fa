//! The explorer that needs no tables: depth-first search with linear conflicts, on any board.

use super::round::{Branch, Explorer, Slice};
use crate::search::frame::Frame;
use crate::search::textbook::heuristic::{Estimator, LinearConflict, Slide};
use crate::{Board, Move};

const NODES_PER_SLICE: u64 = 1 << 11;

/// A board on the current path.
struct Node {
    state: <LinearConflict as Estimator>::State,
    blank: usize,
    untried: u8,
}

pub(super) struct PlainExplorer<'a> {
    start: &'a Board,
    estimator: &'a LinearConflict,
    frame: Frame,
    bound: usize,
    /// The last of `nodes`.
    tiles: Vec<u16>,
    nodes: Vec<Node>,
    /// The move from each of `nodes` to the next.
    path: Vec<Move>,
}

impl<'a> PlainExplorer<'a> {
    pub fn new(start: &'a Board, estimator: &'a LinearConflict, bound: usize) -> Self {
        let frame = Frame::new(start.size());
        Self {
            start,
            estimator,
            frame,
            bound,
            tiles: Vec::new(),
            nodes: Vec::new(),
            path: Vec::new(),
        }
    }

    /// Makes `step` from the last node, unless that exceeds the bound. Returns the new estimate.
    #[inline]
    fn descend(&mut self, step: Move, untried: u8) -> Option<u32> {
        let parent = self.nodes.last()?;
        let (from, to) = (self.frame.source(parent.blank, step), parent.blank);
        let slide = Slide { tile: self.tiles[from].into(), from, to };
        let state = self.estimator.slide(&parent.state, &self.tiles, slide);
        let estimate = self.estimator.value(&state);
        if self.nodes.len() + estimate as usize > self.bound {
            return None;
        }
        self.tiles.swap(from, to);
        self.path.push(step);
        self.nodes.push(Node { state, blank: from, untried: untried & self.frame.legal(from) });
        Some(estimate)
    }
}

impl Explorer for PlainExplorer<'_> {
    const INTAKE: usize = 1;

    fn load(&mut self, branch: &Branch) {
        self.start.tiles().clone_into(&mut self.tiles);
        self.path.clear();
        let state = self.estimator.start(self.start);
        self.nodes = vec![Node { state, blank: self.start.blank(), untried: 0 }];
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
        let branch = |(depth, node): (usize, &mut Node)| Branch {
            path: self.path[..depth].to_vec(),
            moves: std::mem::take(&mut node.untried),
        };
        open.take(most).map(branch).collect()
    }
}
