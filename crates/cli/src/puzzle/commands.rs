//! The commands of `puzzle`.

use clap::{Parser, Subcommand};

use super::{batch, check, compare, explain, render, scramble, solve, tables};

const EXAMPLES: &str = "\
Examples:
  puzzle 2 3 0 4 1 6 7 8 5 9 10 12 13 14 11 15    every board of a shortest solution
  puzzle 1 2 3/4 5 6/7 0 8 --format moves         just the moves: L
  puzzle 1 8 7/4 3 2/6 5 0 --goal snail           another goal
  puzzle 8 6 7/2 5 4/3 0 1 --only row             just the first row
  puzzle R G/0 R --goal 'R R/G 0'                 labels and alike tiles; ? is anything
  puzzle $(puzzle scramble --size 6x6) --fast     a short solution for a big board
  puzzle explain 4 1 3/7 2 6/0 5 8                how A* goes about it
  puzzle --input screenshot.png                   read the board from a picture
  puzzle batch boards.txt --format csv            a board a line, on every core

Exit codes: 0 solved, 1 no solution, 2 bad input, 3 stopped by a limit or Ctrl-C";

/// Solves sliding-tile puzzles of any size: with the fewest moves where that can be proved, and
/// with few elsewhere.
#[derive(Parser)]
#[command(name = "puzzle", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
#[group(skip)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: solve::Arguments,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve a file of boards: lines, CSV or JSON Lines
    Batch(batch::Arguments),
    /// Make random solvable boards
    Scramble(scramble::Arguments),
    /// Say whether a board is solvable, and whether given moves or a path solve it
    Check(check::Arguments),
    /// Show each heuristic's working, and the first steps of A*
    Explain(explain::Arguments),
    /// Run the algorithms and heuristics side by side
    Compare(compare::Arguments),
    /// Draw a solution as an SVG or an animated GIF
    Render(render::Arguments),
    /// Manage the cached pattern tables
    Tables(tables::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(puzzle completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::Arguments;
    use crate::puzzle::request::COMMANDS;

    #[test]
    fn every_command_is_recognised_in_the_place_of_a_board() {
        let program = Arguments::command();
        let names: Vec<_> = program.get_subcommands().map(clap::Command::get_name).collect();
        assert_eq!(names, COMMANDS);
    }
}
