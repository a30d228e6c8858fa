//! Asks for a hand.

use std::io::{IsTerminal, stdin};

use anyhow::{Context, Result, ensure};
use parlour_numbers::Hand;

use crate::common::{input, output};

/// On a terminal, asks until the answer is four integers from 1 to 10.
pub fn ask() -> Result<Hand> {
    loop {
        output::print(|out| write!(out, "Enter 4 integers ranging from 1 through 10: "))?;
        let line =
            input::read_line()?.context("the input is empty: enter 4 integers, such as 3 3 8 8")?;
        match read(&line) {
            Err(mistake) if stdin().is_terminal() => output::error(mistake),
            hand => return hand,
        }
    }
}

fn read(line: &str) -> Result<Hand> {
    let words = line.split(|letter: char| letter.is_whitespace() || letter == ',');
    let numbers = words.filter(|word| !word.is_empty()).map(integer).collect::<Result<Vec<_>>>()?;
    ensure!(!numbers.is_empty(), "the line is empty: enter 4 integers, such as 3 3 8 8");
    ensure!(numbers.len() == 4, "expected 4 integers but got {}", numbers.len());
    Ok(Hand::new(numbers)?)
}

fn integer(word: &str) -> Result<i64> {
    let shown = || word.chars().take(30).flat_map(char::escape_debug).collect::<String>();
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    ensure!(is_integer, "'{}' is not an integer: enter 4 integers, such as 3 3 8 8", shown());
    word.parse().ok().filter(|number| (1..=10).contains(number)).with_context(|| {
        format!(
            "{} is out of range: enter 1 through 10, or give other numbers as arguments",
            shown()
        )
    })
}
