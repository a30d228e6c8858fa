//! Splits a stream into lines of bounded length, which may end in LF, CRLF or CR.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use super::MAX_TEXT;

/// A line this long is taken for a stream that will never end.
const ENDLESS: usize = 2 << 30;
/// A note lists this many lines of title.
const TITLES_LISTED: usize = 21;

/// A line, or a piece of one that is longer than [`MAX_TEXT`].
#[derive(Clone)]
pub struct Line {
    /// Counted from 1.
    pub number: u64,
    pub text: String,
    /// Whether more of the line follows.
    pub is_cut: bool,
}

impl Line {
    /// Whether it is empty, a spreadsheet's empty row, or a Markdown fence.
    pub fn is_filler(&self) -> bool {
        let is_filler = |sign: char| sign.is_whitespace() || matches!(sign, ',' | ';' | '"');
        !self.is_cut
            && (self.text.trim_start().starts_with("```")
                || (self.text.chars().all(is_filler)
                    && self.text.split("\"\"").all(|part| !part.contains('"'))))
    }

    pub fn without_comment(&self) -> &str {
        self.text.split_once('#').map_or(&self.text, |(text, _comment)| text)
    }
}

pub fn too_long() -> String {
    format!("the line is longer than the limit of {} MiB", MAX_TEXT >> 20)
}

pub struct Lines<R> {
    reader: BufReader<R>,
    /// Lines that were looked at and put back.
    returned: VecDeque<Line>,
    /// The number of the line that is being read.
    number: u64,
    /// The number of the last line that was given out cut.
    cut: u64,
    /// The first bytes of the next piece.
    carried: Vec<u8>,
    after_carriage_return: bool,
    has_ended: bool,
    has_warned: bool,
    titles: Vec<u64>,
    title_count: u64,
    pub notes: Vec<String>,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader: BufReader::with_capacity(1 << 16, reader),
            returned: VecDeque::new(),
            number: 1,
            cut: 0,
            carried: Vec::new(),
            after_carriage_return: false,
            has_ended: false,
            has_warned: false,
            titles: Vec::new(),
            title_count: 0,
            notes: Vec::new(),
        }
    }

    /// The next line, or the start of one that is too long.
    pub fn next(&mut self) -> io::Result<Option<Line>> {
        let cut = self.cut;
        for _ in 0..ENDLESS / MAX_TEXT {
            match self.next_piece()? {
                Some(line) if line.number == cut => {}
                line => return Ok(line),
            }
        }
        Err(io::Error::other(format!("line {cut} shows no sign of ending")))
    }

    /// As [`Self::next`], but it goes on with a line that was cut.
    pub fn next_piece(&mut self) -> io::Result<Option<Line>> {
        let line = match self.returned.pop_front() {
            None => self.read()?,
            line => line,
        };
        self.cut = line.as_ref().filter(|line| line.is_cut).map_or(0, |line| line.number);
        Ok(line)
    }

    /// The next line that isn't filler, which stays to be read.
    pub fn peek(&mut self) -> io::Result<Option<&Line>> {
        while let Some(line) = self.next()? {
            if !line.is_filler() {
                self.put_back([line]);
                return Ok(self.returned.front());
            }
        }
        Ok(None)
    }

    /// Puts back the lines that were last given out.
    pub fn put_back(
        &mut self,
        lines: impl IntoIterator<Item = Line, IntoIter: DoubleEndedIterator>,
    ) {
        for line in lines.into_iter().rev() {
            self.cut = 0;
            self.returned.push_front(line);
        }
    }

    pub fn add_title(&mut self, line: u64) {
        self.title_count += 1;
        if self.titles.len() < TITLES_LISTED {
            self.titles.push(line);
        }
    }

    /// Adds one note for the titles so far.
    pub fn mention_titles(&mut self) {
        let lines: Vec<_> = self.titles.drain(..).map(|line| line.to_string()).collect();
        let more = std::mem::take(&mut self.title_count) - lines.len() as u64;
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        match &lines[..] {
            [] => {}
            [line] => self.notes.push(format!("line {line} was skipped as a title")),
            _ => {
                self.notes.push(format!("lines {}{more} were skipped as titles", lines.join(", ")))
            }
        }
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = std::mem::take(&mut self.carried);
        while !self.has_ended && bytes.len() <= MAX_TEXT {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            self.has_ended = buffer.is_empty();
            if std::mem::take(&mut self.after_carriage_return) && buffer.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            let buffer = &buffer[..buffer.len().min(MAX_TEXT + 1 - bytes.len())];
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(self.line(bytes, false)));
            }
        }
        let is_cut = bytes.len() > MAX_TEXT;
        if is_cut {
            // The last character may be unfinished.
            let last = bytes.iter().rev().take(4).position(|byte| byte & 0xc0 != 0x80);
            self.carried = bytes.split_off(MAX_TEXT - last.unwrap_or(0));
        }
        Ok((!bytes.is_empty()).then(|| self.line(bytes, is_cut)))
    }

    fn line(&mut self, bytes: Vec<u8>, is_cut: bool) -> Line {
        let number = self.number;
        self.number += u64::from(!is_cut);
        let mut text = String::from_utf8(bytes).unwrap_or_else(|error| {
            if !std::mem::replace(&mut self.has_warned, true) {
                self.notes.push(format!(
                    "line {number} isn't UTF-8, so some characters are replaced: save the file as \
                     UTF-8"
                ));
            }
            String::from_utf8_lossy(error.as_bytes()).into_owned()
        });
        // Files that were joined end to end each bring their own mark.
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Line { number, text, is_cut }
    }
}
