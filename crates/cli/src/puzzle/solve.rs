//! Solving one board: the call without a command.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use parlour_tiles::{Board, Metric, Notation, Options, Solution, Solver, Status};

use super::args::{BoardSource, Rules, Search, Writing};
use super::request::Request;
use super::text;
use crate::common::{Exit, Limits, Terminal, output, quantity};

/// Past this many cells, a board for each move would fill many screens.
const MAX_PATH_CELLS: usize = 25;
/// Up to this many cells users expect a shortest solution, so only the lack of one is remarked on.
const USUALLY_OPTIMAL_CELLS: usize = 16;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: BoardSource,
    #[command(flatten)]
    rules: Rules,
    /// How to print the solution [default: path up to 25 cells, moves beyond]
    #[arg(long, short)]
    format: Option<Format>,
    #[command(flatten)]
    writing: Writing,
    /// Print every shortest solution
    #[arg(long)]
    all: bool,
    /// Also give every move that starts a shortest solution
    #[arg(long)]
    first_moves: bool,
    /// Solve nothing, and say roughly what a proof would take
    #[arg(long, conflicts_with_all = ["all", "first_moves"], help_heading = "Search")]
    estimate: bool,
    #[command(flatten)]
    search: Search,
    /// Save an optimal search's progress in this file, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Path,
    Moves,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let result = solve(arguments);
    if arguments.format == Some(Format::Json) {
        output::with_invalid_record(result)
    } else {
        result
    }
}

fn solve(arguments: &Arguments) -> Result<Exit> {
    let request = Request::new(&arguments.rules, &arguments.search, &arguments.limits)?;
    let (board, mut options) = request.read(&arguments.source)?;
    options.checkpoint.clone_from(&arguments.checkpoint);
    options.first_moves = arguments.first_moves;
    if arguments.estimate {
        return super::estimate::run(&board, &options, arguments.format == Some(Format::Json));
    }
    let usual = if board.size().cells() <= MAX_PATH_CELLS { Format::Path } else { Format::Moves };
    let printer = Printer {
        format: arguments.format.unwrap_or(usual),
        notation: arguments.writing.notation,
        metric: options.metric,
    };
    if arguments.all {
        return solve_all(&board, &options, &printer);
    }
    let solution = Solver::new().solve(&board, &options, &Terminal::start())?;
    printer.print(&solution)?;
    printer.print_first_moves(&solution)?;
    if printer.format != Format::Json || solution.status != Status::Solved {
        remark(&solution);
    }
    Ok(exit(solution.status))
}

fn solve_all(board: &Board, options: &Options, printer: &Printer) -> Result<Exit> {
    let (mut printed, mut count) = (Ok(()), 0);
    let summary = Solver::new().all_solutions(board, options, &Terminal::start(), |solution| {
        printed = printer.print(solution);
        count += 1;
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    printed?;
    if let Some(length) = summary.length.filter(|_| summary.status == Status::Solved) {
        printer.print_first_moves(&summary)?;
        let (solutions, moves) =
            (quantity::counted(count, "solution"), quantity::counted(length, "move"));
        output::note(format_args!("{solutions} of {moves}"));
    } else {
        printer.print(&summary)?;
        remark(&summary);
    }
    Ok(exit(summary.status))
}

pub fn exit(status: Status) -> Exit {
    match status {
        Status::Solved => Exit::Yes,
        Status::Unsolvable => Exit::No,
        _ => Exit::Limit,
    }
}

/// Says on standard error why there is no solution, or how good this one is.
pub fn remark(solution: &Solution) {
    if let Some((length, bound)) = solution.length.zip(solution.lower_bound) {
        let (moves, bound) = (quantity::counted(length, "move"), quantity::grouped(bound as u64));
        if !solution.optimal {
            output::note(format_args!("{moves}, not proved optimal; the lower bound is {bound}"));
        } else if solution.board.size().cells() > USUALLY_OPTIMAL_CELLS {
            output::note(format_args!("{moves}, proved optimal"));
        }
    }
    if let Some(note) = &solution.note {
        output::note(note);
    }
}

struct Printer {
    format: Format,
    notation: Notation,
    metric: Metric,
}

impl Printer {
    /// A last line of text. In JSON they are part of the record.
    fn print_first_moves(&self, solution: &Solution) -> Result<()> {
        let wanted = solution.first_moves.as_ref().filter(|_| self.format != Format::Json);
        let Some(first_moves) = wanted else { return Ok(()) };
        let write = |&step| self.notation.write(&solution.board, &[step], self.metric);
        let written = first_moves.iter().map(write).collect::<Result<Vec<_>, _>>()?;
        let list = if written.is_empty() { "none".into() } else { written.join(" ") };
        output::print_line(format_args!("First moves: {list}"))
    }

    fn print(&self, solution: &Solution) -> Result<()> {
        let Self { format, notation, metric } = *self;
        let board = &solution.board;
        match (format, &solution.moves) {
            (Format::Json, _) => output::print_json(solution),
            (Format::Path, Some(moves)) => {
                output::print(|out| text::write_path(out, board, moves, metric))
            }
            (Format::Moves, Some(moves)) => {
                output::print_line(notation.display(board, moves, metric)?)
            }
            (_, None) if solution.status == Status::Unsolvable => output::print_line("no solution"),
            (_, None) => Ok(()),
        }
    }
}
