//! One thread's search from one end.

use super::step::{Side, Steps};
use crate::lanes::dispatch;
use crate::search::Task;
use crate::search::proof::explorer::{Branch, Explorer, Slice};
use crate::search::proof::slides::stack::{INTAKE, Lent, Spares};

/// Its paths and solutions start at its own end.
pub(super) struct SideExplorer<'a> {
    side: Side<'a>,
    task: Task<'a>,
    /// Keeps the kernel off vector instructions, for tests to compare the two.
    scalar: bool,
    stack: Lent,
}

impl<'a> SideExplorer<'a> {
    /// Fails if memory is short.
    pub fn new(side: Side<'a>, task: Task<'a>, scalar: bool) -> Option<Self> {
        let stack = Spares::of(task).lend(side.course.views.len(), task.budget)?;
        Some(Self { side, task, scalar, stack })
    }
}

impl Explorer for SideExplorer<'_> {
    const INTAKE: usize = INTAKE;

    fn recruit(&self) -> Option<Self> {
        Self::new(self.side, self.task, self.scalar)
    }

    /// The boards on the path were entered in the filter by whoever gave the branch up. Not to
    /// look for them there only prunes less.
    fn load(&mut self, branch: &Branch) {
        let course = self.side.course;
        if let Some(spot) = course.follow(branch) {
            self.stack.push(&branch.path, course.bound as u32, spot.state, &spot.positions);
        }
    }

    fn is_idle(&self) -> bool {
        self.stack.len == 0
    }

    fn explore(&mut self) -> Slice {
        dispatch(Steps { side: self.side, stack: &mut self.stack }, self.scalar)
    }

    fn give_up(&mut self, all: bool) -> Vec<Branch> {
        self.stack.give_up(all)
    }
}
