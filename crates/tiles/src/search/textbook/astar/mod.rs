//! A* (Hart, Nilsson and Raphael 1968). The algorithm is all here, and knows nothing of tiles.
//!
//! Each state that the search meets becomes a node, with the cost *g* of the cheapest known path to
//! it and an estimate *h* of the moves left. A node waits in the *open list* until it has the least
//! *f = g + h*. Then it is expanded, which opens its successors, and it joins the *closed list*.
//!
//! A state that is met again is dropped, unless the new path is cheaper. That saves much of the
//! work that IDA* repeats, and is why A* runs out of memory.
//!
//! Breadth-first, greedy and weighted search are the same function, with another `Order`.

mod boards;
mod lists;
mod open;
mod order;
mod recorder;
mod room;
mod tiles;

pub use lists::Lists;
pub(crate) use order::Order;
pub(crate) use tiles::{solve, trace};

pub use super::tally::{Halt, Tally};

/// States are numbered from 0, without large gaps, so that the lists can be arrays.
pub type State = u32;

/// What A* needs to know of a puzzle. Every move costs 1.
pub trait Problem {
    /// Lists the states one move from `state`. It may leave out those that `parent` has listed, and
    /// `parent` itself.
    fn successors(
        &mut self,
        state: State,
        parent: Option<State>,
        successors: &mut Vec<State>,
    ) -> Result<(), Halt>;

    /// *h*: a guess at the moves from `state` to a goal.
    fn estimate(&self, state: State) -> u32;

    /// Whether the search may end at `state`.
    fn is_goal(&mut self, state: State) -> bool;
}

/// A state, and a way to it.
#[derive(Clone, Copy)]
pub struct Node {
    /// Where the path ends.
    pub state: State,
    /// The state before it, unless it is the start.
    pub parent: Option<State>,
    /// The moves from the start.
    pub g: u32,
    /// The estimate of the moves left.
    pub h: u32,
}

/// Follows the search, and may halt it.
pub trait Observer {
    /// `state` is a successor, to be opened or dropped.
    fn generated(&mut self, state: State, is_opened: bool);

    /// All of the successors of `node` have been generated.
    fn expanded(&mut self, node: Node, lists: &Lists) -> Result<(), Halt>;
}

/// The states on a path from `start` to a goal, if there is one. If the estimate is never too high,
/// no path is shorter: when the goal's turn comes, every open node has an *f* at least as large.
///
/// ```
/// use parlour_tiles::textbook::astar::{Halt, Lists, Problem, State, Tally, astar};
///
/// /// Get to 10 by adding one and by doubling.
/// struct Ten;
///
/// impl Problem for Ten {
///     fn successors(&mut self, n: State, _: Option<State>, next: &mut Vec<State>) -> Result<(), Halt> {
///         next.extend([n + 1, 2 * n].into_iter().filter(|&n| n <= 10));
///         Ok(())
///     }
///     fn estimate(&self, n: State) -> u32 {
///         (10.0 / f64::from(n)).log2().ceil() as u32
///     }
///     fn is_goal(&mut self, n: State) -> bool {
///         n == 10
///     }
/// }
///
/// let path = astar(&mut Ten, 1, &mut Lists::default(), &mut Tally::default());
/// assert_eq!(path, Ok(Some(vec![1, 2, 4, 5, 10])));
/// ```
pub fn astar(
    problem: &mut impl Problem,
    start: State,
    lists: &mut Lists,
    observer: &mut impl Observer,
) -> Result<Option<Vec<State>>, Halt> {
    let mut successors = Vec::new();
    lists.open(Node { state: start, parent: None, g: 0, h: problem.estimate(start) })?;
    while let Some(node) = lists.take_best() {
        if problem.is_goal(node.state) {
            return Ok(Some(lists.path_to(node.state)));
        }
        problem.successors(node.state, node.parent, &mut successors)?;
        for state in successors.drain(..) {
            let g = node.g + 1;
            let is_better = lists.cost(state).is_none_or(|known| lists.prefers(g, known));
            observer.generated(state, is_better);
            if is_better {
                let h = problem.estimate(state);
                lists.open(Node { state, parent: Some(node.state), g, h })?;
            }
        }
        observer.expanded(node, lists)?;
    }
    Ok(None)
}

impl Observer for Tally<'_> {
    #[inline]
    fn generated(&mut self, _state: State, _is_opened: bool) {
        self.generated += 1;
    }

    #[inline]
    fn expanded(&mut self, _node: Node, lists: &Lists) -> Result<(), Halt> {
        self.count_expansion(|| lists.lower_bound())
    }
}
