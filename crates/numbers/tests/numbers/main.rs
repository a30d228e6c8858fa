//! Tests of the library through its public interface, in one program to keep the build short.

mod answers;
mod decks;
mod extra_answers;
mod extras;
mod hands;
mod plain;
mod properties;
mod replies;
mod solving;
mod working;

use parlour_numbers::{Hand, Options, Rules, Solution, Verdict, check, solve};

fn hand(text: &str) -> Hand {
    text.parse().unwrap()
}

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

fn allowing(extras: &str) -> Options {
    with(|options| options.allow = extras.parse().unwrap())
}

fn under(rules: Rules) -> Options {
    with(|options| options.rules = rules)
}

/// Solves a hand, and has the checker confirm every expression in the result.
fn solved(hand: &Hand, options: &Options) -> Solution {
    let solution = solve(hand, options, &()).unwrap();
    for expression in solution.expression.iter().chain(solution.solutions.iter().flatten()) {
        let check = check(hand, expression, options).unwrap();
        assert_eq!(check.status, Verdict::Right, "{hand}: {check:?}");
    }
    if let Some(closest) = &solution.closest {
        let check = check(hand, &closest.expression, options).unwrap();
        assert_eq!(check.value.as_ref(), Some(&closest.value), "{hand}: {check:?}");
    }
    solution
}

/// Every hand of four from 1 to `max`.
fn hands_of_four(max: i64) -> Vec<Hand> {
    let mut hands = Vec::new();
    for a in 1..=max {
        for b in a..=max {
            for c in b..=max {
                hands.extend((c..=max).map(|d| Hand::new([a, b, c, d]).unwrap()));
            }
        }
    }
    hands
}
