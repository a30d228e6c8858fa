//! Listing every shortest solution.

use std::ops::ControlFlow;

use super::question::{Question, conclude, in_turn, verify};
use super::{first_moves, validate};
use crate::search::shortest::{prove, visit_all};
use crate::search::{Outcome, Task};
use crate::{Board, Effort, Error, Move, Options, Solution, Solver, Status, Watcher};

/// A record is held in memory, so its list of solutions must end somewhere.
const MAX_SOLUTIONS: usize = 100_000;

impl Solver {
    /// Gathers [`Solver::all_solutions`] in [`Solution::solutions`]. Past 100,000 the list is cut,
    /// and the status is [`Status::Limit`].
    pub fn solve_all(
        &self,
        board: &Board,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<Solution, Error> {
        let (mut solutions, mut is_cut) = (Vec::new(), false);
        let mut first = self.all_solutions(board, options, watcher, |solution| {
            is_cut = solutions.len() == MAX_SOLUTIONS;
            if is_cut {
                return ControlFlow::Break(());
            }
            solutions.extend(solution.moves.clone());
            ControlFlow::Continue(())
        })?;
        if is_cut {
            first.status = Status::Limit;
            first.note =
                Some(format!("a record lists {MAX_SOLUTIONS} solutions at most; there are more"));
        }
        Ok(Solution { solutions, ..first })
    }

    /// Hands `visit` every shortest solution of `board`, each once, as it is found. `visit` may
    /// end the list early.
    ///
    /// The result is the first solution, with the nodes and time of the whole search. If a limit
    /// cut the list short, its status is [`Status::Limit`] and its note says how far the list got.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use parlour_tiles::{Board, Options, Size, Solver};
    ///
    /// let board = Board::new(Size::new(2, 2)?, vec![0, 3, 2, 1])?;
    /// let mut lengths = Vec::new();
    /// Solver::without_cache().all_solutions(&board, &Options::default(), &(), |solution| {
    ///     lengths.push(solution.length);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(lengths, [Some(6), Some(6)]);
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn all_solutions(
        &self,
        board: &Board,
        options: &Options,
        watcher: &dyn Watcher,
        mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<Solution, Error> {
        let options = validate::for_proofs(options, "listing every shortest solution")?;
        Question::new(&self.store, board, &options, watcher)?
            .answer_with(|task| list(task, &mut visit))
    }
}

fn list(
    task: Task,
    visit: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
) -> Result<Solution, Error> {
    debug_assert_eq!(task.options.effort, Effort::Optimal);
    let shortest = in_turn(task, prove)?;
    let mut solution = first_moves::add(task, conclude(task, shortest.clone())?)?;
    if solution.status != Status::Solved {
        return Ok(solution);
    }
    let (mut first, mut count, mut verdict) = (None, 0_u64, Ok(()));
    let listed = visit_all(task, shortest.lower_bound, &mut |moves: &[Move]| {
        verdict = verify(task, moves, shortest.lower_bound);
        if verdict.is_err() {
            return ControlFlow::Break(());
        }
        count += 1;
        first.get_or_insert_with(|| moves.to_vec());
        solution.moves = Some(moves.to_vec());
        solution.seconds = task.budget.searched().as_secs_f64();
        visit(&solution)
    });
    verdict?;
    let (nodes, stop) = (solution.nodes + listed.nodes, listed.stop);
    let moves = first.filter(|_| stop.is_none());
    let mut summary = conclude(task, Outcome { moves, nodes, stop, ..shortest })?;
    summary.first_moves = solution.first_moves;
    if let Some(stop) = stop {
        let cause = crate::solver::notes::cause(stop);
        summary.note = Some(format!("{cause} with {count} listed; there may be more solutions"));
    }
    Ok(summary)
}
