//! The terms that look at one tile or cell. A window sums them into its tables, so they cost a
//! move nothing.

use super::terms::{Offset, TERMS, TOWARDS, minus};
use crate::search::anytime::grid::{Area, Cell, coordinates};

/// The number of a weight, and how many times it counts.
pub type Share = (usize, f32);

/// An area that is being solved towards its `sink`.
#[derive(Clone, Copy)]
pub struct Field {
    /// The top left and the bottom right cell.
    pub corners: [Offset; 2],
    pub sink: Offset,
}

/// The shorter and the longer part of `offset`.
fn parts(offset: Offset) -> [usize; 2] {
    let [x, y] = offset.map(|along| along.unsigned_abs() as usize);
    [x.min(y), x.max(y)]
}

fn length(offset: Offset) -> usize {
    parts(offset).iter().sum()
}

/// The terms of a tile's `drift` alone. The square comes first.
pub fn distance_shares(drift: Offset) -> [Share; 3] {
    let (terms, [short, long]) = (&*TERMS, parts(drift));
    // The divisors bring these weights into a byte's range.
    [
        (terms.square, (short * short + long * long) as f32 / 8.0),
        (terms.distance, (short + long) as f32 / 2.0),
        (terms.offset.at([short, long]), 1.0),
    ]
}

impl Field {
    pub fn new(area: &Area, sink: Cell) -> Self {
        let [columns, rows] = &area.0;
        let corners = [[columns.start, rows.start], [columns.end - 1, rows.end - 1]];
        let signed = |cell: [usize; 2]| cell.map(|at| at as i32);
        Self { corners: corners.map(signed), sink: signed(coordinates(sink)) }
    }

    fn walls(&self, cell: Offset) -> [usize; 2] {
        let [first, last] = self.corners;
        [0, 1].map(|axis| (cell[axis] - first[axis]).min(last[axis] - cell[axis]) as usize)
    }

    /// The terms of a tile that depend on where its `home` is.
    pub fn home_shares(&self, home: Offset, drift: Offset) -> [Share; 5] {
        let (terms, [first, last]) = (&*TERMS, self.corners);
        let (walls, to_sink) = (self.walls(home), minus(self.sink, home));
        let [[wall_x, sink_x], [wall_y, sink_y]] = [0, 1].map(|axis| {
            let towards = |way: i32| {
                TOWARDS.rank(if way == 0 { drift[axis].abs() } else { drift[axis] * way.signum() })
            };
            let aside = drift[1 - axis].unsigned_abs() as usize;
            let (to_middle, to_sink) = (first[axis] + last[axis] - 2 * home[axis], to_sink[axis]);
            [
                terms.wall.at([walls[axis], towards(to_middle), aside]),
                terms.sink.at([to_sink.unsigned_abs() as usize, towards(to_sink), aside]),
            ]
        });
        let outer = terms.outer.at([length(to_sink), length(drift)]);
        [wall_x, sink_x, wall_y, sink_y, outer].map(|number| (number, 1.0))
    }

    pub fn blank_shares(&self, blank: Offset) -> [Share; 3] {
        let (terms, offset, [x, y]) = (&*TERMS, minus(blank, self.sink), self.walls(blank));
        [
            (terms.blank_distance, length(offset) as f32 / 2.0),
            (terms.blank.at(parts(offset)), 1.0),
            (terms.blank_wall.at([x.min(y), x.max(y)]), 1.0),
        ]
    }

    pub fn settled_share(&self, cell: Offset) -> Share {
        let offset = minus(cell, self.sink);
        let walls = self.walls(cell).iter().filter(|&&distance| distance == 0).count();
        (TERMS.settled.at([offset.contains(&0).into(), length(offset), walls]), 1.0)
    }
}
