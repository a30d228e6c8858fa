//! One record's worth of input at a time, whatever the format.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Read};
use std::sync::Arc;

use super::document::Document;
use super::format::{self, Format, is_json_object};
use super::lines::{Line, Lines, too_long};
use super::table::{Cells, Table};
use super::{Field, Gather, Record, Schema, columns};

/// One record's worth of input, which another thread may [read](Record::read).
pub struct Row {
    pub(super) line: u64,
    pub(super) content: Content,
}

pub(super) enum Content {
    Plain(String),
    Json(String),
    Cells(Arc<Sheet>, Cells),
    Unreadable(String),
}

impl Row {
    /// A record from the text of a JSON object.
    pub fn json(line: u64, text: String) -> Self {
        Self { line, content: Content::Json(text) }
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

/// What the columns of a table hold.
pub(super) struct Sheet {
    pub delimiter: u8,
    /// A distinct name for each column.
    pub names: Vec<String>,
    pub main: Vec<usize>,
    pub fields: Vec<(&'static Field, usize)>,
    /// The columns that pass through, and whether the header names them.
    pub others: Vec<(usize, bool)>,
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
    notes: Vec<String>,
}

impl<R: Read> Rows<R> {
    /// Reads nothing yet. `text` is UTF-8, as [`decoded`](super::decoded) gives it.
    pub fn new(text: R, schema: Schema) -> Self {
        let source = Source::Undecided(Lines::new(text));
        Self { schema, source, sheet: None, ready: VecDeque::new(), notes: Vec::new() }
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
                let sheet = Arc::new(self.sheet(&mut table, delimiter)?);
                self.sheet = Some(Arc::clone(&sheet));
                Source::Table(Box::new(table), sheet)
            }
        })
    }

    fn sheet(&self, table: &mut Table<R>, delimiter: u8) -> io::Result<Sheet> {
        let (schema, header) = (&self.schema, table.header().to_vec());
        let names: Vec<&str> = header.iter().map(String::as_str).collect();
        let no_main = || io::Error::other(columns::missing(schema.main[0], &names));
        let mut main = columns::main(&names, schema, false).ok_or_else(no_main)?;
        // In `hand,card1,card2,card3`, the first column only numbers the rows.
        if let ([column], true) = (&main[..], schema.chosen.is_empty())
            && let Some(series) = columns::series(&names, 3, false)
            && let Some(line) = table.lines.next()?
        {
            let cells = super::table::Splitter::new(delimiter).cells(&line.text);
            let spread: Vec<_> = series.iter().filter_map(|&column| cells.get(column)).collect();
            let is_place =
                cells.get(*column).is_some_and(|cell| cell.trim().parse::<u16>().is_ok());
            if is_place && schema.puzzles.is_puzzle(&spread.join(",")) {
                main = series;
            }
            table.lines.put_back([line]);
        }
        let fields = columns::fields(&names, &main, schema).map_err(io::Error::other)?;
        for &(field, column) in &fields {
            let (name, option) = (field.name, schema.option);
            if !names[column].eq_ignore_ascii_case(name) && schema.choices(name).next().is_none() {
                table.lines.notes.push(format!(
                    "the column {:?} is read as the {name}: {option} {name}= leaves it unread",
                    names[column]
                ));
            }
        }
        let read: HashSet<_> = main.iter().chain(fields.iter().map(|(_, column)| column)).collect();
        let others = (0..names.len()).filter(|column| !read.contains(column));
        let others = others.map(|column| (column, !names[column].is_empty())).collect();
        Ok(Sheet { delimiter, names: distinct_names(&names), main, fields, others })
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
            match self.advance() {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => {
                    self.source = Source::Ended;
                    return Some(Err(error));
                }
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

/// The row of a line that stands alone, unless it is empty or a comment.
fn row_of(mut line: Line) -> Option<Row> {
    let content = if line.is_cut {
        Content::Unreadable(too_long())
    } else if is_json_object(&line.text) {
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

/// A name of its own for each column, even one whose heading is empty or repeats another.
pub fn distinct_names(header: &[&str]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |(&name, column): (&&str, usize)| {
        let mut name = name.to_owned();
        while name.is_empty() || !taken.insert(name.clone()) {
            name = format!("{}_{column}", if name.is_empty() { "column" } else { &name });
        }
        name
    };
    header.iter().zip(1..).map(name).collect()
}
