//! Records from files and mappings, read by the programs' own reader.

use std::ffi::CString;
use std::io::{self, Read};
use std::sync::Mutex;

use parlour_base::records::{Record, Row, Rows, Schema, decoded};
use parlour_base::threads::lock;
use pyo3::exceptions::{PyRuntimeWarning, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyList, PyMapping, PyString, PyTuple};
use pythonize::pythonize;

use crate::arguments::{Object, as_text, items};
use crate::error::{Error, Result};

/// Gives the text of a list or an array that is a puzzle.
type Spell = fn(&Object) -> Result<String>;

/// How one kind of puzzle's records are read.
#[derive(Clone)]
pub struct Reading {
    pub schema: Schema,
    spell: Spell,
}

/// One record, and the fields that its result repeats.
pub struct Item {
    pub row: Result<Row>,
    pub kept: Option<Py<PyDict>>,
}

impl Reading {
    pub fn new(mut schema: Schema, spell: Spell) -> Self {
        schema.option = "the `column` option";
        Self { schema, spell }
    }

    /// Takes the `column` option.
    pub fn choose(self, column: Option<&str>) -> Result<Self> {
        let Some(column) = column else { return Ok(self) };
        Ok(Self { schema: self.schema.choose(column).map_err(Error::value)?, ..self })
    }

    /// The rows of a binary file.
    pub fn rows(&self, file: Py<PyAny>) -> FileRows {
        let text: Box<dyn Read + Send> = Box::new(decoded(File(file)));
        FileRows(Mutex::new(Rows::new(text, self.schema.clone())))
    }

    /// The row of the record that `value` is, unless it is a bare puzzle.
    pub fn row(&self, value: &Object) -> Result<Option<Row>> {
        self.item(value)?.map(|item| item.row).transpose()
    }

    /// As [`Self::row`], with the fields that a result repeats.
    pub fn item(&self, value: &Object) -> Result<Option<Item>> {
        if is_bare(value) {
            return Ok(None);
        }
        if let Ok(row) = value.cast::<FileRow>() {
            return self.read_row(value.py(), &row.get().0).map(Some);
        }
        self.entries(value)?.map(|entries| self.read_entries(value.py(), &entries)).transpose()
    }

    /// Warns of what looks amiss in a record.
    pub fn remark(&self, py: Python<'_>, row: &Row) -> Result<()> {
        let remarks = self.schema.remarks(&[Record::read(row, &self.schema)]);
        Ok(warn(py, remarks)?)
    }

    /// Whether these are the names of a record's fields.
    pub fn is_named_by(&self, names: &Object) -> Result<bool> {
        let names: Vec<_> = names.try_iter()?.collect::<PyResult<_>>()?;
        let names: Vec<_> = names.iter().filter_map(as_text).collect();
        let is_word = |name: &&str| !self.schema.puzzles.is_puzzle(name);
        let words: Vec<_> = names.iter().map(|name| &**name).filter(is_word).collect();
        Ok(self.schema.is_named_by(&words))
    }

    /// The keys and values of a mapping, or of a named tuple or a pandas row that names a puzzle.
    fn entries<'py>(&self, value: &Object<'py>) -> Result<Option<Vec<(Object<'py>, Object<'py>)>>> {
        let py = value.py();
        if let Ok(mapping) = value.cast::<PyMapping>() {
            return Ok(Some(mapping.items()?.extract()?));
        }
        let names = match value.getattr_opt(intern!(py, "_fields"))? {
            None if is_frame(value)? => None,
            None => value.getattr_opt(intern!(py, "keys"))?.map(|keys| keys.call0()).transpose()?,
            fields => fields,
        };
        let Some(names) = names else { return Ok(None) };
        // `DataFrame.itertuples` puts this first, where it would pass for a card.
        if !names.contains(intern!(py, "Index"))? && !self.is_named_by(&names)? {
            return Ok(None);
        }
        let entries = names.try_iter()?.zip(value.try_iter()?);
        Ok(Some(entries.map(|(name, value)| Ok((name?, value?))).collect::<PyResult<_>>()?))
    }

    fn read_entries(&self, py: Python<'_>, entries: &[(Object, Object)]) -> Result<Item> {
        let name = |(name, _): &(Object, _)| Ok(name.str()?.to_string_lossy().into_owned());
        let names = entries.iter().map(name).collect::<PyResult<Vec<_>>>()?;
        let cells: Vec<_> = entries.iter().map(|(_, value)| self.cell(value)).collect();
        let texts = cells.iter().map(|cell| cell.as_deref().unwrap_or_default());
        let (row, others) = Row::named(&names, texts, &self.schema);
        let (input, mut fault) = (PyDict::new(py), None);
        for (column, (cell, (name, value))) in cells.into_iter().zip(entries).enumerate() {
            // A field that only passes through may hold anything.
            let is_bad_value = |Error(error): &Error| {
                error.is_instance_of::<PyTypeError>(py) || error.is_instance_of::<PyValueError>(py)
            };
            let passes = others.binary_search(&column).is_ok();
            match cell {
                Err(error) if !is_bad_value(&error) => return Err(error),
                _ if passes => input.set_item(name, value)?,
                cell => fault = fault.or(cell.err()),
            }
        }
        let kept = PyDict::new(py);
        for (name, value) in Record::read(&row, &self.schema).kept() {
            kept.set_item(name, value.text())?;
        }
        Item::new(fault.map_or(Ok(row), Err), kept, input)
    }

    fn read_row(&self, py: Python<'_>, row: &Row) -> Result<Item> {
        let record = Record::read(row, &self.schema);
        let (kept, input) = (PyDict::new(py), PyDict::new(py));
        let fields = record.kept().map(|field| (&kept, field));
        for (dict, (name, value)) in
            fields.chain(record.others.iter().cloned().map(|f| (&input, f)))
        {
            let value = match value.json() {
                Some(json) => py.import(intern!(py, "json"))?.call_method1("loads", (json,))?,
                None => pythonize(py, &value.text())?,
            };
            dict.set_item(name, value)?;
        }
        Item::new(Ok(row.clone()), kept, input)
    }

    /// A value as a table would hold it. What pandas takes for missing is empty.
    fn cell(&self, value: &Object) -> Result<String> {
        if let Some(text) = as_text(value) {
            return Ok(text.into_owned());
        }
        let is_nan = value.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan());
        if value.is_none() || is_nan || value.get_type().name()? == "NAType" {
            return Ok(String::new());
        }
        if value.hasattr(intern!(value.py(), "__float__"))? && items(value).is_none() {
            let text = value.str()?.to_string();
            return Ok(if text == "nan" { String::new() } else { text });
        }
        (self.spell)(value)
    }
}

impl Item {
    fn new(row: Result<Row>, kept: Bound<PyDict>, input: Bound<PyDict>) -> Result<Self> {
        if !input.is_empty() {
            kept.set_item("input", input)?;
        }
        Ok(Self { row, kept: (!kept.is_empty()).then(|| kept.unbind()) })
    }
}

/// Whether it is text, a list or a tuple, which is quick to tell.
pub fn is_bare(value: &Object) -> bool {
    value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyList>()
        || value.is_exact_instance_of::<PyTuple>()
}

/// Whether it is a data frame, over which a loop would give the names of the columns.
pub fn is_frame(value: &Object) -> PyResult<bool> {
    let (py, kind) = (value.py(), value.get_type());
    Ok(kind.hasattr(intern!(py, "columns"))? && kind.hasattr(intern!(py, "to_numpy"))?)
}

fn warn(py: Python<'_>, notes: Vec<String>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| {
        PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(note)?, 2)
    })
}

/// Python's own file, which heeds Ctrl-C and names itself in its errors.
struct File(Py<PyAny>);

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = Python::attach(|py| {
            let bytes = self.0.bind(py).call_method1(intern!(py, "read"), (buffer.len(),))?;
            PyResult::Ok(bytes.cast::<PyBytes>()?.as_bytes().read(buffer)?)
        });
        read.map_err(io::Error::other)
    }
}

/// One record's worth of a file.
#[pyclass(frozen, module = "parlour._native")]
pub struct FileRow(Row);

#[pymethods]
impl FileRow {
    #[getter]
    pub fn line(&self) -> u64 {
        self.0.line()
    }
}

/// The rows of a file. Notes on it become warnings.
#[pyclass(module = "parlour._native")]
pub struct FileRows(Mutex<Rows<Box<dyn Read + Send>>>);

#[pymethods]
impl FileRows {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<FileRow>> {
        let mut rows = lock(&self.0);
        let row = rows.next().transpose().map_err(|error| {
            let refusal = |error| PyValueError::new_err(format!("can't read the file: {error}"));
            error.downcast::<PyErr>().unwrap_or_else(refusal)
        })?;
        warn(py, rows.take_notes())?;
        Ok(row.map(FileRow))
    }
}
