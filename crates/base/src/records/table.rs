//! A header and the rows under it, with commas, semicolons, tabs or bars between the cells.

use std::borrow::Cow;
use std::io::{self, Read};

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::MAX_TEXT;
use super::format::{self, Format};
use super::lines::{Line, Lines, too_long};
use super::write::unguarded;

/// Of those that split a header alike, the last is taken.
pub(super) const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];

/// One row of a table.
#[derive(Clone, Debug)]
pub struct Cells {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The cells as they were written.
    pub cells: StringRecord,
    /// Why the cells can't be trusted.
    pub fault: Option<String>,
}

impl Cells {
    /// A cell's text, which is empty past the end of the row.
    pub fn get(&self, column: usize) -> &str {
        unguarded(self.cells.get(column).unwrap_or_default())
    }
}

/// A plain table, whose rows it gives in turn. Comments, empty rows and repeats of the header are
/// left out.
pub struct Table<R> {
    pub(super) lines: Lines<R>,
    splitter: Splitter,
    header: Vec<String>,
    /// Lines up to this one were searched for a closing quotation mark, in vain.
    searched: u64,
}

impl<R: Read> Table<R> {
    /// Reads `text` as far as the first line whose cells are a header. Those above it are titles.
    /// `None` if none of its first lines is.
    pub fn new(text: R, is_header: impl Fn(&[&str]) -> bool) -> io::Result<Option<Self>> {
        let mut lines = Lines::new(text);
        let format = format::scan(&mut lines, |line, titles, _| {
            let header = format::header(&line.text, &is_header).filter(|_| !line.is_cut);
            let table = |(delimiter, _)| Format::Table { delimiter, has_header: true };
            Ok(header.map(|header| (table(header), titles.len())))
        })?;
        match format {
            Some(Format::Table { delimiter, .. }) => Self::start(lines, delimiter, true).map(Some),
            _ => Ok(None),
        }
    }

    /// Without a header, the first row gives the number of columns, and their names are empty.
    pub(super) fn start(lines: Lines<R>, delimiter: u8, has_header: bool) -> io::Result<Self> {
        let splitter = Splitter::new(delimiter);
        let mut table = Self { lines, splitter, header: Vec::new(), searched: 0 };
        let Some(first) = table.lines.next()? else { return Ok(table) };
        if has_header {
            let Cells { line, cells, fault } = table.split(&first)?;
            if let Some(fault) = fault {
                return Err(io::Error::other(format!("in the header on line {line}, {fault}")));
            }
            table.header = cells.iter().map(|name| name.trim().into()).collect();
        } else {
            table.header = vec![String::new(); table.splitter.cells(&first.text).len()];
            table.lines.put_back([first]);
        }
        Ok(table)
    }

    /// The names of the columns.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// Whether semicolons split the cells.
    pub fn has_semicolons(&self) -> bool {
        self.splitter.delimiter == b';'
    }

    /// What the user should be told of the lines so far.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.lines.notes)
    }

    /// The next row. One that starts with `#` is a comment, unless it fills the columns or
    /// `is_record`.
    pub(super) fn read(&mut self, is_record: impl Fn(&Cells) -> bool) -> io::Result<Option<Cells>> {
        while let Some(line) = self.lines.next()? {
            if line.is_filler() {
                continue;
            }
            let mut row = self.split(&line)?;
            let (cells, columns) = (&row.cells, self.header.len());
            let is_filled = |cell: &str| !cell.trim().is_empty();
            let is_comment = || {
                let fits = cells.len() == columns || !line.text.contains("# ");
                line.text.trim_start().starts_with('#')
                    && !(fits && cells.iter().skip(1).any(is_filled))
                    && !is_record(&row)
            };
            let is_rule = self.splitter.delimiter == b'|'
                && line.text.chars().all(|sign| "|-: ".contains(sign));
            let is_header = cells.iter().map(str::trim).eq(&self.header);
            if !line.is_cut && (is_rule || is_header || is_comment()) {
                continue;
            }
            // Under a lone heading, commas can only be part of the cell.
            if columns > 1 && row.fault.is_none() && cells.iter().skip(columns).any(is_filled) {
                row.fault = Some(format!(
                    "the row has {} cells but the header has {columns}: quote a cell that holds {:?}",
                    cells.len(),
                    char::from(self.splitter.delimiter),
                ));
            }
            return Ok(Some(row));
        }
        Ok(None)
    }

    fn split(&mut self, first: &Line) -> io::Result<Cells> {
        let row = |cells, fault| Cells { line: first.number, cells, fault };
        if first.is_cut {
            return Ok(row(StringRecord::new(), Some(too_long())));
        }
        let (cells, is_whole) = self.splitter.split(&first.text);
        if is_whole {
            return Ok(row(cells, None));
        }
        Ok(match self.read_quoted(first)? {
            Some(cells) => row(cells, None),
            None => row(cells, Some("a quotation mark is never closed".into())),
        })
    }

    /// A row whose quoted cell runs on. If the mark was a slip, the lines after it are put back.
    fn read_quoted(&mut self, first: &Line) -> io::Result<Option<StringRecord>> {
        if first.number < self.searched {
            return Ok(None);
        }
        let (mut text, mut later) = (first.text.clone(), Vec::new());
        // A line held back costs more than its bytes.
        while text.len() + 16 * later.len() <= MAX_TEXT
            && let Some(line) = self.lines.next()?
        {
            text.extend(["\n", &line.text]);
            self.searched = line.number;
            let unpaired = line.text.replace("\"\"", "");
            let is_cut = line.is_cut;
            later.push(line);
            if is_cut || unpaired.matches('"').count() % 2 == 1 {
                let after = unpaired.split_once('"').and_then(|(_, after)| after.bytes().next());
                let closes = after.is_none_or(|byte| byte == self.splitter.delimiter);
                match self.splitter.split(&text) {
                    (cells, true) if closes && !is_cut => return Ok(Some(cells)),
                    _ => break,
                }
            }
        }
        self.lines.put_back(later);
        Ok(None)
    }
}

impl<R: Read> Iterator for Table<R> {
    type Item = io::Result<Cells>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(|_| false).transpose()
    }
}

/// One `csv` reader for many rows, since building one takes longer than a row does.
pub(super) struct Splitter {
    delimiter: u8,
    reader: csv::Reader<Feed>,
    width: usize,
}

/// One row's text. A reader that wants more is inside a quoted cell, which this then closes.
#[derive(Default)]
struct Feed(io::Cursor<Vec<u8>>);

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 => (&b"\"\n"[..]).read(buffer),
            count => Ok(count),
        }
    }
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).terminator(Terminator::Any(b'\n'));
        if delimiter == b'|' {
            builder.trim(csv::Trim::All);
        }
        let reader = builder.has_headers(false).flexible(true).from_reader(Feed::default());
        Self { delimiter, reader, width: 0 }
    }

    pub fn cells(&mut self, text: &str) -> StringRecord {
        self.split(text).0
    }

    /// The cells, and whether they are exactly those of `text`.
    fn split(&mut self, text: &str) -> (StringRecord, bool) {
        let text = &*unpadded(text, self.delimiter.into());
        let Feed(feed) = self.reader.get_mut();
        feed.set_position(0);
        feed.get_mut().clear();
        feed.get_mut().extend_from_slice(text.as_bytes());
        feed.get_mut().push(b'\n');
        let end = self.reader.position().byte() + text.len() as u64 + 1;
        let mut cells = StringRecord::with_capacity(text.len() + 1, self.width + 1);
        let is_read = self.reader.read_record(&mut cells).is_ok();
        self.width = cells.len();
        let reached = self.reader.position().byte();
        if reached < end {
            *self = Self::new(self.delimiter);
        }
        (cells, is_read && reached == end)
    }
}

/// A row without the spaces that people type before a quoted cell, which `csv` takes for its text.
fn unpadded(row: &str, delimiter: char) -> Cow<'_, str> {
    if !row.contains(" \"") {
        return row.into();
    }
    let mut kept = String::with_capacity(row.len());
    let mut is_quoted = false;
    for part in row.split_inclusive(delimiter) {
        let opens = !is_quoted && part.trim_start_matches(' ').starts_with('"');
        kept += if opens { part.trim_start_matches(' ') } else { part };
        is_quoted ^= (opens || is_quoted) && part.matches('"').count() % 2 == 1;
    }
    kept.into()
}
