//! `puzzle check`: is a board solvable, and do these moves or boards solve it?

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use parlour_tiles::{BoardPath, Check, Solver, Verdict};

use super::args::{BoardSource, MoveSource, Report, Rules, Search};
use super::request::Request;
use crate::common::input::Input;
use crate::common::{Exit, Limits, Terminal, output};

const EXAMPLES: &str = "\
Examples:
  puzzle check 812043765
  puzzle check 1 2 3/4 5 6/0 7 8 --moves L2
  puzzle check 1 2 3/4 5 6/0 7 8 --moves '7 8' --notation numbers
  puzzle check 1 2 3/4 5 6/0 7 8 --moves DULL --review
  ./my-astar < board.txt | puzzle check --input board.txt --path -

Right moves are measured against a shortest solution, if one is found in 2 seconds or --time-limit.
A review takes a minute at most on a small puzzle, and 5 seconds on others, or --time-limit.
Exit codes: 0 solvable or right, 1 unsolvable or wrong, 2 bad input";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    source: BoardSource,
    #[command(flatten)]
    moves: MoveSource,
    /// Judge a program's output: its boards from start to goal, or `no solution`. - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "moves_file"])]
    path: Option<PathBuf>,
    /// List each move that led away from the goal with a better one, and the shortest route
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    rules: Rules,
    /// How to print the verdict
    #[arg(long, short, value_enum, default_value_t)]
    format: Report,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let result = check(arguments);
    if arguments.format == Report::Json { output::with_invalid_record(result) } else { result }
}

fn check(arguments: &Arguments) -> Result<Exit> {
    let request = Request::new(&arguments.rules, &Search::default(), &arguments.limits)?;
    let check = match &arguments.path {
        Some(file) => check_path(file, arguments, &request)?,
        None => check_moves(arguments, &request)?,
    };
    match arguments.format {
        Report::Text => output::print_line(&check)?,
        Report::Json => output::print_json(&check)?,
    }
    check.note.iter().for_each(output::note);
    Ok(if matches!(check.status, Verdict::Solvable | Verdict::Right) {
        Exit::Yes
    } else {
        Exit::No
    })
}

fn check_moves(arguments: &Arguments, request: &Request) -> Result<Check> {
    let moves = arguments.moves.read(&arguments.source)?;
    let (board, options) = request.read(&arguments.source)?;
    let (notation, watcher) = (arguments.moves.writing.notation, Terminal::start());
    Ok(match (arguments.review, moves.as_deref()) {
        (true, Some(moves)) => Solver::new().review(&board, moves, notation, &options, &watcher)?,
        (true, None) => {
            bail!("--review needs the moves that were played: give --moves, --moves-file or --path")
        }
        (false, moves) => Solver::new().check(&board, moves, notation, &options, &watcher)?,
    })
}

fn check_path(file: &Path, arguments: &Arguments, request: &Request) -> Result<Check> {
    let source = &arguments.source;
    if file == Path::new("-") && source.input.as_deref() == Some(file) {
        bail!("standard input can hold the board or the path, not both");
    }
    let has_board = source.input.is_some() || !source.board.is_empty();
    let (board, options) = has_board.then(|| request.read(source)).transpose()?.unzip();
    let input = Input::open(file)?;
    let name = input.name.clone();
    let text = input.read_all(BoardPath::MAX_TEXT)?;
    let path = request.reader.path(&text, board.as_ref()).context(name)?;
    let options = options.map_or_else(|| request.options(path.size()), Ok)?;
    let (solver, watcher) = (Solver::new(), Terminal::start());
    Ok(if arguments.review {
        solver.review_path(&path, arguments.moves.writing.notation, &options, &watcher)?
    } else {
        solver.check_path(&path, &options, &watcher)?
    })
}
