//! One step of the fast search, written once for any lanes.
//!
//! A step takes the top block of the stack, makes one move from each board, keeps the boards that
//! have moves left, and pushes the children that no view cuts off. Nothing in it branches on a
//! board. It is a series of short loops because the processor overlaps the look-ups of a short
//! loop, and waits for each of a long one's.

use super::stack::{BLOCK, ROUTE, STATE, Stack, TALL, VIEWS};
use super::trail::Route;
use crate::Move;
use crate::lanes::{Kernel, Lanes, MAX_WIDTH, prefetch};
use crate::search::proof::explorer::Slice;
use crate::search::proof::scout::Scout;
use crate::tables::additive::{Collection, Found, Landed, Lens, Position, Slid, Ticket};
use crate::tables::automaton::{Automaton, State, Transition};

const NODES_PER_SLICE: u64 = 1 << 14;

/// One slice of search with `V` views.
pub(super) struct Steps<'a, const V: usize> {
    pub collection: &'a Collection,
    pub automaton: &'a Automaton,
    pub scout: &'a Scout,
    pub stack: &'a mut Stack,
}

/// The children of one vector of boards, on their way through a step.
#[derive(Clone, Copy)]
struct Children<L, const V: usize> {
    transition: Transition<L>,
    state: State<L>,
    route: Route<L>,
    views: [Sight<L>; V],
}

/// Those children in one view, with the result of each step of [`Position`]'s move.
#[derive(Clone, Copy, Default)]
struct Sight<L> {
    position: Position<L>,
    slid: Slid<L>,
    found: Found<L>,
    landed: Landed<L>,
    ticket: Ticket<L>,
}

impl<const V: usize> Kernel for Steps<'_, V> {
    type Output = Slice;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Slice {
        let Self { collection, automaton, scout, stack } = self;
        let lenses: [_; V] = std::array::from_fn(|view| collection.lens(view));
        let tables: [_; V] = std::array::from_fn(|view| collection.tables(view));
        let (states, retreats) = (automaton.words(), automaton.retreats());
        let (transition, state, route, sight) = Default::default();
        let unborn = Children::<L, V> { transition, state, route, views: [sight; V] };
        let mut children = vec![unborn; BLOCK / L::WIDTH];
        let mut entries = [[&0; BLOCK]; V];
        let mut bytes = [[0; BLOCK]; V];
        let mut nodes = 0;
        while stack.len > 0 && nodes < NODES_PER_SLICE {
            if stack.trail.is_crowded() {
                stack.trail.sweep(&mut stack.columns[ROUTE][..stack.len]);
            }
            stack.trail.make_room(BLOCK + MAX_WIDTH);
            let is_tight = stack.len > TALL || stack.trail.is_nearly_full();
            let count = if is_tight { 1 } else { BLOCK.min(stack.len) };
            let children = &mut children[..count.div_ceil(L::WIDTH)];
            nodes += count as u64;

            make_moves(stack, count, &lenses, &retreats, children);
            for (view, &lens) in lenses.iter().enumerate() {
                for child in children.iter_mut() {
                    let sight = &mut child.views[view];
                    sight.found = sight.slid.find(lens);
                }
            }
            for (view, &lens) in lenses.iter().enumerate() {
                for child in children.iter_mut() {
                    let sight = &mut child.views[view];
                    sight.landed = sight.slid.land(lens, sight.found);
                }
                locate_entries(view, lens, &tables[view], children, &mut entries[view]);
            }
            for child in children.iter_mut() {
                child.state = child.transition.follow(states);
            }
            for (bytes, entries) in bytes.iter_mut().zip(&entries) {
                for (byte, entry) in bytes.iter_mut().zip(&entries[..count]) {
                    *byte = u32::from(**entry);
                }
            }
            if let Some(goal) = push_survivors(stack, count, children, &bytes, scout.near()) {
                let mut moves = stack.trail.path(goal.place());
                moves.push(Move::ALL[goal.step() as usize]);
                // With no move to spare, it took the scout's extra ones.
                if goal.left() != 0 {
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
        let state = State(L::load(&columns[STATE], at));
        let route = Route(L::load(&columns[ROUTE], at));
        let (step, rest) = state.take_move();
        let (from, to) = (state.blank().wrapping_minus(step.pick(retreats)), state.blank());
        child.transition = state.transition(step);
        child.route = route.after(step);

        // The parents that have moves left close ranks.
        let keep = rest.lanes_with_moves() & lanes_in_use::<L>(end - at);
        let packing = L::packing(keep);
        rest.0.pack(packing).store(&mut columns[STATE], kept);
        route.0.pack(packing).store(&mut columns[ROUTE], kept);
        for (view, &lens) in lenses.iter().enumerate() {
            let mut position = Position::<L>::default();
            for (word, column) in position.0.iter_mut().zip(&mut columns[VIEWS + 4 * view..]) {
                *word = L::load(column, at);
                word.pack(packing).store(column, kept);
            }
            child.views[view].slid = position.slide(lens, from, to);
            child.views[view].position = position;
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
        let sight = &mut child.views[view];
        let (byte, ticket) = sight.position.locate(lens, &sight.slid, sight.landed);
        sight.ticket = ticket;
        sight.slid.pattern.store(&mut patterns, 0);
        byte.store(&mut bytes, 0);
        for (lane, entry) in entries.iter_mut().enumerate() {
            *entry = &tables[patterns[lane] as usize % 4][bytes[lane] as usize];
            prefetch(*entry);
        }
    }
}

/// Pushes the children within the bound. Returns the route of one that is the goal, with the
/// most moves left.
#[inline(always)]
fn push_survivors<L: Lanes, const V: usize>(
    stack: &mut Stack,
    count: usize,
    children: &[Children<L, V>],
    bytes: &[[u32; BLOCK]; V],
    near: u32,
) -> Option<Route<u32>> {
    let mut goal = None;
    let (columns, trail) = (&mut stack.columns[..VIEWS + 4 * V], &mut stack.trail.entries[..]);
    let (mut top, mut trail_len, mut at) = (stack.len, stack.trail.len, 0);
    for child in children {
        let left = child.route.left();
        let is_far = L::splat(near).wrapping_minus(left + L::splat(1));
        let (mut positions, mut cut_off) = ([Position::default(); V], L::splat(0));
        for (view, position) in positions.iter_mut().enumerate() {
            *position = child.views[view].position;
            position.settle(child.views[view].ticket, L::load(&bytes[view], at));
            cut_off = cut_off | position.cut_off(is_far);
        }
        let within = !cut_off.top_bits() & lanes_in_use::<L>(count - at);
        // Where all the moves left are slack, the estimate is 0.
        let solved = within & left.equals(positions[0].slack()).top_bits();
        if solved != 0 {
            let mut routes = [0; MAX_WIDTH];
            child.route.0.store(&mut routes, 0);
            goal = best_goal(goal, routes.map(Route), solved);
        }
        let keep = within & !solved & child.state.lanes_with_moves();
        let packing = L::packing(keep);
        let route = Route(child.route.0.pack(packing));
        route.trail_entry().store(trail, trail_len);
        let place = L::splat(trail_len as u32) + L::numbered();
        Route::new(place, route.left()).0.store(&mut columns[ROUTE], top);
        child.state.0.pack(packing).store(&mut columns[STATE], top);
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
fn best_goal(
    earlier: Option<Route<u32>>,
    routes: [Route<u32>; MAX_WIDTH],
    solved: u32,
) -> Option<Route<u32>> {
    let goals = (0..MAX_WIDTH).filter(|lane| solved >> lane & 1 == 1).map(|lane| routes[lane]);
    goals.chain(earlier).max_by_key(|route| route.left())
}
