//! A board from a picture, which the browser has decoded.

use parlour_vision::{Cell, Corners, Hints, Pixels, Region, read_picture};
use parlour_wasm::{Result, record};
use serde_json::json;
use wasm_bindgen::prelude::*;

fn main() {}

/// Pixels in the module's own memory.
#[wasm_bindgen]
pub struct Photo(Pixels);

#[wasm_bindgen]
impl Photo {
    /// Takes a canvas's bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        Ok(Self(Pixels::from_rgba(width, height, rgba)?))
    }

    /// Reads the board. `size` is empty, or else its columns and rows.
    pub fn read(
        &self,
        corners: Option<String>,
        size: &[u8],
        solved: Option<Self>,
    ) -> Result<String> {
        let mut hints = Hints::default();
        if let Some(corners) = corners {
            hints.region = Region::Corners(corners.parse()?);
        }
        if let &[width, height] = size {
            hints.size = Some((width.into(), height.into()));
        }
        hints.solved = solved.as_ref().map(|solved| &solved.0);
        let reading = read_picture(&self.0, &hints)?;
        Ok(record(json!({
            "width": reading.width,
            "height": reading.height,
            "kind": reading.kind,
            "corners": reading.corners,
            "tiles": reading.cells.iter().map(|cell| cell.tile).collect::<Vec<_>>(),
            "doubtful": reading.cells.iter().map(Cell::is_doubtful).collect::<Vec<_>>(),
            "goal": reading.goal,
            "doubt": reading.doubt.map(|doubt| doubt.to_string()),
            "swapAdvice": reading.swap_advice(),
        })))
    }

    /// What lies within `corners`, as an upright canvas's bytes.
    pub fn straighten(&self, corners: &str, width: u16, height: u16) -> Result<Vec<u8>> {
        Ok(self.0.board(&corners.parse::<Corners>()?, width, height)?)
    }
}
