//! One step of the search from either end, written once for any lanes.
//!
//! A step makes one move from each board of the stack's top block, as the one-ended search does.
//! But it shows the children to one group of views after another, and in between drops those that
//! are already out, since the look-ups are what costs.
//!
//! A child that only some views have seen has its parent's margins in the others. So it seems no
//! less ahead and no more behind than it is, and what drops it early would drop it in the end.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Share;
use super::ends::{Course, END_VIEWS, MOST_VIEWS, View};
use super::filter::{Key, Regions};
use crate::Move;
use crate::lanes::{Kernel, Lanes, MAX_WIDTH, prefetch};
use crate::search::proof::explorer::Slice;
use crate::search::proof::slides::stack::{ROUTE, STATE, Stack, TALL, VIEWS};
use crate::search::proof::slides::trail::Route;
use crate::tables::additive::{Found, Landed, Position, Slid, Ticket};
use crate::tables::automaton::{State, Transition};

const NODES_PER_SLICE: u64 = 1 << 14;
/// Larger than the one-ended search's block, since only half of it reaches the last views.
const BLOCK: usize = 256;
const ROOM: usize = BLOCK + 2 * MAX_WIDTH;

// The children's columns are the stack's, with a transition in place of the state, after these.
/// `the cell of the tile that slides | the blank's cell << 8`.
const CELLS: usize = 0;
/// The drift at which a child is dropped.
const LIMIT: usize = 1;
const OWN: usize = 2;
/// A limit that no drift reaches.
const NO_LIMIT: u32 = 1 << 10;

type Column = [u32; ROOM];

/// What an end does with the filter.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Fill { words: &'a [AtomicU32], share: Share },
    Probe { words: &'a [u32] },
}

/// One end's part in a round.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub course: &'a Course<'a>,
    /// It goes on freely while its drift is below this.
    pub limit: i32,
    /// In a narrow pass, by the moves left: the limit, or a lower one that nothing lifts.
    pub limits: Option<&'a [u32]>,
    pub regions: &'a Regions,
    pub role: Role<'a>,
}

/// One slice of search.
pub(super) struct Steps<'a> {
    pub side: Side<'a>,
    pub stack: &'a mut Stack,
}

impl Kernel for Steps<'_> {
    type Output = Slice;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Slice {
        let Self { side, stack } = self;
        let (views, ahead) = (side.course.views.len(), side.course.ahead);
        let mut brood = Brood::<L>::new(side);
        let mut slice = Slice { nodes: 0, solution: None };
        while stack.len > 0 && slice.nodes < NODES_PER_SLICE && slice.solution.is_none() {
            if stack.trail.is_crowded() {
                stack.trail.sweep(&mut stack.columns[ROUTE][..stack.len]);
            }
            stack.trail.make_room(BLOCK + MAX_WIDTH);
            let is_tight = stack.len > TALL || stack.trail.is_nearly_full();
            brood.make_moves(stack, if is_tight { 1 } else { BLOCK.min(stack.len) });
            slice.nodes += brood.count as u64;

            let mut seen = 0;
            while brood.count > 0 {
                // One view ahead may drop a child, but it is behind only if all the others agree.
                let group = seen..if seen < ahead { seen + 1 } else { views };
                seen = group.end;
                brood.fetch(group.clone());
                if let (0, Role::Probe { words }) = (group.start, side.role) {
                    brood.probe(words);
                } else if seen == views {
                    brood.follow_automaton();
                }
                brood.settle(group.clone());
                if let Some(goal) = brood.judge().filter(|_| group.start == 0) {
                    let mut moves = stack.trail.path(goal.place());
                    moves.push(Move::ALL[goal.step() as usize]);
                    slice.solution = Some(moves);
                }
                if seen == views {
                    if let Role::Fill { words, share } = side.role {
                        brood.enter(words, share);
                    }
                    brood.push(stack);
                } else {
                    brood.close_ranks();
                }
            }
        }
        if let Role::Fill { words, .. } = side.role {
            brood.write_marks(words);
        }
        slice
    }
}

/// The children of one step.
struct Brood<'a, L: Lanes> {
    side: Side<'a>,
    columns: Vec<Column>,
    count: usize,
    /// For each vector of children, a bit for each lane to keep.
    keep: Vec<u32>,
    /// For each vector, how to pack those lanes, and how many were kept before it.
    packings: Vec<(L::Packing, usize)>,
    /// For each view of the group in hand.
    looks: [Look<'a, L>; END_VIEWS],
    /// The words of the filter that are on their way from memory, with the bits to test or set.
    places: Column,
    marks: Column,
    unwritten: usize,
}

/// One view's look-ups for the children.
struct Look<'a, L> {
    slid: Vec<(Slid<L>, Found<L>, Landed<L>)>,
    tickets: Vec<Ticket<L>>,
    entries: [&'a u8; BLOCK],
}

#[inline(always)]
fn load_position<L: Lanes>(columns: &[Column], view: usize, at: usize) -> Position<L> {
    let [a, b, c, d] = &columns[OWN + VIEWS + 4 * view..][..4] else { unreachable!() };
    Position([L::load(a, at), L::load(b, at), L::load(c, at), L::load(d, at)])
}

#[inline(always)]
fn store_position<L: Lanes>(columns: &mut [Column], view: usize, at: usize, position: Position<L>) {
    for (word, column) in position.0.iter().zip(&mut columns[OWN + VIEWS + 4 * view..][..4]) {
        word.store(column, at);
    }
}

/// The lesser of lanes below 2<sup>31</sup>.
#[inline(always)]
fn lesser<L: Lanes>(one: L, other: L) -> L {
    one.wrapping_minus(other).down(31).equals(L::splat(1)).choose(one, other)
}

impl<'a, L: Lanes> Brood<'a, L> {
    #[inline(always)]
    fn new(side: Side<'a>) -> Self {
        let vectors = BLOCK / L::WIDTH;
        let (slid, ticket) = Default::default();
        let look =
            || Look { slid: vec![slid; vectors], tickets: vec![ticket; vectors], entries: [&0; _] };
        Self {
            side,
            columns: vec![[0; ROOM]; OWN + VIEWS + 4 * side.course.views.len().min(MOST_VIEWS)],
            count: 0,
            keep: vec![0; vectors],
            packings: vec![(L::packing(0), 0); vectors],
            looks: std::array::from_fn(|_| look()),
            places: [0; ROOM],
            marks: [0; ROOM],
            unwritten: 0,
        }
    }

    #[inline(always)]
    fn vectors(&self) -> usize {
        self.count.div_ceil(L::WIDTH).min(BLOCK / L::WIDTH)
    }

    /// A bit for each lane of the vector at `at` that holds a child.
    #[inline(always)]
    fn in_use(&self, at: usize) -> u32 {
        (1 << (self.count - at).min(L::WIDTH)) - 1
    }

    /// Works out the packings of `keep`, and returns how many lanes that keeps.
    #[inline(always)]
    fn plan_packing(&mut self) -> usize {
        let (vectors, mut kept) = (self.vectors(), 0);
        for (packing, &keep) in self.packings.iter_mut().zip(&self.keep[..vectors]) {
            *packing = (L::packing(keep), kept);
            kept += keep.count_ones() as usize;
        }
        kept
    }

    /// Makes the next move of each of the top `count` boards, and drops those that have no more.
    #[inline(always)]
    fn make_moves(&mut self, stack: &mut Stack, count: usize) {
        let (first, end) = (stack.len - count, stack.len);
        let retreats = self.side.course.automaton.retreats();
        self.count = count;
        if !count.is_multiple_of(L::WIDTH) {
            // Spare lanes repeat a real board, so that their look-ups are sound.
            for column in &mut stack.columns {
                L::splat(column[end - 1]).store(column, end);
            }
        }
        let vectors = self.vectors();
        let mut kept = first;
        for vector in 0..vectors {
            let at = vector * L::WIDTH;
            let state = State(L::load(&stack.columns[STATE], first + at));
            let route = Route(L::load(&stack.columns[ROUTE], first + at));
            let (step, rest) = state.take_move();
            let from = state.blank().wrapping_minus(step.pick(&retreats));
            (from | state.blank().up(8)).store(&mut self.columns[CELLS], at);
            let limit = match self.side.limits {
                Some(limits) => route.after(step).left().gather(limits),
                None => L::splat(self.side.limit.cast_unsigned()),
            };
            limit.store(&mut self.columns[LIMIT], at);
            state.transition(step).0.store(&mut self.columns[OWN + STATE], at);
            route.after(step).0.store(&mut self.columns[OWN + ROUTE], at);

            let keep = rest.lanes_with_moves() & self.in_use(at);
            let packing = L::packing(keep);
            rest.0.pack(packing).store(&mut stack.columns[STATE], kept);
            route.0.pack(packing).store(&mut stack.columns[ROUTE], kept);
            let theirs = stack.columns[VIEWS..].iter_mut();
            for (parents, children) in theirs.zip(&mut self.columns[OWN + VIEWS..]) {
                let word = L::load(parents, first + at);
                word.store(children, at);
                word.pack(packing).store(parents, kept);
            }
            kept += keep.count_ones() as usize;
        }
        stack.len = kept;
    }

    /// Makes the move in each view of `group`, and starts to fetch the entries.
    #[inline(always)]
    fn fetch(&mut self, group: Range<usize>) {
        let (vectors, columns) = (self.vectors(), &mut self.columns[..]);
        for (view, look) in group.zip(&mut self.looks) {
            let View { collection, index } = self.side.course.views[view];
            let (lens, tables) = (collection.lens(*index), collection.tables(*index));
            let slid = &mut look.slid[..vectors];
            for (vector, (slid, ..)) in slid.iter_mut().enumerate() {
                let at = vector * L::WIDTH;
                let cells = L::load(&columns[CELLS], at);
                let mut position = load_position::<L>(columns, view, at);
                *slid = position.slide(lens, cells.masked(31), cells.down(8));
                store_position(columns, view, at, position);
            }
            for (slid, found, _) in slid.iter_mut() {
                *found = slid.find(lens);
                found.prefetch(lens);
            }
            for (slid, found, landed) in slid.iter_mut() {
                *landed = slid.land(lens, *found);
            }
            let (mut patterns, mut bytes) = ([0; MAX_WIDTH], [0; MAX_WIDTH]);
            let results = look.tickets.iter_mut().zip(look.entries.chunks_exact_mut(L::WIDTH));
            for (vector, ((slid, _, landed), (ticket, entries))) in
                slid.iter().zip(results).enumerate()
            {
                let mut position = load_position::<L>(columns, view, vector * L::WIDTH);
                let byte;
                (byte, *ticket) = position.locate(lens, slid, *landed);
                store_position(columns, view, vector * L::WIDTH, position);
                slid.pattern.store(&mut patterns, 0);
                byte.store(&mut bytes, 0);
                for (lane, entry) in entries.iter_mut().enumerate() {
                    *entry = &tables[patterns[lane] as usize % 4][bytes[lane] as usize];
                    prefetch(*entry);
                }
            }
        }
    }

    /// Takes in the entries that were fetched for `group`.
    #[inline(always)]
    fn settle(&mut self, group: Range<usize>) {
        let (vectors, mut bytes) = (self.vectors(), [0; BLOCK]);
        for (view, look) in group.zip(&self.looks) {
            for (byte, entry) in bytes.iter_mut().zip(&look.entries[..vectors * L::WIDTH]) {
                *byte = u32::from(**entry);
            }
            for (vector, &ticket) in look.tickets[..vectors].iter().enumerate() {
                let at = vector * L::WIDTH;
                let mut position = load_position::<L>(&self.columns, view, at);
                position.settle(ticket, L::load(&bytes, at));
                if view >= self.side.course.ahead {
                    position.gain_slack();
                }
                store_position(&mut self.columns, view, at, position);
            }
        }
    }

    /// The drift of the children at `at`, and a word whose top bit is set in those past the bound.
    #[inline(always)]
    fn drift(&self, at: usize) -> (L, L) {
        let Course { ref views, ahead, .. } = *self.side.course;
        // With one view to an end, its first is also its last.
        let a = load_position::<L>(&self.columns, 0, at);
        let b = load_position::<L>(&self.columns, ahead - 1, at);
        let c = load_position::<L>(&self.columns, ahead, at);
        let d = load_position::<L>(&self.columns, views.len() - 1, at);
        const { assert!(END_VIEWS == 2) };
        let drift = lesser(c.margin(), d.margin()).wrapping_minus(lesser(a.margin(), b.margin()));
        (drift, a.cut_off(L::splat(0)) | b.cut_off(L::splat(0)))
    }

    /// The key of the children at `at`, whom `view` must have located.
    #[inline(always)]
    fn key(&self, view: usize, at: usize) -> Key<L> {
        Key::new(
            load_position(&self.columns, view, at),
            L::load(&self.columns[CELLS], at).masked(31),
        )
    }

    /// Lifts the limit for the children that the filter has, and for those whose parent has
    /// crossed. No view may have settled yet, so that the drift is still the parent's.
    #[inline(always)]
    fn probe(&mut self, words: &[u32]) {
        let limit = L::splat(self.side.limit.cast_unsigned());
        for at in (0..self.vectors()).map(|vector| vector * L::WIDTH) {
            let (key, left) =
                (self.key(0, at), Route(L::load(&self.columns[OWN + ROUTE], at)).left());
            self.side.regions.at(left).place(key).store(&mut self.places, at);
            key.marks().store(&mut self.marks, at);
            for &place in &self.places[at..][..L::WIDTH] {
                prefetch(&words[place as usize]);
            }
        }
        for at in (0..self.vectors()).map(|vector| vector * L::WIDTH) {
            let missing = L::load(&self.marks, at).without(L::load(&self.places, at).gather(words));
            let has_crossed = self.drift(at).0.wrapping_minus(limit).down(31).equals(L::splat(0));
            let is_free = missing.equals(L::splat(0)) | has_crossed;
            let own = L::load(&self.columns[LIMIT], at);
            (is_free & own.equals(limit))
                .choose(L::splat(NO_LIMIT), own)
                .store(&mut self.columns[LIMIT], at);
        }
    }

    #[inline(always)]
    fn follow_automaton(&mut self) {
        let states = self.side.course.automaton.words();
        for at in (0..self.vectors()).map(|vector| vector * L::WIDTH) {
            let column = &mut self.columns[OWN + STATE];
            Transition(L::load(column, at)).follow(states).0.store(column, at);
        }
    }

    /// Keeps the children that are within the bound and their limit so far. Returns the route of
    /// one that has come to the other end, which holds once a view ahead has settled.
    #[inline(always)]
    fn judge(&mut self) -> Option<Route<u32>> {
        let mut goal = None;
        for vector in 0..self.vectors() {
            let at = vector * L::WIDTH;
            let (drift, cut_off) = self.drift(at);
            let within = !cut_off.top_bits() & self.in_use(at);
            let route = Route(L::load(&self.columns[OWN + ROUTE], at));
            // To be within the bound with no moves left, a board's estimate must be 0.
            let solved = within & route.left().equals(L::splat(0)).top_bits();
            if solved != 0 {
                goal =
                    Some(Route(self.columns[OWN + ROUTE][at + solved.trailing_zeros() as usize]));
            }
            let below_limit = drift.wrapping_minus(L::load(&self.columns[LIMIT], at)).top_bits();
            self.keep[vector] = within & !solved & below_limit;
        }
        goal
    }

    #[inline(always)]
    fn close_ranks(&mut self) {
        let (vectors, kept) = (self.vectors(), self.plan_packing());
        for (vector, &(packing, to)) in self.packings[..vectors].iter().enumerate() {
            let (at, to) = (vector * L::WIDTH % BLOCK, to % BLOCK);
            for column in &mut self.columns {
                L::load(column, at).pack(packing).store(column, to);
            }
        }
        if !kept.is_multiple_of(L::WIDTH) {
            for column in &mut self.columns {
                L::splat(column[0]).store(column, kept);
            }
        }
        self.count = kept;
    }

    /// Drops the children that fall to another share. Starts to enter in the filter those of the
    /// rest at which a path from the other end could cross.
    #[inline(always)]
    fn enter(&mut self, words: &[AtomicU32], share: Share) {
        self.write_marks(words);
        let Side { course, limit, regions, .. } = self.side;
        for vector in 0..self.vectors() {
            let at = vector * L::WIDTH;
            let left = Route(L::load(&self.columns[OWN + ROUTE], at)).left();
            let depth = L::splat(course.bound as u32).wrapping_minus(left);
            let is_dealt = depth.equals(L::splat(share.depth)).top_bits();
            if is_dealt != 0 {
                let owner = self.key(course.ahead, at).share(share.count);
                self.keep[vector] &= !is_dealt | owner.equals(L::splat(share.index)).top_bits();
            }
            let region = regions.at(depth);
            let is_early = self.drift(at).0.wrapping_minus(L::splat((limit - 2).cast_unsigned()));
            let wanted = self.keep[vector] & !is_early.top_bits() & !region.open_lanes();
            if wanted != 0 {
                let (key, packing) = (self.key(course.ahead, at), L::packing(wanted));
                region.place(key).pack(packing).store(&mut self.places, self.unwritten);
                key.marks().pack(packing).store(&mut self.marks, self.unwritten);
                self.unwritten += wanted.count_ones() as usize;
            }
        }
        for &place in &self.places[..self.unwritten] {
            prefetch(&words[place as usize]);
        }
    }

    /// Ends the entries that the last step started.
    #[inline(always)]
    fn write_marks(&mut self, words: &[AtomicU32]) {
        for (&place, &marks) in self.places.iter().zip(&self.marks[..self.unwritten]) {
            words[place as usize].fetch_or(marks, Relaxed);
        }
        self.unwritten = 0;
    }

    /// Puts on the stack the children that are kept and have moves.
    #[inline(always)]
    fn push(&mut self, stack: &mut Stack) {
        for vector in 0..self.vectors() {
            let at = vector * L::WIDTH;
            let state = State(L::load(&self.columns[OWN + STATE], at));
            let keep = self.keep[vector] & state.lanes_with_moves();
            let (packing, top) = (L::packing(keep), stack.len);
            let route = Route(L::load(&self.columns[OWN + ROUTE], at).pack(packing));
            route.trail_entry().store(&mut stack.trail.entries, stack.trail.len);
            let place = L::splat(stack.trail.len as u32) + L::numbered();
            Route::new(place, route.left()).0.store(&mut stack.columns[ROUTE], top);
            state.0.pack(packing).store(&mut stack.columns[STATE], top);
            for (ours, theirs) in
                self.columns[OWN + VIEWS..].iter().zip(&mut stack.columns[VIEWS..])
            {
                L::load(ours, at).pack(packing).store(theirs, top);
            }
            stack.len += keep.count_ones() as usize;
            stack.trail.len += keep.count_ones() as usize;
        }
        self.count = 0;
    }
}
