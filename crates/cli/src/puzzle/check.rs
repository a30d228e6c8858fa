//! `puzzle check`: is a board solvable, and do these moves solve it?

use anyhow::{Result, bail};
use parlour_tiles::{Solver, Verdict};

use super::args::{BoardSource, MoveSource, Report, Rules, Search};
use super::request::Request;
use crate::common::{Exit, Limits, Terminal, output};

const EXAMPLES: &str = "\
Examples:
  puzzle check 812043765
  puzzle check 1 2 3/4 5 6/0 7 8 --moves L2
  puzzle check 1 2 3/4 5 6/0 7 8 --moves '7 8' --notation numbers
  puzzle check 1 2 3/4 5 6/0 7 8 --moves DULL --review

Right moves are measured against a shortest solution, if one is found in 2 seconds or --time-limit.
A review takes a minute at most up to 16 cells, and 5 seconds beyond, or --time-limit.
Exit codes: 0 solvable or right, 1 unsolvable or wrong, 2 bad input";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    source: BoardSource,
    #[command(flatten)]
    moves: MoveSource,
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
    let moves = arguments.moves.read(&arguments.source)?;
    let (board, options) = request.read(&arguments.source)?;
    let (notation, watcher) = (arguments.moves.writing.notation, Terminal::start());
    let check = match (arguments.review, moves.as_deref()) {
        (true, Some(moves)) => Solver::new().review(&board, moves, notation, &options, &watcher)?,
        (true, None) => {
            bail!("--review needs the moves that were played: give --moves or --moves-file")
        }
        (false, moves) => Solver::new().check(&board, moves, notation, &options, &watcher)?,
    };
    match arguments.format {
        Report::Text => output::print_line(&check)?,
        Report::Json => output::print_json(&check)?,
    }
    Ok(if matches!(check.status, Verdict::Solvable | Verdict::Right) {
        Exit::Yes
    } else {
        Exit::No
    })
}
