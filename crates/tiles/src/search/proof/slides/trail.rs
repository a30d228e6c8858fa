//! The paths of the boards on a stack, as a tree of moves that point back to the start.

use crate::Move;
use crate::lanes::Lanes;

/// A place in the trail takes this many bits.
const PLACE_BITS: u32 = 20;
const PLACE_SHIFT: u32 = 32 - PLACE_BITS;
const STEP_SHIFT: u32 = PLACE_SHIFT - 2;
/// The most moves that a route can have left.
pub(in crate::search::proof) const MAX_LEFT: usize = (1 << STEP_SHIFT) - 1;
/// The length at which the paths that no board needs are dropped.
const CROWDED: usize = 1 << 17;
const COPIED: u32 = 1 << 31;

/// The way to a board, and how much farther the search may go from there.
///
/// ```text
/// | a place in the trail: 20 bits | a move from there: 2 | the moves left: 10 |
/// ```
///
/// A child has its parent's place, and its move. Once it is on the stack it has a place of its own.
#[derive(Clone, Copy, Default)]
pub(in crate::search::proof) struct Route<L>(pub L);

impl<L: Lanes> Route<L> {
    #[inline(always)]
    pub fn new(place: L, left: L) -> Self {
        Self(place.up(PLACE_SHIFT) | left)
    }

    /// The route of a child of this board, which is on the stack.
    #[inline(always)]
    pub fn after(self, step: L) -> Self {
        Self((self.0 - L::splat(1)) | step.up(STEP_SHIFT))
    }

    #[inline(always)]
    pub fn place(self) -> L {
        self.0.down(PLACE_SHIFT)
    }

    pub fn step(self) -> L {
        self.trail_entry().masked(3)
    }

    #[inline(always)]
    pub fn left(self) -> L {
        self.0.masked(MAX_LEFT as u32)
    }

    /// What the trail keeps of a child.
    #[inline(always)]
    pub fn trail_entry(self) -> L {
        self.0.down(STEP_SHIFT)
    }
}

/// Each entry is `parent's place << 2 | move`. Place 0 is the start.
pub(in crate::search::proof) struct Trail {
    pub entries: Vec<u32>,
    pub len: usize,
    /// The length after the last sweep.
    kept: usize,
}

impl Trail {
    /// The entries that a search needs, unless it has thousands of paths that share no start.
    pub const ROOM: usize = CROWDED + CROWDED / 4;

    /// A trail that has its [`Trail::ROOM`], if the system has.
    pub fn new() -> Option<Self> {
        let entries = bytemuck::allocation::try_zeroed_vec(Self::ROOM).ok()?;
        Some(Self { entries, len: 1, kept: 0 })
    }

    pub fn clear(&mut self) {
        (self.len, self.kept) = (1, 0);
    }

    pub fn make_room(&mut self, entries: usize) {
        if self.entries.len() < self.len + entries {
            self.entries.resize(self.len + entries + CROWDED / 4, 0);
        }
    }

    /// Adds a whole path, and returns its place.
    pub fn add(&mut self, path: &[Move]) -> u32 {
        self.make_room(path.len());
        path.iter().fold(0, |parent, &step| {
            self.entries[self.len] = parent << 2 | step as u32;
            self.len += 1;
            self.len as u32 - 1
        })
    }

    pub fn path(&self, mut place: u32) -> Vec<Move> {
        let mut path = Vec::new();
        while place != 0 {
            let entry = self.entries[place as usize];
            path.push(Move::ALL[entry as usize % 4]);
            place = entry >> 2;
        }
        path.reverse();
        path
    }

    pub fn is_crowded(&self) -> bool {
        self.len > self.kept + CROWDED
    }

    /// Keeps only the paths that `routes` need, and updates those.
    pub fn sweep(&mut self, routes: &mut [u32]) {
        let (mut kept, mut uncopied) = (vec![0], Vec::new());
        self.entries[0] = COPIED;
        for route in routes {
            let mut place = Route(*route).place() as usize;
            while self.entries[place] & COPIED == 0 {
                uncopied.push(place);
                place = self.entries[place] as usize >> 2;
            }
            let mut copy = self.entries[place] & !COPIED;
            while let Some(place) = uncopied.pop() {
                kept.push(copy << 2 | self.entries[place] & 3);
                copy = kept.len() as u32 - 1;
                self.entries[place] = COPIED | copy;
            }
            *route = Route::new(copy, Route(*route).left()).0;
        }
        self.entries[..kept.len()].copy_from_slice(&kept);
        (self.len, self.kept) = (kept.len(), kept.len());
    }

    /// Whether so many paths are needed that the search must narrow for their places to fit.
    pub fn is_nearly_full(&self) -> bool {
        self.kept > 1 << (PLACE_BITS - 1)
    }
}
