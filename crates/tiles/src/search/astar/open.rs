//! The open list: the nodes that wait to be expanded.

use std::collections::BTreeMap;

use super::{Id, Ledger};
use crate::budget::Stop;

/// The order of expansion, least first.
///
/// Any order among equal totals finds a shortest solution. Taking the least estimate first goes
/// straight for the goal in the last layer, which is by far the largest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    /// *g + h*.
    pub total: u32,
    /// *h*.
    pub estimate: u32,
}

/// A priority queue. Millions of nodes share a few dozen priorities, so a stack for each priority
/// is smaller and faster than a heap.
#[derive(Default)]
pub(super) struct OpenList {
    stacks: BTreeMap<Priority, Vec<Id>>,
}

impl OpenList {
    #[inline]
    pub fn push(&mut self, priority: Priority, id: Id, ledger: &mut Ledger) -> Result<(), Stop> {
        let stack = self.stacks.entry(priority).or_default();
        ledger.reserve(stack, 1)?;
        stack.push(id);
        Ok(())
    }

    /// Takes the newest of the nodes with the least priority.
    #[inline]
    pub fn pop(&mut self, ledger: &mut Ledger) -> Option<(Priority, Id)> {
        loop {
            let mut first = self.stacks.first_entry()?;
            match first.get_mut().pop() {
                Some(id) => return Some((*first.key(), id)),
                None => ledger.release(first.remove().capacity() * size_of::<Id>()),
            }
        }
    }
}
