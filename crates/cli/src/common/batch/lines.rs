//! Splits a stream into lines of bounded length.

use std::io::{self, Read};

use super::super::input::MAX_TEXT;
use super::super::output;

const BUFFER: usize = 1 << 16;
/// A line this long is taken for a stream that will never end.
const ENDLESS: u64 = 2 << 30;

pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    /// `None` if the line is too long.
    pub text: Option<&'a str>,
}

/// Lines may end in LF, CRLF or CR.
pub struct Lines<R> {
    reader: R,
    buffer: Vec<u8>,
    open: OpenLine,
    after_carriage_return: bool,
}

/// The line whose end hasn't been seen yet.
#[derive(Default)]
struct OpenLine {
    lines_before: u64,
    bytes: Vec<u8>,
    /// Counts on after the line has been refused.
    length: u64,
    warned_of_encoding: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        let open = OpenLine::default();
        Self { reader, buffer: vec![0; BUFFER], open, after_carriage_return: false }
    }

    /// Waits for input once, and visits the lines that it completes. Returns false at the end.
    pub fn read_some(&mut self, mut visit: impl FnMut(Line)) -> io::Result<bool> {
        let count = match self.reader.read(&mut self.buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            result => result?,
        };
        if count == 0 {
            if self.open.length > 0 {
                self.open.end(&mut visit);
            }
            return Ok(false);
        }
        let mut rest = &self.buffer[..count];
        while let Some(end) = memchr::memchr2(b'\n', b'\r', rest) {
            if !(self.after_carriage_return && end == 0 && rest[0] == b'\n') {
                self.open.extend(&rest[..end], &mut visit);
                self.open.end(&mut visit);
            }
            self.after_carriage_return = rest[end] == b'\r';
            rest = &rest[end + 1..];
        }
        self.after_carriage_return &= rest.is_empty();
        self.open.extend(rest, &mut visit);
        if self.open.length > ENDLESS {
            let number = self.open.lines_before + 1;
            return Err(io::Error::other(format!("line {number} shows no sign of ending")));
        }
        Ok(true)
    }
}

impl OpenLine {
    fn fits(&self) -> bool {
        self.length <= MAX_TEXT as u64
    }

    fn extend(&mut self, bytes: &[u8], visit: &mut impl FnMut(Line)) {
        let fitted = self.fits();
        self.length += bytes.len() as u64;
        if self.fits() {
            self.bytes.extend_from_slice(bytes);
        } else if fitted {
            visit(Line { number: self.lines_before + 1, text: None });
        }
    }

    fn end(&mut self, visit: &mut impl FnMut(Line)) {
        self.lines_before += 1;
        let number = self.lines_before;
        if self.fits() {
            // Validating is several times quicker than the lossy scan.
            let text = str::from_utf8(&self.bytes)
                .map_or_else(|_| String::from_utf8_lossy(&self.bytes), Into::into);
            if text.as_bytes() != self.bytes && !self.warned_of_encoding {
                self.warned_of_encoding = true;
                output::warning(format_args!(
                    "line {number} isn't UTF-8, so some characters are replaced: save the file as UTF-8"
                ));
            }
            visit(Line { number, text: Some(&text) });
        }
        self.bytes.clear();
        self.length = 0;
    }
}
