//! Solving one hand for a run of targets.

use anyhow::Result;
use indexmap::IndexSet;
use parlour_numbers::{Hand, Options, Status, Targets, solve_targets};

use super::arguments::{Format, Solve};
use super::hand::{exit_code, shortfall, write_text};
use crate::common::{Exit, Terminal, output};

pub fn solve(hand: &Hand, targets: Targets, options: &Options, arguments: &Solve) -> Result<Exit> {
    let format = arguments.format;
    let coverage = solve_targets(hand, targets, options, &Terminal::start())?;
    output::print(|out| {
        for result in &coverage.results {
            if format == Format::Json {
                arguments.json.write(&mut *out, result)?;
            } else if result.status == Status::Limit {
                writeln!(out, "Undecided for {}", result.target)?;
            } else {
                write_text(result, options.rules, &format!(" for {}", result.target), out)?;
            }
        }
        if format == Format::Text { writeln!(out, "{coverage}") } else { Ok(()) }
    })?;
    let notes = coverage.results.iter().flat_map(|result| {
        let cut_short = result.limit.map(|limit| shortfall(result.status, limit, options));
        cut_short.into_iter().chain(result.note.clone())
    });
    notes.collect::<IndexSet<_>>().into_iter().for_each(output::note);
    if format == Format::Json {
        output::note(&coverage);
    }
    Ok(exit_code(coverage.status))
}
