//! Solutions, with their working.

use parlour_numbers::{Solution, Step, solve, solve_targets};
use parlour_wasm::{Result, record};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Reporter, game, texts};

/// Solves a hand and shows the working. With `all`, lists the distinct solutions too.
#[wasm_bindgen(js_name = solveHand)]
pub fn solve_hand(hand: &str, rules: &str, allow: &str, all: bool) -> Result<String> {
    let (hand, mut options) = game(hand, rules, allow)?;
    (options.steps, options.all) = (true, all);
    Ok(record(fields(&solve(&hand, &options, &Reporter)?)))
}

/// Solves `numbers` for each of `targets`, lowest first.
#[wasm_bindgen(js_name = solveTargets)]
pub fn solve_each(numbers: &str, rules: &str, allow: &str, targets: &str) -> Result<String> {
    let (hand, options) = game(numbers, rules, allow)?;
    let coverage = solve_targets(&hand, targets.parse()?, &options, &Reporter)?;
    let each: Vec<_> = coverage.results.iter().map(|result| record(fields(result))).collect();
    Ok(format!("[{}]", each.join(",")))
}

fn fields(solution: &Solution) -> Value {
    let closest = solution.closest.as_ref();
    json!({
        "target": solution.target.to_string(),
        "status": solution.status,
        "expression": solution.expression.as_ref().or(closest.map(|closest| &closest.expression)),
        "closest": closest.map(|closest| closest.value.to_string()),
        "steps": solution.steps.iter().flatten().map(step_fields).collect::<Value>(),
        "solutions": solution.solutions,
        "limit": solution.limit,
        "note": solution.note,
    })
}

fn step_fields(step: &Step) -> Value {
    json!({ "operation": operation(step), "result": step.result.to_string(), "left": texts(&step.left) })
}

/// As in `8 / 3` or `4!`.
pub fn operation(step: &Step) -> String {
    step.to_string().split(" = ").next().unwrap_or_default().into()
}
