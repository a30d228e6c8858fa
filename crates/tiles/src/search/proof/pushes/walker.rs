//! The inner loop: expands nodes a block at a time, so that their table reads overlap.

use std::sync::Arc;

use crate::lanes::{ByteLanes, Bytes, Kernel, Lanes, Scalar, dispatch, prefetch};
use crate::tables::alike::{Axis, Grid, Guide, MAX_VIEWS, View, bytes};
use crate::{Board, Metric, Move};

/// The nodes whose entries are fetched before any is read.
pub(super) const BLOCK: usize = 48;
/// The top bit of each byte of [`Node::slack`].
const GUARDS: u64 = 0x8080_8080_8080_8080;

/// A board from which the next push runs along a known axis.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    tiles: Bytes,
    /// The blank's position after each push, the latest lowest. Two pushes take at most 5 bits,
    /// and 4 on the frames that need over 50.
    path: u128,
    /// A byte for each view: a guard bit, and below it how many more pushes may lead uphill. One
    /// too many borrows the guard.
    slack: u64,
    blank: u8,
    /// The pushes left before the last one.
    left: u8,
}

impl Node {
    /// The pushes left before the last one.
    pub fn left(&self) -> usize {
        self.left.into()
    }
}

/// The search for the solutions whose last push runs along one axis.
pub(super) struct Walker {
    grid: Grid,
    guide: Arc<Guide>,
    last: Axis,
    /// The start's tiles, and its blank.
    start: (Bytes, usize),
    /// By axis: the low bit of each view's byte, for the views read forwards and those reversed.
    directions: [[u64; 2]; 2],
    /// By the axis of the first push, and view.
    distances: [Vec<u8>; 2],
}

impl Walker {
    pub fn new(guide: Arc<Guide>, last: Axis, start: &Board) -> Self {
        let (grid, views) = (guide.grid, &guide.views[last as usize]);
        let mut directions = [[0; 2]; 2];
        for axis in Axis::BOTH {
            for (index, view) in views.iter().enumerate() {
                directions[axis as usize][usize::from(view.reversed[axis as usize])] |=
                    1 << (8 * index);
            }
        }
        let distances = Axis::BOTH.map(|first| {
            views
                .iter()
                .map(|view| view.distance(grid, bytes(start.tiles()), first, start.blank()))
                .collect()
        });
        let start = (bytes(start.tiles()), start.blank());
        Self { grid, guide, last, start, directions, distances }
    }

    #[inline(always)]
    fn views(&self) -> &[View] {
        &self.guide.views[self.last as usize]
    }

    /// The axis of the next push from `node`.
    #[inline(always)]
    pub fn axis(&self, node: &Node) -> Axis {
        self.last.turned(node.left())
    }

    /// The most successors that a node has.
    pub fn branching(&self) -> usize {
        self.grid.width.max(self.grid.height) - 1
    }

    /// Whether a node has room for all but the last of `length` pushes.
    pub fn fits(&self, length: usize) -> bool {
        let two_pushes = self.path_bits(Axis::Row) + self.path_bits(Axis::Column);
        length / 2 <= (u128::BITS / two_pushes) as usize
    }

    /// The node from which solutions of `length` pushes start, unless a table rules them out.
    pub fn root(&self, length: usize) -> Option<Node> {
        let left = length - 1;
        let mut slack = GUARDS;
        let distances = &self.distances[self.last.turned(left) as usize];
        for (index, (view, &distance)) in self.views().iter().zip(distances).enumerate() {
            let spare = (left + usize::from(view.offset)).checked_sub(distance.into())?;
            slack |= (spare as u64 / 2) << (8 * index);
        }
        let (tiles, blank) = self.start;
        Some(Node { tiles, path: 0, slack, blank: blank as u8, left: left as u8 })
    }

    /// The node that the legal moves of `path` lead to, on the way to a solution of `length` pushes,
    /// unless a table rules it out. The path has fewer pushes than that.
    pub fn follow(&self, path: &[Move], length: usize) -> Option<Node> {
        let grid = self.grid;
        Metric::Multi.split(path).try_fold(self.root(length)?, |node, push| {
            let (axis, blank) = (self.axis(&node), usize::from(node.blank));
            let (line, here) = grid.place(axis, blank);
            let position = match axis.moves().iter().position(|&step| step == push[0])? {
                0 => here + push.len(),
                _ => here - push.len(),
            };
            let mut slack = node.slack;
            for (index, view) in self.views().iter().enumerate() {
                let uphill = !view.downhill(grid, node.tiles, axis, blank) >> position & 1;
                slack -= u64::from(uphill) << (8 * index);
            }
            (slack & GUARDS == GUARDS).then(|| Node {
                tiles: Scalar::shuffle(node.tiles, grid.push(axis, blank, position)),
                path: node.path << self.path_bits(axis) | position as u128,
                slack,
                blank: grid.cell(axis, line, position) as u8,
                left: node.left - 1,
            })
        })
    }

    /// The bits that a push along `axis` adds to a path.
    #[inline]
    fn path_bits(&self, axis: Axis) -> u32 {
        (self.grid.len(axis) - 1).ilog2() + 1
    }

    /// The solution of `length` pushes, if one last push takes `node` to the goal.
    pub fn finish(&self, node: &Node, length: usize) -> Option<Vec<Move>> {
        let (grid, blank) = (self.grid, usize::from(node.blank));
        let home = grid.place(self.last, self.guide.goal.blank()).1;
        if Scalar::shuffle(node.tiles, grid.push(self.last, blank, home))
            != bytes(self.guide.goal.tiles())
        {
            return None;
        }
        let mut moves = self.path(node, length);
        moves.extend(grid.moves(blank, self.guide.goal.blank()));
        Some(moves)
    }

    /// The moves that lead to `node`, on the way to a solution of `length` pushes.
    pub fn path(&self, node: &Node, length: usize) -> Vec<Move> {
        let (grid, mut pushes, mut path) = (self.grid, Vec::new(), node.path);
        for axis in (node.left() + 1..length).map(|before| self.last.turned(before)) {
            pushes.push((axis, path as usize % (1 << self.path_bits(axis))));
            path >>= self.path_bits(axis);
        }
        let (mut moves, (_, mut blank)) = (Vec::new(), self.start);
        for (axis, position) in pushes.into_iter().rev() {
            let next = grid.cell(axis, grid.place(axis, blank).0, position);
            moves.extend(grid.moves(blank, next));
            blank = next;
        }
        moves
    }

    /// Expands `block`, of at most [`BLOCK`] nodes. The successors that no table rules out go to
    /// `stack`, and nodes with one push left to `ends`. Returns how many were generated.
    pub fn expand(
        &self,
        block: &[Node],
        stack: &mut Stack,
        ends: &mut Vec<Node>,
        scalar: bool,
    ) -> u64 {
        dispatch(Expansion { walker: self, block, stack, ends }, scalar)
    }
}

/// Nodes that wait. It keeps room past its end, so that a successor is written without a branch
/// and only then counted or not.
#[derive(Default)]
pub(super) struct Stack {
    nodes: Vec<Node>,
    len: usize,
}

impl Stack {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes[..self.len]
    }

    /// Removes the nodes whose places, counted from the oldest, are `chosen`.
    pub fn take(&mut self, chosen: impl Fn(usize) -> bool) -> Vec<Node> {
        let mut taken = Vec::new();
        for at in 0..self.len {
            if chosen(at) {
                taken.push(self.nodes[at]);
            } else {
                self.nodes[at - taken.len()] = self.nodes[at];
            }
        }
        self.len -= taken.len();
        taken
    }

    /// Moves the newest nodes to `block`, until that is full.
    pub fn fill(&mut self, block: &mut Vec<Node>) {
        let rest = self.len.saturating_sub(BLOCK - block.len());
        block.extend_from_slice(&self.nodes[rest..self.len]);
        self.len = rest;
    }
}

struct Expansion<'a> {
    walker: &'a Walker,
    block: &'a [Node],
    stack: &'a mut Stack,
    ends: &'a mut Vec<Node>,
}

impl Kernel for Expansion<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u64 {
        let Self { walker, block, stack, ends } = self;
        let axis_of = |node: &Node| walker.axis(node);
        let (mut keys, mut bits) = ([[0; 2]; BLOCK], [[0; BLOCK]; MAX_VIEWS]);
        for (view, bits) in walker.views().iter().zip(&mut bits) {
            let entries = view.entries();
            for (node, key) in block.iter().zip(&mut keys) {
                *key = view.key::<L>(node.tiles, axis_of(node), node.blank.into());
            }
            for ((node, key), bit) in block.iter().zip(&keys).zip(bits) {
                *bit = view.locate(*key, axis_of(node), node.blank.into());
                prefetch(&entries[(*bit / 8) as usize]);
            }
        }
        let mut uphills = [0_u64; BLOCK];
        for (index, (view, bits)) in walker.views().iter().zip(&bits).enumerate() {
            let entries = view.entries();
            for (uphill, bit) in uphills[..block.len()].iter_mut().zip(bits) {
                *uphill |= u64::from(!entries[(bit / 8) as usize] >> (bit % 8)) << (8 * index);
            }
        }

        let room = stack.len + 7 * block.len();
        if stack.nodes.len() < room {
            stack.nodes.resize(room, Node::default());
        }
        let (nodes, mut len, mut generated) = (&mut stack.nodes[..], stack.len, 0);
        let path_bits = Axis::BOTH.map(|axis| walker.path_bits(axis));
        for (node, uphill) in block.iter().zip(uphills) {
            if node.left == 0 {
                ends.push(*node);
                continue;
            }
            let axis = axis_of(node);
            let end = walker.grid.len(axis) - 1;
            let [forwards, reversed] = walker.directions[axis as usize];
            let path = node.path << (path_bits[axis as usize] % 4);
            for push in &walker.guide.pushes[axis as usize][usize::from(node.blank) % 16][..end] {
                let position = usize::from(push.position);
                let spent = uphill >> position & forwards | uphill >> (end - position) & reversed;
                let slack = node.slack - spent;
                nodes[len] = Node {
                    tiles: L::shuffle(node.tiles, push.picks),
                    path: path | position as u128,
                    slack,
                    blank: push.blank,
                    left: node.left - 1,
                };
                len += usize::from(slack & GUARDS == GUARDS);
            }
            generated += end as u64;
        }
        stack.len = len;
        generated
    }
}
