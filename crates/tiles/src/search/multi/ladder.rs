//! Decides when a search has shown that it needs larger tables.
//!
//! It steps up once the nodes generated, over all the boards that one solver has seen, have cost
//! about half of what the tables will. A search that has run that long has as a rule more to come.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use parlour_base::threads::lock;

use crate::Board;
use crate::request::Stop;
use crate::search::Task;
use crate::tables::alike::guide::Guide;
use crate::tables::alike::table::{Pattern, Table};
use crate::tables::alike::{builder, patterns, ranks};

/// Rough costs in nanoseconds: a node, a board of a table to build, and a kilobyte of one to load.
const NODE_NS: u64 = 25;
const BUILD_NS: u64 = 12;
const LOAD_NS: u64 = 400;
/// Before this many nodes, not even the cache folder is looked at.
const FIRST_REVIEW: u64 = 20_000;
/// What a search that asks for tables at once may spend on them.
const MODEST_NS: u64 = 1_000_000_000;

/// The tables for one frame and goal blank, and how far a solver has climbed them.
#[derive(Default)]
pub(crate) struct Ladder {
    rungs: OnceLock<Vec<Rung>>,
    current: Mutex<Option<Arc<Guide>>>,
    /// The lowest rung above the current one.
    next: AtomicUsize,
    /// Held by the thread that prepares a rung. The others search on with what they have.
    climbing: Mutex<()>,
    nodes: AtomicU64,
}

struct Rung {
    patterns: Vec<Pattern>,
    /// The time to load or build its tables, on one thread.
    price_ns: u64,
    /// The memory that it needs, with the lower rungs, which stay loaded.
    bytes: u64,
}

impl Ladder {
    pub fn of(task: Task) -> Result<Arc<Self>, Stop> {
        let key = format!("multi-tile ladder {} {}", task.goal.size(), task.goal.blank());
        task.store.shared(&key, task.budget, || Ok(Self::default()))
    }

    /// The best tables in memory, as they serve `goal`.
    pub fn guide(&self, goal: &Board) -> Option<Arc<Guide>> {
        let mut current = lock(&self.current);
        let guide = current.as_mut()?;
        if guide.goal != *goal {
            *guide = Arc::new(Guide::new(goal, guide.tables.clone(), guide.height));
        }
        Some(Arc::clone(guide))
    }

    fn rungs(&self, task: Task) -> &[Rung] {
        let price_ns = |pattern: &Pattern| match task.store.is_cached(&pattern.name()) {
            true => pattern.layout().bytes() / 1024 * LOAD_NS,
            false => pattern.boards() * BUILD_NS,
        };
        let bytes = |pattern: &Pattern| pattern.layout().bytes() + ranks::bytes(&pattern.labels);
        self.rungs.get_or_init(|| {
            let mut kept = 0;
            let rung = |patterns: Vec<Pattern>| {
                kept += patterns.iter().map(bytes).sum::<u64>();
                let bytes = kept + patterns.iter().map(builder::scratch_bytes).max().unwrap_or(0);
                Rung { price_ns: patterns.iter().map(price_ns).sum(), bytes, patterns }
            };
            patterns::rungs(task.goal.arrangement()).into_iter().map(rung).collect()
        })
    }

    /// The highest rung above the current one that costs at most `stake_ns` and fits the limits.
    fn affordable(&self, task: Task, stake_ns: u64) -> Option<usize> {
        let (rungs, budget) = (self.rungs(task), task.budget);
        let time_left =
            budget.time.map_or(Duration::MAX, |time| time.saturating_sub(budget.elapsed()));
        (self.next.load(Relaxed)..rungs.len()).rev().find(|&height| {
            let Rung { price_ns, bytes, .. } = rungs[height];
            let wait = Duration::from_nanos(price_ns / budget.threads.min(4) as u64);
            price_ns <= stake_ns && bytes <= budget.memory && wait <= time_left / 2
        })
    }

    fn earned(&self, task: Task) -> Option<usize> {
        let nodes = self.nodes.load(Relaxed);
        (nodes >= FIRST_REVIEW).then(|| self.affordable(task, 2 * nodes * NODE_NS))?
    }

    /// Counts `nodes` more, and says whether a search on the rung at `height` should leave it.
    pub fn outgrown(&self, task: Task, height: Option<usize>, nodes: u64) -> bool {
        self.nodes.fetch_add(nodes, Relaxed);
        self.next.load(Relaxed).checked_sub(1) > height
            || self.earned(task).is_some() && self.climbing.try_lock().is_ok()
    }

    /// Steps up if that is due and no other thread is at it.
    pub fn climb_as_earned(&self, task: Task) -> Result<(), Stop> {
        let Ok(_climbing) = self.climbing.try_lock() else { return Ok(()) };
        match self.earned(task).map(|height| self.climb(task, height)) {
            // The system has no room for them, so they have to be earned all over again.
            Some(Err(Stop::Memory)) => self.nodes.store(0, Relaxed),
            Some(Err(stop)) => return Err(stop),
            _ => {}
        }
        Ok(())
    }

    /// The tables in memory, or else the best that take about a second, or else the smallest.
    pub fn modest(&self, task: Task) -> Result<Arc<Guide>, Stop> {
        if self.next.load(Relaxed) == 0 {
            self.climb(task, self.affordable(task, MODEST_NS).unwrap_or(0))?;
        }
        Ok(self.guide(task.goal.arrangement()).expect("a rung has been climbed"))
    }

    /// Prepares each rung that fits in memory. A short search starts sooner with a low one.
    pub fn climb_all(&self, task: Task) -> Result<(), Stop> {
        let fitting = self.rungs(task).iter().filter(|rung| rung.bytes <= task.budget.memory);
        (0..fitting.count().max(1)).try_for_each(|height| self.climb(task, height))
    }

    fn climb(&self, task: Task, height: usize) -> Result<(), Stop> {
        let (rung, Task { budget, store, .. }) = (&self.rungs(task)[height], task);
        if rung.bytes > budget.memory {
            return Err(Stop::Memory);
        }
        let tables = rung.patterns.iter().map(|pattern| Table::get(pattern, store, budget));
        let tables = budget.on_tables(|| tables.collect::<Result<_, _>>())?;
        let mut current = lock(&self.current);
        if self.next.fetch_max(height + 1, Relaxed) <= height {
            *current = Some(Arc::new(Guide::new(task.goal.arrangement(), tables, height)));
        }
        Ok(())
    }
}
