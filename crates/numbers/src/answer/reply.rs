//! Finds the answer in a language model's reply.

use std::ops::Range;

/// The last answer in `reply`, as [`check_reply`](super::check_reply) describes it.
pub(super) fn find_answer(reply: &str) -> Option<String> {
    // Lowering ASCII letters moves no byte, so places in the copy are places in the reply.
    let lower = reply.to_ascii_lowercase();
    let mut line_starts = lower.rmatch_indices('\n').map(|(place, _)| place + 1).chain([0]);
    let labelled = line_starts.find_map(|start| label_opening(&lower[start..]));
    let labelled = labelled.and_then(|rest| line_of(&lower, rest));
    let candidates = [last_tagged(&lower), last_boxed(&lower), labelled];
    let last = candidates.into_iter().flatten().max_by_key(|range| range.start);
    let last = last.or_else(|| last_label_in_prose(&lower))?;
    let past_label =
        after_label(lower[last.clone()].trim_start()).map(|rest| last.end - rest.len());
    Some(undecorated(&without_latex(&reply[past_label.unwrap_or(last.start)..last.end])).to_owned())
}

fn last_tagged(reply: &str) -> Option<Range<usize>> {
    const OPENING: &str = "<answer>";
    let start = reply[..reply.rfind("</answer>")?].rfind(OPENING)? + OPENING.len();
    Some(start..start + reply[start..].find("</answer>")?)
}

fn last_boxed(reply: &str) -> Option<Range<usize>> {
    // Going backwards, the braces that close a box have been seen by the time that it opens.
    let mut closings = Vec::new();
    for (place, byte) in reply.bytes().enumerate().rev() {
        if byte == b'}' {
            closings.push(place);
        } else if byte == b'{'
            && let Some(end) = closings.pop()
            && reply[..place].trim_end().ends_with("\\boxed")
        {
            return Some(place + 1..end);
        }
    }
    None
}

/// What follows `Answer:` or `Final answer:`, if that opens the text's first line.
fn label_opening(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '\t', '*', '#', '-', '>', '_']);
    after_label(text.strip_prefix("final ").unwrap_or(text))
}

fn last_label_in_prose(reply: &str) -> Option<Range<usize>> {
    line_of(
        reply,
        reply.rmatch_indices("answer").find_map(|(place, _)| after_label(&reply[place..]))?,
    )
}

fn after_label(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("answer")?;
    rest.strip_prefix("**").unwrap_or(rest).strip_prefix([':', '：'])
}

/// The place of the first line with content in `after_label`, which ends the reply.
fn line_of(reply: &str, after_label: &str) -> Option<Range<usize>> {
    // Lines that only open emphasis, a formula or a code block come before the answer.
    let is_filler = |line: &str| matches!(line.trim(), "" | "**" | "$$" | "\\[" | "```" | "}");
    let fillers = after_label.split_inclusive('\n').take_while(|line| is_filler(line));
    let start = reply.len() - after_label.len() + fillers.map(str::len).sum::<usize>();
    let line = reply[start..].lines().next()?;
    Some(start..start + line.find("</").unwrap_or(line.len()))
}

/// Without the emphasis, quotes and full stop around it.
fn undecorated(text: &str) -> &str {
    let mut text = text;
    loop {
        let trimmed = text.trim().trim_matches('`').trim_end_matches(['.', '。']);
        let trimmed = trimmed.trim_start_matches("**").trim_end_matches("**");
        if trimmed.len() == text.len() {
            return text;
        }
        text = trimmed;
    }
}

/// What an open `{` began.
#[derive(Clone, Copy)]
enum Group {
    Bracket,
    /// The argument of a command that only changes the type.
    Styled,
    Numerator,
    Denominator,
}

struct Translator<'a> {
    rest: &'a str,
    plain: String,
    groups: Vec<Group>,
}

fn without_latex(text: &str) -> String {
    let mut translator = Translator { rest: text, plain: String::new(), groups: Vec::new() };
    while let Some(next) = translator.take() {
        match next {
            '\\' => translator.command(),
            '{' => {
                translator.groups.push(Group::Bracket);
                translator.plain.push('{');
            }
            '}' => {
                let group = translator.groups.pop().unwrap_or(Group::Bracket);
                translator.close(group);
            }
            // A space, so that dropping something never joins two numbers into one.
            '$' | '~' => translator.plain.push(' '),
            _ => translator.plain.push(next),
        }
    }
    translator.plain
}

impl Translator<'_> {
    fn take(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn command(&mut self) {
        let letters = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let length =
            if letters > 0 { letters } else { self.rest.chars().next().map_or(0, char::len_utf8) };
        let (name, rest) = self.rest.split_at(length);
        self.rest = rest;
        match name {
            "times" | "cdot" | "ast" | "*" => self.plain.push('*'),
            "div" => self.plain.push('/'),
            "{" | "}" => self.plain += name,
            "frac" | "dfrac" | "tfrac" | "cfrac" => {
                self.plain += "((";
                self.open(Group::Numerator);
            }
            "text" | "textbf" | "mathrm" | "mathbf" | "boxed" => {
                self.plain.push(' ');
                self.open(Group::Styled);
            }
            "left" | "right" | "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "Bigl"
            | "Bigr"
                if !self.rest.starts_with(|next: char| next.is_ascii_digit() || next == '.') => {}
            "," | ";" | ":" | "!" | " " | "(" | ")" | "[" | "]" | "quad" | "qquad"
            | "displaystyle" => self.plain.push(' '),
            _ => self.plain.extend(["\\", name]),
        }
    }

    /// Starts a command's argument, which is a group or, as in `\frac12`, one character.
    fn open(&mut self, group: Group) {
        self.rest = self.rest.trim_start();
        match self.take() {
            Some('{') => self.groups.push(group),
            Some(only) => {
                self.plain.push(only);
                self.close(group);
            }
            None => {}
        }
    }

    fn close(&mut self, group: Group) {
        match group {
            Group::Bracket => self.plain.push('}'),
            Group::Styled => self.plain.push(' '),
            Group::Numerator => {
                self.plain += ")/(";
                self.open(Group::Denominator);
            }
            Group::Denominator => self.plain += "))",
        }
    }
}
