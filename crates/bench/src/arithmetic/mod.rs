//! The suites for `make24` and its library. All run on one thread.

pub mod checking;
pub mod countdown;
pub mod difficulty;
pub mod distinct;
pub mod extras;
pub mod tasks;

use std::time::Instant;

use anyhow::{Result, ensure};
use parlour_numbers::{Hand, Options, Verdict, check};

/// The result of `work`, and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    let result = work();
    (result, started.elapsed().as_secs_f64())
}

/// Fails unless the checker accepts `expression`.
fn confirm(hand: &Hand, expression: &str, options: &Options) -> Result<()> {
    let check = check(hand, expression, options)?;
    ensure!(check.status == Verdict::Right, "wrong answer: {check:?}");
    Ok(())
}

/// The 1,820 hands of four cards from ace to king.
fn card_hands() -> Vec<[i32; 4]> {
    let mut hands = Vec::new();
    for a in 1..=13 {
        for b in a..=13 {
            for c in b..=13 {
                hands.extend((c..=13).map(|d| [a, b, c, d]));
            }
        }
    }
    hands
}
