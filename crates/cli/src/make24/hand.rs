//! Solving one hand, and checking one answer.

use std::io::{self, Write};

use anyhow::{Result, anyhow, bail};
use clap::Subcommand;
use parlour_numbers::{
    Difficulty, Error, Hand, Limit, Number, Options, Rules, Solution, Status, Verdict,
};

use super::arguments::{Check, Command, Format, Solve};
use super::{prompt, targets};
use crate::common::{Exit, Terminal, output};

pub fn solve(arguments: &Solve) -> Result<Exit> {
    let (options, run) = (arguments.solver.options(), arguments.solver.targets);
    let hand = match arguments.numbers[..] {
        [] if options.rules != Rules::TwentyFour && options.target.is_none() && run.is_none() => {
            return Err(explained(Error::MissingTarget(options.rules)));
        }
        [] => prompt::ask()?,
        _ => read(&arguments.numbers, &options)?,
    };
    if let Some(run) = run {
        return targets::solve(&hand, run, &options, arguments);
    }
    let solution =
        parlour_numbers::solve(&hand, &options, &Terminal::start()).map_err(explained)?;
    match arguments.format {
        Format::Json => arguments.json.print(&solution)?,
        Format::Text => output::print(|out| write_text(&solution, options.rules, "", out))?,
    }
    if let Some(limit) = solution.limit {
        output::note(shortfall(solution.status, limit, &options));
    }
    solution.note.iter().for_each(output::note);
    Ok(exit_code(solution.status))
}

pub fn check(arguments: &Check) -> Result<Exit> {
    let options = arguments.game.options();
    let hand = read(&arguments.numbers, &options)?;
    let Some(answer) = &arguments.answer else {
        let working = arguments.step.as_deref().unwrap_or_default().to_string_lossy();
        return check_step(&hand, &working, &options, arguments);
    };
    let answer = answer.to_string_lossy();
    let check = parlour_numbers::check(&hand, &answer, &options).map_err(explained)?;
    match arguments.format {
        Format::Json => arguments.json.print(&check)?,
        Format::Text => output::print_line(verdict(&check))?,
    }
    note_bound(check.bound.as_ref());
    Ok(match check.status {
        Verdict::Right => Exit::Yes,
        Verdict::Wrong => Exit::No,
        _ => Exit::Limit,
    })
}

pub fn verdict(check: &parlour_numbers::Check) -> String {
    match (&check.reason, check.status) {
        (None, _) => "Right".into(),
        (Some(reason), Verdict::Wrong) => format!("Wrong: {reason}"),
        (Some(reason), _) => format!("Not judged: {reason}"),
    }
}

fn check_step(hand: &Hand, working: &str, options: &Options, arguments: &Check) -> Result<Exit> {
    let check = parlour_numbers::check_step(hand, working, options).map_err(explained)?;
    let left: Vec<_> = check.left.iter().flatten().map(ToString::to_string).collect();
    let (left, target) = (left.join(" "), &check.target);
    let (text, exit) = match (&check.reason, check.solvable) {
        (Some(reason), _) => (format!("Wrong: {reason}"), Exit::No),
        (_, Some(true)) => (format!("Legal, and {left} can still make {target}"), Exit::Yes),
        (_, Some(false)) => (format!("Legal, but {left} can't make {target}"), Exit::No),
        (_, None) => {
            (format!("Legal, but it is not known if {left} can make {target}"), Exit::Limit)
        }
    };
    match arguments.format {
        Format::Json => arguments.json.print(&check)?,
        Format::Text => output::print_line(text)?,
    }
    note_bound(check.bound.as_ref());
    Ok(exit)
}

/// Names the bound that a finding of no solution rests on. It is a power of ten.
pub fn note_bound(bound: Option<&Number>) {
    if let Some(power) = bound.and_then(Number::to_i64).map(i64::ilog10) {
        output::note(format!(
            "the search is bounded: it tries no value with a numerator or denominator above 10^{power}"
        ));
    }
}

pub fn exit_code(status: Status) -> Exit {
    match status {
        Status::Solved => Exit::Yes,
        Status::Unsolvable => Exit::No,
        _ => Exit::Limit,
    }
}

/// The library's error, with the flag that cures it.
pub fn explained(error: Error) -> anyhow::Error {
    match error {
        Error::MissingTarget(rules) => {
            anyhow!("the {rules} rules need a target: give --target, or end the hand with '= 952'")
        }
        error => error.into(),
    }
}

pub fn read(words: &[String], options: &Options) -> Result<Hand> {
    if let Some(command) = words.iter().find(|word| Command::has_subcommand(word)) {
        bail!("the command '{command}' must come first, as in: make24 {command} ...");
    }
    let hand: Hand = words.join(" ").parse()?;
    hand.require_one_target(options.target.as_ref())?;
    Ok(hand)
}

/// `which` says of which target there is no solution, where there are several.
pub fn write_text(
    solution: &Solution,
    rules: Rules,
    which: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    for expression in solution.solutions.as_deref().unwrap_or(solution.expression.as_slice()) {
        writeln!(out, "{expression}={}", solution.target)?;
    }
    if solution.status == Status::Unsolvable {
        writeln!(out, "No solution{which}")?;
    }
    if let Some(closest) = &solution.closest {
        writeln!(out, "Closest: {}={}", closest.expression, closest.value)?;
    }
    for step in solution.steps.iter().flatten() {
        writeln!(out, "{step}")?;
    }
    if let Some(rating) = solution.difficulty {
        writeln!(out, "Difficulty: {rating} ({})", Difficulty::of(rating, rules))?;
    }
    Ok(())
}

/// What a limit left undone, and how to go further.
pub fn shortfall(status: Status, limit: Limit, options: &Options) -> String {
    let (cause, cure) = match limit {
        Limit::Time => ("the time limit", ": allow more with --time-limit"),
        Limit::Memory => ("the memory limit", ": allow more with --memory-limit"),
        _ => ("Ctrl-C", ""),
    };
    let effect = match status {
        Status::Limit => "before it found a solution or showed that there is none",
        Status::Unsolvable => "before it found the closest value",
        _ if options.all => "early, so the list may be incomplete",
        _ => "before it was finished",
    };
    format!("{cause} stopped the search {effect}{cure}")
}
