//! Sliding tiles. Moves are the tiles' letters, one for each tile that slides.
//!
//! A tile is known by its number on the board that the moves start from, since labels may repeat.

mod learn;
mod play;
mod review;
mod search;
mod setup;

use parlour_tiles::wording::{Term, Wording};
use parlour_tiles::{Board, Goal, Metric, Move, Notation, Options, Size};
use parlour_wasm::Result;

/// It leaves the browser room to keep the tab under 300 MB.
const MEMORY_LIMIT: u64 = 96 << 20;

fn main() {}

/// Reads a board as it prints, whatever its labels.
fn board_of(text: &str) -> Result<Board> {
    let width = text.split('/').next().unwrap_or_default().split(' ').count();
    Ok(Board::labelled(Size::new(width, text.split('/').count())?, text.split([' ', '/']))?)
}

fn options(board: &Board, goal: &str, metric: &str) -> Result<Options> {
    let mut options = Options::default();
    options.goal = Goal::parse(goal, Some(board.size()))?;
    options.metric = metric.parse()?;
    options.memory_limit = Some(MEMORY_LIMIT);
    options.wording = Wording(|term| match term {
        Term::Goal(name) => format!("the goal “{}”", name.replace('-', " ")),
        term => term.to_string(),
    });
    Ok(options)
}

/// Reads `letters`, and plays them on `board`.
fn play(board: &mut Board, letters: &str) -> Result<Vec<Move>> {
    let moves = Notation::Tile.read(board, letters, Metric::Single)?;
    slide(board, &moves);
    Ok(moves)
}

/// Returns the last tile that slid.
fn slide(board: &mut Board, moves: &[Move]) -> u16 {
    moves.iter().fold(0, |_, &step| board.slide(step).unwrap_or(0))
}

fn letters(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect()
}
