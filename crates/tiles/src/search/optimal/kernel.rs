//! The fast explorer: depth-first search on a block of boards at a time.
//!
//! The stack has a column for each word of a board, so that a vector loads that word of several.
//! A step takes the top block, makes one move from each board, keeps the boards that have moves
//! left, and pushes the children that no view cuts off. Nothing in it branches on a board.

use super::automaton::Automaton;
use super::ladder::Rung;
use super::round::{Branch, Explorer, Slice};
use super::trail::{PLACE_BITS, Trail};
use crate::lanes::{Kernel, Lanes, MAX_WIDTH, dispatch, prefetch};
use crate::patterns::{MAX_SLACK, MAX_VIEWS, Position, Probe};
use crate::search::Task;
use crate::store::lock;

/// Enough boards to keep memory busy, and few enough to stay in the nearest cache.
const BLOCK: usize = 128;
const NODES_PER_SLICE: u64 = 1 << 14;

/// The column of automaton words, whose allowed moves are those still to try.
const STATE: usize = 0;
/// The column of `place in the trail << 12 | moves left`. A child holds its parent's place, and
/// its move in the two bits between, until it is pushed.
const PATH: usize = 1;
/// The first column of the views' positions.
const VIEWS: usize = 2;
const PLACE_SHIFT: u32 = 32 - PLACE_BITS;
const LEFT_BITS: u32 = PLACE_SHIFT - 2;
const LEFT: u32 = (1 << LEFT_BITS) - 1;

/// Past this height the search takes one board at a time, so it grows by at most a path's length.
const TALL: usize = 1 << 14;
/// The odd cache line keeps the columns from competing for the same sets of the cache.
const HEIGHT: usize = TALL + (1 << LEFT_BITS) + 2 * BLOCK + 16;

/// The memory of one explorer, kept from board to board.
pub(super) struct Stack {
    columns: Vec<[u32; HEIGHT]>,
    len: usize,
    trail: Trail,
}

/// How each view sees the start, with its estimate.
pub(super) struct Start {
    views: Vec<(Position<u32>, u32)>,
}

impl Start {
    pub fn new(task: Task, rung: &Rung) -> Self {
        let place = |view| rung.collection.place(view, task.start, task.goal);
        Self { views: (0..rung.collection.views()).map(place).collect() }
    }

    pub fn estimate(&self) -> usize {
        self.views.iter().map(|&(_, estimate)| estimate as usize).max().unwrap_or(0)
    }

    /// Whether a round to `bound` fits the kernel's words. Any that could ever end does.
    pub fn fits(&self, bound: usize) -> bool {
        let near = |&(_, estimate): &(_, u32)| bound <= (estimate + MAX_SLACK) as usize;
        bound <= LEFT as usize && self.views.iter().all(near)
    }
}

pub(super) struct BlockExplorer<'a> {
    rung: &'a Rung,
    start: &'a Start,
    blank: usize,
    bound: u32,
    stack: Stack,
    scalar: bool,
}

impl<'a> BlockExplorer<'a> {
    /// `bound` must fit `start`, and be at least its estimate.
    pub fn new(task: Task, rung: &'a Rung, start: &'a Start, bound: usize, scalar: bool) -> Self {
        let mut stack = lock(&rung.spare_stacks).pop().unwrap_or_else(|| Stack {
            columns: bytemuck::zeroed_vec(VIEWS + 4 * rung.collection.views()),
            len: 0,
            trail: Trail::default(),
        });
        stack.len = 0;
        stack.trail.clear();
        Self { rung, start, blank: task.start.blank(), bound: bound as u32, stack, scalar }
    }
}

impl Drop for BlockExplorer<'_> {
    fn drop(&mut self) {
        let empty = Stack { columns: Vec::new(), len: 0, trail: Trail::default() };
        lock(&self.rung.spare_stacks).push(std::mem::replace(&mut self.stack, empty));
    }
}

impl Explorer for BlockExplorer<'_> {
    const INTAKE: usize = 32;

    fn load(&mut self, branch: &Branch) {
        let Rung { collection, automaton, .. } = self.rung;
        let with_slack =
            |&(at, estimate): &(Position<u32>, u32)| at.with_slack(self.bound - estimate);
        let mut positions: Vec<_> = self.start.views.iter().map(with_slack).collect();
        let mut word = automaton.start(self.blank);
        for &step in &branch.path {
            let Some(next) = automaton.after(word, step) else { return };
            for (view, position) in positions.iter_mut().enumerate() {
                collection.step(view, position, Automaton::blank(next), Automaton::blank(word));
                if position.cut_off().top_bits() != 0 {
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
            let path =
                trail.add(&branch.path) << PLACE_SHIFT | (self.bound - branch.path.len() as u32);
            let words = [word, path].into_iter().chain(positions.iter().flat_map(|at| at.0));
            columns.iter_mut().zip(words).for_each(|(column, word)| column[*len] = word);
            *len += 1;
        }
    }

    fn is_idle(&self) -> bool {
        self.stack.len == 0
    }

    fn explore(&mut self) -> Slice {
        let (rung, stack) = (self.rung, &mut self.stack);
        match rung.collection.views() {
            1 => dispatch(Steps::<1> { rung, stack }, self.scalar),
            2 => dispatch(Steps::<2> { rung, stack }, self.scalar),
            _ => dispatch(Steps::<MAX_VIEWS> { rung, stack }, self.scalar),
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

/// One slice of search with `V` views.
struct Steps<'a, const V: usize> {
    rung: &'a Rung,
    stack: &'a mut Stack,
}

/// The children of one vector of boards, on their way through a step.
#[derive(Clone, Copy)]
struct Children<L, const V: usize> {
    state: L,
    path: L,
    positions: [Position<L>; V],
    probes: [Probe<L>; V],
    tickets: [L; V],
}

impl<const V: usize> Kernel for Steps<'_, V> {
    type Output = Slice;

    #[inline(always)]
    fn run<L: Lanes>(mut self) -> Slice {
        let mut children = Vec::with_capacity(BLOCK / L::WIDTH);
        let mut entries = [[&0; BLOCK]; V];
        let mut nodes = 0;
        while self.stack.len > 0 && nodes < NODES_PER_SLICE {
            let Stack { columns, len, trail } = &mut *self.stack;
            if trail.is_crowded() {
                trail.sweep(&mut columns[PATH][..*len]);
            }
            trail.make_room(BLOCK + MAX_WIDTH);
            let count = if *len > TALL || trail.is_nearly_full() { 1 } else { BLOCK.min(*len) };
            nodes += count as u64;
            self.make_moves::<L>(count, &mut children);
            locate_entries(self.rung, &mut children, &mut entries);
            if let Some(path) = self.push_survivors(count, &mut children, &entries) {
                let mut moves = self.stack.trail.path(path >> PLACE_SHIFT);
                moves.push(crate::Move::ALL[(path >> LEFT_BITS) as usize % 4]);
                return Slice { nodes, solution: Some(moves) };
            }
        }
        Slice { nodes, solution: None }
    }
}

/// A bit for each lane that holds one of the `remaining` boards.
#[inline(always)]
fn lanes_in_use<L: Lanes>(remaining: usize) -> u32 {
    (1 << remaining.min(L::WIDTH)) - 1
}

impl<const V: usize> Steps<'_, V> {
    /// Makes the next move of each of the top `count` boards, and drops those that have no more.
    #[inline(always)]
    fn make_moves<L: Lanes>(&mut self, count: usize, children: &mut Vec<Children<L, V>>) {
        let Rung { collection, automaton, .. } = self.rung;
        let (columns, end) = (&mut self.stack.columns[..VIEWS + 4 * V], self.stack.len);
        if !count.is_multiple_of(L::WIDTH) {
            // Spare lanes repeat a real board, so that their look-ups are sound.
            for column in columns.iter_mut() {
                L::splat(column[end - 1]).store(column, end);
            }
        }
        children.clear();
        let mut kept = end - count;
        for at in (end - count..end).step_by(L::WIDTH) {
            let (state, path) = (L::load(&columns[STATE], at), L::load(&columns[PATH], at));
            let rest = state & (state - L::splat(1));
            let step = (state ^ rest).down(1) - (state ^ rest).down(3);
            let next = (state.down(9).up(2) + step).gather(&automaton.next);
            let cells = next.down(4).masked(31) | state.up(4).masked(31 << 8);

            let keep =
                !rest.masked(15).equals(L::splat(0)).top_bits() & lanes_in_use::<L>(end - at);
            let packing = L::packing(keep);
            rest.pack(packing).store(&mut columns[STATE], kept);
            path.pack(packing).store(&mut columns[PATH], kept);
            let mut positions = [Position([state; 4]); V];
            let mut probes = [Probe::unused(); V];
            for view in 0..V {
                for word in 0..4 {
                    let column = &mut columns[VIEWS + 4 * view + word];
                    positions[view].0[word] = L::load(column, at);
                    positions[view].0[word].pack(packing).store(column, kept);
                }
                probes[view] = collection.slide(view, &mut positions[view], cells);
            }
            kept += keep.count_ones() as usize;
            let path = (path - L::splat(1)) | step.up(LEFT_BITS);
            children.push(Children { state: next, path, positions, probes, tickets: [state; V] });
        }
        self.stack.len = kept;
    }

    /// Reads the entries and pushes the children within the bound. Returns the path word of one
    /// that has no moves left, which must then be the goal.
    #[inline(always)]
    fn push_survivors<L: Lanes>(
        &mut self,
        count: usize,
        children: &mut [Children<L, V>],
        entries: &[[&u8; BLOCK]; V],
    ) -> Option<u32> {
        let mut bytes = [[0; BLOCK]; V];
        for view in 0..V {
            for (byte, entry) in bytes[view].iter_mut().zip(&entries[view][..count]) {
                *byte = u32::from(**entry);
            }
        }
        let Stack { columns, len, trail } = &mut *self.stack;
        let columns = &mut columns[..VIEWS + 4 * V];
        let (mut top, mut trail_len) = (*len, trail.len);
        for (child, at) in children.iter_mut().zip((0..).step_by(L::WIDTH)) {
            let mut cut_off = L::splat(0);
            for (view, position) in child.positions.iter_mut().enumerate() {
                position.settle(child.tickets[view], L::load(&bytes[view], at));
                cut_off = cut_off | position.cut_off();
            }
            let within = !cut_off.top_bits() & lanes_in_use::<L>(count - at);
            let solved = within & child.path.masked(LEFT).equals(L::splat(0)).top_bits();
            if solved != 0 {
                child.path.store(&mut bytes[0], 0);
                return Some(bytes[0][solved.trailing_zeros() as usize]);
            }
            let keep = within & !child.state.masked(15).equals(L::splat(0)).top_bits();
            let packing = L::packing(keep);
            let path = child.path.pack(packing);
            path.down(LEFT_BITS).store(&mut trail.entries, trail_len);
            let place = L::splat(trail_len as u32) + L::numbered();
            (place.up(PLACE_SHIFT) | path.masked(LEFT)).store(&mut columns[PATH], top);
            child.state.pack(packing).store(&mut columns[STATE], top);
            for view in 0..V {
                for word in 0..4 {
                    let column = &mut columns[VIEWS + 4 * view + word];
                    child.positions[view].0[word].pack(packing).store(column, top);
                }
            }
            top += keep.count_ones() as usize;
            trail_len += keep.count_ones() as usize;
        }
        (*len, trail.len) = (top, trail_len);
        None
    }
}

/// Finds each child's entry in each view, and starts to fetch it.
#[inline(always)]
fn locate_entries<'a, L: Lanes, const V: usize>(
    rung: &'a Rung,
    children: &mut [Children<L, V>],
    entries: &mut [[&'a u8; BLOCK]; V],
) {
    for (view, entries) in entries.iter_mut().enumerate() {
        let tables = rung.collection.tables(view);
        let (mut patterns, mut bytes) = ([0; MAX_WIDTH], [0; MAX_WIDTH]);
        for (child, entries) in children.iter_mut().zip(entries.chunks_exact_mut(L::WIDTH)) {
            let probe = child.probes[view];
            let (byte, ticket) = rung.collection.locate(view, &mut child.positions[view], probe);
            child.tickets[view] = ticket;
            probe.pattern.store(&mut patterns, 0);
            byte.store(&mut bytes, 0);
            for (lane, entry) in entries.iter_mut().enumerate() {
                *entry = &tables[patterns[lane] as usize % tables.len()][bytes[lane] as usize];
                prefetch(*entry);
            }
        }
    }
}
