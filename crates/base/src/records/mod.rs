//! Reads files of puzzles as people save them, in bounded memory, and writes CSV.
//!
//! ```text
//! bytes -> lines -> format -+-> table ----+-> Row -> Record
//!                           +-> document -+
//!                           +-> a line each, or a puzzle's own `Gather`
//! ```
//!
//! Each stage pulls whole lines from the one before, so none can tell how the bytes arrived. Every
//! line ends up in a record, or is a header, a comment, or a title that a note mentions.

mod columns;
mod document;
mod format;
mod lines;
mod record;
mod rows;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod wrapper;
mod write;

use std::io::Read;
use std::sync::Arc;

pub use record::{Record, Value};
pub use rows::{Row, Rows};
pub use sheet::distinct_names;
pub use table::{Cells, Table};
pub use write::{EXCEL_MARK, write_row_to, write_row_with};

/// The longest line or record. The largest board takes a quarter of it.
pub const MAX_TEXT: usize = 1 << 20;

/// The text of `bytes`, which are UTF-8, or UTF-16 with a byte-order mark.
pub fn decoded(bytes: impl Read) -> impl Read {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true).build(bytes)
}

/// What one kind of puzzle's records hold.
#[derive(Clone)]
pub struct Schema {
    /// The names, in lower case and best first, of the field that holds the puzzle. A series of
    /// numbered fields such as `n1,n2,n3,n4` does as well.
    pub main: &'static [&'static str],
    /// The other fields that are read. All the rest pass through.
    pub fields: &'static [Field],
    /// How a text is known for a puzzle.
    pub puzzles: Arc<dyn Puzzles>,
    /// What the front end calls its way to [choose](Self::choose) columns.
    pub option: &'static str,
    /// The user's choices: a field, and a column's name or number.
    chosen: Vec<(&'static str, String)>,
}

/// A field beside the puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name, in lower case.
    pub name: &'static str,
    /// Whether names such as `Pupil answer` and `Answers` stand for it too.
    pub is_loose: bool,
    /// Whether the output repeats it, since the answer doesn't.
    pub is_kept: bool,
}

/// What the reader asks of a kind of puzzle.
pub trait Puzzles: Send + Sync {
    /// Whether `text` reads as one.
    fn is_puzzle(&self, text: &str) -> bool;

    /// Other ways in which a file's `first` records may have been meant. There is at least one.
    fn remarks(&self, _first: &[Record], _schema: &Schema) -> Vec<String> {
        Vec::new()
    }

    /// A way to join plain lines, if a puzzle may take several.
    fn gather(&self) -> Option<Box<dyn Gather>> {
        None
    }
}

/// Joins plain lines into puzzles.
pub trait Gather: Send {
    /// Looks at a whole line first, since what seems a comment may be part of a puzzle.
    fn notice(&mut self, line: u64, text: &str);
    /// Takes a line without its comment. An empty one is given too.
    fn push(&mut self, line: u64, text: &str);
    /// Stops waiting for more lines.
    fn flush(&mut self);
    /// Gives out each finished puzzle's first line and text, and each title's line.
    fn drain(&mut self, take: &mut dyn FnMut(u64, Option<String>));
    /// A remark on the whole list.
    fn conclude(&self) -> Option<String>;
}

impl Schema {
    /// A schema in which columns are known by their names.
    pub fn new(
        main: &'static [&'static str],
        fields: &'static [Field],
        puzzles: impl Puzzles + 'static,
    ) -> Self {
        Self { main, fields, puzzles: Arc::new(puzzles), option: "--column", chosen: Vec::new() }
    }

    /// Takes choices such as `input`, `2-5` or `numbers=2,target=Total`. `answer=` reads none.
    pub fn choose(mut self, choices: &str) -> Result<Self, String> {
        for choice in choices.split(',') {
            let (field, column) = choice.split_once('=').unwrap_or((self.main[0], choice));
            let (field, column) = (field.trim().to_lowercase(), column.trim());
            let names = || self.fields.iter().map(|field| field.name);
            let field = match names().find(|name| *name == field) {
                Some(name) => name,
                None if self.main.contains(&&*field) && !column.is_empty() => self.main[0],
                None => {
                    let names: Vec<_> = [self.main[0]].into_iter().chain(names()).collect();
                    return Err(format!(
                        "{} takes a column's name or number, or FIELD=COLUMN for any of {}, not \
                         {choice:?}",
                        self.option,
                        names.join(", ")
                    ));
                }
            };
            self.chosen.push((field, column.into()));
        }
        Ok(self)
    }

    /// Whether the user chose this field's column, or that it has none.
    pub fn is_chosen(&self, field: &str) -> bool {
        self.choices(field).next().is_some()
    }

    /// Whether a record with these names has the puzzle or one of the fields.
    pub fn is_named_by(&self, names: &[&str]) -> bool {
        columns::main(names, self, false).is_some()
            || self.fields.iter().any(|field| columns::named(names, field.name).is_some())
    }

    /// What the user should be told of a batch that starts with these records.
    pub fn remarks(&self, first: &[Record]) -> Vec<String> {
        if first.is_empty() { Vec::new() } else { self.puzzles.remarks(first, self) }
    }

    fn choices(&self, field: &str) -> impl Iterator<Item = &str> {
        self.chosen.iter().filter(move |(name, _)| *name == field).map(|(_, column)| &**column)
    }
}
