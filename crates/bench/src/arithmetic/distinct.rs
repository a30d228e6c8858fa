//! All distinct solutions of the 1,820 hands, beside `inrust` and against 4nums.com's list.

use std::collections::HashMap;
use std::hint::black_box;

use anyhow::{Result, ensure};
use inrust::calc24::{Calc24Algo, Rational, calc24_coll};
use parlour_numbers::{Hand, Options, solve};

use super::{card_hands, confirm, timed};
use crate::bench::Bench;

/// Each side's best of this many turns counts, since one turn lasts milliseconds.
const TURNS: usize = 15;

pub fn run(bench: &Bench) -> Result<()> {
    let listed: HashMap<String, Vec<String>> =
        serde_json::from_str(&bench.read("24_distinct_solutions.json")?)?;
    let mut options = Options::default();
    options.all = true;
    let cards = card_hands();
    let hands = cards.iter().map(|cards| Hand::new(cards.map(i64::from)));
    let hands = hands.collect::<Result<Vec<_>, _>>()?;

    let (mut total, mut differing) = (0, Vec::new());
    for hand in &hands {
        let solutions = solve(hand, &options, &())?.solutions.unwrap_or_default();
        solutions.iter().try_for_each(|solution| confirm(hand, solution, &options))?;
        total += solutions.len();
        if solutions.len() != listed.get(&hand.to_string()).map_or(0, Vec::len) {
            differing.push(hand.to_string());
        }
    }
    ensure!(differing.is_empty(), "the counts differ from the list's for {differing:?}");
    let measured = format!("{total} in all, and the same count for every hand");
    bench.report(
        "Distinct solutions against `24_distinct_solutions.json`",
        &measured,
        "3,017",
        total == 3017,
    );

    let rationals: Vec<_> = cards.iter().map(|cards| cards.map(Rational::from)).collect();
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..TURNS {
        let solve_all =
            || hands.iter().for_each(|hand| drop(black_box(solve(hand, &options, &()))));
        ours = ours.min(timed(solve_all).1);
        for algorithm in
            [Calc24Algo::DynProg, Calc24Algo::SplitSet, Calc24Algo::Inplace, Calc24Algo::Construct]
        {
            let solves =
                |hand: &&[Rational; 4]| !calc24_coll(&24.into(), *hand, algorithm).is_empty();
            let (solvable, seconds) = timed(|| rationals.iter().filter(solves).count());
            ensure!(solvable == listed.len(), "inrust solves {solvable} hands");
            theirs = theirs.min(seconds);
        }
    }
    let ratio = theirs / ours;
    let measured = format!(
        "{:.1} ms; `inrust`'s fastest method {:.1} ms: {ratio:.1} times as fast",
        ours * 1e3,
        theirs * 1e3
    );
    bench.report("All distinct solutions of the 1,820 hands", &measured, "3 times", ratio >= 3.0);
    Ok(())
}
