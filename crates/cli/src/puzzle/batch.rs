//! `puzzle batch`: a record for each board of a file.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use parlour_tiles::{Board, Goal, Options, Solver};

use super::args::{Rules, Search, Writing};
use super::request::Request;
use super::solve;
use crate::common::batch::{self, Format, Record, Schema};
use crate::common::{Exit, Limits, Terminal};

const EXAMPLES: &str = "\
Examples:
  puzzle batch boards.txt > answers.jsonl
  puzzle scramble --count 1000 | puzzle batch - --format csv
  puzzle batch big.csv --fast --time-limit 2

Exit codes: 2 if any record was invalid, else 3 if any met a limit, else 0";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A board a line, or CSV or JSON Lines with a `board` field. - is standard input
    file: PathBuf,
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
    let schema = Schema {
        main: &["board", "tiles", "puzzle", "state", "scramble"],
        fields: &["width", "height", "goal"],
        columns: columns
            .split(' ')
            .chain(arguments.all.then_some("solutions"))
            .chain(arguments.first_moves.then_some("first_moves"))
            .collect(),
    };
    let (solver, all, first_moves) = (Solver::new(), arguments.all, arguments.first_moves);
    let answer = move |record: &Record| {
        let (board, mut options) = read(record, &request)?;
        options.threads = Some(if record.alone { threads } else { 1 });
        options.first_moves = first_moves;
        let watcher = Terminal::in_batch(record.alone);
        let search = if all { Solver::solve_all } else { Solver::solve };
        let solution = search(&solver, &board, &options, &watcher)?;
        let exit = solve::exit(solution.status);
        Ok((solution, exit))
    };
    batch::run(&arguments.file, arguments.format, schema, threads, answer)
}

/// A record's own size and goal come before the flags.
fn read(record: &Record, request: &Request) -> Result<(Board, Options)> {
    let field = |name| record.field(name).filter(|text| !text.is_empty());
    ensure!(
        !record.plain || record.text.contains(char::is_numeric),
        "the line holds no tiles. If it is a header, name the board's column `board`"
    );
    let parse = if record.plain { Board::parse_listed } else { Board::parse };
    let board = match field("width").zip(field("height")) {
        Some((width, height)) => parse(&record.text, Some(format!("{width}x{height}").parse()?))?,
        None if record.plain => request.reader.listed_board(&record.text)?,
        None => request.reader.board(&record.text)?,
    };
    let mut options = request.options(board.size())?;
    if let Some(goal) = field("goal") {
        options.goal = Goal::parse(goal, Some(board.size()))?;
    }
    Ok((board, options))
}
