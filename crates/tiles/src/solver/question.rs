//! The way in and the way out for every search: a request is validated, and its result checked.

use super::notes::{why_stopped, why_unsolvable};
use super::solution::{Solution, Status};
use super::validate;
use crate::model::fitted_goal::FittedGoal;
use crate::request::{Budget, Stop};
use crate::search::{Focus, Outcome, Task};
use crate::tables::store::Store;
use crate::{Board, Effort, Error, Move, Options, Watcher};

/// A board, with options that fit it and each other. Its clock is running.
pub(super) struct Question<'a> {
    start: &'a Board,
    goal: FittedGoal,
    options: &'a Options,
    budget: Budget<'a>,
    store: &'a Store,
}

impl<'a> Question<'a> {
    pub fn new(
        store: &'a Store,
        start: &'a Board,
        options: &'a Options,
        watcher: &'a dyn Watcher,
    ) -> Result<Self, Error> {
        let goal = FittedGoal::new(&options.goal, start)?;
        validate::check(start.size(), options)?;
        validate::check_goal(&goal, options)?;
        Ok(Self { start, goal, options, budget: store.budget(options, watcher), store })
    }

    /// The board may be unsolvable, which a search must not be given.
    pub fn task(&self) -> Task<'_> {
        let Self { start, ref goal, options, ref budget, store } = *self;
        Task { start, goal, best: None, focus: Focus::WHOLE, options, budget, store }
    }

    /// What `search` finds, if the board is solvable.
    pub fn answer(
        &self,
        search: impl FnMut(Task) -> Result<Outcome, Error>,
    ) -> Result<Solution, Error> {
        self.answer_with(|task| conclude(task, in_turn(task, search)?))
    }

    /// Like [`Self::answer`], for work that calls [`conclude`] itself.
    pub fn answer_with(
        &self,
        work: impl FnOnce(Task) -> Result<Solution, Error>,
    ) -> Result<Solution, Error> {
        self.solvable_task().map_or_else(|unsolvable| Ok(*unsolvable), work)
    }

    /// The task, or else the result for a board that has no solution.
    pub fn solvable_task(&self) -> Result<Task<'_>, Box<Solution>> {
        let Self { start, ref goal, options, .. } = *self;
        if goal.is_reachable(start) {
            return Ok(self.task());
        }
        Err(Box::new(Solution {
            board: start.clone(),
            status: Status::Unsolvable,
            length: None,
            moves: None,
            optimal: false,
            lower_bound: None,
            nodes: 0,
            seconds: 0.0,
            note: Some(why_unsolvable(start, goal, options.wording)),
            solutions: Vec::new(),
            first_moves: None,
        }))
    }
}

/// Runs `search`, and again in its turn if it failed for memory that other searches held.
pub(super) fn in_turn(
    task: Task,
    mut search: impl FnMut(Task) -> Result<Outcome, Error>,
) -> Result<Outcome, Error> {
    task.budget.in_turn(
        || search(task),
        |found| matches!(found, Ok(Outcome { moves: None, stop: Some(Stop::Memory), .. })),
    )
}

/// The result of `outcome`. This is the one place that derives `optimal`.
pub(super) fn conclude(task: Task, outcome: Outcome) -> Result<Solution, Error> {
    let Outcome { moves, lower_bound, nodes, stop } = outcome;
    let length_of = |moves: &Vec<_>| task.options.metric.length(moves);
    let known = moves.into_iter().chain(task.best.map(<[Move]>::to_vec));
    let moves = known.min_by_key(length_of);
    if let Some(moves) = &moves {
        verify(task, moves, lower_bound)?;
    }
    let optimal = moves.as_ref().map(length_of) == Some(lower_bound);
    let moves = moves.filter(|_| optimal || task.options.effort != Effort::Optimal);
    Ok(Solution {
        board: task.start.clone(),
        status: if moves.is_some() { Status::Solved } else { Status::Limit },
        length: moves.as_ref().map(length_of),
        note: stop
            .filter(|_| moves.is_none())
            .map(|stop| why_stopped(stop, lower_bound, task.options)),
        moves,
        optimal,
        lower_bound: Some(lower_bound),
        nodes,
        seconds: task.budget.searched().as_secs_f64(),
        solutions: Vec::new(),
        first_moves: None,
    })
}

/// Replays a search's `moves`, and holds its bound against their length.
pub(super) fn verify(task: Task, moves: &[Move], lower_bound: usize) -> Result<(), Error> {
    let length = task.options.metric.length(moves);
    if !task.goal.is_reached(task.start, moves) {
        Err(Error::Internal("the moves that were found don't reach the goal".into()))
    } else if lower_bound > length {
        Err(Error::Internal(format!("the bound {lower_bound} exceeds a solution of {length}")))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Move::{Down, Left, Up};
    use crate::tests::support::{board, with_task};

    fn conclusion(
        moves: Option<&[Move]>,
        best: Option<&[Move]>,
        lower_bound: usize,
    ) -> Result<Solution, Error> {
        let outcome = Outcome { moves: moves.map(Vec::from), lower_bound, ..Outcome::default() };
        let (start, goal) = (board("1 2 3/4 5 6/0 7 8"), board("1 2 3/4 5 6/7 8 0"));
        with_task(&start, &goal, &Options::default(), |task| {
            conclude(Task { best, ..task }, outcome)
        })
    }

    #[test]
    fn a_false_result_never_leaves() {
        assert!(conclusion(Some(&[Left, Left]), None, 2).unwrap().optimal);
        for (moves, bound) in [(&[Left][..], 1), (&[Up, Left, Left], 2), (&[Left, Left], 4)] {
            assert!(matches!(conclusion(Some(moves), None, bound), Err(Error::Internal(_))));
            assert!(matches!(conclusion(None, Some(moves), bound), Err(Error::Internal(_))));
        }
    }

    #[test]
    fn the_shorter_of_the_known_and_the_found_is_kept() {
        let (short, long) = (&[Left, Left][..], &[Down, Up, Left, Left][..]);
        for (moves, best) in [(Some(short), long), (Some(long), short), (None, short)] {
            let solution = conclusion(moves, Some(best), 2).unwrap();
            assert_eq!((solution.moves.as_deref(), solution.optimal), (Some(short), true));
        }
    }
}
