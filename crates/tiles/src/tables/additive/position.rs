//! A board as one view sees it, and how a move changes that. It works on any [`Lanes`].

use super::index::{Index, LOW_BITS, SETS};
use super::{MAX_CELLS, MAX_PATTERNS};
use crate::lanes::Lanes;

const CELLS: u32 = MAX_CELLS as u32;
/// The most moves by which a bound may exceed a view's estimate.
pub(crate) const MAX_SLACK: u32 = 126;

/// A board in four words.
///
/// ```text
///          31       25 24                                      0
/// word 0: | entries   | for each cell, bit 0 of its tile's pattern |
/// word 1: | slack     | for each cell, bit 1 of its tile's pattern |
/// word 2: | pattern 1's order      | pattern 0's order      |
/// word 3: | pattern 3's order      | pattern 2's order      |
/// ```
///
/// *Entries* has each pattern's bit from its table. *Slack* is half of what the bound exceeds the
/// moves made plus the estimate by. A move that raises the estimate takes 1 from it, one that
/// lowers the estimate leaves it, and the board is cut off once it is negative.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Position<L>(pub [L; 4]);

/// A move on its way to a table's entry.
#[derive(Clone, Copy)]
pub(crate) struct Probe<L> {
    /// The pattern of the tile that moves.
    pub pattern: L,
    /// The new cell of the blank.
    blank: L,
    /// The pattern's order before the move.
    order: L,
    /// The pattern's new cells, then where their record's word is, then that word.
    set: L,
    /// Where the move's entry for the order's block is, then that entry, then the new order.
    moved: L,
}

/// A partition, laid on the board in one way.
#[derive(Clone)]
pub(crate) struct View {
    /// The grid's cell for each of the board's.
    pub(super) cells: [u8; 32],
    pub(super) all: u32,
    // Each pattern's layout, as the lanes pick it.
    pub(super) tiles: [u32; MAX_PATTERNS],
    pub(super) blocks: [u32; MAX_PATTERNS],
    pub(super) first_colour: [u32; MAX_PATTERNS],
    pub(super) high: [u32; MAX_PATTERNS],
    pub(super) moved: [u32; MAX_PATTERNS],
}

/// What the steps of a move look up.
#[derive(Clone, Copy)]
pub(crate) struct Lens<'a> {
    view: &'a View,
    words: &'a [u32],
    ranked: bool,
}

impl<'a> Lens<'a> {
    #[inline(always)]
    pub(super) fn new(view: &'a View, index: &'a Index) -> Self {
        Self { view, words: index.words(), ranked: index.ranked }
    }
}

impl Position<u32> {
    pub(super) fn add_pattern(&mut self, pattern: u32, occupied: u32, order: u32, entry: u32) {
        self.0[0] |= (occupied * (pattern & 1)) | entry << (CELLS + pattern);
        self.0[1] |= occupied * (pattern >> 1);
        self.0[2 + pattern as usize / 2] |= order << (pattern % 2 * 16);
    }

    /// The same board, with a bound `moves` above its estimate. That is even, and at most
    /// [`MAX_SLACK`].
    pub fn with_slack(mut self, moves: u32) -> Self {
        self.0[1] = (self.0[1] % (1 << CELLS)) | ((moves / 2) << CELLS);
        self
    }
}

// A move takes five steps, and each waits for what the one before it fetched or worked out. A
// search takes each step for a whole block of boards, so that those waits overlap.
impl<L: Lanes> Probe<L> {
    /// A placeholder for an array that is about to be filled.
    #[inline(always)]
    pub fn unused() -> Self {
        let zero = L::splat(0);
        Self { pattern: zero, blank: zero, order: zero, set: zero, moved: zero }
    }

    /// Step 2: finds the set's record, and the order's new block.
    #[inline(always)]
    pub fn rank(&mut self, Lens { view, words, ranked }: Lens) {
        let record = if ranked {
            (self.set.masked((1 << LOW_BITS) - 1) + L::splat(SETS as u32)).gather(words)
                + (self.set.down(LOW_BITS) + self.pattern.pick(&view.high)).gather(words)
        } else {
            self.set.up(2) + L::splat(SETS as u32)
        };
        self.set = record + self.blank.down(2);
        self.moved = self.moved.gather(words);
    }

    /// Step 3: reads the record, and twists the order.
    #[inline(always)]
    pub fn read(&mut self, Lens { words, .. }: Lens) {
        self.set = self.set.gather(words);
        let place = (self.moved.masked(31).up(5) | self.order.masked(31)).gather(words);
        self.moved = self.moved.masked(!31) | place;
    }
}

impl<L: Lanes> Position<L> {
    /// Step 1: moves the tile. `cells` is the board's `from | to << 8`.
    #[inline(always)]
    pub fn slide(&mut self, Lens { view, .. }: Lens, cells: L) -> Probe<L> {
        let one = L::splat(1);
        let cells = cells.pick_bytes(&view.cells);
        let (from, to) = (cells.masked(31), cells.down(8).masked(31));
        let (from_bit, to_bit) = (one.shift_left(from), one.shift_left(to));
        let [low_plane, high_plane, first_orders, last_orders] = self.0;
        let low = from_bit.equals(low_plane & from_bit);
        let high = from_bit.equals(high_plane & from_bit);
        let pattern = low.masked(1) | high.masked(2);
        let both = from_bit | to_bit;
        self.0[0] = low_plane ^ (low & both);
        self.0[1] = high_plane ^ (high & both);

        let others = (L::splat(view.all) ^ both).without((low_plane ^ low) | (high_plane ^ high));
        let from_place = (others & (from_bit - one)).ones();
        let to_place = (others & (to_bit - one)).ones();
        let places = from_place.times_short(pattern.pick(&view.tiles)) + to_place;
        let order =
            high.choose(last_orders, first_orders).shift_right(low.masked(16)).masked(0xffff);
        let moves = pattern.pick(&view.moved) + places.times_short(pattern.pick(&view.blocks));
        Probe { pattern, blank: from, order, set: others | to_bit, moved: moves + order.down(5) }
    }

    /// Step 4: takes in the new order. Returns the byte of the pattern's table that holds the
    /// entry, and a ticket for [`Position::settle`].
    #[inline(always)]
    pub fn locate(&mut self, Lens { view, .. }: Lens, probe: &Probe<L>) -> (L, L) {
        let Probe { pattern, blank, order: before, set: record, moved: order } = *probe;
        let change = (before ^ order).shift_left(pattern.masked(1).up(4));
        let in_first_word = pattern.masked(2).equals(L::splat(0));
        self.0[2] = self.0[2] ^ (change & in_first_word);
        self.0[3] = self.0[3] ^ change.without(in_first_word);

        let group =
            record.down(12) + record.shift_right(blank.masked(3).pick(&[0, 3, 6, 9])).masked(7);
        let block = group.times(pattern.pick(&view.blocks)) + order.down(5);
        let byte = block + block + block + order.down(3).masked(3);
        let is_even = group.wrapping_minus(pattern.pick(&view.first_colour)).masked(1 << 31);
        (byte, is_even | (pattern + L::splat(CELLS)).up(8) | order.masked(7))
    }

    /// Step 5: takes in the table's `byte`. Returns 1 where the estimate rose, and 0 where it fell.
    #[inline(always)]
    pub fn settle(&mut self, ticket: L, byte: L) -> L {
        let place = ticket.down(8).masked(31);
        let flipped = (byte.shift_right(ticket.masked(7)) ^ self.0[0].shift_right(place)).masked(1);
        // Counting up, bit 1 flips on the way to an even number; counting down, to an odd one.
        let rose = flipped ^ ticket.down(31) ^ L::splat(1);
        self.0[0] = self.0[0] ^ flipped.shift_left(place);
        self.0[1] = self.0[1].wrapping_minus(rose.up(CELLS));
        rose
    }

    /// Has its top bit set where the slack is negative or, in the lanes where `reserved` has its
    /// top bit set, where it is zero.
    #[inline(always)]
    pub fn cut_off(&self, reserved: L) -> L {
        self.0[1] | self.0[1].wrapping_minus(reserved.down(31).up(CELLS))
    }

    /// The moves by which the bound exceeds the moves made plus the estimate.
    #[inline(always)]
    pub fn slack(&self) -> L {
        self.0[1].down(CELLS).up(1)
    }
}
