//! Looks for the solution before the round that would find it.
//!
//! A proof that holds a shortest solution ends as soon as its bound reaches that length. The last
//! round, which would cost more than all the others together, is then never run.
//!
//! The [`beam`] of the anytime search tries first. Its solution also says how many rounds are left.
//!
//! Nearly all of a round's boards have used up their drift within a third of the way, and a
//! solution's seldom have. So a *narrow* pass, which keeps to the boards of least drift at each
//! depth, often finds it with a small share of the nodes. Such a pass proves nothing.

use std::time::Duration;

use super::sample::{Census, Sampling, Tree};
use super::terms::{Forecast, Narrow, Room, Trees};
use super::{Ends, Terms};
use crate::request::Stop;
use crate::search::proof::deepening::Deepening;
use crate::search::proof::explorer::Branch;
use crate::search::{Focus, Task, anytime};
use crate::{Options, Progress, Watcher};

/// About the nodes of a narrow pass, for each board that it may have at one depth.
const NODES_A_BOARD: f64 = 45.0;
/// The share of those boards that its sample may miss.
const DOUBT: f64 = 0.03;
/// Each end may take this many times the nodes that were meant for both.
const PATIENCE: f64 = 2.0;

/// A narrow pass of about `nodes`, for solutions of `bound` moves. Its ends meet as in `like`.
pub(super) fn narrow(
    task: Task,
    ends: &Ends,
    (like, bound): (&Terms, usize),
    (nodes, width): (f64, usize),
    room: Room,
) -> Result<Forecast, Stop> {
    let Terms { backward, threshold, .. } = *like;
    let (whole, crowd) = ([Branch::WHOLE], nodes / NODES_A_BOARD);
    let trees = [(backward, threshold), (!backward, 1 - threshold)].map(|(backward, limit)| Tree {
        course: ends.course(backward, bound),
        branches: &whole,
        sampling: Sampling::Narrow { limit, width, crowd },
    });
    let counts = Census::take_each(&trees, task.budget)?;
    let (prober, filler) = (&counts[0], &counts[1]);
    let trees = Trees { bound, backward, filler, prober, doubt: crowd * DOUBT };
    let mut forecast = trees.within(threshold, room);
    let ceilings = [prober.ceilings.clone(), filler.ceilings.clone()];
    forecast.terms.narrow = Some(Narrow { ceilings, most_nodes: (nodes * PATIENCE) as u64 });
    Ok(forecast)
}

/// Gives the anytime search `time`, and offers `state` what it finds. Meanwhile the watcher is shown
/// the proof as it stood `before`.
pub(in crate::search::proof) fn beam(
    task: Task,
    state: &mut Deepening,
    time: Duration,
    before: Progress,
) -> Result<(), Stop> {
    let options = &Options { checkpoint: None, ..task.options.clone() };
    // With no length in question, its own tries at a proof only tell it the bound.
    let focus = Focus { least: state.bound, most: 0, barred: 0 };
    let before = Progress { lower_bound: state.bound, nodes: state.nodes, ..before };
    let relay: &dyn Watcher = &Relay { watcher: task.budget.watcher, before };
    let found = task.budget.lend(time, task.budget.memory, relay, |budget| {
        anytime::solve(Task { best: None, focus, options, budget, ..task })
    });
    state.nodes += found.nodes;
    if let Some(moves) = found.moves.filter(|moves| task.goal.is_reached(task.start, moves)) {
        state.offer(&moves, task.options.metric);
    }
    task.budget.check()
}

/// Shows the anytime search as a part of the proof.
struct Relay<'a> {
    watcher: &'a dyn Watcher,
    before: Progress,
}

impl Watcher for Relay<'_> {
    fn cancelled(&self) -> bool {
        self.watcher.cancelled()
    }

    fn progress(&self, anytime: &Progress) {
        let length = anytime.length.into_iter().chain(self.before.length).min();
        // The time was worked out from the best length, and holds for no other.
        let holds = |_: &f64| length.is_some() && length == self.before.length;
        self.watcher.progress(&Progress {
            length,
            fraction: self.before.fraction.filter(holds),
            seconds_left: self.before.seconds_left.filter(holds),
            nodes: self.before.nodes + anytime.nodes,
            ..self.before.clone()
        });
    }

    fn warning(&self, message: &str) {
        self.watcher.warning(message);
    }
}
