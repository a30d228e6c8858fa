//! Countdown: the census, single rounds, and a proof on eight numbers.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use parlour_numbers::{Deck, Hand, Options, Rules, Status, census_by_hand, solve};

use super::{confirm, timed};
use crate::bench::{Bench, Run};

pub fn run(bench: &Bench) -> Result<()> {
    let mut deck = Deck::default();
    deck.rules = Rules::Countdown;
    rounds(bench, &deck.options())?;
    census(bench, &deck)?;
    eight_numbers(bench, &deck.options())
}

fn census(bench: &Bench, deck: &Deck) -> Result<()> {
    let arguments = "census --rules countdown --threads 1 --format json";
    let run = Run::of(bench.program("make24")?.args(arguments.split(' ')))?;
    let record = run.records()?.pop().context("the census printed nothing")?;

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
    let agrees =
        record["hands"] == listed.len() && record["solvable"] == listed.values().sum::<u64>();
    ensure!(agrees, "wrong totals: {record}");

    let measured = format!(
        "{:.2} s, {:.0} MB; agrees with `countdown_reachable.tsv` on all {} selections",
        run.seconds,
        run.megabytes,
        listed.len()
    );
    let met = run.seconds <= 0.5 && run.megabytes < 200.0;
    bench.report("Every Countdown round", &measured, "0.5 s, under 200 MB", met);
    Ok(())
}

fn rounds(bench: &Bench, options: &Options) -> Result<()> {
    let text = bench.read("countdown_rounds.txt")?;
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let rounds = lines.map(str::parse).collect::<Result<Vec<Hand>, _>>()?;
    let solve_all =
        || rounds.iter().map(|round| solve(round, options, &())).collect::<Result<Vec<_>, _>>();
    let (solutions, seconds) = timed(solve_all);

    for (round, solution) in rounds.iter().zip(solutions?) {
        let made = makeable(round)?;
        let target = solution.target.to_i64().context("the target is not whole")?;
        let best = made.iter().min_by_key(|&&value| ((value - target).abs(), value));
        let (value, expression) = match (solution.expression, solution.closest) {
            (Some(expression), _) => (solution.target, expression),
            (None, Some(closest)) => (closest.value, closest.expression),
            (None, None) => anyhow::bail!("no answer for {round}"),
        };
        ensure!(value.to_i64().as_ref() == best, "{round}: {value} is not the nearest value");
        confirm(&round.clone().with_target(value), &expression, options)?;
    }
    let mean = seconds * 1e3 / rounds.len() as f64;
    let work = "`countdown_rounds.txt`, best answer, each round on its own";
    bench.report(work, &format!("mean {mean:.3} ms"), "0.1 ms", mean <= 0.1);
    Ok(())
}

fn eight_numbers(bench: &Bench, options: &Options) -> Result<()> {
    const NUMBERS: &str = "3 6 7 9 25 50 75 100";
    let arguments =
        format!("{NUMBERS} --target 500046 --rules countdown --threads 1 --format json");
    let run = Run::of(bench.program("make24")?.args(arguments.split(' ')))?;
    let record = run.records()?.pop().context("make24 printed nothing")?;
    ensure!(run.code == Some(1) && record["status"] == Status::Unsolvable.to_string(), "{record}");
    let closest = &record["closest"];
    let expression = closest["expression"].as_str().context("no closest value")?;
    confirm(&format!("{NUMBERS} = {}", closest["value"]).parse()?, expression, options)?;

    let work = format!("Showing that 500046 can't be made from `{NUMBERS}`");
    let measured = format!("{:.2} s, {:.0} MB", run.seconds, run.megabytes);
    bench.report(
        &work,
        &measured,
        "0.5 s, under 300 MB",
        run.seconds <= 0.5 && run.megabytes < 300.0,
    );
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
