//! What there is to show of a game in play. None of it searches.

use parlour_tiles::{Board, Check, Metric, Move, Notation, Options, Solver, Verdict};
use parlour_wasm::{Result, record};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{board_of, letters, options, play, slide};

/// Whether `board` is solvable. Fails if the goal doesn't fit it.
pub fn judge(board: &Board, options: &Options) -> Result<Check> {
    Ok(Solver::without_cache().check(board, None, Notation::Tile, options, &())?)
}

pub fn is_solved(board: &Board, options: &Options) -> Result<bool> {
    let check = Solver::without_cache().check(board, Some(""), Notation::Tile, options, &())?;
    Ok(check.status == Verdict::Right)
}

/// The `wanted` labels, with the other tiles of `board` in the free cells, and the blank last.
pub fn whole_goal(board: &Board, wanted: &[String]) -> Vec<String> {
    let tiles = (1..wanted.len() as u16).chain([0]);
    let mut spare: Vec<_> = tiles.map(|tile| board.label(tile).into_owned()).collect();
    for label in wanted.iter().filter(|label| *label != "?") {
        spare.iter().position(|own| own == label).map(|place| spare.remove(place));
    }
    let mut spare = spare.into_iter();
    let filled = |label: &String| if label == "?" { spare.next() } else { Some(label.clone()) };
    wanted.iter().filter_map(filled).collect()
}

/// What there is to show after `moves` are played on `start`.
#[wasm_bindgen]
pub fn position(start: &str, goal: &str, metric: &str, moves: &str) -> Result<String> {
    let mut board = board_of(start)?;
    let (options, moves) = (options(&board, goal, metric)?, play(&mut board, moves)?);
    let wanted = options.goal.wanted(board.size())?;
    let legal: Vec<_> =
        Move::ALL.into_iter().filter(|&step| board.clone().slide(step).is_some()).collect();
    Ok(record(json!({
        "board": board.to_string(),
        "width": board.size().width(),
        "height": board.size().height(),
        "tiles": board.tiles(),
        "labels": board.labels().collect::<Vec<_>>(),
        "wholeGoal": whole_goal(&board, &wanted),
        "goal": wanted,
        "length": options.metric.length(&moves),
        "legalMoves": letters(&legal),
        "solved": is_solved(&board, &options)?,
        "whyUnsolvable": judge(&board, &options)?.reason,
    })))
}

/// The `moves` that follow those `before` them, grouped as `metric` counts them.
#[wasm_bindgen]
pub fn pushes(start: &str, metric: &str, before: &str, moves: &str) -> Result<String> {
    let mut board = board_of(start)?;
    play(&mut board, before)?;
    let moves = play(&mut board.clone(), moves)?;
    let pushes = metric.parse::<Metric>()?.split(&moves).map(|push| describe(&mut board, push));
    Ok(pushes.collect::<Value>().to_string())
}

/// Plays one `push`, and says which tile the finger moves, and which way.
pub fn describe(board: &mut Board, push: &[Move]) -> Value {
    let tile = slide(board, push);
    let direction = push.first().map(|step| match step {
        Move::Up => "up",
        Move::Down => "down",
        Move::Left => "left",
        Move::Right => "right",
    });
    json!({ "letters": letters(push), "tile": tile, "label": board.label(tile), "direction": direction })
}

/// The moves that push `tile`, and those before it, towards the blank. None, if it isn't in line.
#[wasm_bindgen(js_name = movesToPush)]
pub fn moves_to_push(start: &str, moves: &str, tile: u16) -> Result<String> {
    let mut start = board_of(start)?;
    play(&mut start, moves)?;
    let push = Move::ALL.into_iter().find_map(|step| {
        let mut board = start.clone();
        let before = std::iter::from_fn(|| board.slide(step)).position(|slid| slid == tile)?;
        Some(letters(&vec![step; before + 1]))
    });
    Ok(push.unwrap_or_default())
}
