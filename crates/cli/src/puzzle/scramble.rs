//! `puzzle scramble`: random solvable boards.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use anyhow::Result;
use parlour_tiles::{Board, Scrambler, Solver};

use super::args::{Rules, Search};
use super::request::Request;
use super::text;
use crate::common::{Exit, Limits, Terminal, interrupt, output};

/// Boards are printed in groups of about this many cells.
const GROUP_CELLS: usize = 1 << 14;

const EXAMPLES: &str = "\
Examples:
  puzzle scramble                           any solvable 4x4, all equally likely
  puzzle $(puzzle scramble 40)              solve a board 40 random steps from the goal
  puzzle scramble --size 3x3 --distance 31  one of the hardest 3x3 boards
  puzzle scramble --count 100 --seed 7      the same 100 boards every time";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Walk the blank this many random steps from the goal [default: draw from all boards]
    steps: Option<usize>,
    /// The exact length of a shortest solution, for up to 16 cells
    #[arg(long, value_name = "D", conflicts_with = "steps")]
    distance: Option<usize>,
    /// How many boards to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Gives the same boards on every platform and in every version
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: Rules,
    /// How to print each board
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Line,
    Grid,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let request = Request::new(&arguments.rules, &Search::default(), &arguments.limits)?;
    let size = request.reader.size();
    let options = request.options(size)?;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut scrambler = Scrambler::new(size, &options.goal, seed)?;
    let (solver, watcher) = (Solver::new(), Terminal::start());
    let group = if arguments.distance.is_some() { 1 } else { GROUP_CELLS.div_ceil(size.cells()) };
    let mut text = Vec::new();
    for made in 1..=arguments.count {
        let board = match (arguments.distance, arguments.steps) {
            _ if interrupt::raised() => None,
            (Some(distance), _) => scrambler.at_distance(distance, &solver, &options, &watcher)?,
            (None, Some(steps)) => scrambler.walk_watched(steps, &watcher)?,
            (None, None) => Some(scrambler.uniform()),
        };
        let Some(board) = board else {
            let cure = "the farthest boards are rare, so lower --distance or raise --time-limit";
            let cure = arguments.distance.map(|_| format!(": {cure}")).unwrap_or_default();
            output::print(|out| out.write_all(&text))?;
            output::note(format_args!("stopped before board {made} was found{cure}"));
            return Ok(Exit::Limit);
        };
        write_board(&mut text, &board, arguments.format, made == 1)?;
        if made % group as u64 == 0 || made == arguments.count {
            output::print(|out| out.write_all(&text))?;
            text.clear();
        }
    }
    Ok(Exit::Yes)
}

fn write_board(out: &mut Vec<u8>, board: &Board, format: Format, is_first: bool) -> io::Result<()> {
    let size = board.size();
    match format {
        // Only a square board reads back without marks between its rows.
        Format::Line if size.width() == size.height() => {
            writeln!(out, "{}", board.to_string().replace('/', " ").trim_end())
        }
        Format::Line => writeln!(out, "{board}"),
        Format::Grid => {
            if !is_first {
                writeln!(out)?;
            }
            text::write_grid(out, board, "\n")
        }
    }
}
