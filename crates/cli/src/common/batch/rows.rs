//! Gathers lines into rows, and tells plain lines, JSON Lines and CSV apart.

use std::sync::Arc;

use super::super::input::MAX_TEXT;
use super::Schema;
use super::header::{Header, Splitter};
use super::lines::Line;

/// The most lines of title that may stand above a header.
const MAX_TITLES: usize = 20;

/// One record's worth of input.
pub struct Row {
    pub line: u64,
    /// The bytes of input since the row before.
    pub bytes: usize,
    pub content: Content,
}

pub enum Content {
    Plain(String),
    Json(String),
    Cells(Arc<Header>, Vec<String>),
    Unreadable(String),
}

pub struct Rows<'a> {
    schema: &'a Schema,
    ready: Vec<Row>,
    /// How many more lines may yet turn out to be the header.
    header_chances: usize,
    table: Option<(Arc<Header>, Splitter)>,
    /// The line on which a quoted cell began that is still open.
    open_since: Option<u64>,
    bytes: usize,
    /// Whether the input is one JSON document over many lines, whose lines mean nothing alone.
    pub is_document: bool,
}

impl<'a> Rows<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let header_chances = MAX_TITLES + 1;
        Self {
            schema,
            ready: Vec::new(),
            header_chances,
            table: None,
            open_since: None,
            bytes: 0,
            is_document: false,
        }
    }

    pub fn header(&self) -> Option<&Header> {
        self.table.as_ref().map(|(header, _)| &**header)
    }

    /// The rows so far. Unless there is `more` input, that includes an unfinished one.
    pub fn take(&mut self, more: bool) -> Vec<Row> {
        if !more {
            self.abandon_open_row();
        }
        std::mem::take(&mut self.ready)
    }

    pub fn push(&mut self, Line { number, text }: Line) {
        let Some(text) = text else {
            self.abandon_open_row();
            self.header_chances = 0;
            self.bytes += MAX_TEXT;
            let fault = format!("the line is longer than the limit of {} MiB", MAX_TEXT >> 20);
            return self.add(number, Content::Unreadable(fault));
        };
        self.bytes += text.len() + 1;
        if self.open_since.is_none() && is_empty_or_comment(text) {
            self.bytes = self.bytes.min(MAX_TEXT / 2);
        } else if self.table.is_some() {
            self.push_cells(number, text);
        } else if is_json_object(text) {
            self.header_chances = 0;
            self.add(number, Content::Json(text.into()));
        } else {
            self.push_plain(number, text);
        }
    }

    fn push_plain(&mut self, number: u64, text: &str) {
        if self.header_chances > 0 {
            let list = text.trim().strip_prefix('[');
            self.is_document |= text.trim() == "{"
                || list.is_some_and(|rest| rest.is_empty() || is_json_object(rest));
            if let Some(header) = Header::find(text, self.schema) {
                // What stood above the header was a title.
                self.ready.clear();
                let splitter = Splitter::new(header.delimiter);
                self.table = Some((Arc::new(header), splitter));
                return;
            }
            let may_be_title = text.contains(char::is_alphabetic);
            self.header_chances = if may_be_title { self.header_chances - 1 } else { 0 };
        }
        let text = text.split_once('#').map_or(text, |(text, _comment)| text);
        if !text.trim().is_empty() {
            self.add(number, Content::Plain(text.into()));
        }
    }

    fn push_cells(&mut self, number: u64, text: &str) {
        let Some((header, splitter)) = &mut self.table else { return };
        let line = self.open_since.take().unwrap_or(number);
        match splitter.push(text) {
            Some(cells) if cells == header.cells => {}
            Some(cells) if cells.len() == 1 && text.starts_with('#') => {}
            Some(cells) => {
                let content = Content::Cells(Arc::clone(header), cells);
                self.add(line, content);
            }
            None => {
                self.open_since = Some(line);
                if self.bytes > MAX_TEXT {
                    self.abandon_open_row();
                }
            }
        }
    }

    fn abandon_open_row(&mut self) {
        if let Some((line, (header, splitter))) = self.open_since.take().zip(self.table.as_mut()) {
            *splitter = Splitter::new(header.delimiter);
            let fault = "a quotation mark is never closed, so the lines after it were lost in it";
            self.add(line, Content::Unreadable(fault.into()));
        }
    }

    fn add(&mut self, line: u64, content: Content) {
        self.ready.push(Row { line, bytes: std::mem::take(&mut self.bytes), content });
    }
}

/// A `#` with no space after it may be a CSV cell, such as `#12`, so that is left for later.
fn is_empty_or_comment(line: &str) -> bool {
    let is_filler = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';');
    ["# ", "```"].iter().any(|start| line.trim_start().starts_with(start))
        || (line.chars().all(|letter| is_filler(letter) || letter == '"')
            && line.split("\"\"").all(|part| !part.contains('"')))
}

/// Braces alone don't tell, since boards are pasted as `{{1,2},{3,0}}`.
fn is_json_object(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '}']))
}
