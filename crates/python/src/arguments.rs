//! Python's values as the libraries take them.
//!
//! Lists and arrays become text, so that the libraries' readers apply every rule and word every
//! fault, as they do for the programs.

use std::borrow::Cow;
use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use parlour_base::limits::{self, BadLimit, Limits, MAX_THREADS};
use parlour_numbers::{Hand, Number, Targets};
use parlour_tiles::{Board, Size};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyIterator, PyList, PyRange,
    PyRangeMethods, PySet, PyString, PyTuple,
};

use crate::error::{Error, Result};
use crate::records::is_frame;

pub type Object<'py> = Bound<'py, PyAny>;

const MAX_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

pub fn wrong_type(what: &str, expected: &str, value: &Object) -> Error {
    let kind = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{what} must be {expected}, not {kind}")).into()
}

/// A string's text. Half of a surrogate pair becomes U+FFFD, for the reader to refuse.
pub fn as_text<'a>(value: &'a Object) -> Option<Cow<'a, str>> {
    value.cast::<PyString>().ok().map(|text| text.to_string_lossy())
}

pub fn text<'a>(name: &str, value: &'a Object) -> Result<Cow<'a, str>> {
    as_text(value).ok_or_else(|| wrong_type(name, "text", value))
}

/// Reads an argument that may be `None`.
pub fn optional<T>(value: &Object, read: impl FnOnce(&Object) -> Result<T>) -> Result<Option<T>> {
    if value.is_none() { Ok(None) } else { read(value).map(Some) }
}

pub fn whole(name: &str, value: &Object, least: u64, most: u64) -> Result<u64> {
    if value.is_instance_of::<PyBool>() || !value.hasattr(intern!(value.py(), "__index__"))? {
        return Err(wrong_type(name, "a whole number", value));
    }
    let number = value.extract().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| Error::value(format!("{name} must be from {least} to {most}")))
}

pub fn seed(value: &Object) -> Result<u64> {
    let seed = optional(value, |value| whole("seed", value, 0, u64::MAX))?;
    // Forked children inherit the hasher's keys, and would all draw the same seeds from it alone.
    let moment = || (std::process::id(), std::time::SystemTime::now());
    Ok(seed.unwrap_or_else(|| RandomState::new().hash_one(moment())))
}

pub fn threads(value: &Object) -> Result<Option<usize>> {
    optional(value, |value| Ok(whole("threads", value, 1, MAX_THREADS as u64)? as usize))
}

/// The threads that these limits come to.
pub fn thread_count(threads: Option<usize>, memory: Option<u64>) -> usize {
    Limits { time: None, memory, threads }.thread_count()
}

pub fn time_limit(value: &Object) -> Result<Option<Duration>> {
    optional(value, |value| {
        let seconds = value.extract::<f64>();
        if seconds.is_err() && !value.is_instance_of::<PyInt>() {
            return Err(wrong_type("time_limit", "a number of seconds", value));
        }
        let time = seconds.map_or(Err(BadLimit::Time), limits::time);
        time.map_err(|error| Error::value(format!("time_limit: {error}")))
    })
}

pub fn memory_limit(value: &Object) -> Result<Option<u64>> {
    optional(value, |value| {
        let text = as_text(value).or_else(|| Some(value.extract::<f64>().ok()?.to_string().into()));
        let text = text.ok_or_else(|| wrong_type("memory_limit", "bytes or a size", value))?;
        limits::parse_memory(&text).map_err(|error| Error::value(format!("memory_limit: {error}")))
    })
}

pub fn size(value: &Object) -> Result<Size> {
    let text = as_text(value);
    Ok(text.ok_or_else(|| wrong_type("size", "text such as '4x3'", value))?.parse()?)
}

/// The items of a list, tuple, array or the like. Text and unordered collections have none.
pub fn items<'py>(value: &Object<'py>) -> Option<Bound<'py, PyIterator>> {
    let is_plain = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    let is_unfit = || {
        value.is_instance_of::<PyString>()
            || value.is_instance_of::<PyBytes>()
            || value.is_instance_of::<PyByteArray>()
            || value.is_instance_of::<PyDict>()
            || value.is_instance_of::<PySet>()
            || value.is_instance_of::<PyFrozenSet>()
    };
    if is_plain || !is_unfit() { value.try_iter().ok() } else { None }
}

/// An attribute of a `parlour.Board` or `parlour.Hand`, which are lists that know a little more.
pub fn extra<'py>(
    value: &Object<'py>,
    name: &Bound<'py, PyString>,
) -> PyResult<Option<Object<'py>>> {
    if has_extras(value) { value.getattr_opt(name) } else { Ok(None) }
}

pub fn has_extras(value: &Object) -> bool {
    value.is_instance_of::<PyList>() && !value.is_exact_instance_of::<PyList>()
}

/// A whole number, or else the text of any other kind of number.
fn numeral(what: &str, value: &Object) -> Result<std::result::Result<i64, String>> {
    if !value.is_instance_of::<PyBool>() {
        if let Ok(whole) = value.extract() {
            return Ok(Ok(whole));
        }
        if value.hasattr(intern!(value.py(), "__float__"))? && items(value).is_none() {
            return Ok(Err(value.str()?.to_string()));
        }
    }
    Err(wrong_type(what, "a number", value))
}

pub fn number(what: &str, value: &Object) -> Result<Number> {
    if let Some(text) = as_text(value) {
        return Ok(text.parse()?);
    }
    Ok(numeral(what, value)?.map(Number::from).or_else(|text| text.parse())?)
}

/// A run of whole numbers: one alone, text such as `3-4`, its two ends, or a `range`.
pub fn span(name: &str, value: &Object) -> Result<Targets> {
    let ends = if let Some(text) = as_text(value) {
        let Ok(only) = text.parse() else { return Ok(text.parse()?) };
        Some([only; 2])
    } else if let Ok(range) = value.cast::<PyRange>() {
        (range.step()? == 1)
            .then_some([range.start()? as i64, (range.stop()? as i64).saturating_sub(1)])
    } else {
        value.extract().map(|only| [only; 2]).or_else(|_| value.extract()).ok()
    };
    let forms = "a whole number, a pair, a range in steps of 1 or text such as '3-4'";
    let [first, last] = ends.ok_or_else(|| wrong_type(name, forms, value))?;
    Ok(Targets::new(first, last)?)
}

pub fn hand(value: &Object) -> Result<Hand> {
    if let Some(text) = as_text(value) {
        return Ok(text.parse()?);
    }
    if !value.is_instance_of::<PyList>() && is_frame(value)? {
        return Err(wrong_type("one hand", "text, a list or a record", value));
    }
    let cards =
        items(value).ok_or_else(|| wrong_type("a hand", "text, a list or a record", value))?;
    let cards = cards.take(Hand::MAX_NUMBERS + 1).map(|card| number("each card", &card?));
    let hand = Hand::new(cards.collect::<Result<Vec<_>>>()?)?;
    Ok(match extra(value, intern!(value.py(), "target"))? {
        Some(target) => hand.with_target(number("target", &target)?),
        None => hand,
    })
}

/// A board's text, from text, a list of tiles or a list of rows.
pub fn board_text<'a>(value: &'a Object) -> Result<Cow<'a, str>> {
    if let Some(text) = as_text(value) {
        return Ok(text);
    }
    let listed = unpacked(value)?;
    let entries = items(&listed);
    let entries =
        entries.ok_or_else(|| wrong_type("a board", "text, a list or an array", value))?;
    let width = extra(value, intern!(value.py(), "width"))?;
    let width = width.map(|width| whole("width", &width, 1, Size::MAX_SIDE as u64)).transpose()?;
    let (mut cells, mut has_rows) = (Cells::default(), None);
    for entry in entries {
        let entry = entry?;
        let is_tile = entry.is_instance_of::<PyInt>() || entry.is_instance_of::<PyFloat>();
        let row = if is_tile { None } else { items(&entry) };
        if *has_rows.get_or_insert(row.is_some()) != row.is_some() {
            return Err(Error::value("a board is a list of tiles or a list of rows, not of both"));
        }
        let before = cells.count;
        match row {
            Some(mut row) => row.try_for_each(|cell| cells.push(&cell?))?,
            None => cells.push(&entry)?,
        }
        if cells.count == before {
            return Err(Error::value("a row of the board is empty"));
        }
        if has_rows == Some(true) || width.is_some_and(|width| cells.count.is_multiple_of(width)) {
            cells.text.push('/');
        }
    }
    Ok(cells.text.into())
}

/// The part of a goal to keep, from text or a list of tiles.
pub fn only_text(value: &Object) -> Result<String> {
    if let Some(text) = as_text(value) {
        return Ok(text.into_owned());
    }
    let tiles = items(value).ok_or_else(|| wrong_type("only", "text or a list of tiles", value))?;
    let mut cells = Cells::default();
    tiles.into_iter().try_for_each(|tile| cells.push(&tile?))?;
    // With its comma, a tile called `row` stays a tile.
    Ok(cells.text.replace(' ', ","))
}

/// An array as lists, which are much quicker to read. Asking the array keeps NumPy optional.
fn unpacked<'py>(value: &Object<'py>) -> Result<Object<'py>> {
    let py = value.py();
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return Ok(value.clone());
    }
    let shape = value.getattr_opt(intern!(py, "shape"))?;
    let Some(shape) = shape.and_then(|shape| shape.extract::<Vec<usize>>().ok()) else {
        return Ok(value.clone());
    };
    if shape.len() > 2 {
        let count = shape.len();
        return Err(Error::value(format!("a board has 1 or 2 dimensions, not {count}")));
    }
    if shape.iter().fold(1, |cells: usize, &side| cells.saturating_mul(side.max(1))) > MAX_CELLS {
        return Err(too_many_cells());
    }
    let value = &if is_frame(value)? { value.call_method0("to_numpy")? } else { value.clone() };
    Ok(value.getattr_opt(intern!(py, "tolist"))?.map_or(Ok(value.clone()), |list| list.call0())?)
}

fn too_many_cells() -> Error {
    Error::value(format!("too many tiles: a board has at most {MAX_CELLS} cells"))
}

#[derive(Default)]
struct Cells {
    text: String,
    count: u64,
}

impl Cells {
    fn push(&mut self, cell: &Object) -> Result<()> {
        self.count += 1;
        if self.count > MAX_CELLS as u64 {
            return Err(too_many_cells());
        }
        let written = match as_text(cell) {
            Some(word) => Err(word.into_owned()),
            None if cell.is_none() => Ok(0),
            None => numeral("each tile", cell)?,
        };
        // A separator, a comment or a long text in one cell would change the board around it.
        let is_plain =
            |letter: char| !letter.is_whitespace() && !Board::SEPARATORS.contains(letter);
        let _ = match written {
            Ok(tile) => write!(self.text, "{tile} "),
            Err(word) if (1..=24).contains(&word.chars().count()) && word.chars().all(is_plain) => {
                write!(self.text, "{word} ")
            }
            Err(word) => {
                let start: String = word.chars().take(24).collect();
                return Err(Error::value(format!("{start:?} is not a single tile")));
            }
        };
        Ok(())
    }
}
