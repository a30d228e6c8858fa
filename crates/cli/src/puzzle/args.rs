//! The commands, and the flags that several of them take.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use parlour_tiles::{Algorithm, Heuristic, Metric, Notation, Size};

use super::{batch, check, compare, render, scramble, solve, tables};
use crate::common::choice::choice;

const EXAMPLES: &str = "\
Examples:
  puzzle 2 3 0 4 1 6 7 8 5 9 10 12 13 14 11 15    every board of a shortest solution
  puzzle 1 2 3/4 5 6/7 0 8 --format moves         just the moves: L
  puzzle 1 8 7/4 3 2/6 5 0 --goal snail           another goal
  puzzle $(puzzle scramble --size 6x6) --fast     a short solution for a big board
  puzzle batch boards.txt --format csv            a board a line, on every core

Exit codes: 0 solved, 1 no solution, 2 bad input, 3 stopped by a limit or Ctrl-C";

/// Solves sliding-tile puzzles of any size: with the fewest moves where that can be proved, and
/// with few elsewhere.
#[derive(Parser)]
#[command(name = "puzzle", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
#[group(skip)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: solve::Arguments,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve a file of boards: lines, CSV or JSON Lines
    Batch(batch::Arguments),
    /// Make random solvable boards
    Scramble(scramble::Arguments),
    /// Say whether a board is solvable, and whether given moves solve it
    Check(check::Arguments),
    /// Run the algorithms and heuristics side by side
    Compare(compare::Arguments),
    /// Draw a solution as an SVG or an animated GIF
    Render(render::Arguments),
    /// Manage the cached pattern tables
    Tables(tables::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(puzzle completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct BoardSource {
    /// The tiles row by row, 0 for the blank. Split rows with / unless the board is square
    #[arg(allow_negative_numbers = true)]
    pub board: Vec<String>,
    /// Read the board from a file, or from standard input for -
    #[arg(long, short, value_name = "FILE", conflicts_with = "board")]
    pub input: Option<PathBuf>,
}

#[derive(Args)]
pub struct Rules {
    /// Columns by rows, as in 4x3
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// blank-last, blank-first, snail, or a board
    #[arg(long, default_value = "blank-last")]
    pub goal: String,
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
