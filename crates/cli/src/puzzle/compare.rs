//! `puzzle compare`: the algorithms and heuristics side by side.

use std::io::{self, Write};

use anyhow::Result;
use parlour_tiles::{Comparison, Solver, Status};

use super::args::{BoardSource, Method, Report, Rules, Search};
use super::request::Request;
use crate::common::{Exit, Limits, Terminal, interrupt, output, quantity};

const HEADINGS: [&str; 7] =
    ["Algorithm", "Heuristic", "Length", "Generated", "Expanded", "Memory", "Time"];
/// The columns of words, which align left.
const NAME_COLUMNS: usize = 2;

const EXAMPLES: &str = "\
Examples:
  puzzle compare 8 6 7/2 5 4/3 0 1
  puzzle compare $(puzzle scramble) --algorithm idastar --time-limit 20

Each search has 5 seconds, or --time-limit.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    source: BoardSource,
    #[command(flatten)]
    rules: Rules,
    /// A table, or a JSON record for each row
    #[arg(long, short, value_enum, default_value_t)]
    format: Report,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let result = compare(arguments);
    if arguments.format == Report::Json { output::with_invalid_record(result) } else { result }
}

fn compare(arguments: &Arguments) -> Result<Exit> {
    let search = Search { method: arguments.method, ..Search::default() };
    let request = Request::new(&arguments.rules, &search, &arguments.limits)?;
    let (board, options) = request.read(&arguments.source)?;
    let rows = Solver::new().compare(&board, &options, &Terminal::start())?;
    let unsolvable = rows.iter().find(|row| row.status == Status::Unsolvable);
    match arguments.format {
        Report::Json => rows.iter().try_for_each(output::print_json)?,
        Report::Text if unsolvable.is_some() => output::print_line("no solution")?,
        Report::Text => output::print(|out| write_table(out, &rows))?,
    }
    if let Some(row) = unsolvable {
        row.note.iter().for_each(output::note);
        return Ok(Exit::No);
    }
    if arguments.format == Report::Text && rows.iter().any(|row| row.status == Status::Limit) {
        output::note("a length after >= is the bound that a search had proved when it was stopped");
    }
    let is_solved = rows.iter().any(|row| row.status == Status::Solved);
    Ok(if is_solved && !interrupt::raised() { Exit::Yes } else { Exit::Limit })
}

fn cells(row: &Comparison) -> [String; HEADINGS.len()] {
    let bound = || format!(">= {}", row.lower_bound.unwrap_or(0));
    [
        row.algorithm.to_string(),
        row.heuristic.to_string(),
        row.length.map_or_else(bound, |length| length.to_string()),
        quantity::grouped(row.nodes),
        quantity::grouped(row.expanded),
        quantity::bytes(row.peak_bytes),
        quantity::duration(row.seconds),
    ]
}

fn write_table(out: &mut dyn Write, rows: &[Comparison]) -> io::Result<()> {
    let lines: Vec<_> =
        [HEADINGS.map(String::from)].into_iter().chain(rows.iter().map(cells)).collect();
    for line in &lines {
        let padded = line.iter().enumerate().map(|(column, cell)| {
            let width = lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
            if column < NAME_COLUMNS {
                format!("{cell:<width$}")
            } else {
                format!("{cell:>width$}")
            }
        });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  "))?;
    }
    Ok(())
}
