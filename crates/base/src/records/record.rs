//! One record of a batch, whatever format it came in.

use std::borrow::Cow;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::rows::{Content, Row};
use super::sheet::Sheet;
use super::table::Cells;
use super::write::unguarded;
use super::{Field, Schema, columns};

/// An object's entries in order. A list is much quicker than a map for the few that records have.
pub(super) struct Entries<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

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
    /// A table's cell.
    Cell(&'a str),
    /// JSON as it was written, so that no number loses a digit.
    Json(&'a RawValue),
}

impl<'a> Value<'a> {
    /// Its JSON, unless it is a cell.
    pub fn json(self) -> Option<&'a str> {
        if let Self::Json(json) = self { Some(json.get()) } else { None }
    }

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

/// As much of a record as can be read.
#[derive(Default)]
pub struct Record<'a> {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// What keeps it from being read in full.
    pub fault: Option<String>,
    /// The puzzle: plain lines without their comments, or else the main field. A JSON list comes as
    /// written, and numbered fields come joined by commas.
    pub text: Cow<'a, str>,
    /// The names and texts of the numbered fields that the puzzle is spread over.
    pub parts: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    /// Whether it is plain lines, with no fields.
    pub plain: bool,
    /// Whether it is a row with semicolons, as spreadsheets write where `0,5` is a half.
    pub has_semicolons: bool,
    /// The schema's [`option`](Schema::option), for advice.
    pub option: &'static str,
    /// The fields that pass through.
    pub others: Vec<(Cow<'a, str>, Value<'a>)>,
    fields: Vec<(&'static Field, Value<'a>, Cow<'a, str>)>,
}

impl<'a> Record<'a> {
    /// Finds the schema's fields in a row.
    pub fn read(row: &'a Row, schema: &Schema) -> Self {
        let mut record = Self { line: row.line, option: schema.option, ..Self::default() };
        match &row.content {
            Content::Plain(text) => (record.text, record.plain) = (text.into(), true),
            Content::Json(text) => record.fault = record.read_json(text, schema).err(),
            Content::Cells(sheet, cells) => record.read_cells(sheet, cells),
            Content::Unreadable(fault) => record.fault = Some(fault.clone()),
        }
        record
    }

    /// One of the schema's `fields`, if the record has it. An empty cell or a null gives `""`.
    pub fn field(&self, name: &str) -> Option<&str> {
        let field = self.fields.iter().find(|(field, ..)| field.name == name);
        field.map(|(.., text)| unguarded(text.trim()))
    }

    /// The fields that are read and that the output repeats.
    pub fn kept(&self) -> impl Iterator<Item = (Cow<'a, str>, Value<'a>)> {
        let kept = self.fields.iter().filter(|(field, ..)| field.is_kept);
        kept.map(|&(field, value, _)| match value {
            Value::Cell(text) => (field.name.into(), Value::Cell(text.trim())),
            json => (field.name.into(), json),
        })
    }

    fn read_json(&mut self, text: &'a str, schema: &Schema) -> Result<(), String> {
        let invalid = |error: serde_json::Error| {
            let error = error.to_string().replace("line 1 column", "column");
            format!("the line isn't valid JSON: {error}")
        };
        if !text.trim_start().starts_with('{') {
            self.text = Value::Json(serde_json::from_str(text).map_err(invalid)?).text();
            return Ok(());
        }
        let Entries(object) = serde_json::from_str(text).map_err(invalid)?;
        let names: Vec<&str> = object.iter().map(|(name, _)| &**name).collect();
        let value = |column: usize| Value::Json(object[column].1);
        let found = columns::main_beside(&names, |column| value(column).text(), schema, true);
        let main = found.as_deref().unwrap_or_default();
        let fields = columns::fields(&names, main, schema);
        let mut is_read = vec![false; object.len()];
        for &(field, column) in fields.iter().flatten() {
            self.fields.push((field, value(column), value(column).text()));
            is_read[column] = true;
        }
        main.iter().for_each(|&column| is_read[column] = true);
        let entry = |column: usize| (object[column].0.clone(), value(column));
        self.others.extend((0..object.len()).filter(|&column| !is_read[column]).map(entry));
        match main[..] {
            [] => return found.map(drop),
            [column] if object[column].1.get().starts_with('{') => {
                let name = names[column];
                return Err(format!("{name:?} holds an object: give each record one puzzle"));
            }
            [column] => self.text = value(column).text(),
            _ => self.spread(main.iter().map(|&at| (object[at].0.clone(), value(at).text()))),
        }
        fields.map(drop)
    }

    fn read_cells(&mut self, sheet: &'a Sheet, row: &'a Cells) {
        self.fault.clone_from(&row.fault);
        self.has_semicolons = sheet.has_semicolons;
        let cell = |column: usize| row.cells.get(column).unwrap_or_default();
        for &(column, is_named) in &sheet.others {
            // A delimiter at the end of each line makes a column with neither name nor value.
            if is_named || row.cells.get(column) != Some("") {
                self.others.push((sheet.names[column].as_str().into(), Value::Cell(cell(column))));
            }
        }
        for &(field, column) in &sheet.fields {
            self.fields.push((field, Value::Cell(cell(column)), cell(column).into()));
        }
        let part = |&at: &usize| (sheet.names[at].as_str().into(), row.get(at).into());
        match sheet.main[..] {
            _ if sheet.names.len() == 1 && row.cells.len() > 1 => {
                self.text = row.cells.iter().collect::<Vec<_>>().join(",").into();
            }
            [column] => self.text = row.get(column).into(),
            _ => self.spread(sheet.main.iter().map(part)),
        }
    }

    fn spread(&mut self, parts: impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)>) {
        self.parts = parts.collect();
        let texts: Vec<&str> = self.parts.iter().map(|(_, text)| &**text).collect();
        self.text = texts.join(",").into();
    }
}
