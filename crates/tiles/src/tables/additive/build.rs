//! Builds a table by breadth-first search on bitsets.
//!
//! A move changes a group's colour, so at each depth the groups of one colour hold the frontier,
//! and each group of the other colour *pulls* from its neighbours. Threads then share no writes.
//! The row that a group overwrites is the frontier before last, which is exactly what it must not
//! find again, so there is no set of visited entries.
//!
//! A frontier has a word for each block of 24 orders, so a move handles 24 entries at once.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parlour_base::threads::{in_parallel, lock};

use super::grid::place_of;
use super::index::{Index, Layout, sets};
use super::orders::{self, BLOCK};
use crate::Progress;
use crate::request::{Budget, Stop};
use crate::tables::store::Memory;

/// The blocks that a thread takes at a time.
const SHARE: usize = 1 << 15;

/// Fills `table`, which is zeroed, for the pattern whose tiles belong on `home` while the blank
/// belongs at `blank`. An entry is bit 1 of its distance plus the colour of `home`; bit 0 of that
/// sum is the entry's own colour.
pub(super) fn build(
    index: &Index,
    (home, blank): (u32, usize),
    table: &mut [u8],
    name: &str,
    budget: &Budget,
) -> Result<(), Stop> {
    let layout = index.layout(home);
    let [first_colour, groups] = [layout.groups[0], layout.groups[0] + layout.groups[1]];
    let _lease = budget.lease(Graph::bytes(layout.tiles, groups))?;
    let graph = Graph::new(index, layout, budget)?;
    let blocks = layout.blocks;
    let mut frontier = Memory::zeroed(groups * blocks * 4, budget)?;
    let frontier: &mut [u32] = bytemuck::cast_slice_mut(&mut frontier);
    let mut live = vec![false; groups];
    let goal = index.group(layout, home, blank);
    (frontier[goal * blocks], live[goal]) = (1, true);

    let threads = budget.threads.min(frontier.len().div_ceil(4 * SHARE));
    let reached = AtomicUsize::new(0);
    for level in index.grid.colour(home) as usize + 1.. {
        let colour = level % 2;
        let (rows, sources) = halves(frontier, first_colour * blocks, colour);
        let (flags, source_flags) = halves(&mut live, first_colour, colour);
        let (entries, _) = halves(table, first_colour * blocks * 3, colour);
        let share = SHARE.div_ceil(blocks);
        let shares = (rows.chunks_mut(share * blocks).zip(flags.chunks_mut(share)))
            .zip(entries.chunks_mut(share * blocks * 3))
            .zip((colour * first_colour..).step_by(share));
        let (shares, stop) = (Mutex::new(shares), Mutex::new(Ok(())));
        let next_share = || lock(&shares).next();
        let source = Source { rows: sources, live: source_flags };
        in_parallel(threads, |_| {
            let mut pulled = vec![0; blocks];
            while let Some((((rows, flags), entries), first)) = next_share() {
                let mut found = 0;
                let groups = rows.chunks_mut(blocks).zip(flags).zip(entries.chunks_mut(blocks * 3));
                for (group, ((row, live), entries)) in (first..).zip(groups) {
                    let fresh = graph.advance(group, &source, &mut pulled, row, live);
                    if *live && level & 2 != 0 {
                        mark(entries, row);
                    }
                    found += fresh;
                }
                let reached = reached.fetch_add(found, Relaxed) + found;
                budget.report(|| Progress {
                    table: Some(name.into()),
                    fraction: Some(
                        (reached as f64 / graph.groups() as f64 / blocks as f64).min(1.0),
                    ),
                    ..Progress::default()
                });
                if let Err(reason) = budget.check() {
                    *lock(&stop) = Err(reason);
                    break;
                }
            }
        });
        (*lock(&stop))?;
        if !halves(&mut live, first_colour, colour).0.contains(&true) {
            break;
        }
    }
    Ok(())
}

/// Roughly the bytes that [`build`] needs beside the table: the frontier, and the graph.
pub(super) fn scratch_bytes(tiles: usize, groups: usize) -> u64 {
    groups as u64 * orders::blocks(tiles) as u64 * 4 + Graph::bytes(tiles, groups)
}

/// The part of `items` for groups of `colour`, and then the other part.
fn halves<T>(items: &mut [T], middle: usize, colour: usize) -> (&mut [T], &[T]) {
    let (first, second) = items.split_at_mut(middle);
    if colour == 0 { (first, second) } else { (second, first) }
}

/// Sets the entries of a row, which are packed at three bytes a block.
fn mark(entries: &mut [u8], row: &[u32]) {
    let (wide_entries, last_entries) = entries.as_chunks_mut::<12>();
    let (wide_row, last_row) = row.as_chunks::<4>();
    for (entries, blocks) in wide_entries.iter_mut().zip(wide_row) {
        let [a, b, c, d] = *blocks;
        let words = [a | b << 24, b >> 8 | c << 16, c >> 16 | d << 8];
        for (entries, word) in entries.as_chunks_mut().0.iter_mut().zip(words) {
            *entries = (u32::from_le_bytes(*entries) | word).to_le_bytes();
        }
    }
    for (entries, block) in last_entries.chunks_mut(3).zip(last_row) {
        entries.iter_mut().zip(block.to_le_bytes()).for_each(|(entry, bits)| *entry |= bits);
    }
}

/// The frontier, on the groups of one colour. A row counts as empty unless it is live.
struct Source<'a> {
    rows: &'a [u32],
    live: &'a [bool],
}

/// What a move that passes other tiles does to the blocks of a row.
#[derive(Default)]
struct Reordering {
    /// `[from, to]` for the blocks that keep their bits in place.
    straight: Vec<[u16; 2]>,
    shuffled: Vec<Shuffle>,
}

/// Blocks whose bits are shuffled alike.
struct Shuffle {
    /// The shuffled bits for each value of each of a block's bytes.
    bytes: Box<[[u32; 256]; 3]>,
    blocks: Vec<[u16; 2]>,
}

impl Reordering {
    fn new(index: &Index, moves: &[u32]) -> Self {
        let mut by_twist: [Vec<_>; BLOCK] = Default::default();
        for (from, &moved) in moves.iter().enumerate() {
            by_twist[moved as usize & 31].push([from as u16, (moved >> 5) as u16]);
        }
        let shuffle = |(twist, blocks)| {
            let mut bytes = Box::new([[0; 256]; 3]);
            for (byte, values) in bytes.iter_mut().enumerate() {
                for value in 1_usize..256 {
                    let place = byte * 8 + value.trailing_zeros() as usize;
                    values[value] = values[value & (value - 1)] | 1 << index.twisted(twist, place);
                }
            }
            Shuffle { bytes, blocks }
        };
        let straight = std::mem::take(&mut by_twist[0]);
        let twisted = by_twist.into_iter().enumerate().filter(|(_, blocks)| !blocks.is_empty());
        Self { straight, shuffled: twisted.map(shuffle).collect() }
    }

    fn apply(&self, source: &[u32], pulled: &mut [u32]) {
        for &[from, to] in &self.straight {
            pulled[usize::from(to)] |= source[usize::from(from)];
        }
        for Shuffle { bytes, blocks } in &self.shuffled {
            for &[from, to] in blocks {
                let [low, middle, high, _] =
                    source[usize::from(from)].to_le_bytes().map(usize::from);
                pulled[usize::from(to)] |= bytes[0][low] | bytes[1][middle] | bytes[2][high];
            }
        }
    }
}

/// The moves between groups.
struct Graph {
    /// Where each group's edges start, and then where the last one's end.
    starts: Vec<u32>,
    /// `neighbour << 6 | reordering`, the neighbour counted among the groups of its colour.
    edges: Vec<u32>,
    /// By `from * 8 + to`, the places of the moving tile. `None` keeps the order.
    reorderings: Vec<Option<Reordering>>,
}

impl Graph {
    /// A group has a start, and on average about two edges for each tile.
    fn bytes(tiles: usize, groups: usize) -> u64 {
        4 * groups as u64 * (1 + 2 * tiles as u64)
    }

    fn new(index: &Index, layout: &Layout, budget: &Budget) -> Result<Self, Stop> {
        let grid = index.grid;
        let mut reorderings: Vec<_> = (0..64).map(|_| None).collect();
        let (mut starts, mut edges) = (vec![0], Vec::new());
        for colour in 0..2 {
            budget.check()?;
            let first_neighbour = if colour == 0 { layout.groups[0] } else { 0 };
            for occupied in sets(grid, layout.tiles).filter(|&set| grid.colour(set) == colour) {
                for region in grid.regions(occupied) {
                    for (cell, free) in grid.slides(occupied, region) {
                        // The edge is the move back, from the neighbour to this group.
                        let theirs = occupied ^ (1 << cell | 1 << free);
                        let (from, to) = (place_of(free, theirs), place_of(cell, occupied));
                        if from != to && reorderings[from * 8 + to].is_none() {
                            let moves = index.moves(layout, from, to);
                            reorderings[from * 8 + to] = Some(Reordering::new(index, moves));
                        }
                        let neighbour = index.group(layout, theirs, cell) - first_neighbour;
                        edges.push((neighbour << 6 | from << 3 | to) as u32);
                    }
                    starts.push(edges.len() as u32);
                }
            }
        }
        Ok(Self { starts, edges, reorderings })
    }

    fn groups(&self) -> usize {
        self.starts.len() - 1
    }

    /// Replaces the group's `row`, the frontier before last, with the next frontier. Returns how
    /// many blocks first showed their first order, a cheap sample of the progress.
    fn advance(
        &self,
        group: usize,
        source: &Source,
        pulled: &mut [u32],
        row: &mut [u32],
        live: &mut bool,
    ) -> usize {
        let mut any = false;
        for &edge in &self.edges[self.starts[group] as usize..self.starts[group + 1] as usize] {
            let neighbour = edge as usize >> 6;
            if source.live[neighbour] {
                any = true;
                let theirs = &source.rows[neighbour * row.len()..][..row.len()];
                match &self.reorderings[edge as usize % 64] {
                    None => {
                        pulled.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours |= theirs)
                    }
                    Some(reordering) => reordering.apply(theirs, pulled),
                }
            }
        }
        if !any && !*live {
            return 0;
        }
        let (mut all, mut firsts) = (0, 0);
        for (block, pulled) in row.iter_mut().zip(pulled) {
            *block = std::mem::take(pulled) & !*block;
            all |= *block;
            firsts += *block & 1;
        }
        *live = all != 0;
        firsts as usize
    }
}
