//! Measures Parlour beside its peers, and checks every answer. Run it through `scripts/bench`.

mod arithmetic;
mod bench;
mod boards;
mod conformance;
mod fast;
mod multi;
mod optimal;
mod python;
mod streaming;
mod textbook;

use anyhow::{Result, bail};
use clap::Parser;

use bench::Bench;

type Suite = fn(&Bench) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("from-nothing", optimal::from_nothing),
    ("4x4", optimal::four_by_four),
    ("5x5", optimal::five_by_five),
    ("streaming", streaming::run),
    ("textbook", textbook::run),
    ("multi", multi::run),
    ("conformance", conformance::run),
    ("fast", fast::run),
    ("distinct", arithmetic::distinct::run),
    ("countdown", arithmetic::countdown::run),
    ("checking", arithmetic::checking::run),
    ("difficulty", arithmetic::difficulty::run),
    ("python", python::run),
];

fn main() -> Result<()> {
    let bench = Bench::parse();
    let names: Vec<&str> = SUITES.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = bench.suites.iter().find(|suite| !names.contains(&suite.as_str())) {
        bail!("unknown suite {unknown:?}: choose from {}", names.join(", "));
    }
    println!("| Work | Measured | Target |\n|---|---|---|");
    for (name, suite) in SUITES {
        if bench.suites.is_empty() || bench.suites.iter().any(|chosen| chosen == name) {
            suite(&bench)?;
        }
    }
    Ok(())
}
