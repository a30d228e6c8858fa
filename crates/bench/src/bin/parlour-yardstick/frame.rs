//! The cells of a square board. Here a tile is named by its home, so the blank is the last cell.

/// The tile in each cell.
pub type Board<const CELLS: usize> = [u8; CELLS];

pub fn neighbours<const CELLS: usize>(cell: usize) -> impl Iterator<Item = usize> {
    let side = const { CELLS.isqrt() };
    let (row, column) = (cell / side, cell % side);
    [
        (row + 1 < side).then(|| cell + side),
        (column + 1 < side).then(|| cell + 1),
        (column > 0).then(|| cell - 1),
        (row > 0).then(|| cell - side),
    ]
    .into_iter()
    .flatten()
}

/// Across the main diagonal, which leaves the goal as it is.
pub fn reflect<const CELLS: usize>(cell: usize) -> usize {
    let side = const { CELLS.isqrt() };
    cell % side * side + cell / side
}

/// The places of the bits that are set, lowest first.
pub fn members(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The board on `line`, if it is one and can be solved.
pub fn read<const CELLS: usize>(line: &str) -> Option<Board<CELLS>> {
    let home =
        |word: &str| Some(word.parse::<u8>().ok()?.checked_sub(1).unwrap_or(CELLS as u8 - 1));
    let homes: Vec<u8> = line.split_whitespace().map(home).collect::<Option<_>>()?;
    let board: Board<CELLS> = homes.try_into().ok()?;
    let cells = (0..CELLS as u8).map(|tile| board.iter().position(|&other| other == tile));
    let cells: Vec<usize> = cells.collect::<Option<_>>()?;
    let swaps: usize =
        (0..CELLS).map(|tile| cells[..tile].iter().filter(|&&at| at > cells[tile]).count()).sum();
    let (blank, side) = (cells[CELLS - 1], CELLS.isqrt());
    (swaps + blank / side + blank % side).is_multiple_of(2).then_some(board)
}
