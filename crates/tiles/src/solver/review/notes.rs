//! A review as a coach's notes, in the player's own notation.

use std::fmt;

use super::{Mistake, Review, play};
use crate::{Board, Move};

/// A longer stretch is named by its numbers alone.
const MOST_QUOTED: usize = 16;

impl fmt::Display for Review {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plan, mistakes) = self.mistakes.split_at(self.has_new_plan.into());
        let mut pushes = self.route.metric.split(&self.route.moves);
        let (mut board, mut number) = (self.route.start.clone(), 1);
        for mistake in mistakes {
            let before = pushes.by_ref().take(mistake.number.saturating_sub(number));
            before.for_each(|push| play(&mut board, push));
            number = mistake.number;
            self.write_mistake(out, &board, mistake)?;
        }
        if let [Mistake { cost, .. }] = plan {
            writeln!(out, "overall: a different plan saves {cost} more")?;
        }
        if self.unproved > 0 {
            let moves = if self.unproved == 1 { "move is" } else { "moves are" };
            writeln!(out, "the first {} {moves} too far out to judge one by one", self.unproved)?;
        }
        if self.mistakes.is_empty() {
            return out.write_str(match self.unproved {
                0 => "no mistakes: every move brought the goal nearer",
                _ => "no shorter route was found",
            });
        }
        if self.shorter.is_empty() {
            return out.write_str("shorter: no moves at all");
        }
        let length = self.route.metric.length(&self.shorter);
        write!(out, "shorter, in {length}: {}", self.written(&self.route.start, &self.shorter)?)
    }
}

impl Review {
    fn write_mistake(
        &self,
        out: &mut fmt::Formatter,
        board: &Board,
        mistake: &Mistake,
    ) -> fmt::Result {
        let Mistake { number, through, cost, .. } = *mistake;
        let (played, best) =
            (self.written(board, &mistake.played)?, self.written(board, &mistake.best)?);
        let place = match through {
            None => format!("move {number}"),
            Some(last) if mistake.played.len() > MOST_QUOTED => format!("moves {number} to {last}"),
            Some(last) => format!("moves {number} to {last} ({played})"),
        };
        let fault = match through {
            None if best.is_empty() => format!("{played} wasn't needed: the goal was met"),
            None if cost == 1 => format!("{played} got no nearer; {best} was best"),
            None => format!("{played} led away; {best} was best"),
            Some(_) if best.is_empty() => "these changed nothing".into(),
            Some(_) => format!("{best} does the same"),
        };
        writeln!(out, "{place}: {fault} ({cost} lost)")
    }

    fn written(&self, board: &Board, moves: &[Move]) -> Result<String, fmt::Error> {
        self.notation.write(board, moves, self.route.metric).map_err(|_| fmt::Error)
    }
}
