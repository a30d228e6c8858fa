//! `puzzle tables`: the pattern tables in the cache folder.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use parlour_tiles::{Solver, TableFile};

use super::args::{Report, Rules, Search};
use super::request::Request;
use crate::common::{Exit, Limits, Terminal, output, quantity};

const EXAMPLES: &str = "\
Examples:
  puzzle tables build               prepare the fastest 4x4 search ahead of time
  puzzle tables build --size 5x5 --memory-limit 2G
  puzzle tables clear --all-sizes

Searches build what they need by themselves. Tables are kept in $PARLOUR_CACHE, or else in your
cache folder. The size is 4x4 unless you give one.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    action: Action,
    #[command(flatten)]
    rules: Rules,
    /// List, verify or clear the tables of every size
    #[arg(long, conflicts_with = "size")]
    all_sizes: bool,
    /// A line, or a JSON record, for each table
    #[arg(long, short, value_enum, default_value_t)]
    format: Report,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Action {
    /// Show the cached tables
    List,
    /// Prepare all that the fastest search of this size, goal and metric uses
    Build,
    /// Read the tables in full, change nothing, and exit 1 if one is damaged
    Verify,
    /// Remove the tables
    Clear,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let Arguments { action, all_sizes, .. } = *arguments;
    let request = Request::new(&arguments.rules, &Search::default(), &arguments.limits)?;
    let size = request.reader.size();
    let chosen = (!all_sizes).then_some(size);
    let solver = Solver::new();
    let folder = solver.cache_folder().context("there is no cache folder: set PARLOUR_CACHE")?;
    let mut exit = Exit::Yes;
    let tables = match action {
        Action::List => solver.list_tables(chosen)?,
        Action::Verify => solver.verify_tables(chosen)?,
        Action::Clear => solver.clear_tables(chosen)?,
        Action::Build => {
            ensure!(!all_sizes, "tables are built for one size at a time: give --size");
            if !solver.save_tables(size, &request.options(size)?, &Terminal::start())? {
                output::note("a limit or Ctrl-C stopped the build; finished tables are kept");
                exit = Exit::Limit;
            }
            let tables = solver.list_tables(chosen)?;
            if tables.is_empty() && exit == Exit::Yes {
                output::note(format_args!(
                    "no tables were saved: {size} may have none in this metric"
                ));
            }
            tables
        }
    };
    match arguments.format {
        Report::Json => tables.iter().try_for_each(output::print_json)?,
        Report::Text => output::print(|out| write_list(out, &tables, action))?,
    }
    let scope = chosen.map(|size| format!(" for {size}")).unwrap_or_default();
    let total = quantity::bytes(tables.iter().map(|table| table.bytes).sum());
    let place = if action == Action::Clear { "removed from" } else { "in" };
    let count = quantity::counted(tables.len(), "table");
    output::note(format_args!("{count}{scope} ({total}) {place} {}", folder.display()));
    let kept = if action == Action::Clear { 0 } else { tables.len() };
    if action != Action::Build && solver.list_tables(None)?.len() > kept {
        output::note("there are tables for other sizes too: add --all-sizes");
    }
    if tables.iter().any(|table| table.damage.is_some()) {
        output::note("a damaged table is never used: it is built again when a search needs it");
        exit = Exit::No;
    }
    Ok(exit)
}

fn write_list(out: &mut dyn Write, tables: &[TableFile], action: Action) -> io::Result<()> {
    let width = tables.iter().map(|table| table.name.len()).max().unwrap_or(0);
    for table in tables {
        write!(out, "{:width$}  {:>10}", table.name, quantity::bytes(table.bytes))?;
        match &table.damage {
            Some(damage) => writeln!(out, "  damaged: it {damage}")?,
            None => writeln!(out, "{}", if action == Action::Verify { "  ok" } else { "" })?,
        }
    }
    Ok(())
}
