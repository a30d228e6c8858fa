//! Gives each board a number when it is first met. Boards are packed, and found again by their hash.

use hashbrown::HashTable;

use super::State;
use super::room::Room;
use crate::Size;
use crate::request::{Budget, Stop};
use crate::search::textbook::heuristic::Slide;

/// How boards fit into words: 4 bits a cell up to 16 cells, 8 up to 256, and 16 beyond.
///
/// ```text
/// 1 2 3
/// 4 0 5    is the one word 0x504321
/// ```
#[derive(Clone, Copy)]
pub(super) struct Packing {
    bits: usize,
    words: usize,
}

impl Packing {
    fn new(cells: usize) -> Self {
        let bits = [4, 8].into_iter().find(|bits| cells <= 1 << bits).unwrap_or(16);
        Self { bits, words: (cells * bits).div_ceil(64) }
    }

    #[inline]
    fn toggle(self, packed: &mut [u64], cell: usize, tile: usize) {
        let bit = cell * self.bits;
        packed[bit / 64] ^= (tile as u64) << (bit % 64);
    }

    pub fn pack(self, tiles: &[u16]) -> Vec<u64> {
        let mut packed = vec![0; self.words];
        for (cell, &tile) in tiles.iter().enumerate() {
            self.toggle(&mut packed, cell, tile.into());
        }
        packed
    }

    #[inline]
    pub fn unpack(self, packed: &[u64], tiles: &mut [u16]) {
        if let ([word], Ok(tiles)) = (packed, <&mut [u16; 16]>::try_from(&mut *tiles)) {
            // With its sizes known, the commonest case compiles to a few vector instructions.
            *tiles = std::array::from_fn(|cell| (word >> (4 * cell) & 15) as u16);
            return;
        }
        for (cell, tile) in tiles.iter_mut().enumerate() {
            let bit = cell * self.bits;
            *tile = (packed[bit / 64] >> (bit % 64) & ((1 << self.bits) - 1)) as u16;
        }
    }

    #[inline]
    pub fn slide(self, packed: &mut [u64], slide: Slide) {
        self.toggle(packed, slide.from, slide.tile);
        self.toggle(packed, slide.to, slide.tile);
    }
}

pub(super) struct Boards {
    pub packing: Packing,
    /// The packed boards, end to end, by state.
    words: Vec<u64>,
    states: HashTable<State>,
    /// The slots of `states`, a power of two.
    slots: usize,
}

/// A state, and a byte of its hash.
const SLOT_BYTES: usize = size_of::<State>() + 1;

impl Boards {
    pub fn new(size: Size) -> Self {
        let packing = Packing::new(size.cells());
        Self { packing, words: Vec::new(), states: HashTable::new(), slots: 0 }
    }

    #[inline]
    pub fn packed(&self, state: State) -> &[u64] {
        &self.words[state as usize * self.packing.words..][..self.packing.words]
    }

    #[inline]
    pub fn find(&self, packed: &[u64]) -> Option<State> {
        self.states.find(hash(packed), |&state| self.packed(state).iter().eq(packed)).copied()
    }

    /// Numbers a board that isn't there yet.
    #[inline]
    pub fn add(&mut self, packed: &[u64], room: &Room, budget: &Budget) -> Result<State, Stop> {
        let state = State::try_from(self.states.len()).map_err(|_| Stop::Memory)?;
        if self.states.len() == self.states.capacity() {
            self.enlarge(room, budget)?;
        }
        room.reserve(&mut self.words, packed.len())?;
        packed.iter().for_each(|&word| self.words.push(word));
        self.states.insert_unique(hash(packed), state, never_grows);
        Ok(state)
    }

    /// Fills a larger hash table afresh. One left to grow by itself would hold both tables at once,
    /// read the boards in random order, and be deaf to the time limit for seconds.
    #[cold]
    fn enlarge(&mut self, room: &Room, budget: &Budget) -> Result<(), Stop> {
        self.states = HashTable::new();
        room.release(self.slots * SLOT_BYTES);
        // A small table grows in longer strides, since there the refilling costs more than the room.
        self.slots = (self.slots * if self.slots < 1 << 18 { 4 } else { 2 }).max(256);
        room.claim(self.slots * SLOT_BYTES)?;
        self.states.try_reserve(self.slots / 8 * 7, never_grows).map_err(|_| Stop::Memory)?;
        for (state, packed) in self.words.chunks_exact(self.packing.words).enumerate() {
            if (state + 1).is_multiple_of(1 << 16) {
                budget.check()?;
            }
            self.states.insert_unique(hash(packed), state as State, never_grows);
        }
        Ok(())
    }
}

fn never_grows(_: &State) -> u64 {
    unreachable!("the table is enlarged before it is full")
}

/// Multiplies by 2^64 over the golden ratio, and folds the product so that every bit is mixed.
#[inline]
fn hash(packed: &[u64]) -> u64 {
    packed.iter().fold(0, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
