//! `puzzle render`: a solution as a picture.

use std::path::PathBuf;

use anyhow::{Result, bail};
use parlour_tiles::{Picture, Solver, Status};

use super::args::{BoardSource, MoveSource, Rules, Search};
use super::request::Request;
use super::solve;
use crate::common::{Exit, Limits, Terminal, output};

const EXAMPLES: &str = "\
Examples:
  puzzle render 4 1 3/7 2 6/0 5 8 --output steps.svg
  puzzle render $(puzzle scramble) --output solution.gif
  puzzle render 812043765 --moves '' --output board.svg    the board alone";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    source: BoardSource,
    /// FILE.svg for the steps side by side, or FILE.gif for an animation
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    moves: MoveSource,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let path = &arguments.output;
    let is_gif = match path.extension().map(|kind| kind.to_ascii_lowercase()) {
        Some(kind) if kind == "gif" || kind == "svg" => kind == "gif",
        _ => bail!("can't tell what kind of picture {} is: end it in .svg or .gif", path.display()),
    };
    let request = Request::new(&arguments.rules, &arguments.search, &arguments.limits)?;
    let given = arguments.moves.read(&arguments.source)?;
    let (board, options) = request.read(&arguments.source)?;
    let moves = match given {
        Some(text) => arguments.moves.writing.notation.read_worded(
            &board,
            &text,
            options.metric,
            options.wording,
        )?,
        None => {
            let solution = Solver::new().solve(&board, &options, &Terminal::start())?;
            if solution.status == Status::Unsolvable {
                output::print_line("no solution")?;
            }
            solve::remark(&solution);
            let Some(moves) = solution.moves else { return Ok(solve::exit(solution.status)) };
            moves
        }
    };
    let picture = Picture::new(&board, &moves, &options)?;
    output::save(path, &if is_gif { picture.gif()? } else { picture.svg().into_bytes() })?;
    Ok(Exit::Yes)
}
