//! Which of a header's columns, or of a JSON object's keys, hold what.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Field, Schema};

/// The fewest numbered columns that are taken for a puzzle spread over them.
const MIN_SERIES: usize = 3;
/// A range of columns ends here at the latest: the largest board has 40,000 cells.
const MAX_COLUMN: usize = 1 << 16;
/// `Answer given` and `Goal state` are what they start with, unlike `Answer time`.
const FOLLOWERS: &str = "given text pupil student number value state board here written typed \
                         submitted and with show your working";
/// `Correct answer` and `Distance to goal` aren't what they end with, unlike `Pupil answer`.
const QUALIFIERS: &str = "correct right expected reference true truth gold best sample example \
                          teacher has is of to from at n num reached total";

/// The columns that `2` or `2-5` stands for, counted from 0.
fn places(choice: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = choice.split_once('-').unwrap_or((choice, choice));
    let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
    (1 <= first && first <= last && last <= MAX_COLUMN).then(|| first - 1..=last - 1)
}

/// The puzzle's columns, if the user chose them all by number.
pub fn chosen_places(schema: &Schema) -> Option<Vec<usize>> {
    let ranges: Option<Vec<_>> = schema.choices(schema.main[0]).map(places).collect();
    Some(ranges?.into_iter().flatten().collect::<Vec<_>>()).filter(|places| !places.is_empty())
}

pub fn named(names: &[&str], name: &str) -> Option<usize> {
    names.iter().rposition(|other| {
        let (start, rest) = other.as_bytes().split_at_checked(name.len()).unwrap_or((b"", b"?"));
        matches!(rest, [] | [b':']) && start.eq_ignore_ascii_case(name.as_bytes())
    })
}

fn chosen(names: &[&str], choice: &str) -> Option<RangeInclusive<usize>> {
    let by_name = || {
        let column = names.iter().position(|name| *name == choice).or_else(|| named(names, choice));
        column.map(|column| column..=column)
    };
    places(choice).filter(|places| *places.end() < names.len()).or_else(by_name)
}

/// The puzzle's columns, in its order. The `keys` of an object can't be a row of numbers.
pub fn main(names: &[&str], schema: &Schema, keys: bool) -> Option<Vec<usize>> {
    if schema.is_chosen(schema.main[0]) {
        let ranges = schema.choices(schema.main[0]).map(|choice| chosen(names, choice));
        return Some(ranges.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect());
    }
    if let Some(column) = schema.main.iter().find_map(|name| named(names, name)) {
        return Some(vec![column]);
    }
    // Beside a known field, even two numbered columns are clearly the puzzle.
    let has_field = schema.fields.iter().any(|field| named(names, field.name).is_some());
    series(names, if has_field { 2 } else { MIN_SERIES }, keys)
        .or_else(|| is_indexed(names).then(|| (1..names.len()).collect()))
        .or_else(|| lettered(names, schema))
}

/// The columns `a,b,c,d`. Where puzzles have rows, those letters could be the tiles of one.
fn lettered(names: &[&str], schema: &Schema) -> Option<Vec<usize>> {
    let letters = "abcdefghijklmnop".split_inclusive(|_| true);
    let columns: Vec<_> = letters.map_while(|letter| named(names, letter)).collect();
    (columns.len() >= MIN_SERIES && schema.puzzles.gather().is_none()).then_some(columns)
}

/// [`main`], knowing a row's cells. In `hand,card1,card2,card3`, the first may only number the rows.
pub fn main_beside<'a>(
    names: &[&str],
    cell: impl Fn(usize) -> Cow<'a, str>,
    schema: &Schema,
    keys: bool,
) -> Result<Vec<usize>, String> {
    let Some(main) = main(names, schema, keys) else {
        let wanted = schema.choices(schema.main[0]).next().unwrap_or(schema.main[0]);
        return Err(format!(
            "{}: choose the puzzle's with {}",
            missing(wanted, names),
            schema.option
        ));
    };
    if let ([column], false) = (&main[..], schema.is_chosen(schema.main[0]))
        && names.len() > MIN_SERIES
        && cell(*column).trim().parse::<u16>().is_ok()
        && let Some(series) = series(names, MIN_SERIES, keys)
        && schema
            .puzzles
            .is_puzzle(&series.iter().map(|&at| cell(at)).collect::<Vec<_>>().join(","))
    {
        return Ok(series);
    }
    Ok(main)
}

/// Whether it is `,0,1,2`, which pandas writes over an index and unnamed columns.
pub fn is_indexed(names: &[&str]) -> bool {
    names.split_first().is_some_and(|(index, columns)| {
        let counts_up = columns.iter().enumerate().all(|(number, name)| name.parse() == Ok(number));
        index.is_empty() && counts_up && columns.len() >= MIN_SERIES
    })
}

/// The longest series of columns whose names differ only in their numbers, as `t1,t2` or
/// `r1c1,r1c2`. They are put in the order of those numbers, wherever they stand.
fn series(names: &[&str], fewest: usize, keys: bool) -> Option<Vec<usize>> {
    let is_digit = |sign: char| sign.is_ascii_digit();
    let mut series: BTreeMap<String, Vec<(Vec<u64>, usize)>> = BTreeMap::new();
    for (column, name) in names.iter().enumerate() {
        let numbers: Vec<_> = name.split(|sign| !is_digit(sign)).flat_map(str::parse).collect();
        if (keys || name.starts_with(char::is_alphabetic)) && !numbers.is_empty() {
            let stem = name.replace(is_digit, "").to_lowercase();
            series.entry(stem).or_default().push((numbers, column));
        }
    }
    let first_longest = |series: &Vec<(_, usize)>| (series.len(), std::cmp::Reverse(series[0].1));
    let mut longest = series.into_values().max_by_key(first_longest)?;
    longest.sort();
    (longest.len() >= fewest).then(|| longest.into_iter().map(|(_, column)| column).collect())
}

/// The fields that are there, with their columns. Fails if one is in doubt.
pub fn fields(
    names: &[&str],
    main: &[usize],
    schema: &Schema,
) -> Result<Vec<(&'static Field, usize)>, String> {
    let mut found = Vec::new();
    for field in schema.fields {
        let (name, option) = (field.name, schema.option);
        let column = match schema.choices(name).last() {
            Some("") => None,
            Some(choice) => {
                Some(*chosen(names, choice).ok_or_else(|| missing(choice, names))?.start())
            }
            None if let Some(column) = named(names, name) => Some(column),
            None if field.is_loose => {
                let mut columns = (0..names.len()).filter(|&at| stands_for(names[at], name));
                let column = columns.next();
                if let Some((one, other)) = column.zip(columns.next()) {
                    return Err(format!(
                        "the {name} could be {:?} or {:?}: choose with {option} {name}=NAME",
                        names[one], names[other]
                    ));
                }
                column
            }
            None => None,
        };
        found.extend(column.filter(|column| !main.contains(column)).map(|column| (field, column)));
    }
    Ok(found)
}

fn missing(field: &str, names: &[&str]) -> String {
    let names: Vec<_> = names.iter().take(12).map(|name| format!("{name:?}")).collect();
    let among = if names.is_empty() { "" } else { " among " };
    format!("there is no {field:?} field{among}{}", names.join(", "))
}

pub fn stands_for(name: &str, field: &str) -> bool {
    let field = field.as_bytes();
    if !name.as_bytes().windows(field.len()).any(|part| part.eq_ignore_ascii_case(field)) {
        return false;
    }
    // `pupilAnswer` has two words.
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let spaced = spaced.to_lowercase();
    let words = spaced
        .split(|sign: char| !sign.is_alphabetic())
        .filter(|word| word.len() > 1 || *word == "n");
    let words: Vec<_> = words.collect();
    let is_field = |word: &&str| word.trim_end_matches('s').as_bytes() == field;
    let is_among = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    words.iter().position(is_field).is_some_and(|at| {
        // A form asks `What is your answer?`
        let is_asked = words[..at].ends_with(&["your"]);
        (is_asked || !words[..at].iter().any(|word| is_among(QUALIFIERS, word)))
            && words[at + 1..].iter().all(|word| is_among(FOLLOWERS, word))
    })
}
