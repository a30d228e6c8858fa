//! Rows of results as text, JSON or CSV.

use std::io::{self, Write};
use std::ops::Range;

use anyhow::Result;
use parlour_base::records::write_row_to;
use serde::Serialize;
use serde_json::Value;

use crate::common::output;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

pub trait Row: Serialize {
    const HEADINGS: &[&str];
    /// The columns of words, which align left.
    const NAMES: Range<usize>;
    /// The fields of its record, as the columns of CSV.
    const FIELDS: &str;

    /// One for each heading.
    fn cells(&self) -> Vec<String>;
}

pub fn print(rows: &[impl Row], format: Format) -> Result<()> {
    match format {
        Format::Text => output::print(|out| write_text(out, rows)),
        Format::Json => rows.iter().try_for_each(output::print_json),
        Format::Csv => output::print(|out| write_csv(out, rows)),
    }
}

fn write_text<R: Row>(out: &mut dyn Write, rows: &[R]) -> io::Result<()> {
    let headings = R::HEADINGS.iter().map(|&heading| heading.into()).collect();
    let lines: Vec<Vec<String>> = [headings].into_iter().chain(rows.iter().map(R::cells)).collect();
    let widest = |column: usize| lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..R::HEADINGS.len()).map(widest).collect();
    for line in &lines {
        let padded = line.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if R::NAMES.contains(&column) {
                format!("{cell:<width$}")
            } else {
                format!("{cell:>width$}")
            }
        });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  "))?;
    }
    Ok(())
}

fn write_csv<R: Row>(out: &mut dyn Write, rows: &[R]) -> io::Result<()> {
    let fields: Vec<_> = R::FIELDS.split(' ').collect();
    write_row_to(&mut *out, &fields)?;
    for row in rows {
        let record = serde_json::to_value(row)?;
        let cell = |field: &&str| match &record[field] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            value => value.to_string(),
        };
        write_row_to(&mut *out, &fields.iter().map(cell).collect::<Vec<_>>())?;
    }
    Ok(())
}
