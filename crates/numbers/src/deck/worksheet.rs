//! A page of puzzles to print, with the answer key on a sheet of its own.

use std::ops::RangeInclusive;

use super::challenge::challenge;
use super::marks::in_question;
use super::wording::{bound_remark, instructions, key_entry, typeset_number};
use super::{DealOptions, Deck, deal};
use crate::expression::Ops;
use crate::model::{Error, Hand, Number, Refusal, Rules, joined};
use crate::request::{Limit, Quiet, Watcher};
use crate::solver::{Solution, Status, solve};

const STYLE: &str = include_str!("worksheet.css");

/// What a teacher chooses for a worksheet, beyond the deal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// The hands to print in place of dealt ones, under the deck's rules. They need not be solvable.
    /// With [`targets`](field@DealOptions::targets) each is a challenge, such as four fours: to make every target.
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
    // All else that goes into the page is numbers and our own words.
    let own_title = sheet.title.as_deref().map(escaped);
    if let (Some(hands), Some(targets)) = (&sheet.hands, options.targets) {
        return challenge(hands, targets, &options.deck, own_title, watcher);
    }
    let hands = sheet.hands.clone().map_or_else(|| deal(options, watcher), Ok)?;
    let (deck, rules) = (&options.deck, options.deck.options());
    let solved = |(place, hand)| {
        solve(hand, &rules, &Quiet(watcher)).and_then(settled).map_err(in_question(place))
    };
    let solutions = hands.iter().enumerate().map(solved).collect::<Result<Vec<_>, _>>()?;
    let puzzles: String = solutions.iter().map(puzzle).collect();
    let answers: String = solutions.iter().map(answer).collect();
    let title = own_title.unwrap_or_else(|| title(deck, &solutions));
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
    let footer = format!("{}<p><small>{footer}</small></p>\n", bound_remark(&solutions));
    let front = format!("<p>{instructions}</p>\n<ol>\n{puzzles}</ol>\n");
    let key = format!(
        "<p>Many puzzles have other right answers too.</p>\n<ol>\n{answers}</ol>\n{footer}"
    );
    Ok(page(&title, "", &(puzzle_sheet(&title, &label, &front) + &key_sheet(&subtitle, &key))))
}

/// `style` adds to what every page has.
pub(super) fn page(title: &str, style: &str, sheets: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}{style}</style>
</head>
<body>
{sheets}</body>
</html>
"#
    )
}

pub(super) fn puzzle_sheet(title: &str, label: &str, content: &str) -> String {
    format!(
        r#"<section class="puzzles">
<header><h1>{title}</h1><p>{label}</p></header>
<div class="pupil">Name <span></span> Date <span></span></div>
{content}</section>
"#
    )
}

pub(super) fn key_sheet(subtitle: &str, content: &str) -> String {
    format!(
        r#"<section class="key">
<header><h1>Answer key</h1><p>{subtitle}</p></header>
{content}</section>
"#
    )
}

pub(super) fn settled(solution: Solution) -> Result<Solution, Error> {
    match (solution.status, solution.limit) {
        (_, Some(Limit::Cancelled)) => Err(Error::Cancelled),
        (Status::Limit, _) => Err(Error::Hand("the hand is too large to solve for the key".into())),
        _ => Ok(solution),
    }
}

fn puzzle(Solution { numbers, target, .. }: &Solution) -> String {
    format!("<li>{}{}</li>\n", cards(numbers), blank(target))
}

pub(super) fn cards(numbers: &[Number]) -> String {
    let card = |card| ["<b>".into(), typeset_number(card), "</b>".into()];
    format!("<div class=\"cards\">{}</div>", numbers.iter().flat_map(card).collect::<String>())
}

pub(super) fn blank(target: &Number) -> String {
    format!("<div class=\"blank\"><span></span>= {}</div>", typeset_number(target))
}

fn answer(solution: &Solution) -> String {
    format!("<li><small>{}</small>{}</li>\n", joined(&solution.numbers, ", "), key_entry(solution))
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
        (!deck.allow.is_empty()).then(|| format!(" --allow {}", deck.allow)),
        deck.in_order.then(|| " --in-order".into()),
    ];
    flags.into_iter().flatten().collect()
}
