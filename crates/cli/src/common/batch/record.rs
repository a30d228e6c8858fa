//! One record of a batch, whatever format it came in.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Schema;
use super::header::Header;
use super::rows::{Content, Row};

/// A JSON object whose values are kept as written, so that none loses a digit.
pub type Object<'a> = IndexMap<String, &'a RawValue>;

/// An object's entries in order. A list is much quicker than a map for the few that records have.
struct Entries<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::with_capacity(8)))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        #[derive(serde::Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);
        while let Some((Key(key), value)) = map.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}

/// A field's value.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(untagged)]
pub enum Value<'a> {
    Cell(&'a str),
    Json(&'a RawValue),
}

impl<'a> Value<'a> {
    /// A string's content, nothing for null, and any other JSON as written.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Cell(text) => text.into(),
            Self::Json(json) => match json.get() {
                "null" => "".into(),
                json if json.starts_with('"') && !json.contains('\\') => {
                    json[1..json.len() - 1].into()
                }
                json if json.starts_with('"') => {
                    serde_json::from_str::<String>(json).map_or(json.into(), Cow::Owned)
                }
                json => json.into(),
            },
        }
    }
}

#[derive(Default)]
pub struct Record<'a> {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The puzzle: a plain line without its comment, or else the main field. A JSON list comes as
    /// written, and numbered CSV columns come joined by commas.
    pub text: Cow<'a, str>,
    /// Whether it is a plain line, with no fields.
    pub plain: bool,
    /// Whether no other record is waiting or being answered, so that it may use every thread.
    pub alone: bool,
    fields: Vec<(&'static str, Cow<'a, str>)>,
    /// The fields that pass through.
    pub(super) others: Vec<(Cow<'a, str>, Value<'a>)>,
}

impl<'a> Record<'a> {
    /// One of the schema's `fields`, if the record has it. An empty cell or a null gives `""`.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.iter().rfind(|(field, _)| *field == name).map(|(_, text)| text.trim())
    }

    /// As much of the record as can be read, and what is wrong with it.
    pub(super) fn read(row: &'a Row, schema: &Schema, alone: bool) -> (Self, Option<String>) {
        let mut record = Self { line: row.line, alone, ..Self::default() };
        let result = match &row.content {
            Content::Plain(text) => {
                (record.text, record.plain) = (text.into(), true);
                Ok(())
            }
            Content::Json(text) => record.read_json(text, schema),
            Content::Cells(header, cells) => record.read_cells(header, cells, schema),
            Content::Unreadable(fault) => Err(fault.clone()),
        };
        (record, result.err())
    }

    /// A record with the header's fields and no values.
    pub(super) fn empty(header: &'a Header, schema: &Schema) -> Self {
        let mut record = Self::default();
        record.add_cells(header, &[], schema);
        record
    }

    fn read_json(&mut self, text: &'a str, schema: &Schema) -> Result<(), String> {
        let Entries(mut object) = serde_json::from_str(text).map_err(|error| {
            let error = error.to_string().replace("line 1 column", "column");
            format!("the line isn't valid JSON: {error}")
        })?;
        let find = |name: &&str| object.iter().rposition(|(key, _)| key.eq_ignore_ascii_case(name));
        let main = schema.main.iter().find_map(find);
        let main = main.map(|index| object.remove(index));
        for (name, value) in object {
            self.add(name, Value::Json(value), schema);
        }
        let (_, main) = main.ok_or_else(|| format!("there is no {:?} field", schema.main[0]))?;
        self.text = Value::Json(main).text();
        Ok(())
    }

    fn read_cells(
        &mut self,
        header: &'a Header,
        cells: &'a [String],
        schema: &Schema,
    ) -> Result<(), String> {
        self.add_cells(header, cells, schema);
        let columns = header.names.len();
        let cell = |&column: &usize| cells.get(column).map_or("", String::as_str);
        if columns == 1 {
            // Under a lone heading, commas can only be part of the puzzle.
            self.text = cells.join(",").into();
            return Ok(());
        }
        let main: Vec<&str> = header.main.iter().map(cell).collect();
        // The space keeps a cell's own comma, as in `0,5`, apart from those between cells.
        self.text =
            main.join(if main.iter().any(|cell| cell.contains(',')) { ", " } else { "," }).into();
        if cells.iter().skip(columns).any(|cell| !cell.trim().is_empty()) {
            return Err(format!(
                "the row has {} cells but the header has {columns}: quote a cell that holds {:?}",
                cells.len(),
                char::from(header.delimiter),
            ));
        }
        Ok(())
    }

    fn add_cells(&mut self, header: &'a Header, cells: &'a [String], schema: &Schema) {
        for (column, name) in header.names.iter().enumerate() {
            let cell = cells.get(column).map_or("", String::as_str);
            // A delimiter at the end of each line makes a column with neither name nor value.
            let is_padding = header.cells[column].trim().is_empty()
                && cells.get(column).is_some_and(String::is_empty);
            if !header.main.contains(&column) && !is_padding {
                self.add(name.into(), Value::Cell(cell), schema);
            }
        }
    }

    fn add(&mut self, name: Cow<'a, str>, value: Value<'a>, schema: &Schema) {
        match schema.fields.iter().find(|field| field.eq_ignore_ascii_case(&name)) {
            Some(field) => self.fields.push((field, value.text())),
            None => self.others.push((name, value)),
        }
    }
}
