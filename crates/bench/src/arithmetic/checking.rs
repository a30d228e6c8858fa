//! Checking a million answers with `make24 batch`.

use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use parlour_numbers::{Hand, Options, solve};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::card_hands;
use crate::bench::{Bench, Run, median};

const ANSWERS: usize = 1_000_000;

pub fn run(bench: &Bench) -> Result<()> {
    let cases = cases()?;
    let tenth = check(bench, &cases, ANSWERS / 10)?.megabytes;
    let run = check(bench, &cases, ANSWERS)?;
    let again = || check(bench, &cases, ANSWERS).map(|run| run.seconds);
    let seconds = median(vec![run.seconds, again()?, again()?]);
    ensure!(run.code == Some(0) && run.stdout.lines().count() == ANSWERS, "records are missing");
    for (line, (_, status)) in run.stdout.lines().zip(cases.iter().cycle()) {
        ensure!(serde_json::from_str::<Value>(line)?["status"] == *status, "not {status}: {line}");
    }
    let measured = format!(
        "{seconds:.2} s (median of 3), {:.0} MB ({tenth:.0} MB for a tenth as many)",
        run.megabytes
    );
    let met = seconds <= 2.0 && run.megabytes < 1.5 * tenth;
    bench.report(
        "Checking a million answers in JSON Lines",
        &measured,
        "2 s, in constant memory",
        met,
    );
    Ok(())
}

/// Input lines with their verdicts: each distinct solution, and a spoilt copy of it.
pub fn cases() -> Result<Vec<(String, &'static str)>> {
    let mut options = Options::default();
    options.all = true;
    let mut cases = Vec::new();
    for cards in card_hands() {
        let hand = Hand::new(cards.map(i64::from))?;
        for right in solve(&hand, &options, &())?.solutions.unwrap_or_default() {
            let (target, wrong) = match cases.len() / 2 % 3 {
                0 => (25, right.clone()),
                1 => (24, format!("({right})*1")),
                _ => (24, format!("{right}**1")),
            };
            for (target, answer, status) in [(24, right, "right"), (target, wrong, "wrong")] {
                let record = json!({"id": cases.len(), "numbers": cards, "target": target, "answer": answer});
                cases.push((record.to_string(), status));
            }
        }
    }
    Ok(cases)
}

fn check(bench: &Bench, cases: &[(String, &str)], count: usize) -> Result<Run> {
    let file = NamedTempFile::with_suffix(".jsonl")?;
    let mut writer = BufWriter::new(&file);
    cases.iter().cycle().take(count).try_for_each(|(line, _)| writeln!(writer, "{line}"))?;
    writer.flush()?;
    Run::of(bench.program("make24")?.args(["batch", "--threads", "1"]).arg(file.path()))
}
