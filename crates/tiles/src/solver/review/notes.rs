//! A review as a coach's notes, in the player's own notation.

use std::fmt;

use super::{Mistake, Review, play};
use crate::{Board, Move};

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
        match through {
            None if best.is_empty() => {
                write!(out, "move {number}: {played} wasn't needed: the goal was met")
            }
            None if cost == 1 => {
                write!(out, "move {number}: {played} got no nearer; {best} was best")
            }
            None => write!(out, "move {number}: {played} led away; {best} was best"),
            Some(last) if best.is_empty() => {
                write!(out, "moves {number} to {last}: {played} changed nothing")
            }
            Some(last) => {
                write!(out, "moves {number} to {last}: for {played}, {best} does the same")
            }
        }?;
        writeln!(out, " ({cost} lost)")
    }

    fn written(&self, board: &Board, moves: &[Move]) -> Result<String, fmt::Error> {
        self.notation.write(board, moves, self.route.metric).map_err(|_| fmt::Error)
    }
}
