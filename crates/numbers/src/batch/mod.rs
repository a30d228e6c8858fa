//! Hands from the records of a batch. Not a stable interface.

mod remarks;

use std::borrow::Cow;

use parlour_base::records::{Field, Puzzles, Record, Schema};

pub use crate::deck::{Pupil, Register};
use crate::{Hand, Number};

const FIELDS: [Field; 2] = [
    Field { name: "target", is_loose: true, is_kept: false },
    Field { name: "answer", is_loose: true, is_kept: false },
];

struct Hands;

impl Puzzles for Hands {
    fn is_puzzle(&self, text: &str) -> bool {
        text.parse::<Hand>().is_ok()
    }

    fn remarks(&self, first: &[Record], schema: &Schema) -> Vec<String> {
        remarks::on(first, schema)
    }
}

/// The fields of a file of hands.
pub fn schema() -> Schema {
    Schema::new(&["numbers", "nums", "hand", "cards", "puzzle", "puzzles"], &FIELDS, Hands)
}

/// A record's hand, with its target if it has one.
///
/// # Errors
/// If it can't be read, or can be read in two ways.
pub fn hand(record: &Record) -> Result<Hand, String> {
    if let Some(fault) = &record.fault {
        return Err(fault.clone());
    }
    let hand = if record.parts.is_empty() { whole_hand(record)? } else { spread_hand(record)? };
    let Some(target) = record.field("target").filter(|target| !target.is_empty()) else {
        return Ok(hand);
    };
    let target =
        number(target, record).map_err(|why| format!("the target can't be read: {why}"))?;
    hand.require_one_target(Some(&target)).map_err(|error| error.to_string())?;
    Ok(hand.with_target(target))
}

/// The answer that a record asks to have checked.
pub fn answer<'a>(record: &'a Record) -> Option<&'a str> {
    // Our own CSV has an empty `answer` beside each hand that it solved.
    let was_solved = || {
        let status = record.others.iter().find(|(name, _)| name == "status");
        status
            .is_some_and(|(_, status)| ["solved", "unsolvable", "limit"].contains(&&*status.text()))
    };
    record.field("answer").filter(|answer| !answer.is_empty() || !was_solved())
}

fn spread_hand(record: &Record) -> Result<Hand, String> {
    let card = |(name, text): &(Cow<str>, Cow<str>)| match text.trim() {
        "" => Err(format!("{name} is empty: fill it in, or put a smaller hand in one column")),
        text => number(text, record).map_err(|why| format!("in {name}, {why}")),
    };
    let cards: Vec<Number> = record.parts.iter().map(card).collect::<Result<_, _>>()?;
    Hand::new(cards).map_err(|error| error.to_string())
}

fn whole_hand(record: &Record) -> Result<Hand, String> {
    let (text, option) = (record.text.trim(), record.option);
    if !record.has_semicolons
        && let Some(hand) = usual_hand(text)
    {
        return Ok(hand);
    }
    let text = if record.plain { without_place(text) } else { text };
    if record.has_semicolons {
        text.split([' ', '=']).filter(|word| !word.contains(',')).try_for_each(refuse_thousands)?;
        if text.starts_with("0,")
            && let Ok(card) = number(text, record)
        {
            return Hand::new([card]).map_err(|error| error.to_string());
        }
        if let Some((whole, rest)) = text.split_once(',')
            && whole.parse::<i64>().is_ok()
            && rest.parse::<u64>().is_ok()
        {
            return Err(format!(
                "'{text}' could be one number or two: write {whole}.{rest}, or {whole} {rest}"
            ));
        }
    }
    let advice = "If the line is a row of a table, choose the hand's column with";
    let hand = text.parse::<Hand>().map_err(|error| match record.plain {
        true if !text.contains(char::is_numeric) => format!(
            "{error}. If the line is a header, name the hand's column `numbers`, or choose it with \
             {option}"
        ),
        true if text.contains([',', ';', '\t']) => format!("{error}. {advice} {option}"),
        _ => error.to_string(),
    })?;
    let cards = text.split('=').next().unwrap_or_default();
    if hand.numbers().len() > 3 && has_cells(cards) {
        let count = hand.numbers().len();
        let fault =
            format!("this could be one hand of {count} numbers, or a hand and more beside it");
        return Err(if record.plain { format!("{fault}. {advice} {option}") } else { fault });
    }
    if [",,", ";;"].iter().any(|gap| cards.trim_matches([',', ';']).contains(gap)) {
        return Err("a cell between two numbers is empty: fill it in, or remove it".into());
    }
    Ok(hand)
}

/// Reads `3 3 8 8` or `[3, 3, 8, 8]` in one pass, since a batch may hold millions. Any other form
/// is left to the full reader.
fn usual_hand(text: &str) -> Option<Hand> {
    // A space after only some commas, as in `[1,000, 25]`, may mean something.
    let (list, separator, gap): (_, _, &[u8]) = match text.as_bytes() {
        [b'[', list @ .., b']'] => (list, b',', if list.contains(&b' ') { b" " } else { b"" }),
        list => (list, b' ', b""),
    };
    let mut cards = Vec::with_capacity(6);
    for card in list.split(|&byte| byte == separator).take(Hand::MAX_NUMBERS + 1) {
        let digits =
            if cards.is_empty() || gap.is_empty() { card } else { card.strip_prefix(gap)? };
        if !(1..10).contains(&digits.len()) || !digits.iter().all(u8::is_ascii_digit) {
            return None;
        }
        cards.push(digits.iter().fold(0, |card, digit| 10 * card + i64::from(digit - b'0')));
    }
    Hand::new(cards).ok()
}

/// Drops the `1.`, `1)`, `(1)` or `a)` of a numbered list. NumPy's `1. 2. 3.` is no such thing.
fn without_place(text: &str) -> &str {
    let Some((first, rest)) = text.split_once([' ', '\t']) else { return text };
    let place = match first.strip_suffix(')') {
        Some(place) => Some(place.trim_start_matches('(')),
        None => first.strip_suffix('.'),
    };
    let is_alone = || !rest.split_whitespace().any(|word| word.ends_with('.'));
    let is_place = place.is_some_and(|place| place.parse::<u32>().is_ok())
        || matches!(first.as_bytes(), [b'a'..=b'z', b')']);
    if is_place && is_alone() { rest } else { text }
}

/// Whether three numbers or more are set apart from another, as in `1 2 3 4;24`.
fn has_cells(text: &str) -> bool {
    if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') {
        return false;
    }
    let count = |text: &str| {
        let words = text.split([' ', ',', ';', '\t']);
        words.filter(|word| word.contains(char::is_alphanumeric)).count()
    };
    let all = count(text);
    let is_apart = |cell: &str| (3..all).contains(&count(cell));
    let splits = |sign| text.contains(sign) && text.split(sign).any(is_apart);
    ['\t', ';', ',', ']'].into_iter().any(splits)
        || text.split('"').skip(1).step_by(2).any(is_apart)
        || text.split('(').skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)).any(is_apart)
}

/// A number that has a cell to itself, where a comma can't be a separator.
fn number(text: &str, record: &Record) -> Result<Number, String> {
    if record.has_semicolons || text.contains(',') {
        refuse_thousands(text)?;
    }
    let is_decimal = text.matches(',').count() == 1 && !text.contains(['.', '[']);
    let text = if is_decimal { Cow::from(text.replace(',', ".")) } else { text.into() };
    text.parse().map_err(|error: crate::Error| error.to_string())
}

fn refuse_thousands(text: &str) -> Result<(), String> {
    let are_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let Some((whole, rest)) = text.split_once([',', '.']) else { return Ok(()) };
    let size = whole.trim_start_matches(['-', '+']);
    let is_grouped = (1..=3).contains(&size.len()) && !size.starts_with('0') && rest.len() == 3;
    if is_grouped && are_digits(size) && are_digits(rest) {
        return Err(format!(
            "'{text}' could be {whole}{rest} or the decimal {whole}.{rest}: write {whole}{rest} or \
             {whole}{rest}/1000"
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Hand, has_cells, usual_hand};

    #[test]
    fn the_one_pass_reader_agrees_with_the_full_one() {
        let signs = ["0", "12", "100", " ", ",", "[", "]"];
        let mut taken = 0;
        for length in 1..=7 {
            for code in 0..7_usize.pow(length) {
                let text: String =
                    (0..length).map(|at| signs[code / 7_usize.pow(at) % 7]).collect();
                if let Some(hand) = usual_hand(&text) {
                    assert_eq!(text.parse::<Hand>().ok(), Some(hand), "{text}");
                    assert!(!has_cells(&text), "{text}");
                    taken += 1;
                }
            }
        }
        assert!(taken > 1000, "{taken}");
    }
}
