//! A page of puzzles to print, with the answer key on a sheet of its own.

use std::ops::RangeInclusive;

use super::marks::in_question;
use super::{DealOptions, Deck, deal};
use crate::expression::{Operator, Ops};
use crate::model::{Error, Hand, Number, Refusal, Rules, joined};
use crate::request::{Limit, Quiet, Watcher};
use crate::solver::{Solution, Status, solve};

const STYLE: &str = include_str!("worksheet.css");

/// What a teacher chooses for a worksheet, beyond the deal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// The hands to print in place of dealt ones, under the deck's rules. They need not be solvable.
    pub hands: Option<Vec<Hand>>,
    /// The heading, in place of the game's name.
    pub title: Option<String>,
}

impl Sheet {
    /// The most hands that a sheet has.
    pub const MAX_HANDS: usize = 1000;
    /// A sheet shows its seed. One that is drawn below this is short enough to type.
    pub const SHORT_SEEDS: u64 = 1_000_000;
}

/// A self-contained HTML page with the hands that [`deal`] gives for these options.
///
/// # Errors
/// As for [`deal`], but with at most 1,000 hands.
pub fn worksheet(options: &DealOptions, watcher: &dyn Watcher) -> Result<String, Error> {
    worksheet_with(options, &Sheet::default(), watcher)
}

/// A [`worksheet`] with a title or hands of one's own.
///
/// ```
/// use parlour_numbers::{DealOptions, Sheet, worksheet_with};
///
/// let mut sheet = Sheet::default();
/// sheet.hands = Some(vec!["3 3 8 8".parse()?, "9 7 7 6".parse()?]);
/// sheet.title = Some("Friday".into());
/// assert!(worksheet_with(&DealOptions::default(), &sheet, &())?.contains("<h1>Friday</h1>"));
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// As for [`worksheet`], and if a hand doesn't fit the rules or is too large to settle.
pub fn worksheet_with(
    options: &DealOptions,
    sheet: &Sheet,
    watcher: &dyn Watcher,
) -> Result<String, Error> {
    if !(1..=Sheet::MAX_HANDS).contains(&sheet.hands.as_ref().map_or(options.count, Vec::len)) {
        let option = if sheet.hands.is_some() { "the number of hands" } else { "count" };
        return Err(Refusal::OutOfRange { option, limit: Sheet::MAX_HANDS as u64 }.into());
    }
    let hands = sheet.hands.clone().map_or_else(|| deal(options, watcher), Ok)?;
    let (deck, rules) = (&options.deck, options.deck.options());
    let solved = |(place, hand)| {
        solve(hand, &rules, &Quiet(watcher)).and_then(settled).map_err(in_question(place))
    };
    let solutions = hands.iter().enumerate().map(solved).collect::<Result<Vec<_>, _>>()?;
    let puzzles: String = solutions.iter().map(puzzle).collect();
    let answers: String = solutions.iter().map(answer).collect();
    // All else that goes into the page is numbers and our own words.
    let title = sheet.title.as_deref().map_or_else(|| title(deck, &solutions), escaped);
    let mut instructions = instructions(deck);
    if solutions.iter().any(|solution| solution.expression.is_none()) {
        instructions += " If there is no way, write “No solution”.";
    }
    let (mut label, mut subtitle) = (String::new(), title.clone());
    let mut footer =
        format!("To mark a class: make24 mark answers.csv --hands hands.txt{}", rule_flags(deck));
    if sheet.hands.is_none() {
        let level = options.difficulty.map(|level| format!("{level} · ")).unwrap_or_default();
        label = format!("{level}sheet {}", options.seed);
        subtitle += &format!(" · {label}");
        footer = format!("These hands again: {} &gt; hands.txt<br>{footer}", deal_command(options));
    }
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
<header><h1>Answer key</h1><p>{subtitle}</p></header>
<p>Many puzzles have other right answers too.</p>
<ol>
{answers}</ol>
<p><small>{footer}</small></p>
</section>
</body>
</html>
"#
    ))
}

fn settled(solution: Solution) -> Result<Solution, Error> {
    match (solution.status, solution.limit) {
        (_, Some(Limit::Cancelled)) => Err(Error::Cancelled),
        (Status::Limit, _) => Err(Error::Hand("the hand is too large to solve for the key".into())),
        _ => Ok(solution),
    }
}

fn puzzle(Solution { numbers, target, .. }: &Solution) -> String {
    let card = |card| ["<b>".into(), typeset_number(card), "</b>".into()];
    let cards: String = numbers.iter().flat_map(card).collect();
    format!(
        "<li><div class=\"cards\">{cards}</div>\
         <div class=\"blank\"><span></span>= {}</div></li>\n",
        typeset_number(target)
    )
}

fn answer(solution: &Solution) -> String {
    let equation =
        |expression, value| format!("{} = {}", typeset(expression), typeset_number(value));
    let answer = match (&solution.expression, &solution.closest) {
        (Some(expression), _) => equation(expression, &solution.target),
        (_, Some(closest)) => {
            format!("No solution. Closest: {}", equation(&closest.expression, &closest.value))
        }
        _ => "No solution".into(),
    };
    format!("<li><small>{}</small>{answer}</li>\n", joined(&solution.numbers, ", "))
}

fn title(deck: &Deck, solutions: &[Solution]) -> String {
    let target = &solutions[0].target;
    match deck.rules {
        Rules::Countdown | Rules::CountdownTask => "Countdown numbers".into(),
        Rules::Krypto => "Krypto".into(),
        _ if solutions.iter().any(|other| other.target != *target) => "Make the target".into(),
        _ => format!("Make {}", typeset_number(target)),
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The command that deals a sheet's hands. Its number alone doesn't say under which options.
fn deal_command(options: &DealOptions) -> String {
    let DealOptions { deck, count, seed, difficulty, cards, targets } = options;
    let sizes = |cards: &RangeInclusive<usize>| match (cards.start(), cards.end()) {
        (least, most) if least == most => format!("--cards {least}"),
        (least, most) => format!("--cards {least}-{most}"),
    };
    let flags = [
        Some(format!("make24 deal --seed {seed} --count {count}")),
        difficulty.map(|level| format!("--difficulty {level}")),
        (deck.max != Deck::default().max).then(|| format!("--max {}", deck.max)),
        cards.as_ref().map(sizes),
        targets.map(|targets| format!("--targets {targets}")),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ") + &rule_flags(deck)
}

/// The flags that give a deck's rules, each after a space.
fn rule_flags(deck: &Deck) -> String {
    let flags = [
        (deck.rules != Rules::default()).then(|| format!(" --rules {}", deck.rules)),
        deck.target.as_ref().map(|target| format!(" --target {target}")),
        (deck.ops != Ops::default()).then(|| format!(" --ops \"{}\"", deck.ops)),
        deck.no_fractions.then(|| " --no-fractions".into()),
    ];
    flags.into_iter().flatten().collect()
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

/// With the signs that schools use. The sign of a negative card stays close to it.
fn typeset(expression: &str) -> String {
    let mut text = String::new();
    for letter in expression.chars() {
        match Operator::from_sign(letter).map(Operator::school_sign) {
            Some(sign) if text.is_empty() || text.ends_with('(') => text.push(sign),
            Some(sign) => text.extend([' ', sign, ' ']),
            None => text.push(letter),
        }
    }
    text
}
