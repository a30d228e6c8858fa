//! The worker's solver, and the searches for a solution.

use std::cell::RefCell;
use std::time::Duration;

use parlour_tiles::{Board, Heuristic, Options, Progress, Scrambler, Size, Solver, Watcher};
use parlour_wasm::{Result, report};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{board_of, letters, options};

thread_local! {
    /// It is kept, so that later boards reuse its tables.
    static SOLVER: RefCell<Solver> = RefCell::new(Solver::without_cache());
    static LAST_GOAL: RefCell<String> = const { RefCell::new(String::new()) };
}

/// WebAssembly never gives memory back, and tables that the store drops one by one leave holes too
/// small for the next. So once the memory is large, another goal starts with all of it free.
pub fn with_solver<T>(
    board: &Board,
    options: &Options,
    work: impl FnOnce(&Solver) -> std::result::Result<T, parlour_tiles::Error>,
) -> Result<T> {
    const SMALL_BYTES: usize = 16 << 20;
    let bytes = cfg_select! {
        target_arch = "wasm32" => { std::arch::wasm32::memory_size(0) << 16 }
        _ => { 0 }
    };
    let (size, metric) = (board.size(), options.metric);
    let goal =
        format!("{size} {metric} {} {}", options.algorithm, options.goal.wanted(size)?.join(" "));
    if LAST_GOAL.replace(goal.clone()) != goal && bytes > SMALL_BYTES {
        SOLVER.set(Solver::without_cache());
    }
    Ok(SOLVER.with_borrow(work)?)
}

/// Builds the small tables that most 4x4 boards earn, while the player is still looking at the page.
#[wasm_bindgen(js_name = prepareTables)]
pub fn prepare_tables() -> Result<()> {
    const STEPS: usize = 40;
    let board = Scrambler::new(Size::new(4, 4)?, &Default::default(), 0)?.walk(STEPS)?;
    let mut options = options(&board, "blank-last", "single")?;
    options.heuristic = Heuristic::Patterns;
    with_solver(&board, &options, |solver| solver.solve(&board, &options, &())).map(drop)
}

/// Solves a board, and gives the JSON record of the `puzzle` program.
#[wasm_bindgen(js_name = solveBoard)]
pub fn solve_board(
    board: &str,
    goal: &str,
    metric: &str,
    effort: &str,
    seconds: Option<f64>,
) -> Result<String> {
    let board = board_of(board)?;
    let mut options = options(&board, goal, metric)?;
    options.effort = effort.parse()?;
    options.time_limit = seconds.map(Duration::try_from_secs_f64).transpose()?;
    let solution = with_solver(&board, &options, |it| it.solve(&board, &options, &Reporter))?;
    Ok(serde_json::to_string(&solution)?)
}

/// Passes the library's progress on to the page.
pub struct Reporter;

impl Watcher for Reporter {
    fn progress(&self, progress: &Progress) {
        report(json!({
            "table": progress.table,
            "fraction": progress.fraction,
            "lowerBound": Some(progress.lower_bound).filter(|&bound| bound > 0),
            "length": progress.length,
            "moves": progress.moves.as_deref().map(letters),
        }));
    }
}
