//! `puzzle compare --batch`: the means over a file of boards, by the length of their solutions.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use parlour_base::records::Rows;
use parlour_tiles::batch::{board, schema};
use parlour_tiles::{Error, Solver, Study, StudyRow};

use super::table::{self, Format, Row};
use super::{Arguments, names};
use crate::common::batch::{Tally, with_columns};
use crate::common::input::Input;
use crate::common::{Exit, Terminal, interrupt, output, progress, quantity};
use crate::puzzle::request::Request;
use crate::puzzle::solve;

/// The table has no place for a bad record's fault, so the first few are told one by one.
const MAX_FAULTS_TOLD: u64 = 10;

/// The searches run one at a time, so that none slows another or takes its memory.
pub fn run(file: &Path, arguments: &Arguments, request: &Request) -> Result<Exit> {
    let schema = with_columns(schema(&request.reader), &arguments.column)?;
    let Input { name, reader, .. } = Input::open(file)?;
    let (mut rows, mut study) = (Rows::new(reader, schema), Study::new(arguments.methods()));
    let (solver, watcher, tally) = (Solver::new(), Terminal::start(), Tally::default());
    let (mut done, mut faults) = (0, 0);
    while let Some(row) = rows.next().transpose().with_context(|| format!("can't read {name}"))? {
        rows.take_notes().iter().for_each(output::note);
        let added = board(&request.reader, &rows.read(&row)).and_then(|(board, goal)| {
            study.add(&solver, &board, &request.options_for(goal), &watcher)
        });
        if interrupt::raised() {
            break;
        }
        if let Err(error) = &added {
            if done == 0 && matches!(error, Error::Options(_)) {
                return Err(error.clone().into());
            }
            faults += 1;
            if faults <= MAX_FAULTS_TOLD {
                output::warning(format_args!("line {}: {error}", row.line()));
            }
        }
        tally.count(row.line(), added.map_or(Exit::Invalid, solve::exit));
        done += 1;
        progress::show_in_background(None, || format!("{done} done"));
    }
    rows.take_notes().iter().for_each(output::note);
    let results = study.rows();
    table::print(&results, arguments.format)?;
    remark(&study, &results, arguments.format);
    match &arguments.output {
        Some(path) if results.iter().any(|row| row.length > Some(0)) => {
            output::save(path, study.svg().as_bytes())?
        }
        Some(_) => output::warning("no plot was drawn, since no board has a known length above 0"),
        None => {}
    }
    Ok(tally.conclude(done))
}

fn remark(study: &Study, rows: &[StudyRow], format: Format) {
    if format == Format::Text && rows.iter().any(|row| row.limited > 0) {
        output::note(
            "a mean after >= counts the limited searches with the work done when they were stopped",
        );
    }
    if study.unsolvable() > 0 {
        let boards = quantity::counted(study.unsolvable() as usize, "board");
        output::note(format_args!("{boards} had no solution, and so no search"));
    }
}

impl Row for StudyRow {
    const HEADINGS: &[&str] = &[
        "Length",
        "Algorithm",
        "Heuristic",
        "Boards",
        "Limited",
        "Generated",
        "Expanded",
        "Branching",
        "Found",
        "Time",
    ];
    const NAMES: Range<usize> = 1..3;
    const FIELDS: &str = "length algorithm heuristic weight boards limited nodes expanded branching_factor found seconds";

    fn cells(&self) -> Vec<String> {
        let at_least = if self.limited > 0 { ">= " } else { "" };
        let mean = |nodes: f64| {
            let tenths = (nodes * 10.0).round() as u64;
            format!("{at_least}{}.{}", quantity::grouped(tenths / 10), tenths % 10)
        };
        let [algorithm, heuristic] = names(self.algorithm, self.heuristic, self.weight);
        vec![
            self.length.map_or("?".into(), |length| length.to_string()),
            algorithm,
            heuristic,
            quantity::grouped(self.boards),
            quantity::grouped(self.limited),
            mean(self.nodes),
            mean(self.expanded),
            self.branching_factor.map_or("-".into(), |factor| format!("{at_least}{factor:.2}")),
            self.found.map_or("-".into(), |length| format!("{length:.1}")),
            quantity::duration(self.seconds),
        ]
    }
}
