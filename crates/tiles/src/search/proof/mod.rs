//! The default optimal search for single-tile moves: iterative deepening that starts with no
//! tables, steps up to larger ones as it lasts, and uses every thread.

mod checkpoint;
mod kernel;
mod ladder;
mod mirror;
mod plain;
mod round;
mod scout;
mod step;
#[cfg(test)]
mod tests;
mod trail;

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use kernel::{BlockExplorer, Mission, Start};
pub(crate) use ladder::Ladder;
use ladder::Rung;
use plain::PlainExplorer;
use round::{Branch, End, Explorer, Round};
use scout::Scout;

use super::{Outcome, Task};
use crate::request::Stop;
use crate::search::textbook::heuristic::{Estimator, LinearConflict};
use crate::{Error, Heuristic, Move, Progress, Size};

/// The time between saves doubles from the first of these to the second.
const SAVE_AFTER: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(15)];
/// About how many times fewer nodes the next collection needs. It only steadies the progress bar.
const GAIN_PER_RUNG: u64 = 3;

/// Whether a proof for any board of `size` takes seconds at most, tables included.
pub(crate) fn is_quick(size: Size) -> bool {
    let narrow = size.width().min(size.height());
    narrow == 1 || size.cells() <= if narrow == 2 { 14 } else { 16 }
}

/// Searches until it has a shortest solution or meets a limit.
pub(crate) fn solve(task: Task) -> Outcome {
    Search::new(task, Deepening::default(), None).map_or_else(stopped, Search::finish)
}

/// Like [`solve`], but resumes from `file` if that exists, and saves to it as it goes.
pub(crate) fn solve_resumable(task: Task, file: &Path) -> Result<Outcome, Error> {
    let saved = checkpoint::read(file, task)?.unwrap_or_default();
    match Search::new(task, saved, Some(file)) {
        Ok(search) => {
            // Better to fail now than after hours.
            checkpoint::write(file, task, &search.state)?;
            Ok(search.finish())
        }
        Err(stop) => Ok(stopped(stop)),
    }
}

/// Prepares the largest collection for the task's goal that the memory limit allows.
pub(crate) fn build_tables(task: Task) -> Result<(), Stop> {
    let ladder = Ladder::of(task)?;
    if !ladder.has_plans(task) {
        return Ok(());
    }
    // The lower rungs are small, and a search that needs no more starts sooner with them.
    (0..=ladder.top(task).ok_or(Stop::Memory)?)
        .try_for_each(|height| ladder.climb(task, height).map(drop))
}

fn stopped(stop: Stop) -> Outcome {
    Outcome { stop: Some(stop), ..Outcome::default() }
}

/// How far a search has come. This is what a checkpoint holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Deepening {
    /// No solution is shorter, and the round in hand looks for one of this length.
    bound: usize,
    /// What is left of that round.
    branches: Vec<Branch>,
    nodes: u64,
    /// The nodes of the round before last, the last round, and this one so far.
    rounds: [u64; 3],
}

impl Deepening {
    fn start_round(&mut self, bound: usize, moves: u8) {
        self.bound = bound;
        self.branches = vec![Branch { path: Vec::new(), moves }];
        self.rounds = [self.rounds[1], self.rounds[2], 0];
    }

    /// The solution, if that is all that is left, as in a finished search's checkpoint. It can't be
    /// left to a round: another automaton may forbid it in favour of a twin that is no longer there.
    fn solution(&self, task: Task) -> Option<Vec<Move>> {
        let [Branch { path, moves }] = &self.branches[..] else { return None };
        let last = Move::ALL.into_iter().find(|&step| *moves == 1 << step as u8)?;
        let solution = [&path[..], &[last]].concat();
        (task.goal.is_reached(task.start, &solution) && solution.len() == self.bound)
            .then_some(solution)
    }

    /// The nodes that this round will take if it finds nothing, going by the last two.
    fn expected_nodes(&self) -> f64 {
        let [earlier, last, _] = self.rounds.map(|nodes| nodes as f64);
        last * (last / earlier.max(1.0)).clamp(1.0, 8.0)
    }
}

struct Search<'a> {
    task: Task<'a>,
    ladder: Arc<Ladder>,
    /// The tables in use, and how they see the start.
    tables: Option<(Arc<Rung>, Start)>,
    conflicts: OnceLock<LinearConflict>,
    state: Deepening,
    first_moves: u8,
    scout: Scout,
    file: Option<&'a Path>,
    next_save: Duration,
    /// Keeps the kernel off vector instructions, for tests to compare the two.
    scalar: bool,
}

impl<'a> Search<'a> {
    fn new(task: Task<'a>, state: Deepening, file: Option<&'a Path>) -> Result<Self, Stop> {
        let ladder = Ladder::of(task)?;
        let conflicts = OnceLock::new();
        let mut search = Self {
            task,
            ladder,
            tables: None,
            conflicts,
            first_moves: mirror::first_moves(task.start, task.goal),
            scout: Scout::new(state.bound),
            state,
            file,
            next_save: SAVE_AFTER[0],
            scalar: false,
        };
        search.adopt_tables();
        if search.tables.is_none() {
            let conflicts = search.conflicts();
            search.raise_bound(conflicts.value(&conflicts.start(task.start)) as usize);
        }
        Ok(search)
    }

    fn conflicts(&self) -> &LinearConflict {
        self.conflicts.get_or_init(|| LinearConflict::new(self.task.goal))
    }

    fn raise_bound(&mut self, estimate: usize) {
        if estimate > self.state.bound {
            self.state.start_round(estimate, self.first_moves);
            self.scout = Scout::new(estimate);
        }
    }

    /// Changes to the best tables in memory, whichever thread prepared them.
    fn adopt_tables(&mut self) {
        let Some(rung) = self.better_rung() else { return };
        let start = Start::new(self.task, &rung);
        self.state.rounds = self.state.rounds.map(|nodes| nodes / GAIN_PER_RUNG);
        self.raise_bound(start.estimate());
        self.tables = Some((rung, start));
    }

    fn better_rung(&self) -> Option<Arc<Rung>> {
        let ours = self.tables.as_ref().map(|(rung, _)| rung.height);
        self.ladder.current().filter(|rung| Some(rung.height) > ours)
    }

    fn finish(mut self) -> Outcome {
        let result = self.deepen();
        self.ladder.record(0.0, 1);
        if let Some((&last, path)) = result.as_ref().ok().and_then(|moves| moves.split_last()) {
            // The saved file then gives the solution again at once.
            self.state.branches = vec![Branch { path: path.to_vec(), moves: 1 << last as u8 }];
        }
        self.save();
        let Deepening { bound: lower_bound, nodes, .. } = self.state;
        Outcome { stop: result.as_ref().err().copied(), moves: result.ok(), lower_bound, nodes }
    }

    fn deepen(&mut self) -> Result<Vec<Move>, Stop> {
        if self.task.goal.is_met(self.task.start) {
            return Ok(Vec::new());
        }
        if let Some(moves) = self.state.solution(self.task) {
            return Ok(moves);
        }
        if self.task.options.heuristic == Heuristic::Patterns && self.ladder.has_plans(self.task) {
            self.ladder.modest(self.task)?;
        }
        loop {
            self.adopt_tables();
            let (end, wanted) = self.run_round();
            match end {
                End::Solved(moves) => return Ok(moves),
                End::Stopped(stop) => return Err(stop),
                End::Exhausted => {
                    let scouted = std::mem::take(&mut self.scout).into_solution();
                    let step = self.task.goal.length_step(self.task.options.metric);
                    self.raise_bound(self.state.bound + step);
                    if let Some(moves) = scouted {
                        return Ok(moves);
                    }
                }
                End::Paused => self.save(),
            }
            match wanted.map(|height| self.ladder.climb(self.task, height)) {
                // If the system has no room for the tables, the search goes on without them.
                None | Some(Ok(_) | Err(Stop::Memory)) => {}
                Some(Err(stop)) => return Err(stop),
            }
        }
    }

    fn save(&mut self) {
        let Some(file) = self.file else { return };
        if let Err(error) = checkpoint::write(file, self.task, &self.state) {
            self.task.budget.watcher.warning(&error.to_string());
        }
        let now = self.task.budget.elapsed();
        self.next_save = now + now.clamp(SAVE_AFTER[0], SAVE_AFTER[1]);
    }

    /// Searches on until the round ends or pauses. Also returns the rung to climb to, if any.
    fn run_round(&mut self) -> (End, Option<usize>) {
        let (task, bound) = (self.task, self.state.bound);
        let mut branches = std::mem::take(&mut self.state.branches);
        let (end, nodes, wanted) = match &self.tables {
            Some((rung, start)) if start.fits(bound) => {
                let mission =
                    Mission { rung, start, scout: &self.scout, bound, scalar: self.scalar };
                self.supervise(&mut branches, &|| BlockExplorer::new(mission))
            }
            _ => self.supervise(&mut branches, &|| {
                PlainExplorer::new(task.start, self.conflicts(), bound)
            }),
        };
        self.state.branches = branches;
        self.state.nodes += nodes;
        self.state.rounds[2] += nodes;
        (end, wanted)
    }

    /// Runs the round while it watches the limits, the progress, the ladder and the time to save.
    fn supervise<E: Explorer>(
        &self,
        branches: &mut Vec<Branch>,
        explorer: &(dyn Fn() -> E + Sync),
    ) -> (End, u64, Option<usize>) {
        let budget = self.task.budget;
        let (started, expected) = (budget.elapsed(), self.state.expected_nodes());
        let seconds = |nodes| {
            let threads = if nodes > round::NODES_ALONE { budget.threads } else { 1 };
            (budget.elapsed() - started).as_secs_f64() * threads as f64
        };
        let wanted = OnceLock::new();
        let interrupt = |nodes: u64| {
            if let Err(stop) = budget.check() {
                return Some(End::Stopped(stop));
            }
            let done = (self.state.rounds[2] + nodes) as f64;
            budget.report(|| Progress {
                fraction: (expected > 0.0).then(|| (done / expected).min(0.99)),
                lower_bound: self.state.bound,
                nodes: self.state.nodes + nodes,
                ..Progress::default()
            });
            // This round may end early, and better tables save only part of what is left.
            let ahead = (expected - done).max(0.0) / 2.0 / nodes.max(10_000) as f64;
            if let Some(height) = self.ladder.review(self.task, seconds(nodes) * (1.0 + ahead)) {
                let _ = wanted.set(height);
            }
            let save_is_due = self.file.is_some() && budget.elapsed() >= self.next_save;
            (wanted.get().is_some() || save_is_due || self.better_rung().is_some())
                .then_some(End::Paused)
        };
        let keep_when_stopped = self.file.is_some();
        let round =
            Round { threads: budget.threads, keep_when_stopped, explorer, interrupt: &interrupt };
        let (end, nodes) = round.run(branches);
        self.ladder.record(seconds(nodes), 0);
        (end, nodes, wanted.into_inner())
    }
}
