//! The look-ups in the index that lead from a move to its entry: steps 2 and 3 of the five that
//! [`super::position`] works through.

use super::capacity::MAX_PATTERNS;
use super::index::{Index, LOW_BITS, SETS};
use crate::lanes::{Lanes, MAX_WIDTH, prefetch};

/// A partition, laid on the board in one way.
#[derive(Clone)]
pub(super) struct View {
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
    pub(super) view: &'a View,
    words: &'a [u32],
    ranked: bool,
}

impl<'a> Lens<'a> {
    #[inline(always)]
    pub(super) fn new(view: &'a View, index: &'a Index) -> Self {
        Self { view, words: index.words(), ranked: index.ranked }
    }
}

/// What step 1 knows of a move without a look-up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slid<L> {
    /// The pattern of the tile that moves.
    pub pattern: L,
    /// The new cell of the blank.
    pub(super) blank: L,
    /// The pattern's new cells.
    pub(super) occupied: L,
    /// The pattern's order before the move.
    pub(super) old_order: L,
    /// Where the index says what the move does to that order's block.
    pub(super) block_move_at: L,
}

/// What step 2 finds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Found<L> {
    /// Where the index has the word of the new cells' record that covers the blank.
    record_at: L,
    /// `new block << 5 | twist`.
    block_move: L,
}

impl<L: Lanes> Found<L> {
    /// Starts to fetch the records, of which a large grid has more than the nearer caches hold.
    #[inline(always)]
    pub fn prefetch(&self, Lens { words, .. }: Lens) {
        let mut places = [0; MAX_WIDTH];
        self.record_at.store(&mut places, 0);
        for &place in &places[..L::WIDTH] {
            prefetch(&words[place as usize]);
        }
    }
}

/// Where step 3 shows the pattern to have landed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Landed<L> {
    /// The word of its cells' record that covers the blank.
    pub(super) record: L,
    pub(super) order: L,
}

impl<L: Lanes> Slid<L> {
    /// Step 2: finds the new cells' record, and the order's new block.
    #[inline(always)]
    pub fn find(&self, Lens { view, words, ranked }: Lens) -> Found<L> {
        let record = if ranked {
            (self.occupied.masked((1 << LOW_BITS) - 1) + L::splat(SETS as u32)).gather(words)
                + (self.occupied.down(LOW_BITS) + self.pattern.pick(&view.high)).gather(words)
        } else {
            self.occupied.up(2) + L::splat(SETS as u32)
        };
        Found {
            record_at: record + self.blank.down(2),
            block_move: self.block_move_at.gather(words),
        }
    }

    /// Step 3: reads the record, and twists the order within its block.
    #[inline(always)]
    pub fn land(&self, Lens { words, .. }: Lens, found: Found<L>) -> Landed<L> {
        let record = found.record_at.gather(words);
        let (block, twist) = (found.block_move.masked(!31), found.block_move.masked(31));
        let place = (twist.up(5) | self.old_order.masked(31)).gather(words);
        Landed { record, order: block | place }
    }
}
