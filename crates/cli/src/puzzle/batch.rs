//! `puzzle batch`: a record for each board of a file.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, ensure};
use parlour_base::records::Record;
use parlour_base::threads::lock;
use parlour_tiles::batch::{board, schema};
use parlour_tiles::{Options, Size, Solution, Solver};

use super::args::{Rules, Search, Writing};
use super::request::Request;
use super::{estimate, solve};
use crate::common::batch::{self, Format, Output};
use crate::common::{Exit, Limits, Terminal};

const EXAMPLES: &str = "\
Examples:
  puzzle batch boards.txt > answers.jsonl
  puzzle scramble --count 1000 | puzzle batch - --format csv
  puzzle batch results.csv --column start
  puzzle batch big.csv --fast --time-limit 2

Exit codes: 2 if any record was invalid, else 3 if any met a limit, else 0";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Boards as lines or grids, or CSV or JSON with a `board` field. - is standard input
    file: PathBuf,
    /// The board's column, by name or number, as in `start`, `2`, `2-17` or `board=2,goal=3`
    #[arg(long, value_name = "NAME")]
    column: Vec<String>,
    #[command(flatten)]
    rules: Rules,
    /// How to write the records
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    writing: Writing,
    /// Add `solutions`, a list of every shortest solution
    #[arg(long)]
    all: bool,
    /// Add `first_moves`, the letters of every move that starts a shortest solution
    #[arg(long)]
    first_moves: bool,
    /// Solve nothing, and say roughly what each proof would take
    #[arg(long, conflicts_with_all = ["all", "first_moves"], help_heading = "Search")]
    estimate: bool,
    #[command(flatten)]
    search: Search,
    #[arg(long, hide = true)]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    ensure!(arguments.checkpoint.is_none(), "a checkpoint holds one board: use it without `batch`");
    let request = Request::new(&arguments.rules, &arguments.search, &arguments.limits)?;
    let threads = arguments.limits.thread_count();
    let columns = "board width height status length moves optimal lower_bound nodes seconds note";
    let columns = if arguments.estimate { estimate::COLUMNS } else { columns };
    let schema = batch::with_columns(schema(&request.reader), &arguments.column)?;
    let output = Output {
        format: arguments.format,
        numbers_as_text: false,
        columns: columns
            .split(' ')
            .chain(arguments.all.then_some("solutions"))
            .chain(arguments.first_moves.then_some("first_moves"))
            .collect(),
    };
    let (solver, all, first_moves) = (Solver::new(), arguments.all, arguments.first_moves);
    if arguments.estimate {
        // One at a time, since each is timed on all the threads that its proof would have.
        let answer = move |record: &Record, _| {
            let (board, goal) = board(&request.reader, record)?;
            let estimate = solver.estimate_proof(
                &board,
                &request.options_for(goal),
                &Terminal::in_batch(false),
            )?;
            let exit = solve::exit(estimate.status);
            Ok((estimate, exit))
        };
        return batch::run(&arguments.file, output, schema, 1, answer);
    }
    let answer = move |record: &Record, alone| {
        let (board, goal) = board(&request.reader, record)?;
        let mut options = request.options_for(goal);
        options.threads = Some(if alone { threads } else { 1 });
        options.first_moves = first_moves;
        let watcher = Terminal::in_batch(alone);
        let search = if all { Solver::solve_all } else { Solver::solve };
        let _turn = wait_for_turn(board.size(), &options, threads);
        let solution = search(&solver, &board, &options, &watcher)?;
        let exit = solve::exit(solution.status);
        Ok((Answer { solution, _turn }, exit))
    };
    batch::run(&arguments.file, output, schema, threads, answer)
}

/// A solution, which keeps its turn until it has been written.
#[derive(serde::Serialize)]
#[serde(transparent)]
struct Answer {
    solution: Solution,
    #[serde(skip)]
    _turn: Option<MutexGuard<'static, ()>>,
}

/// The solver stops counting a solution's bytes when it returns it. So boards take turns if
/// theirs are so long that one for each thread would matter.
fn wait_for_turn(size: Size, options: &Options, threads: usize) -> Option<MutexGuard<'static, ()>> {
    const SHORT_BYTES: usize = 1 << 16;
    static TURN: Mutex<()> = Mutex::new(());
    // A little more than the moves of a first solution, at a byte each.
    let bytes = size.cells() * (size.width() + size.height()) * 3 / 2;
    let matters =
        bytes > SHORT_BYTES && bytes as u64 * threads as u64 > options.memory_allowed() / 4;
    matters.then(|| lock(&TURN))
}
