//! What a table is about, and where its entries lie.
//!
//! ```text
//! | row 0: an entry for each order | row 1 ... | column 0 | column 1 ... |
//! ```
//!
//! On 4x4, labels for 5, 5, 3, 1 and 1 tiles have 15,135,120 orders. With 8 lines and 4 bits an
//! entry, that makes 61 MB.

use super::grid::{Axis, Grid};
use super::ranks::count_orders;
use crate::Size;
use crate::tables::store::name_prefix;

/// A table's target is the class with the blank in `row` and `labels` in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub grid: Grid,
    pub row: usize,
    pub labels: Vec<u8>,
}

impl Pattern {
    /// Such as `4x4-multi-w4-r3-aaaabbbabbccdec`.
    pub fn name(&self) -> String {
        let Grid { width, height } = self.grid;
        let prefix = name_prefix(Size::new(width, height).expect("a grid has a valid size"));
        let labels: String = self.labels.iter().map(|label| char::from(b'a' + label)).collect();
        format!("{prefix}multi-w{width}-r{}-{labels}", self.row)
    }

    /// The boards of the relabelled puzzle. Building the table handles each once.
    pub fn boards(&self) -> u64 {
        count_orders(&self.labels) * self.grid.cells() as u64
    }

    pub fn layout(&self) -> Layout {
        let shifts = Axis::BOTH.map(|axis| self.grid.len(axis).next_power_of_two().ilog2());
        let orders = count_orders(&self.labels).next_multiple_of(64);
        Layout { grid: self.grid, shifts, line_bits: shifts.map(|shift| orders << shift) }
    }
}

/// Where entries lie, in bits.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    grid: Grid,
    /// By axis: an entry has `1 << shift` bits.
    pub shifts: [u32; 2],
    /// By axis: the bits of one line's entries.
    pub line_bits: [u64; 2],
}

impl Layout {
    pub fn start(&self, axis: Axis, line: usize) -> u64 {
        let rows = if axis == Axis::Row { 0 } else { self.grid.height as u64 * self.line_bits[0] };
        rows + line as u64 * self.line_bits[axis as usize]
    }

    pub fn bytes(&self) -> u64 {
        self.start(Axis::Column, self.grid.width) / 8
    }
}
