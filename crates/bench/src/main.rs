//! Measures Parlour beside its peers or another commit, and checks every answer. Run it through
//! `scripts/bench`.
//!
//! A suite is a function in [`SUITES`] that calls [`Bench::measure`] for each of its rows.

mod arithmetic;
mod bench;
mod boards;
mod both_ends;
mod coaching;
mod conformance;
mod fast;
mod goals;
mod lanes;
mod multi;
mod optimal;
mod pictures;
mod programs;
mod puzzle;
mod python;
mod sample;
mod streaming;
mod textbook;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Parser;

use bench::Bench;
use programs::{Programs, own_folder};

/// Measures Parlour beside its peers or another commit, checks every answer, and prints a Markdown
/// table. With no arguments it takes a few minutes, on seeded boards.
#[derive(Parser)]
#[command(name = "scripts/bench", override_usage = "scripts/bench [OPTIONS] [DATA] [SUITE]...")]
struct Arguments {
    /// A folder of reference boards and hands, for the long run; and the suites to run.
    #[arg(value_name = "DATA, SUITE")]
    words: Vec<String>,
    /// Take turns with another commit, or with the programs in a folder, and print ratios.
    #[arg(long, value_name = "COMMIT|FOLDER", conflicts_with = "peer")]
    beside: Option<String>,
    /// Measure the programs in this folder [default: build those of the checkout].
    #[arg(long, value_name = "FOLDER")]
    programs: Option<PathBuf>,
    /// The turns at each row [default: 3; more for a quick row, and fewer for a slow one].
    #[arg(long, value_name = "N")]
    turns: Option<NonZeroUsize>,
    /// A sliding-tile solver to run as `PEER SIDE < boards` [default: Korf and Felner's method].
    #[arg(long)]
    peer: Option<String>,
    /// A Python that has the module installed [default: build it in a virtual environment].
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    /// Use only the first N boards or hands of each slow set.
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// The rows of `both-ends` and `cluster`, as places among Korf and Felner's fifty: `21-30,48`.
    #[arg(long, value_name = "PLACES", value_delimiter = ',', value_parser = both_ends::places)]
    boards: Vec<both_ends::Places>,
    /// Only these rows of `fast` and `fast-long`, as in 6x6,7x7,multi-20x20.
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    rows: Vec<String>,
}

type Suite = fn(&Bench) -> Result<()>;

/// When a suite runs without being named.
enum When {
    Always,
    /// Not beside another commit, which may lack the commands that it measures.
    Alone,
    /// With reference data, and not beside another commit: it needs the data, or takes long to set
    /// up, and it measures this build alone.
    LongRun,
    /// Never: it takes many minutes.
    Named,
}

const SUITES: &[(&str, When, Suite)] = &[
    ("from-nothing", When::Always, optimal::from_nothing),
    ("4x4", When::Always, optimal::four_by_four),
    ("5x5", When::Always, optimal::five_by_five),
    ("both-ends", When::Named, both_ends::run),
    ("fifty", When::Named, both_ends::fifty),
    ("streaming", When::Always, streaming::run),
    ("textbook", When::Always, textbook::run),
    ("multi", When::Always, multi::run),
    ("lanes", When::Alone, lanes::run),
    ("coaching", When::Alone, coaching::run),
    ("goals", When::Alone, goals::run),
    ("conformance", When::LongRun, conformance::run),
    ("fast", When::Always, fast::run),
    ("fast-long", When::Named, fast::long),
    ("distinct", When::Always, arithmetic::distinct::run),
    ("countdown", When::Always, arithmetic::countdown::run),
    ("extras", When::Alone, arithmetic::extras::run),
    ("checking", When::Always, arithmetic::checking::run),
    ("tasks", When::Alone, arithmetic::tasks::run),
    ("difficulty", When::LongRun, arithmetic::difficulty::run),
    ("pictures", When::LongRun, pictures::run),
    ("python", When::LongRun, python::run),
    ("reasoning-gym", When::LongRun, python::reasoning_gym),
    ("cluster", When::Named, python::cluster),
];

fn main() -> Result<()> {
    let mut arguments = Arguments::parse();
    let names: Vec<&str> = SUITES.iter().map(|(name, ..)| *name).collect();
    let is_suite = |word: &String| names.contains(&word.as_str());
    let mut chosen = std::mem::take(&mut arguments.words);
    let has_data = chosen.first().is_some_and(|word| !is_suite(word));
    let data = has_data.then(|| PathBuf::from(chosen.remove(0)));
    let choices = names.join(", ");
    if let Some(data) = &data {
        ensure!(data.is_dir(), "{data:?} is neither a folder nor one of the suites {choices}");
    }
    if let Some(unknown) = chosen.iter().find(|word| !is_suite(word)) {
        bail!("unknown suite {unknown:?}: choose from {choices}");
    }

    let ours = Programs::in_folder(arguments.programs.clone().map_or_else(own_folder, Ok)?)?;
    let beside = arguments.beside.as_deref().map(Programs::named).transpose()?;
    let bench = Bench { arguments, data, ours, beside };
    bench.print_heading();
    for (name, when, suite) in SUITES {
        let by_default = match when {
            When::Always => true,
            When::Alone => bench.is_alone(),
            When::LongRun => bench.is_alone() && has_data,
            When::Named => false,
        };
        if chosen.is_empty() && by_default || chosen.iter().any(|word| word == name) {
            bench.builds().try_for_each(Programs::empty_cache)?;
            suite(&bench)?;
        }
    }
    Ok(())
}
