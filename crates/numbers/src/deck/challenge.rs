//! A worksheet on which one hand has to make each of many targets, as in four fours.

use super::Deck;
use super::wording::{bound_remark, instructions, key_entry, typeset_number};
use super::worksheet::{Sheet, blank, cards, key_sheet, page, puzzle_sheet, settled};
use crate::model::{Error, Hand, Refusal, Targets, joined, run_together};
use crate::request::{Quiet, Watcher};
use crate::solver::{Solution, solve_targets};

const STYLE: &str = include_str!("challenge.css");

/// A sheet for each hand, and then their keys. `title` is already escaped.
pub(super) fn challenge(
    hands: &[Hand],
    targets: Targets,
    deck: &Deck,
    title: Option<String>,
    watcher: &dyn Watcher,
) -> Result<String, Error> {
    let limit = (Sheet::MAX_HANDS / hands.len()) as u64;
    if targets.last().abs_diff(targets.first()) >= limit {
        return Err(Refusal::OutOfRange { option: "the number of targets", limit }.into());
    }
    let [first, last] = [targets.first(), targets.last()].map(|end| typeset_number(&end.into()));
    let title = title.unwrap_or_else(|| format!("Make {first} to {last}"));
    let (mut sheets, mut keys) = (String::new(), String::new());
    for hand in hands {
        let coverage = solve_targets(hand, targets, &deck.options(), &Quiet(watcher))?;
        if let Some(slip) = run_together(hand.numbers(), deck.allow).filter(|_| coverage.made == 0)
        {
            return Err(Error::Hand(slip));
        }
        let results = coverage.results.into_iter().map(settled).collect::<Result<Vec<_>, _>>()?;
        let count = match coverage.made {
            all if all == results.len() => "All of them can be made.".into(),
            // A pupil may find more, by way of values past the bound.
            some if coverage.bound.is_some() => {
                format!("At least {some} of the {} can be made.", results.len())
            }
            some => format!("It is possible to make {some} of the {}.", results.len()),
        };
        // Handwriting needs about a centimetre for each card, and print half of that.
        let (blank_columns, key_columns) = match hand.numbers().len() {
            ..=4 => (3, 3),
            5..=7 => (2, 2),
            8..=10 => (1, 2),
            _ => (1, 1),
        };
        let blanks = list(&results, blank_columns, |result| blank(&result.target));
        let front =
            format!("<p>{} {count}</p>\n{}\n{blanks}", instructions(deck), cards(hand.numbers()));
        sheets += &puzzle_sheet(&title, "", &front);
        let key = list(&results, key_columns, entry) + &bound_remark(&results);
        keys += &key_sheet(&format!("{title} · {}", joined(hand.numbers(), ", ")), &key);
    }
    Ok(page(&title, STYLE, &(sheets + &keys)))
}

fn list(results: &[Solution], columns: u8, item: impl Fn(&Solution) -> String) -> String {
    let items: String =
        results.iter().map(|result| format!("<li>{}</li>\n", item(result))).collect();
    format!("<ul style=\"--columns: {columns}\">\n{items}</ul>\n")
}

fn entry(result: &Solution) -> String {
    match result.expression {
        Some(_) => key_entry(result),
        None => format!("{}: {}", typeset_number(&result.target), key_entry(result)),
    }
}
