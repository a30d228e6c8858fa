//! Reading, making and editing boards and goals.

use std::ops::RangeInclusive;

use parlour_tiles::{Board, Goal, Reader, Scrambler, Size};
use parlour_wasm::Result;
use wasm_bindgen::prelude::*;

use crate::play::{judge, whole_goal};
use crate::{board_of, options, play};

/// Larger boards don't fit a phone's screen.
const SIDES: RangeInclusive<usize> = 2..=10;
const SINGLE: &str = "single";

/// Reads a board in any form, and gives its plain text. A `listed` one may follow a row number.
/// Fails unless it has the size and the tiles of `goal`.
#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(text: &str, goal: &str, size: Option<String>, listed: bool) -> Result<String> {
    let reader = Reader::new(size.map(|size| size.parse()).transpose()?, goal)?;
    let board = if listed { reader.listed_board(text)? } else { reader.board(text)? };
    let size = board.size();
    if !SIDES.contains(&size.width()) || !SIDES.contains(&size.height()) {
        let (least, most) = (SIDES.start(), SIDES.end());
        return Err(JsError::new(&format!(
            "this board is {size}, but the page takes {least}x{least} to {most}x{most}: \
             the puzzle program solves other sizes"
        )));
    }
    judge(&board, &options(&board, goal, SINGLE)?)?;
    Ok(board.to_string())
}

/// Reads a goal for `board`, and gives its name or its plain text.
#[wasm_bindgen(js_name = readGoal)]
pub fn read_goal(text: &str, board: &str) -> Result<String> {
    let board = board_of(board)?;
    let options = options(&board, text, SINGLE)?;
    judge(&board, &options)?;
    match options.goal {
        Goal::Board(_) | Goal::Partial(_) => written(&options.goal, board.size()),
        _ => Ok(text.trim().to_ascii_lowercase()),
    }
}

/// The goal that asks only for the `row` or the `fringe` of `goal`.
#[wasm_bindgen(js_name = partOfGoal)]
pub fn part_of_goal(board: &str, goal: &str, part: &str) -> Result<String> {
    let board = board_of(board)?;
    let (size, goal) = (board.size(), options(&board, goal, SINGLE)?.goal);
    let whole = Goal::labelled(size, whole_goal(&board, &goal.wanted(size)?))?;
    written(&whole.only(part.parse()?), size)
}

fn written(goal: &Goal, size: Size) -> Result<String> {
    let rows: Vec<_> = goal.wanted(size)?.chunks(size.width()).map(|row| row.join(" ")).collect();
    Ok(rows.join("/"))
}

/// Whether the text says where the board's rows end, be the tiles right or wrong.
#[wasm_bindgen(js_name = marksRows)]
pub fn marks_rows(text: &str) -> bool {
    Reader::marks_rows(text)
}

/// Whether the tiles show anything but the numbers from 1 up, each once.
#[wasm_bindgen(js_name = isLabelled)]
pub fn is_labelled(board: &str) -> Result<bool> {
    Ok(board_of(board)?.is_labelled())
}

/// The board with a number of its own on each tile, for an ordinary `goal`. A number that one tile
/// has stays where it is, and alike tiles are told apart so as to make the board solvable.
#[wasm_bindgen]
pub fn numbered(board: &str, goal: &str) -> Result<String> {
    let board = board_of(board)?;
    let labels: Vec<_> = board.labels().collect();
    let first_with = |label: &str| labels.iter().position(|own| own == label);
    let homes: Vec<_> = (0..labels.len()).map(|tile| first_with(&tile.to_string())).collect();
    let mut spare = (0..).zip(&homes).filter(|(_, home)| home.is_none()).map(|(tile, _)| tile);
    let kept = |cell| homes.iter().position(|&home| home == Some(cell)).map(|tile| tile as u16);
    let mut tiles: Vec<_> =
        (0..labels.len()).filter_map(|cell| kept(cell).or_else(|| spare.next())).collect();
    let numbered = Board::new(board.size(), tiles.clone())?;
    if !judge(&numbered, &options(&numbered, goal, SINGLE)?)?.solvable {
        let twin = |cell: usize| Some((cell, first_with(&labels[cell]).filter(|&it| it != cell)?));
        (0..labels.len()).find_map(twin).inspect(|&(one, other)| tiles.swap(one, other));
    }
    Ok(Board::new(board.size(), tiles)?.to_string())
}

/// The board after `moves`, with two tiles lifted out and exchanged. Either may be the blank, 0.
#[wasm_bindgen(js_name = swapTiles)]
pub fn swap_tiles(start: &str, moves: &str, first: u16, second: u16) -> Result<String> {
    let mut board = board_of(start)?;
    play(&mut board, moves)?;
    let exchange = |&tile| match tile {
        _ if tile == first => board.label(second),
        _ if tile == second => board.label(first),
        _ => board.label(tile),
    };
    Ok(Board::labelled(board.size(), board.tiles().iter().map(exchange))?.to_string())
}

/// A random solvable board that doesn't meet the goal, if there is one. It has the tiles of `like`,
/// if that is solvable. With `steps`, it is at most so many moves from the goal.
#[wasm_bindgen]
pub fn scramble(
    size: &str,
    goal: &str,
    like: Option<String>,
    steps: Option<usize>,
    seed: u32,
) -> Result<String> {
    let size = size.parse()?;
    let solved = Goal::parse(goal, Some(size))?.board(size)?;
    let options = options(&solved, goal, SINGLE)?;
    let is_solvable = |board: &Board| judge(board, &options).is_ok_and(|check| check.solvable);
    let like = like.map(|like| board_of(&like)).transpose()?.filter(is_solvable);
    let mut board = like.unwrap_or(solved);
    let mut scrambler = Scrambler::new(size, &Goal::Board(board.clone()), seed.into())?;
    for _ in 0..100 {
        board = match steps {
            Some(steps) => scrambler.walk(steps)?,
            None => scrambler.uniform(),
        };
        if !crate::play::is_solved(&board, &options)? {
            break;
        }
    }
    Ok(board.to_string())
}
