//! Foretells a whole proof from both ends.

use std::time::Duration;

use super::choice::Equipment;
use super::planner::{Planner, SMALL_CELLS};
use super::terms::Forecast;
use super::{Meeting, hunt};
use crate::Progress;
use crate::request::Stop;
use crate::search::Task;
use crate::search::proof::deepening::Deepening;
use crate::search::proof::estimate::Outlook;
use crate::search::proof::explorer::ALL_MOVES;
use crate::tables::additive;

/// The time of a first beam, and of the one that follows unless the proof is shorter than that.
const BEAMS: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(1600)];
/// The time in which narrow passes may shorten the beam's solution.
const HUNT_SECONDS: f64 = 1.2;
/// Views are chosen as for a proof of this many nodes at most.
const MOST_STAKE: f64 = 5e8;
/// The last round is sampled as closely as one of this many nodes.
const SAMPLE_NODES: f64 = 1.5e8;
/// A proof's nodes, over those of the round before the best solution's. They are half as many again
/// if that solution is the shortest, and less than half if it is a round too long.
const WHOLE_PROOF: f64 = 0.9;

/// Whether a long proof of the task would be searched from both ends, given the memory.
pub(in crate::search::proof) fn applies(task: Task) -> bool {
    let size = task.start.size();
    task.goal.is_exact()
        && task.options.metric == crate::Metric::Single
        && size.cells() > SMALL_CELLS
        && additive::fits(size)
}

/// What the rounds from that of `state` on would take. Fails for lack of memory if the ends can't
/// both have tables.
pub(in crate::search::proof) fn outlook(
    task: Task,
    state: &mut Deepening,
) -> Result<Outlook, Stop> {
    let mut planner = Planner::new(task);
    planner.equipment = Equipment::earn(task, None, None)?;
    let has_round = |planner: &Planner, bound| planner.ends().map(|ends| ends.fit(bound));
    while !has_round(&planner, state.bound)? && state.bound < super::ends::LONGEST {
        state.bound += 2;
    }
    for time in BEAMS {
        let last = last_round(&planner, state, 0.0)?;
        if last.is_none_or(|last| planner.pace.seconds(last.nodes()) > time.as_secs_f64()) {
            hunt::beam(task, state, time, Progress::default())?;
        }
        if planner.best(state).ok_or(Stop::Memory)? <= state.bound {
            return Ok(Outlook { bytes: planner.bytes(), ..Outlook::default() });
        }
    }
    let rough = last_round(&planner, state, 0.0)?.ok_or(Stop::Memory)?;
    planner.improve_tables(&rough.terms, rough.cost.min(MOST_STAKE))?;

    let deadline = task.budget.searched().as_secs_f64() + HUNT_SECONDS;
    let mut last = last_round(&planner, state, SAMPLE_NODES)?;
    while let Some(plan) = &last
        && shorten(&mut planner, state, plan, deadline)?
    {
        last = last_round(&planner, state, SAMPLE_NODES / 2.0)?;
    }
    let (nodes, filter) =
        last.map_or((0.0, 0), |last| (last.nodes() * WHOLE_PROOF, last.terms.layout.bytes()));
    Ok(Outlook { nodes, seconds: planner.pace.seconds(nodes), bytes: planner.bytes() + filter })
}

/// The round before that of the best solution, if it is still to be run, sampled as one of `nodes`.
fn last_round(planner: &Planner, state: &Deepening, nodes: f64) -> Result<Option<Forecast>, Stop> {
    let Some(best) = planner.best(state).filter(|&best| best > state.bound) else {
        return Ok(None);
    };
    let mut round = Deepening::default();
    round.start_round(best - 2, ALL_MOVES);
    planner.ends()?.fit(round.bound).then(|| planner.forecast(&round, nodes)).transpose()
}

/// Whether a narrow pass over the round of `plan` finds a solution by the `deadline`. It also sets
/// the planner's pace.
fn shorten(
    planner: &mut Planner,
    state: &mut Deepening,
    plan: &Forecast,
    deadline: f64,
) -> Result<bool, Stop> {
    let task = planner.task;
    let left = || deadline - task.budget.searched().as_secs_f64();
    let nodes = (left() / planner.pace.seconds(1.0) / 2.0).min(plan.nodes());
    if nodes < 1.0 {
        return Ok(false);
    }
    let terms = planner.narrow(&plan.terms, plan.terms.bound, nodes)?.terms;
    let watch = |_| task.budget.check().and(if left() > 0.0 { Ok(()) } else { Err(Stop::Time) });
    planner.pace.start(task.budget, 0);
    let (found, nodes) = Meeting::glance(task, planner.ends()?, &terms, false, &watch);
    planner.pace.stop(task.budget, nodes);
    task.budget.check()?;
    Ok(found.ok().flatten().inspect(|moves| state.offer(moves, task.options.metric)).is_some())
}
