//! Judging the boards that a program printed.

use crate::model::fitted_goal::FittedGoal;
use crate::request::wording::Term;
use crate::text::read::BoardPath;
use crate::{Board, Check, Error, Goal, Metric, Move, Notation, Options, Solver, Verdict, Watcher};

impl Solver {
    /// Judges `path` as [`Solver::check`] judges moves. It may run from the goal to the start. If it
    /// says that there is no solution, that is judged.
    ///
    /// ```
    /// use parlour_tiles::{Options, Reader, Solver, Verdict};
    ///
    /// let path = Reader::new(None, "blank-last")?.path("1 2\n3 0\n\n1 2\n0 3", None)?;
    /// let check = Solver::without_cache().check_path(&path, &Options::default(), &())?;
    /// assert_eq!((check.status, check.reversed), (Verdict::Right, Some(true)));
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn check_path(
        &self,
        path: &BoardPath,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Check, Error> {
        self.judge_path(path, Notation::Tile, options, |start, moves| {
            self.check(start, Some(moves), Notation::Tile, options, watcher)
        })
    }

    /// Like [`Solver::check_path`], with a review as [`Solver::review`] gives one in `notation`.
    pub fn review_path(
        &self,
        path: &BoardPath,
        notation: Notation,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Check, Error> {
        self.judge_path(path, notation, options, |start, moves| {
            self.review(start, moves, notation, options, watcher)
        })
    }

    /// `judge_moves` gets the start, and the moves of a path in which each board follows.
    fn judge_path(
        &self,
        path: &BoardPath,
        notation: Notation,
        options: &Options,
        judge_moves: impl FnOnce(&Board, &str) -> Result<Check, Error>,
    ) -> Result<Check, Error> {
        let BoardPath { given, first, last, .. } = path;
        let end = last.as_ref().filter(|&last| last != first && given.as_ref() != Some(first));
        let is_from_goal = FittedGoal::new(&options.goal, first)?.is_met(first);
        let end = end.filter(|&last| is_from_goal || given.as_ref() == Some(last));
        let (start, is_reversed) = (end.unwrap_or(first), end.is_some());
        let bare = self.check(given.as_ref().unwrap_or(start), None, notation, options, &())?;
        if path.says_unsolvable {
            return Ok(judge_denial(bare));
        }
        let long_push = path.long_push.as_ref().filter(|_| options.metric == Metric::Single);
        let check = if bare.board != *start {
            let reason = Some(why_not_from(start, &bare.board));
            let illegal_board = Some(if is_reversed { path.boards } else { 1 });
            Check { status: Verdict::Wrong, legal: Some(false), illegal_board, reason, ..bare }
        } else if let Some(fault) = long_push.or(path.broken.as_ref()) {
            Check {
                status: Verdict::Wrong,
                legal: Some(false),
                illegal_move: (!is_reversed).then_some(fault.moves + 1),
                illegal_board: Some(fault.board),
                reason: Some(fault.reason.clone()),
                ..bare
            }
        } else {
            let undone = || path.moves.iter().rev().map(|step| step.opposite()).collect();
            let moves = if is_reversed { undone() } else { path.moves.clone() };
            let check = judge_moves(start, &notation.write(start, &moves, options.metric)?)?;
            let hint = other_goal(&start.after(&moves), options).unwrap_or_default();
            Check { reason: check.reason.map(|reason| reason + &hint), ..check }
        };
        Ok(Check { reversed: Some(is_reversed), note: heading_note(path), ..check })
    }
}

fn judge_denial(bare: Check) -> Check {
    if !bare.solvable {
        return Check { status: Verdict::Right, ..bare };
    }
    let reason = "the text says that there is no solution, but this board can be solved";
    Check { status: Verdict::Wrong, reason: Some(reason.into()), ..bare }
}

fn why_not_from(start: &Board, given: &Board) -> String {
    if Move::ALL.into_iter().any(|step| given.after(&[step]) == *start) {
        "the path starts one move from the board given: print that board too".into()
    } else if start.size().cells() <= 25 {
        format!("the path starts at {start}, and not at the board given")
    } else {
        "the path doesn't start at the board given".into()
    }
}

/// A hint for a path that ends at another course's goal.
fn other_goal(end: &Board, options: &Options) -> Option<String> {
    let is_met = |(_, goal): &(_, Goal)| goal.board(end.size()).as_ref() == Ok(end);
    let (name, _) = Goal::USUAL.into_iter().find(is_met)?;
    Some(format!(". The path is right with {}", options.wording.of(Term::Goal(name))))
}

fn heading_note(path: &BoardPath) -> Option<String> {
    let (length, boards) = (path.heading.filter(|&length| length != path.boards)?, path.boards);
    Some(format!(
        "the heading says length={length}, but it should count the boards, of which there are {boards}"
    ))
}
