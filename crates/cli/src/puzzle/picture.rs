//! A board from a screenshot or a photo.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use parlour_tiles::{Board, Notation, Options, Size, Solver, Verdict};
use parlour_vision::{Corners, Doubt, Error, Hints, Pixels, Reading, Region, read_picture};
use serde_json::json;

use super::request::Request;
use crate::common::input::Input;
use crate::common::output::{self, Detailed};

/// What a picture doesn't show.
#[derive(clap::Args)]
pub struct PictureHints {
    /// The finished picture, for tiles that show pieces of it
    #[arg(long, value_name = "PICTURE", help_heading = "Pictures", requires = "input")]
    solved: Option<PathBuf>,
    /// Look for the board only in this rectangle of pixels
    #[arg(long, value_name = "X,Y,W,H", help_heading = "Pictures", requires = "input")]
    #[arg(value_parser = Region::crop)]
    crop: Option<Region>,
    /// Straighten a photo: X,Y of the board's four corners, clockwise from the top left
    #[arg(long, value_name = "X,Y,...", help_heading = "Pictures", requires = "input")]
    #[arg(conflicts_with = "crop", allow_hyphen_values = true)]
    corners: Option<Corners>,
}

impl PictureHints {
    /// Fails if any hint was given, for a board that is text.
    pub fn refuse(&self) -> Result<()> {
        ensure!(
            self.solved.is_none() && self.crop.is_none() && self.corners.is_none(),
            "--solved, --crop and --corners need --input with a PNG, JPEG or WebP picture"
        );
        Ok(())
    }

    /// The board in `input` and the options for it, unless the reading is doubtful.
    pub fn read(&self, input: Input, request: &Request) -> Result<(Board, Options)> {
        let name = input.name.clone();
        ensure!(
            self.solved.is_none() || request.rules.goal == "blank-last",
            "the solved picture is the goal: leave out --goal"
        );
        let reading = self.reading(input, request.rules.size)?;
        let (text, goal) = (reading.board(), reading.goal());
        let fitted = || {
            let request = request.with_goal(goal.as_deref())?;
            let board = request.reader.board(&text)?;
            let options = request.options(board.size())?;
            let check = Solver::new().check(&board, None, Notation::default(), &options, &())?;
            anyhow::Ok((board, options, check.status == Verdict::Unsolvable))
        };
        let fitted = fitted();
        let swap = reading.swap_advice().filter(|_| matches!(fitted, Ok((.., true))));
        let flag = goal.as_ref().map(|goal| format!(" --goal '{goal}'")).unwrap_or_default();
        let typed = format!("'{text}'{flag}");
        if let Some(warning) = reading.warning() {
            let swap = swap.map(|swap| format!(" It has no solution: {swap}.")).unwrap_or_default();
            let message = format!(
                "{name}: {warning}.{}{swap}\nCorrect this best guess, and give it in place of the \
                 picture:\n  {typed}",
                cure(&reading)
            );
            return Err(Detailed { message, fields: fields(&reading) }.into());
        }
        output::note(format_args!("the picture shows {typed}"));
        swap.into_iter().for_each(output::note);
        fitted.map(|(board, options, _)| (board, options))
    }

    fn reading(&self, input: Input, size: Option<Size>) -> Result<Reading> {
        let name = input.name.clone();
        let pixels = decode(input)?;
        let solved = self.solved.as_deref().map(open_solved).transpose()?;
        let mut hints = Hints::default();
        hints.size = size.map(|size| (size.width(), size.height()));
        hints.region = self.corners.map(Region::Corners).or(self.crop).unwrap_or_default();
        hints.solved = solved.as_ref();
        read_picture(&pixels, &hints).map_err(|error| match error {
            Error::NoPuzzle | Error::NoMatch => anyhow!(
                "{name}: {error}. If one is there, give its --size and --crop, or in a photo its \
                 --corners"
            ),
            error => anyhow!("{name}: {error}"),
        })
    }
}

fn open_solved(path: &Path) -> Result<Pixels> {
    ensure!(path != Path::new("-"), "--solved needs a file, not standard input");
    decode(Input::bytes(path)?)
}

fn decode(Input { name, length, reader }: Input) -> Result<Pixels> {
    let limit = Pixels::MAX_BYTES as u64;
    ensure!(length.is_none_or(|length| length <= limit), "{name}: {}", Error::TooLong);
    let mut bytes = Vec::new();
    let read = reader.take(limit + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("can't read {name}"))?;
    Pixels::decode(&bytes).context(name)
}

/// The flag that may settle a doubt.
fn cure(reading: &Reading) -> &'static str {
    match reading.doubt {
        Some(Doubt::Frame) => " --size and --crop may settle it.",
        Some(Doubt::SeveralBoards) => " Choose one with --crop.",
        Some(Doubt::Guess) => " Give the finished picture with --solved, if you have it.",
        _ => "",
    }
}

/// What a script needs to show a doubtful reading for correction.
fn fields(reading: &Reading) -> serde_json::Value {
    let board: Vec<u8> = reading.cells.iter().map(|cell| cell.tile).collect();
    json!({"board": board, "width": reading.width, "height": reading.height, "reading": reading})
}
