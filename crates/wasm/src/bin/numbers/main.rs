//! The 24 game and its kin. Numbers cross as text, since JavaScript's would round large ones.

mod coach;
mod deck;
mod search;

use parlour_numbers::{Hand, Number, Options, Progress, Watcher};
use parlour_wasm::{Result, report};
use serde_json::json;

/// Lower than for tiles, since a table that grows leaves a hole that WebAssembly never gives back.
const MEMORY_LIMIT: u64 = 64 << 20;

fn main() {}

fn options(rules: &str, allow: &str) -> Result<Options> {
    let mut options = Options::default();
    (options.rules, options.allow) = (rules.parse()?, allow.parse()?);
    options.memory_limit = Some(MEMORY_LIMIT);
    Ok(options)
}

fn game(hand: &str, rules: &str, allow: &str) -> Result<(Hand, Options)> {
    Ok((hand.parse()?, options(rules, allow)?))
}

fn texts(numbers: &[Number]) -> Vec<String> {
    numbers.iter().map(Number::to_string).collect()
}

/// Passes the library's progress on to the page.
struct Reporter;

impl Watcher for Reporter {
    fn progress(&self, progress: &Progress) {
        // A search has no total, and reports far more often than a page can listen.
        if let Some(total) = progress.total {
            report(json!({ "fraction": progress.done as f64 / total as f64 }));
        }
    }
}
