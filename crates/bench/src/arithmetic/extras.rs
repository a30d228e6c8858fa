//! Extras, order and runs of targets: four fours, the year game, powers, and 1 to 9.

use anyhow::{Context, Result, ensure};
use parlour_numbers::{Hand, Options};
use serde_json::Value;

use super::{card_hands, confirm};
use crate::bench::Bench;
use crate::programs::{Run, write_lines};
use crate::sample::Sample;

/// The hands from 1 to 13 that make 24 with powers, by a plain search.
const SOLVABLE_WITH_POWERS: usize = 1414;

struct Challenge {
    work: &'static str,
    cards: &'static str,
    extras: &'static str,
    in_order: bool,
    last_target: usize,
    /// As many as are known to have a solution.
    least_made: usize,
}

const CHALLENGES: [Challenge; 3] = [
    Challenge {
        work: "Four fours, 1 to 100, every extra",
        cards: "4 4 4 4",
        extras: "all",
        in_order: false,
        last_target: 100,
        least_made: 95,
    },
    Challenge {
        work: "`2 0 2 7`, 1 to 100, every extra",
        cards: "2 0 2 7",
        extras: "all",
        in_order: false,
        last_target: 100,
        least_made: 95,
    },
    Challenge {
        work: "1 to 9 in order with `join`, every target to 1,000",
        cards: "1 2 3 4 5 6 7 8 9",
        extras: "join",
        in_order: true,
        last_target: 1000,
        least_made: 1000,
    },
];

pub fn run(bench: &Bench) -> Result<()> {
    CHALLENGES.iter().try_for_each(|challenge| challenge.measure(bench))?;
    let hands = card_hands();
    let file = write_lines(hands.iter().map(|cards| format!("{cards:?}")))?;
    let mut options = Options::default();
    options.allow = "power".parse()?;
    bench.measure("The 1,820 hands with `power`", |build| {
        let (mut command, mut solved) =
            (build.command("make24 batch --threads 1 --allow power"), 0);
        let run = Run::batch(command.arg(file.path()), hands.len(), |place, record| {
            let hand = Hand::new(hands[place].map(i64::from))?;
            solved += usize::from(is_solved(&hand, &record, &options)?);
            Ok(())
        })?;
        ensure!(solved == SOLVABLE_WITH_POWERS, "{solved} hands were solved");
        Ok(Sample::process(&run))
    })?;
    Ok(())
}

impl Challenge {
    fn measure(&self, bench: &Bench) -> Result<()> {
        let Self { work, cards, extras, in_order, last_target, least_made } = *self;
        let (hand, mut options) = (cards.parse::<Hand>()?, Options::default());
        (options.allow, options.in_order) = (extras.parse()?, in_order);
        let order = if in_order { "--in-order" } else { "" };
        let line = format!(
            "make24 {cards} --allow {extras} {order} --targets 1-{last_target} --format json"
        );
        bench.measure(work, |build| {
            let (mut command, mut made) = (build.command(&line), 0);
            command.stderr(std::process::Stdio::null());
            let run = Run::batch(&mut command, last_target, |place, record| {
                let hand = hand.clone().with_target(place as i64 + 1);
                made += usize::from(is_solved(&hand, &record, &options)?);
                Ok(())
            })?;
            ensure!(made >= least_made, "only {made} targets were made");
            let mut sample = Sample::process(&run);
            sample.text += &format!("; {made} made");
            Ok(sample)
        })?;
        Ok(())
    }
}

/// Fails for a wrong answer, and for a search that didn't end.
fn is_solved(hand: &Hand, record: &Value, options: &Options) -> Result<bool> {
    if record["status"] == "unsolvable" {
        return Ok(false);
    }
    let expression = record["expression"].as_str().context("there is no answer")?;
    confirm(hand, expression, options).map(|()| true)
}
