//! All distinct solutions of the 1,820 hands, beside `inrust` and against 4nums.com's list.

use std::collections::HashMap;
use std::hint::black_box;

use anyhow::{Result, ensure};
use inrust::calc24::{Calc24Algo, Rational, calc24_coll};
use parlour_numbers::{Hand, Options, solve};

use super::{card_hands, confirm, timed};
use crate::bench::Bench;
use crate::programs::{Run, write_lines};
use crate::sample::Sample;

/// The totals of 4nums.com's list.
const SOLVABLE: usize = 1362;
const SOLUTIONS: usize = 3017;
/// The hands take milliseconds, so they are solved this many times.
const REPEATS: usize = 15;

pub fn run(bench: &Bench) -> Result<()> {
    let mut options = Options::default();
    options.all = true;
    let hands = card_hands().into_iter().map(|cards| Hand::new(cards.map(i64::from)));
    let hands = hands.collect::<Result<Vec<_>, _>>()?;
    let listed: Option<HashMap<String, Vec<String>>> = match bench.data {
        Some(_) => serde_json::from_str(&bench.read("24_distinct_solutions.json")?)?,
        None => None,
    };

    let count = hands.len() * REPEATS;
    let file = write_lines(hands.iter().cycle().take(count))?;
    let work = format!("`make24 batch --all` on the 1,820 hands, {REPEATS} times over");
    bench.measure(&work, |build| {
        let (mut command, mut total) = (build.command("make24 batch --all --threads 1"), 0);
        let run = Run::batch(command.arg(file.path()), count, |place, mut record| {
            let hand = &hands[place % hands.len()];
            let solutions: Vec<String> = serde_json::from_value(record["solutions"].take())?;
            total += solutions.len();
            if let Some(listed) = &listed {
                let listed = listed.get(&hand.to_string()).map_or(0, Vec::len);
                ensure!(solutions.len() == listed, "the list has {listed} solutions");
            }
            solutions.iter().try_for_each(|solution| confirm(hand, solution, &options))
        })?;
        ensure!(total == SOLUTIONS * REPEATS, "{total} solutions in all");
        Ok(Sample::process(&run))
    })?;
    if listed.is_some() {
        let measured = format!("{SOLUTIONS} in all, and the same count for every hand");
        bench.report("Distinct solutions against `24_distinct_solutions.json`", &measured);
    }
    if bench.is_alone() {
        race(bench, &hands, &options)?;
    }
    Ok(())
}

/// Library against library. Each side's best turn counts.
fn race(bench: &Bench, hands: &[Hand], options: &Options) -> Result<()> {
    let rationals: Vec<_> = card_hands().iter().map(|cards| cards.map(Rational::from)).collect();
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..REPEATS {
        let solve_all = || hands.iter().for_each(|hand| drop(black_box(solve(hand, options, &()))));
        ours = ours.min(timed(solve_all).1);
        for algorithm in
            [Calc24Algo::DynProg, Calc24Algo::SplitSet, Calc24Algo::Inplace, Calc24Algo::Construct]
        {
            let solves =
                |hand: &&[Rational; 4]| !calc24_coll(&24.into(), *hand, algorithm).is_empty();
            let (solvable, seconds) = timed(|| rationals.iter().filter(solves).count());
            ensure!(solvable == SOLVABLE, "inrust solves {solvable} hands");
            theirs = theirs.min(seconds);
        }
    }
    let measured = format!(
        "{:.1} ms; `inrust`'s fastest method {:.1} ms: {:.1} times as fast",
        ours * 1e3,
        theirs * 1e3,
        theirs / ours
    );
    bench.report("All distinct solutions of the 1,820 hands", &measured);
    Ok(())
}
