//! Reads a sliding-tile board from a screenshot or a photo.
//!
//! ```
//! use parlour_vision::{Hints, Pixels, read_picture};
//!
//! let pixels = Pixels::decode(&std::fs::read("../../docs/examples/screenshot.png")?)?;
//! let reading = read_picture(&pixels, &Hints::default())?;
//! assert_eq!(reading.doubt, None);
//! assert_eq!(reading.board(), "4 1 3/7 2 6/0 5 8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Reading::board`] and [`Reading::goal`] are text that `parlour-tiles` reads. Nothing here prints
//! or opens a file, and the crate builds for WebAssembly.

mod assignment;
mod error;
mod frame;
mod numbers;
mod pieces;
mod pixels;
mod raster;
mod reading;
mod sums;

use frame::distance;
use raster::Raster;

pub use error::Error;
pub use frame::{Corners, Region};
pub use pixels::Pixels;
pub use reading::{Cell, Doubt, Kind, Reading};

/// How many columns or rows a board in a picture may have.
const SIDES: std::ops::RangeInclusive<usize> = 2..=8;

/// A board of this many cells or fewer is easily matched by chance.
const TINY: usize = 6;

/// Columns and rows.
type Size = (usize, usize);

/// What the picture doesn't show.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Hints<'a> {
    /// The board's columns and rows, each from 2 to 8.
    pub size: Option<(usize, usize)>,
    /// Where the board is.
    pub region: Region,
    /// The finished picture, for tiles that show pieces of it.
    pub solved: Option<&'a Pixels>,
}

/// Finds the board in a picture and reads it. Look at [`Reading::doubt`] before you use the result.
pub fn read_picture(pixels: &Pixels, hints: &Hints) -> Result<Reading, Error> {
    let size = hints.size;
    if let Some((width, height)) = size.filter(|(w, h)| !SIDES.contains(w) || !SIDES.contains(h)) {
        return Err(Error::Size(width, height));
    }
    let (view, frame) = hints.region.view(&pixels.0)?;
    let reading = match hints.solved {
        Some(solved) => pieces::read(&view, &solved.0, size).ok_or(Error::NoMatch)?,
        None => read_unaided(&view, size).ok_or(Error::NoPuzzle)?,
    };
    Ok(reading.within(&frame))
}

/// By the tiles' numbers, or else by a guess at their pieces.
fn read_unaided(view: &Raster, size: Option<Size>) -> Option<Reading> {
    let Some(found) = numbers::read(view, size) else { return pieces::guess(view, size) };
    if !found.may_be_chance(view) {
        return Some(found.reading);
    }
    // Blots in a picture's pieces can pass for numbers, but they don't stand one to a tile.
    let (are_blots, numbers) = (found.looks_like_blots(view), found.reading);
    let is_elsewhere = |guess: &Reading| {
        let [first, second, ..] = guess.cells[0].corners.0;
        let mut corners = guess.corners.0.into_iter().zip(numbers.corners.0);
        (guess.width, guess.height) != (numbers.width, numbers.height)
            || corners.any(|(a, b)| distance(a, b) > 0.4 * distance(first, second))
    };
    let guess = match pieces::guess(view, size) {
        Some(guess) if is_elsewhere(&guess) => guess,
        // With no tiles to be seen, a few numbers on a busy ground are no evidence of a board.
        None if size.is_none() && are_blots => {
            return numbers
                .doubt
                .is_none()
                .then_some(Reading { doubt: Some(Doubt::Frame), ..numbers });
        }
        _ => return Some(numbers),
    };
    // Numbers that leave no doubt are put in doubt only by a board that they stand on, and give way
    // to it only if they span its middle.
    let is_under =
        guess.cells.len() > numbers.cells.len() && guess.corners.surround(&numbers.corners);
    if numbers.doubt.is_some() || is_under && numbers.corners.surround(&guess.corners) {
        return Some(guess);
    }
    Some(Reading { doubt: is_under.then_some(Doubt::Frame), ..numbers })
}

/// The size that was given, or else all.
fn sizes(given: Option<Size>) -> impl Iterator<Item = Size> {
    let all = SIDES.flat_map(|width| SIDES.map(move |height| (width, height)));
    all.filter(move |&size| given.is_none_or(|given| size == given))
}
