//! Scores the children of a beam's boards without building them.

use std::hint::select_unpredictable;

use super::window::{Slide, Tiles, Window};

/// The boards that [`expand_singly`] takes at once. A word has a bit for each of their children.
pub(super) const BATCH: usize = 64 / 3;

/// A board that is scored but not yet built. Most never are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Child {
    pub score: i32,
    pub hash: u32,
    /// `(parent * 4 + move) * PUSHES + tiles pushed - 1`, where `PUSHES` is the longest push.
    pub origin: u32,
}

/// The parent, the move and the tiles pushed.
pub(super) fn decode<const PUSHES: usize>(origin: u32) -> (usize, usize, usize) {
    let origin = origin as usize;
    (origin / PUSHES / 4, origin / PUSHES % 4, origin % PUSHES + 1)
}

impl Child {
    /// The score of a move that the frame forbids.
    pub const ILLEGAL: i32 = i32::MAX;

    /// The hash breaks ties, and does so alike for duplicates.
    pub fn rank(self) -> i64 {
        i64::from(self.score) << 32 | i64::from(self.hash.rotate_left(16))
    }

    #[inline(always)]
    fn after<const N: usize>(
        self,
        tiles: &Tiles<N>,
        slide: Slide,
        change: i32,
        origin: usize,
    ) -> Self {
        let shift = KEYS[usize::from(slide.blank)].wrapping_sub(KEYS[usize::from(slide.source)]);
        let hash = self.hash.wrapping_add(KEYS[256 + slide.tile(tiles)].wrapping_mul(shift));
        Self { score: self.score + change, hash, origin: origin as u32 }
    }
}

/// Adds the children that `steps` lead to from `tiles`, which is board `parent` of its level and
/// was built from `built`.
#[inline(always)]
pub(super) fn expand<const N: usize, const PUSHES: usize>(
    window: &Window<N>,
    (parent, tiles): (usize, &Tiles<N>),
    built: Child,
    steps: std::ops::Range<usize>,
    children: &mut Vec<Child>,
) {
    for step in steps {
        let (mut tiles, mut child) = (*tiles, built);
        for pushed in 0..PUSHES {
            let slide = window.slide(&tiles, step);
            if !slide.is_legal() {
                break;
            }
            let origin = (parent * 4 + step) * PUSHES + pushed;
            child = child.after(&tiles, slide, window.change(&tiles, slide), origin);
            children.push(child);
            slide.play(&mut tiles);
        }
    }
}

/// Does what [`expand`] does with single-tile moves, for at most [`BATCH`] boards from number
/// `first` on, which were built from `built`. Each gets three children, with [`Child::ILLEGAL`] as
/// filling. Returns how many are legal.
///
/// Each part of the score has a loop over just the children that need it, because branches that no
/// processor can predict would cost more than all the rest.
pub(super) fn expand_singly<const N: usize>(
    window: &Window<N>,
    (first, boards): (usize, &[Tiles<N>]),
    built: &[Child],
    children: &mut Vec<Child>,
) -> usize {
    /// By move, those that don't undo it.
    const ONWARD: [[u8; 3]; 4] = [[0, 2, 3], [1, 2, 3], [0, 1, 2], [0, 1, 3]];
    let mut scored = [Child::default(); 64];
    let mut slides = [(&window.start, Slide::default()); 64];
    let (mut legal, mut in_line, mut at_home) = (0_u64, 0_u64, 0_u64);
    for (board, (tiles, built)) in boards.iter().zip(built).enumerate().take(BATCH) {
        for (choice, step) in ONWARD[built.origin as usize % 4].into_iter().enumerate() {
            let (slot, step) = (3 * board + choice, usize::from(step));
            let slide = window.slide(tiles, step);
            let (change, touches) = window.tile_change(tiles, slide);
            let child = built.after(tiles, slide, change, (first + board) * 4 + step);
            let score = select_unpredictable(slide.is_legal(), child.score, Child::ILLEGAL);
            (scored[slot], slides[slot]) = (Child { score, ..child }, (tiles, slide));
            legal |= u64::from(slide.is_legal()) << slot;
            in_line |= u64::from(touches) << slot;
        }
    }
    for slot in set_bits(in_line & legal) {
        let (tiles, slide) = slides[slot];
        scored[slot].score += window.conflict_change(tiles, slide);
        at_home |= u64::from(window.touches_home(tiles, slide)) << slot;
    }
    for slot in set_bits(at_home) {
        let (tiles, slide) = slides[slot];
        scored[slot].score += window.settled_change(tiles, slide);
    }
    children.extend_from_slice(&scored[..3 * built.len()]);
    legal.count_ones() as usize
}

/// Adds to `passed` the children that pass `test`, without branching on each result.
#[inline(always)]
pub(super) fn sift(
    children: &[Child],
    passed: &mut Vec<Child>,
    mut test: impl FnMut(&Child) -> bool,
) {
    for chunk in children.chunks(64) {
        let bits = chunk.iter().rev().fold(0, |bits, child| 2 * bits + u64::from(test(child)));
        passed.extend(set_bits(bits).map(|slot| chunk[slot]));
    }
}

/// The positions of the ones, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros() as usize % 64;
        bits &= bits - 1;
        lowest
    })
}

/// Keys for 256 cells and then 256 tiles. A hash sums each tile's key times its cell's.
static KEYS: [u32; 512] = {
    let mut keys = [0; 512];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = scatter(!(index as u32)) | (index >= 256) as u32;
        index += 1;
    }
    keys
};

/// Turns consecutive numbers into unrelated ones.
pub(super) const fn scatter(number: u32) -> u32 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (number as u64).wrapping_mul(GOLDEN_RATIO);
    ((mixed ^ mixed >> 29).wrapping_mul(GOLDEN_RATIO) >> 32) as u32
}
