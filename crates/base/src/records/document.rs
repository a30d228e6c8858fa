//! Cuts a JSON list, or objects that span lines, into records without holding it all.
//!
//! This only finds where each record ends. `serde_json` reads it.

use super::MAX_TEXT;
use super::lines::Line;
use super::rows::{Content, Row};

#[derive(Default)]
pub struct Document {
    in_list: bool,
    /// The record so far, and the line on which it began.
    text: String,
    start: u64,
    depth: usize,
    in_string: bool,
    is_escaped: bool,
    last_line: u64,
}

impl Document {
    pub fn push(&mut self, line: &Line, rows: &mut impl Extend<Row>) {
        let is_new = std::mem::replace(&mut self.last_line, line.number) != line.number;
        let is_comment = line.is_filler() || line.text.trim_start().starts_with('#');
        if is_new && is_comment && self.text.is_empty() {
            return;
        }
        for sign in line.text.chars() {
            if self.depth == 0 && !self.in_string {
                let is_frame = matches!(sign, ',' | ']') || (sign == '[' && !self.in_list);
                if is_frame || (sign.is_whitespace() && self.text.is_empty()) {
                    self.in_list = sign == '[' || (self.in_list && sign != ']');
                    rows.extend(self.take());
                    continue;
                }
            }
            if self.text.is_empty() {
                self.start = line.number;
            }
            if self.add(sign) && self.depth == 0 {
                rows.extend(self.take());
            }
        }
        if !line.is_cut {
            // No string runs over a line, so one slip doesn't turn the rest inside out.
            (self.in_string, self.is_escaped) = (false, false);
            self.add(' ');
            if self.depth == 0 {
                rows.extend(self.take());
            }
        }
    }

    pub fn finish(&mut self) -> Option<Row> {
        let fault = || Content::Unreadable("the JSON list is cut off before its `]`".into());
        self.take().or_else(|| self.in_list.then(|| Row { line: self.last_line, content: fault() }))
    }

    /// Returns whether the sign closes a string, a list or an object.
    fn add(&mut self, sign: char) -> bool {
        let is_layout =
            sign.is_whitespace() && !self.in_string && !self.text.ends_with(char::is_alphanumeric);
        if !is_layout && self.text.len() <= MAX_TEXT {
            self.text.push(sign);
        }
        let was_escaped = std::mem::take(&mut self.is_escaped);
        match (sign, self.in_string) {
            _ if was_escaped => {}
            ('\\', true) => self.is_escaped = true,
            ('"', was_in_string) => {
                self.in_string = !was_in_string;
                return was_in_string;
            }
            ('{' | '[', false) => self.depth += 1,
            ('}' | ']', false) => {
                self.depth = self.depth.saturating_sub(1);
                return true;
            }
            _ => {}
        }
        false
    }

    fn take(&mut self) -> Option<Row> {
        let text = std::mem::take(&mut self.text);
        let content = match text.chars().next()? {
            _ if text.len() > MAX_TEXT => Content::Unreadable(format!(
                "the record is longer than the limit of {} MiB",
                MAX_TEXT >> 20
            )),
            '{' | '[' | '"' => Content::Json(text),
            _ => Content::Unreadable("a record in a JSON list is an object, a list or text".into()),
        };
        Some(Row { line: self.start, content })
    }
}
