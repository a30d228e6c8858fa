//! A board from a screenshot or a photo.

use parlour_vision::{Hints, Pixels, Region};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::arguments::{self, Object, optional};
use crate::error::{Error, Result};

/// A reading's record, its warning, and what to say if its board has no solution.
type Read<'py> = (Object<'py>, Option<String>, Option<String>);

#[pyfunction]
#[pyo3(signature = (picture, solved, size, crop, corners, /))]
pub fn read_picture<'py>(
    picture: &[u8],
    solved: Option<&[u8]>,
    size: &Object<'py>,
    crop: Option<&str>,
    corners: Option<&str>,
) -> Result<Read<'py>> {
    let py = size.py();
    let size = optional(size, arguments::size)?;
    let reading = py.detach(|| {
        let region = match (crop, corners) {
            (Some(_), Some(_)) => Err(Error::value("give crop or corners, not both"))?,
            (Some(crop), None) => Region::crop(crop)?,
            (None, Some(corners)) => Region::Corners(corners.parse()?),
            (None, None) => Region::Whole,
        };
        let pixels = Pixels::decode(picture)?;
        let solved = solved.map(Pixels::decode).transpose();
        let solved = solved.map_err(|error| Error::value(format!("solved: {error}")))?;
        let mut hints = Hints::default();
        hints.size = size.map(|size| (size.width(), size.height()));
        hints.region = region;
        hints.solved = solved.as_ref();
        Result::Ok(parlour_vision::read_picture(&pixels, &hints)?)
    })?;
    Ok((pythonize(py, &reading)?, reading.warning(), reading.swap_advice()))
}
