//! What every suite needs: the data, the programs and the report.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::Arguments;
use crate::boards::Boards;
use crate::programs::Programs;
use crate::sample::{Sample, ratios, typical};

/// Whether a row is measured enough after `turns` that took each build `spent` in all. Quick rows
/// are the noisiest, so they get the most turns.
fn is_enough(turns: usize, spent: Duration) -> bool {
    match turns {
        ..3 => spent > Duration::from_secs(20),
        3..9 => spent > Duration::from_secs(1),
        _ => true,
    }
}

pub struct Bench {
    pub arguments: Arguments,
    /// The folder of reference data. With it the sets are long, and without it seeded and short.
    pub data: Option<PathBuf>,
    pub ours: Programs,
    pub beside: Option<Programs>,
}

impl Bench {
    /// The text of a file in the data folder.
    pub fn read(&self, name: &str) -> Result<String> {
        let folder = self.data.as_ref().with_context(|| {
            format!("this suite needs {name}: name the folder of reference data before the suites")
        })?;
        let path = folder.join(name);
        std::fs::read_to_string(&path).with_context(|| format!("can't read {}", path.display()))
    }

    /// The boards of a data file or, without data, the seeded ones that stand in for them.
    pub fn boards(&self, file: &str, seeded: impl FnOnce() -> Boards) -> Result<Boards> {
        let boards = match self.data {
            Some(_) => Boards::parse(&format!("`{file}`"), &self.read(file)?)?,
            None => seeded(),
        };
        Ok(boards.first(self.first()))
    }

    /// The most boards or hands to take from a slow set.
    pub fn first(&self) -> usize {
        self.arguments.first.unwrap_or(usize::MAX).max(1)
    }

    /// The size of some work in the short run, or in the long one with reference data.
    pub fn short_or_long<T>(&self, short: T, long: T) -> T {
        if self.data.is_some() { long } else { short }
    }

    /// Beside another build, other solvers are left out, and so is work that it may not do.
    pub fn is_alone(&self) -> bool {
        self.beside.is_none()
    }

    pub fn builds(&self) -> impl Iterator<Item = &Programs> {
        std::iter::once(&self.ours).chain(&self.beside)
    }

    pub fn print_heading(&self) {
        match &self.arguments.beside {
            Some(other) => println!("| Work | Measured | {other} | Ratio |\n|---|---|---|---|"),
            None => println!("| Work | Measured |\n|---|---|"),
        }
    }

    /// Adds a row for which the builds take turns at `turn`, which must check its answers.
    /// Returns our typical turn.
    pub fn measure(
        &self,
        work: &str,
        mut turn: impl FnMut(&Programs) -> Result<Sample>,
    ) -> Result<Sample> {
        let mut builds: Vec<_> = self.builds().map(|build| (build, Vec::new())).collect();
        let (started, asked) = (Instant::now(), self.arguments.turns);
        for round in 1.. {
            // Going first may be a help or a hindrance, so that alternates.
            for place in 0..builds.len() {
                let at = (place + round) % builds.len();
                let (build, turns) = &mut builds[at];
                turns.push(turn(build).with_context(|| work.to_owned())?);
            }
            let spent = started.elapsed() / builds.len() as u32;
            if asked.map_or(is_enough(round, spent), |asked| round == asked.get()) {
                break;
            }
        }
        let ours = typical(&builds[0].1);
        match &builds[..] {
            [(_, turns), (_, theirs)] => {
                let (other, ratios) = (typical(theirs).text, ratios(turns, theirs));
                println!("| {work} | {} | {other} | {ratios} |", ours.text);
            }
            _ => self.report(work, &ours.text),
        }
        Ok(ours)
    }

    /// Adds a row about this build alone.
    pub fn report(&self, work: &str, measured: &str) {
        println!("| {work} | {measured} |{}", if self.beside.is_some() { " | |" } else { "" });
    }
}
