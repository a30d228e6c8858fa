//! One step of the fast search, written once for any lanes.
//!
//! A step takes the top block of the stack, makes one move from each board, keeps the boards that
//! have moves left, and pushes the children that no view cuts off. Nothing in it branches on a
//! board. It is a series of short loops because the processor overlaps the look-ups of a short
//! loop, and waits for each of a long one's.

use super::kernel::{LEFT, LEFT_BITS, PATH, PLACE_SHIFT, STATE, Stack, TALL, VIEWS};
use super::ladder::Rung;
use super::round::Slice;
use super::scout::Scout;
use crate::Move;
use crate::lanes::{Kernel, Lanes, MAX_WIDTH, prefetch};
use crate::tables::additive::{Lens, Position, Probe};

/// Enough boards to keep memory busy. More would make the last round, which ends at the first
/// solution, less like a depth-first search and so longer.
pub(super) const BLOCK: usize = 64;
const NODES_PER_SLICE: u64 = 1 << 14;

/// One slice of search with `V` views.
pub(super) struct Steps<'a, const V: usize> {
    pub rung: &'a Rung,
    pub scout: &'a Scout,
    pub stack: &'a mut Stack,
}

/// The children of one vector of boards, on their way through a step.
#[derive(Clone, Copy)]
struct Children<L, const V: usize> {
    /// Where their automaton words are, and then those words.
    state: L,
    path: L,
    positions: [Position<L>; V],
    probes: [Probe<L>; V],
    tickets: [L; V],
}

impl<const V: usize> Kernel for Steps<'_, V> {
    type Output = Slice;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Slice {
        let Self { rung: Rung { collection, automaton, .. }, scout, stack } = self;
        let lenses: [_; V] = std::array::from_fn(|view| collection.lens(view));
        let tables: [_; V] = std::array::from_fn(|view| collection.tables(view));
        let (states, retreats) = (automaton.words(), automaton.retreats());
        let zero = L::splat(0);
        let (positions, probes) = ([Position([zero; 4]); V], [Probe::unused(); V]);
        let unused = Children { state: zero, path: zero, positions, probes, tickets: [zero; V] };
        let mut children = vec![unused; BLOCK / L::WIDTH];
        let mut entries = [[&0; BLOCK]; V];
        let mut bytes = [[0; BLOCK]; V];
        let mut nodes = 0;
        while stack.len > 0 && nodes < NODES_PER_SLICE {
            if stack.trail.is_crowded() {
                stack.trail.sweep(&mut stack.columns[PATH][..stack.len]);
            }
            stack.trail.make_room(BLOCK + MAX_WIDTH);
            let is_tight = stack.len > TALL || stack.trail.is_nearly_full();
            let count = if is_tight { 1 } else { BLOCK.min(stack.len) };
            let children = &mut children[..count.div_ceil(L::WIDTH)];
            nodes += count as u64;

            make_moves(stack, count, &lenses, &retreats, children);
            for (view, &lens) in lenses.iter().enumerate() {
                for child in children.iter_mut() {
                    child.probes[view].rank(lens);
                }
            }
            for (view, &lens) in lenses.iter().enumerate() {
                for child in children.iter_mut() {
                    child.probes[view].read(lens);
                }
                locate_entries(view, lens, &tables[view], children, &mut entries[view]);
            }
            for child in children.iter_mut() {
                child.state = child.state.gather(states);
            }
            for (bytes, entries) in bytes.iter_mut().zip(&entries) {
                for (byte, entry) in bytes.iter_mut().zip(&entries[..count]) {
                    *byte = u32::from(**entry);
                }
            }
            if let Some(path) = push_survivors(stack, count, children, &bytes, scout.near()) {
                let mut moves = stack.trail.path(path >> PLACE_SHIFT);
                moves.push(Move::ALL[(path >> LEFT_BITS) as usize % 4]);
                if path & LEFT != 0 {
                    return Slice { nodes, solution: Some(moves) };
                }
                scout.report(moves);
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

/// Makes the next move of each of the top `count` boards, and drops those that have no more.
#[inline(always)]
fn make_moves<L: Lanes, const V: usize>(
    stack: &mut Stack,
    count: usize,
    lenses: &[Lens; V],
    retreats: &[u32; 4],
    children: &mut [Children<L, V>],
) {
    let (columns, end) = (&mut stack.columns[..VIEWS + 4 * V], stack.len);
    if !count.is_multiple_of(L::WIDTH) {
        // Spare lanes repeat a real board, so that their look-ups are sound.
        for column in columns.iter_mut() {
            L::splat(column[end - 1]).store(column, end);
        }
    }
    let (mut kept, mut at) = (end - count, end - count);
    for child in children {
        let (state, path) = (L::load(&columns[STATE], at), L::load(&columns[PATH], at));
        let rest = state & (state - L::splat(1));
        let step = (state ^ rest).down(1) - (state ^ rest).down(3);
        let blank = state.down(4).masked(31);
        let cells = blank.wrapping_minus(step.pick(retreats)) | blank.up(8);
        child.state = state.down(9).up(2) + step;
        child.path = (path - L::splat(1)) | step.up(LEFT_BITS);

        let keep = !rest.masked(15).equals(L::splat(0)).top_bits() & lanes_in_use::<L>(end - at);
        let packing = L::packing(keep);
        rest.pack(packing).store(&mut columns[STATE], kept);
        path.pack(packing).store(&mut columns[PATH], kept);
        for (view, &lens) in lenses.iter().enumerate() {
            let mut position = Position([state; 4]);
            for (word, column) in position.0.iter_mut().zip(&mut columns[VIEWS + 4 * view..]) {
                *word = L::load(column, at);
                word.pack(packing).store(column, kept);
            }
            child.probes[view] = position.slide(lens, cells);
            child.positions[view] = position;
        }
        kept += keep.count_ones() as usize;
        at += L::WIDTH;
    }
    stack.len = kept;
}

/// Finds each child's entry in one view, and starts to fetch it.
#[inline(always)]
fn locate_entries<'a, L: Lanes, const V: usize>(
    view: usize,
    lens: Lens,
    tables: &[&'a [u8]; 4],
    children: &mut [Children<L, V>],
    entries: &mut [&'a u8; BLOCK],
) {
    let (mut patterns, mut bytes) = ([0; MAX_WIDTH], [0; MAX_WIDTH]);
    for (child, entries) in children.iter_mut().zip(entries.chunks_exact_mut(L::WIDTH)) {
        let (byte, ticket) = child.positions[view].locate(lens, &child.probes[view]);
        child.tickets[view] = ticket;
        child.probes[view].pattern.store(&mut patterns, 0);
        byte.store(&mut bytes, 0);
        for (lane, entry) in entries.iter_mut().enumerate() {
            *entry = &tables[patterns[lane] as usize % 4][bytes[lane] as usize];
            prefetch(*entry);
        }
    }
}

/// Pushes the children within the bound. Returns the path word of one that is the goal, with the
/// most moves left.
#[inline(always)]
fn push_survivors<L: Lanes, const V: usize>(
    stack: &mut Stack,
    count: usize,
    children: &[Children<L, V>],
    bytes: &[[u32; BLOCK]; V],
    near: u32,
) -> Option<u32> {
    let mut goal = None;
    let (columns, trail) = (&mut stack.columns[..VIEWS + 4 * V], &mut stack.trail.entries[..]);
    let (mut top, mut trail_len, mut at) = (stack.len, stack.trail.len, 0);
    for child in children {
        let left = child.path.masked(LEFT);
        let is_far = L::splat(near).wrapping_minus(left + L::splat(1));
        let (mut positions, mut cut_off) = (child.positions, L::splat(0));
        for (view, position) in positions.iter_mut().enumerate() {
            position.settle(child.tickets[view], L::load(&bytes[view], at));
            cut_off = cut_off | position.cut_off(is_far);
        }
        let within = !cut_off.top_bits() & lanes_in_use::<L>(count - at);
        let solved = within & left.equals(positions[0].slack()).top_bits();
        if solved != 0 {
            let mut paths = [0; MAX_WIDTH];
            child.path.store(&mut paths, 0);
            goal = best_goal(goal, paths, solved);
        }
        let keep = within & !solved & !child.state.masked(15).equals(L::splat(0)).top_bits();
        let packing = L::packing(keep);
        let path = child.path.pack(packing);
        path.down(LEFT_BITS).store(trail, trail_len);
        let place = L::splat(trail_len as u32) + L::numbered();
        (place.up(PLACE_SHIFT) | path.masked(LEFT)).store(&mut columns[PATH], top);
        child.state.pack(packing).store(&mut columns[STATE], top);
        for (view, position) in positions.iter().enumerate() {
            for (word, column) in position.0.iter().zip(&mut columns[VIEWS + 4 * view..]) {
                word.pack(packing).store(column, top);
            }
        }
        top += keep.count_ones() as usize;
        trail_len += keep.count_ones() as usize;
        at += L::WIDTH;
    }
    (stack.len, stack.trail.len) = (top, trail_len);
    goal
}

#[cold]
fn best_goal(earlier: Option<u32>, paths: [u32; MAX_WIDTH], solved: u32) -> Option<u32> {
    let goals = (0..MAX_WIDTH).filter(|lane| solved >> lane & 1 == 1).map(|lane| paths[lane]);
    goals.chain(earlier).max_by_key(|path| path & LEFT)
}
