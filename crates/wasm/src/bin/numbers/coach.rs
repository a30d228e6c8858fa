//! Judging a player's steps and answers, and hints.

use parlour_numbers::{
    Check, Error, Hand, Number, Options, Rules, Solution, Status, Verdict, check, check_step,
    solve, steps,
};
use parlour_wasm::{Result, record};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::search::operation;
use crate::{Reporter, game, texts};

/// What an expression of some of the cards makes. Fails if it breaks the rules.
#[wasm_bindgen]
pub fn evaluate(hand: &str, rules: &str, allow: &str, expression: &str) -> Result<String> {
    let (hand, options) = game(hand, rules, allow)?;
    match steps(&hand, expression, &options) {
        Ok(steps) => Ok(steps.last().map_or(expression.into(), |step| step.result.to_string())),
        Err(Error::BadExpression(reason)) => Err(JsError::new(&reason)),
        Err(error) => Err(error.into()),
    }
}

/// Two numerals side by side. Anything else, written so, would be read as a product.
#[wasm_bindgen]
pub fn joined(first: &str, second: &str) -> Result<String> {
    let digits = [first, second].concat();
    let is_numeral = digits.chars().all(|sign| sign.is_ascii_digit() || sign == '.');
    if is_numeral { Ok(digits) } else { Err(JsError::new("only digit cards can be joined")) }
}

/// The verdict on an answer. Only the answer "No solution" takes a search.
#[wasm_bindgen]
pub fn judge(hand: &str, rules: &str, allow: &str, answer: &str) -> Result<String> {
    let (hand, options) = game(hand, rules, allow)?;
    Ok(record(verdict(&checked(&hand, answer, &options)?)))
}

/// The check, with a value only if the answer would be right for that target: it may claim another.
fn checked(hand: &Hand, answer: &str, options: &Options) -> Result<Check> {
    let mut first = check(hand, answer, options)?;
    if let Some(value) = first.value.clone()
        && check(&hand.clone().with_target(value), answer, options)?.status != Verdict::Right
    {
        first.value = None;
    }
    Ok(first)
}

fn verdict(check: &Check) -> Value {
    let value = check.value.as_ref().map(Number::to_string);
    json!({ "status": check.status, "reason": check.reason, "value": value })
}

/// Like [`judge`]. For an answer that isn't right, it also searches out whether it is as close as
/// any can be, and where it leads if it is only unfinished.
#[wasm_bindgen(js_name = judgeWorking)]
pub fn judge_working(hand: &str, rules: &str, allow: &str, answer: &str) -> Result<String> {
    let (hand, options) = game(hand, rules, allow)?;
    let check = checked(&hand, answer, &options)?;
    let mut fields = verdict(&check);
    if check.status == Verdict::Wrong {
        if let Some(value) = check.value.as_ref().filter(|_| options.rules == Rules::Countdown) {
            fields["isClosest"] = is_closest(value, &solve(&hand, &options, &())?).into();
        }
        let so_far = check_step(&hand, answer, &options)?;
        fields["left"] = so_far.left.filter(|left| left.len() > 1).map(|it| texts(&it)).into();
        fields["solvable"] = so_far.solvable.into();
    }
    Ok(record(fields))
}

/// Whether the target is out of reach, and nothing is nearer to it than `value`.
fn is_closest(value: &Number, best: &Solution) -> bool {
    let distance = |value: &Number| Some(value.to_i64()?.abs_diff(best.target.to_i64()?));
    let least = best.closest.as_ref().and_then(|closest| distance(&closest.value));
    least.is_some() && distance(value) == least
}

/// What to do next, with the cards that are `left` of `hand` after the player's steps, if any.
#[wasm_bindgen]
pub fn hint(hand: &str, rules: &str, allow: &str, left: Option<String>) -> Result<String> {
    let (hand, mut options) = game(hand, rules, allow)?;
    options.steps = true;
    let best = solve(&hand, &options, &Reporter)?;
    let aim = best.closest.as_ref().map_or(&best.target, |closest| &closest.value);
    let left = left.map(|left| left.parse::<Hand>()).transpose()?;
    let reached = left.iter().flat_map(Hand::numbers).find(|card| is_closest(card, &best));
    // A result is no digit, and the cards alone don't say which of them are results.
    let plain = allow.split(',').filter(|extra| !["join", "point"].contains(extra));
    let allow = plain.collect::<Vec<_>>().join(",").parse()?;
    let is_partial = left.is_some() && allow != options.allow;
    let next = match &left {
        Some(left) if best.status == Status::Solved || best.closest.is_some() => {
            let mut options: Options = options.clone();
            options.allow = allow;
            solve(&left.clone().with_target(aim.clone()), &options, &Reporter)?
        }
        _ => best.clone(),
    };
    let leads_on = next.status == Status::Solved || left.is_none();
    let step = next.steps.iter().flatten().next().filter(|_| leads_on);
    Ok(record(json!({
        "status": best.status,
        "limit": next.limit,
        "note": best.note,
        "closest": best.closest.as_ref().map(|closest| closest.value.to_string()),
        "reached": reached.map(Number::to_string),
        "next": step.map(operation),
        "isDeadEnd": left.is_some() && next.status == Status::Unsolvable,
        "isPartial": is_partial,
    })))
}
