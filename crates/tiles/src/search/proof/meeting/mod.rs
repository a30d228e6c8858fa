//! A round that is searched from both ends, for single-tile moves.
//!
//! Tables build so fast that the start can have its own. Let a board lie *g* moves along a path,
//! in a round to the bound *C*. Counted in pairs of moves, with each estimate the largest of its
//! end's views, it is
//!
//! ```text
//! ahead  by (C - g - the estimate to the end before it) / 2
//! behind by (    g - the estimate to the end behind it) / 2
//! ```
//!
//! and its *drift* is behind less ahead. This is the priority of BAE* (Sadhukhan 2012), used depth
//! first. For a threshold *t*:
//!
//! 1. The *filling* end searches every path that stays within the bound and at a drift of at most
//!    -*t*. It enters in a [filter] each board whose drift is -*t* or -*t* - 1.
//! 2. The *probing* end searches the round's branches. A path *crosses* where its drift first
//!    reaches *t*. It is dropped there unless the filter has its board, and else goes on as usual.
//!
//! # Why no solution is lost
//!
//! The rounds before have shown that no solution is shorter than *C*. Take any path of *C* moves
//! from the probing end to the filling end. The filter must not drop it.
//!
//! - **Drift never falls, and rises by at most 2 a move.** A move changes each view's estimate by
//!   exactly 1, and so the largest by at most 1. Thus *ahead* stays or falls by 1, and *behind*
//!   stays or rises by 1. So if the path crosses, at a board *v*, the drift there is *t* or *t* + 1.
//! - **The ends see opposite drifts.** If *v* is *g* moves along the path, it is *C* - *g* from the
//!   filling end. Put that in the two lines above, and they change places. So on any path of
//!   *C* - *g* moves from the filling end, *v* has the drift -*t* or -*t* - 1.
//! - **The filling end takes such a path.** No path to *v* is shorter, or a solution would be. So
//!   the automaton allows one of that length: the earliest. It may be a twin of the solution's own
//!   ending, which is why the filter holds boards and not moves. It is part of a solution of *C*
//!   moves, so it stays within the bound. Its drift never falls and ends at -*t* or below, so it
//!   is never above that. Hence *v* is entered, at the depth *C* - *g*, where the probe looks.
//! - **A Bloom filter forgets nothing.** A false hit or an open depth only costs nodes.
//!
//! A path that crosses with its last move is a solution before it is probed, and one that starts
//! at *t* or above never crosses. So neither end itself needs an entry.
//!
//! The argument needs a filter that was filled to the end, for this bound and threshold and with
//! these views. So only a finished filling makes a [`Meeting`], which owns all four, and no filter
//! is ever saved. It asks nothing of the branches, which may have come from any earlier search.

mod choice;
mod ends;
mod explorer;
mod filter;
mod hunt;
mod outlook;
mod pace;
mod pieces;
mod planner;
mod sample;
mod step;
mod terms;
#[cfg(test)]
mod tests;

use super::explorer::Branch;
use super::round::{End, Round};
use crate::Move;
use crate::request::Stop;
use crate::search::Task;
pub(super) use choice::{Choice, Equipment, build_tables};
use ends::Ends;
use explorer::SideExplorer;
use filter::Filter;
pub(super) use hunt::beam;
pub(super) use outlook::{applies, outlook};
pub use pieces::Piece;
pub(super) use planner::Planner;
use step::{Role, Side};
pub(super) use terms::Terms;

/// One of several parts of the filling. Each takes the paths whose boards at `depth` hash to it,
/// and all that comes before. So between them they enter every board.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub index: u32,
    pub count: u32,
    pub depth: u32,
}

impl Share {
    const WHOLE: Self = Self { index: 0, count: 1, depth: 0 };
}

/// A filter that is filled, with all that it holds for.
pub(super) struct Meeting {
    ends: Ends,
    terms: Terms,
    filter: Filter,
}

/// What came of filling a filter.
pub(super) enum Filled<T> {
    Whole(T),
    /// The filling end came to the other. These are the moves from the start.
    Solved(Vec<Move>),
}

/// Asked after each slice, with the nodes so far, whether to stop.
pub(super) type Watch<'a> = &'a (dyn Fn(u64) -> Result<(), Stop> + Sync);

impl Meeting {
    /// Searches from the filling end. The bound must fit the ends. Also returns the nodes.
    pub fn fill(
        task: Task,
        ends: &Ends,
        terms: &Terms,
        scalar: bool,
        watch: Watch,
    ) -> (Result<Filled<Self>, Stop>, u64) {
        let (filled, nodes) = fill_share(task, ends, terms, Share::WHOLE, scalar, watch);
        let meeting = |filled| match filled {
            Filled::Whole(filter) => {
                Filled::Whole(Self { ends: ends.clone(), terms: terms.clone(), filter })
            }
            Filled::Solved(moves) => Filled::Solved(moves),
        };
        (filled.map(meeting), nodes)
    }

    /// Whether to exhaust the branches of this round with it shows that they have no solution.
    pub fn proves(&self, bound: usize, backward: bool) -> bool {
        (self.terms.bound, self.terms.backward) == (bound, backward) && !self.terms.is_narrow()
    }

    /// Searches `branches`, which start at the probing end. A solution is from the start.
    pub fn probe(
        &self,
        task: Task,
        scalar: bool,
        round: Round,
        branches: &mut Vec<Branch>,
    ) -> (End, u64) {
        let Self { ends, terms, filter } = self;
        let role = Role::Probe { words: filter.words() };
        run(task, (ends, terms), (role, &filter.regions), scalar, round, branches)
    }

    /// Fills and probes, only to see whether that comes upon a solution. Also returns the nodes.
    fn glance(
        task: Task,
        ends: &Ends,
        terms: &Terms,
        scalar: bool,
        watch: Watch,
    ) -> (Result<Option<Vec<Move>>, Stop>, u64) {
        let (filled, filling) = Self::fill(task, ends, terms, scalar, watch);
        let interrupt = &|nodes| {
            watch(filling + nodes)
                .err()
                .map(End::Stopped)
                .or(terms.is_spent(nodes).then_some(End::Paused))
        };
        let round = Round { threads: task.budget.threads, keep_when_stopped: false, interrupt };
        let (end, probing) = match filled {
            Ok(Filled::Whole(meeting)) => {
                meeting.probe(task, scalar, round, &mut vec![Branch::WHOLE])
            }
            Ok(Filled::Solved(moves)) => (End::Solved(moves), 0),
            Err(stop) => (End::Stopped(stop), 0),
        };
        let found = match end {
            End::Solved(moves) => Ok(Some(moves)),
            End::Stopped(stop) => Err(stop),
            End::Exhausted | End::Paused => Ok(None),
        };
        (found, filling + probing)
    }
}

fn fill_share(
    task: Task,
    ends: &Ends,
    terms: &Terms,
    share: Share,
    scalar: bool,
    watch: Watch,
) -> (Result<Filled<Filter>, Stop>, u64) {
    let mut filter = match Filter::new(&terms.layout, task.budget) {
        Ok(filter) if terms.layout.is_open() => return (Ok(Filled::Whole(filter)), 0),
        Ok(filter) => filter,
        Err(stop) => return (Err(stop), 0),
    };
    let (regions, words) = filter.shared();
    let interrupt = &|nodes| {
        watch(nodes)
            .err()
            .map(End::Stopped)
            .or(terms.is_spent(nodes * u64::from(share.count)).then_some(End::Paused))
    };
    let round = Round { threads: task.budget.threads, keep_when_stopped: false, interrupt };
    let part = (Role::Fill { words, share }, regions);
    let (end, nodes) = run(task, (ends, terms), part, scalar, round, &mut vec![Branch::WHOLE]);
    let filled = match end {
        End::Exhausted => Ok(Filled::Whole(filter)),
        End::Solved(moves) => Ok(Filled::Solved(moves)),
        End::Stopped(stop) => Err(stop),
        End::Paused if terms.is_narrow() => Ok(Filled::Whole(filter)),
        End::Paused => unreachable!("nothing pauses the filling of a whole pass"),
    };
    (filled, nodes)
}

/// Searches `branches` from the end that has `role`.
fn run(
    task: Task,
    (ends, terms): (&Ends, &Terms),
    (role, regions): (Role, &filter::Regions),
    scalar: bool,
    round: Round,
    branches: &mut Vec<Branch>,
) -> (End, u64) {
    let fills = matches!(role, Role::Fill { .. });
    let (from_goal, limit) =
        (terms.backward != fills, if fills { 1 - terms.threshold } else { terms.threshold });
    let limits = terms.narrow.as_ref().map(|narrow| -> Vec<_> {
        let by_moves_left = narrow.ceilings[usize::from(fills)].iter().rev();
        by_moves_left.map(|&ceiling| limit.min(ceiling.into()).cast_unsigned()).collect()
    });
    let side = Side {
        course: &ends.course(from_goal, terms.bound),
        limit,
        limits: limits.as_deref(),
        regions,
        role,
    };
    let Some(explorer) = SideExplorer::new(side, task, scalar) else {
        return (End::Stopped(Stop::Memory), 0);
    };
    match round.run(explorer, branches) {
        (End::Solved(moves), nodes) if from_goal => {
            (End::Solved(moves.iter().rev().map(|step| step.opposite()).collect()), nodes)
        }
        ended => ended,
    }
}
