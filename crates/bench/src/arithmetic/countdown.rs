//! Countdown: the census, single rounds, and a proof on eight numbers.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use parlour_numbers::{Deck, Hand, Options, Rules, census_by_hand};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{RngCore, SeedableRng};
use serde_json::Value;

use super::confirm;
use crate::bench::Bench;
use crate::programs::{Run, write_lines};
use crate::sample::Sample;

/// The selections, and the rounds that can be solved: the totals of `countdown_reachable.tsv`.
const SELECTIONS: u64 = 13_243;
const SOLVABLE: u64 = 10_871_986;

pub fn run(bench: &Bench) -> Result<()> {
    let mut deck = Deck::default();
    deck.rules = Rules::Countdown;
    rounds(bench, &deck.options())?;
    bench.measure("Every Countdown round", |build| {
        let census = "make24 census --rules countdown --threads 1 --format json";
        let run = Run::successful(&mut build.command(census))?;
        let totals = run.record()?;
        let agrees = totals["hands"] == SELECTIONS && totals["solvable"] == SOLVABLE;
        ensure!(agrees, "wrong totals: {totals}");
        Ok(Sample::process(&run))
    })?;
    if bench.data.is_some() {
        compare_census(bench, &deck)?;
    }
    eight_numbers(bench, &deck.options())
}

fn compare_census(bench: &Bench, deck: &Deck) -> Result<()> {
    let mut listed = HashMap::new();
    for line in bench.read("countdown_reachable.tsv")?.lines().skip(1) {
        let (selection, counts) = line.split_once('\t').context("a line has no count")?;
        let count: u64 = counts.split('\t').next().unwrap_or_default().parse()?;
        let mut numbers = selection.parse::<Hand>()?.numbers().to_vec();
        numbers.sort();
        listed.insert(Hand::new(numbers)?, count);
    }
    let mut ours = HashMap::new();
    census_by_hand(deck, 1, &(), &mut |hand, made| {
        ours.insert(hand.clone(), made);
    })?;
    ensure!(ours == listed, "the census differs from countdown_reachable.tsv");
    let measured = format!("the same count for all {} selections", listed.len());
    bench.report("The census against `countdown_reachable.tsv`", &measured);
    Ok(())
}

/// Rounds as on television, with 0 to 4 large numbers.
fn random_rounds(count: usize) -> Vec<String> {
    let mut dice = Pcg64::seed_from_u64(1);
    let mut below = |end: usize| (dice.next_u64() % end as u64) as usize;
    let round = |_| {
        let (mut large, mut small) =
            (vec![25, 50, 75, 100], Vec::from_iter((1..=10).chain(1..=10)));
        let larges = below(5);
        let draw = |place| {
            let pile = if place < larges { &mut large } else { &mut small };
            pile.swap_remove(below(pile.len())).to_string()
        };
        let numbers = (0..6).map(draw).collect::<Vec<_>>().join(" ");
        format!("{numbers} = {}", 100 + below(900))
    };
    (0..count).map(round).collect()
}

fn rounds(bench: &Bench, options: &Options) -> Result<()> {
    let (name, mut lines) = if bench.data.is_some() {
        let text = bench.read("countdown_rounds.txt")?;
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        ("`countdown_rounds.txt`", lines.map(String::from).collect())
    } else {
        ("Random Countdown rounds", random_rounds(4000))
    };
    lines.truncate(bench.first());
    let best = lines.iter().map(|line| nearest(line)).collect::<Result<Vec<_>>>()?;
    let file = write_lines(&lines)?;
    bench.measure(&format!("{name} ({}), best answer", lines.len()), |build| {
        let mut command = build.command("make24 batch --rules countdown --threads 1");
        let run = Run::batch(command.arg(file.path()), lines.len(), |place, record| {
            let answer = record.get("closest").unwrap_or(&record);
            confirm(&best[place], expression(answer)?, options)
        })?;
        let mean = run.seconds / lines.len() as f64;
        Ok(Sample::time(mean, format!("mean {:.3} ms", mean * 1e3)))
    })?;
    Ok(())
}

/// The round on `line`, with the nearest value that can be made as its target.
fn nearest(line: &str) -> Result<Hand> {
    let (numbers, target) = line.split_once('=').context("a round has no target")?;
    let target: i64 = target.trim().parse()?;
    let made = makeable(&numbers.parse()?)?;
    let best = made.into_iter().min_by_key(|&value| ((value - target).abs(), value));
    Ok(format!("{numbers} = {}", best.context("a round has no numbers")?).parse()?)
}

fn expression(answer: &Value) -> Result<&str> {
    answer["expression"].as_str().context("there is no expression")
}

fn eight_numbers(bench: &Bench, options: &Options) -> Result<()> {
    const NUMBERS: &str = "3 6 7 9 25 50 75 100";
    let line =
        format!("make24 {NUMBERS} --target 500046 --rules countdown --threads 1 --format json");
    bench.measure(&format!("Showing that 500046 can't be made from `{NUMBERS}`"), |build| {
        let run = Run::of(&mut build.command(&line))?;
        let record = run.record()?;
        ensure!(run.code == Some(1) && record["status"] == "unsolvable", "{record}");
        let closest = &record["closest"];
        let hand = format!("{NUMBERS} = {}", closest["value"]).parse()?;
        confirm(&hand, expression(closest)?, options)?;
        Ok(Sample::process(&run))
    })?;
    Ok(())
}

/// Every value that a round's numbers make, by a plain method that shares no code with the solver.
fn makeable(round: &Hand) -> Result<Vec<i64>> {
    let cards = round.numbers().iter().map(|card| card.to_i64().context("a card is not whole"));
    let cards = cards.collect::<Result<Vec<_>>>()?;
    let everything = (1usize << cards.len()) - 1;
    let mut made: Vec<Vec<i64>> = vec![Vec::new()];
    for subset in 1..=everything {
        let mut values = Vec::new();
        if subset.is_power_of_two() {
            values.push(cards[subset.trailing_zeros() as usize]);
        }
        for part in (1..subset).filter(|&part| part & subset == part && part < subset ^ part) {
            for &a in &made[part] {
                for &b in &made[subset ^ part] {
                    let (low, high) = (a.min(b), a.max(b));
                    let quotient = if high % low == 0 { high / low } else { 0 };
                    values.extend(
                        [a + b, a * b, high - low, quotient].into_iter().filter(|&value| value > 0),
                    );
                }
            }
        }
        if subset != everything {
            values.sort_unstable();
            values.dedup();
        }
        made.push(values);
    }
    Ok(made.concat())
}
