//! Dealing a data set of tasks for training.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use crate::bench::Bench;
use crate::programs::Run;
use crate::sample::Sample;

const TASKS: usize = 100_000;

pub fn run(bench: &Bench) -> Result<()> {
    for (cards, sizes) in [("4", 4..=4), ("3-4", 3..=4)] {
        let deal = format!(
            "make24 deal --rules countdown-task --cards {cards} --max 99 --targets 10-100 \
             --count {TASKS} --seed 1"
        );
        let mut confirmed = None;
        bench.measure(&format!("Dealing {TASKS} tasks of {cards} numbers up to 99"), |build| {
            let run = Run::successful(&mut build.command(&deal))?;
            let sample = Sample::process(&run);
            if confirmed.as_ref() != Some(&run.stdout) {
                let tasks = run.stdout.lines().map(task).collect::<Result<HashSet<_>>>()?;
                ensure!(tasks.len() == TASKS, "only {} tasks differ", tasks.len());
                for (cards, target) in tasks {
                    let is_in_range = sizes.contains(&cards.len())
                        && cards.iter().all(|card| (1..=99).contains(card))
                        && (10..=100).contains(&target);
                    let fractions: Vec<_> = cards.iter().map(|&card| (card, 1)).collect();
                    ensure!(is_in_range && can_make(&fractions, target), "bad: {cards:?} {target}");
                }
                confirmed = Some(run.stdout);
            }
            Ok(sample)
        })?;
    }
    Ok(())
}

/// The cards, rising, and the target.
fn task(line: &str) -> Result<(Vec<i64>, i64)> {
    let numbers = line.split([' ', '=']).filter(|word| !word.is_empty()).map(str::parse);
    let mut cards = numbers.collect::<Result<Vec<i64>, _>>()?;
    let target = cards.pop().unwrap_or_default();
    cards.sort_unstable();
    Ok((cards, target))
}

/// Tries every operation on every pair of up to four fractions, which are never reduced.
fn can_make(fractions: &[(i64, i64)], target: i64) -> bool {
    let count = fractions.len();
    if let [(top, bottom)] = *fractions {
        return top == target * bottom;
    }
    (1..count).flat_map(|second| (0..second).map(move |first| (first, second))).any(
        |(first, second)| {
            let ((a, b), (c, d)) = (fractions[first], fractions[second]);
            let mut rest = [(0, 1); 4];
            rest[..count].copy_from_slice(fractions);
            rest[second] = rest[count - 1];
            let (left, right, both) = (a * d, c * b, b * d);
            let results = [
                (left + right, both),
                (left - right, both),
                (right - left, both),
                (a * c, both),
                (left, right),
                (right, left),
            ];
            results.into_iter().filter(|&(_, bottom)| bottom != 0).any(|result| {
                rest[first] = result;
                can_make(&rest[..count - 1], target)
            })
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plain_search_finds_the_known_count() {
        let hands = super::super::card_hands().into_iter();
        let solvable = hands.filter(|hand| can_make(&hand.map(|card| (card.into(), 1)), 24));
        assert_eq!(solvable.count(), 1362);
    }
}
