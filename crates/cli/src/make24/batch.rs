//! Solving or checking a file of hands.

use anyhow::Result;
use parlour_base::records::Record;
use parlour_numbers::batch::{self as hands, schema};
use parlour_numbers::{Check, Options, Solution, Verdict, check, solve};
use serde::Serialize;

use super::arguments::Batch;
use super::hand::{exit_code, explained};
use crate::common::batch::{self, Format, Output};
use crate::common::{Exit, Terminal};

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Checked(Check),
    Solved(Solution),
    /// A cell has room for the steps as text, but not as objects.
    SolvedWithStepsAsText {
        #[serde(flatten)]
        solution: Solution,
        steps: String,
    },
}

pub fn run(arguments: &Batch) -> Result<Exit> {
    let mut options = arguments.solver.options();
    let threads = arguments.solver.limits.thread_count();
    // The limit is on the whole program, and every thread may be searching at once.
    options.memory_limit = options.memory_limit.map(|bytes| bytes / threads as u64);
    let schema = batch::with_columns(schema(), &arguments.column)?;
    let (format, numbers_as_text) = (arguments.format, arguments.numbers_as_text);
    let output = Output { format, columns: columns(&options), numbers_as_text };
    batch::run(&arguments.file, output, schema, threads, move |record, _| {
        answer(record, &options, format)
    })
}

fn columns(options: &Options) -> Vec<&'static str> {
    let has_closest = options.rules == parlour_numbers::Rules::Countdown;
    let columns = [
        ("numbers", true),
        ("target", true),
        ("status", true),
        ("expression", true),
        ("closest_value", has_closest),
        ("closest_expression", has_closest),
        ("solutions", options.all),
        ("steps", options.steps),
        ("difficulty", options.rate),
        ("answer", true),
        ("reason", true),
        ("value", true),
        ("limit", true),
    ];
    columns.into_iter().filter_map(|(name, applies)| applies.then_some(name)).collect()
}

fn answer(record: &Record, options: &Options, format: Format) -> Result<(Answer, Exit)> {
    let hand = hands::hand(record).map_err(anyhow::Error::msg)?;
    if let Some(answer) = hands::answer(record) {
        let check = check(&hand, answer, options).map_err(explained)?;
        let exit = if check.status == Verdict::Limit { Exit::Limit } else { Exit::Yes };
        return Ok((Answer::Checked(check), exit));
    }
    let watcher = Terminal::in_batch(false);
    let mut solution = solve(&hand, options, &watcher).map_err(explained)?;
    let exit = exit_code(&solution);
    let answer = match solution.steps.take_if(|_| format != Format::Json) {
        Some(steps) => {
            let steps: Vec<_> = steps.iter().map(ToString::to_string).collect();
            Answer::SolvedWithStepsAsText { solution, steps: steps.join("; ") }
        }
        None => Answer::Solved(solution),
    };
    Ok((answer, exit))
}
