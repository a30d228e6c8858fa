//! The tables of both ends, and a board as they see it.

use std::sync::Arc;

use crate::lanes::Lanes;
use crate::search::proof::explorer::Branch;
use crate::tables::additive::{Collection, MAX_SLACK, Position};
use crate::tables::automaton::{Automaton, State};
use crate::{Board, Move};

/// The most views of one end. More cost more time than they save nodes.
pub(super) const END_VIEWS: usize = 2;
pub(super) const MOST_VIEWS: usize = 2 * END_VIEWS;
/// Half of this is the most that a board can be behind, which must fit a position's seven bits.
pub(super) const LONGEST: usize = 254;

#[derive(Clone)]
pub(super) struct View {
    pub collection: Arc<Collection>,
    pub index: usize,
}

/// The start or the goal, with the views that estimate the moves to it.
#[derive(Clone)]
pub(in crate::search::proof) struct End {
    pub(super) board: Board,
    pub(super) views: Vec<View>,
}

impl End {
    fn place(&self, board: &Board) -> impl Iterator<Item = (Position<u32>, u32)> {
        self.views.iter().map(|view| view.collection.place(view.index, board, &self.board))
    }
}

#[derive(Clone)]
pub(in crate::search::proof) struct Ends {
    pub start: End,
    pub goal: End,
    pub automaton: Automaton,
}

impl Ends {
    /// What each view of either end makes of the other end.
    fn estimates(&self) -> impl Iterator<Item = usize> {
        let Self { start, goal, .. } = self;
        goal.place(&start.board).chain(start.place(&goal.board)).map(|(_, moves)| moves as usize)
    }

    /// Whether a round to `bound` has any boards, and fits the words that hold them.
    pub fn fit(&self, bound: usize) -> bool {
        let is_near = |estimate| (estimate..=estimate + MAX_SLACK as usize).contains(&bound);
        bound <= LONGEST && self.estimates().all(is_near)
    }

    /// The way from the start, or from the goal if `backward`. The `bound` must fit.
    pub(super) fn course(&self, backward: bool, bound: usize) -> Course<'_> {
        let Self { start, goal, automaton } = self;
        let (from, to) = if backward { (goal, start) } else { (start, goal) };
        let ahead = to.place(&from.board).map(|(at, moves)| at.with_slack(bound as u32 - moves));
        let behind = from.place(&from.board).map(|(at, _)| at);
        let mut positions = [Position::default(); MOST_VIEWS];
        positions.iter_mut().zip(ahead.chain(behind)).for_each(|(place, at)| *place = at);
        Course {
            views: to.views.iter().chain(&from.views).collect(),
            ahead: to.views.len(),
            automaton,
            root: Spot { state: automaton.start(from.board.blank()), positions },
            bound,
        }
    }
}

/// One round, from one end towards the other.
pub(super) struct Course<'a> {
    /// Those of the end ahead, and then those of the end behind.
    pub views: Vec<&'a View>,
    /// How many are of the end ahead.
    pub ahead: usize,
    pub automaton: &'a Automaton,
    pub root: Spot,
    pub bound: usize,
}

/// A board on a course. In a view of the end behind, its slack is how far it is behind.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub state: State<u32>,
    pub positions: [Position<u32>; MOST_VIEWS],
}

impl Course<'_> {
    /// The board after `step`, unless the automaton or the bound forbids that.
    #[inline]
    pub fn after(&self, spot: &Spot, step: Move) -> Option<Spot> {
        let state = self.automaton.after(spot.state, step)?;
        let (from, to) = (state.blank() as usize, spot.state.blank() as usize);
        let mut positions = spot.positions;
        for (place, (view, position)) in self.views.iter().zip(&mut positions).enumerate() {
            view.collection.step(view.index, position, from, to);
            if place >= self.ahead {
                position.gain_slack();
            } else if position.cut_off(0).top_bits() != 0 {
                return None;
            }
        }
        Some(Spot { state, positions })
    }

    /// The board at the end of a branch's path, with the branch's moves, if any are to be tried.
    pub fn follow(&self, branch: &Branch) -> Option<Spot> {
        let spot = branch.path.iter().try_fold(self.root, |spot, &step| self.after(&spot, step))?;
        let state = spot.state.only(branch.moves);
        (state.moves() != 0 && branch.path.len() < self.bound).then_some(Spot { state, ..spot })
    }

    pub fn drift(&self, spot: &Spot) -> i32 {
        let (ahead, behind) = spot.positions[..self.views.len()].split_at(self.ahead);
        let least = |views: &[Position<u32>]| views.iter().map(|at| at.margin() as i32).min();
        least(behind).unwrap_or(0) - least(ahead).unwrap_or(0)
    }
}
