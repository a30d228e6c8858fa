//! Reference boards, and a check of solutions that shares no code with the solver.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

/// A square board whose goal has the blank last.
#[derive(Clone)]
pub struct Listed {
    pub tiles: Vec<u16>,
    /// The numbers after `#` on its line. The first is usually its fewest moves.
    pub known: Vec<u64>,
}

impl Listed {
    /// The boards of a data file, one a line.
    pub fn parse_all(text: &str) -> Result<Vec<Self>> {
        let parse = |line: &str| {
            let (tiles, known) = line.split_once('#').unwrap_or((line, ""));
            Ok(Self {
                tiles: tiles.split_whitespace().map(str::parse).collect::<Result<_, _>>()?,
                known: known.split_whitespace().map(str::parse).collect::<Result<_, _>>()?,
            })
        };
        text.lines().filter(|line| !line.starts_with('#') && !line.is_empty()).map(parse).collect()
    }

    /// The tiles on one line.
    pub fn line(&self) -> String {
        self.tiles.iter().map(u16::to_string).collect::<Vec<_>>().join(" ")
    }

    /// Plays the moves of a `puzzle` record, fails unless they reach the goal, and counts them.
    pub fn replay(&self, record: &Value) -> Result<u64> {
        let moves = record["moves"].as_str().with_context(|| format!("not solved: {record}"))?;
        let mut tiles = self.tiles.clone();
        let side = tiles.len().isqrt();
        let mut blank = tiles.iter().position(|&tile| tile == 0).context("no blank")?;
        for letter in moves.chars() {
            let source = match letter {
                'U' if blank / side + 1 < side => blank + side,
                'D' if blank >= side => blank - side,
                'L' if blank % side + 1 < side => blank + 1,
                'R' if blank % side > 0 => blank - 1,
                _ => bail!("illegal move {letter} for {}", self.line()),
            };
            tiles.swap(blank, source);
            blank = source;
        }
        let solved = (1..tiles.len()).all(|tile| usize::from(tiles[tile - 1]) == tile);
        ensure!(solved, "the moves don't solve {}", self.line());
        Ok(moves.len() as u64)
    }
}

/// Writes boards to a temporary file, one a line.
pub fn write_boards(boards: &[Listed]) -> Result<tempfile::NamedTempFile> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, boards.iter().map(|board| board.line() + "\n").collect::<String>())?;
    Ok(file)
}
