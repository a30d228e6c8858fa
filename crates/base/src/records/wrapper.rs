//! A JSON object that only wraps a list of records, as `{"boards": [...]}` does.

use serde_json::value::RawValue;

use super::format::is_whole;
use super::record::Entries;
use super::rows::{Content, Row};
use super::{Schema, columns};

/// The records in the one list of `row`, and a note if it holds more beside them.
pub fn unwrapped(row: &Row, schema: &Schema) -> Option<(Vec<Row>, Option<String>)> {
    let Content::Json(text) = &row.content else { return None };
    let Entries(object) = serde_json::from_str(text).ok()?;
    let mut lists = object.iter().filter_map(|(name, value)| {
        let items: Vec<&RawValue> = serde_json::from_str(value.get()).ok()?;
        let row_of =
            |item: &&RawValue| Row { line: row.line, content: Content::Json(item.get().into()) };
        let rows: Vec<_> = items.iter().map(row_of).collect();
        let wholes = rows.iter().take(2).filter(|row| is_whole(row, schema)).count();
        let is_plural = name.strip_suffix('s').is_some_and(|name| schema.main.contains(&name));
        let is_main = columns::main(&[name], schema, true).is_some();
        // Unless its name says so, it takes two to tell a list of puzzles from one puzzle's rows.
        let is_list = wholes > 0 && (is_plural || (!is_main && wholes == rows.len().min(2)));
        (is_list && items[0].get().starts_with(['{', '[', '"'])).then_some((name, rows))
    });
    let (name, rows) = lists.next().filter(|_| lists.next().is_none())?;
    let others: Vec<&str> =
        object.iter().map(|entry| &*entry.0).filter(|key| key != name).collect();
    // A goal or a target beside the list would be lost, and so would the headings of a table's rows.
    let is_table = others.iter().any(|key| ["columns", "header", "headers"].contains(key));
    let note = others.first().map(|other| format!("{name:?} is read, but not {other:?} beside it"));
    (!is_table && !schema.is_named_by(&others)).then_some((rows, note))
}
