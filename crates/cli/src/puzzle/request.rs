//! Turns flags into the library's boards and options.

use std::path::Path;

use anyhow::{Context, Result, bail};
use parlour_tiles::{Board, Effort, Error, Goal, Options, Reader, Size};
use parlour_vision::Pixels;

use super::args::{BoardSource, MoveSource, Rules, Search};
use super::text::WORDING;
use crate::common::input::{Input, MAX_TEXT};
use crate::common::{Limits, output};

/// Room for a solution of the largest board, written as numbers.
const MAX_MOVES_TEXT: usize = 256 << 20;
/// After a flag, these words arrive in the place of a board.
pub const COMMANDS: [&str; 8] =
    ["batch", "scramble", "check", "explain", "compare", "render", "tables", "completions"];

/// The options for any board, and what is needed to fit them to one.
pub struct Request {
    pub reader: Reader,
    pub rules: Rules,
    options: Options,
}

impl Request {
    pub fn new(rules: &Rules, search: &Search, limits: &Limits) -> Result<Self> {
        let mut options = Options::default();
        options.wording = WORDING;
        options.metric = rules.metric;
        options.algorithm = search.method.algorithm;
        options.heuristic = search.method.heuristic;
        options.weight = search.method.weight;
        options.effort = match search {
            Search { optimal: true, .. } => Effort::Optimal,
            Search { fast: true, .. } => Effort::Fast,
            _ => Effort::Auto,
        };
        options.time_limit = limits.time_limit;
        options.memory_limit = limits.memory_limit;
        options.threads = limits.threads;
        Ok(Self { reader: reader(rules, &rules.goal)?, rules: rules.clone(), options })
    }

    /// The same, with a goal that came with the board, if one did.
    pub fn with_goal(&self, goal: Option<&str>) -> Result<Self> {
        let reader = reader(&self.rules, goal.unwrap_or(&self.rules.goal))?;
        Ok(Self { reader, rules: self.rules.clone(), options: self.options.clone() })
    }

    /// The options for a board of `size`.
    pub fn options(&self, size: Size) -> Result<Options, Error> {
        Ok(self.options_for(self.reader.goal(size)?))
    }

    pub fn options_for(&self, goal: Goal) -> Options {
        let mut options = self.options.clone();
        options.goal = goal;
        options
    }

    /// The board that the user gave, and the options for it.
    pub fn read(&self, source: &BoardSource) -> Result<(Board, Options)> {
        let mut input = source.input.as_deref().map(Input::bytes).transpose()?;
        let start = input.as_mut().map(Input::peek).transpose()?.unwrap_or_default();
        if let Some(picture) = input.take_if(|_| Pixels::is_picture(&start)) {
            return source.picture.read(picture, self);
        }
        source.picture.refuse()?;
        let (board, goal) = match input.map(Input::into_text) {
            Some(input) => {
                let name = input.name.clone();
                let text = input.read_all(MAX_TEXT)?;
                if let Some(record) = parlour_tiles::batch::only_record(&self.reader, &text) {
                    let (board, goal) = record.context(name)?;
                    return Ok((board, self.options_for(goal)));
                }
                self.reader.start_and_goal(&text).context(name)?
            }
            None => (typed_board(&source.board, self)?, None),
        };
        let mut options = self.options(board.size())?;
        if let Some(goal) = goal {
            output::note("the file holds two boards, which are read as a start and its goal");
            options.goal = goal;
        }
        Ok((board, options))
    }
}

fn reader(rules: &Rules, goal: &str) -> Result<Reader, Error> {
    Ok(Reader::new(rules.size, goal)?.only(rules.only.clone()).worded(WORDING))
}

fn typed_board(words: &[String], request: &Request) -> Result<Board> {
    let Some(first) = words.first() else {
        bail!(
            "there is no board: give its tiles row by row, as in `puzzle 1 2 3/4 5 6/7 0 8`, or \
             use --input FILE. See `puzzle --help`"
        );
    };
    match request.reader.board(&words.join(" ")) {
        Ok(board) => Ok(board),
        Err(_) if COMMANDS.contains(&first.as_str()) => {
            bail!("put the command before its flags: `puzzle {first} ...`")
        }
        Err(_) if first.eq_ignore_ascii_case("solve") => {
            bail!("solving needs no command: leave out `{first}`, as in `puzzle 1 2/0 3`")
        }
        Err(_) if words.len() == 1 && (first == "-" || Path::new(first).is_file()) => {
            bail!("to read the board from a file, use `--input {first}`")
        }
        Err(error) => Err(error.into()),
    }
}

impl MoveSource {
    /// The text of the moves, if any were given.
    pub fn read(&self, board: &BoardSource) -> Result<Option<String>> {
        let Some(path) = &self.moves_file else { return Ok(self.moves.clone()) };
        if path == Path::new("-") && board.input.as_ref() == Some(path) {
            bail!("standard input can hold the board or the moves, not both");
        }
        Input::open(path)?.read_all(MAX_MOVES_TEXT).map(Some)
    }
}
