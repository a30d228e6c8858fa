//! What the packed words have room for.

use crate::Size;

/// The largest board that has tables. A set of cells must fit the low 25 bits of a word.
pub(super) const MAX_CELLS: usize = 25;
/// The most patterns in a partition. A cell's pattern must fit two bits.
pub(super) const MAX_PATTERNS: usize = 4;
/// The most views in a collection. The kernel is compiled for each count.
pub(crate) const MAX_VIEWS: usize = 4;
/// The most tiles in a pattern. The rank of their order must fit 16 bits.
pub(super) const MAX_TILES: usize = 8;

/// Whether boards of `size` have tables. A single row needs none.
pub(crate) fn fits(size: Size) -> bool {
    size.cells() <= MAX_CELLS && size.width().min(size.height()) > 1
}
