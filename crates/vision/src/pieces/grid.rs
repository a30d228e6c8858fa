//! Upright grids of equal cells.

use crate::Size;
use crate::sums::mean;

/// The smallest tile, in pixels.
pub const MIN_PITCH: f32 = 12.0;
/// How far a frame's edge, or a gutter's, may be from the line between two cells, in cells.
pub const GUTTER: f32 = 0.12;

/// Equal cells along one axis.
#[derive(Clone, Copy, Debug)]
pub struct Comb {
    pub start: f32,
    pub end: f32,
    pub cells: usize,
}

impl Comb {
    pub fn pitch(&self) -> f32 {
        (self.end - self.start) / self.cells as f32
    }

    /// The place that is so many cells from the start.
    pub fn at(&self, cells: f32) -> f32 {
        self.start + cells * self.pitch()
    }

    pub fn is_like(&self, other: &Self, slack: f32) -> bool {
        let miss = (self.start - other.start).abs().max((self.end - other.end).abs());
        self.cells == other.cells && miss < slack * self.pitch()
    }

    /// How clearly its lines stand out from its cells, up to 1, given the edge at each pixel.
    pub fn clarity(&self, edge: impl Fn(usize) -> f32) -> f32 {
        let [weakest, usual] = self.strengths(1.0, edge);
        (weakest + usual) / 2.0
    }

    /// How far its weakest line stands out, and the mean of all, if edges within `gutter` pixels of
    /// a line count as its own.
    pub fn strengths(&self, gutter: f32, edge: impl Fn(usize) -> f32) -> [f32; 2] {
        let near = |cells: f32, reach: f32| {
            let place = self.at(cells) + 0.5;
            ((place - reach) as usize..=(place + reach) as usize).map(&edge).fold(0.0, f32::max)
        };
        let inside =
            (0..self.cells).flat_map(|cell| [0.27, 0.5, 0.73].map(|part| cell as f32 + part));
        let ground = mean(inside.map(|cells| near(cells, 1.0)));
        let lines = (1..self.cells).map(|line| near(line as f32, gutter));
        let reach = if self.cells == 1 { 1.0 } else { (GUTTER * self.pitch()).min(16.0) };
        let sides = [0, self.cells].map(|line| near(line as f32, reach));
        let (weakest, total) = lines
            .chain(sides)
            .fold((1.0, 0.0), |(weakest, total), line| (line.min(weakest), total + line));
        [weakest - ground, total / (self.cells + 1) as f32 - ground]
    }
}

/// An outer column, or an outer row.
#[derive(Clone, Copy, PartialEq)]
pub struct Side {
    pub axis: usize,
    pub is_last: bool,
}

impl Side {
    pub const ALL: [Self; 4] = [
        Self { axis: 0, is_last: false },
        Self { axis: 0, is_last: true },
        Self { axis: 1, is_last: false },
        Self { axis: 1, is_last: true },
    ];

    pub fn holds(self, cell: usize, (width, height): Size) -> bool {
        let (place, cells) = [(cell % width, width), (cell / width, height)][self.axis];
        place == if self.is_last { cells - 1 } else { 0 }
    }
}

/// Columns and rows.
#[derive(Clone, Copy, Debug)]
pub struct Grid(pub [Comb; 2]);

impl Grid {
    /// Cuts a rectangle, given as left, top, right and bottom.
    pub fn over([left, top, right, bottom]: [f32; 4], (width, height): Size) -> Self {
        Self([
            Comb { start: left, end: right, cells: width },
            Comb { start: top, end: bottom, cells: height },
        ])
    }

    pub fn size(&self) -> Size {
        (self.0[0].cells, self.0[1].cells)
    }

    pub fn cells(&self) -> usize {
        self.0[0].cells * self.0[1].cells
    }

    pub fn is_like(&self, other: &Self, slack: f32) -> bool {
        (0..2).all(|axis| self.0[axis].is_like(&other.0[axis], slack))
    }

    pub fn bounds(&self) -> [f32; 4] {
        let [across, down] = self.0;
        [across.start, down.start, across.end, down.end]
    }

    pub fn area(&self) -> f32 {
        self.0.iter().map(|comb| comb.end - comb.start).product()
    }

    /// Whether this is some of the rows and columns of `whole`.
    pub fn is_part_of(&self, whole: &Self) -> bool {
        let fits = |(part, whole): (&Comb, &Comb)| {
            let first = ((part.start - whole.start) / whole.pitch()).round().max(0.0);
            let (start, end) = (whole.at(first), whole.at(first + part.cells as f32));
            first as usize + part.cells <= whole.cells
                && part.is_like(&Comb { start, end, ..*part }, 0.25)
        };
        self.cells() < whole.cells() && self.0.iter().zip(&whole.0).all(fits)
    }

    /// Whether this cuts each cell of `whole` into several.
    pub fn divides(&self, whole: &Self) -> bool {
        let fits = |(fine, whole): (&Comb, &Comb)| {
            fine.cells.is_multiple_of(whole.cells)
                && whole.is_like(&Comb { cells: whole.cells, ..*fine }, 0.15)
        };
        self.cells() > whole.cells() && self.0.iter().zip(&whole.0).all(fits)
    }

    /// What is left without one outer row or column.
    pub fn without(mut self, Side { axis, is_last }: Side) -> Self {
        let comb = &mut self.0[axis];
        let (first, cells) = (usize::from(!is_last), comb.cells - 1);
        *comb = Comb { start: comb.at(first as f32), end: comb.at((first + cells) as f32), cells };
        self
    }

    /// The same with one more row or column.
    pub fn with(mut self, Side { axis, is_last }: Side) -> Self {
        let comb = &mut self.0[axis];
        let (first, cells) = (-f32::from(!is_last), comb.cells + 1);
        *comb = Comb { start: comb.at(first), end: comb.at(first + cells as f32), cells };
        self
    }

    /// The cells of an outer row or column.
    pub fn along(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.cells()).filter(move |&cell| side.holds(cell, self.size()))
    }

    /// Whether it juts out of a rectangle by no more than `slack` cells.
    pub fn is_within(&self, bounds: [f32; 4], slack: f32) -> bool {
        self.0.iter().enumerate().all(|(axis, comb)| {
            comb.at(slack) > bounds[axis] && comb.at(comb.cells as f32 - slack) < bounds[axis + 2]
        })
    }

    pub fn has_plausible_tiles(&self) -> bool {
        self.elongation() < 2.1 && self.0.iter().all(|comb| comb.pitch() >= MIN_PITCH)
    }

    /// A cell's width over its height.
    pub fn aspect(&self) -> f32 {
        self.0[0].pitch() / self.0[1].pitch()
    }

    /// A cell's longer side over its shorter one.
    pub fn elongation(&self) -> f32 {
        self.aspect().max(1.0 / self.aspect())
    }
}
