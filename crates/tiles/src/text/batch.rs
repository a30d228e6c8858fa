//! Boards from the records of a batch. Not a stable interface.

use parlour_base::records::{Field, Gather, Puzzles, Record, Rows, Schema};

use super::read::list::{List, Piece};
use crate::{Board, Error, Goal, Reader, Size};

const FIELDS: [Field; 3] = [
    Field { name: "width", is_loose: false, is_kept: false },
    Field { name: "height", is_loose: false, is_kept: false },
    Field { name: "goal", is_loose: true, is_kept: true },
];

/// The fields of a file of boards.
pub fn schema(reader: &Reader) -> Schema {
    Schema::new(&["board", "tiles", "puzzle", "state", "scramble"], &FIELDS, reader.clone())
}

/// A record's board and goal. Its own size and goal come before the reader's.
pub fn board(reader: &Reader, record: &Record) -> Result<(Board, Goal), Error> {
    if let Some(fault) = &record.fault {
        return Err(Error::Board(fault.clone()));
    }
    if record.plain {
        let advise =
            |error| if reader.labelled_size().is_some() { error } else { advised(error, record) };
        let board = reader.listed_board(&record.text).map_err(advise)?;
        let goal = reader.goal(board.size())?;
        return Ok((board, goal));
    }
    let field = |name| record.field(name).filter(|text| !text.is_empty());
    // A column of whole numbers with a gap in it is saved as `3.0`.
    let side = |name| field(name).map(|side| side.trim_end_matches(".0"));
    let size = side("width").zip(side("height"));
    let size = size.map(|(width, height)| format!("{width}x{height}").parse()).transpose()?;
    let own;
    let reader = if size.is_some() || field("goal").is_some() {
        own = reader.for_record(size, field("goal"))?;
        &own
    } else {
        reader
    };
    if let Some((name, text)) = record.parts.iter().find(|(_, text)| text.contains(',')) {
        return Err(Error::Board(format!("{name} holds {:?}, which is not one tile", text.trim())));
    }
    let board = reader.board(&record.text)?;
    for (name, length) in [("width", board.size().width()), ("height", board.size().height())] {
        if let Some(stated) = side(name).and_then(|side| side.parse::<usize>().ok())
            && stated != length
        {
            return Err(Error::Board(format!(
                "the {name} is {stated}, but the tiles make a {} board: give both width and height",
                board.size()
            )));
        }
    }
    let goal = reader.goal(board.size())?;
    Ok((board, goal))
}

/// The board and goal of a text that is one JSON record, or a table of one row.
pub fn only_record(reader: &Reader, text: &str) -> Option<Result<(Board, Goal), Error>> {
    let mut rows = Rows::new(text.as_bytes(), schema(reader));
    let row = rows.next()?.ok()?;
    let record = rows.read(&row);
    let is_only = !record.plain && record.fault.is_none() && rows.next().is_none();
    is_only.then(|| board(reader, &record))
}

/// A line that is no board may be a header, a row of a table, or a row of a grid.
fn advised(error: Error, record: &Record) -> Error {
    let (text, option) = (record.text.trim(), record.option);
    let is_high = |word: &str| word.parse().is_ok_and(|tile: usize| tile > 4);
    let words = || text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    Error::Board(if !text.contains(char::is_numeric) {
        format!(
            "the line holds no tiles. If it is a header, name the board's column `board`, or \
             choose it with {option}"
        )
    } else if text.contains('\n') {
        return error;
    } else if text.contains([',', ';', '\t']) && text.contains([' ', '"']) && !text.contains('[') {
        format!("{error}. If the line is a row of a table, choose the board's column with {option}")
    } else if words().count() == 4 && words().any(is_high) {
        format!("{error}. If the line is a row of a grid, start the file with the size")
    } else {
        return error;
    })
}

fn unread_goal(reader: &Reader, record: &Record, schema: &Schema) -> Option<String> {
    if record.fault.is_some() || record.field("goal").is_some() || schema.is_chosen("goal") {
        return None;
    }
    let is_goal = |text: &str| {
        Goal::USUAL.iter().any(|(name, _)| *name == text)
            || reader.board(text).is_ok_and(|board| board.size().cells() > 3)
    };
    let (name, _) = record.others.iter().find(|(_, value)| is_goal(&value.text()))?;
    let option = schema.option;
    Some(format!("{name:?} isn't read: if it holds the goals, say so with {option} goal={name}"))
}

fn unread_part(record: &Record) -> Option<String> {
    let (name, _) = record.others.iter().find(|(name, _)| name.eq_ignore_ascii_case("only"))?;
    Some(format!(
        "{name:?} isn't read: give a record a `goal` with ? in the cells that don't count"
    ))
}

/// Sixteen tiles on one line make a 4x4, even beside a column that calls them 8x2.
fn unread_shape(reader: &Reader, record: &Record) -> Option<String> {
    let size = board(reader, record).ok()?.0.size();
    let (name, _) = record.others.iter().find(|(name, value)| {
        let text = value.text();
        let differs = |side| text.trim().parse().is_ok_and(|stated: usize| stated != side);
        match &*name.to_lowercase() {
            "rows" => differs(size.height()),
            "cols" | "columns" => differs(size.width()),
            "size" | "shape" if text.contains('x') => text.parse().is_ok_and(|s: Size| s != size),
            _ => false,
        }
    })?;
    Some(format!(
        "{name:?} isn't read, and a board beside it is read as {size}: give its sides as `width` \
         and `height`"
    ))
}

impl Puzzles for Reader {
    fn is_puzzle(&self, text: &str) -> bool {
        self.listed_board(text).is_ok()
    }

    fn remarks(&self, first: &[Record], schema: &Schema) -> Vec<String> {
        let shape = first.iter().find_map(|record| unread_shape(self, record));
        let part = first.iter().find_map(unread_part);
        shape.into_iter().chain(unread_goal(self, &first[0], schema)).chain(part).collect()
    }

    fn gather(&self) -> Option<Box<dyn Gather>> {
        Some(Box::new(List::new(self.clone())))
    }
}

impl Gather for List {
    fn notice(&mut self, line: u64, text: &str) {
        List::notice(self, line, text);
    }

    fn push(&mut self, line: u64, text: &str) {
        List::push(self, line, text);
    }

    fn flush(&mut self) {
        self.finish();
    }

    fn drain(&mut self, take: &mut dyn FnMut(u64, Option<String>)) {
        for piece in self.pieces.drain(..) {
            match piece {
                Piece::Board(line, text) => take(line, Some(text)),
                Piece::Title(line) => take(line, None),
            }
        }
    }

    fn conclude(&self) -> Option<String> {
        let count = self.count.filter(|&count| count != self.boards)?;
        Some(format!("the list starts with a count of {count}, but holds {}", self.boards))
    }
}
