//! Which tiles a table follows, and where it keeps each of their placements.
//!
//! A pattern has groups of alike tiles. A group whose cells are c₁ < c₂ < … has the rank
//! C(c₁, 1) + C(c₂, 2) + …, so a lone tile's rank is its cell. A *placement* is the groups' ranks as
//! the digits of one number, and has an entry for each cell of the blank. Placements in which groups
//! overlap are wasted, but a move then changes only one digit.

use std::fmt::Write;

use crate::Size;
use crate::tables::store::name_prefix;

/// The group of the blank, and of the tiles that a pattern doesn't follow.
pub(super) const NO_GROUP: u8 = u8::MAX;

/// What a table's distances count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counting {
    /// Every single-tile move.
    Slides,
    /// The moves of its own tiles, so that tables of different tiles add up.
    OwnSlides,
    /// Every multi-tile move.
    Pushes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Group {
    pub tiles: usize,
    /// The cells that must end with one of them.
    pub homes: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub(super) size: Size,
    pub(super) counting: Counting,
    /// The cell in which the blank must end, if that counts.
    pub(super) blank: Option<usize>,
    pub(super) groups: Vec<Group>,
    /// By group: what one of its ranks is worth. Last comes the number of placements.
    strides: Vec<u32>,
    /// C(cell, nth) at `nth * cells + cell`.
    binomials: Vec<u32>,
}

pub(super) fn binomial(of: usize, chosen: usize) -> f64 {
    let factor = |nth| of.saturating_sub(nth) as f64 / (nth + 1) as f64;
    (0..chosen).map(factor).product::<f64>().round()
}

impl Pattern {
    /// Its entries must number fewer than 2³².
    pub(super) fn new(
        size: Size,
        counting: Counting,
        blank: Option<usize>,
        groups: Vec<Group>,
    ) -> Self {
        let cells = size.cells();
        let mut strides = vec![1];
        for (index, group) in groups.iter().enumerate() {
            strides.push(strides[index] * binomial(cells, group.tiles) as u32);
        }
        let most = groups.iter().map(|group| group.tiles).max().unwrap_or(0);
        let binomials = (0..(most + 1) * cells).map(|at| binomial(at % cells, at / cells) as u32);
        Self { size, counting, blank, groups, strides, binomials: binomials.collect() }
    }

    /// As in `4x4-goal-4x4-single-blank15-1at0-2at1+2`.
    pub(super) fn name(&self) -> String {
        let counting = ["single", "own", "multi"][self.counting as usize];
        let mut name = format!("{}goal-{}-{counting}", name_prefix(self.size), self.size);
        let _ = self.blank.map(|cell| write!(name, "-blank{cell}"));
        for Group { tiles, homes } in &self.groups {
            let homes: Vec<_> = homes.iter().map(usize::to_string).collect();
            let _ = write!(name, "-{tiles}at{}", homes.join("+"));
        }
        name
    }

    pub(super) fn placements(&self) -> usize {
        self.strides[self.groups.len()] as usize
    }

    pub fn entries(&self) -> usize {
        self.placements() * self.size.cells()
    }

    /// How many of the entries are in use.
    pub(super) fn boards(&self) -> f64 {
        let (mut boards, mut left) = (1.0, self.size.cells());
        for group in &self.groups {
            boards *= binomial(left, group.tiles);
            left -= group.tiles;
        }
        boards * left as f64
    }

    #[inline]
    pub(super) fn entry(&self, placement: u32, blank: usize) -> usize {
        placement as usize * self.size.cells() + blank
    }

    #[inline]
    fn term(&self, cell: usize, nth: usize) -> u32 {
        self.binomials[nth * self.size.cells() + cell]
    }

    pub fn placement(&self, group_in: impl Fn(usize) -> u8) -> u32 {
        let digit = |(group, stride): (u8, &u32)| {
            let cells = (0..self.size.cells()).filter(|&cell| group_in(cell) == group);
            cells.zip(1..).map(|(cell, nth)| self.term(cell, nth)).sum::<u32>() * stride
        };
        (0..self.groups.len() as u8).zip(&self.strides).map(digit).sum()
    }

    /// The placement after a tile of `group` slides from `from` into the blank at `to`.
    #[inline(always)]
    pub fn after(
        &self,
        placement: u32,
        group: u8,
        from: usize,
        to: usize,
        group_in: impl Fn(usize) -> u8,
    ) -> u32 {
        let Some(Group { tiles, .. }) = self.groups.get(usize::from(group)) else {
            return placement;
        };
        let (low, high) = (from.min(to), from.max(to));
        // What the rank gains as the tile goes from the low cell to the high one.
        let gain = if *tiles == 1 {
            (high - low) as u32
        } else {
            let mut nth = 1 + (0..low).filter(|&cell| group_in(cell) == group).count();
            let mut gain = self.term(low, nth).wrapping_neg();
            for passed in (low + 1..high).filter(|&cell| group_in(cell) == group) {
                gain = gain.wrapping_add(self.term(passed, nth));
                nth += 1;
                gain = gain.wrapping_sub(self.term(passed, nth));
            }
            gain.wrapping_add(self.term(high, nth))
        };
        let change = gain * self.strides[usize::from(group)];
        if from < to { placement + change } else { placement - change }
    }

    /// The cells of a group of `tiles` with `rank`, the last first.
    #[inline]
    fn cells_of(&self, tiles: usize, mut rank: u32) -> impl Iterator<Item = usize> {
        let mut cell = self.size.cells();
        (1..=tiles).rev().map(move |nth| {
            cell = if nth == 1 { rank as usize } else { cell - 1 };
            while self.term(cell, nth) > rank {
                cell -= 1;
            }
            rank -= self.term(cell, nth);
            cell
        })
    }

    /// Writes the group in each cell. Returns false if two overlap.
    #[inline]
    pub(super) fn lay_out(&self, mut placement: u32, groups: &mut [u8]) -> bool {
        groups.fill(NO_GROUP);
        self.groups.iter().enumerate().rev().all(|(index, group)| {
            let rank = placement / self.strides[index];
            placement %= self.strides[index];
            let mut cells = self.cells_of(group.tiles, rank);
            cells.all(|cell| std::mem::replace(&mut groups[cell], index as u8) == NO_GROUP)
        })
    }

    /// Whether each group of `placement` fills its homes.
    pub(super) fn is_home(&self, placement: u32) -> bool {
        self.groups.iter().zip(self.strides.windows(2)).all(|(group, strides)| {
            let cells = self.cells_of(group.tiles, placement % strides[1] / strides[0]);
            cells.filter(|cell| group.homes.contains(cell)).count() == group.homes.len()
        })
    }
}
