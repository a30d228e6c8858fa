//! Reading and dealing hands, and printing them.

use parlour_numbers::{DealOptions, Hand, Options, Sheet, Targets, check, deal, worksheet_with};
use parlour_wasm::{Result, record};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Reporter, game, options, texts};

/// More don't fit a phone's screen.
const MAX_TARGETS: u64 = 200;

/// Reads a hand that fits the rules. A target in the text comes before `target`, which may be empty.
#[wasm_bindgen(js_name = readHand)]
pub fn read_hand(text: &str, target: &str, rules: &str, allow: &str) -> Result<String> {
    let (hand, mut options) = game(text, rules, allow)?;
    options.target = (!target.trim().is_empty()).then(|| target.parse()).transpose()?;
    describe(&hand, &options)
}

/// Each target of a run such as `1-100`.
#[wasm_bindgen(js_name = readTargets)]
pub fn read_targets(text: &str) -> Result<Vec<String>> {
    let targets: Targets = text.parse()?;
    if targets.last().abs_diff(targets.first()) >= MAX_TARGETS {
        return Err(JsError::new(&format!("the page takes {MAX_TARGETS} targets at most")));
    }
    Ok((targets.first()..=targets.last()).map(|target| target.to_string()).collect())
}

/// Deals a solvable hand.
#[wasm_bindgen(js_name = dealHand)]
pub fn deal_hand(
    rules: &str,
    allow: &str,
    difficulty: Option<String>,
    seed: u32,
) -> Result<String> {
    let options = deal_options(rules, allow, difficulty, seed)?;
    describe(&deal(&options, &())?[0], &options.deck.options())
}

/// A page of `count` puzzles and their answers, as HTML.
#[wasm_bindgen(js_name = makeWorksheet)]
pub fn make_worksheet(
    rules: &str,
    allow: &str,
    difficulty: Option<String>,
    count: usize,
    seed: u32,
) -> Result<String> {
    let mut options = deal_options(rules, allow, difficulty, seed)?;
    options.count = count;
    Ok(worksheet_with(&options, &Sheet::default(), &Reporter)?)
}

/// A page on which `numbers` are to make each of `targets`, and its key.
#[wasm_bindgen(js_name = makeChallenge)]
pub fn make_challenge(numbers: &str, rules: &str, allow: &str, targets: &str) -> Result<String> {
    let (mut options, mut sheet) = (deal_options(rules, allow, None, 0)?, Sheet::default());
    (options.targets, sheet.hands) = (Some(targets.parse()?), Some(vec![numbers.parse()?]));
    Ok(worksheet_with(&options, &sheet, &Reporter)?)
}

fn deal_options(rules: &str, allow: &str, level: Option<String>, seed: u32) -> Result<DealOptions> {
    let (Options { rules, allow, .. }, mut deal) = (options(rules, allow)?, DealOptions::default());
    (deal.deck.rules, deal.deck.allow, deal.seed) = (rules, allow, seed.into());
    deal.difficulty = level.map(|name| name.parse()).transpose()?;
    Ok(deal)
}

fn describe(hand: &Hand, options: &Options) -> Result<String> {
    // Checking any answer tests the hand against the rules and settles its target, with no search.
    let target = check(hand, "", options)?.target;
    Ok(record(json!({
        "numbers": texts(hand.numbers()),
        "target": target.to_string(),
        "rules": options.rules.to_string(),
        "allow": options.allow.to_string(),
    })))
}
