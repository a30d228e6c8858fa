//! Sliding tiles. Moves are the tiles' letters, one for each move.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::time::Duration;

use parlour_tiles::{
    Board, Goal, Heuristic, Metric, Move, Notation, Options, Progress, Scrambler, Size, Solver,
    Watcher,
};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Reporter, Result, record, report_progress};

/// It leaves the browser room to keep the tab under 300 MB.
const MEMORY_LIMIT: u64 = 96 << 20;

/// Larger boards don't fit a phone's screen.
const SIDES: RangeInclusive<usize> = 2..=10;

thread_local! {
    /// It is kept, so that later boards reuse its tables.
    static SOLVER: RefCell<Solver> = RefCell::new(Solver::without_cache());
    static LAST_GOAL: RefCell<Option<Board>> = const { RefCell::new(None) };
}

/// Makes room for a search that has a memory limit of its own.
pub fn drop_tables() {
    SOLVER.set(Solver::without_cache());
}

/// WebAssembly never gives memory back, and tables that the store drops one by one leave holes too
/// small for the next. So once the memory is large, another goal starts with all of it free.
fn make_room_for(goal: Board) {
    const SMALL_BYTES: usize = 16 << 20;
    let bytes = cfg_select! {
        target_arch = "wasm32" => { std::arch::wasm32::memory_size(0) << 16 }
        _ => { 0 }
    };
    if LAST_GOAL.replace(Some(goal.clone())) != Some(goal) && bytes > SMALL_BYTES {
        drop_tables();
    }
}

/// Reads a board in any form, and gives its plain text. A `listed` one may follow a row number.
#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(text: &str, size: Option<String>, listed: bool) -> Result<String> {
    let size = size.map(|size| size.parse()).transpose()?;
    let board = if listed { Board::parse_listed(text, size)? } else { Board::parse(text, size)? };
    let size = board.size();
    if !SIDES.contains(&size.width()) || !SIDES.contains(&size.height()) {
        let (least, most) = (SIDES.start(), SIDES.end());
        return Err(JsError::new(&format!(
            "this board is {size}, but the page takes {least}x{least} to {most}x{most}: \
             the puzzle program solves other sizes"
        )));
    }
    Ok(board.to_string())
}

/// Reads a goal for `board`, and gives its name or its plain text.
#[wasm_bindgen(js_name = readGoal)]
pub fn read_goal(text: &str, board: &str) -> Result<String> {
    let size = board.parse::<Board>()?.size();
    Ok(match Goal::parse(text, Some(size))? {
        Goal::Board(board) if !board.is_labelled() => board.to_string(),
        Goal::Board(_) | Goal::Partial(_) => {
            return Err(JsError::new(
                "the page's goal needs each number once, and 0 for the blank",
            ));
        }
        _ => text.trim().into(),
    })
}

/// What there is to show after `moves` are played on `start`.
#[wasm_bindgen]
pub fn position(start: &str, goal: &str, moves: &str) -> Result<String> {
    let (board, _) = play(start, moves)?;
    let options = options(goal)?;
    let goal = options.goal.board(board.size())?;
    let check = SOLVER.with_borrow(|it| it.check(&board, None, Notation::Tile, &options, &()))?;
    let can_slide = |step: &Move| board.clone().slide(*step).is_some();
    Ok(record(json!({
        "board": board.to_string(),
        "width": board.size().width(),
        "height": board.size().height(),
        "tiles": board.tiles(),
        "goal": goal.tiles(),
        "legalMoves": letters(Move::ALL.into_iter().filter(can_slide)),
        "solved": board == goal,
        "whyUnsolvable": check.reason,
    })))
}

/// The tiles that `moves` slide, in order.
#[wasm_bindgen(js_name = tilesMoved)]
pub fn tiles_moved(board: &str, moves: &str) -> Result<Vec<u16>> {
    Ok(play(board, moves)?.1)
}

/// The moves that push `tile`, and those before it, towards the blank. None, if it isn't in line.
#[wasm_bindgen(js_name = movesToPush)]
pub fn moves_to_push(board: &str, tile: u16) -> Result<String> {
    let start: Board = board.parse()?;
    let push = Move::ALL.into_iter().find_map(|step| {
        let mut board = start.clone();
        let before = std::iter::from_fn(|| board.slide(step)).position(|slid| slid == tile)?;
        Some(letters(std::iter::repeat_n(step, before + 1)))
    });
    Ok(push.unwrap_or_default())
}

/// The board with two tiles lifted out and exchanged. Either may be the blank, 0.
#[wasm_bindgen(js_name = swapTiles)]
pub fn swap_tiles(board: &str, first: u16, second: u16) -> Result<String> {
    let board: Board = board.parse()?;
    let exchange = |&tile| match tile {
        _ if tile == first => second,
        _ if tile == second => first,
        _ => tile,
    };
    Ok(Board::new(board.size(), board.tiles().iter().map(exchange).collect())?.to_string())
}

/// A random solvable board other than the goal.
#[wasm_bindgen]
pub fn scramble(width: usize, height: usize, goal: &str, seed: u32) -> Result<String> {
    let (size, goal) = (Size::new(width, height)?, goal.parse::<Goal>()?);
    let mut scrambler = Scrambler::new(size, &goal, seed.into())?;
    let solved = goal.board(size)?;
    let mixed = (0..100).map(|_| scrambler.uniform()).find(|board| *board != solved);
    Ok(mixed.unwrap_or(solved).to_string())
}

/// Builds the small tables that most 4x4 boards earn, while the player is still looking at the page.
#[wasm_bindgen(js_name = prepareTables)]
pub fn prepare_tables() -> Result<()> {
    const STEPS: usize = 40;
    let mut options = options("blank-last")?;
    options.heuristic = Heuristic::Patterns;
    let board = Scrambler::new(Size::new(4, 4)?, &options.goal, 0)?.walk(STEPS)?;
    SOLVER.with_borrow(|solver| solver.solve(&board, &options, &()))?;
    Ok(())
}

/// Solves a board, and gives the JSON record of the `puzzle` program.
#[wasm_bindgen(js_name = solveBoard)]
pub fn solve_board(board: &str, goal: &str, effort: &str, seconds: Option<f64>) -> Result<String> {
    let mut options = options(goal)?;
    options.effort = effort.parse()?;
    options.time_limit = seconds.map(Duration::try_from_secs_f64).transpose()?;
    let board: Board = board.parse()?;
    make_room_for(options.goal.board(board.size())?);
    let solution = SOLVER.with_borrow(|solver| solver.solve(&board, &options, &Reporter))?;
    Ok(serde_json::to_string(&solution)?)
}

impl Watcher for Reporter {
    fn progress(&self, progress: &Progress) {
        report_progress(&record(json!({
            "table": progress.table,
            "fraction": progress.fraction,
            "lowerBound": progress.lower_bound,
            "length": progress.length,
        })));
    }
}

fn options(goal: &str) -> Result<Options> {
    let mut options = Options::default();
    options.goal = goal.parse()?;
    options.memory_limit = Some(MEMORY_LIMIT);
    Ok(options)
}

/// The board after `moves`, and the tiles that they slid.
fn play(start: &str, moves: &str) -> Result<(Board, Vec<u16>)> {
    let mut board: Board = start.parse()?;
    let moves = Notation::Tile.read(&board, moves, Metric::Single)?;
    let slid = moves.into_iter().filter_map(|step| board.slide(step)).collect();
    Ok((board, slid))
}

fn letters(moves: impl Iterator<Item = Move>) -> String {
    moves.map(|step| step.to_string()).collect()
}
