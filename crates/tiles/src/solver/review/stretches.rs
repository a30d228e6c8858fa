//! Shortcuts between the boards of a player's own route.
//!
//! A window slides along the route, a narrow one first, so that each shortcut is as local as it
//! can be. A shortcut ends at the very board that the player reached, so it suits any goal.

use std::ops::Range;

use super::{Mistake, play, time_left};
use crate::model::fitted_goal::FittedGoal;
use crate::search::shortest::prove;
use crate::search::textbook::heuristic;
use crate::search::{Task, anytime};
use crate::solver::question::verify;
use crate::tables::store::Store;
use crate::{Board, Error, Metric, Move, Size};

/// In single-tile moves. To name a longer stretch would teach the player nothing.
const WIDTHS: [usize; 4] = [8, 16, 32, 64];

/// What now stands for some of the player's moves.
struct Piece {
    /// Counting the metric's moves from 0.
    replaces: Range<usize>,
    moves: Vec<Move>,
}

/// The stretches of `pushes` that were shortened within the limits, and the route with all of
/// their shortcuts.
pub(super) fn shorten(task: Task, pushes: &[&[Move]]) -> Result<(Vec<Mistake>, Vec<Move>), Error> {
    let piece = |(at, push): (_, &&[_])| Piece { replaces: at..at + 1, moves: push.to_vec() };
    let mut pieces: Vec<_> = pushes.iter().enumerate().map(piece).collect();
    for width in WIDTHS {
        pieces = sweep(task, pieces, width)?;
        if pushes.len().max(count_moves(&pieces)) <= width {
            break;
        }
    }
    let route = join(&pieces);
    let mistake = |Piece { replaces, moves }| {
        let cost = replaces.len() - task.options.metric.length(&moves);
        let (number, through) = (replaces.start + 1, Some(replaces.end));
        (cost > 0).then(|| Mistake {
            number,
            through,
            played: pushes[replaces].concat(),
            best: moves,
            cost,
        })
    };
    Ok((pieces.into_iter().filter_map(mistake).collect(), route))
}

/// Tries windows of `width` moves that overlap by half.
fn sweep(task: Task, pieces: Vec<Piece>, width: usize) -> Result<Vec<Piece>, Error> {
    // The narrowest window ignores what earlier shortcuts removed, so that a detour of any length
    // unwinds. The wider ones count it, or overlapping shortcuts would merge into one long stretch.
    let weight = |piece: &Piece| match width == WIDTHS[0] {
        true => task.options.metric.length(&piece.moves),
        false => piece.moves.len().max(piece.replaces.len()),
    };
    let mut moves_ahead = count_moves(&pieces);
    // Both are stacks, with the piece nearest to `board` on top.
    let (mut behind, mut ahead) = (Vec::new(), pieces);
    ahead.reverse();
    let mut board = task.start.clone();
    while moves_ahead > 1 && task.budget.check().is_ok() {
        let mut window = take(&mut ahead, width, weight);
        let moves = join(&window);
        // Narrow windows end early, and leave their time to the wide ones.
        let time = time_left(task) / (2 * moves_ahead).div_ceil(width) as u32;
        let shortcut =
            task.budget.lend(time, task.budget.memory, task.budget.watcher, |budget| {
                shortcut(Task { start: &board, budget, ..task }, &moves)
            })?;
        if let Some(shortcut) = &shortcut {
            moves_ahead = moves_ahead + shortcut.len() - moves.len();
            replace(&mut window, shortcut, task.options.metric);
        }
        ahead.extend(window.into_iter().rev());
        if shortcut.is_some() {
            // One shortcut may open another, as a detour unwinds from its far end.
            let passed = take(&mut behind, width / 2, weight);
            let undo = passed.iter().flat_map(|piece| piece.moves.iter().rev());
            play(&mut board, &undo.map(|step| step.opposite()).collect::<Vec<_>>());
            moves_ahead += count_moves(&passed);
            ahead.extend(passed);
        } else if moves.len() == moves_ahead {
            break;
        } else {
            let passed = take(&mut ahead, width / 2, weight);
            play(&mut board, &join(&passed));
            moves_ahead -= count_moves(&passed);
            behind.extend(passed);
        }
    }
    behind.extend(ahead.into_iter().rev());
    Ok(behind)
}

/// Pops pieces while they weigh `most` or less, and the first whatever it weighs.
fn take(stack: &mut Vec<Piece>, most: usize, weight: impl Fn(&Piece) -> usize) -> Vec<Piece> {
    let (mut taken, mut sum) = (Vec::new(), 0);
    while let Some(piece) = stack.pop_if(|piece| taken.is_empty() || sum + weight(piece) <= most) {
        sum += weight(&piece);
        taken.push(piece);
    }
    taken
}

fn count_moves(pieces: &[Piece]) -> usize {
    pieces.iter().map(|piece| piece.moves.len()).sum()
}

fn join(pieces: &[Piece]) -> Vec<Move> {
    pieces.iter().flat_map(|piece| &piece.moves).copied().collect()
}

/// Makes one piece of those in `window` that `shortcut` doesn't start or end with.
fn replace(window: &mut Vec<Piece>, mut shortcut: &[Move], metric: Metric) {
    // A cut in the middle of a push would count it twice.
    let is_clean_cut = |before: &[Move], after: &[Move]| {
        metric == Metric::Single || before.last() != after.first()
    };
    let mut changed = 0..window.len();
    let has_moves = |(_, piece): &(usize, &Piece)| !piece.moves.is_empty();
    for (at, Piece { moves, .. }) in window.iter().enumerate().filter(has_moves) {
        let rest = shortcut.strip_prefix(&moves[..]).filter(|rest| is_clean_cut(moves, rest));
        let Some(rest) = rest else { break };
        (changed.start, shortcut) = (at + 1, rest);
    }
    let others = window.iter().enumerate().skip(changed.start);
    for (at, Piece { moves, .. }) in others.rev().filter(has_moves) {
        let rest = shortcut.strip_suffix(&moves[..]).filter(|rest| is_clean_cut(rest, moves));
        let Some(rest) = rest else { break };
        (changed.end, shortcut) = (at, rest);
    }
    let replaces = window[changed.start].replaces.start..window[changed.end - 1].replaces.end;
    window.splice(changed, [Piece { replaces, moves: shortcut.to_vec() }]);
}

/// Fewer moves with the same effect as `moves` from the task's start, if it finds any.
fn shortcut(task: Task, moves: &[Move]) -> Result<Option<Vec<Move>>, Error> {
    let metric = task.options.metric;
    let start = surroundings(task.start, moves)?;
    let mut end = start.clone();
    play(&mut end, moves);
    let (goal, length) = (&FittedGoal::from(&end), metric.length(moves));
    if heuristic::lower_bound(&start, goal, metric) == length {
        return Ok(None);
    }
    // Tables for one window's frame and blank would be of no use again, so none are kept.
    let task = Task { start: &start, goal, best: Some(moves), store: &Store::new(None), ..task };
    let provable = if metric == Metric::Single { 36 } else { 12 };
    let found = if length <= provable { prove(task)? } else { anytime::solve(task) };
    let shorter = found.moves.filter(|found| metric.length(found) < length);
    shorter.iter().try_for_each(|moves| verify(task, moves, found.lower_bound))?;
    Ok(shorter)
}

/// A small board with all the cells that `moves` touch on `board`, and those next to them.
fn surroundings(board: &Board, moves: &[Move]) -> Result<Board, Error> {
    let size = board.size();
    let mut cells = vec![board.blank()];
    for (at, &step) in moves.iter().enumerate() {
        cells.extend(size.source(cells[at], step));
    }
    let span = |side: usize, coordinate: &dyn Fn(usize) -> usize| {
        let own = coordinate(board.blank());
        let all = cells.iter().map(|&cell| coordinate(cell));
        let (first, last) = all.fold((own, own), |(low, high), at| (low.min(at), high.max(at)));
        let first = first.saturating_sub(1);
        (own - first, side.min(last + 2) - first)
    };
    let (column, width) = span(size.width(), &|cell| cell % size.width());
    let (row, height) = span(size.height(), &|cell| cell / size.width());
    let mut tiles: Vec<u16> = (0..(width * height) as u16).collect();
    tiles.swap(0, row * width + column);
    Board::new(Size::new(width, height)?, tiles)
}
