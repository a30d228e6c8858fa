//! `puzzle compare`: the algorithms and heuristics side by side.

mod study;
mod table;

use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use parlour_tiles::{Algorithm, Comparison, Heuristic, Methods, Solver, Status};

use super::args::{BoardSource, Method, Rules, Search, svg_path};
use super::request::Request;
use crate::common::choice::choice;
use crate::common::{Exit, Limits, Terminal, interrupt, output, quantity};
use table::{Format, Row};

const EXAMPLES: &str = "\
Examples:
  puzzle compare 8 6 7/2 5 4/3 0 1
  puzzle compare $(puzzle scramble) --algorithm idastar --time-limit 20
  puzzle compare 8 6 7/2 5 4/3 0 1 --algorithm bfs,astar,greedy --heuristic misplaced,manhattan
  puzzle scramble --size 3x3 --count 100 | puzzle compare --batch - --output plot.svg

Each search has 5 seconds, or --time-limit.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    source: BoardSource,
    /// Give the means over a file of boards, for each length of solution. - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "input"])]
    batch: Option<PathBuf>,
    /// Also plot the batch's nodes against length, on a log scale
    #[arg(long, short, value_name = "PLOT.svg", value_parser = svg_path())]
    output: Option<PathBuf>,
    /// The batch's column of boards, by name or number
    #[arg(long, value_name = "NAME")]
    column: Vec<String>,
    #[command(flatten)]
    rules: Rules,
    /// A table, or a JSON record or a line of CSV for each row
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    /// The searches to run, split by commas
    #[arg(long, value_delimiter = ',', value_parser = choice::<Algorithm>(), help_heading = "Search")]
    algorithm: Vec<Algorithm>,
    /// The estimates that guide them, split by commas
    #[arg(long, value_delimiter = ',', value_parser = choice::<Heuristic>(), help_heading = "Search")]
    heuristic: Vec<Heuristic>,
    /// Give A* this weight
    #[arg(long, value_name = "W", allow_negative_numbers = true, help_heading = "Search")]
    weight: Option<f64>,
    #[command(flatten)]
    limits: Limits,
}

impl Arguments {
    fn methods(&self) -> Methods {
        let mut methods = Methods::default();
        (methods.algorithms, methods.heuristics) = (self.algorithm.clone(), self.heuristic.clone());
        methods
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let result = compare(arguments);
    if arguments.format == Format::Json { output::with_invalid_record(result) } else { result }
}

fn compare(arguments: &Arguments) -> Result<Exit> {
    let method = Method { weight: arguments.weight, ..Method::default() };
    let request =
        Request::new(&arguments.rules, &Search { method, ..Search::default() }, &arguments.limits)?;
    if let Some(file) = &arguments.batch {
        return study::run(file, arguments, &request);
    }
    anyhow::ensure!(
        arguments.output.is_none() && arguments.column.is_empty(),
        "--output and --column are for a file of boards: give --batch FILE"
    );
    let (board, options) = request.read(&arguments.source)?;
    let rows = Solver::new().compare_methods(
        &board,
        &arguments.methods(),
        &options,
        &Terminal::start(),
    )?;
    let unsolvable = rows.iter().find(|row| row.status == Status::Unsolvable);
    match arguments.format {
        Format::Text if unsolvable.is_some() => output::print_line("no solution")?,
        format => table::print(&rows, format)?,
    }
    if let Some(row) = unsolvable {
        row.note.iter().for_each(output::note);
        return Ok(Exit::No);
    }
    if arguments.format == Format::Text && rows.iter().any(|row| row.status == Status::Limit) {
        output::note("a length after >= is the bound that a search had proved when it was stopped");
    }
    let is_solved = rows.iter().any(|row| row.status == Status::Solved);
    Ok(if is_solved && !interrupt::raised() { Exit::Yes } else { Exit::Limit })
}

/// The cells that name a search.
fn names(algorithm: Algorithm, heuristic: Option<Heuristic>, weight: Option<f64>) -> [String; 2] {
    [
        weight.map_or(algorithm.to_string(), |weight| format!("{algorithm} x{weight}")),
        heuristic.map_or("-".into(), |heuristic| heuristic.to_string()),
    ]
}

impl Row for Comparison {
    const HEADINGS: &[&str] =
        &["Algorithm", "Heuristic", "Length", "Generated", "Expanded", "Memory", "Time"];
    const NAMES: Range<usize> = 0..2;
    const FIELDS: &str = "algorithm heuristic weight status length lower_bound nodes expanded peak_bytes seconds note";

    fn cells(&self) -> Vec<String> {
        let heuristic = (self.algorithm != Algorithm::Bfs).then_some(self.heuristic);
        let [algorithm, heuristic] = names(self.algorithm, heuristic, self.weight);
        let bound = || format!(">= {}", self.lower_bound.unwrap_or(0));
        vec![
            algorithm,
            heuristic,
            self.length.map_or_else(bound, |length| length.to_string()),
            quantity::grouped(self.nodes),
            quantity::grouped(self.expanded),
            quantity::bytes(self.peak_bytes),
            quantity::duration(self.seconds),
        ]
    }
}
