//! Notes what [`astar`](super::astar) does in its first steps, and tells it in terms of boards.

use rustc_hash::FxHashMap;

use super::room::Room;
use super::{Halt, Lists, Node, Observer, Order, State, Tally};
use crate::Move;
use crate::model::trace::{Cost, Known, Step, Successor};
use crate::search::Task;

pub(super) struct Recorder<'a> {
    pub tally: Tally<'a>,
    /// The steps that are still to be noted.
    wanted: usize,
    /// The successors of the step in hand, and whether each was opened.
    successors: Vec<(State, bool)>,
    steps: Vec<(Node, Vec<(State, bool)>)>,
    room: Room<'a>,
    cells: usize,
}

impl Observer for Recorder<'_> {
    #[inline]
    fn generated(&mut self, state: State, is_opened: bool) {
        self.tally.generated(state, is_opened);
        if self.wanted > 0 {
            self.note_successor(state, is_opened);
        }
    }

    #[inline]
    fn expanded(&mut self, node: Node, lists: &Lists) -> Result<(), Halt> {
        let counted = self.tally.expanded(node, lists);
        if self.wanted > 0 { self.note_step(node, counted) } else { counted }
    }
}

/// The latest node of a state.
#[derive(Clone, Copy, Default)]
struct Latest {
    node: usize,
    g: usize,
    is_closed: bool,
    /// The step that opened it, and its place among that step's successors.
    origin: Option<(usize, usize)>,
}

impl<'a> Recorder<'a> {
    pub fn new(tally: Tally<'a>, wanted: usize, room: Room<'a>, cells: usize) -> Self {
        Self { tally, wanted, successors: Vec::new(), steps: Vec::new(), room, cells }
    }

    #[cold]
    fn note_successor(&mut self, state: State, is_opened: bool) {
        self.successors.push((state, is_opened));
    }

    /// Counts the bytes that the step will take once it is told. Only a limit may halt the search
    /// before it has given all the steps that are wanted.
    #[cold]
    fn note_step(&mut self, node: Node, counted: Result<(), Halt>) -> Result<(), Halt> {
        const OVERHEAD: usize = 192;
        let successor =
            size_of::<Successor>() + 2 * self.cells.min(Successor::MAX_CELLS) + OVERHEAD;
        let own = size_of::<Step>() + 2 * self.cells + OVERHEAD;
        self.room.claim(own + self.successors.len() * successor)?;
        self.steps.push((node, std::mem::take(&mut self.successors)));
        self.wanted -= 1;
        if counted == Err(Halt::Enough) { Ok(()) } else { counted }
    }

    /// The steps of a search that found `solution`, which is empty if it found none.
    pub fn tell(
        self,
        task: Task,
        solution: &[Move],
        estimate: &dyn Fn(State) -> u32,
        slides_between: &dyn Fn(State, State) -> Vec<Move>,
    ) -> Vec<Step> {
        if self.steps.is_empty() {
            return Vec::new();
        }
        let order = Order::of(task.options);
        let cost = |g, h| Cost { g: g as usize, h: h as usize, f: order.total_in_moves(g, h) };
        let path: Vec<_> = task.options.metric.split(solution).collect();
        let mut latest = FxHashMap::from_iter([(self.steps[0].0.state, Latest::default())]);
        let (mut told, mut nodes, mut closed) =
            (Vec::<Step>::with_capacity(self.steps.len()), 1, 0);
        for (Node { state, g, h, .. }, generated) in self.steps {
            let taken = latest.get_mut(&state).expect("a node is opened before it is taken");
            taken.is_closed = true;
            closed += 1;
            let (node, origin) = (taken.node, taken.origin);
            let (board, on_path) =
                origin.map_or((task.start.clone(), !path.is_empty()), |(step, nth)| {
                    let opened = &told[step].successors[nth];
                    (told[step].board.after(&opened.slides), opened.on_path)
                });
            let (mut successors, mut dropped) = (Vec::with_capacity(generated.len()), Vec::new());
            for (next, is_opened) in generated {
                let (slides, cost) = (slides_between(state, next), cost(g + 1, estimate(next)));
                let known = latest.get(&next).map(|it| Known {
                    node: it.node,
                    g: it.g,
                    closed: it.is_closed,
                });
                let successor = Successor {
                    node: is_opened.then_some(nodes),
                    board: (self.cells <= Successor::MAX_CELLS).then(|| board.after(&slides)),
                    cost,
                    on_path: on_path && is_opened && path.get(g as usize) == Some(&&slides[..]),
                    slides,
                    known,
                };
                if !is_opened {
                    dropped.push(successor);
                    continue;
                }
                let origin = Some((told.len(), successors.len()));
                latest.insert(next, Latest { node: nodes, g: cost.g, is_closed: false, origin });
                closed -= usize::from(known.is_some_and(|known| known.closed));
                nodes += 1;
                successors.push(successor);
            }
            let (cost, open) = (cost(g, h), latest.len() - closed);
            told.push(Step { node, board, cost, on_path, successors, dropped, open, closed });
        }
        told
    }
}
