//! Writes answers as JSON Lines or CSV.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::Mutex;

use indexmap::IndexSet;
use parlour_base::pool::Answers;
use parlour_base::threads::lock;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::header::Header;
use super::record::{Object, Record, Value};
use super::rows::{Content, Row};
use super::spool::Spool;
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
    /// Held by the one thread that has a long record in memory.
    long_row: Mutex<()>,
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
            long_row: Mutex::default(),
        })
    }

    /// What comes before the first record.
    pub fn write_heading(&self, out: &mut Spool) -> io::Result<()> {
        let Self::Csv(Columns { leading, answer, spare, .. }) = self else { return Ok(()) };
        let ours: Vec<&str> = answer.iter().copied().chain(spare.then_some("input")).collect();
        let distinct = |original: &String| {
            let mut name = original.clone();
            while ours.contains(&&*name) || (name != *original && leading.contains(&name)) {
                name.insert_str(0, "input_");
            }
            Cow::from(name)
        };
        let names = leading.iter().map(distinct).chain(ours.iter().map(|&name| name.into()));
        write_row(&names.collect::<Vec<_>>(), out)
    }

    pub fn write(
        &self,
        record: &Record,
        answer: impl Serialize,
        out: &mut Spool,
    ) -> io::Result<()> {
        match self {
            Self::Csv(columns) => return columns.write(record, answer, out),
            Self::Json if record.others.is_empty() => serde_json::to_writer(&mut *out, &answer)?,
            Self::Json => {
                let input = Fields(&record.others);
                serde_json::to_writer(&mut *out, &WithInput { answer: &answer, input })?;
            }
        }
        out.write_all(b"\n")
    }

    pub fn write_invalid(&self, record: &Record, error: &str, out: &mut Spool) {
        let invalid = Invalid { status: "invalid", line: record.line, error };
        if self.write(record, &invalid, out).is_err() {
            // Only the fields that pass through can be too long to keep.
            out.clear();
            self.write(&Record::default(), &invalid, out).expect("a short record stays in memory");
        }
    }
}

impl Columns {
    fn write(&self, record: &Record, answer: impl Serialize, out: &mut Spool) -> io::Result<()> {
        let mut leading = vec![Cow::from(""); self.leading.len()];
        let mut unplaced = Vec::new();
        for (name, value) in &record.others {
            match self.leading.get_index_of(&**name) {
                Some(column) => leading[column] = value.text(),
                None => unplaced.push((name.clone(), *value)),
            }
        }
        // The answer and its text may each take megabytes, so only one is in memory at a time.
        let mut spool = Spool::default();
        serde_json::to_writer(&mut spool, &answer)?;
        drop(answer);
        let _turn = spool.is_long().then(|| lock(&self.long_row));
        let mut json = Vec::with_capacity(spool.bytes());
        spool.copy_to(&mut json)?;
        let object: Object = serde_json::from_slice(&json)?;
        let mut cells = leading;
        for column in &self.answer {
            cells.push(find(&object, column).map_or(Ok("".into()), flatten)?);
        }
        if self.spare && unplaced.is_empty() {
            cells.push("".into());
        } else if self.spare {
            cells.push(serde_json::to_string(&Fields(&unplaced))?.into());
        }
        write_row(&cells, out)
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

fn write_cell(text: &str, out: &mut impl Write) -> io::Result<()> {
    // Some spreadsheets split at semicolons and tabs too, which would start a new cell mid-text.
    let quote: &[u8] = if text.contains([',', '"', '\n', '\r', ';', '\t']) { b"\"" } else { b"" };
    out.write_all(quote)?;
    if is_formula(text) {
        out.write_all(b"'")?;
    }
    for piece in text.split_inclusive('"') {
        out.write_all(piece.as_bytes())?;
        out.write_all(if piece.ends_with('"') { b"\"" } else { b"" })?;
    }
    out.write_all(quote)
}

fn write_row(cells: &[Cow<str>], out: &mut impl Write) -> io::Result<()> {
    for (column, cell) in cells.iter().enumerate() {
        out.write_all(if column > 0 { b"," } else { b"" })?;
        write_cell(cell, out)?;
    }
    out.write_all(b"\n")
}
