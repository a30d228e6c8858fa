//! One round of the search, on all threads: every path of one length that the tables allow.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parlour_base::threads::in_parallel;

use super::walker::{BLOCK, Node, Stack, Walker};
use crate::Move;

/// Enough subtrees for each thread that none is left long with the last one.
const SUBTREES_EACH: usize = 512;
const MAX_SUBTREES: usize = 1 << 15;
/// The nodes that a thread generates between reports.
const REPORT_EVERY: u64 = 1 << 15;

/// The subtrees of one round, which threads take in turn.
pub(super) struct Round<'a> {
    walker: &'a Walker<'a>,
    length: usize,
    roots: Vec<Node>,
    taken: AtomicUsize,
}

impl<'a> Round<'a> {
    /// Searches breadth first until there are subtrees to share. Also returns the nodes generated.
    pub fn new(walker: &'a Walker<'a>, length: usize, threads: usize) -> (Self, u64) {
        let (mut roots, mut generated) = (Vec::from_iter(walker.root(length)), 0);
        for _ in 1..length {
            if roots.is_empty() || roots.len() >= MAX_SUBTREES.min(threads * SUBTREES_EACH) {
                break;
            }
            let mut next = Stack::default();
            for block in roots.chunks(BLOCK) {
                generated += walker.expand(block, &mut next, &mut Vec::new());
            }
            roots = next.nodes().to_vec();
        }
        (Self { walker, length, roots, taken: 0.into() }, generated)
    }

    /// Searches until a thread finds a solution or `report` ends the round. That is told the nodes
    /// generated since its last call, and the fraction of the round that is done.
    pub fn first<End: Send + Sync>(
        &self,
        threads: usize,
        solved: impl Fn(Vec<Move>) -> End + Sync,
        report: impl Fn(u64, f64) -> ControlFlow<End> + Sync,
    ) -> ControlFlow<End> {
        let (solution, halt) = (OnceLock::new(), OnceLock::new());
        in_parallel(threads.min(self.roots.len() / (SUBTREES_EACH / 2)), |_| {
            let _ = self.search(
                &mut |moves| Break(solution.set(solved(moves)).is_ok()),
                &|nodes, fraction| match report(nodes, fraction) {
                    Break(end) => Break(halt.set(end).is_ok()),
                    _ if solution.get().or(halt.get()).is_some() => Break(false),
                    _ => Continue(()),
                },
            );
        });
        solution.into_inner().or(halt.into_inner()).map_or(Continue(()), Break)
    }

    /// Takes subtrees on this thread until none is left, and hands `visit` their solutions.
    pub fn search<End>(
        &self,
        visit: &mut dyn FnMut(Vec<Move>) -> ControlFlow<End>,
        report: &dyn Fn(u64, f64) -> ControlFlow<End>,
    ) -> ControlFlow<End> {
        let (mut stack, mut block, mut ends) = (Stack::default(), Vec::new(), Vec::new());
        let fraction =
            || (self.taken.load(Relaxed) as f64 / self.roots.len().max(1) as f64).min(1.0);
        let mut generated = 0;
        loop {
            block.clear();
            stack.fill(&mut block);
            if block.len() < BLOCK && self.taken.load(Relaxed) < self.roots.len() {
                block.extend(self.roots.get(self.taken.fetch_add(1, Relaxed)));
            }
            if block.is_empty() {
                return report(generated, 1.0);
            }
            generated += self.walker.expand(&block, &mut stack, &mut ends);
            for moves in ends.drain(..).filter_map(|end| self.walker.finish(&end, self.length)) {
                if let Break(end) = visit(moves) {
                    let _ = report(generated, fraction());
                    return Break(end);
                }
            }
            if generated >= REPORT_EVERY {
                report(std::mem::take(&mut generated), fraction())?;
            }
        }
    }
}
