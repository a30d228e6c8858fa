//! Cuts respelt working into its steps, and each step into the sides of its equalities.

use super::parse::leading_fraction;
use crate::expression::Operator;
use crate::model::{Extra, Extras, MAX_DIGITS, Number};

/// One step as it was written, such as `8-4 = 4 (left: 1 6 4)`.
#[derive(Debug, Default)]
pub(super) struct Line {
    /// What stands between its `=` signs. There is at least one, and none is empty.
    pub sides: Vec<String>,
    /// The numbers that it says are left.
    pub left: Option<String>,
}

#[derive(Clone, Copy)]
enum Meaning {
    Sign(char),
    Equals,
    /// Stands between two steps.
    Link,
    /// Stands before a step, perhaps with a colon or "is".
    Label,
    /// A label that a count follows.
    Counted,
    /// Opens a line that only repeats the hand.
    Heading,
    /// Stands before the numbers that are left.
    Left,
}

/// A phrase comes before any that it begins with.
const PHRASES: [(&[&str], Meaning); 12] = [
    (&["plus", "add"], Meaning::Sign('+')),
    (&["minus", "take away", "take", "subtract"], Meaning::Sign('-')),
    (&["times", "multiplied by", "multiply by", "multiply", "lots of"], Meaning::Sign('×')),
    (&["divided by", "divide by", "divide", "over"], Meaning::Sign('÷')),
    (&["to the power of", "to the power"], Meaning::Sign('^')),
    (&["the square root of", "square root of", "square root", "root"], Meaning::Sign('√')),
    (
        &[
            "equals",
            "equal to",
            "equal",
            "is equal to",
            "is",
            "makes",
            "gives",
            "to get",
            "to make",
            "which",
            "等于",
        ],
        Meaning::Equals,
    ),
    (
        &[
            "then",
            "than",
            "and",
            "or",
            "so",
            "first",
            "second",
            "third",
            "i did",
            "i got",
            "i think",
            "it is",
            "it s",
            "do",
            "yay",
            "next",
            "now",
            "finally",
            "lastly",
            "after that",
            "therefore",
            "thus",
            "hence",
            "(correct)",
            "correct",
            "done",
            "qed",
            "puis",
            "dann",
            "luego",
            "然后",
        ],
        Meaning::Link,
    ),
    (
        &[
            "the final answer",
            "final answer",
            "the answer",
            "the equation",
            "the expression",
            "the solution",
            "my answer",
            "answer",
            "ans",
            "solution",
            "expression",
            "equation",
            "result",
            "steps",
            "working",
            "check",
            "答案",
        ],
        Meaning::Label,
    ),
    (&["step", "question"], Meaning::Counted),
    (&["input:", "cards:"], Meaning::Heading),
    (&["left", "numbers left", "remaining numbers", "remaining"], Meaning::Left),
];

/// How to take the marks that have two meanings.
#[derive(Clone, Copy)]
pub(super) struct Punctuation {
    /// A comma between two digits is a mark of thousands or decimals, and doesn't part two steps.
    pub commas_in_numbers: bool,
    /// A step that ends in `= 24!` shows delight, and no factorial.
    pub exclaims: bool,
}

impl Punctuation {
    pub fn usual(extras: Extras) -> Self {
        Self { commas_in_numbers: false, exclaims: !extras.has(Extra::Factorial) }
    }
}

/// The steps of `text`.
pub(super) fn lines(text: &str, punctuation: Punctuation) -> Vec<Line> {
    let dashed = text.lines().filter(|line| after_bullet(line.trim_start()).is_some());
    let mut cutter = Cutter {
        rest: text,
        punctuation,
        is_bulleted: dashed.count() > 1,
        lines: Vec::new(),
        sides: Vec::new(),
        side: String::new(),
    };
    cutter.skip_list_mark();
    while let Some(next) = cutter.rest.chars().next() {
        if !cutter.phrase(next) {
            cutter.rest = &cutter.rest[next.len_utf8()..];
            cutter.letter(next);
        }
    }
    cutter.end_line();
    cutter.lines
}

struct Cutter<'a> {
    rest: &'a str,
    punctuation: Punctuation,
    /// Whether a dash that opens a line is a bullet, and not a minus sign.
    is_bulleted: bool,
    lines: Vec<Line>,
    sides: Vec<String>,
    side: String,
}

impl Cutter<'_> {
    fn letter(&mut self, letter: char) {
        match letter {
            '=' | '-' if self.skip(">") || self.skip("->") => self.arrow(),
            '→' => self.arrow(),
            '=' => self.equals(),
            ',' if self.punctuation.commas_in_numbers && self.is_between_digits() => {
                self.comma_in_number()
            }
            ',' | ';' => self.end_line(),
            '|' | '&' | '>' | '…' if self.has_result() => self.end_line(),
            '•' => self.side.push('×'),
            '.' if self.skip("..") => self.end_line(),
            '.' if !starts_with_digit(self.rest) => self.end_line(),
            '\n' => self.line_break(),
            ' ' => self.space(),
            ':' => self.side.push('÷'),
            '*' if self.side.is_empty() && self.skip("*") => {}
            _ => self.side.push(letter),
        }
    }

    fn skip(&mut self, text: &str) -> bool {
        after_phrase(self.rest, text).inspect(|rest| self.rest = rest).is_some()
    }

    fn is_between_digits(&self) -> bool {
        self.side.ends_with(|last: char| last.is_ascii_digit()) && starts_with_digit(self.rest)
    }

    fn comma_in_number(&mut self) {
        let before = self.side.bytes().rev().take(4).take_while(u8::is_ascii_digit).count();
        let is_zero = before == 1 && self.side.ends_with('0');
        if count_digits(self.rest) != 3 || is_zero {
            self.side.push('.');
        }
    }

    /// An arrow leads to a result, or from a result to the next step.
    fn arrow(&mut self) {
        if self.sides.is_empty() && !self.side.is_empty() {
            self.end_side();
        } else if self.has_result() {
            self.end_line();
        } else {
            self.end_side();
        }
    }

    fn equals(&mut self) {
        // A line that opens with `=` carries on the one before.
        if self.side.is_empty()
            && self.sides.is_empty()
            && let Some(line) = self.lines.pop_if(|line| line.left.is_none())
        {
            self.sides = line.sides;
        }
        self.end_side();
    }

    /// Whether the step so far ends in `=` and a number.
    fn has_result(&self) -> bool {
        let number = self.side.trim_end().trim_start_matches(['-', '−']);
        !self.sides.is_empty()
            && (1..=MAX_DIGITS).contains(&number.len())
            && number.bytes().all(|byte| byte.is_ascii_digit() || b"./".contains(&byte))
    }

    /// After a result, a space alone can part two steps: `8-4=4 4*6=24`.
    fn space(&mut self) {
        self.rest = self.rest.trim_start_matches(' ');
        if starts_with_digit(self.rest)
            && self.has_result()
            && leading_fraction(self.rest).is_none_or(|(top, bottom, _)| top >= bottom)
        {
            self.end_line();
        } else if !self.side.is_empty() {
            self.side.push(' ');
        }
    }

    /// Ends the step, unless one side of the break leaves an expression unfinished.
    fn line_break(&mut self) {
        self.rest = self.rest.trim_start();
        let is_unfinished = match self.side.trim_end().trim_end_matches("**").chars().next_back() {
            Some(last) => Operator::from_sign(last).is_some() || "([{^".contains(last),
            None => !self.sides.is_empty(),
        };
        let carries_on = self.rest.starts_with(['+', '×', '÷', '/', ')', ']', '}']);
        if is_unfinished || (carries_on && !self.has_result()) {
            self.space();
        } else {
            self.end_line();
        }
    }

    fn end_side(&mut self) {
        let side = std::mem::take(&mut self.side);
        // Some schools tick with a sign that looks like a root.
        let bare = side.trim_end_matches([' ', '?', '√']).trim_end_matches("**").trim_end();
        if !bare.is_empty() {
            self.sides.push(bare.into());
        }
    }

    fn end_line(&mut self) {
        self.end_side();
        if let ([.., before, last], true) = (&mut self.sides[..], self.punctuation.exclaims) {
            let calm = last.trim_end_matches(['!', ' ']);
            if is_digits(calm) && !is_digits(before) {
                last.truncate(calm.len());
            }
        }
        if !self.sides.is_empty() {
            self.carry_result();
            self.lines.push(Line { sides: std::mem::take(&mut self.sides), left: None });
        }
        self.skip_list_mark();
    }

    /// A step that opens with a sign goes on from the result before it: `8-4 = 4, ×6 = 24`.
    fn carry_result(&mut self) {
        let Some([.., _, result]) = self.lines.last().map(|line| &line.sides[..]) else { return };
        let mut letters = self.sides[0].chars();
        let goes_on = match letters.next().and_then(Operator::from_sign) {
            None => false,
            // Neither `-2*3 = -6` nor `-2 = -2` takes anything away.
            Some(Operator::Subtract) => {
                let taken = letters.as_str().trim_start();
                let is_another = |side: &String| {
                    side.parse::<Number>().is_ok() && side.strip_prefix(['-', '−']) != Some(taken)
                };
                is_digits(taken) && self.sides.get(1).is_some_and(is_another)
            }
            Some(_) => true,
        };
        if goes_on && let Ok(result) = result.parse::<Number>() {
            self.sides[0] = format!("{} {}", result.bracketed(), self.sides[0]);
        }
    }

    /// Skips a bullet, or the step's own count as in `2.`, `2)` or `b)`.
    fn skip_list_mark(&mut self) {
        self.rest = self.rest.trim_start();
        let (count, rest) = self.rest.split_at(count_digits(self.rest));
        let after_count = rest.strip_prefix(')').or_else(|| rest.strip_prefix(". "));
        let unmarked = match after_count {
            Some(rest) if count.parse() == Ok(self.lines.len() + 1) => Some(rest),
            _ if matches!(self.rest.as_bytes(), [b'a'..=b'z', b')', ..]) => Some(&self.rest[2..]),
            _ => after_bullet(self.rest).filter(|_| self.is_bulleted),
        };
        self.rest = unmarked.or(self.rest.strip_prefix('•')).unwrap_or(self.rest);
    }

    /// Reads a phrase, if one begins here.
    fn phrase(&mut self, next: char) -> bool {
        let closer = match next {
            '(' => Some(')'),
            '[' => Some(']'),
            _ if next.is_alphabetic() && !self.side.ends_with(char::is_alphabetic) => None,
            _ => return false,
        };
        let inside = if closer.is_some() { self.rest[1..].trim_start() } else { self.rest };
        if !inside.starts_with(char::is_alphabetic) {
            return false;
        }
        let found = PHRASES.iter().find_map(|&(phrases, meaning)| {
            let text = if matches!(meaning, Meaning::Left) { inside } else { self.rest };
            Some((phrases.iter().find_map(|phrase| after_phrase(text, phrase))?, meaning))
        });
        let Some((rest, meaning)) = found else { return false };
        if matches!(meaning, Meaning::Left) && !self.awaits_note() {
            return false;
        }
        self.rest = rest;
        match meaning {
            Meaning::Sign(sign) => self.side.push(sign),
            Meaning::Equals => self.equals(),
            Meaning::Link | Meaning::Label | Meaning::Counted => self.label(meaning),
            Meaning::Heading => {
                self.rest = rest.trim_start_matches(|next| matches!(next, '0'..='9' | ' ' | ','));
                self.end_line();
            }
            Meaning::Left => self.note(closer),
        }
        true
    }

    fn label(&mut self, meaning: Meaning) {
        if matches!(meaning, Meaning::Counted) {
            self.rest = self.rest.trim_start();
            self.rest = &self.rest[count_digits(self.rest)..];
            let _ = self.skip(")") || self.skip(". ") || self.skip(" - ");
        }
        self.rest = self.rest.trim_start_matches([' ', '*']);
        if matches!(meaning, Meaning::Label) {
            let _ = self.skip("is") || self.skip("=");
        }
        self.skip(":");
        self.end_line();
    }

    fn awaits_note(&self) -> bool {
        !(self.side.is_empty() && self.sides.is_empty())
            || self.lines.last().is_some_and(|line| line.left.is_none())
    }

    /// Reads the numbers that are left, up to the `closer` of their bracket or the line's end.
    fn note(&mut self, closer: Option<char>) {
        let text = self.rest.trim_start_matches([' ', ':', '=']);
        let mut depth = 0;
        let end = text.find(|letter| {
            depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
            letter == '\n' || if closer.is_some() { depth < 0 } else { letter == ';' }
        });
        let (numbers, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = closer.and_then(|closer| rest.strip_prefix(closer)).unwrap_or(rest);
        self.end_line();
        if let Some(line) = self.lines.last_mut() {
            line.left = Some(numbers.trim_end_matches([' ', '.']).replace(" and ", " "));
        }
    }
}

/// What follows `phrase`, if the text begins with it in either case and no word is cut in two.
fn after_phrase<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(phrase.len())?;
    let is_letter = |letter: char| letter.is_ascii_alphabetic();
    let cuts_word = phrase.ends_with(is_letter) && rest.starts_with(is_letter);
    (start.eq_ignore_ascii_case(phrase) && !cuts_word).then_some(rest)
}

fn after_bullet(line: &str) -> Option<&str> {
    line.strip_prefix(['-', '*', '–'])?.strip_prefix(' ')
}

fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|next: char| next.is_ascii_digit())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && count_digits(text) == text.len()
}
