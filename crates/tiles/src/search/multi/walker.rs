//! The inner loop: expands nodes a block at a time, so that their table reads overlap.

use crate::lanes::bytes::{self as lanes, Bytes, Kernel, Lanes, Plain};
use crate::tables::alike::grid::{Axis, Grid, bytes};
use crate::tables::alike::guide::{Guide, MAX_VIEWS, View};
use crate::{Board, Move};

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

/// The search for the solutions whose last push runs along one axis.
pub(super) struct Walker<'a> {
    grid: Grid,
    views: &'a [View],
    last: Axis,
    start: &'a Board,
    guide: &'a Guide,
    /// By axis: the low bit of each view's byte, for the views read forwards and those reversed.
    directions: [[u64; 2]; 2],
    /// By the axis of the first push, and view.
    distances: [Vec<u8>; 2],
}

impl<'a> Walker<'a> {
    pub fn new(guide: &'a Guide, last: Axis, start: &'a Board) -> Self {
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
        Self { grid, views, last, start, guide, directions, distances }
    }

    /// The node from which solutions of `length` pushes start, unless a table rules them out.
    pub fn root(&self, length: usize) -> Option<Node> {
        let left = length - 1;
        let mut slack = GUARDS;
        let distances = &self.distances[self.last.turned(left) as usize];
        for (index, (view, &distance)) in self.views.iter().zip(distances).enumerate() {
            let spare = (left + usize::from(view.offset)).checked_sub(distance.into())?;
            slack |= (spare as u64 / 2) << (8 * index);
        }
        let (tiles, blank) = (bytes(self.start.tiles()), self.start.blank() as u8);
        Some(Node { tiles, path: 0, slack, blank, left: left as u8 })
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
        if Plain.pick(node.tiles, grid.push(self.last, blank, home))
            != bytes(self.guide.goal.tiles())
        {
            return None;
        }
        let (mut pushes, mut path) = (vec![(self.last, home)], node.path);
        for axis in (1..length).map(|before| self.last.turned(before)) {
            pushes.push((axis, path as usize % (1 << self.path_bits(axis))));
            path >>= self.path_bits(axis);
        }
        let (mut moves, mut blank) = (Vec::new(), self.start.blank());
        for (axis, position) in pushes.into_iter().rev() {
            let next = grid.cell(axis, grid.place(axis, blank).0, position);
            moves.extend(grid.moves(blank, next));
            blank = next;
        }
        Some(moves)
    }

    /// Expands `block`, of at most [`BLOCK`] nodes. The successors that no table rules out go to
    /// `stack`, and nodes with one push left to `ends`. Returns how many were generated.
    pub fn expand(&self, block: &[Node], stack: &mut Stack, ends: &mut Vec<Node>) -> u64 {
        lanes::dispatch(Expansion { walker: self, block, stack, ends })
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

    /// Moves the newest nodes to `block`, until that is full.
    pub fn fill(&mut self, block: &mut Vec<Node>) {
        let rest = self.len.saturating_sub(BLOCK - block.len());
        block.extend_from_slice(&self.nodes[rest..self.len]);
        self.len = rest;
    }
}

struct Expansion<'a> {
    walker: &'a Walker<'a>,
    block: &'a [Node],
    stack: &'a mut Stack,
    ends: &'a mut Vec<Node>,
}

impl Kernel for Expansion<'_> {
    type Output = u64;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> u64 {
        let Self { walker, block, stack, ends } = self;
        let axis_of = |node: &Node| walker.last.turned(node.left.into());
        let (mut keys, mut bits) = ([[0; 2]; BLOCK], [[0; BLOCK]; MAX_VIEWS]);
        for (view, bits) in walker.views.iter().zip(&mut bits) {
            let entries = &view.table.entries[..];
            for (node, key) in block.iter().zip(&mut keys) {
                *key = view.key(lanes, node.tiles, axis_of(node), node.blank.into());
            }
            for ((node, key), bit) in block.iter().zip(&keys).zip(bits) {
                *bit = view.locate(*key, axis_of(node), node.blank.into());
                lanes::prefetch(&entries[(*bit / 8) as usize]);
            }
        }
        let mut uphills = [0_u64; BLOCK];
        for (index, (view, bits)) in walker.views.iter().zip(&bits).enumerate() {
            let entries = &view.table.entries[..];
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
                    tiles: lanes.pick(node.tiles, push.picks),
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
