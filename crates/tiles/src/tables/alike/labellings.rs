//! Which tiles the tables make alike, for each shape, from the smallest table to the largest.
//!
//! Compare patterns by the nodes that they need on random boards. Compact groups and single tiles
//! do best, and a pattern should differ from its mirror image, or two of its views are one.

use super::grid::{Axis, Grid};
use super::pattern::Pattern;
use crate::Size;

/// For each rung, the tables that serve a goal with the blank at `blank`: one for each axis,
/// unless they are the same.
pub(super) fn rungs(size: Size, blank: usize) -> Vec<Vec<Pattern>> {
    let [rows, columns] = Axis::BOTH.map(|axis| {
        let line = Grid::new(size).place(axis, blank).0;
        let grid = Grid::new(size).with_rows_along(axis);
        // A line and its mirror image share a table.
        let row = line.max(grid.height - 1 - line);
        labellings(grid).into_iter().map(move |labels| Pattern { grid, row, labels })
    });
    let pair = |(row, column)| if row == column { vec![row] } else { vec![row, column] };
    rows.zip(columns).map(pair).collect()
}

fn labellings(grid: Grid) -> Vec<Vec<u8>> {
    let drawn: &[&str] = match (grid.width, grid.height) {
        (4, 4) => &[
            "aaaa/aaab/abbb/bbb",
            "aaaa/bbca/bbcc/bcc",
            "aaaa/bbba/bbcc/dcc",
            "aaaa/bbba/bbcc/dec",
        ],
        (5, 3) => &["aaaaa/aabbb/bbbb", "aaaaa/bbbcc/bbcc", "aaaaa/bbbcc/bdcc", "aaaaa/bbbcc/becd"],
        (3, 5) => &[
            "aaa/aaa/abb/bbb/bb",
            "aaa/aab/cbb/cbb/cc",
            "aaa/aab/cbb/cbb/dc",
            "aaa/aab/cbb/cbd/ec",
        ],
        (7, 2) => &["aaaabbb/ccccbb", "aaabbbb/cccddd", "aaabbbb/cccdde"],
        (2, 7) => &["aa/ab/ab/ab/cb/cc/c", "aa/ab/bb/bc/cc/dd/d", "aa/ab/bb/bc/cc/dd/e"],
        (8, 2) => &["aaaaabbb/aaabbbb", "aaaaabbb/cccccbb", "aaaaabbb/cccccbd", "aaaabbbb/ccccddd"],
        (2, 8) => &[
            "aa/aa/aa/ab/ab/bb/bb/b",
            "aa/aa/ab/bb/bb/cc/cc/c",
            "aa/aa/ab/bb/bb/cc/cc/d",
            "aa/ab/ab/bb/cc/cd/cd/d",
        ],
        // Smaller boards are easy with any labels: runs in reading order, or all different.
        _ => {
            let tiles = grid.cells() - 1;
            let runs = |runs: usize| (0..tiles).map(|tile| (tile * runs / tiles) as u8).collect();
            return if tiles <= 8 { vec![runs(tiles)] } else { vec![runs(4), runs(6)] };
        }
    };
    let labels = |text: &&str| text.bytes().filter_map(|letter| letter.checked_sub(b'a')).collect();
    drawn.iter().map(labels).collect()
}
