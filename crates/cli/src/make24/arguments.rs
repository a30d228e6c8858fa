//! The command line.

use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use parlour_numbers::{Algorithm, Deck, Difficulty, Extras, Number, Ops, Options, Rules, Targets};
use serde::Serialize;

use crate::common::choice::choice;
use crate::common::{Limits, batch, output};

/// Solves the 24 game, Countdown and Krypto exactly. With no numbers, it asks for four.
#[derive(Parser)]
#[command(name = "make24", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  make24 3 3 8 8
  make24 A 5 Q K --all --rate
  make24 25 50 75 100 3 6 --rules countdown --target 952 --steps
  make24 4 4 4 4 --allow all --targets 1-100
  make24 1 2 3 4 5 6 7 8 9 --in-order --allow join --target 100
  make24 check 1 2 3 4 --answer '(1+2+3)*4'
  make24 batch hands.csv --format csv
  make24 worksheet --difficulty easy --output sheet.html

Exit codes: 0 solved or right, 1 no solution or wrong, 2 bad input, 3 stopped by a limit")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: Solve,
}

impl Arguments {
    /// clap takes `-3` for a number but `-1/2` for flags, so that gets a typographic minus.
    pub fn read() -> Self {
        let mut is_answer = false;
        Self::parse_from(std::env::args_os().map(|argument| {
            let number =
                argument.to_str().filter(|text| !is_answer && text.parse::<Number>().is_ok());
            let size = number
                .and_then(|text| text.strip_prefix('-'))
                .filter(|size| size.starts_with('.') || size.contains('/'));
            is_answer = argument == "--answer" || argument == "--step";
            size.map(|size| OsString::from(format!("−{size}"))).unwrap_or(argument)
        }))
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Check an answer, and say what is wrong with it
    #[command(after_help = "Examples:
  make24 check 1 2 3 4 --answer '(1+2+3)×4 = 24'
  make24 check 1 4 6 8 --answer '8-4=4, 4x6=24, 24x1=24'
  make24 check 3 3 8 8 --step '8+3=11'
  make24 check 25 50 3 6 --rules countdown --target 303 --answer '50*6+3'")]
    Check(Check),
    /// Solve each hand of a file, or check each record's answer
    #[command(after_help = r#"The file may hold:
  lines        3 3 8 8    or    25 50 75 100 3 6 = 952
  CSV          with the columns numbers (or nums), and optionally target and answer
  JSON         {"numbers": [3, 3, 8, 8], "target": 24, "answer": "8/(3-8/3)"}, as lines or a list

Examples:
  make24 deal --count 100 | make24 batch - --rate
  make24 batch answers.csv --format excel > marked.csv
  make24 batch tasks.jsonl --column numbers=input,target=output --numbers-as-text"#)]
    Batch(Batch),
    /// Deal solvable hands, without repeats
    #[command(after_help = "Examples:
  make24 deal --count 10 --difficulty hard --max 13
  make24 deal --rules countdown --seed 7
  make24 deal --rules countdown-task --cards 3-4 --max 99 --targets 10-100 --count 1000 --format json")]
    Deal(Deal),
    /// Make a page of puzzles to print, with an answer key
    #[command(after_help = "Examples:
  make24 worksheet --difficulty easy --no-fractions --output sheet.html
  make24 worksheet --hands hands.txt --title 'Year 5, Friday' --output sheet.html
  make24 worksheet 4 4 4 4 --allow all --targets 1-100 --output fours.html")]
    Worksheet(Worksheet),
    /// Mark a class's answers to a worksheet
    #[command(after_help = "The file has a row for each pupil and a column for each question:
  Name,1,2,3
  Ann,(1+2+3)*4,No solution,8/(3-8/3)

Example, for sheet 4821:
  make24 deal --seed 4821 --count 12 > hands.txt
  make24 mark answers.csv --hands hands.txt --format csv > marks.csv")]
    Mark(Mark),
    /// Solve every hand of a deck
    #[command(after_help = "Examples:
  make24 census --max 13
  make24 census --rules countdown --format csv")]
    Census(Census),
    /// Print a script that completes arguments in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Args)]
pub struct Json {
    /// Write every card, target and value as a JSON string, so that each field has one type
    #[arg(long)]
    pub numbers_as_text: bool,
}

impl Json {
    pub fn write(&self, out: impl Write, record: &impl Serialize) -> io::Result<()> {
        output::write_json(out, record, self.numbers_as_text)
    }

    pub fn print(&self, record: &impl Serialize) -> anyhow::Result<()> {
        output::print(|out| self.write(out, record))
    }
}

#[derive(Args)]
pub struct Solve {
    /// The hand: numbers such as 7, -3, 1/2 or 0.5, or the cards A, J, Q and K
    #[arg(value_name = "NUMBER", allow_negative_numbers = true)]
    pub numbers: Vec<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub json: Json,
    #[command(flatten)]
    pub solver: Solver,
}

#[derive(Args)]
pub struct Check {
    /// The hand
    #[arg(value_name = "NUMBER", required = true, allow_negative_numbers = true)]
    pub numbers: Vec<String>,
    /// The answer to check, in quotes: an expression, its working, or "No solution"
    #[arg(long, allow_hyphen_values = true, required_unless_present = "step")]
    pub answer: Option<OsString>,
    /// Instead, the steps so far: are they legal, and do they leave a solution?
    #[arg(long, value_name = "WORKING", allow_hyphen_values = true, conflicts_with = "answer")]
    pub step: Option<OsString>,
    /// How to print the verdict
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub json: Json,
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    _threads: OneThread,
}

#[derive(Args)]
pub struct Batch {
    /// The file of hands, or - for standard input
    pub file: PathBuf,
    /// How to write the records
    #[arg(long, value_enum, default_value_t)]
    pub format: batch::Format,
    /// The columns to read, by name or number, as in `input`, `2-5` or `numbers=2,target=3,answer=4`
    #[arg(long, value_name = "FIELD=NAME")]
    pub column: Vec<String>,
    #[command(flatten)]
    pub json: Json,
    #[command(flatten)]
    pub solver: Solver,
}

#[derive(Args)]
pub struct Deal {
    /// How many hands
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: usize,
    /// How to print the hands
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub json: Json,
    #[command(flatten)]
    pub dealer: Dealer,
}

#[derive(Args)]
pub struct Worksheet {
    /// With --targets, the cards of a challenge such as four fours: to make every target
    #[arg(value_name = "NUMBER", allow_negative_numbers = true, requires = "targets")]
    #[arg(conflicts_with_all = ["count", "seed", "difficulty", "sizes", "max", "hands"])]
    pub numbers: Vec<String>,
    /// How many puzzles; 12 fill a page
    #[arg(long, value_name = "N", default_value_t = 12)]
    pub count: usize,
    /// The page to write [default: standard output]
    #[arg(long, short, value_name = "FILE.html")]
    pub output: Option<PathBuf>,
    /// Print the hands of this file, which may be any that batch reads, and deal none
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["count", "seed", "difficulty", "sizes", "max"])]
    pub hands: Option<PathBuf>,
    /// The heading [default: the game's name]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    #[command(flatten)]
    pub dealer: Dealer,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum MarkFormat {
    /// Each pupil's total, and what is wrong with each wrong answer
    #[default]
    Text,
    /// A row for each pupil, which Excel opens with its accents
    #[value(alias = "excel")]
    Csv,
    /// A record for each pupil
    Json,
}

#[derive(Args)]
pub struct Mark {
    /// The answers as CSV, or - for standard input
    pub file: PathBuf,
    /// The sheet's hands, in order, in any form that batch reads
    #[arg(long, value_name = "FILE")]
    pub hands: PathBuf,
    /// How to print the marks
    #[arg(long, value_enum, default_value_t)]
    pub format: MarkFormat,
    #[command(flatten)]
    pub json: Json,
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    _threads: OneThread,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum CensusFormat {
    /// A summary
    #[default]
    Text,
    /// The summary as one record
    Json,
    /// A row for each hand, with how many targets it makes
    Csv,
}

#[derive(Args)]
pub struct Census {
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    pub format: CensusFormat,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parlour_base::limits::parse_threads)]
    pub threads: Option<usize>,
    #[command(flatten)]
    pub cards: Cards,
}

/// Lets a script pass `--threads` to every command, even those too quick to need a second.
#[derive(Args)]
struct OneThread {
    #[arg(long, hide = true)]
    threads: Option<usize>,
}

#[derive(Args)]
pub struct Game {
    /// The number to make [default: 24 under the 24 rules]
    #[arg(long, value_name = "T", allow_negative_numbers = true, help_heading = "Rules")]
    target: Option<Number>,
    /// 24 uses every number and allows fractions; countdown uses any of them, with whole values
    /// above zero; krypto uses every number, with whole values from zero up
    #[arg(long, default_value = "24", help_heading = "Rules")]
    #[arg(value_parser = choice::<Rules>(), ignore_case = true)]
    rules: Rules,
    /// The operators allowed
    #[arg(long, default_value_t, allow_hyphen_values = true, help_heading = "Rules")]
    ops: Ops,
    /// Allow only whole values along the way
    #[arg(long, help_heading = "Rules")]
    no_fractions: bool,
    /// More than + - * /, with commas between: power (2^3), factorial (4!), root (sqrt(4)),
    /// join (44), point (.4), minus (-4), or all
    #[arg(long, value_name = "EXTRAS", help_heading = "Rules")]
    allow: Vec<Extras>,
    /// Keep the numbers in the order given
    #[arg(long, help_heading = "Rules")]
    in_order: bool,
}

impl Game {
    fn deck(&self) -> Deck {
        let mut deck = Deck::default();
        deck.target = self.target.clone();
        deck.rules = self.rules;
        deck.ops = self.ops;
        deck.no_fractions = self.no_fractions;
        deck.allow = self.allow.iter().copied().collect();
        deck.in_order = self.in_order;
        deck
    }

    pub fn options(&self) -> Options {
        self.deck().options()
    }
}

#[derive(Args)]
pub struct Solver {
    /// List the distinct solutions, most elegant first
    #[arg(long)]
    all: bool,
    /// Show the working, with the numbers left after each step
    #[arg(long)]
    steps: bool,
    /// Estimate the difficulty
    #[arg(long)]
    rate: bool,
    /// Make each whole number from A to B, in one search
    #[arg(long, value_name = "A-B", allow_hyphen_values = true, conflicts_with = "target")]
    pub targets: Option<Targets>,
    /// enumerate tries every order, operator and bracketing, and gives the same answers as auto
    #[arg(long, default_value = "auto", value_parser = choice::<Algorithm>())]
    algorithm: Algorithm,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    pub limits: Limits,
}

impl Solver {
    pub fn options(&self) -> Options {
        let mut options = self.game.options();
        options.all = self.all;
        options.steps = self.steps;
        options.rate = self.rate;
        options.algorithm = self.algorithm;
        options.time_limit = self.limits.time_limit;
        options.memory_limit = self.limits.memory_limit;
        options
    }
}

#[derive(Args)]
pub struct Cards {
    /// The highest card; Countdown's cards are fixed [default: 10]
    #[arg(long, value_name = "N")]
    max: Option<u32>,
    #[command(flatten)]
    game: Game,
}

impl Cards {
    pub fn deck(&self) -> Deck {
        let mut deck = self.game.deck();
        deck.max = self.max.unwrap_or(deck.max);
        if self.max.is_some() && deck.rules == Rules::Countdown {
            output::note(
                "--max is ignored, since Countdown's cards are fixed: for any cards up to it, use \
                 --rules countdown-task",
            );
        }
        deck
    }
}

#[derive(Args)]
pub struct Dealer {
    /// The same seed gives the same hands [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Only hands of this difficulty
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = choice::<Difficulty>())]
    pub difficulty: Option<Difficulty>,
    /// The cards in a hand, up to 8, or a range such as 3-4 [default: the game's]
    #[arg(long = "cards", value_name = "N", value_parser = hand_sizes)]
    pub sizes: Option<RangeInclusive<usize>>,
    /// Draw each hand's target from this range; a worksheet's own hands have to make them all
    #[arg(long, value_name = "A-B", allow_hyphen_values = true, conflicts_with = "target")]
    pub targets: Option<Targets>,
    #[command(flatten)]
    pub cards: Cards,
    #[command(flatten)]
    _threads: OneThread,
}

fn hand_sizes(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let sizes = least.parse().ok().zip(most.parse().ok()).map(|(least, most)| least..=most);
    sizes.ok_or("write a number such as 4, or a range such as 3-4")
}
