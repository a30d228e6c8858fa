//! The fast explorer: depth-first search on a block of boards at a time.
//!
//! The stack has a column for each word of a board, so that a vector loads that word of several.

use parlour_base::threads::lock;

use super::ladder::Rung;
use super::round::{Branch, Explorer, Slice};
use super::scout::Scout;
use super::step::{BLOCK, Steps};
use super::trail::{PLACE_BITS, Trail};
use crate::lanes::{Lanes, dispatch};
use crate::search::Task;
use crate::tables::additive::{MAX_SLACK, MAX_VIEWS, Position};
use crate::tables::automaton::Automaton;

/// The column of automaton words, whose allowed moves are those still to try.
pub(super) const STATE: usize = 0;
/// The column of `place in the trail << 12 | moves left`. A child holds its parent's place, and
/// its move in the two bits between, until it is pushed.
pub(super) const PATH: usize = 1;
/// The first column of the views' positions.
pub(super) const VIEWS: usize = 2;
pub(super) const PLACE_SHIFT: u32 = 32 - PLACE_BITS;
pub(super) const LEFT_BITS: u32 = PLACE_SHIFT - 2;
pub(super) const LEFT: u32 = (1 << LEFT_BITS) - 1;

/// Past this height the search takes one board at a time, so it grows by at most a path's length.
pub(super) const TALL: usize = 1 << 14;
/// The odd cache line keeps the columns from competing for the same sets of the cache.
const HEIGHT: usize = TALL + (1 << LEFT_BITS) + 2 * BLOCK + 16;

/// The memory of one explorer, kept from board to board.
pub(super) struct Stack {
    pub columns: Vec<[u32; HEIGHT]>,
    pub len: usize,
    pub trail: Trail,
}

/// How each view sees the start, with its estimate.
pub(super) struct Start {
    views: Vec<(Position<u32>, u32)>,
    blank: usize,
}

impl Start {
    pub fn new(task: Task, rung: &Rung) -> Self {
        let place = |view| rung.collection.place(view, task.start, task.goal.arrangement());
        Self { views: (0..rung.collection.views()).map(place).collect(), blank: task.start.blank() }
    }

    pub fn estimate(&self) -> usize {
        self.views.iter().map(|&(_, estimate)| estimate as usize).max().unwrap_or(0)
    }

    /// Whether a round to `bound` fits the kernel's words. Any that could ever end does.
    pub fn fits(&self, bound: usize) -> bool {
        let bound = bound + 2;
        let near = |&(_, estimate): &(_, u32)| bound <= (estimate + MAX_SLACK) as usize;
        bound <= LEFT as usize && self.views.iter().all(near)
    }
}

/// What the explorers of one round share.
#[derive(Clone, Copy)]
pub(super) struct Mission<'a> {
    pub rung: &'a Rung,
    pub start: &'a Start,
    pub scout: &'a Scout,
    /// It fits `start`, and is at least its estimate.
    pub bound: usize,
    pub scalar: bool,
}

/// Its slack and moves left count the [`Scout`]'s two extra moves.
pub(super) struct BlockExplorer<'a> {
    mission: Mission<'a>,
    stack: Stack,
}

impl<'a> BlockExplorer<'a> {
    pub fn new(mission: Mission<'a>) -> Self {
        let rung = mission.rung;
        let mut stack = lock(&rung.spare_stacks).pop().unwrap_or_else(|| Stack {
            columns: bytemuck::zeroed_vec(VIEWS + 4 * rung.collection.views()),
            len: 0,
            trail: Trail::default(),
        });
        stack.len = 0;
        stack.trail.clear();
        Self { mission, stack }
    }
}

impl Drop for BlockExplorer<'_> {
    fn drop(&mut self) {
        let empty = Stack { columns: Vec::new(), len: 0, trail: Trail::default() };
        lock(&self.mission.rung.spare_stacks).push(std::mem::replace(&mut self.stack, empty));
    }
}

impl Explorer for BlockExplorer<'_> {
    const INTAKE: usize = 32;

    fn load(&mut self, branch: &Branch) {
        let Mission { rung: Rung { collection, automaton, .. }, start, bound, .. } = self.mission;
        let bound = bound as u32 + 2;
        let with_slack = |&(at, estimate): &(Position<u32>, u32)| at.with_slack(bound - estimate);
        let mut positions: Vec<_> = start.views.iter().map(with_slack).collect();
        let mut word = automaton.start(start.blank);
        for &step in &branch.path {
            let Some(next) = automaton.after(word, step) else { return };
            for (view, position) in positions.iter_mut().enumerate() {
                collection.step(view, position, Automaton::blank(next), Automaton::blank(word));
                if position.cut_off(0).top_bits() != 0 {
                    return;
                }
            }
            word = next;
        }
        let word = word & (u32::from(branch.moves) | !15);
        if word & 15 != 0 {
            let Stack { columns, len, trail } = &mut self.stack;
            if *len == 0 {
                trail.clear();
            }
            let path = trail.add(&branch.path) << PLACE_SHIFT | (bound - branch.path.len() as u32);
            let words = [word, path].into_iter().chain(positions.iter().flat_map(|at| at.0));
            columns.iter_mut().zip(words).for_each(|(column, word)| column[*len] = word);
            *len += 1;
        }
    }

    fn is_idle(&self) -> bool {
        self.stack.len == 0
    }

    fn explore(&mut self) -> Slice {
        let (Mission { rung, scout, scalar, .. }, stack) = (self.mission, &mut self.stack);
        match rung.collection.views() {
            1 => dispatch(Steps::<1> { rung, scout, stack }, scalar),
            2 => dispatch(Steps::<2> { rung, scout, stack }, scalar),
            _ => dispatch(Steps::<MAX_VIEWS> { rung, scout, stack }, scalar),
        }
    }

    fn give_up(&mut self, all: bool) -> Vec<Branch> {
        let Stack { columns, len, trail } = &mut self.stack;
        // The oldest boards have the most below them. Taking every other one shares that evenly.
        let is_given = |at: usize| all || at % 2 == 1 && at < 2 * Self::INTAKE;
        let branch = |at: usize| Branch {
            path: trail.path(columns[PATH][at] >> PLACE_SHIFT),
            moves: columns[STATE][at] as u8 & 15,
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
