//! What to tell the user when there is no solution to give.

use crate::model::fitted_goal::FittedGoal;
use crate::request::Stop;
use crate::request::wording::{Term, Wording};
use crate::{Algorithm, Board, Effort, Goal, Heuristic, Options};

pub(super) fn cause(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "the time limit ran out",
        Stop::Memory => "the memory limit was reached",
        Stop::Cancelled => "the search was interrupted",
    }
}

/// Why there is no solution, what was proved, and what to try instead.
pub(super) fn why_stopped(stop: Stop, lower_bound: usize, options: &Options) -> String {
    let moves = if lower_bound == 1 { "move" } else { "moves" };
    let advice = advice(stop, options).map(|advice| format!(". {advice}")).unwrap_or_default();
    format!("{}; a solution needs at least {lower_bound} {moves}{advice}", cause(stop))
}

fn advice(stop: Stop, options: &Options) -> Option<String> {
    let say = |term| options.wording.of(term);
    let algorithm = options.named_algorithm();
    let is_textbook = algorithm != Algorithm::Auto || options.heuristic.counts_tiles();
    Some(match stop {
        Stop::Memory if options.is_unproving() => format!(
            "This search keeps every board that it meets: use {} for a solution without proof",
            say(Term::FastSearch),
        ),
        Stop::Memory if matches!(algorithm, Algorithm::AStar | Algorithm::Bfs) => format!(
            "{} keeps every board that it meets: use {}, which needs almost no memory, or {}, \
             which is the fastest",
            if algorithm == Algorithm::Bfs { "Breadth-first search" } else { "A*" },
            say(Term::Algorithm(Algorithm::IdaStar)),
            say(Term::Algorithm(Algorithm::Auto)),
        ),
        Stop::Memory if options.heuristic == Heuristic::Patterns => format!(
            "{} for the tables, or choose {}",
            say(Term::MoreMemory),
            say(Term::Heuristic(Heuristic::Auto)),
        ),
        Stop::Memory => say(Term::MoreMemory),
        _ if options.checkpoint.is_some() => {
            "Use the same checkpoint again to go on from here".into()
        }
        Stop::Time if is_textbook => "The default algorithm and heuristic are much faster".into(),
        Stop::Time if options.effort == Effort::Optimal => format!(
            "{}, or use {} for one solution without proof",
            say(Term::MoreTime),
            say(Term::FastSearch),
        ),
        Stop::Time => say(Term::MoreTime),
        Stop::Cancelled => return None,
    })
}

/// Why `board` can't reach `goal`, and which goals it can reach.
pub(super) fn why_unsolvable(board: &Board, goal: &FittedGoal, wording: Wording) -> String {
    let size = goal.size();
    let cause = if size.width() == 1 || size.height() == 1 {
        "tiles in a single line can't pass each other, and these aren't in the goal's order."
    } else if size.is_track() && !goal.is_exact() {
        "the tiles of a 2x2 can only go round, and these aren't in the goal's order."
    } else {
        "this board has the wrong parity: half of all boards can't reach the goal by sliding."
    };
    let is_reachable =
        |goal| FittedGoal::new(goal, board).is_ok_and(|goal| goal.is_reachable(board));
    let usual = Goal::USUAL;
    let others = usual.iter().filter(|(_, goal)| is_reachable(goal));
    let others: Vec<_> =
        others.map(|(name, _)| format!("with {}", wording.of(Term::Goal(name)))).collect();
    let check = "If you copied it from a real puzzle, check for two swapped tiles";
    if others.is_empty() {
        format!("{cause} {check}")
    } else {
        format!("{cause} It can be solved {}. {check}", others.join(" or "))
    }
}
