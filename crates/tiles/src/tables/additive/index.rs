//! Where a table keeps each arrangement of a pattern.
//!
//! A *group* is a set of occupied cells together with the free region that holds the blank. A
//! table has a row for each group, and in it a bit for each order of the tiles. Groups of colour 0
//! come first, and a move always leads to the other colour.
//!
//! Each set has a record, with a word for every four cells:
//!
//! ```text
//! | the set's first group: 20 bits | for each of four cells, the number of its region: 3 bits |
//! ```
//!
//! On a grid of up to 16 cells a set's bits say where its record is. On a larger one that takes
//! the set's rank among those of its size, which is the sum of two look-ups.

use super::capacity::{MAX_CELLS, MAX_TILES};
use super::grid::{Grid, members, place_of};
use super::orders::{self, TWISTS};
use crate::request::{Budget, Stop};
use crate::tables::store::Memory;

/// The table of twists comes first in the words. This is what follows it.
pub(super) const SETS: usize = TWISTS;
/// A set's rank is looked up in two parts: that of these low bits, and that of the rest.
pub(super) const LOW_BITS: u32 = 13;
const LOW_SETS: usize = 1 << LOW_BITS;
const HIGH_SETS: usize = 1 << (MAX_CELLS as u32 - LOW_BITS);

/// What the index holds for patterns of one number of tiles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub tiles: usize,
    /// The blocks of orders in a row.
    pub blocks: usize,
    /// The groups of each colour.
    pub groups: [usize; 2],
    /// Where in the words the look-up for a set's high bits starts.
    pub high: usize,
    /// Where in the words the moves of blocks start.
    pub moved: usize,
}

impl Layout {
    /// A block takes three bytes.
    pub fn table_bytes(&self) -> usize {
        (self.groups[0] + self.groups[1]) * self.blocks * 3
    }
}

/// One arrangement of a pattern, with the blank somewhere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrangement {
    pub occupied: u32,
    pub blank: usize,
    pub order: usize,
}

/// The look-ups for all of a collection's patterns, in one array so that one gather serves any.
pub(super) struct Index {
    pub grid: Grid,
    /// Whether a set's record is found by its rank, and not by its bits.
    pub ranked: bool,
    layouts: [Layout; MAX_TILES + 1],
    words: Memory,
}

impl Index {
    /// An index for patterns of each of `counts` tiles.
    pub fn new(grid: Grid, counts: &[usize], budget: &Budget) -> Result<Self, Stop> {
        let (ranked, (mut layouts, len)) = (is_ranked(grid), lay_out(grid, counts));
        let mut memory = Memory::zeroed(len * 4, budget)?;
        let words = bytemuck::cast_slice_mut(&mut memory);
        orders::tabulate_twists(words);
        for layout in layouts.iter_mut().filter(|layout| layout.tiles > 0) {
            orders::tabulate_moves(&mut words[layout.moved..], layout.tiles);
            if ranked {
                write_ranks(grid, layout, words);
            }
            layout.groups = write_records(grid, layout, ranked, words);
        }
        Ok(Self { grid, ranked, layouts, words: memory })
    }

    /// The bytes that [`Index::new`] takes.
    pub fn bytes_for(grid: Grid, counts: &[usize]) -> usize {
        lay_out(grid, counts).1 * 4
    }

    pub fn layout(&self, occupied: u32) -> &Layout {
        &self.layouts[occupied.count_ones() as usize]
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.words)
    }

    pub fn bytes(&self) -> usize {
        self.words.len()
    }

    pub fn group(&self, layout: &Layout, occupied: u32, blank: usize) -> usize {
        let words = self.words();
        let word = words[find_record(words, layout, self.ranked, occupied) + blank / 4];
        ((word >> 12) + (word >> (blank % 4 * 3) & 7)) as usize
    }

    /// For each block, what becomes of it when the tile at place `from` moves to place `to`.
    pub fn moves(&self, layout: &Layout, from: usize, to: usize) -> &[u32] {
        &self.words()[layout.moved + (from * layout.tiles + to) * layout.blocks..][..layout.blocks]
    }

    /// Where `twist` takes the order at `place` in a block.
    pub fn twisted(&self, twist: usize, place: usize) -> usize {
        self.words()[twist << 5 | place] as usize
    }

    /// The arrangement after the tile at `from` slides to `to`.
    pub fn slide(
        &self,
        layout: &Layout,
        before: Arrangement,
        from: usize,
        to: usize,
    ) -> Arrangement {
        let occupied = before.occupied ^ (1 << from | 1 << to);
        let moves = self.moves(layout, place_of(from, before.occupied), place_of(to, occupied));
        let moved = moves[before.order >> 5] as usize;
        let order = moved & !31 | self.twisted(moved & 31, before.order & 31);
        Arrangement { occupied, blank: from, order }
    }

    /// The byte of `table` that holds an arrangement's entry, and the entry's place in it.
    pub fn entry<'a>(&self, layout: &Layout, table: &'a [u8], at: Arrangement) -> (&'a u8, usize) {
        let block = self.group(layout, at.occupied, at.blank) * layout.blocks + (at.order >> 5);
        (&table[block * 3 + (at.order & 31) / 8], at.order % 8)
    }

    pub fn bit(&self, layout: &Layout, table: &[u8], at: Arrangement) -> u32 {
        let (byte, place) = self.entry(layout, table, at);
        u32::from(byte >> place & 1)
    }
}

fn is_ranked(grid: Grid) -> bool {
    grid.size.cells() > 16
}

/// Where the words for each of `counts` tiles go, and how many words there are in all.
fn lay_out(grid: Grid, counts: &[usize]) -> ([Layout; MAX_TILES + 1], usize) {
    let cells = grid.size.cells();
    let ranked = is_ranked(grid);
    let mut layouts = [Layout::default(); MAX_TILES + 1];
    let mut len = SETS + if ranked { LOW_SETS } else { 4 << cells };
    for tiles in (1..=MAX_TILES).filter(|tiles| counts.contains(tiles)) {
        let blocks = orders::blocks(tiles);
        let high = len + tiles * tiles * blocks;
        layouts[tiles] = Layout { tiles, blocks, groups: [0; 2], moved: len, high };
        len = high + if ranked { HIGH_SETS + choose(cells, tiles) * cells.div_ceil(4) } else { 0 };
    }
    (layouts, len)
}

/// Every set of `tiles` cells, in rising order of its bits.
pub(super) fn sets(grid: Grid, tiles: usize) -> impl Iterator<Item = u32> {
    std::iter::successors(Some((1_u32 << tiles) - 1), move |&set| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2)).filter(|&set| set <= grid.all)
    })
}

pub(super) fn choose(from: usize, count: usize) -> usize {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}

fn find_record(words: &[u32], layout: &Layout, ranked: bool, occupied: u32) -> usize {
    let set = occupied as usize;
    match ranked {
        true => (words[SETS + set % LOW_SETS] + words[layout.high + set / LOW_SETS]) as usize,
        false => SETS + set * 4,
    }
}

/// Sets with the same high bits are neighbours, and their low bits rank alike in every such run.
fn write_ranks(grid: Grid, layout: &Layout, words: &mut [u32]) {
    let records = (layout.high + HIGH_SETS..).step_by(grid.size.cells().div_ceil(4));
    for (set, record) in sets(grid, layout.tiles).zip(records) {
        let run = &mut words[layout.high + set as usize / LOW_SETS];
        if *run == 0 {
            *run = record as u32;
        }
        words[SETS + set as usize % LOW_SETS] = record as u32 - *run;
    }
}

/// Writes one layout's records, and counts its groups of each colour.
fn write_records(grid: Grid, layout: &Layout, ranked: bool, words: &mut [u32]) -> [usize; 2] {
    let mut group = 0;
    [0, 1].map(|colour| {
        let first_of_colour = group;
        for occupied in sets(grid, layout.tiles).filter(|&set| grid.colour(set) == colour) {
            let start = find_record(words, layout, ranked, occupied);
            let record = &mut words[start..][..grid.size.cells().div_ceil(4)];
            record.fill(group << 12);
            for (number, region) in (0..).zip(grid.regions(occupied)) {
                assert!(number < 8 && group < 1 << 20, "no partition has a pattern this large");
                group += 1;
                for cell in members(if number == 0 { 0 } else { region }) {
                    record[cell / 4] |= number << (cell % 4 * 3);
                }
            }
        }
        (group - first_of_colour) as usize
    })
}
