//! A page of puzzles to print, with the answer key on a sheet of its own.

use std::fmt::Write;

use super::{DealOptions, Deck, deal};
use crate::expression::Operator;
use crate::model::{Error, Number, Refusal, Rules, joined};
use crate::request::{Quiet, Watcher};
use crate::solver::{Solution, solve};

const MAX_PUZZLES: usize = 1000;
const STYLE: &str = include_str!("worksheet.css");

/// A self-contained HTML page with the hands that [`deal`] gives for these options.
///
/// # Errors
/// As for [`deal`], but with at most 1,000 hands.
pub fn worksheet(options: &DealOptions, watcher: &dyn Watcher) -> Result<String, Error> {
    if !(1..=MAX_PUZZLES).contains(&options.count) {
        return Err(Refusal::OutOfRange { option: "count", limit: MAX_PUZZLES as u64 }.into());
    }
    let (deck, rules) = (&options.deck, options.deck.options());
    // All that goes into the page is numbers and our own words, so nothing needs escaping.
    let (mut puzzles, mut answers) = (String::new(), String::new());
    for hand in deal(options, watcher)? {
        let Solution { numbers, target, expression, .. } = solve(&hand, &rules, &Quiet(watcher))?;
        let expression = typeset(&expression.ok_or(Error::Cancelled)?);
        let target = typeset_number(&target);
        let cards: String = numbers
            .iter()
            .flat_map(|card| ["<b>".into(), card.to_string(), "</b>".into()])
            .collect();
        let listed = joined(&numbers, ", ");
        let _ = writeln!(
            puzzles,
            "<li><div class=\"cards\">{cards}</div>\
             <div class=\"blank\"><span></span>= {target}</div></li>"
        );
        let _ = writeln!(answers, "<li><small>{listed}</small>{expression} = {target}</li>");
    }
    let title = title(deck);
    let level = options.difficulty.map(|level| format!("{level} · ")).unwrap_or_default();
    let label = format!("{level}sheet {}", options.seed);
    let instructions = instructions(deck);
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<section class="puzzles">
<header><h1>{title}</h1><p>{label}</p></header>
<div class="pupil">Name <span></span> Date <span></span></div>
<p>{instructions}</p>
<ol>
{puzzles}</ol>
</section>
<section class="key">
<header><h1>Answer key</h1><p>{title} · {label}</p></header>
<p>Many puzzles have other right answers too.</p>
<ol>
{answers}</ol>
</section>
</body>
</html>
"#
    ))
}

fn title(deck: &Deck) -> String {
    match (deck.rules, &deck.target) {
        (Rules::Countdown | Rules::CountdownTask, _) => "Countdown numbers".into(),
        (Rules::Krypto, _) => "Krypto".into(),
        (Rules::TwentyFour, Some(target)) => format!("Make {}", typeset_number(target)),
        (Rules::TwentyFour, None) => "Make 24".into(),
    }
}

fn instructions(deck: &Deck) -> String {
    let signs: Vec<_> =
        deck.ops.iter().map(|operator| operator.school_sign().to_string()).collect();
    let (cards, values) = match deck.rules {
        Rules::Countdown => ("at most", "Every step must give a whole number above zero."),
        Rules::Krypto => ("exactly", "Every step must give a whole number, never below zero."),
        Rules::TwentyFour | Rules::CountdownTask if deck.no_fractions => {
            ("exactly", "Every step must give a whole number.")
        }
        Rules::TwentyFour | Rules::CountdownTask => {
            ("exactly", "Fractions are allowed along the way.")
        }
    };
    format!(
        "Make the number after the = sign. Use each card {cards} once, in any order, with {} and \
         brackets. {values}",
        signs.join(" ")
    )
}

fn typeset_number(number: &Number) -> String {
    number.to_string().replace('-', "−")
}

/// With the signs that schools use. A deck's cards are whole, so every sign is an operator.
fn typeset(expression: &str) -> String {
    let typeset = |letter| match Operator::from_sign(letter) {
        Some(operator) => format!(" {} ", operator.school_sign()),
        None => letter.to_string(),
    };
    expression.chars().map(typeset).collect()
}
