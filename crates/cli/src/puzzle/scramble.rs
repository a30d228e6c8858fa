//! `puzzle scramble`: random solvable boards.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use anyhow::Result;
use parlour_tiles::{Board, Mixing, Scrambler, Solver};

use super::args::{Rules, Search, Writing};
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
  puzzle scramble --count 100 --seed 7      the same 100 boards every time
  puzzle scramble --count 100 --unique      100 different boards
  puzzle scramble --format moves            the moves that mix a solved puzzle";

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
    /// Give no board twice
    #[arg(long)]
    unique: bool,
    /// Gives the same boards on every platform and in every version
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: Rules,
    /// How to print each board: its tiles, or the moves that take the goal to it
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Line,
    Grid,
    Moves,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let request = Request::new(&arguments.rules, &Search::default(), &arguments.limits)?;
    let size = request.reader.size();
    let options = request.options(size)?;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let (solver, watcher) = (Solver::new(), Terminal::start());
    let mixing = arguments.distance.map(Mixing::Distance).or(arguments.steps.map(Mixing::Steps));
    let mut series = Scrambler::new(size, &options.goal, seed)?.series(mixing.unwrap_or_default());
    if arguments.unique {
        series = series.unique(arguments.count, &options, &watcher)?;
    }
    let goal = options.goal.board(size)?;
    let is_slow = arguments.distance.is_some() || arguments.format == Format::Moves;
    let group = if is_slow { 1 } else { GROUP_CELLS.div_ceil(size.cells()) };
    let mut text = Vec::new();
    for made in 1..=arguments.count {
        let board =
            if interrupt::raised() { None } else { series.draw(&solver, &options, &watcher)? };
        let Some(board) = board else {
            output::print(|out| out.write_all(&text))?;
            output::note(format_args!("stopped before board {made} was found{}", cure(arguments)));
            return Ok(Exit::Limit);
        };
        match arguments.format {
            Format::Line => write_line(&mut text, &board)?,
            Format::Grid => {
                text.extend((made > 1).then_some(b'\n'));
                text::write_grid(&mut text, &board, "\n")?;
            }
            Format::Moves => {
                let Some(moves) = series.moves_to(&board, &solver, &options, &watcher)? else {
                    output::note(format_args!(
                        "stopped before the moves to board {made} were found"
                    ));
                    return Ok(Exit::Limit);
                };
                output::print_line(arguments.writing.notation.display(
                    &goal,
                    &moves,
                    options.metric,
                )?)?;
            }
        }
        if made % group as u64 == 0 || made == arguments.count {
            output::print(|out| out.write_all(&text))?;
            text.clear();
        }
    }
    Ok(Exit::Yes)
}

fn cure(arguments: &Arguments) -> &'static str {
    match arguments {
        Arguments { distance: Some(_), .. } => {
            ": the farthest boards are rare, so lower --distance or raise --time-limit"
        }
        Arguments { unique: true, .. } if !interrupt::raised() => {
            ": there may not be enough, so lower --count or raise --time-limit"
        }
        _ => "",
    }
}

fn write_line(out: &mut Vec<u8>, board: &Board) -> io::Result<()> {
    // Only a square board reads back without marks between its rows.
    if board.size().width() == board.size().height() {
        writeln!(out, "{}", board.to_string().replace('/', " ").trim_end())
    } else {
        writeln!(out, "{board}")
    }
}
