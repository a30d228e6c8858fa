//! Additive pattern tables that know the blank's region, at one bit an entry (Clausecker and
//! Reinefeld 2019).
//!
//! A *pattern* is a set of tiles, and its table gives the fewest moves of those tiles that bring
//! them home. A *partition* puts every tile in one pattern, so its distances add up to a lower
//! bound. A *view* is a partition seen through a symmetry of the frame, and a *collection* takes
//! the largest bound of its views.

mod build;
mod collection;
mod grid;
mod index;
mod orders;
mod partitions;
mod position;
#[cfg(test)]
mod tests;

pub(crate) use collection::{Collection, MAX_VIEWS, Plan};
pub(crate) use position::{Lens, MAX_SLACK, Position, Probe};

/// The largest board that has tables. A set of cells must fit the low 25 bits of a word.
pub(crate) const MAX_CELLS: usize = 25;
/// The most patterns in a partition. A cell's pattern must fit two bits.
const MAX_PATTERNS: usize = 4;
/// The most tiles in a pattern. The rank of their order must fit 16 bits.
const MAX_TILES: usize = 8;

/// Whether boards of `size` have tables. A single row needs none.
pub(crate) fn fits(size: crate::Size) -> bool {
    size.cells() <= MAX_CELLS && size.width().min(size.height()) > 1
}
