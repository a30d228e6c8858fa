//! Solving or checking a file of hands.

use anyhow::{Context, Result, anyhow};
use parlour_numbers::{Check, Hand, Number, Options, Solution, Verdict, check, solve};
use serde::Serialize;

use super::arguments::Batch;
use super::hand::{exit_code, explained};
use crate::common::batch::{self, Format, Record, Schema};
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
    let schema = Schema {
        main: &["numbers", "nums", "hand", "cards", "puzzle", "puzzles"],
        fields: &["target", "answer"],
        columns: columns(&options),
    };
    let format = arguments.format;
    batch::run(&arguments.file, format, schema, threads, move |record| {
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
    let mut hand = record.text.parse::<Hand>().map_err(|error| {
        if record.plain && record.text.trim_start().starts_with(char::is_lowercase) {
            anyhow!("{error}. If the line is a header, name the hand's column `numbers`")
        } else {
            error.into()
        }
    })?;
    if let Some(target) = record.field("target").filter(|target| !target.is_empty()) {
        let target: Number = target.parse().context("the target can't be read")?;
        hand.require_one_target(Some(&target))?;
        hand = hand.with_target(target);
    }
    if let Some(answer) = record.field("answer") {
        let check = check(&hand, answer, options).map_err(explained)?;
        let exit = if check.status == Verdict::Limit { Exit::Limit } else { Exit::Yes };
        return Ok((Answer::Checked(check), exit));
    }
    let watcher = Terminal::in_batch(false);
    let mut solution = solve(&hand, options, &watcher).map_err(explained)?;
    let exit = exit_code(&solution);
    let answer = match solution.steps.take_if(|_| format == Format::Csv) {
        Some(steps) => {
            let steps: Vec<_> = steps.iter().map(ToString::to_string).collect();
            Answer::SolvedWithStepsAsText { solution, steps: steps.join("; ") }
        }
        None => Answer::Solved(solution),
    };
    Ok((answer, exit))
}
