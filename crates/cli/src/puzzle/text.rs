//! Boards, quantities and the library's messages as the command line shows them.

use std::io::{self, Write};

use parlour_tiles::wording::{Term, Wording};
use parlour_tiles::{Board, Metric, Move};

/// The library's advice, as flags.
pub const WORDING: Wording = Wording(|term| match term {
    Term::Size(size) => format!("--size {size}"),
    Term::Goal(name) => format!("--goal {name}"),
    Term::Notation(notation) => format!("--notation {notation}"),
    Term::Algorithm(algorithm) => format!("--algorithm {algorithm}"),
    Term::Heuristic(heuristic) => format!("--heuristic {heuristic}"),
    Term::Weight => "--weight".into(),
    Term::FastSearch => "--fast".into(),
    Term::MoreTime => "Raise --time-limit".into(),
    Term::MoreMemory => "Raise --memory-limit".into(),
    Term::Batch => "use `puzzle batch`".into(),
});

/// The classic output: a heading that counts boards, then each board from start to goal.
pub fn write_path(
    out: &mut dyn Write,
    start: &Board,
    moves: &[Move],
    metric: Metric,
) -> io::Result<()> {
    writeln!(out, "Path (length={}):", metric.length(moves) + 1)?;
    let mut board = start.clone();
    write_grid(out, &board, " \n")?;
    writeln!(out)?;
    for push in metric.split(moves) {
        for &step in push {
            board.slide(step);
        }
        write_grid(out, &board, " \n")?;
        writeln!(out)?;
    }
    Ok(())
}

/// The rows in aligned columns, each followed by `row_end`.
pub fn write_grid(out: &mut dyn Write, board: &Board, row_end: &str) -> io::Result<()> {
    let longest = board.labels().map(|label| label.chars().count()).fold(2, usize::max);
    for row in board.tiles().chunks(board.size().width()) {
        for (column, &tile) in row.iter().enumerate() {
            write!(
                out,
                "{:>width$}",
                board.label(tile),
                width = longest + usize::from(column > 0)
            )?;
        }
        out.write_all(row_end.as_bytes())?;
    }
    Ok(())
}
