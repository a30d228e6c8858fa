//! Says what a proof would take, without making it.

use std::time::Duration;

use super::deepening::Deepening;
use super::meeting;
use crate::request::Stop;
use crate::search::textbook::has_patterns;
use crate::search::{Focus, Task};
use crate::tables::loose;
use crate::{Heuristic, Metric, Options, Progress};

/// How long the first rounds are run for, if the rest can be sampled and if not.
const SHORT_TRIAL: Duration = Duration::from_millis(200);
const LONG_TRIAL: Duration = Duration::from_millis(1500);
const SOLUTION_TIME: Duration = Duration::from_secs(2);
/// How many times longer a round is than the last, if no two were long enough to tell.
const USUAL_GROWTH: f64 = 6.0;
const TELLING_NODES: u64 = 1000;

/// What is left of a proof.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outlook {
    pub nodes: f64,
    pub seconds: f64,
    pub bytes: u64,
}

pub(crate) struct Foretold {
    /// For the whole proof.
    pub outlook: Outlook,
    pub lower_bound: usize,
    /// The length of a solution.
    pub upper_bound: usize,
}

/// Runs the first rounds, finds a short solution, and works out the rounds in between.
pub(crate) fn estimate(task: Task) -> Result<Foretold, Stop> {
    let (budget, metric) = (task.budget, task.options.metric);
    let meets = meeting::applies(task) && !cfg!(target_family = "wasm");
    let mut trial = Trial::run(task, if meets { SHORT_TRIAL } else { LONG_TRIAL })?;
    let so_far = Outlook {
        nodes: trial.state.nodes as f64,
        seconds: budget.searched().as_secs_f64(),
        bytes: task.store.held(),
    };
    let rest = match trial.state.best {
        Some(_) => Outlook::default(),
        None => match meets.then(|| meeting::outlook(task, &mut trial.state)) {
            None | Some(Err(Stop::Memory)) => trial.extrapolate(task, so_far)?,
            Some(outlook) => outlook?,
        },
    };
    Ok(Foretold {
        outlook: Outlook {
            nodes: so_far.nodes + rest.nodes,
            seconds: so_far.seconds + rest.seconds,
            bytes: so_far.bytes.max(rest.bytes),
        },
        lower_bound: trial.state.bound,
        upper_bound: metric.length(&trial.state.best.ok_or(Stop::Memory)?),
    })
}

/// The first rounds of the proof.
struct Trial {
    /// It has a best solution only if that is proved.
    state: Deepening,
    /// The nodes of each round that ended.
    rounds: Vec<u64>,
}

impl Trial {
    fn run(task: Task, time: Duration) -> Result<Self, Stop> {
        let (budget, metric) = (task.budget, task.options.metric);
        let mut has_tables =
            task.goal.loose().map_or(has_patterns(task.start.size(), metric), loose::fits);
        let mut trial = Self { state: Deepening::default(), rounds: Vec::new() };
        let mut heuristic = Heuristic::Auto;
        while trial.state.best.is_none() && budget.searched() < time {
            let focus = Focus { least: trial.state.bound, most: trial.state.bound, barred: 0 };
            let options = &Options { heuristic, checkpoint: None, ..task.options.clone() };
            let task = Task { focus, options, ..task };
            // An easy board needs no table. A hard one's rounds say little until it has some.
            let is_hard =
                budget.searched() > time / 20 && has_tables && heuristic == Heuristic::Auto;
            if is_hard {
                heuristic = Heuristic::Patterns;
                let options = &Options { heuristic, ..options.clone() };
                let focus = Focus { least: trial.state.bound.max(1), most: 0, barred: 0 };
                super::solve(Task { focus, options, ..task }).ok();
                trial.rounds.clear();
            }
            let (left, memory) = (time.saturating_sub(budget.searched()), budget.memory);
            let left =
                if heuristic == Heuristic::Auto && has_tables { left.min(time / 10) } else { left };
            let round = budget
                .lend(left, memory, budget.watcher, |budget| super::solve(Task { budget, ..task }));
            // Only a checkpoint can make it fail.
            let round = round.unwrap_or_default();
            budget.check()?;
            trial.state.nodes += round.nodes;
            trial.state.bound = trial.state.bound.max(round.lower_bound);
            trial.state.best = round.moves;
            match round.stop {
                None => trial.rounds.push(round.nodes),
                // Where the tables don't fit, the proof goes on without them too.
                Some(Stop::Memory) if heuristic == Heuristic::Patterns => {
                    (heuristic, has_tables) = (Heuristic::Auto, false);
                }
                Some(Stop::Memory) => return Err(Stop::Memory),
                Some(_) => {}
            }
        }
        Ok(trial)
    }

    /// Takes each round to grow as the last did, up to the best solution of the anytime search.
    fn extrapolate(&mut self, task: Task, so_far: Outlook) -> Result<Outlook, Stop> {
        let metric: Metric = task.options.metric;
        meeting::beam(task, &mut self.state, SOLUTION_TIME, Progress::default())?;
        let length = metric.length(self.state.best.as_ref().ok_or(Stop::Memory)?);
        let (growth, last) = match self.rounds[..] {
            [.., before, last] if before >= TELLING_NODES => (last as f64 / before as f64, last),
            [.., last] => (USUAL_GROWTH, last),
            [] => (USUAL_GROWTH, 0),
        };
        let unfinished = so_far.nodes - self.rounds.iter().sum::<u64>() as f64;
        let (growth, rounds) =
            (growth.max(1.5), (length - self.state.bound) / task.goal.length_step(metric));
        // The round that finds the solution ends early, at about the cost of the one before it.
        let next = (last as f64 * growth).max(unfinished);
        let nodes =
            next * (growth.powf(rounds as f64) * (2.0 - 1.0 / growth) - 1.0) / (growth - 1.0);
        Ok(Outlook { nodes, seconds: nodes * so_far.seconds / so_far.nodes.max(1.0), bytes: 0 })
    }
}
