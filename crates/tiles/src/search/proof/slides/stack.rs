//! The boards that one explorer has yet to finish.
//!
//! The stack has a column for each word of a board, so that a vector loads that word of several.
//!
//! ```text
//! | automaton state | route | view 0's position: 4 words | view 1's ... |
//! ```

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

use parlour_base::ledger::Lease;
use parlour_base::threads::lock;

use super::trail::{MAX_LEFT, Route, Trail};
use crate::Move;
use crate::request::Budget;
use crate::search::Task;
use crate::search::proof::explorer::Branch;
use crate::tables::additive::Position;
use crate::tables::automaton::State;

/// The column of automaton states, whose moves are those still to try.
pub(in crate::search::proof) const STATE: usize = 0;
pub(in crate::search::proof) const ROUTE: usize = 1;
/// The first column of the views' positions.
pub(in crate::search::proof) const VIEWS: usize = 2;

/// The boards of one step: enough to keep memory busy. More would make the last round, which ends
/// at the first solution, less like a depth-first search and so longer.
pub(super) const BLOCK: usize = 64;
/// Past this height the search takes one board at a time, so it grows by at most a path's length.
pub(in crate::search::proof) const TALL: usize = 1 << 14;
/// The branches that an idle explorer takes at once.
pub(in crate::search::proof) const INTAKE: usize = 32;
/// The odd cache line keeps the columns from competing for the same sets of the cache.
const HEIGHT: usize = TALL + (MAX_LEFT + 1) + 2 * BLOCK + 16;

pub(in crate::search::proof) struct Stack {
    pub columns: Vec<[u32; HEIGHT]>,
    pub len: usize,
    pub trail: Trail,
    _lease: Lease,
}

impl Stack {
    pub const fn bytes(views: usize) -> u64 {
        4 * ((VIEWS + 4 * views) * HEIGHT + Trail::ROOM) as u64
    }

    /// Fails if the limit or the system has no room for it.
    fn new(views: usize, budget: &Budget) -> Option<Self> {
        let mut lease = budget.empty_lease();
        budget.try_resize(&mut lease, Self::bytes(views)).then_some(())?;
        let columns = bytemuck::allocation::try_zeroed_vec(VIEWS + 4 * views).ok()?;
        Some(Self { columns, len: 0, trail: Trail::new()?, _lease: lease })
    }

    fn views(&self) -> usize {
        (self.columns.len() - VIEWS) / 4
    }

    /// Adds the board at the end of `path`, in a search that goes `depth` moves deep.
    pub fn push(&mut self, path: &[Move], depth: u32, state: State<u32>, views: &[Position<u32>]) {
        let Self { columns, len, trail, .. } = self;
        if *len == 0 {
            trail.clear();
        }
        let route = Route::new(trail.add(path), depth - path.len() as u32);
        let words = [state.0, route.0].into_iter().chain(views.iter().flat_map(|at| at.0));
        columns.iter_mut().zip(words).for_each(|(column, word)| column[*len] = word);
        *len += 1;
    }

    /// Takes off some of its boards, or `all`.
    pub fn give_up(&mut self, all: bool) -> Vec<Branch> {
        let Self { columns, len, trail, .. } = self;
        // The oldest boards have the most below them. Taking every other one shares that evenly.
        let is_given = |at: usize| all || at % 2 == 1 && at < 2 * INTAKE;
        let branch = |at: usize| Branch {
            path: trail.path(Route(columns[ROUTE][at]).place()),
            moves: State(columns[STATE][at]).moves() as u8,
        };
        let given = (0..*len).filter(|&at| is_given(at)).map(branch).collect();
        let kept: Vec<_> = (0..*len).filter(|&at| !is_given(at)).collect();
        for column in columns {
            kept.iter().enumerate().for_each(|(to, &from)| column[to] = column[from]);
        }
        *len = kept.len();
        given
    }
}

/// A stack costs more than an easy board does, so the store keeps them for the next.
#[derive(Clone)]
pub(in crate::search::proof) struct Spares(Arc<Mutex<Vec<Stack>>>);

impl Spares {
    pub fn of(task: Task) -> Self {
        let kept = task.store.shared("spare stacks", task.budget, || Ok(Mutex::default()));
        Self(kept.unwrap_or_default())
    }

    /// An empty stack for at least so many `views`, if there is memory for one.
    pub fn lend(&self, views: usize, budget: &Budget) -> Option<Lent> {
        let spare = lock(&self.0).pop().filter(|stack| stack.views() >= views);
        let mut stack = spare.or_else(|| Stack::new(views, budget))?;
        stack.len = 0;
        Some(Lent { stack: Some(stack), spares: self.clone() })
    }
}

/// A stack that goes back among the spares when it is dropped.
pub(in crate::search::proof) struct Lent {
    /// Absent only then.
    stack: Option<Stack>,
    spares: Spares,
}

impl Deref for Lent {
    type Target = Stack;

    fn deref(&self) -> &Stack {
        self.stack.as_ref().expect("it has its stack until it is dropped")
    }
}

impl DerefMut for Lent {
    fn deref_mut(&mut self) -> &mut Stack {
        self.stack.as_mut().expect("it has its stack until it is dropped")
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        lock(&self.spares.0).extend(self.stack.take());
    }
}
