//! What one cell holds, and which cell is the blank.

use crate::{Board, Error, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Number(u32),
    /// A sign that can only mean the blank.
    Blank,
    /// The blank, beside tiles that may be numbered from 0.
    MinusOne,
    /// Nothing between two delimiters: the blank, or padding.
    Empty,
}

impl Cell {
    pub fn read(text: &str) -> Option<Self> {
        if let Some((mantissa, exponent)) = text.split_once('+') {
            return Self::read_scientific(mantissa.strip_suffix(['e', 'E'])?, exponent);
        }
        // Spreadsheets and array libraries write whole numbers as `7.0` or `7.`.
        let whole = match text.split_once('.') {
            Some((whole, zeros)) if !whole.is_empty() && zeros.bytes().all(|b| b == b'0') => whole,
            _ => text,
        };
        match whole {
            "" => Some(Self::Empty),
            "_" | "__" | "x" | "X" | "." | "-" | "*" | "null" | "None" => Some(Self::Blank),
            "-1" | "−1" => Some(Self::MinusOne),
            _ => whole.parse().ok().map(Self::Number),
        }
    }

    /// `numpy.savetxt` writes 12 as `1.200000000000000000e+01`.
    fn read_scientific(mantissa: &str, exponent: &str) -> Option<Self> {
        let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        // No tile has more than five digits.
        let decimals = [decimals, "0000"].concat();
        let (more, zeros) = decimals.split_at_checked(exponent.parse().ok()?)?;
        let whole = Self::read(&format!("{units}{more}.{zeros}")).filter(|_| !units.is_empty())?;
        matches!(whole, Self::Number(_) | Self::MinusOne).then_some(whole)
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Number(0) | Self::Blank | Self::MinusOne)
    }
}

/// What to add to the refusal of a repeated tile.
pub(super) const ALIKE: &str =
    ". If tiles are meant to be alike, give a goal that has the same ones";

/// The start of a user's text, quoted and safe to print.
pub(crate) fn quote(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// The board whose cells these are. There must be as many as `size` has.
pub(super) fn board(size: Size, cells: &[Cell]) -> Result<Board, Error> {
    let count = size.cells() as u32;
    let has = |cell| cells.contains(&cell);
    let from_zero = has(Cell::MinusOne) && has(Cell::Number(0)) && !has(Cell::Number(count - 1));
    let last_is_blank = count > 1 && !has(Cell::Empty) && !cells.iter().any(|cell| cell.is_blank());
    let tile = |cell: &Cell| match *cell {
        Cell::Number(number) if number == count && last_is_blank => Ok(0),
        Cell::Number(number) if number < count => Ok(number as u16 + u16::from(from_zero)),
        Cell::Number(number) => Err(Error::Board(format!(
            "{number} is out of range: a {size} board holds 0 (the blank) to {}",
            count - 1
        ))),
        Cell::Blank | Cell::MinusOne | Cell::Empty => Ok(0),
    };
    Board::new(size, cells.iter().map(tile).collect::<Result<_, _>>()?).map_err(|error| {
        let counting = if from_zero { ", counting the tiles from 1" } else { "" };
        let blanks = cells.iter().filter(|cell| tile(cell) == Ok(0)).count();
        let way_out = if blanks == 1 { ALIKE } else { "" };
        Error::Board(format!("{error}{counting}{way_out}"))
    })
}
