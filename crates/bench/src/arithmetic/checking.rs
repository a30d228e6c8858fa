//! Checking many answers with `make24 batch`.

use anyhow::{Result, ensure};
use parlour_numbers::{Hand, Options, solve};
use serde_json::json;

use super::card_hands;
use crate::bench::Bench;
use crate::programs::{Run, write_lines};
use crate::sample::Sample;

pub fn run(bench: &Bench) -> Result<()> {
    let cases = cases()?;
    // The two rows together show whether memory grows with the input.
    for count in bench.short_or_long([30_000, 300_000], [100_000, 1_000_000]) {
        let file = write_lines(cases.iter().cycle().take(count).map(|(line, _)| line))?;
        bench.measure(&format!("Checking {count} answers in JSON Lines"), |build| {
            let mut command = build.command("make24 batch --threads 1");
            let run = Run::batch(command.arg(file.path()), count, |place, record| {
                let (_, status) = cases[place % cases.len()];
                ensure!(record["status"] == status, "it should be {status}");
                Ok(())
            })?;
            Ok(Sample::process(&run))
        })?;
    }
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
