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
    let is_sure = |reading: &Reading| reading.doubt.is_none();
    let reading = match hints.solved {
        Some(solved) => pieces::read(&view, &solved.0, size).ok_or(Error::NoMatch)?,
        None => match numbers::read(&view, size) {
            Some(reading) if is_sure(&reading) || reading.cells.len() > TINY => reading,
            // A few blots in a picture's pieces can pass for the numbers of a tiny board.
            doubtful => pieces::guess(&view, size).or(doubtful).ok_or(Error::NoPuzzle)?,
        },
    };
    Ok(reading.within(&frame))
}

/// The size that was given, or else all.
fn sizes(given: Option<Size>) -> impl Iterator<Item = Size> {
    let all = SIDES.flat_map(|width| SIDES.map(move |height| (width, height)));
    all.filter(move |&size| given.is_none_or(|given| size == given))
}
