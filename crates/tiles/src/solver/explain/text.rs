//! An explanation in words.

use std::fmt::{self, Display, Formatter};

use super::{Ending, Explanation};
use crate::model::trace::{Cost, Known, Step, Successor};
use crate::search::textbook::heuristic::{Share, Working};
use crate::solver::compare::method_name;
use crate::text::notation::letters;
use crate::{Algorithm, Board, Heuristic, Move};

/// A larger board doesn't fit on a line beside its numbers.
const MAX_SHOWN_CELLS: usize = 25;
/// The most tiles or pairs in one list.
const MAX_LISTED: usize = 24;
/// A longer solution is left out, so that the steps alone decide the length of the text.
const MAX_SLIDES: usize = 200;

impl Display for Explanation {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for &(heuristic, value) in &self.estimates {
            writeln!(out, "{heuristic} = {value}")?;
            self.working.iter().try_for_each(|working| write_working(out, heuristic, working))?;
        }
        if !self.steps.is_empty() {
            writeln!(out, "\n{} takes the open node with {}.", self.method(), self.rule())?;
        }
        for (number, step) in (1..).zip(&self.steps) {
            write_step(out, number, step)?;
        }
        match self.expanded - self.steps.len() as u64 {
            0 => writeln!(out),
            1 => writeln!(out, "\n... and 1 more step"),
            more => writeln!(out, "\n... and {more} more steps"),
        }?;
        write!(out, "{}", self.summary())?;
        match &self.moves {
            Some(moves) if (1..=MAX_SLIDES).contains(&moves.len()) => {
                write!(out, "\nSolution: {}", letters(moves))
            }
            _ => Ok(()),
        }
    }
}

impl Explanation {
    pub(super) fn method(&self) -> String {
        method_name(self.algorithm, self.heuristic, self.weight)
    }

    fn rule(&self) -> String {
        match (self.algorithm, self.weight) {
            (Algorithm::Bfs, _) => "the least f = g, then the oldest".into(),
            (Algorithm::Greedy, _) => "the least f = h, then the newest".into(),
            (_, None) => "the least f = g + h, then the least h, then the newest".into(),
            (_, Some(weight)) => {
                format!("the least f = g + {weight} h, then the least h, then the newest")
            }
        }
    }

    /// How the whole search went.
    pub(super) fn summary(&self) -> String {
        let counts = format!("{} expanded, {} generated", self.expanded, self.nodes);
        let moves = |count| format!("{count} move{}", if count == 1 { "" } else { "s" });
        match (self.length, self.status) {
            (Some(length), _) if self.optimal => format!("{}, optimal: {counts}", moves(length)),
            (Some(length), _) => format!("{}, not proved shortest: {counts}", moves(length)),
            (None, Ending::Unsolvable) => "no solution".into(),
            (None, _) => {
                format!("At least {}: stopped at {counts}", moves(self.lower_bound.unwrap_or(0)))
            }
        }
    }
}

fn write_working(out: &mut Formatter, heuristic: Heuristic, working: &Working) -> fmt::Result {
    match heuristic {
        Heuristic::Misplaced if !working.misplaced.is_empty() => {
            writeln!(out, "  out of place: {}", list(&working.misplaced, " "))?;
        }
        Heuristic::Manhattan => {
            let Some(shares) = working.manhattan.as_ref().filter(|it| !it.is_empty()) else {
                return Ok(());
            };
            let (mut tiles, mut distances) = (String::new(), String::new());
            for share in shares {
                let (tile, distance) = (share.tiles[0].to_string(), share.distance.to_string());
                let width = tile.chars().count().max(distance.len()) + 1;
                tiles += &format!("{tile:>width$}");
                distances += &format!("{distance:>width$}");
            }
            writeln!(out, "  tile:    {tiles}\n  distance:{distances}")?;
        }
        Heuristic::LinearConflict => {
            let Some(conflicts) = &working.linear_conflict else { return Ok(()) };
            let remark = if conflicts.is_empty() { ", since no tiles conflict" } else { ", and" };
            writeln!(out, "  manhattan{remark}")?;
            for conflict in conflicts {
                let pairs: Vec<_> =
                    conflict.pairs.iter().map(|[a, b]| format!("{a} before {b}")).collect();
                let (line, number, leavers) = (conflict.line, conflict.number, conflict.leavers);
                let (moves, pairs) = (2 * leavers, list(&pairs, ", "));
                let tiles = if leavers == 1 { "tile" } else { "tiles" };
                writeln!(
                    out,
                    "  {moves} for {line} {number}, which {leavers} {tiles} must leave: {pairs}"
                )?;
            }
        }
        Heuristic::Patterns => {
            for (place, shares) in working.patterns.iter().flatten().enumerate() {
                let part =
                    |it: &Share| format!("{} for tiles {}", it.distance, list(&it.tiles, " "));
                let parts: Vec<_> = shares.iter().map(part).collect();
                let sum: usize = shares.iter().map(|share| share.distance).sum();
                let lead = if place == 0 { "" } else { "or, if larger, " };
                writeln!(out, "  {lead}{sum}: {}", parts.join(", and "))?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn list(items: &[impl Display], separator: &str) -> String {
    let shown: Vec<_> = items.iter().take(MAX_LISTED).map(ToString::to_string).collect();
    match items.len() - shown.len() {
        0 => shown.join(separator),
        more => format!("{} and {more} more", shown.join(separator)),
    }
}

fn write_step(out: &mut Formatter, number: usize, step: &Step) -> fmt::Result {
    let Step { node, open, closed, .. } = step;
    let generated = step.generated();
    let width = generated.iter().map(|it| push(&it.slides).len()).fold(1, usize::max);
    writeln!(out, "\nStep {number} takes node {node}")?;
    writeln!(out, "  {:width$}  {}", "", state(Some(&step.board), step.cost))?;
    for successor in generated {
        let (push, state) =
            (push(&successor.slides), state(successor.board.as_ref(), successor.cost));
        writeln!(out, "  {push:width$}  {state}  {}", fate(successor))?;
    }
    writeln!(out, "  {open} open, {closed} closed")
}

fn push(slides: &[Move]) -> String {
    match slides {
        [only] => only.to_string(),
        _ => format!("{}{}", slides[0], slides.len()),
    }
}

fn state(board: Option<&Board>, Cost { g, h, f }: Cost) -> String {
    match board.filter(|board| board.size().cells() <= MAX_SHOWN_CELLS) {
        Some(board) => format!("{board}  g={g} h={h} f={f}"),
        None => format!("g={g} h={h} f={f}"),
    }
}

fn fate(successor: &Successor) -> String {
    let twin = |Known { node, g, closed }| {
        format!("{} node {node}, with g={g}", if closed { "closed" } else { "open" })
    };
    match (successor.node, successor.known.map(twin)) {
        (Some(node), None) => format!("opened as node {node}"),
        (Some(node), Some(twin)) => format!("opened as node {node} in place of {twin}"),
        (None, twin) => format!("dropped: it is {}", twin.unwrap_or_default()),
    }
}
