//! Which tiles make up each pattern.

use super::capacity::{MAX_PATTERNS, MAX_TILES};
use super::grid::{Grid, members};

/// The homes of each pattern's tiles.
pub(super) type Partition = Vec<u32>;

/// Partitions for a blank in the first cell, a letter for each pattern. Each line is a collection,
/// weakest first. They were chosen for the fewest nodes on random boards. The first for 5x5 is
/// Korf and Felner's (2002).
const FOUR_BY_FOUR: &[&[&str]] = &[
    &[".abb/aabb/aacb/cccc"],
    &[".abb/aabb/aabb/cccc"],
    &[".aaa/aaaa/bbbb/cbbb"],
    &[".aaa/aaaa/bbbb/bbbb"],
];
const FIVE_BY_FIVE: &[&[&str]] = &[&[".aabb/aaabb/ccabb/ccddd/ccddd"]];

/// Others for 5x5, of which a long search tries each on its own board.
/// They are from the small catalogue of Robert Clausecker's solver.
const FIVE_BY_FIVE_RIVALS: &[&str] = &[
    ".aabb/aabbb/aabcc/dddcc/dddcc",
    ".aabb/aaccb/aaccb/dddcb/dddcb",
    ".abbb/aabbb/accdd/accdd/accdd",
    ".abbb/aabbb/acccd/acccd/adddd",
    ".aabb/aabbb/aabcc/ccccd/ddddd",
];

/// The most bits that the table of one pattern may have, before it is split by the blank's region.
const MAX_ARRANGEMENTS: u64 = 600_000_000;

/// The partitions of each collection for a goal with the blank at `blank`, weakest first.
pub(super) fn collections(grid: Grid, blank: usize) -> Vec<Vec<Partition>> {
    let draw = |collections: &[&[&str]]| {
        let draw_all = |drawings: &&[&str]| {
            drawings.iter().map(|drawing| drawn(grid, drawing, blank)).collect()
        };
        collections.iter().map(draw_all).collect()
    };
    match (grid.size.width(), grid.size.height()) {
        (4, 4) => draw(FOUR_BY_FOUR),
        (5, 5) => draw(FIVE_BY_FIVE),
        _ => banded(grid, blank),
    }
}

/// Partitions that are as good as the last collection's on the whole, and better on some boards.
pub(super) fn rivals(grid: Grid, blank: usize) -> Vec<Partition> {
    let is_five_by_five = (grid.size.width(), grid.size.height()) == (5, 5);
    let drawings = if is_five_by_five { FIVE_BY_FIVE_RIVALS } else { &[] };
    drawings.iter().map(|drawing| drawn(grid, drawing, blank)).collect()
}

/// Reads a drawing, and slides its blank to `blank`.
fn drawn(grid: Grid, drawing: &str, blank: usize) -> Partition {
    let mut letters: Vec<u8> = drawing.bytes().filter(|&letter| letter != b'/').collect();
    let (width, mut cell) = (grid.size.width(), 0);
    while cell != blank {
        let next = if cell % width < blank % width && cell % width <= cell / width
            || cell / width == blank / width
        {
            cell + 1
        } else {
            cell + width
        };
        letters.swap(cell, next);
        cell = next;
    }
    let homes = |letter| {
        members(grid.all).filter(|&cell| letters[cell] == letter).map(|cell| 1 << cell).sum()
    };
    (b'a'..=b'd').map(homes).filter(|&homes| homes != 0).collect()
}

/// For any other frame: bands across it, ever fewer and larger, with the smallest by the blank.
fn banded(grid: Grid, blank: usize) -> Vec<Vec<Partition>> {
    let cells = grid.size.cells();
    let homes: Vec<usize> = members(grid.all).filter(|&cell| cell != blank).collect();
    let arrangements =
        |tiles: usize| (0..tiles).map(|placed| (cells - placed) as u64).product::<u64>();
    // Patterns of under four tiles see less than linear conflicts do.
    let smallest = homes.len().div_ceil(MAX_PATTERNS).max(4).min(homes.len());
    let largest = (smallest..=MAX_TILES.min(homes.len()))
        .filter(|&tiles| arrangements(tiles) <= MAX_ARRANGEMENTS);
    let bands =
        |tiles| homes.rchunks(tiles).map(|band| band.iter().map(|cell| 1 << cell).sum()).collect();
    largest.map(|tiles| vec![bands(tiles)]).collect()
}
