//! Colour pixels, and resampling them. A pixel's centre is half a unit from its edges.

use std::borrow::Cow;
use std::fmt;

use crate::Corners;

#[derive(Clone)]
pub struct Raster {
    pub width: usize,
    pub height: usize,
    bytes: Vec<u8>,
}

impl fmt::Debug for Raster {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

impl Raster {
    pub fn new(width: usize, height: usize, bytes: Vec<u8>) -> Self {
        Self { width, height, bytes }
    }

    pub fn pixels(&self) -> &[[u8; 3]] {
        self.bytes.as_chunks().0
    }

    pub fn row(&self, y: usize) -> &[[u8; 3]] {
        &self.pixels()[y * self.width..][..self.width]
    }

    pub fn cropped(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        let rows = (top..top + height).map(|y| self.row(y)[left..left + width].as_flattened());
        Self::new(width, height, rows.collect::<Vec<_>>().concat())
    }

    /// The least whole factor that shrinks this to at most `pixels`.
    pub fn factor_for(&self, pixels: usize) -> usize {
        let factor = (self.pixels().len() as f32 / pixels as f32).sqrt().ceil() as usize;
        factor.clamp(1, self.width.min(self.height))
    }

    /// The mean of each square of `factor` pixels a side.
    pub fn shrunk(&self, factor: usize) -> Cow<'_, Self> {
        if factor == 1 {
            return Cow::Borrowed(self);
        }
        let (width, height) = (self.width / factor, self.height / factor);
        let (mut bytes, share) = (Vec::with_capacity(3 * width * height), (factor as f32).powi(-2));
        for y in 0..height {
            let mut sums = vec![0_u32; 3 * self.width];
            for row in y * factor..(y + 1) * factor {
                let levels = self.row(row).as_flattened();
                sums.iter_mut().zip(levels).for_each(|(sum, &level)| *sum += u32::from(level));
            }
            for square in sums.as_chunks::<3>().0.chunks_exact(factor) {
                let total = |channel| square.iter().map(|sum: &[u32; 3]| sum[channel]).sum::<u32>();
                bytes.extend(
                    [0, 1, 2].map(|channel: usize| (total(channel) as f32 * share + 0.5) as u8),
                );
            }
        }
        Cow::Owned(Self::new(width, height, bytes))
    }

    /// What lies within `corners`, as a rectangle.
    pub fn straightened(&self, corners: &Corners, width: usize, height: usize) -> Self {
        let project = corners.projection();
        let mut bytes = Vec::with_capacity(3 * width * height);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x as f32, y as f32))) {
            let [x, y] = project([(x + 0.5) / width as f32, (y + 0.5) / height as f32]);
            let mut colour = [0.5; 3];
            for (at, share) in neighbours(x, y, self.width, self.height) {
                let pixel = self.pixels()[at];
                (0..3).for_each(|channel| colour[channel] += share * f32::from(pixel[channel]));
            }
            bytes.extend(colour.map(|level| level as u8));
        }
        Self::new(width, height, bytes)
    }
}

/// The four pixels around a point, and their shares in it. The picture's rim goes on for ever.
#[inline]
pub fn neighbours(x: f32, y: f32, width: usize, height: usize) -> [(usize, f32); 4] {
    let around = |place: f32, length: usize| {
        let place = (place - 0.5).clamp(0.0, (length - 1) as f32);
        let before = place as u32;
        (before as usize, (before as usize + 1).min(length - 1), place - before as f32)
    };
    let ((left, right, across), (top, bottom, down)) = (around(x, width), around(y, height));
    [
        (top * width + left, (1.0 - across) * (1.0 - down)),
        (top * width + right, across * (1.0 - down)),
        (bottom * width + left, (1.0 - across) * down),
        (bottom * width + right, across * down),
    ]
}
