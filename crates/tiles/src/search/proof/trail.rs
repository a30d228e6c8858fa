//! The paths of the boards on a stack, as a tree of moves that point back to the start.

use crate::Move;

/// A place in the trail takes this many bits.
pub(super) const PLACE_BITS: u32 = 20;
/// The length at which the paths that no board needs are dropped.
const CROWDED: usize = 1 << 17;
const COPIED: u32 = 1 << 31;

/// Each entry is `parent's place << 2 | move`. Place 0 is the start.
#[derive(Default)]
pub(super) struct Trail {
    pub entries: Vec<u32>,
    pub len: usize,
    /// The length after the last sweep.
    kept: usize,
}

impl Trail {
    pub fn clear(&mut self) {
        (self.len, self.kept) = (1, 0);
    }

    pub fn make_room(&mut self, entries: usize) {
        if self.entries.len() < self.len + entries {
            self.entries.resize(2 * (self.len + entries), 0);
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

    /// Keeps only the paths to the places in the top bits of `words`, and updates those.
    pub fn sweep(&mut self, words: &mut [u32]) {
        let shift = 32 - PLACE_BITS;
        let (mut kept, mut uncopied) = (vec![0], Vec::new());
        self.entries[0] = COPIED;
        for word in words {
            let mut place = (*word >> shift) as usize;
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
            *word = (*word % (1 << shift)) | (copy << shift);
        }
        self.entries[..kept.len()].copy_from_slice(&kept);
        (self.len, self.kept) = (kept.len(), kept.len());
    }

    /// Whether so many paths are needed that the search must narrow for their places to fit.
    pub fn is_nearly_full(&self) -> bool {
        self.kept > 1 << (PLACE_BITS - 1)
    }
}
