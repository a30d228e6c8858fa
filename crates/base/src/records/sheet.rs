//! What the columns of a table hold.

use std::collections::HashSet;
use std::io::{self, Read};

use csv::StringRecord;

use super::table::{Splitter, Table};
use super::{Field, Schema, columns};

pub struct Sheet {
    pub has_semicolons: bool,
    /// A distinct name for each column.
    pub names: Vec<String>,
    pub main: Vec<usize>,
    pub fields: Vec<(&'static Field, usize)>,
    /// The columns that pass through, and whether the header names them.
    pub others: Vec<(usize, bool)>,
}

impl Sheet {
    /// The sheet of a table that has been read as far as its header.
    pub fn of_table<R: Read>(
        table: &mut Table<R>,
        delimiter: u8,
        schema: &Schema,
    ) -> io::Result<Self> {
        let header = table.header().to_vec();
        let names: Vec<&str> = header.iter().map(String::as_str).collect();
        let first = table.lines.peek()?;
        let first = first.map(|line| Splitter::new(delimiter).cells(&line.text));
        let sheet = Self::new(&names, &first.unwrap_or_default(), false, schema);
        let sheet = sheet.map_err(io::Error::other)?;
        for column in sheet.main[..1].iter().chain(sheet.fields.iter().map(|(_, column)| column)) {
            let name = names[*column];
            let twins = names.iter().filter(|other| other.eq_ignore_ascii_case(name));
            if !name.is_empty() && twins.count() > 1 && schema.chosen.is_empty() {
                table.lines.notes.push(format!(
                    "several columns are called {name:?}, and the first is read: {} takes another \
                     by its number",
                    schema.option
                ));
            }
        }
        for &(field, column) in &sheet.fields {
            let (name, option) = (field.name, schema.option);
            if !names[column].eq_ignore_ascii_case(name) && !schema.is_chosen(name) {
                table.lines.notes.push(format!(
                    "the column {:?} is read as the {name}: {option} {name}= leaves it unread",
                    names[column]
                ));
            }
            let is_rival = |other: &&&str| {
                !other.eq_ignore_ascii_case(names[column]) && columns::stands_for(other, name)
            };
            if let Some(rival) = names.iter().find(is_rival)
                && field.is_loose
                && !schema.is_chosen(name)
            {
                table.lines.notes.push(format!(
                    "{:?} is read as the {name}, and {rival:?} isn't: choose with {option} \
                     {name}=NAME",
                    names[column]
                ));
            }
        }
        Ok(Self { has_semicolons: table.has_semicolons(), ..sheet })
    }

    /// The sheet for a header and its first row. The `keys` of a record can't be a row of numbers.
    pub fn new<'a>(
        names: &[&'a str],
        first: &StringRecord,
        keys: bool,
        schema: &Schema,
    ) -> Result<Self, String> {
        let cell = |column| first.get(column).unwrap_or_default().into();
        let mut seen = HashSet::new();
        let first_only = |&name: &&'a str| if seen.insert(name.to_lowercase()) { name } else { "" };
        let firsts: Vec<_> = names.iter().map(first_only).collect();
        let main = columns::main_beside(&firsts, cell, schema, keys)?;
        let fields = columns::fields(&firsts, &main, schema)?;
        let read: HashSet<_> = main.iter().chain(fields.iter().map(|(_, column)| column)).collect();
        let others = (0..names.len()).filter(|column| !read.contains(column));
        let others = others.map(|column| (column, !names[column].is_empty())).collect();
        Ok(Self { has_semicolons: false, names: distinct_names(names), main, fields, others })
    }
}

/// A name of its own for each column, even one whose heading is empty or repeats another.
pub fn distinct_names(header: &[&str]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |(&name, column): (&&str, usize)| {
        let mut name = name.to_owned();
        while name.is_empty() || !taken.insert(name.clone()) {
            name = format!("{}_{column}", if name.is_empty() { "column" } else { &name });
        }
        name
    };
    header.iter().zip(1..).map(name).collect()
}
