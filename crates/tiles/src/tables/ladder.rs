//! Decides when a search has shown that it needs larger tables.
//!
//! The rule is that of renting skis: step up to a rung once the time spent searching, plus what the
//! round in hand is expected to take, reaches its price. The time adds up over all the boards that
//! one solver sees, so a batch climbs although each of its boards is quick.
//!
//! The store holds the rungs. It may drop one that no search is using, which must then be earned
//! again.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use parlour_base::threads::lock;

use super::store::Store;
use crate::model::fitted_goal::FittedGoal;
use crate::request::{Budget, Stop};

/// No table is worth a look before this many seconds of search.
const FIRST_REVIEW: f64 = 0.001;
/// After this many boards more are likely to follow, so cached tables are loaded sooner: as if the
/// search were to last this many times longer, by up to this many seconds.
const BATCH: u64 = 4;
const BATCH_GROWTH: f64 = 30.0;
const BATCH_SECONDS: f64 = 1.0;

/// The tables of one rung, before they are in memory. Each kind of table implements this.
pub(crate) trait Plan: Send + Sync + Sized + 'static {
    type Tables: Send + Sync;
    /// Tells its ladders from those of other kinds.
    const KIND: &str;
    /// The seconds of one thread that a search may spend if it asks for tables at once.
    const MODEST_PRICE: f64;
    /// The bytes that one thread needs to search with the tables.
    const SEARCH_BYTES: u64;
    /// More threads than this can't be counted on to build them sooner.
    const MOST_BUILDERS: usize = usize::MAX;
    /// Whether the rest of a round can be foretold well enough to count towards a price.
    const IS_FORESEEABLE: bool = true;

    /// Goals of one family share a ladder. An exact goal is a relabelling of any other of its size
    /// with the same blank cell.
    fn family(goal: &FittedGoal) -> String {
        format!("{} {}", goal.size(), goal.blank())
    }

    /// The rungs for the family of `goal`, weakest first.
    fn for_goal(goal: &FittedGoal) -> Vec<Self>;
    fn price(&self, store: &Store) -> Price;
    /// How much a second of search so far counts towards the price.
    fn saving(&self) -> f64;
    /// Loads the tables, and builds those that the cache lacks.
    fn load(&self, store: &Store, budget: &Budget) -> Result<Self::Tables, Stop>;
}

/// Roughly what a rung costs. It only decides when to step up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Price {
    /// The seconds of one thread to load what is cached.
    pub load: f64,
    /// The seconds of one thread to build the rest.
    pub build: f64,
    /// The bytes that stay in memory.
    pub kept: u64,
    /// The further bytes that building needs.
    pub scratch: u64,
}

/// A plan's tables, in memory.
pub(crate) struct Rung<P: Plan> {
    /// Its place among the ladder's plans.
    pub height: usize,
    pub tables: P::Tables,
}

/// One search's hold on the ladder for its goal's family.
pub(crate) struct Ladder<'a, P> {
    shared: Arc<Shared<P>>,
    goal: &'a FittedGoal,
    store: &'a Store,
    budget: &'a Budget<'a>,
}

/// How far a solver has climbed one ladder.
struct Shared<P> {
    /// Each plan, with the key of its rung in the store.
    plans: OnceLock<Vec<(P, String)>>,
    /// The height of the lowest rung above the current one.
    next: AtomicUsize,
    /// Held by the thread that prepares a rung. The others search on with what they have.
    climbing: Mutex<()>,
    /// The time spent searching, summed over threads.
    spent_ns: AtomicU64,
    boards: AtomicU64,
    /// Pricing the plans touches the disk, so it is done only as the stakes grow.
    next_review_ns: AtomicU64,
    ceiling: Mutex<Ceiling>,
}

/// Memory was refused for the rung at `height`, so none that high is tried below this `stake`.
#[derive(Clone, Copy, Default)]
struct Ceiling {
    height: usize,
    stake: f64,
}

impl<'a, P: Plan> Ladder<'a, P> {
    pub fn of(
        goal: &'a FittedGoal,
        store: &'a Store,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Stop> {
        let make = || {
            let (plans, next, climbing, spent_ns, boards, next_review_ns, ceiling) =
                Default::default();
            Ok(Shared { plans, next, climbing, spent_ns, boards, next_review_ns, ceiling })
        };
        Ok(Self { shared: store.shared(&Self::key(goal), budget, make)?, goal, store, budget })
    }

    fn key(goal: &FittedGoal) -> String {
        format!("{} ladder {}", P::KIND, P::family(goal))
    }

    fn plans(&self) -> &[(P, String)] {
        let keyed = |(height, plan)| (plan, format!("{} rung {height}", Self::key(self.goal)));
        let all = || P::for_goal(self.goal).into_iter().enumerate().map(keyed).collect();
        self.shared.plans.get_or_init(all)
    }

    /// The height of the current rung.
    pub fn height(&self) -> Option<usize> {
        self.shared.next.load(Relaxed).checked_sub(1)
    }

    /// The best tables in memory, whichever thread prepared them.
    pub fn current(&self) -> Option<Arc<Rung<P>>> {
        let (shared, height) = (&self.shared, self.height()?);
        let rung = self.store.peek(&self.plans()[height].1);
        if rung.is_none() && shared.next.compare_exchange(height + 1, 0, Relaxed, Relaxed).is_ok() {
            // Else two ladders that don't fit together would load their tables for every board.
            for count in [&shared.spent_ns, &shared.boards, &shared.next_review_ns] {
                count.store(0, Relaxed);
            }
        }
        rung
    }

    /// Counts a finished stretch of search, and `boards` more boards.
    pub fn record(&self, seconds: f64, boards: u64) {
        self.shared.spent_ns.fetch_add((seconds * 1e9) as u64, Relaxed);
        self.shared.boards.fetch_add(boards, Relaxed);
    }

    /// The rung to climb to, if any, with `seconds` of search at stake beyond those recorded.
    pub fn review(&self, seconds: f64) -> Option<usize> {
        let (shared, budget) = (&self.shared, self.budget);
        let stake = read_seconds(&shared.spent_ns) + seconds;
        if stake < FIRST_REVIEW.max(read_seconds(&shared.next_review_ns)) {
            return None;
        }
        let _not_climbing = shared.climbing.try_lock().ok()?;
        shared.next_review_ns.store((stake * 1.05e9) as u64, Relaxed);
        let is_batch = shared.boards.load(Relaxed) >= BATCH;
        let likely = stake + if is_batch { (stake * BATCH_GROWTH).min(BATCH_SECONDS) } else { 0.0 };
        let time_left = budget
            .time
            .map_or(f64::MAX, |time| time.saturating_sub(budget.elapsed()).as_secs_f64());
        let ceiling = *lock(&shared.ceiling);
        let end = if stake < ceiling.stake { ceiling.height } else { self.plans().len() };
        self.highest(shared.next.load(Relaxed)..end, |plan, Price { load, build, .. }| {
            let wait = load + build / budget.threads.min(P::MOST_BUILDERS) as f64;
            load / likely + build / stake <= plan.saving() && wait <= time_left / 2.0
        })
    }

    /// The highest of `heights` that leaves memory for a search, and whose price is `acceptable`.
    fn highest(
        &self,
        heights: std::ops::Range<usize>,
        acceptable: impl Fn(&P, Price) -> bool,
    ) -> Option<usize> {
        heights.rev().find(|&height| {
            let plan = &self.plans()[height].0;
            let price = plan.price(self.store);
            acceptable(plan, price)
                && price.kept + price.scratch.max(P::SEARCH_BYTES) <= self.budget.memory
        })
    }

    /// The current rung, or else the best that takes a moment, or else the lowest. There must be one.
    pub fn modest(&self) -> Result<Arc<Rung<P>>, Stop> {
        if let Some(rung) = self.current() {
            return Ok(rung);
        }
        let is_quick = |_: &P, price: Price| price.load + price.build <= P::MODEST_PRICE;
        let mut height = self.highest(0..self.plans().len(), is_quick).unwrap_or(0);
        loop {
            match self.climb(height) {
                Err(Stop::Memory) if height > 0 => height -= 1,
                result => return result,
            }
        }
    }

    /// Prepares each rung that fits in memory, since a short search starts sooner with a low one.
    /// Fails if not even the lowest does.
    pub fn climb_all(&self) -> Result<(), Stop> {
        let count = self.plans().len();
        let top = self.highest(0..count, |_, _| true).unwrap_or(0);
        for height in 0..count.min(top + 1) {
            match self.climb(height) {
                Ok(_) => {}
                Err(Stop::Memory) if height > 0 => break,
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// Prepares the rung at `height`, and makes it the current one unless a higher one is. The
    /// caller should let go of its own rung first, so that the store can make room.
    pub fn climb(&self, height: usize) -> Result<Arc<Rung<P>>, Stop> {
        let Self { ref shared, store, budget, .. } = *self;
        let _climbing = shared.climbing.try_lock();
        let (plan, key) = &self.plans()[height];
        let make = || {
            let price = plan.price(store);
            if price.kept + price.scratch > budget.memory {
                return Err(Stop::Memory);
            }
            Ok(Rung { height, tables: plan.load(store, budget)? })
        };
        let rung = budget.on_tables(|| store.shared(key, budget, make));
        match rung {
            Ok(_) => _ = shared.next.fetch_max(height + 1, Relaxed),
            Err(Stop::Memory) => {
                let stake = 2.0 * read_seconds(&shared.next_review_ns);
                *lock(&shared.ceiling) = Ceiling { height, stake };
            }
            Err(_) => {}
        }
        rung
    }

    /// Ends all reviews, so that a test stays on the rung that it chose.
    #[cfg(test)]
    pub fn stay(&self) {
        *lock(&self.shared.ceiling) = Ceiling { height: 0, stake: f64::MAX };
    }
}

fn read_seconds(nanoseconds: &AtomicU64) -> f64 {
    nanoseconds.load(Relaxed) as f64 * 1e-9
}
