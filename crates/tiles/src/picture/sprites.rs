//! Tiles as pixels of a fixed palette.
//!
//! Index 0 is the frame. Each tone then has three ramps of `SHADES` colours, which smooth the
//! boundaries between frame and edge, edge and face, and face and number.

use std::collections::HashMap;

use super::glyphs;
use super::style::{CORNER, EDGE, FRAME, GAP, Tone};

const SHADES: usize = 16;
/// As parts of a digit's height: the pen's width, and the distance from one digit to the next.
const PEN: f32 = 0.19;
const ADVANCE: f32 = 0.9;
/// The height of a digit's stroke, as a part of the type's size.
const DIGIT_HEIGHT: f32 = 0.62;

pub(super) fn palette() -> Vec<u8> {
    let ramps = Tone::ALL.into_iter().flat_map(|tone| {
        let [face, edge, ink] = tone.colors();
        [(FRAME, edge), (edge, face), (face, ink)]
    });
    let shades = ramps.flat_map(|(from, to)| {
        (0..SHADES).flat_map(move |shade| {
            let mix = move |(from, to): (u8, u8)| {
                (usize::from(from) * (SHADES - 1 - shade) + usize::from(to) * shade) / (SHADES - 1)
            };
            from.into_iter().zip(to).map(mix)
        })
    });
    shades.map(|level| level as u8).collect()
}

/// Draws tiles of one size.
pub(super) struct Sprites {
    pitch: usize,
    /// A tile of the first tone without its number, `pitch` pixels square.
    bare: Vec<u8>,
    /// The shade of each sign's pixels, `advance` wide and `pitch` high.
    glyphs: HashMap<char, Vec<u8>>,
    advance: usize,
}

impl Sprites {
    pub fn new(pitch: usize, type_size: f32, signs: &str) -> Self {
        let scale = pitch as f32;
        let (half, edge) = (scale * (1.0 - GAP) / 2.0, scale * EDGE);
        let bare = pixels(pitch, pitch, |x, y| {
            let inside =
                |y, half_height| shade(rounded_box((x, y), (half, half_height), scale * CORNER));
            match (inside(y, half), inside(y + edge / 2.0, half - edge / 2.0)) {
                (outline, _) if usize::from(outline) < SHADES - 1 => outline,
                (_, face) => SHADES as u8 + face,
            }
        });
        let height = scale * type_size * DIGIT_HEIGHT;
        let advance = (height * ADVANCE).round() as usize;
        let glyph = |stroke: Vec<_>| {
            pixels(advance, pitch, |x, y| {
                let point = (x / height + glyphs::WIDTH / 2.0, (y + edge / 2.0) / height + 0.5);
                shade((glyphs::distance(&stroke, point) - PEN / 2.0) * height)
            })
        };
        let glyphs =
            signs.chars().filter_map(|sign| Some((sign, glyph(glyphs::stroke(sign)?)))).collect();
        Self { pitch, bare, glyphs, advance }
    }

    /// Draws a tile from the start of `canvas`, whose rows are `stride` pixels apart.
    pub fn draw(&self, canvas: &mut [u8], stride: usize, label: &str, tone: Tone) {
        let first = (tone as usize * 3 * SHADES) as u8;
        let glyphs: Vec<_> = label.chars().filter_map(|sign| self.glyphs.get(&sign)).collect();
        let left = (self.pitch - glyphs.len() * self.advance) / 2;
        for (y, (row, bare)) in
            canvas.chunks_mut(stride).zip(self.bare.chunks(self.pitch)).enumerate()
        {
            for (pixel, &bare) in row.iter_mut().zip(bare).filter(|(_, bare)| **bare > 0) {
                *pixel = first + bare;
            }
            let inks = glyphs.iter().flat_map(|glyph| &glyph[y * self.advance..][..self.advance]);
            for (pixel, &ink) in row[left..].iter_mut().zip(inks).filter(|(_, ink)| **ink > 0) {
                *pixel = first + 2 * SHADES as u8 + ink;
            }
        }
    }
}

/// Calls `paint` with the offset of each pixel's centre from the centre of them all.
fn pixels(width: usize, height: usize, paint: impl Fn(f32, f32) -> u8) -> Vec<u8> {
    let offset = |index: usize, count: usize| index as f32 + 0.5 - count as f32 / 2.0;
    let pixel = |index| paint(offset(index % width, width), offset(index / width, height));
    (0..width * height).map(pixel).collect()
}

/// How much of a pixel a shape covers, given how far outside of the shape its centre is.
fn shade(distance: f32) -> u8 {
    ((0.5 - distance).clamp(0.0, 1.0) * (SHADES - 1) as f32).round() as u8
}

/// How far `point` lies outside a box around the origin with `half` its sides.
fn rounded_box(point: (f32, f32), half: (f32, f32), radius: f32) -> f32 {
    let past = (point.0.abs() - half.0 + radius, point.1.abs() - half.1 + radius);
    past.0.max(0.0).hypot(past.1.max(0.0)) - radius
}
