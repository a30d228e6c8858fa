//! Decoding, within limits.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::raster::Raster;
use crate::{Corners, Error};

const FORMATS: [ImageFormat; 3] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];
/// What shows through a transparent picture. Both black and white numbers stand out from it.
const BACKDROP: u32 = 200;

/// A decoded picture, the right way up.
#[derive(Clone, Debug)]
pub struct Pixels(pub(crate) Raster);

impl Pixels {
    /// The longest file.
    pub const MAX_BYTES: usize = 64 << 20;
    /// The most pixels.
    pub const MAX_PIXELS: u64 = 52_000_000;
    /// The longest side.
    pub const MAX_SIDE: u32 = 16_384;

    /// Whether a file that starts with these bytes is a picture, if perhaps of a kind that
    /// [`decode`](Self::decode) refuses. Sixteen are enough.
    pub fn is_picture(start: &[u8]) -> bool {
        use ImageFormat::{Avif, Bmp, Gif, Jpeg, Png, Tiff, WebP};
        match image::guess_format(start) {
            Ok(Png | Jpeg | WebP | Gif | Tiff | Avif) => true,
            // Its mark is two letters, which could be a board's labels.
            Ok(Bmp) => start.contains(&0),
            // HEIC, as phones take it.
            _ => start.get(4..8) == Some(b"ftyp"),
        }
    }

    /// Decodes a PNG, JPEG or WebP file, and turns it as its EXIF data says. The limits are checked
    /// first.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Error::TooLong);
        }
        let format = image::guess_format(bytes).ok().filter(|format| FORMATS.contains(format));
        let reader = ImageReader::with_format(Cursor::new(bytes), format.ok_or(Error::Format)?);
        let damaged = |error: ImageError| Error::Damaged(error.to_string().trim().into());
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        check_size(width, height)?;
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        let (width, height) = (image.width(), image.height());
        if image.color().has_alpha() {
            return Self::from_rgba(width, height, &image.into_rgba8());
        }
        Ok(Self(Raster::new(width as usize, height as usize, image.into_rgb8().into_raw())))
    }

    /// Takes four bytes a pixel, row by row, as a browser's canvas gives them. A program that calls
    /// only this links no decoder.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self, Error> {
        check_size(width, height)?;
        let (width, height) = (width as usize, height as usize);
        if rgba.len() != 4 * width * height {
            return Err(Error::Damaged(format!("{} bytes are not {width}x{height}", rgba.len())));
        }
        let mut bytes = Vec::with_capacity(3 * width * height);
        for &[red, green, blue, alpha] in rgba.as_chunks().0 {
            let alpha = u32::from(alpha);
            let over = |level| ((u32::from(level) * alpha + BACKDROP * (255 - alpha)) / 255) as u8;
            bytes.extend([red, green, blue].map(over));
        }
        Ok(Self(Raster::new(width, height, bytes)))
    }

    /// The width and the height.
    pub fn dimensions(&self) -> (u32, u32) {
        (self.0.width as u32, self.0.height as u32)
    }

    /// What lies within a [`Cell`](crate::Cell)'s corners, straightened into a square of `side`
    /// pixels, with four bytes for each.
    pub fn piece(&self, corners: &Corners, side: u8) -> Vec<u8> {
        rgba(&self.0.straightened(corners, side.into(), side.into()))
    }

    /// Like [`Pixels::piece`] for a whole board, whose corners are checked. Not a stable interface.
    #[doc(hidden)]
    pub fn board(&self, corners: &Corners, width: u16, height: u16) -> Result<Vec<u8>, Error> {
        corners.check(&self.0)?;
        Ok(rgba(&self.0.straightened(corners, width.into(), height.into())))
    }
}

fn rgba(raster: &Raster) -> Vec<u8> {
    raster.pixels().iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect()
}

fn check_size(width: u32, height: u32) -> Result<(), Error> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels > Pixels::MAX_PIXELS || width.max(height) > Pixels::MAX_SIDE {
        return Err(Error::TooLarge(width, height));
    }
    if pixels == 0 { Err(Error::Damaged("it has no pixels".into())) } else { Ok(()) }
}
