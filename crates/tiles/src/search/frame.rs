//! Which tiles can slide where, without a division in the searches' inner loops.

use std::num::NonZeroU8;

use crate::{Move, Size};

pub(super) struct Frame {
    /// By the blank's cell: a bit for each legal move.
    legal: Vec<u8>,
    /// By move: from the blank's cell to that of the tile that slides.
    offsets: [isize; 4],
}

impl Frame {
    pub fn new(size: Size) -> Self {
        let legal = |blank| {
            let steps = Move::ALL.into_iter().filter(|&step| size.source(blank, step).is_some());
            steps.map(Self::bit).sum::<u8>()
        };
        let width = size.width() as isize;
        Self { legal: (0..size.cells()).map(legal).collect(), offsets: [width, -width, 1, -1] }
    }

    #[inline]
    pub fn bit(step: Move) -> u8 {
        1 << step as u8
    }

    /// The [`bit`](Self::bit)s of the moves that are legal with the blank at `blank`.
    #[inline]
    pub fn legal(&self, blank: usize) -> u8 {
        self.legal[blank]
    }

    /// The moves whose [`bit`](Self::bit)s are set, in the order of [`Move::ALL`].
    #[inline]
    pub fn moves(bits: u8) -> Moves {
        Moves(bits)
    }

    /// The direction in which tiles slide while the blank goes along one line, `from` a cell `to`
    /// another.
    #[inline]
    pub fn step_between(&self, from: usize, to: usize) -> Move {
        let is_along_row = (from.abs_diff(to) as isize) < self.offsets[Move::Up as usize];
        Move::ALL[2 * usize::from(is_along_row) + usize::from(to < from)]
    }

    /// The cell whose tile slides into `blank` by `step`, which must be legal.
    #[inline]
    pub fn source(&self, blank: usize, step: Move) -> usize {
        blank.wrapping_add_signed(self.offsets[step as usize])
    }
}

pub(super) struct Moves(u8);

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let bits = NonZeroU8::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(Move::ALL[bits.trailing_zeros() as usize % 4])
    }
}
