//! A board as one view sees it, and how a move changes that. It works on any [`Lanes`].
//!
//! A move takes five steps, and each waits for what the one before it fetched or worked out. A
//! search takes each step for a whole block of boards, so that those waits overlap.
//!
//! Here is one move away from a 4x4 goal. Pattern 0 has five tiles, labelled by their homes, and
//! the other tiles are drawn as dots. Tile 1 slides up, from cell 4 to cell 0.
//!
//! ```text
//! _ 0 . .        1 0 . .
//! 1 2 . .   ->   _ 2 . .
//! 3 4 . .        3 4 . .
//! . . . .        . . . .
//! ```
//!
//! 1. [`Position::slide`] sees that cell 4 holds a tile of pattern 0, whose cells change from
//!    {1, 4, 5, 8, 9} to {0, 1, 5, 8, 9}. In reading order the tile goes from place 1 to place 0.
//! 2. [`Slid::find`] looks up where the new cells' record is, and what going from place 1 to place
//!    0 does to block 0 of the orders: it stays block 0, with twist 1.
//! 3. [`Slid::land`] reads the record, and twists the order `0 1 2 3 4`, the first in its block,
//!    into `1 0 2 3 4`, the second.
//! 4. [`Position::locate`] takes from the record the group *g* in which the blank is shut in at
//!    cell 4. Five tiles have 5 blocks of 3 bytes, so the entry is bit 1 of byte 15 *g*.
//! 5. [`Position::settle`] is given that byte. An entry is bit 1 of the distance plus the colour
//!    of home, which is 1 here. It has changed from 0 to 1, and the new group's colour says that
//!    the sum is now even. So the sum went from 1 up to 2, and the slack falls by 1.

use super::capacity::MAX_CELLS;
use super::lookup::{Landed, Lens, Slid};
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

/// What step 5 needs to know of an entry, while that is on its way from memory.
///
/// ```text
///       31             28               25         7                   0
/// | colour is 0 | ... | its bit in word 0 |  ...  | its bit in its byte |
/// ```
#[derive(Clone, Copy, Default)]
pub(crate) struct Ticket<L>(L);

/// Each pattern's bit in word 0.
const ENTRIES: [u32; 4] = [1 << CELLS, 2 << CELLS, 4 << CELLS, 8 << CELLS];

impl<L: Lanes> Ticket<L> {
    /// Only the top bit of `is_even` counts, and only the low three of `order`.
    #[inline(always)]
    fn new(is_even: L, pattern: L, order: L) -> Self {
        Self(is_even.masked(1 << 31) | pattern.pick(&ENTRIES) | order.masked(7).bit())
    }

    /// Has its top bit set if the entry's group has colour 0.
    #[inline(always)]
    fn is_even(self) -> L {
        self.0
    }

    #[inline(always)]
    fn bit_in_position(self) -> L {
        self.0.masked(15 << CELLS)
    }

    /// The mask of the lanes whose entry, in `byte`, is 0.
    #[inline(always)]
    fn is_clear_in(self, byte: L) -> L {
        (self.0 & byte).equals(L::splat(0))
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

impl<L: Lanes> Position<L> {
    /// Step 1: moves the tile between two of the board's cells.
    #[inline(always)]
    pub fn slide(&mut self, Lens { view, .. }: Lens, from: L, to: L) -> Slid<L> {
        let one = L::splat(1);
        let cells = (from | to.up(8)).pick_bytes(&view.cells);
        let (from, to) = (cells.masked(31), cells.down(8).masked(31));
        let (from_bit, to_bit) = (from.bit(), to.bit());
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
        let orders = high.choose(last_orders, first_orders);
        let order = low.choose(orders.down(16), orders.masked(0xffff));
        let moves = pattern.pick(&view.moved) + places.times_short(pattern.pick(&view.blocks));
        let block_move_at = moves + order.down(5);
        Slid { pattern, blank: from, occupied: others | to_bit, old_order: order, block_move_at }
    }

    /// Step 4: takes in the new order. Returns the byte of the pattern's table that holds the
    /// entry, and a ticket for [`Position::settle`].
    #[inline(always)]
    pub fn locate(
        &mut self,
        Lens { view, .. }: Lens,
        slid: &Slid<L>,
        landed: Landed<L>,
    ) -> (L, Ticket<L>) {
        let (Slid { pattern, blank, old_order, .. }, Landed { record, order }) = (*slid, landed);
        let change = old_order ^ order;
        let change = pattern.masked(1).equals(L::splat(0)).choose(change, change.up(16));
        let in_first_word = pattern.masked(2).equals(L::splat(0));
        self.0[2] = self.0[2] ^ (change & in_first_word);
        self.0[3] = self.0[3] ^ change.without(in_first_word);

        // The product lifts the blank's three bits to bit 9, as a shift by lane would.
        let regions = record.masked(0xfff).times_short(blank.masked(3).pick(&[512, 64, 8, 1]));
        let group = record.down(12) + regions.down(9).masked(7);
        let block = group.times(pattern.pick(&view.blocks)) + order.down(5);
        let byte = block + block + block + order.down(3).masked(3);
        let is_even = group.wrapping_minus(pattern.pick(&view.first_colour));
        (byte, Ticket::new(is_even, pattern, order))
    }

    /// Step 5: takes in the table's `byte`. Returns 1 where the estimate rose, and 0 where it fell.
    #[inline(always)]
    pub fn settle(&mut self, ticket: Ticket<L>, byte: L) -> L {
        let bit = ticket.bit_in_position();
        let flipped = ticket.is_clear_in(byte) ^ (self.0[0] & bit).equals(L::splat(0));
        // Counting up, bit 1 flips on the way to an even number; counting down, to an odd one.
        let rose = (flipped ^ ticket.is_even()).down(31) ^ L::splat(1);
        self.0[0] = self.0[0] ^ (flipped & bit);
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
        self.margin().up(1)
    }

    /// The same in pairs of moves.
    #[inline(always)]
    pub fn margin(&self) -> L {
        self.0[1].down(CELLS)
    }

    /// Adds a pair of moves to the slack. Done after each move, it makes the slack count the moves
    /// that lowered the estimate.
    #[inline(always)]
    pub fn gain_slack(&mut self) {
        self.0[1] = self.0[1].wrapping_minus(L::splat((1_u32 << CELLS).wrapping_neg()));
    }

    /// Words that depend on the board alone, however it was reached, and tell it from all others.
    /// They are ready after step 4.
    #[inline(always)]
    pub fn identity(&self, blank: L) -> [L; 4] {
        let [low_plane, high_plane, first_orders, last_orders] = self.0;
        let cells = (1 << CELLS) - 1;
        [
            low_plane.masked(cells) | blank.up(CELLS),
            high_plane.masked(cells),
            first_orders,
            last_orders,
        ]
    }
}
