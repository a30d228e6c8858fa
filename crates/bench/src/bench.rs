//! What every suite needs: the data, the programs, a stopwatch and the report.

use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::Value;
use wait4::Wait4;

/// Measures Parlour beside its peers, checks every answer, and prints a Markdown table.
#[derive(clap::Parser)]
#[command(name = "scripts/bench")]
pub struct Bench {
    /// The folder of reference boards and hands.
    pub data: PathBuf,
    /// The suites to run [default: all].
    pub suites: Vec<String>,
    /// A sliding-tile solver to run beside ours, as `PEER SIDE < boards`.
    #[arg(long)]
    pub peer: Option<String>,
    /// A Python that has the module installed [default: build it in a virtual environment].
    #[arg(long, value_name = "PROGRAM")]
    pub python: Option<PathBuf>,
    /// Use only the first N boards or hands of each slow set.
    #[arg(long, value_name = "N")]
    pub first: Option<usize>,
}

/// A process that has ended.
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    /// The whole process, by the wall clock.
    pub seconds: f64,
    /// Its peak resident memory.
    pub megabytes: f64,
}

impl Bench {
    /// The text of a file in the data folder.
    pub fn read(&self, name: &str) -> Result<String> {
        let path = self.data.join(name);
        std::fs::read_to_string(&path).with_context(|| format!("can't read {}", path.display()))
    }

    /// `puzzle` or `make24`, from the same build as this program.
    pub fn program(&self, name: &str) -> Result<Command> {
        Ok(Command::new(std::env::current_exe()?.with_file_name(name)))
    }

    /// Adds a row to the report.
    pub fn report(&self, work: &str, measured: &str, target: &str, met: bool) {
        println!("| {work} | {measured} | {target}{} |", if met { "" } else { " (**missed**)" });
    }
}

impl Run {
    /// Runs `command` to its end. Output goes through a file, so that no reader competes for a core.
    pub fn of(command: &mut Command) -> Result<Self> {
        let mut output = tempfile::tempfile()?;
        command.stdout(output.try_clone()?);
        // On Linux a child starts with its parent's peak memory, unless that is reset.
        let _ = std::fs::write("/proc/self/clear_refs", "5");
        let started = Instant::now();
        let mut child = command.spawn().with_context(|| format!("can't run {command:?}"))?;
        let ended = child.wait4()?;
        let seconds = started.elapsed().as_secs_f64();
        let mut stdout = String::new();
        output.rewind()?;
        output.read_to_string(&mut stdout)?;
        let megabytes = ended.rusage.maxrss as f64 / 1e6;
        Ok(Self { code: ended.status.code(), stdout, seconds, megabytes })
    }

    /// The output, read as JSON Lines.
    pub fn records(&self) -> Result<Vec<Value>> {
        self.stdout.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
    }
}

/// The middle one of `values`.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
