//! Marking a class's answers.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use parlour_base::records::{EXCEL_MARK, write_row_with};
use parlour_numbers::batch::{Pupil, Register};
use parlour_numbers::{Check, Marks, Number, Verdict, mark};
use serde::Serialize;

use super::arguments::{Mark, MarkFormat};
use super::deck::read_hands;
use super::hand::{explained, note_bound, verdict};
use crate::common::input::Input;
use crate::common::{Exit, output};

pub fn run(arguments: &Mark) -> Result<Exit> {
    let are_both_piped = [&arguments.file, &arguments.hands] == [Path::new("-"); 2];
    ensure!(!are_both_piped, "only one of the answers and the hands can be standard input");
    let (hands, options) = (read_hands(&arguments.hands)?, arguments.game.options());
    // A hand that doesn't fit the rules is refused before anything is printed.
    mark(&hands, &[""], &options).map_err(explained)?;
    let Input { name, reader, .. } = Input::open(&arguments.file)?;
    let unreadable = || format!("can't read {name}");
    let mut register = Register::new(reader, &hands).with_context(unreadable)?;
    let names = register.detail_names();
    let has_semicolons = register.has_semicolons();
    let print_row =
        |cells: Vec<String>| output::print(|out| write_row_with(out, &cells, has_semicolons));
    if arguments.format == MarkFormat::Csv {
        output::print(|out| out.write_all(EXCEL_MARK))?;
        print_row(heading(&names, hands.len()))?;
    }
    let (mut pupils, mut is_invalid, mut is_unsettled, mut has_bare_target) =
        (0, false, false, false);
    let mut bound = None;
    loop {
        let pupil = register.next().transpose().with_context(unreadable)?;
        register.take_notes().iter().for_each(output::note);
        let Some(pupil) = pupil else { break };
        let marks = pupil.fault.is_none().then(|| mark(&hands, &pupil.answers, &options));
        let marks = marks.transpose()?;
        match arguments.format {
            MarkFormat::Text => output::print(|out| write_text(&pupil, marks.as_ref(), out))?,
            MarkFormat::Csv => print_row(row(&pupil, marks.as_ref()))?,
            MarkFormat::Json => {
                arguments.json.print(&Record::new(&names, &pupil, marks.as_ref()))?
            }
        }
        if let Some(fault) = &pupil.fault {
            output::error(format!("line {} is not marked: {fault}", pupil.line));
            is_invalid = true;
        }
        for check in marks.iter().flat_map(|marks| &marks.questions) {
            is_unsettled |= check.status == Verdict::Limit;
            has_bare_target |= is_bare_target(check);
            bound = bound.or_else(|| check.bound.clone());
        }
        pupils += 1;
    }
    note_bound(bound.as_ref());
    if pupils == 0 {
        output::note(format!("{name} has a header, but no pupils"));
    }
    if has_bare_target {
        output::note(
            "an answer is only the target. A spreadsheet works out a cell that starts with =, so \
             type answers without it",
        );
    }
    Ok(match (is_invalid, is_unsettled) {
        (true, _) => Exit::Invalid,
        (_, true) => Exit::Limit,
        _ => Exit::Yes,
    })
}

fn is_bare_target(check: &Check) -> bool {
    let number = check.answer.as_ref().filter(|answer| !answer.contains('/'));
    let number = number.and_then(|answer| answer.parse::<Number>().ok());
    check.status == Verdict::Wrong && number.as_ref() == Some(&check.target)
}

fn write_text(pupil: &Pupil, marks: Option<&Marks>, out: &mut dyn Write) -> io::Result<()> {
    let details = pupil.details.iter().filter(|detail| !detail.is_empty());
    let name = match details.map(String::as_str).collect::<Vec<_>>().join(", ") {
        name if name.is_empty() => format!("Line {}", pupil.line),
        name => name.replace(char::is_control, " "),
    };
    let Some(Marks { total, questions, .. }) = marks else {
        return writeln!(out, "{name}: not marked");
    };
    writeln!(out, "{name}: {total} of {}", questions.len())?;
    let mut faults = questions.iter().zip(1..).filter(|(check, _)| check.status != Verdict::Right);
    faults.try_for_each(|(check, number)| writeln!(out, "  {number}. {}", verdict(check)))
}

fn heading(names: &[String], questions: usize) -> Vec<String> {
    let columns = |number| ["answer", "status", "reason"].map(|field| format!("Q{number} {field}"));
    let mut ours = vec!["total".into()];
    ours.extend((1..=questions).flat_map(columns).chain(["error".into()]));
    let distinct =
        |name: &String| if ours.contains(name) { format!("input_{name}") } else { name.clone() };
    [names.iter().map(distinct).collect(), ours].concat()
}

fn row(pupil: &Pupil, marks: Option<&Marks>) -> Vec<String> {
    let mut cells = pupil.details.clone();
    cells.push(marks.map(|marks| marks.total.to_string()).unwrap_or_default());
    for (place, answer) in pupil.answers.iter().enumerate() {
        let check = marks.map(|marks| &marks.questions[place]);
        let status = check.map_or("invalid".into(), |check| check.status.to_string());
        let reason = check.and_then(|check| check.reason.clone()).unwrap_or_default();
        cells.extend([answer.clone(), status, reason]);
    }
    cells.push(pupil.fault.clone().unwrap_or_default());
    cells
}

#[derive(Serialize)]
#[serde(untagged)]
enum Record<'a> {
    Marked {
        input: IndexMap<&'a String, &'a String>,
        #[serde(flatten)]
        marks: &'a Marks,
    },
    Invalid {
        input: IndexMap<&'a String, &'a String>,
        status: &'static str,
        line: u64,
        error: &'a Option<String>,
    },
}

impl<'a> Record<'a> {
    fn new(names: &'a [String], pupil: &'a Pupil, marks: Option<&'a Marks>) -> Self {
        let input = names.iter().zip(&pupil.details).collect();
        match marks {
            Some(marks) => Self::Marked { input, marks },
            None => {
                Self::Invalid { input, status: "invalid", line: pupil.line, error: &pupil.fault }
            }
        }
    }
}
