//! The open and closed lists.

use super::open::OpenList;
use super::room::Room;
use super::{Halt, Node, Order, State};

/// Every state that a search has reached, and the order in which the open ones wait. Those that
/// don't wait are the closed list.
#[derive(Default)]
pub struct Lists<'a> {
    order: Order,
    open: OpenList,
    /// By state.
    reached: Vec<Way>,
    /// The largest total of a node that was taken.
    highest: u64,
    /// Dropped after the lists that it pays for.
    room: Room<'a>,
}

/// The cheapest known path to a state.
#[derive(Clone, Copy)]
struct Way {
    g: u32,
    /// The start is its own parent.
    parent: State,
}

const UNREACHED: Way = Way { g: u32::MAX, parent: 0 };

impl<'a> Lists<'a> {
    pub(super) fn new(order: Order, room: Room<'a>) -> Self {
        Self { order, open: OpenList::new(order.ties), reached: Vec::new(), highest: 0, room }
    }

    /// The fewest moves in which `state` has been reached.
    #[inline]
    pub fn cost(&self, state: State) -> Option<u32> {
        self.reached.get(state as usize).map(|way| way.g).filter(|&g| g != UNREACHED.g)
    }

    /// Whether a path of `g` moves replaces one of `known`. It does if it is cheaper, except in a
    /// greedy search, which takes no notice of *g*.
    #[inline]
    pub fn prefers(&self, g: u32, known: u32) -> bool {
        g < known && self.order.counts_moves()
    }

    /// Puts `node` in the open list, in place of any other for its state. If the estimate is
    /// inconsistent, that one may be closed already. The state is then expanded again, so that its
    /// successors get the saving too.
    #[inline(always)]
    pub fn open(&mut self, node: Node) -> Result<(), Halt> {
        let state = node.state as usize;
        while self.reached.len() <= state {
            self.room.reserve(&mut self.reached, 1)?;
            self.reached.push(UNREACHED);
        }
        self.reached[state] = Way { g: node.g, parent: node.parent.unwrap_or(node.state) };
        Ok(self.open.push(self.order.priority(node.g, node.h), node.state, &self.room)?)
    }

    /// Moves the first node in the order from the open list to the closed one.
    #[inline]
    pub fn take_best(&mut self) -> Option<Node> {
        loop {
            let (priority, state) = self.open.pop(&self.room)?;
            let (Way { g, parent }, h) = (self.reached[state as usize], priority.estimate);
            // An entry that was replaced stays where it is, and is passed over here.
            if priority == self.order.priority(g, h) {
                self.highest = self.highest.max(priority.total);
                return Some(Node { state, parent: (parent != state).then_some(parent), g, h });
            }
        }
    }

    /// The states from the start to `end`, by following the parents back.
    pub fn path_to(&self, end: State) -> Vec<State> {
        let parent = |&state: &State| {
            Some(self.reached[state as usize].parent).filter(|&parent| parent != state)
        };
        let mut path: Vec<_> = std::iter::successors(Some(end), parent).collect();
        path.reverse();
        path
    }

    /// No solution is shorter than this, if the estimate is never too high.
    pub(super) fn lower_bound(&self) -> usize {
        self.order.lower_bound(self.highest)
    }
}
