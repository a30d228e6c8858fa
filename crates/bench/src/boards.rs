//! Reference and seeded boards, and a check of solutions that shares no code with the solver.

use std::cell::OnceCell;

use anyhow::{Context, Result, ensure};
use parlour_tiles::{Board, Goal, Scrambler, Size};
use serde_json::Value;

/// A square board whose goal has the blank last.
#[derive(Clone)]
pub struct Listed {
    pub tiles: Vec<u16>,
    /// Its fewest single-tile and multi-tile moves: as listed, or else as first answered.
    pub known: [OnceCell<u64>; 2],
}

/// A set of boards, with its name for the report.
#[derive(Clone)]
pub struct Boards {
    pub name: String,
    pub all: Vec<Listed>,
}

impl Boards {
    /// A board a line, with any known lengths after `#`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let lines = text.lines().filter(|line| !line.starts_with('#') && !line.is_empty());
        let all = lines.map(Listed::parse).collect::<Result<Vec<_>>>()?;
        ensure!(!all.is_empty(), "{name} has no boards");
        Ok(Self { name: name.into(), all })
    }

    /// Every solvable board is as likely as any other.
    pub fn random(side: usize, count: usize) -> Self {
        let all = Listed::random(side).take(count).collect();
        Self { name: format!("random {side}x{side}"), all }
    }

    /// Random walks from the goal.
    pub fn walked(side: usize, steps: usize, count: usize) -> Self {
        let mut scrambler = scrambler(side);
        let walk = |_| Listed::new(&scrambler.walk(steps).expect("the suites' walks are short"));
        let name = format!("{side}x{side} scrambled by {steps} steps");
        Self { name, all: (0..count).map(walk).collect() }
    }

    pub fn first(mut self, count: usize) -> Self {
        self.all.truncate(count);
        self
    }
}

impl std::fmt::Display for Boards {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let plural = if self.all.len() == 1 { "" } else { "s" };
        write!(formatter, "{} ({} board{plural})", self.name, self.all.len())
    }
}

impl Listed {
    pub fn parse(line: &str) -> Result<Self> {
        let (tiles, lengths) = line.split_once('#').unwrap_or((line, ""));
        let tiles = tiles.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let mut board = Self { tiles, known: Default::default() };
        for (known, length) in board.known.iter_mut().zip(lengths.split_whitespace()) {
            *known = length.parse::<u64>()?.into();
        }
        Ok(board)
    }

    fn new(board: &Board) -> Self {
        Self { tiles: board.tiles().to_vec(), known: Default::default() }
    }

    /// The same endless run of solvable boards each time.
    pub fn random(side: usize) -> impl Iterator<Item = Self> {
        let mut scrambler = scrambler(side);
        std::iter::repeat_with(move || Self::new(&scrambler.uniform()))
    }

    /// The tiles on one line.
    pub fn line(&self) -> String {
        self.tiles.iter().map(u16::to_string).collect::<Vec<_>>().join(" ")
    }

    /// The board after the move `letter`, if that is legal.
    pub fn after(&self, letter: char) -> Option<Self> {
        let mut tiles = self.tiles.clone();
        let blank = tiles.iter().position(|&tile| tile == 0)?;
        tiles.swap(blank, source(self.tiles.len().isqrt(), blank, letter)?);
        Some(Self { tiles, known: Default::default() })
    }

    /// Fails unless `record` has a proved solution that replays, and is as long as any before it.
    pub fn confirm_shortest(&self, record: &Value, is_multi: bool) -> Result<()> {
        let length = self.length(record, is_multi)?;
        ensure!(record["optimal"] == true && record["length"] == length, "not proved shortest");
        let known = *self.known[usize::from(is_multi)].get_or_init(|| length);
        ensure!(length == known, "{} takes {known} moves by another account", self.line());
        Ok(())
    }

    /// Replays `record`, and counts its single-tile or multi-tile moves.
    pub fn length(&self, record: &Value, is_multi: bool) -> Result<u64> {
        let slides = self.replay(record)?;
        let letters = record["moves"].as_str().unwrap_or_default().as_bytes();
        Ok(if is_multi { letters.chunk_by(u8::eq).count() as u64 } else { slides })
    }

    /// Plays the moves of a `puzzle` record, fails unless they reach the goal, and counts them.
    pub fn replay(&self, record: &Value) -> Result<u64> {
        let moves = record["moves"].as_str().with_context(|| format!("not solved: {record}"))?;
        let mut tiles = self.tiles.clone();
        let side = tiles.len().isqrt();
        let mut blank = tiles.iter().position(|&tile| tile == 0).context("no blank")?;
        for letter in moves.chars() {
            let source = source(side, blank, letter).context("a move is illegal")?;
            tiles.swap(blank, source);
            blank = source;
        }
        let solved = (1..tiles.len()).all(|tile| usize::from(tiles[tile - 1]) == tile);
        ensure!(solved, "the moves don't solve {}", self.line());
        Ok(moves.len() as u64)
    }
}

/// The cell of the tile that moves into `blank` in the direction `letter`.
pub fn source(side: usize, blank: usize, letter: char) -> Option<usize> {
    match letter {
        'U' if blank / side + 1 < side => Some(blank + side),
        'D' if blank >= side => Some(blank - side),
        'L' if blank % side + 1 < side => Some(blank + 1),
        'R' if !blank.is_multiple_of(side) => Some(blank - 1),
        _ => None,
    }
}

/// A seed gives the same boards in every release, so every run gets the same work.
fn scrambler(side: usize) -> Scrambler {
    let size = Size::new(side, side).expect("the suites' sizes are allowed");
    Scrambler::new(size, &Goal::BlankLast, 1).expect("the goal fits any size")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_answer_must_replay_be_proved_and_agree_with_the_others() {
        let board = Listed::parse("1 2 0 3").unwrap();
        let confirm = |moves: &str, optimal: bool| {
            let record = json!({"moves": moves, "length": moves.len(), "optimal": optimal});
            board.confirm_shortest(&record, false).is_ok()
        };
        assert!(!confirm("R", true) && !confirm("D", true) && !confirm("L", false));
        assert!(confirm("L", true));
        assert!(!confirm("LRL", true));
    }
}
