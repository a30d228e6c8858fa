//! Writes answers as JSON Lines or CSV.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::Mutex;

use indexmap::{IndexMap, IndexSet};
use parlour_base::pool::Answers;
use parlour_base::records::{EXCEL_MARK, Record, Value, write_row_with};
use parlour_base::threads::lock;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::spool::Spool;
use super::{Format, Output};
use crate::common::output::write_json;

/// A JSON object whose values are kept as written, so that none loses a digit.
type Object<'a> = IndexMap<String, &'a RawValue>;

pub enum Encoder {
    Json { numbers_as_text: bool },
    Csv(Columns),
}

pub struct Columns {
    /// The fields that pass through, as the header or the first record names them.
    leading: IndexSet<String>,
    answer: Vec<&'static str>,
    /// Whether a last column, `input`, keeps the fields that only later JSON records have.
    spare: bool,
    for_excel: bool,
    has_semicolons: bool,
    /// Held by the one thread that has a long record in memory.
    long_row: Mutex<()>,
}

#[derive(Serialize)]
struct WithInput<'a, A> {
    #[serde(flatten)]
    answer: &'a A,
    #[serde(flatten)]
    kept: Fields<'a>,
    #[serde(skip_serializing_if = "Fields::is_empty")]
    input: Fields<'a>,
}

struct Fields<'a>(&'a [(Cow<'a, str>, Value<'a>)]);

impl Fields<'_> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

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
    /// `model` is the header or the first record.
    pub fn new(output: &Output, model: &Record, is_json: bool) -> Self {
        if output.format == Format::Json {
            return Self::Json { numbers_as_text: output.numbers_as_text };
        }
        let passed = model.others.iter().cloned().chain(model.kept());
        Self::Csv(Columns {
            leading: passed.map(|(name, _)| name.into()).collect(),
            answer: output.columns.iter().copied().chain(["line", "error"]).collect(),
            spare: is_json,
            for_excel: output.format == Format::Excel,
            has_semicolons: output.format == Format::Excel && model.has_semicolons,
            long_row: Mutex::default(),
        })
    }

    /// What comes before the first record.
    pub fn write_heading(&self, out: &mut Spool) -> io::Result<()> {
        let Self::Csv(Columns { leading, answer, spare, for_excel, has_semicolons, .. }) = self
        else {
            return Ok(());
        };
        out.write_all(if *for_excel { EXCEL_MARK } else { b"" })?;
        let ours: Vec<&str> = answer.iter().copied().chain(spare.then_some("input")).collect();
        let distinct = |original: &String| {
            let mut name = original.clone();
            while ours.contains(&&*name) || (name != *original && leading.contains(&name)) {
                name.insert_str(0, "input_");
            }
            Cow::from(name)
        };
        let names = leading.iter().map(distinct).chain(ours.iter().map(|&name| name.into()));
        write_row_with(out, &names.collect::<Vec<_>>(), *has_semicolons)
    }

    pub fn write(
        &self,
        record: &Record,
        answer: impl Serialize,
        out: &mut Spool,
    ) -> io::Result<()> {
        let kept: Vec<_> = record.kept().collect();
        let whole =
            WithInput { answer: &answer, kept: Fields(&kept), input: Fields(&record.others) };
        match *self {
            Self::Csv(ref columns) => columns.write(record, answer, out),
            Self::Json { numbers_as_text } if kept.is_empty() && record.others.is_empty() => {
                write_json(out, &answer, numbers_as_text)
            }
            Self::Json { numbers_as_text } => write_json(out, &whole, numbers_as_text),
        }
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
        for (name, value) in record.others.iter().cloned().chain(record.kept()) {
            match self.leading.get_index_of(&*name) {
                Some(column) => leading[column] = value.text(),
                None => unplaced.push((name, value)),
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
        write_row_with(out, &cells, self.has_semicolons)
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
