//! Builds a table by breadth-first search from every board that meets its pattern.
//!
//! An entry is a byte: the distance plus 1, or 0 for a distance of 255 or more. The search lists
//! placements and not boards, so that it reads the entries in order, and lays each placement out
//! once for all the blank's cells at one depth.

use super::pattern::{Counting, NO_GROUP, Pattern};
use crate::request::{Budget, Stop};
use crate::{Move, Progress};

/// The words of placements between looks at the limits.
const CHECK_EVERY: usize = 256;
const OUTSIDE: u16 = u16::MAX;

#[inline]
pub(super) fn distance(entry: u8) -> u32 {
    entry.wrapping_sub(1).into()
}

/// The memory that building needs beside the table: two bits for each placement.
pub(super) fn scratch_bytes(pattern: &Pattern) -> u64 {
    pattern.placements() as u64 / 4
}

/// Fills `entries`, which start as zeros.
pub(super) fn build(pattern: &Pattern, entries: &mut [u8], budget: &Budget) -> Result<(), Stop> {
    let _lease = budget.lease(scratch_bytes(pattern))?;
    let (size, words) = (pattern.size, pattern.placements().div_ceil(64));
    let sources =
        |blank| Move::ALL.map(|step| size.source(blank, step).map_or(OUTSIDE, |at| at as u16));
    let mut builder = Builder {
        pattern,
        entries,
        sources: (0..size.cells()).map(sources).collect(),
        next: vec![0; words],
        groups: vec![NO_GROUP; size.cells()],
        blanks: vec![0; size.cells() + 1],
        visited: 0,
    };
    builder.seed(budget)?;
    let mut waiting = vec![0; words];
    for entry in 1..=u8::MAX {
        std::mem::swap(&mut waiting, &mut builder.next);
        let before = builder.visited;
        for (index, word) in waiting.iter_mut().enumerate() {
            while *word != 0 {
                builder.visit(index as u32 * 64 + word.trailing_zeros(), entry);
                *word &= *word - 1;
            }
            if index.is_multiple_of(CHECK_EVERY) {
                budget.check()?;
                budget.report(|| Progress {
                    table: Some(pattern.name()),
                    fraction: Some(builder.visited as f64 / pattern.boards()),
                    ..Progress::default()
                });
            }
        }
        if builder.visited == before {
            break;
        }
    }
    Ok(())
}

struct Builder<'a> {
    pattern: &'a Pattern,
    entries: &'a mut [u8],
    /// By the blank's cell and a move: the cell of the tile that slides.
    sources: Vec<[u16; 4]>,
    /// A bit for each placement that has an entry at the next depth.
    next: Vec<u64>,
    /// For the placement in hand: the group in each cell, and the blank's cells still to visit.
    groups: Vec<u8>,
    blanks: Vec<u16>,
    visited: u64,
}

impl Builder<'_> {
    fn seed(&mut self, budget: &Budget) -> Result<(), Stop> {
        let pattern = self.pattern;
        for placement in 0..pattern.placements() as u32 {
            if (placement as usize).is_multiple_of(64 * CHECK_EVERY) {
                budget.check()?;
            }
            if pattern.is_home(placement) && pattern.lay_out(placement, &mut self.groups) {
                for blank in pattern.blank.map_or(0..self.groups.len(), |cell| cell..cell + 1) {
                    if self.groups[blank] == NO_GROUP {
                        self.reach(placement, blank, 1);
                    }
                }
            }
        }
        Ok(())
    }

    /// Has no branch, because whether a board is new can't be predicted.
    #[inline(always)]
    fn reach(&mut self, placement: u32, blank: usize, entry: u8) {
        let slot = &mut self.entries[self.pattern.entry(placement, blank)];
        let is_new = *slot == 0;
        *slot |= entry * u8::from(is_new);
        self.next[placement as usize / 64] |= u64::from(is_new) << (placement % 64);
    }

    /// Reaches the neighbours of the boards of `placement` that have `entry`.
    fn visit(&mut self, placement: u32, entry: u8) {
        let (pattern, deeper) = (self.pattern, entry.wrapping_add(1));
        pattern.lay_out(placement, &mut self.groups);
        let (first, mut count) = (pattern.entry(placement, 0), 0);
        for (&held, cell) in self.entries[first..][..self.groups.len()].iter().zip(0..) {
            self.blanks[count] = cell;
            count += usize::from(held == entry);
        }
        while count > 0 {
            count -= 1;
            self.visited += 1;
            let blank = usize::from(self.blanks[count]);
            for (step, source) in self.sources[blank].into_iter().enumerate() {
                let from = usize::from(source);
                let Some(&group) = self.groups.get(from) else { continue };
                if pattern.counting == Counting::Pushes {
                    self.push(placement, blank, step, deeper);
                } else if pattern.counting == Counting::Slides || group != NO_GROUP {
                    let after = pattern.after(placement, group, from, blank, |at| self.groups[at]);
                    self.reach(after, from, deeper);
                } else if distance(self.entries[first + from]) > distance(entry) {
                    self.entries[first + from] = entry;
                    self.blanks[count] = source;
                    count += 1;
                }
            }
        }
    }

    /// Reaches the board after each push by `step`.
    fn push(&mut self, mut placement: u32, blank: usize, step: usize, entry: u8) {
        let mut to = blank;
        while self.sources[to][step] != OUTSIDE {
            let (from, groups) = (usize::from(self.sources[to][step]), &self.groups);
            placement = self.pattern.after(placement, groups[from], from, to, |at| groups[at]);
            self.groups.swap(from, to);
            self.reach(placement, from, entry);
            to = from;
        }
        while to != blank {
            let back = usize::from(self.sources[to][step ^ 1]);
            self.groups.swap(back, to);
            to = back;
        }
    }
}
