//! Writes CSV in which no cell can run as a formula.

use std::borrow::Cow;
use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};

/// Excel takes a CSV for UTF-8, and so keeps its accents, only if it starts with this mark.
pub const EXCEL_MARK: &[u8] = "\u{feff}".as_bytes();

/// Adds one row to `out`. Text that a spreadsheet would run gets a leading `'`.
pub fn write_row_to(out: impl Write, cells: &[impl AsRef<str>]) -> io::Result<()> {
    write_row_with(out, cells, false)
}

/// [`write_row_to`], with semicolons if asked: an Excel that saves with them opens nothing else.
pub fn write_row_with(
    out: impl Write,
    cells: &[impl AsRef<str>],
    semicolons: bool,
) -> io::Result<()> {
    let (delimiter, other) = if semicolons { (b';', b',') } else { (b',', b';') };
    // Some spreadsheets split at semicolons and tabs too, which would start a new cell mid-text.
    // The writer quotes a cell that holds its comment sign, but it has only one of those.
    let has_tab = cells.iter().any(|cell| cell.as_ref().contains('\t'));
    let mut writer = WriterBuilder::new()
        .delimiter(delimiter)
        .comment(Some(other))
        .quote_style(if has_tab { QuoteStyle::Always } else { QuoteStyle::Necessary })
        .buffer_capacity(512)
        .from_writer(out);
    writer.write_record(cells.iter().map(|cell| guarded(cell.as_ref())))?;
    writer.flush()
}

fn guarded(text: &str) -> Cow<'_, [u8]> {
    if is_formula(text) { format!("'{text}").into_bytes().into() } else { text.as_bytes().into() }
}

/// The text without the `'` that [`write_row_to`] gave it.
pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest) && !rest.ends_with('\'')).unwrap_or(text)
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
