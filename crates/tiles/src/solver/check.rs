//! Judging a board, and a player's moves on it.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::notes::why_unsolvable;
use super::question::{Question, conclude, in_turn};
use super::review::{self, Review};
use crate::model::fitted_goal::FittedGoal;
use crate::request::wording::Term;
use crate::search::shortest::prove;
use crate::search::textbook::heuristic;
use crate::search::{Focus, Task};
use crate::text::notation::Played;
use crate::{Board, Effort, Error, Move, Notation, Options, Solver, Watcher};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
/// No search proves a bound this high, so none is started.
const HOPELESS_BOUND: usize = 1000;

/// The outcome of a check. In JSON it is `solvable`, `unsolvable`, `right` or `wrong`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// No moves were given, and the board can reach its goal.
    Solvable,
    /// No moves were given, and it can't.
    Unsolvable,
    /// The moves are legal and end at the goal, or a path rightly says that there are none.
    Right,
    /// A move is illegal, or the moves end elsewhere.
    Wrong,
}

/// What a check found. It prints as a sentence or two and any review, and serializes as the JSON
/// record of `puzzle check`, without the fields that are `None`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The board that was asked about.
    #[serde(flatten, serialize_with = "board_fields")]
    pub board: Board,
    /// The outcome.
    pub status: Verdict,
    /// Whether any moves can solve the board.
    pub solvable: bool,
    /// Whether every move is legal, if moves were given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<bool>,
    /// The first illegal move, counting single-tile moves from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub illegal_move: Option<usize>,
    /// The first board of a path that doesn't follow, counting from 1 as they were listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub illegal_board: Option<usize>,
    /// Whether a path was listed from the goal to the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reversed: Option<bool>,
    /// The length of the moves in the chosen metric, if they are legal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// Whether right moves are a shortest solution, if that was proved either way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    /// How much longer right moves are than a shortest solution, if that was proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excess: Option<usize>,
    /// No solution is shorter than this. It comes with right moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    /// Why the moves are wrong, or the board unsolvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What else is amiss with a path's text, though it doesn't make the path wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Where right moves lost, from [`Solver::review`].
    #[serde(flatten)]
    pub review: Option<Review>,
}

fn board_fields<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields<Tiles> {
        board: Tiles,
        width: usize,
        height: usize,
    }
    let (width, height) = (board.size().width(), board.size().height());
    Fields { board: board.record(), width, height }.serialize(serializer)
}

impl Solver {
    /// Says whether `board` is solvable and, given `moves`, whether they solve it.
    ///
    /// Right moves are measured against a shortest solution, if one is found within the time limit
    /// in `options`, or else in 2 seconds. Fails if the moves can't be read or the options misfit.
    ///
    /// ```
    /// use parlour_tiles::{Notation, Options, Solver, Verdict};
    ///
    /// let (board, options) = ("1 2 3/4 5 6/7 0 8".parse()?, Options::default());
    /// let check = Solver::without_cache().check(&board, Some("RLL"), Notation::Tile, &options, &())?;
    /// assert_eq!((check.status, check.excess), (Verdict::Right, Some(2)));
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn check(
        &self,
        board: &Board,
        moves: Option<&str>,
        notation: Notation,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Check, Error> {
        let (check, right) = judge(board, moves, notation, options)?;
        let Some((goal, moves)) = right else { return Ok(check) };
        let (bound, is_exact) = self.bound(board, &goal, &moves, options, watcher)?;
        Ok(check.measured(bound, is_exact))
    }

    /// Like [`Solver::check`], and right moves also get a [`Check::review`].
    ///
    /// Unless `options` set a time limit, it takes a minute at most where it expects to prove every
    /// distance, as up to 16 cells, and 5 seconds elsewhere. Fails for more than 100,000
    /// single-tile moves.
    ///
    /// ```
    /// use parlour_tiles::{Move, Notation, Options, Solver};
    ///
    /// let (board, options) = ("1 2 3/4 5 6/7 0 8".parse()?, Options::default());
    /// let check = Solver::without_cache().review(&board, "RLL", Notation::Tile, &options, &())?;
    /// let mistake = &check.review.unwrap().mistakes[0];
    /// assert_eq!((mistake.number, &mistake.best[..], mistake.cost), (1, &[Move::Left][..], 2));
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn review(
        &self,
        board: &Board,
        moves: &str,
        notation: Notation,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Check, Error> {
        let (check, right) = judge(board, Some(moves), notation, options)?;
        let Some((goal, moves)) = right else { return Ok(check) };
        let time_limit = options.time_limit.or(Some(review::default_time(&goal)));
        let options =
            &Options { effort: Effort::Auto, time_limit, checkpoint: None, ..options.clone() };
        super::validate::check(board.size(), options)?;
        super::validate::check_goal(&goal, options)?;
        let (store, budget) = (&self.store, &self.store.budget(options, watcher));
        let task = Task {
            start: board,
            goal: &goal,
            best: None,
            focus: Focus::WHOLE,
            options,
            budget,
            store,
        };
        let (review, bound) = review::review(task, &moves, notation)?;
        let is_exact = options.metric.length(&review.shorter) == bound;
        Ok(Check { review: Some(review), ..check.measured(bound, is_exact) })
    }

    /// A lower bound for a board that `moves` solve, and whether some solution meets it.
    fn bound(
        &self,
        board: &Board,
        goal: &FittedGoal,
        moves: &[Move],
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<(usize, bool), Error> {
        let length = options.metric.length(moves);
        let estimate = heuristic::lower_bound(board, goal, options.metric);
        if estimate == length || estimate >= HOPELESS_BOUND {
            return Ok((estimate, estimate == length));
        }
        let time_limit = options.time_limit.or(Some(DEFAULT_TIME_LIMIT));
        let options = Options { effort: Effort::Optimal, time_limit, ..options.clone() };
        let solution =
            Question::new(&self.store, board, &options, watcher)?.answer_with(|task| {
                let task = Task { best: Some(moves), ..task };
                conclude(task, in_turn(task, prove)?)
            })?;
        let bound = solution.lower_bound.unwrap_or(0).max(estimate);
        Ok((bound, solution.optimal))
    }
}

impl Check {
    /// With a lower `bound` for right moves, which is exact if some solution meets it.
    fn measured(self, bound: usize, is_exact: bool) -> Self {
        let excess = self.length.filter(|_| is_exact).map(|length| length - bound);
        Self { optimal: excess.map(|excess| excess == 0), excess, lower_bound: Some(bound), ..self }
    }
}

/// Moves that are right, with the goal that they reach.
type Right = (FittedGoal, Vec<Move>);

/// All of a check that needs no search.
fn judge(
    board: &Board,
    moves: Option<&str>,
    notation: Notation,
    options: &Options,
) -> Result<(Check, Option<Right>), Error> {
    let goal = FittedGoal::new(&options.goal, board)?;
    let solvable = goal.is_reachable(board);
    let check = Check {
        board: board.clone(),
        status: if solvable { Verdict::Solvable } else { Verdict::Unsolvable },
        solvable,
        legal: None,
        illegal_move: None,
        illegal_board: None,
        reversed: None,
        length: None,
        optimal: None,
        excess: None,
        lower_bound: None,
        reason: (!solvable).then(|| why_unsolvable(board, &goal, options.wording)),
        note: None,
        review: None,
    };
    let Some(text) = moves else { return Ok((check, None)) };
    let Played { moves, end, fault } =
        notation.play(board, text, options.metric, options.wording)?;
    let length = options.metric.length(&moves);
    let check = Check { status: Verdict::Wrong, legal: Some(fault.is_none()), ..check };
    if let Some(fault) = fault {
        let reason = fault + &other_notation(board, &goal, text, notation, options);
        let illegal_move = Some(moves.len() + 1);
        return Ok((Check { illegal_move, reason: Some(reason), ..check }, None));
    }
    if !goal.is_met(&end) {
        let reason = check.reason.clone().unwrap_or_else(|| why_not_solved(&end, &goal));
        return Ok((Check { length: Some(length), reason: Some(reason), ..check }, None));
    }
    Ok((Check { status: Verdict::Right, length: Some(length), ..check }, Some((goal, moves))))
}

/// A hint for moves that are right when their letters are read the other way round.
fn other_notation(
    board: &Board,
    goal: &FittedGoal,
    text: &str,
    notation: Notation,
    options: &Options,
) -> String {
    let other = if notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
    match other.play(board, text, options.metric, options.wording) {
        Ok(Played { end, fault: None, .. }) if goal.is_met(&end) => {
            format!(
                ". These moves do solve the board with {}",
                options.wording.of(Term::Notation(other))
            )
        }
        _ => String::new(),
    }
}

fn why_not_solved(end: &Board, goal: &FittedGoal) -> String {
    let misplaced = goal.misplaced(end);
    let astray = match misplaced {
        0 => "the blank".into(),
        1 => "1 tile".into(),
        count => format!("{count} tiles"),
    };
    let place = if end.tiles().len() <= 25 { format!(", at {end}") } else { String::new() };
    format!("the moves are legal but end with {astray} out of place{place}")
}

impl fmt::Display for Check {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = self.reason.as_deref().unwrap_or_default();
        let (length, bound) = (self.length.unwrap_or(0), self.lower_bound.unwrap_or(0));
        let moves = if length == 1 { "move" } else { "moves" };
        match (self.status, self.excess) {
            (Verdict::Solvable, _) => formatter.write_str("solvable"),
            (Verdict::Unsolvable, _) => write!(formatter, "unsolvable: {reason}"),
            (Verdict::Wrong, _) => write!(formatter, "wrong: {reason}"),
            (Verdict::Right, _) if !self.solvable => {
                write!(formatter, "right: there is no solution, since {reason}")
            }
            (Verdict::Right, Some(0)) => write!(formatter, "right: {length} {moves}, optimal"),
            (Verdict::Right, Some(excess)) => {
                write!(formatter, "right: {length} {moves}, {excess} more than the optimal {bound}")
            }
            (Verdict::Right, None) => {
                write!(formatter, "right: {length} {moves}; a solution needs at least {bound}")
            }
        }?;
        if self.reversed == Some(true) {
            formatter.write_str(". The path is listed in reverse, from the goal to the start")?;
        }
        self.review.iter().try_for_each(|review| write!(formatter, "\n{review}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Metric;
    use crate::tests::support::board;

    fn check(start: &str, moves: Option<&str>, options: &Options) -> Check {
        Solver::without_cache().check(&board(start), moves, Notation::Tile, options, &()).unwrap()
    }

    #[test]
    fn moves_are_judged() {
        let say = |moves| check("1 2 3/4 5 6/0 7 8", moves, &Options::default()).to_string();
        assert_eq!(say(None), "solvable");
        assert_eq!(say(Some("L2")), "right: 2 moves, optimal");
        assert_eq!(say(Some("DULL")), "right: 4 moves, 2 more than the optimal 2");
        assert_eq!(say(Some("LU")), "wrong: move 2 (U) is illegal: no tile can slide up there");
        assert!(say(Some("RR")).ends_with("do solve the board with the notation blank"));
        assert!(say(Some("L")).ends_with("1 tile out of place, at 1 2 3/4 5 6/7 0 8"));
        assert!(say(Some("")).starts_with("wrong"));
        assert!(say(Some("LLL")).starts_with("wrong"), "passing the goal isn't ending there");
    }

    #[test]
    fn lengths_follow_the_metric() {
        let options = Options { metric: Metric::Multi, ..Options::default() };
        let check = check("1 2 3/4 5 6/0 7 8", Some("DULL"), &options);
        assert_eq!((check.length, check.excess), (Some(3), Some(2)));
    }

    #[test]
    fn nothing_is_claimed_without_proof() {
        let goal = crate::Goal::BlankLast.board(crate::tests::support::size(7, 7)).unwrap();
        let (mut start, mut random) = (goal, crate::tests::support::Random::new(1));
        let mut moves: Vec<_> = (0..9000).map(|_| crate::Move::ALL[random.below(4)]).collect();
        moves.retain(|&step| start.slide(step).is_some());
        let back: String = moves.iter().rev().map(|step| step.opposite().letter()).collect();
        let options = Options { time_limit: Some(Duration::ZERO), ..Options::default() };
        let check = check(&start.to_string(), Some(&back), &options);
        assert_eq!((check.status, check.optimal, check.excess), (Verdict::Right, None, None));
    }
}
