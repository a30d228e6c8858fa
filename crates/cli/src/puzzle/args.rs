//! The flags that several commands take.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use parlour_tiles::{Algorithm, Heuristic, Metric, Notation, Only, Size};

use super::picture::PictureHints;
use crate::common::choice::choice;

#[derive(Args)]
pub struct BoardSource {
    /// The tiles row by row, 0 for the blank. Split rows with / unless the board is square
    #[arg(allow_negative_numbers = true)]
    pub board: Vec<String>,
    /// Read the board from text, a screenshot or a photo: a file, or - for standard input
    #[arg(long, short, value_name = "FILE", conflicts_with = "board")]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub picture: PictureHints,
}

#[derive(Args, Clone)]
pub struct Rules {
    /// Columns by rows, as in 4x3
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// blank-last, blank-first, snail, or a board. Its tiles may be any labels, repeated, or ?
    #[arg(long, default_value = "blank-last")]
    pub goal: String,
    /// Place just these tiles of the goal: a list such as 1,2,3,4, or row, or fringe
    #[arg(long, value_name = "TILES")]
    pub only: Option<Only>,
    /// What counts as one move: each tile that slides, or each push of a row or column
    #[arg(long, default_value_t, value_parser = choice::<Metric>())]
    pub metric: Metric,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Method {
    /// The search to run
    #[arg(long, default_value_t, help_heading = "Search")]
    #[arg(value_parser = choice::<Algorithm>())]
    pub algorithm: Algorithm,
    /// The estimate that guides it
    #[arg(long, default_value_t, help_heading = "Search")]
    #[arg(value_parser = choice::<Heuristic>())]
    pub heuristic: Heuristic,
    /// Run weighted A*, whose solution is at most W times as long as a shortest
    #[arg(long, value_name = "W", allow_negative_numbers = true, help_heading = "Search")]
    pub weight: Option<f64>,
}

#[derive(Args, Default)]
pub struct Search {
    #[command(flatten)]
    pub method: Method,
    /// Accept only a solution that is proved shortest, however long that takes
    #[arg(long, help_heading = "Search")]
    pub optimal: bool,
    /// Take the best solution found within the time limit
    #[arg(long, conflicts_with = "optimal", help_heading = "Search")]
    pub fast: bool,
}

#[derive(Args)]
pub struct Writing {
    /// Write moves as the tile's direction, the blank's direction, or the tiles moved
    #[arg(long, default_value_t, value_parser = choice::<Notation>())]
    pub notation: Notation,
}

#[derive(Args)]
pub struct MoveSource {
    /// The moves to play, such as LURD, "R2 D3" or, in numbers, "7 8 5"
    #[arg(long)]
    pub moves: Option<String>,
    /// Read the moves from a file, or from standard input for -
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    pub moves_file: Option<PathBuf>,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Report {
    #[default]
    Text,
    Json,
}

/// Reads the name of a picture that can only be an SVG.
pub fn svg_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.extension() {
        Some(kind) if kind.eq_ignore_ascii_case("svg") => Ok(path),
        _ => Err("this picture is an SVG: end its name in .svg"),
    })
}
