//! Notes on files that are read in one way, but look meant in another.

use parlour_base::records::{Record, Schema};

use super::hand;
use crate::model::{Extras, run_together};
use crate::{Hand, Number};

const TARGET_NAMES: [&str; 6] = ["goal", "total", "result", "make", "sum", "output"];
const ANSWER_NAMES: [&str; 6] = ["response", "attempt", "working", "guess", "submission", "reply"];
/// The king.
const HIGHEST_CARD: i64 = 13;

pub fn on(first: &[Record], schema: &Schema) -> Vec<String> {
    let read: Vec<_> =
        first.iter().filter_map(|record| Some((record, hand(record).ok()?))).collect();
    let remarks = match &read[..] {
        [] => return Vec::new(),
        [(record, _), ..] if record.plain => {
            vec![count(&read), row_numbers(&read), last_cards(&read)]
        }
        [(record, hand), ..] => vec![
            lone_number(record, hand, schema),
            unread_target(record, hand, schema),
            read.iter().find_map(|(record, _)| unread_answer(record, schema)),
        ],
    };
    let long = read.iter().map(|(_, hand)| hand.numbers()).filter(|cards| cards[0].to_f64() > 999.);
    remarks
        .into_iter()
        .flatten()
        .chain(long.filter_map(|cards| run_together(cards, Extras::default())).take(1))
        .collect()
}

fn count(read: &[(&Record, Hand)]) -> Option<String> {
    let [(record, first), (_, second), ..] = read else { return None };
    (first.numbers().len() == 1 && first.target().is_none() && second.numbers().len() > 2).then(
        || {
            format!(
                "line {} is read as a hand of one card: if it is a count, remove it",
                record.line
            )
        },
    )
}

fn row_numbers(read: &[(&Record, Hand)]) -> Option<String> {
    let start = read[0].1.numbers()[0].to_i64().filter(|start| (0..=1).contains(start))?;
    let counts_up = read.iter().zip(start..).all(|((_, hand), place)| {
        hand.numbers().len() > 4 && hand.numbers()[0].to_i64() == Some(place)
    });
    (counts_up && read.len() > 1).then(|| {
        format!(
            "each line's first number is read as a card: if it numbers the lines, write it as \
             \"1)\", or choose the cards' columns with {} 2-{}",
            read[0].0.option,
            read[0].1.numbers().len()
        )
    })
}

fn last_cards(read: &[(&Record, Hand)]) -> Option<String> {
    let ends_in_target = |(record, hand): &(&Record, Hand)| {
        let (last, cards) = hand.numbers().split_last().expect("a hand has a card");
        let is_high = last.to_f64() > HIGHEST_CARD as f64;
        let stands_out = is_high && cards.iter().all(|card| card < last);
        let is_row = record.text.contains([',', ';', '\t']) && !record.text.contains('[');
        hand.target().is_none()
            && ((cards.len() > 3 && last.to_i64() == Some(24))
                || (cards.len() > 2 && stands_out && is_row))
    };
    let count = read[0].1.numbers().len();
    read.iter().all(ends_in_target).then(|| {
        format!(
            "each line's last number is read as a card: if it is the target, put = before it, or \
             choose the columns with {} 1-{},target={count}",
            read[0].0.option,
            count - 1
        )
    })
}

fn lone_number(record: &Record, hand: &Hand, schema: &Schema) -> Option<String> {
    let numbers = record.others.iter().filter(|(_, value)| value.text().parse::<Number>().is_ok());
    let is_lone = hand.numbers().len() == 1 && !schema.is_chosen(schema.main[0]);
    (is_lone && numbers.count() > 2).then(|| {
        format!(
            "the first hand is the one number {}: if the cards are in other columns, choose them \
             with {}, as in 2-5",
            hand.numbers()[0],
            schema.option
        )
    })
}

fn unread_target(record: &Record, hand: &Hand, schema: &Schema) -> Option<String> {
    if hand.target().is_some() || schema.is_chosen("target") {
        return None;
    }
    let holds_target = |json: &str| json.starts_with('{') && json.contains("\"target\"");
    if let Some((name, _)) =
        record.others.iter().find(|(_, value)| value.json().is_some_and(holds_target))
    {
        return Some(format!("the target inside {name:?} isn't read: put it beside the numbers"));
    }
    let (name, _) = record.others.iter().find(|(name, value)| {
        TARGET_NAMES.contains(&&*name.to_lowercase()) && value.text().parse::<Number>().is_ok()
    })?;
    Some(format!(
        "{name:?} isn't read: if it holds the targets, say so with {} target={name}",
        schema.option
    ))
}

fn unread_answer(record: &Record, schema: &Schema) -> Option<String> {
    let is_ours = record.others.iter().any(|(name, _)| name == "status");
    if is_ours || record.field("answer").is_some() || schema.is_chosen("answer") {
        return None;
    }
    // A date has digits, dashes and slashes too.
    let is_expression = |text: &str| {
        text.contains(['+', '*', '×', '÷', 'x', '('])
            && text.matches(char::is_numeric).count() > 1
            && !text.contains(|sign: char| sign == ':' || (sign.is_alphabetic() && sign != 'x'))
    };
    let (name, _) = record.others.iter().find(|(name, value)| {
        ANSWER_NAMES.contains(&&*name.to_lowercase()) || is_expression(&value.text())
    })?;
    Some(format!(
        "the hands are solved, and {name:?} isn't checked: if it holds answers, say so with {} \
         answer={name}",
        schema.option
    ))
}
