//! A board as one view sees it, and how a move changes that. It works on any [`Lanes`].

use super::index::{Index, LOW_BITS};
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
/// word 2: | rank of pattern 1's order   | rank of pattern 0's order |
/// word 3: | rank of pattern 3's order   | rank of pattern 2's order |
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
    /// Where the record of the pattern's new cells is.
    record: L,
    /// Where the pattern's new order is, or 0 if it keeps its order.
    reordering: L,
}

/// A partition, laid on the board in one way.
#[derive(Clone)]
pub(crate) struct View {
    /// The grid's cell for each of the board's.
    pub(super) cells: [u8; 32],
    pub(super) all: u32,
    // Each pattern's layout, as the lanes pick it.
    pub(super) tiles: [u32; MAX_PATTERNS],
    pub(super) orders: [u32; MAX_PATTERNS],
    pub(super) row_bytes: [u32; MAX_PATTERNS],
    pub(super) high: [u32; MAX_PATTERNS],
    pub(super) moved: [u32; MAX_PATTERNS],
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
        self.0[1] = self.0[1] % (1 << CELLS) | (moves / 2) << CELLS;
        self
    }
}

// A move takes three steps, with a wait for memory between each and the next. A search takes each
// step for a whole block of boards, so that those waits overlap.
impl<L: Lanes> Position<L> {
    /// Step 1: moves the tile. `cells` is the board's `from | to << 8`.
    #[inline(always)]
    pub(super) fn slide(&mut self, view: &View, index: &Index, cells: L) -> Probe<L> {
        let one = L::splat(1);
        let cells = cells.pick_bytes(&view.cells);
        let (from, to) = (cells.masked(31), cells.down(8).masked(31));
        let (from_bit, to_bit) = (one.shift_left(from), one.shift_left(to));
        let [low_plane, high_plane, ..] = self.0;
        let (low, high) =
            (from_bit.equals(low_plane & from_bit), from_bit.equals(high_plane & from_bit));
        let pattern = low.masked(1) | high.masked(2);
        self.0[0] = low_plane ^ (low & (from_bit | to_bit));
        self.0[1] = high_plane ^ (high & (from_bit | to_bit));

        let others = (L::splat(view.all) ^ from_bit ^ to_bit)
            .without((low_plane ^ low) | (high_plane ^ high));
        let occupied = others | to_bit;
        let words = index.words();
        let record = occupied.masked((1 << LOW_BITS) - 1).gather(words)
            + (occupied.down(LOW_BITS) + pattern.pick(&view.high)).gather(words);

        let (from_place, to_place) =
            ((others & (from_bit - one)).ones(), (others & (to_bit - one)).ones());
        let places = from_place.times(pattern.pick(&view.tiles)) + to_place;
        let reordering = pattern.pick(&view.moved)
            + places.times(pattern.pick(&view.orders))
            + self.order(pattern);
        Probe {
            pattern,
            blank: from,
            record,
            reordering: reordering.without(from_place.equals(to_place)),
        }
    }

    /// Step 2: reorders the pattern's tiles. Returns the byte of its table that holds the entry,
    /// and a ticket for [`Position::settle`].
    #[inline(always)]
    pub(super) fn locate(&mut self, view: &View, index: &Index, probe: Probe<L>) -> (L, L) {
        let Probe { pattern, blank, record, reordering } = probe;
        let first = (record + L::splat(3)).gather(index.words());
        let regions = (record + blank.down(3)).gather(index.words());
        let group = first.down(5) + regions.shift_right(blank.masked(7).up(2)).masked(15);

        let before = self.order(pattern);
        let order =
            reordering.equals(L::splat(0)).choose(before, reordering.gather_short(index.moved()));
        let change = (before ^ order).shift_left(pattern.masked(1).up(4));
        let in_first_word = pattern.masked(2).equals(L::splat(0));
        self.0[2] = self.0[2] ^ (change & in_first_word);
        self.0[3] = self.0[3] ^ change.without(in_first_word);

        let byte = group.times(pattern.pick(&view.row_bytes)) + order.down(3);
        let colour = first.masked(16);
        (byte, order.masked(7) | colour | (pattern + L::splat(CELLS)).up(8))
    }

    /// Step 3: takes in the table's `byte`. Returns 1 where the estimate rose, and 0 where it fell.
    #[inline(always)]
    pub fn settle(&mut self, ticket: L, byte: L) -> L {
        let place = ticket.down(8);
        let flipped = (byte.shift_right(ticket.masked(7)) ^ self.0[0].shift_right(place)).masked(1);
        // Counting up, bit 1 flips on the way to an even number; counting down, to an odd one.
        let rose = flipped ^ ticket.down(4).masked(1);
        self.0[0] = self.0[0] ^ flipped.shift_left(place);
        self.0[1] = self.0[1].wrapping_minus(rose.up(CELLS));
        rose
    }

    /// Has its top bit set where the board is cut off.
    #[inline(always)]
    pub fn cut_off(&self) -> L {
        self.0[1]
    }

    #[inline(always)]
    fn order(&self, pattern: L) -> L {
        let word = pattern.masked(2).equals(L::splat(0)).choose(self.0[2], self.0[3]);
        word.shift_right(pattern.masked(1).up(4)).masked(0xffff)
    }
}

impl<L: Lanes> Probe<L> {
    /// A placeholder for an array that is about to be filled.
    #[inline(always)]
    pub fn unused() -> Self {
        let zero = L::splat(0);
        Self { pattern: zero, blank: zero, record: zero, reordering: zero }
    }
}
