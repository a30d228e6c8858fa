//! Writes answers as JSON Lines or CSV.

use std::borrow::Cow;

use indexmap::IndexSet;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::header::Header;
use super::record::{Object, Record, Value};
use super::rows::{Content, Row};
use super::{Format, Schema};

pub enum Encoder {
    Json,
    Csv(Columns),
}

pub struct Columns {
    /// The fields that pass through, as the header or the first record names them.
    leading: IndexSet<String>,
    answer: Vec<&'static str>,
    /// Whether a last column, `input`, keeps the fields that only later JSON records have.
    spare: bool,
}

#[derive(Serialize)]
struct WithInput<'a, A> {
    #[serde(flatten)]
    answer: &'a A,
    input: Fields<'a>,
}

struct Fields<'a>(&'a [(Cow<'a, str>, Value<'a>)]);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

#[derive(Serialize)]
struct Invalid<'a> {
    status: &'a str,
    line: u64,
    error: &'a str,
}

impl Encoder {
    pub fn new(
        format: Format,
        schema: &Schema,
        header: Option<&Header>,
        first: Option<&Row>,
    ) -> Self {
        if format == Format::Json {
            return Self::Json;
        }
        let model = match (header, first) {
            (Some(header), _) => Record::empty(header, schema),
            (None, Some(row)) => Record::read(row, schema, false).0,
            (None, None) => Record::default(),
        };
        Self::Csv(Columns {
            leading: model.others.iter().map(|(name, _)| name.to_string()).collect(),
            answer: schema.columns.iter().copied().chain(["line", "error"]).collect(),
            spare: first.is_some_and(|row| matches!(row.content, Content::Json(_))),
        })
    }

    /// What comes before the first record.
    pub fn heading(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if let Self::Csv(Columns { leading, answer, spare }) = self {
            let ours: Vec<&str> = answer.iter().copied().chain(spare.then_some("input")).collect();
            for original in leading {
                let mut name = original.clone();
                while ours.contains(&&*name) || (name != *original && leading.contains(&name)) {
                    name.insert_str(0, "input_");
                }
                write_cell(&name, &mut out);
            }
            ours.iter().for_each(|name| write_cell(name, &mut out));
            end_row(&mut out);
        }
        out
    }

    pub fn write(
        &self,
        record: &Record,
        answer: &impl Serialize,
        out: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        match self {
            Self::Csv(columns) => return columns.write(record, answer, out),
            Self::Json if record.others.is_empty() => serde_json::to_writer(&mut *out, answer)?,
            Self::Json => {
                let input = Fields(&record.others);
                serde_json::to_writer(&mut *out, &WithInput { answer, input })?;
            }
        }
        out.push(b'\n');
        Ok(())
    }

    pub fn write_invalid(&self, record: &Record, error: &str, out: &mut Vec<u8>) {
        let invalid = Invalid { status: "invalid", line: record.line, error };
        self.write(record, &invalid, out).expect("text and numbers always serialize");
    }
}

impl Columns {
    fn write(
        &self,
        record: &Record,
        answer: &impl Serialize,
        out: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        let mut leading = vec![Cow::from(""); self.leading.len()];
        let mut unplaced = Vec::new();
        for (name, value) in &record.others {
            match self.leading.get_index_of(&**name) {
                Some(column) => leading[column] = value.text(),
                None => unplaced.push((name.clone(), *value)),
            }
        }
        leading.iter().for_each(|cell| write_cell(cell, out));
        let json = serde_json::to_string(answer)?;
        let object: Object = serde_json::from_str(&json)?;
        for column in &self.answer {
            write_cell(&find(&object, column).map_or(Ok("".into()), flatten)?, out);
        }
        if self.spare && unplaced.is_empty() {
            write_cell("", out);
        } else if self.spare {
            write_cell(&serde_json::to_string(&Fields(&unplaced))?, out);
        }
        end_row(out);
        Ok(())
    }
}

fn find<'a>(object: &Object<'a>, column: &str) -> Option<&'a RawValue> {
    object.get(column).copied().or_else(|| {
        let (outer, inner) = column.split_once('_')?;
        serde_json::from_str::<Object>(object.get(outer)?.get()).ok()?.get(inner).copied()
    })
}

fn flatten(json: &RawValue) -> serde_json::Result<Cow<'_, str>> {
    if !json.get().starts_with('[') {
        return Ok(Value::Json(json).text());
    }
    let items: Vec<&RawValue> = serde_json::from_str(json.get())?;
    let items: Vec<_> = items.into_iter().map(|item| Value::Json(item).text()).collect();
    Ok(items.join(" ").into())
}

/// Whether a spreadsheet would run `text`. A plain negative number is only a number.
fn is_formula(text: &str) -> bool {
    let is_number = |text: &str| {
        text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
            && text.parse::<f64>().is_ok()
    };
    text.starts_with(['\t', '\r'])
        || (text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            && !text.strip_prefix('-').is_some_and(is_number))
}

fn write_cell(text: &str, out: &mut Vec<u8>) {
    // Some spreadsheets split at semicolons and tabs too, which would start a new cell mid-text.
    let quote: &[u8] = if text.contains([',', '"', '\n', '\r', ';', '\t']) { b"\"" } else { b"" };
    out.extend_from_slice(quote);
    if is_formula(text) {
        out.push(b'\'');
    }
    for byte in text.bytes() {
        if byte == b'"' {
            out.push(byte);
        }
        out.push(byte);
    }
    out.extend_from_slice(quote);
    out.push(b',');
}

fn end_row(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}
