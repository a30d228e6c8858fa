//! Pictures of boards and solutions.

#[cfg(feature = "gif")]
mod animation;
#[cfg(feature = "gif")]
mod digits;
#[cfg(feature = "gif")]
mod sprites;
mod svg;
#[cfg(test)]
mod tests;

use crate::{Board, Error, Metric, Move, Notation, Options};

/// Red, green and blue.
type Color = [u8; 3];

const FRAME: Color = [0x23, 0x31, 0x42];
/// The gap between tiles, the radius of their corners and the depth of their lower edge, as parts
/// of the distance from one cell to the next.
const GAP: f32 = 0.08;
const CORNER: f32 = 0.14;
const EDGE: f32 = 0.06;

/// What a tile's colour says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Tone {
    Astray,
    Home,
    Moved,
}

impl Tone {
    const ALL: [Self; 3] = [Self::Astray, Self::Home, Self::Moved];

    /// The colours of the face, the lower edge and the number.
    fn colors(self) -> [Color; 3] {
        match self {
            Self::Astray => [[0xf7, 0xee, 0xdc], [0xcd, 0xbd, 0x9f], FRAME],
            Self::Home => [[0x2b, 0x8a, 0x80], [0x1c, 0x63, 0x5e], [0xff, 0xff, 0xff]],
            Self::Moved => [[0xf6, 0xb1, 0x3d], [0xc4, 0x80, 0x1a], FRAME],
        }
    }
}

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

    /// A self-contained SVG of the board after each move. A long solution shows evenly spaced
    /// steps, 120 at most.
    pub fn svg(&self) -> String {
        svg::draw(self)
    }

    /// A looping animation of the moves. Fails past 10,000 moves. Needs the feature `gif`.
    #[cfg(feature = "gif")]
    pub fn gif(&self) -> Result<Vec<u8>, Error> {
        animation::draw(self)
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
