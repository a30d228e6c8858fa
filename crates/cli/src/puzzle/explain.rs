//! `puzzle explain`: each heuristic's working, and the first steps of A*.

use std::path::PathBuf;

use anyhow::Result;
use parlour_tiles::Solver;
use parlour_tiles::explain::{Ending, Explanation};

use super::args::{BoardSource, Method, Report, Rules, Search, svg_path};
use super::request::Request;
use crate::common::{Exit, Limits, Terminal, interrupt, output};

const EXAMPLES: &str = "\
Examples:
  puzzle explain 4 1 3/7 2 6/0 5 8
  puzzle explain 8 6 7/2 5 4/3 0 1 --heuristic linear-conflict --steps 5
  puzzle explain 4 1 3/7 2 6/0 5 8 --heuristic misplaced --output tree.svg
  puzzle explain 4 1 3/7 2 6/0 5 8 --algorithm greedy --format json

The search is A* with manhattan, unless you choose another. It can't be idastar.
Exit codes: 0 explained, 1 no solution, 2 bad input, 3 a limit cut the steps short";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    source: BoardSource,
    /// The most steps to show and to draw
    #[arg(long, value_name = "N", default_value_t = Explanation::DEFAULT_STEPS)]
    steps: usize,
    /// Also draw the search tree, with the solution's path marked
    #[arg(long, short, value_name = "TREE.svg", value_parser = svg_path())]
    output: Option<PathBuf>,
    /// How to print the explanation
    #[arg(long, short, value_enum, default_value_t)]
    format: Report,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let result = explain(arguments);
    if arguments.format == Report::Json { output::with_invalid_record(result) } else { result }
}

fn explain(arguments: &Arguments) -> Result<Exit> {
    let search = Search { method: arguments.method, ..Search::default() };
    let request = Request::new(&arguments.rules, &search, &arguments.limits)?;
    let (board, options) = request.read(&arguments.source)?;
    let explanation =
        Solver::new().explain(&board, arguments.steps, &options, &Terminal::start())?;
    if let Some(path) =
        arguments.output.as_ref().filter(|_| explanation.status != Ending::Unsolvable)
    {
        output::save(path, explanation.svg().as_bytes())?;
    }
    match arguments.format {
        Report::Text => output::print_line(&explanation)?,
        Report::Json => output::print_json(&explanation)?,
    }
    explanation.note.iter().for_each(output::note);
    Ok(match explanation.status {
        Ending::Unsolvable => Exit::No,
        Ending::Solved | Ending::Unfinished if !interrupt::raised() => Exit::Yes,
        _ => Exit::Limit,
    })
}
