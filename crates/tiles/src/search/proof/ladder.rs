//! Decides when a search has shown that it needs larger tables.
//!
//! The rule is that of renting skis: step up to a collection once the time spent searching, plus
//! what the round in hand is expected to take, reaches its price. The time adds up over all the
//! boards that one solver sees, so a batch climbs although each of its boards is quick.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use parlour_base::threads::lock;

use super::kernel::Stack;
use crate::Size;
use crate::request::Stop;
use crate::search::Task;
use crate::tables::additive::{Collection, Plan};
use crate::tables::automaton::Automaton;

/// No table is worth a look before this many seconds of search.
const FIRST_REVIEW: f64 = 0.001;
/// After this many boards more are likely to follow, so cached tables are loaded sooner: as if the
/// search were to last this many times longer, by up to this many seconds.
const BATCH: u64 = 4;
const BATCH_GROWTH: f64 = 30.0;
const BATCH_SECONDS: f64 = 1.0;

/// A collection with all that the fast explorer needs.
pub(crate) struct Rung {
    /// Its place among the ladder's plans.
    pub height: usize,
    pub collection: Arc<Collection>,
    pub(super) automaton: Automaton,
    pub(super) spare_stacks: Mutex<Vec<Stack>>,
}

/// The collections for one frame and goal blank, and how far a solver has climbed them.
#[derive(Default)]
pub(crate) struct Ladder {
    plans: OnceLock<Vec<Plan>>,
    current: Mutex<Option<Arc<Rung>>>,
    /// Held by the thread that prepares a rung. The others search on with what they have.
    climbing: Mutex<()>,
    /// The time spent searching, summed over threads.
    spent_ns: AtomicU64,
    boards: AtomicU64,
    /// Pricing the plans touches the disk, so it is done only as the stakes grow.
    next_review_ns: AtomicU64,
}

impl Ladder {
    pub fn of(task: Task) -> Result<Arc<Self>, Stop> {
        task.store.shared(&Self::key(task), task.budget, || Ok(Self::default()))
    }

    fn key(task: Task) -> String {
        format!("ladder {} {}", task.goal.size(), task.goal.blank())
    }

    pub fn current(&self) -> Option<Arc<Rung>> {
        lock(&self.current).clone()
    }

    fn plans(&self, task: Task) -> &[Plan] {
        self.plans.get_or_init(|| Plan::all(task.goal.size(), task.goal.blank()))
    }

    /// Counts a finished stretch of search, and `boards` more boards.
    pub(super) fn record(&self, seconds: f64, boards: u64) {
        self.spent_ns.fetch_add((seconds * 1e9) as u64, Relaxed);
        self.boards.fetch_add(boards, Relaxed);
    }

    /// The rung to climb to, if any, with `seconds` of search at stake beyond those recorded.
    pub(super) fn review(&self, task: Task, seconds: f64) -> Option<usize> {
        let stake = self.spent_ns.load(Relaxed) as f64 * 1e-9 + seconds;
        if stake < FIRST_REVIEW.max(self.next_review_ns.load(Relaxed) as f64 * 1e-9) {
            return None;
        }
        let _not_climbing = self.climbing.try_lock().ok()?;
        self.next_review_ns.store((stake * 1.05e9) as u64, Relaxed);
        let is_batch = self.boards.load(Relaxed) >= BATCH;
        let likely = stake + if is_batch { (stake * BATCH_GROWTH).min(BATCH_SECONDS) } else { 0.0 };
        let budget = task.budget;
        let time_left = budget
            .time
            .map_or(f64::MAX, |time| time.saturating_sub(budget.elapsed()).as_secs_f64());
        let above = self.current().map_or(0, |rung| rung.height + 1);
        self.highest(task, above, |plan, load, build| {
            let wait = load + build / budget.threads as f64;
            load / likely + build / stake <= plan.saving() && wait <= time_left / 2.0
        })
    }

    /// The highest plan from `lowest` up that fits in memory, and whose prices are `acceptable`.
    fn highest(
        &self,
        task: Task,
        lowest: usize,
        acceptable: impl Fn(&Plan, f64, f64) -> bool,
    ) -> Option<usize> {
        let plans = self.plans(task);
        (lowest..plans.len()).rev().find(|&height| {
            let plan = &plans[height];
            let (load, build) = plan.price(task.store);
            // The lower rungs' tables stay in memory.
            let kept: u64 = plans[..=height].iter().map(Plan::bytes).sum();
            acceptable(plan, load, build)
                && kept + plan.scratch_bytes(task.store) <= task.budget.memory
        })
    }

    /// The highest rung that the memory limit allows.
    pub(super) fn top(&self, task: Task) -> Option<usize> {
        self.highest(task, 0, |_, _, _| true)
    }

    /// The current rung, or else the best that takes a moment, or else the lowest.
    pub fn modest(&self, task: Task) -> Result<Arc<Rung>, Stop> {
        if let Some(rung) = self.current() {
            return Ok(rung);
        }
        let quick = self.highest(task, 0, |_, load, build| load + build <= 0.3);
        self.climb(task, quick.or(self.top(task).map(|_| 0)).ok_or(Stop::Memory)?)
    }

    /// Prepares the rung at `height`, and makes it the current one unless a higher one is.
    pub(super) fn climb(&self, task: Task, height: usize) -> Result<Arc<Rung>, Stop> {
        let _climbing = self.climbing.try_lock();
        let Task { budget, store, .. } = task;
        let plan = &self.plans(task)[height];
        let make = || {
            let collection = Arc::new(plan.load(store, budget)?);
            let automaton = Automaton::new(
                task.goal.size(),
                automaton_reach(plan, task.goal.size()),
                store,
                budget,
            )?;
            Ok(Rung { height, collection, automaton, spare_stacks: Mutex::default() })
        };
        let key = format!("{} rung {height}", Self::key(task));
        let rung = budget.on_tables(|| store.shared(&key, budget, make))?;
        let mut current = lock(&self.current);
        if current.as_ref().is_none_or(|current| current.height < height) {
            *current = Some(Arc::clone(&rung));
        }
        Ok(rung)
    }

    pub(super) fn has_plans(&self, task: Task) -> bool {
        !self.plans(task).is_empty()
    }
}

/// Larger automata prune more, so each rung's costs a share of what its tables do. The short
/// searches of a small frame gain nothing from the largest.
fn automaton_reach(plan: &Plan, size: Size) -> u32 {
    plan.bytes().max(1).ilog2().saturating_sub(7).clamp(13, 21).min(size.cells() as u32 + 2)
}
