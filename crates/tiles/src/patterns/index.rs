//! Where a table keeps each arrangement of a pattern.
//!
//! A *group* is a set of occupied cells together with the free region that holds the blank. A
//! table has a row for each group, and in it a bit for each order of the tiles. A set's rank among
//! the sets of its size, the sum of two look-ups, leads to its record of four words:
//!
//! ```text
//! words 0 to 2: | for each of the cells 0 to 23, the number of its region: 4 bits |
//! word 3:       | the set's first group: 27 bits | its colour: 1 | cell 24's region: 4 |
//! ```
//!
//! Groups of colour 0 come first. A move always leads to the other colour.

use super::grid::{Grid, members, place_of};
use super::orders::{self, FACTORIAL};
use super::{MAX_CELLS, MAX_TILES};
use crate::budget::Stop;
use crate::store::Memory;

/// A set's rank is looked up in two parts: that of these low bits, and that of the rest.
pub(super) const LOW_BITS: u32 = 13;
const LOW_SETS: usize = 1 << LOW_BITS;
const HIGH_SETS: usize = 1 << (MAX_CELLS as u32 - LOW_BITS);
pub(super) const RECORD_WORDS: usize = 4;

/// What the index holds for patterns of one number of tiles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub tiles: usize,
    /// The groups of each colour.
    pub groups: [usize; 2],
    /// Where in the words the look-up for a set's high bits starts.
    pub high: usize,
    /// Where in the moved ranks this layout's start.
    pub moved: usize,
}

impl Layout {
    pub fn orders(&self) -> usize {
        FACTORIAL[self.tiles]
    }

    pub fn row_bytes(&self) -> usize {
        self.orders().max(24) / 8
    }

    pub fn table_bytes(&self) -> usize {
        (self.groups[0] + self.groups[1]) * self.row_bytes()
    }
}

/// One arrangement of a pattern, with the blank somewhere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrangement {
    pub occupied: u32,
    pub blank: usize,
    pub order: usize,
}

/// The look-ups for all of a collection's patterns, in two arrays so that one gather serves any.
pub(super) struct Index {
    pub grid: Grid,
    layouts: [Layout; MAX_TILES + 1],
    words: Memory,
    moved: Memory,
}

impl Index {
    /// An index for patterns of each of `counts` tiles.
    pub fn new(grid: Grid, counts: &[usize]) -> Result<Self, Stop> {
        let mut layouts = [Layout::default(); MAX_TILES + 1];
        let (mut words, mut moved) = (LOW_SETS, 0);
        for tiles in (1..=MAX_TILES).filter(|tiles| counts.contains(tiles)) {
            layouts[tiles] = Layout { tiles, groups: [0; 2], high: words, moved };
            words += HIGH_SETS + choose(grid.size.cells(), tiles) * RECORD_WORDS;
            moved += tiles * tiles * FACTORIAL[tiles];
        }
        let (mut words, mut moved) = (Memory::zeroed(words * 4)?, Memory::zeroed(moved * 2 + 2)?);
        for layout in layouts.iter_mut().filter(|layout| layout.tiles > 0) {
            layout.groups = write_records(grid, layout, bytemuck::cast_slice_mut(&mut words));
            let moved = &mut bytemuck::cast_slice_mut(&mut moved)[layout.moved..];
            orders::tabulate(moved, layout.tiles, grid.size.width() - 1);
        }
        Ok(Self { grid, layouts, words, moved })
    }

    pub fn layout(&self, occupied: u32) -> &Layout {
        &self.layouts[occupied.count_ones() as usize]
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.words)
    }

    #[inline(always)]
    pub fn moved(&self) -> &[u16] {
        bytemuck::cast_slice(&self.moved)
    }

    pub fn bytes(&self) -> usize {
        self.words.len() + self.moved.len()
    }

    pub fn group(&self, occupied: u32, blank: usize) -> usize {
        let (words, set) = (self.words(), occupied as usize);
        let record = words[set % LOW_SETS] + words[self.layout(occupied).high + set / LOW_SETS];
        let record = &words[record as usize..];
        ((record[3] >> 5) + (record[blank / 8] >> (blank % 8 * 4) & 15)) as usize
    }

    /// For each rank of an order, the rank after its tile at place `from` moves to place `to`.
    pub fn reordering(&self, layout: &Layout, from: usize, to: usize) -> &[u16] {
        let start = layout.moved + (from * layout.tiles + to) * layout.orders();
        &self.moved()[start..][..layout.orders()]
    }

    /// The arrangement after the tile at `from` slides to `to`.
    pub fn slide(&self, before: Arrangement, from: usize, to: usize) -> Arrangement {
        let occupied = before.occupied ^ (1 << from | 1 << to);
        let order = match (place_of(from, before.occupied), place_of(to, occupied)) {
            (from, to) if from == to => before.order,
            (from, to) => self.reordering(self.layout(occupied), from, to)[before.order].into(),
        };
        Arrangement { occupied, blank: from, order }
    }

    /// The bit that `table` holds for an arrangement.
    pub fn bit(&self, table: &[u8], at: Arrangement) -> u32 {
        let row = self.group(at.occupied, at.blank) * self.layout(at.occupied).row_bytes();
        u32::from(table[row + at.order / 8] >> (at.order % 8) & 1)
    }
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

/// Writes one layout's look-ups and records, and counts its groups of each colour.
fn write_records(grid: Grid, layout: &Layout, words: &mut [u32]) -> [usize; 2] {
    let first_record = layout.high + HIGH_SETS;
    let mut groups = [0; 2];
    let mut end = first_record;
    let mut previous_high = usize::MAX;
    let mut high_record = 0;
    for occupied in sets(grid, layout.tiles) {
        // Sets with the same high bits are neighbours, and their low bits rank alike in every run.
        let (high, low) = (occupied as usize / LOW_SETS, occupied as usize % LOW_SETS);
        if high != previous_high {
            (previous_high, high_record) = (high, end);
            words[layout.high + high] = end as u32;
        }
        words[low] = (end - high_record) as u32;

        let colour = grid.colour(occupied);
        let record = &mut words[end..][..RECORD_WORDS];
        record[3] = groups[colour as usize] << 5 | colour << 4;
        for (number, region) in grid.regions(occupied).enumerate() {
            groups[colour as usize] += 1;
            for cell in members(if number == 0 { 0 } else { region }) {
                record[cell / 8] |= (number as u32) << (cell % 8 * 4);
            }
        }
        end += RECORD_WORDS;
    }
    for record in words[first_record..end].chunks_exact_mut(RECORD_WORDS) {
        record[3] += (record[3] >> 4 & 1) * (groups[0] << 5);
    }
    groups.map(|count| count as usize)
}
