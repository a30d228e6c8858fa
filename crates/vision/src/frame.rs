//! Where a board lies in its picture.

use std::borrow::Cow;
use std::str::FromStr;

use serde::Serialize;

use crate::Error;
use crate::raster::Raster;

/// The least width or height of a region, in pixels.
const MIN_SIDE: f32 = 16.0;
/// A straightened board needs no more pixels a side than this.
const STRAIGHT_SIDE: f32 = 800.0;

/// The `[x, y]` of four corners in pixels: top left, top right, bottom right and bottom left.
///
/// It reads from eight numbers, such as `40,32,610,50,590,600,25,580`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Corners(pub [[f32; 2]; 4]);

impl Corners {
    pub(crate) fn upright([left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> Self {
        Self([[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    /// The perspective map from the unit square to these corners (Heckbert 1989).
    pub(crate) fn projection(&self) -> impl Fn([f32; 2]) -> [f32; 2] + use<> {
        let [a, b, c, d] = self.0;
        let skew = [0, 1].map(|axis| a[axis] - b[axis] + c[axis] - d[axis]);
        let (right, bottom) = (between(c, b), between(c, d));
        let g = cross(skew, bottom) / cross(right, bottom);
        let h = cross(right, skew) / cross(right, bottom);
        let across = [0, 1].map(|axis| b[axis] * (1.0 + g) - a[axis]);
        let down = [0, 1].map(|axis| d[axis] * (1.0 + h) - a[axis]);
        move |[u, v]| [0, 1].map(|i| (a[i] + across[i] * u + down[i] * v) / (1.0 + g * u + h * v))
    }

    /// The corners of `inner`, which is given in parts of this frame's sides.
    pub(crate) fn place(&self, inner: &Self) -> Self {
        Self(inner.0.map(self.projection()))
    }

    /// Whether the centre of `other` lies within these corners, which are about upright.
    pub(crate) fn surround(&self, other: &Self) -> bool {
        let ([first, _, last, _], centre) = (self.0, other.projection()([0.5; 2]));
        (0..2).all(|axis| (first[axis]..last[axis]).contains(&centre[axis]))
    }

    pub(crate) fn check(&self, picture: &Raster) -> Result<(), Error> {
        let (width, height) = (picture.width as f32, picture.height as f32);
        // A corner may be just out of the shot.
        let is_near = |place: f32, length: f32| (-0.1..=1.1).contains(&(place / length));
        if let Some([x, y]) =
            self.0.iter().find(|&&[x, y]| !is_near(x, width) || !is_near(y, height))
        {
            return Err(Error::Region(format!(
                "the corner {x},{y} is outside the picture, which is {picture:?}"
            )));
        }
        let side = |corner: usize| between(self.0[corner % 4], self.0[(corner + 1) % 4]);
        if (0..4).any(|corner| cross(side(corner), side(corner + 1)) < MIN_SIDE * MIN_SIDE) {
            let order = "top left, top right, bottom right, bottom left";
            return Err(Error::Region(format!("the corners must go round the board: {order}")));
        }
        Ok(())
    }
}

impl FromStr for Corners {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let form = "four corners: write X,Y for each, clockwise from the top left";
        let numbers: [f32; 8] = numbers(text, form)?;
        Ok(Self([0, 2, 4, 6].map(|at| [numbers[at], numbers[at + 1]])))
    }
}

/// The part of a picture that holds the board, in the pixels of the picture turned the right way up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Region {
    /// Anywhere.
    #[default]
    Whole,
    /// Somewhere in a rectangle: its left, top, width and height.
    Crop([u32; 4]),
    /// Between these corners, in a photo that was taken at an angle.
    Corners(Corners),
}

impl Region {
    /// Reads a crop from `X,Y,W,H`.
    pub fn crop(text: &str) -> Result<Self, Error> {
        numbers(text, "a crop: write X,Y,W,H in whole pixels, as in 40,120,600,600").map(Self::Crop)
    }

    /// This part of `picture` as an upright rectangle, and where that lies.
    pub(crate) fn view(self, picture: &Raster) -> Result<(Cow<'_, Raster>, Corners), Error> {
        match self {
            Self::Whole => {
                let end = [picture.width as f32, picture.height as f32];
                Ok((Cow::Borrowed(picture), Corners::upright([0.0; 2], end)))
            }
            Self::Crop(crop) => {
                let [x, y, width, height] = crop.map(|number| number as f32);
                let end = [x + width, y + height];
                let fault = if end[0] > picture.width as f32 || end[1] > picture.height as f32 {
                    format!("reaches outside the picture, which is {picture:?}")
                } else if width.min(height) < MIN_SIDE {
                    format!("must be at least {MIN_SIDE} pixels wide and high")
                } else {
                    let view =
                        picture.cropped(x as usize, y as usize, width as usize, height as usize);
                    return Ok((Cow::Owned(view), Corners::upright([x, y], end)));
                };
                Err(Error::Region(format!("the crop {x},{y},{width},{height} {fault}")))
            }
            Self::Corners(corners) => {
                corners.check(picture)?;
                Ok((Cow::Owned(straighten(picture, &corners)), corners))
            }
        }
    }
}

fn straighten(picture: &Raster, corners: &Corners) -> Raster {
    let [a, b, c, d] = corners.0;
    let width = (distance(a, b) + distance(d, c)) / 2.0;
    let height = (distance(a, d) + distance(b, c)) / 2.0;
    let excess = (width.max(height) / STRAIGHT_SIDE).max(1.0);
    // Averaging first keeps fine detail and noise from aliasing.
    let factor = (excess.round() as usize).min(picture.width).min(picture.height);
    let corners = Corners(corners.0.map(|corner| corner.map(|place| place / factor as f32)));
    let [width, height] = [width, height].map(|side| (side / excess).ceil() as usize);
    picture.shrunk(factor).straightened(&corners, width, height)
}

fn numbers<T: FromStr, const N: usize>(text: &str, form: &str) -> Result<[T; N], Error> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<T>> = words.map(|word| word.parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| Error::Region(format!("{:?} is not {form}", format!("{text:.80}"))))
}

pub fn between(from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

pub fn distance(from: [f32; 2], to: [f32; 2]) -> f32 {
    between(from, to).map(|part| part * part).iter().sum::<f32>().sqrt()
}

pub fn cross(first: [f32; 2], second: [f32; 2]) -> f32 {
    first[0] * second[1] - first[1] * second[0]
}
