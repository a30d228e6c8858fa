//! Solving or checking a file of hands.

use anyhow::Result;
use parlour_base::records::Record;
use parlour_numbers::batch::{self as hands, schema};
use parlour_numbers::{Check, Coverage, Options, Solution, Targets, Verdict};
use parlour_numbers::{check, solve, solve_targets};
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
    Covered(Coverage),
    /// Likewise for the results of many targets.
    CoveredWithEquations {
        #[serde(flatten)]
        coverage: Coverage,
        equations: Vec<String>,
    },
}

pub fn run(arguments: &Batch) -> Result<Exit> {
    let mut options = arguments.solver.options();
    let threads = arguments.solver.limits.thread_count();
    // The limit is on the whole program, and every thread may be searching at once.
    options.memory_limit = options.memory_limit.map(|bytes| bytes / threads as u64);
    let schema = batch::with_columns(schema(), &arguments.column)?;
    let (format, numbers_as_text) = (arguments.format, arguments.json.numbers_as_text);
    let targets = arguments.solver.targets;
    let output = Output { format, columns: columns(&options, targets.is_some()), numbers_as_text };
    batch::run(&arguments.file, output, schema, threads, move |record, _| {
        answer(record, &options, targets, format)
    })
}

fn columns(options: &Options, has_many_targets: bool) -> Vec<&'static str> {
    let has_closest = options.rules == parlour_numbers::Rules::Countdown;
    let has_one = !has_many_targets;
    let columns = [
        ("numbers", true),
        ("target", true),
        ("status", true),
        ("expression", has_one),
        ("closest_value", has_closest && has_one),
        ("closest_expression", has_closest && has_one),
        ("solutions", options.all && has_one),
        ("steps", options.steps && has_one),
        ("difficulty", options.rate && has_one),
        ("made", has_many_targets),
        ("missing", has_many_targets),
        ("undecided", has_many_targets),
        ("equations", has_many_targets),
        ("answer", true),
        ("reason", true),
        ("value", true),
        ("limit", true),
        ("bound", !options.allow.is_empty() || options.in_order),
    ];
    columns.into_iter().filter_map(|(name, applies)| applies.then_some(name)).collect()
}

fn answer(
    record: &Record,
    options: &Options,
    targets: Option<Targets>,
    format: Format,
) -> Result<(Answer, Exit)> {
    let hand = hands::hand(record).map_err(anyhow::Error::msg)?;
    if let Some(answer) = hands::answer(record) {
        let check = check(&hand, answer, options).map_err(explained)?;
        let exit = if check.status == Verdict::Limit { Exit::Limit } else { Exit::Yes };
        return Ok((Answer::Checked(check), exit));
    }
    let watcher = Terminal::in_batch(false);
    if let Some(targets) = targets {
        let coverage = solve_targets(&hand, targets, options, &watcher)?;
        let exit = if coverage.undecided.is_empty() { Exit::Yes } else { Exit::Limit };
        return Ok((covered(coverage, format), exit));
    }
    let mut solution = solve(&hand, options, &watcher).map_err(explained)?;
    let exit = exit_code(solution.status);
    let answer = match solution.steps.take_if(|_| format != Format::Json) {
        Some(steps) => {
            let steps: Vec<_> = steps.iter().map(ToString::to_string).collect();
            Answer::SolvedWithStepsAsText { solution, steps: steps.join("; ") }
        }
        None => Answer::Solved(solution),
    };
    Ok((answer, exit))
}

fn covered(coverage: Coverage, format: Format) -> Answer {
    if format == Format::Json {
        return Answer::Covered(coverage);
    }
    let equations = coverage.results.iter().flat_map(|result| {
        let expressions = result.solutions.as_deref().unwrap_or(result.expression.as_slice());
        expressions.iter().map(|expression| format!("{expression}={}", result.target))
    });
    Answer::CoveredWithEquations { equations: equations.collect(), coverage }
}
