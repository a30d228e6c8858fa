//! `--estimate`: what a proof would take.

use anyhow::Result;
use parlour_tiles::{Board, Options, ProofEstimate, Solver, Status};

use super::solve;
use crate::common::{Exit, Terminal, output, quantity};

pub const COLUMNS: &str =
    "board width height status lower_bound upper_bound nodes seconds bytes note";

pub fn run(board: &Board, options: &Options, as_json: bool) -> Result<Exit> {
    let estimate = Solver::new().estimate_proof(board, options, &Terminal::start())?;
    if as_json {
        output::print_json(&estimate)?;
    } else if let Some(text) = describe(&estimate) {
        output::print_line(text)?;
    } else if estimate.status == Status::Unsolvable {
        output::print_line("no solution")?;
    }
    if let Some(note) = &estimate.note {
        output::note(note);
    }
    Ok(solve::exit(estimate.status))
}

fn describe(estimate: &ProofEstimate) -> Option<String> {
    let (least, most) = (estimate.lower_bound?, estimate.upper_bound?);
    let from = if least < most {
        format!("{} to ", quantity::grouped(least as u64))
    } else {
        String::new()
    };
    Some(format!(
        "Length: {from}{}\nNodes:  about {}\nTime:   about {}\nMemory: about {}",
        quantity::counted(most, "move"),
        quantity::rounded(estimate.nodes?),
        quantity::duration(estimate.seconds?),
        quantity::bytes(estimate.bytes?),
    ))
}
