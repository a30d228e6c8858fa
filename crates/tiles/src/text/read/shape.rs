//! Settles a board's size from its rows, or from the count of its cells.

use std::collections::HashSet;

use super::cell::Cell;
use super::layout::{Layout, Marks};
use crate::request::wording::{Term, Wording};
use crate::{Error, Size};

type Shaped = Result<(Size, Vec<Cell>), Error>;

/// Whether the first number may be the board's place in a list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbering {
    None,
    Possible,
    Marked,
}

impl Numbering {
    /// Drops the first of `cells`, which are one too many, unless it may as well be the last.
    fn drop_first(self, cells: &mut Vec<Cell>) -> Result<(), Error> {
        match cells[..] {
            [Cell::Number(first), .., Cell::Number(last)]
                if first == last && self != Self::Marked =>
            {
                Err(Error::Board(format!(
                    "the first {first} could be a row number, or the last {first} a tile too many: \
                     remove one, or write the row number as \"{first}:\""
                )))
            }
            _ => {
                cells.remove(0);
                Ok(())
            }
        }
    }
}

pub(super) fn settle(
    mut layout: Layout,
    size: Option<Size>,
    listed: bool,
    wording: Wording,
) -> Shaped {
    if layout.rows.iter().flatten().any(|cell| cell.is_blank()) {
        layout.rows.iter_mut().for_each(|row| row.retain(|cell| *cell != Cell::Empty));
    }
    let size = match (take_size_line(&mut layout, size, wording)?, size) {
        (Some(stated), Some(size)) if stated != size => return Err(misfit(stated, size)),
        (stated, size) => size.or(stated),
    };
    let numbering = match (listed && layout.line_count == 1, layout.is_first_set_off) {
        (false, _) => Numbering::None,
        (true, false) => Numbering::Possible,
        (true, true) => Numbering::Marked,
    };
    let count = layout.rows.iter().map(|row| filled(row)).sum();
    let is_column = layout.rows.iter().all(|row| filled(row) == 1);
    let is_list = match layout.marks {
        Marks::None => true,
        Marks::Signs => false,
        Marks::Lines { .. } if is_column && size.is_none() && is_square(count) => {
            let square = wording.of(Term::Size(Size::new(count.isqrt(), count.isqrt())?));
            return Err(Error::Board(format!(
                "{count} lines of one tile could be two shapes: give {square} or 1x{count}"
            )));
        }
        Marks::Lines { in_one_list } => {
            let is_whole = layout.rows.iter().flatten().any(|cell| cell.is_blank());
            (is_column && size.is_some()) || (in_one_list && is_whole && fills(count, size))
        }
    };
    if is_list {
        return from_list(layout.rows.concat(), size, numbering, wording);
    }
    let (found, cells) = from_rows(layout, numbering, wording)?;
    match size {
        Some(size) if size != found => Err(misfit(found, size)),
        _ => Ok((found, cells)),
    }
}

pub(super) fn misfit(found: Size, wanted: Size) -> Error {
    Error::Board(format!("the rows make a {found} board, not {wanted} (columns by rows)"))
}

fn filled(cells: &[Cell]) -> usize {
    cells.iter().filter(|cell| **cell != Cell::Empty).count()
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// Whether `count` cells make a board of `size`, or else a square one.
fn fills(count: usize, size: Option<Size>) -> bool {
    size.map_or(is_square(count), |size| size.cells() == count)
}

/// Removes a first line that holds two sides. The rows under it show which of them is the width.
fn take_sides(
    layout: &mut Layout,
    [a, b]: [usize; 2],
    given: Option<Size>,
    wording: Wording,
) -> Result<Option<Size>, Error> {
    let rows = &layout.rows[1..];
    let width = rows.iter().map(|row| filled(row)).max().unwrap_or(0);
    let count: usize = rows.iter().map(|row| filled(row)).sum();
    let cells = a.saturating_mul(b);
    let is_tile = |cell: &Cell| !matches!(*cell, Cell::Number(tile) if tile as usize > cells);
    // Above rows of two cells it is the first row, unless the rest is a whole board without it.
    let are_tiles = rows.iter().flatten().all(is_tile);
    // So is `2,3,`, whose empty cell is the blank.
    let ends_in_blank = a != b && layout.rows[0].len() > 2 && !are_tiles;
    let has_empty = rows.iter().flatten().any(|cell| *cell == Cell::Empty);
    let is_whole = count + usize::from(has_empty) == cells && are_tiles;
    let is_row = ends_in_blank || (width <= 2 && !is_whole);
    if a.min(b) < 2 || is_row || (a != b && count != cells && count + 1 != cells) {
        return Ok(None);
    }
    if count != cells && count + 1 != cells {
        return Err(Error::Board(format!(
            "the first line gives {a} rows of {b}, which need {cells} cells, but {count} follow"
        )));
    }
    let (rows_first, columns_first) = (Size::new(b, a)?, Size::new(a, b)?);
    let is_flat = rows.len() == 1;
    let size = match given {
        Some(size) if size == rows_first || size == columns_first => size,
        _ if is_flat && a != b => {
            let size = wording.of(Term::Size(rows_first));
            return Err(Error::Board(format!(
                "the first line could mean {a} rows or {a} columns: give {size} or {columns_first}"
            )));
        }
        _ if rows.len() == b => columns_first,
        _ => rows_first,
    };
    layout.rows.remove(0);
    if is_flat {
        layout.marks = Marks::None;
    }
    Ok(Some(size))
}

/// Removes a first line that holds the size, as in course files and on judges' sites.
fn take_size_line(
    layout: &mut Layout,
    given: Option<Size>,
    wording: Wording,
) -> Result<Option<Size>, Error> {
    let [first, second, ..] = &layout.rows[..] else { return Ok(None) };
    if let [Cell::Number(a), Cell::Number(b), ..] = first[..]
        && filled(first) == 2
        && layout.line_count > 1
    {
        return take_sides(layout, [a as usize, b as usize], given, wording);
    }
    let Some(&Cell::Number(side @ 2..)) = first.first() else { return Ok(None) };
    if layout.line_count == 1 || filled(first) > 1 || filled(second) == 1 {
        return Ok(None);
    }
    let side = side as usize;
    let count: usize = layout.rows[1..].iter().map(|row| filled(row)).sum();
    // `5,` above rows of two cells is a row that ends in the blank.
    let is_high = |cell: &Cell| matches!(cell, Cell::Number(5..));
    let is_2x2 = side == 2 && count > 2 && !layout.rows.iter().flatten().any(is_high);
    if first.len() == 2 && second.len() == 2 && !is_2x2 {
        return Ok(None);
    }
    let size = Size::new(side, side)?;
    layout.rows.remove(0);
    if count != size.cells() && count + 1 != size.cells() {
        return Err(Error::Board(format!(
            "the first line gives a side of {side}, which needs {} cells, but {count} follow",
            size.cells()
        )));
    }
    if layout.rows.len() == 1 {
        layout.marks = Marks::None;
    }
    Ok(Some(size))
}

fn from_list(
    mut cells: Vec<Cell>,
    size: Option<Size>,
    numbering: Numbering,
    wording: Wording,
) -> Shaped {
    let leading = cells.iter().take_while(|cell| **cell == Cell::Empty).count();
    let trailing = cells.iter().rev().take_while(|cell| **cell == Cell::Empty).count();
    let inner = cells.len() - leading - trailing;
    // Empty cells at one end are padding, unless the board is one cell short without them.
    let lacks_blank = filled(&cells) == inner && fills(inner + 1, size);
    let keep_first = usize::from(lacks_blank && leading > 0 && trailing == 0);
    let keep_last = usize::from(lacks_blank && trailing > 0 && leading == 0);
    cells.truncate(leading + inner + keep_last);
    cells.drain(..leading - keep_first);

    let rest = cells.len() - 1;
    let is_larger_board =
        cells[1..].contains(&Cell::Number(rest as u32)) && cells.iter().any(|cell| cell.is_blank());
    let is_numbered =
        numbering != Numbering::None && matches!(cells[0], Cell::Number(_)) && !is_larger_board;
    if is_numbered && rest > 1 && fills(rest, size) {
        numbering.drop_first(&mut cells)?;
    }
    let count = cells.len();
    match size {
        Some(size) if size.cells() == count => Ok((size, cells)),
        None if is_square(count) => Ok((Size::new(count.isqrt(), count.isqrt())?, cells)),
        _ => Err(Error::Board(why_no_shape(&cells, size, wording))),
    }
}

fn why_no_shape(cells: &[Cell], size: Option<Size>, wording: Wording) -> String {
    let count = cells.len();
    let has_blank = cells.iter().any(|cell| cell.is_blank() || *cell == Cell::Empty);
    let most = Size::MAX_SIDE;
    let missing = || {
        let present: HashSet<_> = cells.iter().collect();
        let missing = (1..=count as u32).find(|tile| !present.contains(&Cell::Number(*tile)));
        let missing = missing.filter(|_| has_blank && fills(count + 1, size));
        missing.map(|tile| format!(": {tile} is missing")).unwrap_or_default()
    };
    if let Some(size) = size {
        return format!("a {size} board has {} cells, not {count}{}", size.cells(), missing());
    } else if count > most * most {
        return format!("{count} tiles are too many: the largest board is {most}x{most}");
    } else if !has_blank && is_square(count + 1) {
        return format!("there are {count} tiles and no blank: put a 0 where the blank is");
    }
    let side = (count.isqrt() + usize::from(count > count.isqrt() * (count.isqrt() + 1))).max(2);
    let square = format!("a {side}x{side} board has {} cells, not {count}", side * side);
    if is_square(count + 1) && cells.contains(&Cell::Number(count as u32)) {
        return square + &missing();
    }
    let mut seen = HashSet::new();
    if let Some(Cell::Number(tile)) = cells.iter().find(|cell| !seen.insert(**cell)) {
        return format!("{square}: {tile} is repeated");
    }
    let square = square + &missing();
    let heights = (1..=count.isqrt()).rev().filter(|height| count.is_multiple_of(*height));
    let sides = heights.flat_map(|height| [(count / height, height), (height, count / height)]);
    let sizes = sides.filter_map(|(width, height)| Size::new(width, height).ok());
    let word = |(at, size): (_, Size)| {
        if at == 0 { wording.of(Term::Size(size)) } else { size.to_string() }
    };
    let sizes: Vec<_> = sizes.take(6).enumerate().map(word).collect();
    match sizes.split_last() {
        Some((last, others)) => format!(
            "{square}. For another shape, split the rows with / or give {} or {last}",
            others.join(", ")
        ),
        None => square,
    }
}

fn from_rows(
    Layout { mut rows, has_gap, .. }: Layout,
    numbering: Numbering,
    wording: Wording,
) -> Shaped {
    // A spreadsheet may have empty columns on either side.
    let is_filled = |cell: &Cell| *cell != Cell::Empty;
    let start = rows.iter().filter_map(|row| row.iter().position(is_filled)).min().unwrap_or(0);
    let last = rows.iter().filter_map(|row| row.iter().rposition(is_filled)).max().unwrap_or(0);
    for row in &mut rows {
        row.truncate(last + 1);
        row.drain(..start);
    }
    let height = rows.len();
    let has_blank = rows.iter().flatten().any(|cell| cell.is_blank() || !is_filled(cell));
    // With only two rows, a longer first one may as well mean that the second lost a tile.
    if numbering != Numbering::None && height > 2 && rows[0].len() == rows[1].len() + 1 {
        numbering.drop_first(&mut rows[0])?;
    }
    let width = rows[0].len();
    if !has_blank && rows[height - 1].len() + 1 == width {
        if has_gap {
            return Err(Error::Board(
                "the blank could be the gap in the last row or its end: put a 0 where it is".into(),
            ));
        }
        rows[height - 1].push(Cell::Blank);
    }
    if let Some(odd) = rows.iter().position(|row| row.len() != width) {
        let (row, length) = (odd + 1, rows[odd].len());
        let cure = if has_blank { "" } else { ": put a 0 where the blank is" };
        return Err(Error::Board(format!(
            "the rows differ in length: row 1 has {width} and row {row} has {length}{cure}"
        )));
    }
    let cells = rows.concat();
    if height > 1 && width >= 4 && rows.iter().all(|row| row.iter().any(|cell| cell.is_blank())) {
        return Err(Error::Board(format!(
            "each of the {height} rows has a blank, so this looks like a list of boards: give one \
             board, or {}",
            wording.of(Term::Batch)
        )));
    }
    Ok((Size::new(width, height)?, cells))
}
