//! Checked runs of the `puzzle` program, which several suites share.

use anyhow::{Context, Result};
use serde_json::Value;

use crate::boards::Listed;
use crate::programs::{Programs, Run, write_lines};
use crate::sample::Sample;

/// What a run of `puzzle batch` took.
pub struct Solved {
    /// The seconds of search, without the loading or building of tables.
    pub search: f64,
    pub nodes: u64,
    pub run: Run,
}

/// Solves `boards`, and shows `check` each with its record.
pub fn solve(
    build: &Programs,
    boards: &[Listed],
    flags: &str,
    mut check: impl FnMut(&Listed, &Value) -> Result<()>,
) -> Result<Solved> {
    let file = write_lines(boards.iter().map(Listed::line))?;
    let mut command = build.command(&format!("puzzle batch {flags}"));
    let (mut search, mut nodes) = (0.0, 0);
    let run = Run::batch(command.arg(file.path()), boards.len(), |place, record| {
        search += record["seconds"].as_f64().context("no seconds")?;
        nodes += record["nodes"].as_u64().context("no nodes")?;
        check(&boards[place], &record)
    })?;
    Ok(Solved { search, nodes, run })
}

/// Solves `boards`, and fails unless each answer is proved, replays and has the known length.
pub fn prove(build: &Programs, boards: &[Listed], flags: &str) -> Result<Solved> {
    let is_multi = flags.contains("--metric multi");
    let check = |board: &Listed, record: &Value| board.confirm_shortest(record, is_multi);
    solve(build, boards, &format!("--optimal {flags}"), check)
}

/// Like [`prove`], from an empty cache and on two threads.
pub fn prove_from_nothing(build: &Programs, boards: &[Listed], flags: &str) -> Result<Sample> {
    build.empty_cache()?;
    Ok(Sample::process(&prove(build, boards, &format!("--threads 2 {flags}"))?.run))
}

/// Builds tables from nothing on two threads, and leaves them for the rows that follow.
pub fn build_tables(build: &Programs, flags: &str) -> Result<Sample> {
    build.empty_cache()?;
    let mut command = build.command(&format!("puzzle tables build --threads 2 {flags}"));
    Ok(Sample::process(&Run::successful(command.stderr(std::process::Stdio::null()))?))
}

impl Solved {
    /// The search, the whole process and the nodes, for `boards` boards.
    pub fn sample(&self, boards: usize) -> Sample {
        let Self { search, nodes, run: Run { seconds, megabytes, .. } } = self;
        let nodes = nodes / boards as u64;
        let text = format!(
            "{search:.2} s of search; {seconds:.2} s in all, {nodes} nodes a board, {megabytes:.0} MB"
        );
        Sample::new("search", *search, text).and("in all", *seconds)
    }
}
