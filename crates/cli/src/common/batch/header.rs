//! Recognises a CSV header, and splits the rows under it.

use std::collections::HashSet;

use csv_core::{ReadFieldResult, ReaderBuilder};
use indexmap::{IndexMap, IndexSet};

use super::Schema;

/// The fewest numbered columns that are taken for a puzzle spread over them.
const MIN_SERIES: usize = 3;

#[derive(Debug)]
pub struct Header {
    pub delimiter: u8,
    /// The cells as they were written.
    pub cells: Vec<String>,
    /// A distinct name for each column.
    pub names: Vec<String>,
    /// The columns that hold the puzzle, in its order.
    pub main: IndexSet<usize>,
}

impl Header {
    /// Reads `line` as a header, if it names the puzzle's column under some delimiter.
    pub fn find(line: &str, schema: &Schema) -> Option<Self> {
        let headers = [b'\t', b';', b','].into_iter().filter_map(|delimiter| {
            let cells = Splitter::new(delimiter).push(line)?;
            // Beside a known field, even two numbered columns are clearly the puzzle.
            let fewest = if column_of(&cells, schema.fields).is_some() { 2 } else { MIN_SERIES };
            let main = (column_of(&cells, schema.main).map(|column| [column].into()))
                .or_else(|| numbered_columns(&cells, fewest))
                .or_else(|| indexed_columns(&cells).filter(|_| delimiter != b'\t'))?;
            Some(Self { delimiter, names: distinct_names(&cells), cells, main })
        });
        headers.max_by_key(|header| header.cells.len())
    }
}

fn column_of(cells: &[String], names: &[&str]) -> Option<usize> {
    let column = |name| cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name));
    names.iter().copied().find_map(column)
}

/// The header `,0,1,2`, which pandas writes over an index and unnamed columns.
fn indexed_columns(cells: &[String]) -> Option<IndexSet<usize>> {
    let (index, columns) = cells.split_first()?;
    let counts_up = columns.iter().enumerate().all(|(number, name)| name.parse() == Ok(number));
    (index.is_empty() && counts_up && columns.len() >= MIN_SERIES)
        .then(|| (1..cells.len()).collect())
}

/// The longest series of columns whose names differ only in their numbers, as `t1,t2` or
/// `r1c1,r1c2`. They are put in the order of those numbers, wherever they stand.
fn numbered_columns(cells: &[String], fewest: usize) -> Option<IndexSet<usize>> {
    let is_digit = |sign: char| sign.is_ascii_digit();
    let mut series: IndexMap<String, Vec<(Vec<u64>, usize)>> = IndexMap::new();
    for (column, name) in cells.iter().map(|cell| cell.trim()).enumerate() {
        let numbers: Vec<_> = name.split(|sign| !is_digit(sign)).flat_map(str::parse).collect();
        if name.starts_with(char::is_alphabetic) && !numbers.is_empty() {
            let stem = name.replace(is_digit, "").to_lowercase();
            series.entry(stem).or_default().push((numbers, column));
        }
    }
    let mut longest = series.into_values().rev().max_by_key(Vec::len)?;
    longest.sort();
    (longest.len() >= fewest).then(|| longest.into_iter().map(|(_, column)| column).collect())
}

fn distinct_names(cells: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |(cell, column): (&String, usize)| {
        let mut name = cell.trim().to_owned();
        while name.is_empty() || !taken.insert(name.clone()) {
            name = format!("{}_{column}", if name.is_empty() { "column" } else { &name });
        }
        name
    };
    cells.iter().zip(1..).map(name).collect()
}

/// Splits lines into cells. A quoted cell may run over several lines.
pub struct Splitter {
    reader: csv_core::Reader,
    cells: Vec<String>,
    cell: Vec<u8>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, cells: Vec::new(), cell: Vec::new() }
    }

    /// The row's cells, if `line` completes it.
    pub fn push(&mut self, line: &str) -> Option<Vec<String>> {
        let mut piece = [0; 256];
        for mut rest in [line.as_bytes(), b"\n"] {
            while !rest.is_empty() {
                let (result, read, written) = self.reader.read_field(rest, &mut piece);
                rest = &rest[read..];
                self.cell.extend_from_slice(&piece[..written]);
                if let ReadFieldResult::Field { record_end } = result {
                    self.cells.push(String::from_utf8_lossy(&self.cell).into_owned());
                    self.cell.clear();
                    if record_end {
                        return Some(std::mem::take(&mut self.cells));
                    }
                }
            }
        }
        None
    }
}
