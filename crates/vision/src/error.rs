//! Why a picture can't be read.

use crate::Pixels;

/// Why a picture gave no reading at all. One that may be wrong has a [`Doubt`](crate::Doubt).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is of another kind.
    #[error("this is not a PNG, JPEG or WebP picture: save it as one of those")]
    Format,
    /// The file can't be decoded, for this reason.
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    /// The file is longer than [`Pixels::MAX_BYTES`].
    #[error("the picture is longer than the limit of {} MiB", Pixels::MAX_BYTES >> 20)]
    TooLong,
    /// A picture of this width and height passes [`Pixels::MAX_PIXELS`] or [`Pixels::MAX_SIDE`].
    #[error(
        "the picture is {0}x{1}, past the limit of {megapixels} megapixels and {side} pixels a side",
        megapixels = Pixels::MAX_PIXELS / 1_000_000,
        side = Pixels::MAX_SIDE
    )]
    TooLarge(u32, u32),
    /// No board of these columns and rows can be read.
    #[error("a board in a picture must be from 2x2 to 8x8, not {0}x{1}")]
    Size(usize, usize),
    /// The crop or the corners make no sense, for this reason.
    #[error("{0}")]
    Region(String),
    /// Nothing in the picture looks like a board.
    #[error("no sliding puzzle was found in the picture")]
    NoPuzzle,
    /// Nothing in the picture looks like the pieces of the solved one.
    #[error("no sliding puzzle with the pieces of the solved picture was found")]
    NoMatch,
}
