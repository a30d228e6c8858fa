//! Pictures of boards and solutions.

#[cfg(feature = "gif")]
mod animation;
#[cfg(feature = "gif")]
mod glyphs;
pub(crate) mod plot;
#[cfg(feature = "gif")]
mod sprites;
mod style;
mod svg;
#[cfg(test)]
mod tests;
mod tree;

use style::Tone;

use crate::model::fitted_goal::FittedGoal;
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
    goal: FittedGoal,
    metric: Metric,
}

impl<'a> Picture<'a> {
    /// Takes the goal and metric from `options`. With no moves, the picture is of the board alone.
    /// Fails if a move is illegal, or the goal doesn't fit the board.
    pub fn new(start: &'a Board, moves: &'a [Move], options: &Options) -> Result<Self, Error> {
        Notation::Tile.write(start, moves, Metric::Multi)?;
        Ok(Self::fitted(start, moves, FittedGoal::new(&options.goal, start)?, options.metric))
    }

    /// For moves that are known to be legal.
    pub(crate) fn fitted(
        start: &'a Board,
        moves: &'a [Move],
        goal: FittedGoal,
        metric: Metric,
    ) -> Self {
        Self { start, moves, goal, metric }
    }

    fn resting_tone(&self, cell: usize, tile: u16) -> Tone {
        if self.goal.is_home(cell, tile) { Tone::Home } else { Tone::Astray }
    }

    /// The height of the numbers' type, as a part of the distance from one cell to the next.
    fn type_size(&self) -> f32 {
        let longest = self.start.labels().map(|label| label.chars().count()).max().unwrap_or(0);
        // Letters are wider than digits.
        let longest = longest + usize::from(self.start.is_labelled() && longest > 1);
        [0.48, 0.48, 0.48, 0.38, 0.3, 0.25].get(longest).copied().unwrap_or(1.35 / longest as f32)
    }
}
