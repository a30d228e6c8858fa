//! Goals of alike tiles, and goals that are a part of the board, each proved from an empty cache.

use std::cell::OnceCell;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::bench::Bench;
use crate::boards::{Boards, Listed, source};
use crate::programs::{Programs, Run};
use crate::sample::{Sample, median};

/// What a goal makes of each tile from 1 up: its label, or `None` if it may end anywhere.
type Labelling = fn(usize) -> Option<usize>;

/// The work, the board's side, `--only` if that is how to ask, and the labels.
const ROWS: [(&str, usize, Option<&str>, Labelling); 5] = [
    ("`--only row`", 4, Some("row"), |tile| (tile <= 4).then_some(tile)),
    ("`--only fringe`", 4, Some("fringe"), |tile| (tile <= 4 || tile % 4 == 1).then_some(tile)),
    ("four alike tiles", 4, None, |tile| {
        Some(if [2, 7, 9, 15].contains(&tile) { 2 } else { tile })
    }),
    ("each row a colour", 4, None, |tile| Some(tile.div_ceil(4))),
    ("`--only row`", 5, Some("row"), |tile| (tile <= 5).then_some(tile)),
];

pub fn run(bench: &Bench) -> Result<()> {
    for (work, side, only, labelling) in ROWS {
        let boards = Boards::random(side, bench.short_or_long(9, 41)).first(bench.first());
        let goal = Goal { side, only, labelling };
        bench.measure(&format!("{boards}, {work}, empty cache, two threads"), |build| {
            let seconds = boards.all.iter().map(|board| goal.prove(build, board));
            let seconds = seconds.collect::<Result<Vec<f64>>>()?;
            let (slowest, median) = (seconds.iter().copied().fold(0.0, f64::max), median(seconds));
            Ok(Sample::time(median, format!("median {median:.3} s, slowest {slowest:.3} s")))
        })?;
    }
    Ok(())
}

struct Goal {
    side: usize,
    only: Option<&'static str>,
    labelling: Labelling,
}

impl Goal {
    /// The seconds of the whole process.
    fn prove(&self, build: &Programs, board: &Listed) -> Result<f64> {
        let label =
            |tile: usize| if tile == 0 { 0 } else { (self.labelling)(tile).unwrap_or(tile) };
        let spell = |tiles: &mut dyn Iterator<Item = usize>| {
            tiles.map(|tile| label(tile).to_string()).collect::<Vec<_>>().join(" ")
        };
        let mut command = build.command("puzzle --format json --threads 2");
        command.arg(spell(&mut board.tiles.iter().map(|&tile| tile.into())));
        match self.only {
            Some(only) => command.args(["--only", only]),
            None => command.arg("--goal").arg(spell(&mut (1..board.tiles.len()).chain([0]))),
        };
        build.empty_cache()?;
        let run = Run::successful(&mut command)?;
        self.confirm(board, &run.record()?, &board.known[0])
            .with_context(|| format!("{command:?}"))?;
        Ok(run.seconds)
    }

    /// Fails unless `record` has a proved solution that replays, and is as long as any before it.
    fn confirm(&self, board: &Listed, record: &Value, known: &OnceCell<u64>) -> Result<()> {
        let moves = record["moves"].as_str().context("not solved")?;
        let mut tiles = board.tiles.clone();
        let mut blank = tiles.iter().position(|&tile| tile == 0).context("no blank")?;
        for letter in moves.chars() {
            let source = source(self.side, blank, letter).context("a move is illegal")?;
            tiles.swap(blank, source);
            blank = source;
        }
        let is_met = |home: usize| {
            let held = Some(usize::from(tiles[home - 1])).filter(|&tile| tile != 0);
            (self.labelling)(home).is_none_or(|label| held.and_then(self.labelling) == Some(label))
        };
        ensure!((1..tiles.len()).all(is_met), "the moves don't meet the goal");
        let length = moves.len() as u64;
        ensure!(record["optimal"] == true && record["length"] == length, "not proved shortest");
        ensure!(*known.get_or_init(|| length) == length, "another run gave another length");
        Ok(())
    }
}
