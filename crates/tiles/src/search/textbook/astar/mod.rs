//! A* (Hart, Nilsson and Raphael 1968).
//!
//! Each board that the search meets becomes a node, with the cost *g* of the cheapest known path to
//! it and an estimate *h* of the moves left. A node waits in the *open list* until it has the least
//! *g + h*; then it is expanded, which opens its successors. The estimate is never too high, so
//! when the goal's turn comes no open node can lead to a shorter solution.
//!
//! The *closed list* remembers every board met, so that one reached again is dropped unless the new
//! path is cheaper. That saves much of the work that IDA* repeats, and is why A* runs out of memory.

mod closed;
mod open;
mod room;

use closed::{ClosedList, Id};
use open::{OpenList, Priority};
use room::Room;

use crate::request::Stop;
use crate::search::frame::Frame;
use crate::search::textbook::heuristic::{Estimator, Slide};
use crate::search::{Measured, Outcome, Task};
use crate::{Metric, Move, Progress};

/// The limits are looked at after expanding boards of this many cells in all.
const CHECK_EVERY_CELLS: usize = 1 << 14;

/// Searches until it has a shortest solution or meets a limit. It gives up, with no moves and no
/// stop, once `enough` says so of the nodes generated.
pub(crate) fn solve(
    task: Task,
    estimator: &impl Estimator,
    enough: impl Fn(u64) -> bool,
) -> Measured {
    let mut search = Search {
        task,
        estimator,
        frame: Frame::new(task.start.size()),
        room: Room::new(task.budget, estimator.table_bytes()),
        open: OpenList::default(),
        closed: ClosedList::new(task.start.size()),
        outcome: Outcome::default(),
        expanded: 0,
    };
    let stop = search.run(&enough).err();
    Measured {
        outcome: Outcome { stop, ..search.outcome },
        expanded: search.expanded,
        peak_bytes: search.room.peak(),
    }
}

/// What the search knows of one board.
#[derive(Clone, Copy)]
struct Node<State> {
    state: State,
    /// The moves on the cheapest known path from the start: *g*.
    cost: u32,
    /// The node before this one on that path, and the direction of the move from there.
    parent: Id,
    step: Option<Move>,
    blank: u16,
}

struct Search<'a, E: Estimator> {
    task: Task<'a>,
    estimator: &'a E,
    frame: Frame,
    open: OpenList,
    closed: ClosedList<Node<E::State>>,
    /// Dropped after the lists that it pays for.
    room: Room<'a>,
    outcome: Outcome,
    expanded: u64,
}

impl<E: Estimator> Search<'_, E> {
    fn run(&mut self, enough: &dyn Fn(u64) -> bool) -> Result<(), Stop> {
        let (start, budget) = (self.task.start, self.task.budget);
        let mut tiles = start.tiles().to_vec();
        let mut packed = self.closed.packing.pack(&tiles);
        let state = self.estimator.start(start);
        self.outcome.lower_bound = self.estimator.value(&state) as usize;
        let root = Node { state, cost: 0, parent: 0, step: None, blank: start.blank() as u16 };
        self.reach(&packed, root)?;

        let check_every = (CHECK_EVERY_CELLS / tiles.len() + 1).next_power_of_two() as u64;
        loop {
            let (priority, id) = self.open.pop(&mut self.room).expect("the board is solvable");
            if priority != self.priority(&self.closed[id]) {
                // A cheaper path has opened this node again since.
                continue;
            }
            self.outcome.lower_bound = self.outcome.lower_bound.max(priority.total as usize);
            if priority.estimate == 0 {
                self.outcome.moves = Some(self.moves_to(id));
                return Ok(());
            }
            self.expand(id, &mut packed, &mut tiles)?;
            if self.expanded & (check_every - 1) == 0 {
                let Outcome { lower_bound, nodes, .. } = self.outcome;
                budget.check()?;
                budget.report(|| Progress { lower_bound, nodes, ..Progress::default() });
                if enough(nodes) {
                    return Ok(());
                }
            }
        }
    }

    fn priority(&self, node: &Node<E::State>) -> Priority {
        let estimate = self.estimator.value(&node.state);
        Priority { total: node.cost + estimate, estimate }
    }

    /// Reaches each successor of a node. `packed` and `tiles` are room to work in.
    fn expand(&mut self, id: Id, packed: &mut [u64], tiles: &mut [u16]) -> Result<(), Stop> {
        self.expanded += 1;
        let parent = self.closed[id];
        let multi = self.task.options.metric == Metric::Multi;
        packed.copy_from_slice(self.closed.board(id));
        self.closed.packing.unpack(packed, tiles);
        for step in Move::ALL {
            // Undoing the last move never helps, nor does a second push the same way.
            if parent.step == Some(step.opposite()) || multi && parent.step == Some(step) {
                continue;
            }
            let mut node = Node { cost: parent.cost + 1, parent: id, step: Some(step), ..parent };
            // A multi-tile move may end after any of the tiles in its way.
            while self.frame.legal(node.blank.into()) & Frame::bit(step) != 0 {
                let slide = self.slide(node.blank.into(), step, tiles);
                node.state = self.estimator.slide(&node.state, tiles, slide);
                node.blank = self.play(slide, packed, tiles);
                self.outcome.nodes += 1;
                self.reach(packed, node)?;
                if !multi {
                    break;
                }
            }
            while node.blank != parent.blank {
                let back = self.slide(node.blank.into(), step.opposite(), tiles);
                node.blank = self.play(back, packed, tiles);
            }
        }
        Ok(())
    }

    /// Opens `node`, unless its board was reached as cheaply before.
    #[inline]
    fn reach(&mut self, packed: &[u64], node: Node<E::State>) -> Result<(), Stop> {
        let id = match self.closed.find(packed) {
            None => self.closed.add(packed, node, &mut self.room, self.task.budget)?,
            Some(id) if self.closed[id].cost <= node.cost => return Ok(()),
            // If the estimate is inconsistent, the node may have been expanded already. It is then
            // expanded again, so that its successors get the saving too.
            Some(id) => {
                self.closed[id] = node;
                id
            }
        };
        self.open.push(self.priority(&node), id, &mut self.room)
    }

    #[inline]
    fn slide(&self, blank: usize, step: Move, tiles: &[u16]) -> Slide {
        let from = self.frame.source(blank, step);
        Slide { tile: tiles[from].into(), from, to: blank }
    }

    /// Plays `slide` on both forms of a board, and returns the blank's new cell.
    #[inline]
    fn play(&self, slide: Slide, packed: &mut [u64], tiles: &mut [u16]) -> u16 {
        self.closed.packing.slide(packed, slide);
        tiles.swap(slide.from, slide.to);
        slide.from as u16
    }

    /// Follows the parents back to the start.
    fn moves_to(&self, goal: Id) -> Vec<Move> {
        let size = self.task.start.size();
        let mut moves = Vec::new();
        let mut node = &self.closed[goal];
        while let Some(step) = node.step {
            let parent = &self.closed[node.parent];
            let tiles = size.distance(parent.blank.into(), node.blank.into());
            moves.extend(std::iter::repeat_n(step, tiles));
            node = parent;
        }
        moves.reverse();
        moves
    }
}
