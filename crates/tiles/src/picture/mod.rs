//! Pictures of boards and solutions.

#[cfg(feature = "gif")]
mod animation;
#[cfg(feature = "gif")]
mod digits;
#[cfg(feature = "gif")]
mod sprites;
mod style;
mod svg;
#[cfg(test)]
mod tests;

use style::Tone;

use crate::{Board, Error, Metric, Move, Notation, Options};

/// A board and moves from it, ready to draw. Tiles that are home are teal, and those that move are
/// amber.
///
/// ```
/// use parlour_tiles::{Move, Options, Picture};
///
/// let board = "1 2 3/4 5 6/7 0 8".parse()?;
/// let steps = Picture::new(&board, &[Move::Left], &Options::default())?.svg();
/// assert!(steps.starts_with("<svg"));
/// # Ok::<(), parlour_tiles::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    start: &'a Board,
    moves: &'a [Move],
    goal: Board,
    metric: Metric,
}

impl<'a> Picture<'a> {
    /// Takes the goal and metric from `options`. With no moves, the picture is of the board alone.
    /// Fails if a move is illegal, or the goal is of another size.
    pub fn new(start: &'a Board, moves: &'a [Move], options: &Options) -> Result<Self, Error> {
        Notation::Tile.write(start, moves, Metric::Multi)?;
        Ok(Self { start, moves, goal: options.goal.board(start.size())?, metric: options.metric })
    }

    fn resting_tone(&self, cell: usize, tile: u16) -> Tone {
        if self.goal.tiles()[cell] == tile { Tone::Home } else { Tone::Astray }
    }

    /// The height of the numbers' type, as a part of the distance from one cell to the next.
    fn type_size(&self) -> f32 {
        let digits = (self.start.size().cells() - 1).max(10).ilog10() + 1;
        [0.48, 0.38, 0.3, 0.25][digits as usize - 2]
    }
}
