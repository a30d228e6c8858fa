//! Sliding tiles as a problem for A*.

use rustc_hash::FxHashMap;

use super::boards::Boards;
use super::recorder::Recorder;
use super::room::Room;
use super::{Halt, Lists, Observer, Order, Problem, State, Tally, astar};
use crate::model::trace::Step;
use crate::request::Stop;
use crate::search::frame::Frame;
use crate::search::textbook::heuristic::{Estimator, Slide};
use crate::search::{Measured, Outcome, Task};
use crate::{Metric, Move};

/// The limits are looked at after expanding boards of this many cells in all.
const CHECK_EVERY_CELLS: usize = 1 << 14;

/// Searches in the order that the options ask for, until it has a solution or meets a limit. It
/// gives up, with no moves and no stop, once `enough` says so of the nodes generated.
pub(crate) fn solve<E: Estimator>(
    task: Task,
    estimator: &E,
    enough: impl Fn(u64) -> bool,
) -> Measured {
    trace(task, estimator, &enough, 0).0
}

/// Like [`solve`], with the first `steps`, before which there are never `enough` nodes.
pub(crate) fn trace<E: Estimator>(
    task: Task,
    estimator: &E,
    enough: &dyn Fn(u64) -> bool,
    steps: usize,
) -> (Measured, Vec<Step>) {
    let (mut tiles, cells) = (Tiles::new(task, estimator), task.start.size().cells());
    // A caller's function may take any time.
    let period = if E::FOREIGN_PARTS.is_some() { 1 } else { CHECK_EVERY_CELLS / cells + 1 };
    let tally = Tally::new(task.budget, period, enough);
    let mut recorder = Recorder::new(tally, steps, tiles.room.clone(), cells);
    let outcome = tiles.search(&mut recorder);
    let measured = recorder.tally.measured(outcome, tiles.room.peak());
    let solution = measured.outcome.moves.as_deref().unwrap_or_default();
    let slides = |from, to| tiles.push_between(from, to).collect();
    let steps = recorder.tell(task, solution, &|state| tiles.estimate(state), &slides);
    (measured, steps)
}

/// The start's tiles, with one number for all that have the same label. Boards that look the same
/// are then one state.
fn merged_tiles(Task { start, goal, .. }: Task) -> Vec<u16> {
    if goal.is_exact() || !start.is_labelled() {
        return start.tiles().to_vec();
    }
    let mut by_label = FxHashMap::default();
    start.tiles().iter().map(|&tile| *by_label.entry(start.label(tile)).or_insert(tile)).collect()
}

/// What is kept with each board, so that its successors are quick to make.
#[derive(Clone, Copy)]
struct Summary<Estimate> {
    estimate: Estimate,
    blank: u16,
}

struct Tiles<'a, E: Estimator> {
    task: Task<'a>,
    estimator: &'a E,
    frame: Frame,
    boards: Boards,
    /// By state.
    summaries: Vec<Summary<E::State>>,
    /// The state whose board is at hand, as `packed` and as `tiles`.
    at_hand: State,
    packed: Vec<u64>,
    tiles: Vec<u16>,
    /// Dropped after the boards that it pays for.
    room: Room<'a>,
}

impl<E: Estimator> Problem for Tiles<'_, E> {
    /// In the order of [`Move::ALL`], and the shorter of two pushes first.
    #[inline]
    fn successors(
        &mut self,
        state: State,
        parent: Option<State>,
        successors: &mut Vec<State>,
    ) -> Result<(), Halt> {
        let is_multi = self.task.options.metric == Metric::Multi;
        let mut steps = self.legal(state);
        if let Some(last) = parent.map(|parent| self.step_between(parent, state)) {
            // Undoing the last move never helps, nor does a second push the same way.
            steps &= !Frame::bit(last.opposite()) & !(Frame::bit(last) * u8::from(is_multi));
        }
        for step in Frame::moves(steps) {
            let mut end = state;
            // A multi-tile move may end after any of the tiles in its way.
            loop {
                end = self.slide(end, step)?;
                successors.push(end);
                if !is_multi || self.legal(end) & Frame::bit(step) == 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn estimate(&self, state: State) -> u32 {
        self.estimator.value(&self.summaries[state as usize].estimate)
    }

    #[inline]
    fn is_goal(&mut self, state: State) -> bool {
        // An estimate that is never too high is 0 at a goal, which saves most boards the test.
        (E::FOREIGN_PARTS.is_some() || self.estimate(state) == 0) && {
            self.take_up(state);
            self.task.goal.is_met_by(&self.tiles)
        }
    }
}

impl<'a, E: Estimator> Tiles<'a, E> {
    fn new(task: Task<'a>, estimator: &'a E) -> Self {
        let boards = Boards::new(task.start.size());
        // A caller's function takes real boards, in which each tile has a number of its own.
        let tiles = if E::FOREIGN_PARTS.is_some() {
            task.start.tiles().to_vec()
        } else {
            merged_tiles(task)
        };
        Self {
            task,
            estimator,
            frame: Frame::new(task.start.size()),
            summaries: Vec::new(),
            at_hand: 0,
            packed: boards.packing.pack(&tiles),
            tiles,
            boards,
            room: Room::new(task.budget, estimator.table_bytes()),
        }
    }

    /// Runs A* from the start. The outcome counts no nodes: that is for the `observer`.
    fn search(&mut self, observer: &mut impl Observer) -> Outcome {
        let (estimate, order) =
            (self.estimator.start(self.task.start), Order::of(self.task.options));
        let (order, first_bound) = match E::FOREIGN_PARTS {
            None => (order, self.estimator.value(&estimate) as usize),
            Some(parts) => (order.untrusted(parts), 0),
        };
        let mut lists = Lists::new(order, self.room.clone());
        let start = self.add(Summary { estimate, blank: self.task.start.blank() as u16 });
        let path = start.map_err(Halt::from).and_then(|it| astar(self, it, &mut lists, observer));
        let outcome =
            Outcome { lower_bound: lists.lower_bound().max(first_bound), ..Outcome::default() };
        match path {
            Ok(path) => {
                let path = path.expect("the board is solvable");
                let moves = path.windows(2).flat_map(|pair| self.push_between(pair[0], pair[1]));
                Outcome { moves: Some(moves.collect()), ..outcome }
            }
            Err(halt) => Outcome { stop: halt.stop(), ..outcome },
        }
    }

    /// The single-tile moves that take a state to its successor.
    fn push_between(&self, from: State, to: State) -> impl Iterator<Item = Move> + use<E> {
        let tiles = self.task.start.size().distance(self.blank(from), self.blank(to));
        std::iter::repeat_n(self.step_between(from, to), tiles)
    }

    #[inline]
    fn step_between(&self, from: State, to: State) -> Move {
        self.frame.step_between(self.blank(from), self.blank(to))
    }

    #[inline]
    fn blank(&self, state: State) -> usize {
        self.summaries[state as usize].blank.into()
    }

    #[inline]
    fn legal(&self, state: State) -> u8 {
        self.frame.legal(self.blank(state))
    }

    #[inline(always)]
    fn take_up(&mut self, state: State) {
        if self.at_hand != state {
            self.at_hand = state;
            self.packed.copy_from_slice(self.boards.packed(state));
            self.boards.packing.unpack(&self.packed, &mut self.tiles);
        }
    }

    /// The state after one tile slides. Only a board that is new gets an estimate.
    #[inline(always)]
    fn slide(&mut self, state: State, step: Move) -> Result<State, Stop> {
        self.take_up(state);
        let to = self.blank(state);
        let from = self.frame.source(to, step);
        let slide = Slide { tile: self.tiles[from].into(), from, to };
        self.boards.packing.slide(&mut self.packed, slide);
        let successor = match self.boards.find(&self.packed) {
            Some(known) => Ok(known),
            None => {
                let before = &self.summaries[state as usize].estimate;
                let estimate = self.estimator.slide(before, &self.tiles, slide);
                self.add(Summary { estimate, blank: from as u16 })
            }
        };
        // Packed, a slide is its own undoing.
        self.boards.packing.slide(&mut self.packed, slide);
        successor
    }

    /// Numbers the board in `packed`.
    #[inline(always)]
    fn add(&mut self, summary: Summary<E::State>) -> Result<State, Stop> {
        self.room.reserve(&mut self.summaries, 1)?;
        let state = self.boards.add(&self.packed, &self.room, self.task.budget)?;
        self.summaries.push(summary);
        Ok(state)
    }
}
