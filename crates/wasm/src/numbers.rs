//! The 24 game and its kin. Numbers cross as text, since JavaScript's would round large ones.

use parlour_numbers::{
    DealOptions, Error, Hand, Number, Options, Progress, Step, Verdict, Watcher, check, deal,
    solve, steps, worksheet,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Reporter, Result, record, report_progress};

/// Lower than for tiles, since a table that grows leaves a hole that WebAssembly never gives back.
const MEMORY_LIMIT: u64 = 64 << 20;

/// Reads a hand that fits `rules`. A target in the text comes before `target`, which may be empty.
#[wasm_bindgen(js_name = readHand)]
pub fn read_hand(text: &str, target: &str, rules: &str) -> Result<String> {
    let mut options = options(rules)?;
    options.target = (!target.trim().is_empty()).then(|| target.parse()).transpose()?;
    describe(&text.parse()?, &options)
}

/// Deals a solvable hand.
#[wasm_bindgen(js_name = dealHand)]
pub fn deal_hand(rules: &str, difficulty: Option<String>, seed: u32) -> Result<String> {
    let options = deal_options(rules, difficulty, seed)?;
    describe(&deal(&options, &())?[0], &options.deck.options())
}

/// A page of `count` puzzles and their answers, as HTML.
#[wasm_bindgen(js_name = makeWorksheet)]
pub fn make_worksheet(
    rules: &str,
    difficulty: Option<String>,
    count: usize,
    seed: u32,
) -> Result<String> {
    let mut options = deal_options(rules, difficulty, seed)?;
    options.count = count;
    Ok(worksheet(&options, &Reporter)?)
}

/// Why an answer is wrong, or nothing if it is right.
#[wasm_bindgen(js_name = whyWrong)]
pub fn why_wrong(hand: &str, rules: &str, answer: &str) -> Result<Option<String>> {
    let check = check(&hand.parse()?, answer, &options(rules)?)?;
    Ok((check.status != Verdict::Right).then(|| check.reason.unwrap_or_default()))
}

/// What an expression of some of the cards makes. Fails if it breaks the rules.
#[wasm_bindgen]
pub fn evaluate(hand: &str, rules: &str, expression: &str) -> Result<String> {
    match steps(&hand.parse()?, expression, &options(rules)?) {
        Ok(steps) => Ok(steps.last().map_or(expression.into(), |step| step.result.to_string())),
        Err(Error::BadExpression(reason)) => Err(JsError::new(&reason)),
        Err(error) => Err(error.into()),
    }
}

/// Solves a hand and shows the working. With `all`, lists the distinct solutions too.
#[wasm_bindgen(js_name = solveHand)]
pub fn solve_hand(hand: &str, rules: &str, all: bool) -> Result<String> {
    crate::tiles::drop_tables();
    let mut options = options(rules)?;
    (options.steps, options.all) = (true, all);
    let solution = solve(&hand.parse()?, &options, &Reporter)?;
    let closest = solution.closest.as_ref();
    Ok(record(json!({
        "status": solution.status,
        "expression": solution.expression.as_ref().or(closest.map(|closest| &closest.expression)),
        "closest": closest.map(|closest| closest.value.to_string()),
        "steps": solution.steps.iter().flatten().map(step_fields).collect::<Value>(),
        "solutions": solution.solutions,
        "limit": solution.limit,
    })))
}

impl Watcher for Reporter {
    fn progress(&self, progress: &Progress) {
        // A search has no total, and reports far more often than a page can listen.
        if let Some(total) = progress.total {
            report_progress(&record(json!({ "fraction": progress.done as f64 / total as f64 })));
        }
    }
}

fn options(rules: &str) -> Result<Options> {
    let mut options = Options::default();
    options.rules = rules.parse()?;
    options.memory_limit = Some(MEMORY_LIMIT);
    Ok(options)
}

fn deal_options(rules: &str, difficulty: Option<String>, seed: u32) -> Result<DealOptions> {
    let mut options = DealOptions::default();
    options.deck.rules = rules.parse()?;
    options.difficulty = difficulty.map(|name| name.parse()).transpose()?;
    options.seed = seed.into();
    Ok(options)
}

fn describe(hand: &Hand, options: &Options) -> Result<String> {
    // Checking any answer tests the hand against the rules and settles its target, with no search.
    let target = check(hand, "", options)?.target;
    Ok(record(json!({
        "numbers": texts(hand.numbers()),
        "target": target.to_string(),
        "rules": options.rules.to_string(),
    })))
}

fn step_fields(step: &Step) -> Value {
    json!({
        "operands": texts(&step.operands),
        "operator": step.operator,
        "result": step.result.to_string(),
        "left": texts(&step.left),
    })
}

fn texts(numbers: &[Number]) -> Vec<String> {
    numbers.iter().map(Number::to_string).collect()
}
