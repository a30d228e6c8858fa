//! Halves the search for a board that is its own reflection.
//!
//! Such a board gains nothing from the tables' reflected view, which makes it one of the slowest.
//! But its solutions come in mirrored pairs, and the earlier of each pair starts up or down.

use super::explorer::ALL_MOVES;
use crate::model::fitted_goal::FittedGoal;
use crate::search::frame::Frame;
use crate::{Board, Move};

/// A bit for each move with which the earliest shortest solution may start.
pub(super) fn first_moves(start: &Board, goal: &FittedGoal) -> u8 {
    let (side, last) = (start.size().width(), start.size().cells() - 1);
    let vertical = Frame::bit(Move::Up) | Frame::bit(Move::Down);
    let across = |cell: usize| cell % side * side + cell / side;
    let diagonals: [&dyn Fn(usize) -> usize; 2] = [&across, &|cell| last - across(cell)];
    let is_mirror = |reflect| goal.is_symmetric(start, reflect);
    if side == start.size().height() && diagonals.iter().any(is_mirror) {
        vertical
    } else {
        ALL_MOVES
    }
}
