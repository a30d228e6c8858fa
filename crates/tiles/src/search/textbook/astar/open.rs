//! The open list: the nodes that wait to be expanded.

use super::State;
use super::room::Room;
use crate::request::Stop;

/// The order of expansion, least first.
///
/// Any order among equal totals finds a shortest solution. Taking the least estimate first goes
/// straight for the goal in the last layer, which is by far the largest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Priority {
    /// *f*.
    pub total: u64,
    /// *h*.
    pub estimate: u32,
}

impl Priority {
    /// One number, which compares without a branch.
    #[inline]
    fn rank(self) -> u128 {
        u128::from(self.total) << 64 | u128::from(self.estimate)
    }
}

/// Which node is taken of those with equal priorities.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ties {
    #[default]
    Newest,
    /// Only for a search whose successors always have a larger total than their parent.
    Oldest,
}

/// A priority queue. Millions of nodes share a few dozen priorities, so a stack for each priority
/// is smaller and faster than a heap.
#[derive(Default)]
pub(super) struct OpenList {
    /// Sorted, with the least priority last.
    stacks: Vec<(Priority, Vec<State>)>,
    ties: Ties,
    /// The priority whose stack was last turned over, to bring its oldest node to the top.
    turned: Option<Priority>,
}

impl OpenList {
    pub fn new(ties: Ties) -> Self {
        Self { ties, ..Self::default() }
    }

    #[inline]
    pub fn push(&mut self, priority: Priority, state: State, room: &Room) -> Result<(), Stop> {
        let place = self.stacks.partition_point(|(other, _)| other.rank() > priority.rank());
        if self.stacks.get(place).is_none_or(|(other, _)| *other != priority) {
            room.reserve(&mut self.stacks, 1)?;
            self.stacks.insert(place, (priority, Vec::new()));
        }
        let stack = &mut self.stacks[place].1;
        room.reserve(stack, 1)?;
        stack.push(state);
        Ok(())
    }

    /// Takes one of the nodes with the least priority.
    #[inline]
    pub fn pop(&mut self, room: &Room) -> Option<(Priority, State)> {
        // Empty stacks fill again at once, so they are kept until the total has moved on.
        let place = self.stacks.iter().rposition(|(_, stack)| !stack.is_empty())?;
        let (priority, stack) = &mut self.stacks[place];
        if self.ties == Ties::Oldest && self.turned.replace(*priority) != Some(*priority) {
            stack.reverse();
        }
        let (priority, state) = (*priority, stack.pop()?);
        while let Some((_, stack)) = self.stacks.pop_if(|(last, _)| last.total < priority.total) {
            room.release(stack.capacity() * size_of::<State>());
        }
        Some((priority, state))
    }
}
