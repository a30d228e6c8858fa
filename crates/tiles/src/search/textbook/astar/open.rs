//! The open list: the nodes that wait to be expanded.

use super::{Id, Room};
use crate::request::Stop;

/// The order of expansion, least first.
///
/// Any order among equal totals finds a shortest solution. Taking the least estimate first goes
/// straight for the goal in the last layer, which is by far the largest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Priority {
    /// *g + h*.
    pub total: u32,
    /// *h*.
    pub estimate: u32,
}

impl Priority {
    /// One number, which compares without a branch.
    #[inline]
    fn rank(self) -> u64 {
        u64::from(self.total) << 32 | u64::from(self.estimate)
    }
}

/// A priority queue. Millions of nodes share a few dozen priorities, so a stack for each priority
/// is smaller and faster than a heap.
#[derive(Default)]
pub(super) struct OpenList {
    /// Sorted, with the least priority last.
    stacks: Vec<(Priority, Vec<Id>)>,
}

impl OpenList {
    #[inline]
    pub fn push(&mut self, priority: Priority, id: Id, room: &mut Room) -> Result<(), Stop> {
        let place = self.stacks.partition_point(|(other, _)| other.rank() > priority.rank());
        if self.stacks.get(place).is_none_or(|(other, _)| *other != priority) {
            room.reserve(&mut self.stacks, 1)?;
            self.stacks.insert(place, (priority, Vec::new()));
        }
        let stack = &mut self.stacks[place].1;
        room.reserve(stack, 1)?;
        stack.push(id);
        Ok(())
    }

    /// Takes the newest of the nodes with the least priority.
    #[inline]
    pub fn pop(&mut self, room: &mut Room) -> Option<(Priority, Id)> {
        // Empty stacks fill again at once, so they are kept until the total has moved on.
        let place = self.stacks.iter().rposition(|(_, stack)| !stack.is_empty())?;
        let (priority, stack) = &mut self.stacks[place];
        let (priority, id) = (*priority, stack.pop()?);
        while let Some((_, stack)) = self.stacks.pop_if(|(last, _)| last.total < priority.total) {
            room.release(stack.capacity() * size_of::<Id>());
        }
        Some((priority, id))
    }
}
