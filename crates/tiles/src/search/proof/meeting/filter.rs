//! The boards at which the filling end has been: a blocked Bloom filter for each depth.
//!
//! A board sets four bits of one word in the *region* for its depth. Most boards are shallow, seen
//! from their own end, and so would be deep from the other. The filling end has many shallow
//! boards that are rarely asked for: their depths are left *open*, with no region, and let every
//! board pass. The probing end mostly asks for deep ones, whose small regions stay in the cache.

use std::sync::atomic::AtomicU32;

use serde::{Deserialize, Serialize};

use super::ends::LONGEST;
use crate::lanes::Lanes;
use crate::request::{Budget, Stop};
use crate::tables::additive::Position;
use crate::tables::store::{Memory, atomics};

/// Regions start at multiples of this many words. The first such line is all ones, and serves
/// every open depth.
const LINE: usize = 16;
/// A gather reaches no more words than this.
pub(super) const MOST_BYTES: u64 = 4 * i32::MAX as u64;
const MARKS: u32 = 4;

/// By the moves from the filling end: its region has 2 to this power words. It is open if that is 0
/// or missing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::search::proof) struct Layout(pub Vec<u8>);

impl Layout {
    pub(super) fn words(power: u8) -> u64 {
        if power == 0 { 0 } else { (1 << power.min(32)).max(LINE as u64) }
    }

    pub fn bytes(&self) -> u64 {
        4 * (LINE as u64 + self.0.iter().map(|&power| Self::words(power)).sum::<u64>())
    }

    pub fn is_open(&self) -> bool {
        self.0.iter().all(|&power| power == 0)
    }

    fn regions(&self) -> Regions {
        let mut end = LINE as u64;
        let region = |&power: &u8| {
            let start = end;
            end += Self::words(power);
            if power == 0 {
                OPEN
            } else {
                (start as u32 / LINE as u32) << 5 | (32 - u32::from(power))
            }
        };
        Regions(self.0.iter().map(region).chain([OPEN; LONGEST + 1]).collect())
    }
}

/// The chance that a region lets a stranger pass, with `load` boards for each word.
pub(super) fn false_hits(load: f64) -> f64 {
    // Each of the stranger's marks is missed by each board, of which a word has a Poisson number.
    let missed = |marks: f64| (load * ((1.0 - marks / 32.0).powi(MARKS as i32) - 1.0)).exp();
    let distinct = 1.0 - 4.0 * missed(1.0) + 6.0 * missed(2.0) - 4.0 * missed(3.0) + missed(4.0);
    // Marks may coincide, which this leaves out.
    (1.2 * distinct).clamp(0.0, 1.0)
}

/// A word for each depth.
///
/// ```text
/// | its region's first line: 27 bits | the bits of a hash that are too many for it: 5 |
/// ```
pub(super) struct Regions(Vec<u32>);

const OPEN: u32 = 31;

/// One depth's region.
#[derive(Clone, Copy)]
pub(super) struct Region<L>(L);

impl Regions {
    #[inline(always)]
    pub fn at<L: Lanes>(&self, depth: L) -> Region<L> {
        Region(depth.gather(&self.0))
    }
}

impl<L: Lanes> Region<L> {
    /// A bit for each lane whose depth is open.
    #[inline(always)]
    pub fn open_lanes(self) -> u32 {
        self.0.equals(L::splat(OPEN)).top_bits()
    }

    /// The place of a board's word in the filter.
    #[inline(always)]
    pub fn place(self, key: Key<L>) -> L {
        self.0.down(5).up(LINE.ilog2()) + key.0.down_each(self.0.masked(31))
    }
}

/// Two hashes of a board. Both ends make them from the same view.
#[derive(Clone, Copy)]
pub(super) struct Key<L>(L, L);

impl<L: Lanes> Key<L> {
    #[inline(always)]
    pub fn new(position: Position<L>, blank: L) -> Self {
        #[inline(always)]
        fn mix<L: Lanes>(word: L, odd: u32) -> L {
            let product = word.times(L::splat(odd));
            product ^ product.down(15)
        }
        let [a, b, c, d] = position.identity(blank);
        let first = mix(mix(a, 0x9e37_79b1) ^ c, 0x85eb_ca6b);
        let second = mix(mix(b, 0xc2b2_ae35) ^ d, 0x27d4_eb2f);
        let place = (first ^ second).times(L::splat(0x2c1b_3c6d));
        Self(place, first.wrapping_minus(second).times(L::splat(0x297a_2d39)))
    }

    /// The bits that the board sets in its word.
    #[inline(always)]
    pub fn marks(self) -> L {
        let mut marks = L::splat(0);
        for mark in 0..MARKS {
            marks = marks | self.1.down(27 - 5 * mark).masked(31).bit();
        }
        marks
    }

    /// Which of `count` shares the board belongs to. There are fewer than 2<sup>16</sup>.
    #[inline(always)]
    pub fn share(self, count: u32) -> L {
        self.0.down(16).times(L::splat(count)).down(16)
    }
}

pub(super) struct Filter {
    pub regions: Regions,
    pub memory: Memory,
}

impl Filter {
    /// One that has no board yet.
    pub fn new(layout: &Layout, budget: &Budget) -> Result<Self, Stop> {
        let bytes = Some(layout.bytes()).filter(|&bytes| bytes <= MOST_BYTES);
        let bytes = bytes.and_then(|bytes| usize::try_from(bytes).ok()).ok_or(Stop::Memory)?;
        let mut memory = Memory::zeroed(bytes, budget)?;
        memory[..4 * LINE].fill(u8::MAX);
        Ok(Self { regions: layout.regions(), memory })
    }

    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.memory)
    }

    /// For several threads to fill.
    pub fn shared(&mut self) -> (&Regions, &[AtomicU32]) {
        (&self.regions, atomics::share(&mut self.memory))
    }
}
