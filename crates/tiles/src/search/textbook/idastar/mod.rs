//! Iterative-deepening A* (Korf 1985). The algorithm is all here, and knows nothing of tiles.
//!
//! Each round is a depth-first search that turns back wherever *f*, the cost *g* so far plus the
//! estimate *h* of the rest, exceeds a bound. The next round's bound is the least *f* that exceeded
//! this one, so the first solution found is a shortest. It keeps only the current path in memory.

mod tiles;

pub(crate) use tiles::{solve_capped, visit_all};

pub use super::tally::{Halt, Tally};

/// What IDA* needs to know of a puzzle.
pub trait Problem {
    /// Where the search is.
    type State: Copy;
    /// A way to leave a state.
    type Move;
    /// The moves from one state.
    type Moves: Iterator<Item = Self::Move>;

    /// The moves to try from `state`.
    fn moves(&self, state: &Self::State) -> Self::Moves;

    /// The state that `step` leads to, and what it costs.
    fn successor(&self, state: &Self::State, step: Self::Move) -> (Self::State, u32);

    /// *h*: a guess at the cost from `state` to a goal.
    fn estimate(&self, state: &Self::State) -> u32;

    /// Whether the search may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The end of the path moves on or back by one state. A puzzle that is too large to copy can
    /// keep one board, and change it here.
    fn follow(&mut self, _from: &Self::State, _to: &Self::State) {}
}

/// A state on the current path. The path is a list, since recursion would overflow on big boards.
pub struct Node<P: Problem> {
    /// Where the path has come to.
    pub state: P::State,
    g: u32,
    untried: P::Moves,
}

/// How a round ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Round {
    /// The path ends at a goal.
    Found,
    /// No goal is within the bound. This is the least *f* beyond it, or `u32::MAX` if none is.
    Exceeded(u32),
    /// It was cut short.
    Halted(Halt),
}

/// Leaves in `path` the nodes from `start` to a goal, if it finds one, and returns the last bound
/// and how its round ended. If the estimate is never too high, no path costs less than that bound.
///
/// ```
/// use parlour_tiles::textbook::idastar::{Problem, Round, Tally, idastar};
///
/// /// Get to 10 by adding one and by doubling.
/// struct Ten;
///
/// impl Problem for Ten {
///     type State = u32;
///     type Move = u32;
///     type Moves = std::array::IntoIter<u32, 2>;
///
///     fn moves(&self, &n: &u32) -> Self::Moves {
///         [1, n].into_iter()
///     }
///     fn successor(&self, n: &u32, added: u32) -> (u32, u32) {
///         (n + added, 1)
///     }
///     fn estimate(&self, &n: &u32) -> u32 {
///         (10.0 / f64::from(n)).log2().ceil() as u32
///     }
///     fn is_goal(&self, &n: &u32) -> bool {
///         n == 10
///     }
/// }
///
/// let mut path = Vec::new();
/// assert_eq!(idastar(&mut Ten, 1, &mut path, &mut Tally::default()), (4, Round::Found));
/// assert!(path.iter().map(|node| node.state).eq([1, 2, 4, 5, 10]));
/// ```
pub fn idastar<P: Problem>(
    problem: &mut P,
    start: P::State,
    path: &mut Vec<Node<P>>,
    tally: &mut Tally,
) -> (u32, Round) {
    let mut bound = problem.estimate(&start);
    loop {
        let at_start = arrive(problem, path, start, 0, bound, tally);
        match at_start.unwrap_or_else(|| round(problem, path, bound, tally)) {
            Round::Exceeded(least) if least < u32::MAX => bound = least,
            ending => return (bound, ending),
        }
    }
}

/// Searches depth first from the end of `path`, as far as `bound`.
fn round<P: Problem>(
    problem: &mut P,
    path: &mut Vec<Node<P>>,
    bound: u32,
    tally: &mut Tally,
) -> Round {
    let mut least_beyond = u32::MAX;
    while let Some(node) = path.last_mut() {
        let Some(step) = node.untried.next() else {
            turn_back(problem, path);
            continue;
        };
        let (state, cost) = problem.successor(&node.state, step);
        tally.generated += 1;
        let g = node.g + cost;
        let f = g + problem.estimate(&state);
        if f > bound {
            least_beyond = least_beyond.min(f);
            continue;
        }
        problem.follow(&node.state, &state);
        if let Some(ending) = arrive(problem, path, state, g, bound, tally) {
            return ending;
        }
    }
    Round::Exceeded(least_beyond)
}

/// Adds `state` to the path. That ends the round if it is a goal, and else it is expanded.
#[inline(always)]
fn arrive<P: Problem>(
    problem: &P,
    path: &mut Vec<Node<P>>,
    state: P::State,
    g: u32,
    bound: u32,
    tally: &mut Tally,
) -> Option<Round> {
    path.push(Node { state, g, untried: problem.moves(&state) });
    if problem.is_goal(&state) {
        return Some(Round::Found);
    }
    tally.count_expansion(|| bound as usize).err().map(Round::Halted)
}

#[inline(always)]
fn turn_back<P: Problem>(problem: &mut P, path: &mut Vec<Node<P>>) {
    if let (Some(node), Some(parent)) = (path.pop(), path.last()) {
        problem.follow(&node.state, &parent.state);
    }
}
