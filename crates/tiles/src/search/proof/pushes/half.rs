//! The nodes that one explorer has yet to expand, of the solutions that end along one axis.

use std::collections::VecDeque;

use super::walker::{BLOCK, Node, Stack, Walker};
use crate::Move;
use crate::search::frame::Frame;
use crate::search::proof::explorer::Branch;

/// A round starts breadth first, until it has this many subtrees to share.
const SUBTREES: usize = 512;

pub(super) struct Half<'a> {
    walker: &'a Walker,
    bound: usize,
    scalar: bool,
    /// The roots of subtrees. One is begun whenever the stack can't fill a block.
    waiting: VecDeque<Node>,
    stack: Stack,
    block: Vec<Node>,
    /// The nodes of a block that have only the last push left.
    ends: Vec<Node>,
}

impl<'a> Half<'a> {
    pub fn new(walker: &'a Walker, bound: usize, scalar: bool) -> Self {
        let (waiting, stack, block, ends) = Default::default();
        Self { walker, bound, scalar, waiting, stack, block, ends }
    }

    /// About the most that it will hold: the subtrees, and a block's successors at each depth.
    pub fn bytes(&self) -> u64 {
        ((SUBTREES + self.bound * BLOCK) * self.walker.branching() * size_of::<Node>()) as u64
    }

    /// Takes on the node after `path`, unless the tables rule it out.
    pub fn add(&mut self, path: &[Move]) {
        self.waiting.extend(self.walker.follow(path, self.bound));
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.stack.nodes().is_empty()
    }

    /// Expands some nodes, and returns how many that generated.
    #[inline]
    pub fn step(&mut self, solutions: &mut VecDeque<Vec<Move>>) -> u64 {
        let Self { walker, bound, scalar, .. } = *self;
        self.block.clear();
        self.stack.fill(&mut self.block);
        if self.block.len() < BLOCK {
            match self.waiting.pop_front() {
                Some(root) if root.left() + 1 == bound && bound > 1 => return self.spread(root),
                next => self.block.extend(next),
            }
        }
        let generated = walker.expand(&self.block, &mut self.stack, &mut self.ends, scalar);
        solutions.extend(self.ends.drain(..).filter_map(|end| walker.finish(&end, bound)));
        generated
    }

    /// Replaces the start with the subtrees below it.
    #[cold]
    fn spread(&mut self, root: Node) -> u64 {
        let (mut level, mut generated) = (vec![root], 0);
        while (1..SUBTREES).contains(&level.len()) && level[0].left() > 0 {
            let mut next = Stack::default();
            for block in level.chunks(BLOCK) {
                generated += self.walker.expand(block, &mut next, &mut self.ends, self.scalar);
            }
            level = next.nodes().to_vec();
        }
        self.waiting.extend(level.into_iter().chain(self.block.drain(..)));
        generated
    }

    pub fn give_all(&mut self) -> Vec<Branch> {
        let mut nodes = self.stack.take(|_| true);
        nodes.extend(self.waiting.drain(..));
        self.branches(&nodes)
    }

    /// Hands over about half of its work, in at most `most` branches.
    pub fn give_some(&mut self, most: usize) -> Vec<Branch> {
        let nodes = match most.min(self.waiting.len() / 2) {
            // The oldest nodes have the most below them. Every other one shares that evenly.
            0 => self.stack.take(|at| at % 2 == 1 && at < 2 * most),
            count => self.waiting.drain(..count).collect(),
        };
        self.branches(&nodes)
    }

    fn branches(&self, nodes: &[Node]) -> Vec<Branch> {
        let branch = |node| Branch {
            path: self.walker.path(node, self.bound),
            moves: self.walker.axis(node).moves().map(Frame::bit).into_iter().sum(),
        };
        nodes.iter().map(branch).collect()
    }
}
