//! One record's worth of input at a time, whatever the format.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;

use super::document::Document;
use super::format::{self, Format, is_json_object};
use super::lines::{Line, Lines, too_long};
use super::sheet::Sheet;
use super::table::{Cells, Table};
use super::{Gather, Record, Schema, wrapper};

/// Remarks on a file are drawn from this many of its first records.
const SAMPLE: usize = 8;

/// One record's worth of input, which another thread may [read](Record::read).
#[derive(Clone)]
pub struct Row {
    pub(super) line: u64,
    pub(super) content: Content,
}

#[derive(Clone)]
pub(super) enum Content {
    Plain(String),
    Json(String),
    Cells(Arc<Sheet>, Cells),
    Unreadable(String),
}

impl Row {
    /// A record from its fields' names and texts, with the places of those that aren't read.
    pub fn named<'a>(
        names: &[String],
        texts: impl Iterator<Item = &'a str>,
        schema: &Schema,
    ) -> (Self, Vec<usize>) {
        let names: Vec<_> = names.iter().map(|name| name.trim()).collect();
        let cells = Cells { line: 0, cells: texts.collect(), fault: None };
        let (others, content) = match Sheet::new(&names, &cells.cells, true, schema) {
            Ok(sheet) => {
                let others = sheet.others.iter().map(|&(column, _)| column).collect();
                (others, Content::Cells(Arc::new(sheet), cells))
            }
            Err(fault) => ((0..names.len()).collect(), Content::Unreadable(fault)),
        };
        (Self { line: 0, content }, others)
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether it is JSON, so that later records may have other fields.
    pub fn is_json(&self) -> bool {
        matches!(self.content, Content::Json(_))
    }

    /// About how many bytes of input it took.
    pub fn bytes(&self) -> usize {
        match &self.content {
            Content::Plain(text) | Content::Json(text) | Content::Unreadable(text) => {
                text.len() + 1
            }
            Content::Cells(_, row) => row.cells.as_slice().len() + row.cells.len(),
        }
    }
}

enum Source<R> {
    Undecided(Lines<R>),
    Lines(Lines<R>, Option<Box<dyn Gather>>),
    Document(Lines<R>, Document),
    Table(Box<Table<R>>, Arc<Sheet>),
    Ended,
}

/// The rows of a text. None waits for more input than it takes to find its end.
pub struct Rows<R> {
    schema: Schema,
    source: Source<R>,
    sheet: Option<Arc<Sheet>>,
    ready: VecDeque<Row>,
    /// The first rows, until remarks have been drawn from them.
    sample: Option<Vec<Row>>,
    /// Only a file's first objects are looked into, since that takes a second parse.
    may_wrap: bool,
    notes: Vec<String>,
}

impl<R: Read> Rows<R> {
    /// Reads nothing yet. `text` is UTF-8, as [`decoded`](super::decoded) gives it.
    pub fn new(text: R, schema: Schema) -> Self {
        let source = Source::Undecided(Lines::new(text));
        let (sheet, ready, notes) = Default::default();
        Self { schema, source, sheet, ready, sample: Some(Vec::new()), may_wrap: true, notes }
    }

    /// The fields of a row.
    pub fn read<'a>(&self, row: &'a Row) -> Record<'a> {
        Record::read(row, &self.schema)
    }

    /// A row with all of a table's columns and no values.
    pub fn model(&self) -> Option<Row> {
        let cells = Cells { line: 0, cells: csv::StringRecord::new(), fault: None };
        Some(Row { line: 0, content: Content::Cells(self.sheet.clone()?, cells) })
    }

    /// What the user should be told of the lines so far.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    fn start(&mut self, mut lines: Lines<R>) -> io::Result<Source<R>> {
        Ok(match format::decide(&mut lines, &self.schema)? {
            Format::Lines => Source::Lines(lines, self.schema.puzzles.gather()),
            Format::Document => Source::Document(lines, Document::default()),
            Format::Table { delimiter, has_header } => {
                let mut table = Table::start(lines, delimiter, has_header)?;
                let sheet = Arc::new(Sheet::of_table(&mut table, delimiter, &self.schema)?);
                self.sheet = Some(Arc::clone(&sheet));
                Source::Table(Box::new(table), sheet)
            }
        })
    }

    /// Adds to the sample, and remarks on it once it is full or the rows have ended.
    fn take_sample(&mut self, row: Option<&Row>) {
        let Some(sample) = &mut self.sample else { return };
        sample.extend(row.cloned());
        if row.is_some() && sample.len() < SAMPLE {
            return;
        }
        let sample = self.sample.take().unwrap_or_default();
        let records: Vec<_> = sample.iter().map(|row| self.read(row)).collect();
        if let [first, _, ..] = &records[..]
            && first.plain
            && counts_columns(&first.text)
        {
            self.notes.push(format!(
                "line {} is read as a puzzle: if it is the header that pandas gives unnamed \
                 columns, save the file with header=False",
                first.line
            ));
        }
        self.notes.extend(self.schema.remarks(&records));
    }

    /// Puts the records that the new rows wrap in their place.
    fn unwrap_lists(&mut self) {
        for row in std::mem::take(&mut self.ready) {
            let list = self.may_wrap.then(|| wrapper::unwrapped(&row, &self.schema)).flatten();
            self.may_wrap = list.is_some();
            let (rows, note) = list.unwrap_or((vec![row], None));
            self.ready.extend(rows);
            self.notes.extend(note);
        }
    }

    /// Reads one line or row, and returns whether there may be more.
    fn advance(&mut self) -> io::Result<bool> {
        let Self { source, ready, schema, notes, .. } = self;
        let (lines, has_more) = match source {
            Source::Ended => return Ok(false),
            Source::Undecided(_) => {
                if let Source::Undecided(lines) = std::mem::replace(source, Source::Ended) {
                    self.source = self.start(lines)?;
                }
                return Ok(true);
            }
            Source::Lines(lines, gather) => {
                let line = lines.next()?;
                let has_more = line.is_some();
                match gather {
                    Some(gather) => gather_line(line, &mut **gather, lines, ready),
                    None => ready.extend(line.and_then(row_of)),
                }
                (lines, has_more)
            }
            Source::Document(lines, document) => {
                let piece = lines.next_piece()?;
                match &piece {
                    Some(piece) => document.push(piece, ready),
                    None => ready.extend(document.finish()),
                }
                (lines, piece.is_some())
            }
            Source::Table(table, sheet) => {
                let has_puzzle = |row: &Cells| {
                    let cells: Vec<_> = sheet.main.iter().map(|&column| row.get(column)).collect();
                    !sheet.main.contains(&0) && schema.puzzles.is_puzzle(&cells.join(","))
                };
                let row = table.read(has_puzzle)?;
                let has_more = row.is_some();
                if let Some(row) = row.as_ref().filter(|row| is_total(row.get(0)))
                    && has_puzzle(row)
                {
                    let line = row.line;
                    notes.push(format!("line {line} looks like totals, but is read as a puzzle"));
                }
                let row_of = |row: Cells| Row {
                    line: row.line,
                    content: Content::Cells(Arc::clone(sheet), row),
                };
                ready.extend(row.map(row_of));
                (&mut table.lines, has_more)
            }
        };
        notes.append(&mut lines.notes);
        if !has_more {
            *source = Source::Ended;
        }
        Ok(has_more)
    }
}

impl<R: Read> Iterator for Rows<R> {
    type Item = io::Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let has_more = self.advance();
            if self.may_wrap {
                self.unwrap_lists();
            }
            match has_more {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => {
                    self.source = Source::Ended;
                    return Some(Err(error));
                }
            }
        }
        let row = self.ready.pop_front();
        self.take_sample(row.as_ref());
        row.map(Ok)
    }
}

fn is_total(label: &str) -> bool {
    let label = label.trim().trim_end_matches(':');
    ["total", "totals", "sum", "average", "mean"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(label))
}

/// Whether it is `0,1,2,3`.
fn counts_columns(text: &str) -> bool {
    text.trim().split([',', ';', '\t']).enumerate().all(|(column, name)| name.parse() == Ok(column))
}

/// The row of a line that stands alone, unless it is empty or a comment.
fn row_of(mut line: Line) -> Option<Row> {
    let content = if line.is_cut {
        Content::Unreadable(too_long())
    } else if is_json_object(&line.text) {
        // Lines that were cut from a list keep their commas.
        line.text.truncate(line.text.trim_end_matches([',', ' ']).len());
        Content::Json(line.text)
    } else {
        line.text.truncate(line.without_comment().len());
        if line.is_filler() {
            return None;
        }
        Content::Plain(line.text)
    };
    Some(Row { line: line.number, content })
}

fn gather_line<R: Read>(
    line: Option<Line>,
    gather: &mut dyn Gather,
    lines: &mut Lines<R>,
    ready: &mut VecDeque<Row>,
) {
    let has_ended = line.is_none();
    // A comment doesn't end a grid, as an empty line does.
    let empty = line.as_ref().filter(|line| line.is_filler()).map(|line| line.number);
    let mut alone = None;
    if let Some(line) = &line {
        gather.notice(line.number, &line.text);
    }
    match (line.and_then(row_of), empty) {
        (Some(Row { line, content: Content::Plain(text) }), _) => gather.push(line, &text),
        (None, Some(line)) => gather.push(line, ""),
        (None, None) if !has_ended => {}
        (row, _) => {
            gather.flush();
            alone = row;
        }
    }
    gather.drain(&mut |line, text| match text {
        Some(text) => ready.push_back(Row { line, content: Content::Plain(text) }),
        None => lines.add_title(line),
    });
    ready.extend(alone);
    if has_ended {
        lines.mention_titles();
        lines.notes.extend(gather.conclude());
    }
}
