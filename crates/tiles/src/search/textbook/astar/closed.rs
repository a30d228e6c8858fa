//! The closed list: every board met so far, packed, and found again by its hash.

use std::ops::{Index, IndexMut};

use hashbrown::HashTable;

use super::Room;
use crate::Size;
use crate::request::{Budget, Stop};
use crate::search::textbook::heuristic::Slide;

/// A node's number, in the order in which boards were first met.
pub(super) type Id = u32;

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

/// Keeps a `Node` for each board.
pub(super) struct ClosedList<Node> {
    pub packing: Packing,
    /// By id.
    nodes: Vec<Node>,
    /// The packed boards, end to end, by id.
    boards: Vec<u64>,
    ids: HashTable<Id>,
    /// The slots of `ids`, a power of two.
    slots: usize,
}

/// An id, and a byte of its hash.
const SLOT_BYTES: usize = size_of::<Id>() + 1;

impl<Node> ClosedList<Node> {
    pub fn new(size: Size) -> Self {
        let packing = Packing::new(size.cells());
        Self { packing, nodes: Vec::new(), boards: Vec::new(), ids: HashTable::new(), slots: 0 }
    }

    #[inline]
    pub fn board(&self, id: Id) -> &[u64] {
        &self.boards[id as usize * self.packing.words..][..self.packing.words]
    }

    #[inline]
    pub fn find(&self, packed: &[u64]) -> Option<Id> {
        self.ids.find(hash(packed), |&id| self.board(id).iter().eq(packed)).copied()
    }

    /// Adds a board that isn't there yet.
    #[inline]
    pub fn add(
        &mut self,
        packed: &[u64],
        node: Node,
        room: &mut Room,
        budget: &Budget,
    ) -> Result<Id, Stop> {
        let id = Id::try_from(self.nodes.len()).map_err(|_| Stop::Memory)?;
        if self.ids.len() == self.ids.capacity() {
            self.enlarge(room, budget)?;
        }
        room.reserve(&mut self.nodes, 1)?;
        room.reserve(&mut self.boards, packed.len())?;
        self.nodes.push(node);
        packed.iter().for_each(|&word| self.boards.push(word));
        self.ids.insert_unique(hash(packed), id, never_grows);
        Ok(id)
    }

    /// Fills a larger hash table afresh. One left to grow by itself would hold both tables at once,
    /// read the boards in random order, and be deaf to the time limit for seconds.
    #[cold]
    fn enlarge(&mut self, room: &mut Room, budget: &Budget) -> Result<(), Stop> {
        self.ids = HashTable::new();
        room.release(self.slots * SLOT_BYTES);
        // A small table grows in longer strides, since there the refilling costs more than the room.
        self.slots = (self.slots * if self.slots < 1 << 18 { 4 } else { 2 }).max(256);
        room.claim(self.slots * SLOT_BYTES)?;
        self.ids.try_reserve(self.slots / 8 * 7, never_grows).map_err(|_| Stop::Memory)?;
        for (id, packed) in self.boards.chunks_exact(self.packing.words).enumerate() {
            if (id + 1).is_multiple_of(1 << 16) {
                budget.check()?;
            }
            self.ids.insert_unique(hash(packed), id as Id, never_grows);
        }
        Ok(())
    }
}

fn never_grows(_: &Id) -> u64 {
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

impl<Node> Index<Id> for ClosedList<Node> {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }
}

impl<Node> IndexMut<Id> for ClosedList<Node> {
    fn index_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }
}
