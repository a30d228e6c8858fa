//! Builds a table by breadth-first search from its target.
//!
//! A class at one depth sets, in each neighbour that it wasn't reached from, the bit that leads
//! back. Such a neighbour must lie at the next depth, so nothing has to be read before it is
//! written. The classes to visit are those with a bit set that haven't been visited yet.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use parlour_base::threads::in_parallel;

use super::grid::{Axis, Grid};
use super::pattern::{Layout, Pattern};
use super::ranks::{Key, Ranks, lane};
use crate::Progress;
use crate::lanes::{ByteLanes, Bytes, Kernel, Lanes, NOTHING, Scalar, dispatch, prefetch};
use crate::request::{Budget, Stop};
use crate::tables::store::Memory;
use crate::tables::store::atomics::share;

/// The words that a thread takes at a time.
const CHUNK: usize = 2048;
/// The bits that are fetched before any is set.
const BLOCK: usize = 256;
/// The word that fills a block may overfill it.
const ROOM: usize = BLOCK + 64;

/// For each bit of a block: its class's order, its neighbour's key, and the bit to set there.
type Room = ([Bytes; ROOM], [Key; ROOM], [u64; ROOM]);

/// The memory that building needs beside the table: a bit for each class.
pub(super) fn scratch_bytes(pattern: &Pattern) -> u64 {
    let Layout { shifts, line_bits, .. } = pattern.layout();
    (line_bits[0] >> shifts[0]) / 8 * (pattern.grid.width + pattern.grid.height) as u64
}

/// Fills `entries`, which start as zeros.
pub(super) fn build(
    pattern: &Pattern,
    ranks: &Ranks,
    entries: &mut [u8],
    budget: &Budget,
) -> Result<(), Stop> {
    let mut visited = Memory::zeroed(scratch_bytes(pattern) as usize, budget)?;
    let (grid, layout) = (pattern.grid, pattern.layout());
    let builder = Builder {
        pattern,
        layout,
        ranks,
        entries: share(entries),
        visited: share(&mut visited),
        // Starting threads at each depth costs more than a small table does.
        threads: budget.threads.min(1 + (layout.bytes() >> 19) as usize),
        written: 0.into(),
    };
    let mut target = Bytes::default();
    for (position, &label) in pattern.labels.iter().enumerate() {
        target[lane(position, pattern.labels.len())] = label;
    }
    for crossing in &crossings(grid, layout, Axis::Row, pattern.row) {
        let rank = ranks.rank(ranks.key::<Scalar>(Scalar::shuffle(target, crossing.reorder)));
        builder.set(&[crossing.bit + (rank << layout.shifts[Axis::Column as usize])]);
    }
    for depth in 1.. {
        let before = builder.written.load(Relaxed);
        builder.visit_depth(Axis::Row.turned(depth), budget)?;
        if builder.written.load(Relaxed) == before {
            break;
        }
    }
    Ok(())
}

/// The way from a class to the one that crosses it at some position.
#[derive(Clone, Copy)]
struct Crossing {
    /// Picks that class's order from this one's.
    reorder: Bytes,
    /// The bit that leads back, in the entry of rank 0.
    bit: u64,
}

fn crossings(grid: Grid, layout: Layout, axis: Axis, line: usize) -> Vec<Crossing> {
    let crossing = |position| {
        let blank = grid.cell(axis, line, position);
        let (here, there) = (grid.reading(axis, blank), grid.reading(axis.turned(1), blank));
        let lane_of = |cell| here.iter().position(|&other| other == cell).unwrap_or(0) as u8;
        let reorder = there.map(|cell| if cell == NOTHING { NOTHING } else { lane_of(cell) });
        Crossing { reorder, bit: layout.start(axis.turned(1), position) + line as u64 }
    };
    (0..grid.len(axis)).map(crossing).collect()
}

struct Builder<'a> {
    pattern: &'a Pattern,
    layout: Layout,
    ranks: &'a Ranks,
    /// Little-endian, so that a table's bytes are the same everywhere.
    entries: &'a [AtomicU64],
    /// With *b* bits an entry, each word here serves *b* words of entries, interleaved.
    visited: &'a [AtomicU64],
    threads: usize,
    written: AtomicU64,
}

impl Builder<'_> {
    fn visit_depth(&self, axis: Axis, budget: &Budget) -> Result<(), Stop> {
        let grid = self.pattern.grid;
        let lines = 0..grid.lines(axis);
        let crossings: Vec<_> =
            lines.map(|line| crossings(grid, self.layout, axis, line)).collect();
        let words = (self.layout.line_bits[axis as usize] / 64) as usize;
        let chunks = words.div_ceil(CHUNK);
        let (next, stopped) = (AtomicUsize::new(0), OnceLock::new());
        in_parallel(self.threads, |_| {
            while stopped.get().is_none() {
                let job = next.fetch_add(1, Relaxed);
                let (line, start) = (job / chunks, job % chunks * CHUNK);
                let Some(crossings) = crossings.get(line) else { return };
                let words = start..words.min(start + CHUNK);
                let chunk = Chunk { builder: self, axis, line, crossings, words };
                self.written.fetch_add(dispatch(chunk, false) as u64, Relaxed);
                if let Err(stop) = budget.check() {
                    let _ = stopped.set(stop);
                }
                budget.report(|| Progress {
                    table: Some(self.pattern.name()),
                    fraction: Some(
                        self.written.load(Relaxed) as f64 / self.pattern.boards() as f64,
                    ),
                    ..Progress::default()
                });
            }
        });
        stopped.into_inner().map_or(Ok(()), Err)
    }

    #[inline(always)]
    fn set(&self, bits: &[u64]) {
        for &bit in bits {
            let (word, mask) = (&self.entries[(bit / 64) as usize], (1_u64 << (bit % 64)).to_le());
            if self.threads == 1 {
                word.store(word.load(Relaxed) | mask, Relaxed);
            } else {
                word.fetch_or(mask, Relaxed);
            }
        }
    }
}

/// Visits the classes that wait in some words of one line's entries.
struct Chunk<'a> {
    builder: &'a Builder<'a>,
    axis: Axis,
    line: usize,
    crossings: &'a [Crossing],
    words: std::ops::Range<usize>,
}

impl Chunk<'_> {
    /// Marks the waiting classes as visited. Lists the words that hold any, each with the bits that
    /// lead uphill from them, and returns how many words that is.
    #[inline(always)]
    fn take_waiting(&self, waiting_words: &mut [(u64, u64); CHUNK]) -> usize {
        let Self { builder, axis, line, .. } = *self;
        let shift = builder.layout.shifts[axis as usize];
        let (width, all_positions) = (1_usize << shift, (1_u64 << self.crossings.len()) - 1);
        let top_bits = (u64::MAX / ((1 << width) - 1)) << (width - 1);
        let entries = &builder.entries[(builder.layout.start(axis, line) / 64) as usize..];
        let lines_before = line + axis as usize * builder.pattern.grid.height;
        let visited = &builder.visited[lines_before * builder.ranks.count.div_ceil(64)..];
        let groups = entries[self.words.clone()].chunks(width);
        let mut len = 0;
        for ((group, words), marks) in groups.enumerate().zip(&visited[self.words.start >> shift..])
        {
            // Adding carries into the top bit of each entry that has a lower bit set.
            let reached = |word: u64| (((word & !top_bits) + !top_bits) | word) & top_bits;
            let words = words.iter().map(|word| u64::from_le(word.load(Relaxed)));
            let all = words.clone().fold(0, |all, word| all >> 1 | reached(word));
            let waiting = all & !marks.load(Relaxed);
            if waiting != 0 {
                marks.store(all, Relaxed);
                for (turn, word) in words.enumerate() {
                    let classes = (waiting >> turn) & (top_bits >> (width - 1));
                    let uphill = (classes * all_positions) & !word;
                    waiting_words[len % CHUNK] = (((group << shift) + turn) as u64, uphill);
                    len += usize::from(uphill != 0);
                }
            }
        }
        len
    }

    /// Sets the bit that leads back along each of `uphill`, which are bits of this chunk.
    #[inline(always)]
    fn follow<L: Lanes>(&self, uphill: &[u32], (orders, keys, bits): &mut Room) {
        let Self { builder, axis, crossings, .. } = *self;
        let shift = builder.layout.shifts[axis as usize];
        let first_rank = self.words.start << (6 - shift);
        let (ranks, far_shift) = (builder.ranks, builder.layout.shifts[axis.turned(1) as usize]);
        let crossing = |at: u32| &crossings[at as usize % (1 << shift)];
        // Several short loops keep more reads in flight than one long chain of them would.
        for (&at, order) in uphill.iter().zip(&mut *orders) {
            *order = ranks.order(first_rank + (at >> shift) as usize);
        }
        for ((&at, order), key) in uphill.iter().zip(&*orders).zip(&mut *keys) {
            *key = ranks.key::<L>(L::shuffle(*order, crossing(at).reorder));
        }
        for ((&at, key), bit) in uphill.iter().zip(&*keys).zip(&mut *bits) {
            *bit = crossing(at).bit + (ranks.rank(*key) << far_shift);
            prefetch(&builder.entries[(*bit / 64) as usize]);
        }
        builder.set(&bits[..uphill.len()]);
    }
}

impl Kernel for Chunk<'_> {
    type Output = usize;

    /// Returns the bits that it set.
    #[inline(always)]
    fn run<L: Lanes>(self) -> usize {
        let mut words = [(0, 0); CHUNK];
        let mut room = ([Bytes::default(); ROOM], [Key::default(); ROOM], [0; ROOM]);
        let count = self.take_waiting(&mut words);
        let (mut uphill, mut len, mut written) = ([0; ROOM], 0, 0);
        for &(index, mut bits) in &words[..count] {
            // Listing eight bits at a time, set or not, spares a mispredicted branch for each word.
            let end = len + bits.count_ones() as usize;
            while len < end {
                for slot in &mut uphill[len..len + 8] {
                    *slot = index as u32 * 64 + bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                }
                len += 8;
            }
            len = end;
            if len >= BLOCK {
                self.follow::<L>(&uphill[..len], &mut room);
                written += std::mem::take(&mut len);
            }
        }
        self.follow::<L>(&uphill[..len], &mut room);
        written + len
    }
}
