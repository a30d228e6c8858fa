//! A worksheet on which one hand has to make each of many targets, as in four fours.

use super::Deck;
use super::wording::{bound_remark, instructions, key_entry, typeset_number};
use super::worksheet::{Sheet, blank, cards, key_sheet, page, puzzle_sheet, settled};
use crate::model::{Error, Hand, Refusal, Targets, joined};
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
        let results = coverage.results.into_iter().map(settled).collect::<Result<Vec<_>, _>>()?;
        let count = match coverage.made {
            all if all == results.len() => "All of them can be made.".into(),
            some => format!("It is possible to make {some} of the {}.", results.len()),
        };
        let blanks = list(&results, |result| blank(&result.target));
        let front =
            format!("<p>{} {count}</p>\n{}\n{blanks}", instructions(deck), cards(hand.numbers()));
        sheets += &puzzle_sheet(&title, "", &front);
        let key = list(&results, entry) + &bound_remark(&results);
        keys += &key_sheet(&format!("{title} · {}", joined(hand.numbers(), ", ")), &key);
    }
    Ok(page(&title, STYLE, &(sheets + &keys)))
}

fn list(results: &[Solution], item: impl Fn(&Solution) -> String) -> String {
    let items: String =
        results.iter().map(|result| format!("<li>{}</li>\n", item(result))).collect();
    format!("<ul>\n{items}</ul>\n")
}

fn entry(result: &Solution) -> String {
    match result.expression {
        Some(_) => key_entry(result),
        None => format!("{}: {}", typeset_number(&result.target), key_entry(result)),
    }
}
