//! Tables that are made for one goal of alike or free tiles. `docs/goals.md` gives the method.

mod build;
mod choice;
mod pattern;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use choice::Choice;
pub(crate) use choice::{MAX_TABLES, fits};
use parlour_base::threads::in_parallel;
use pattern::Pattern;

use crate::Metric;
use crate::model::fitted_goal::FittedGoal;
use crate::request::{Budget, Stop};
use crate::tables::ladder::{self, Price};
use crate::tables::store::{Memory, Store};

/// Rough speeds of one thread, in entries a second.
const LOAD_RATE: f64 = 2.5e9;
const BUILD_RATE: f64 = 25e6;

/// The tables of one rung, for multi-tile moves or for single-tile ones.
pub(crate) struct Plan<const MULTI: bool>(Vec<Choice>);

pub(crate) const fn metric(is_multi: bool) -> Metric {
    if is_multi { Metric::Multi } else { Metric::Single }
}

impl<const MULTI: bool> ladder::Plan for Plan<MULTI> {
    type Tables = Vec<Table>;
    const KIND: &str = if MULTI { "loose multi" } else { "loose single" };
    const MODEST_PRICE: f64 = 1.0;
    const SEARCH_BYTES: u64 = 256 << 10;
    const MOST_BUILDERS: usize = 4;

    fn family(goal: &FittedGoal) -> String {
        let Some(goal) = goal.loose().filter(|goal| fits(goal)) else { return String::new() };
        let kinds: Vec<_> = goal.kinds.iter().map(|kind| (kind.tiles.len(), &kind.homes)).collect();
        format!("{} {kinds:?}", goal.size)
    }

    fn for_goal(goal: &FittedGoal) -> Vec<Self> {
        let rungs = goal.loose().map(|goal| choice::rungs(goal, metric(MULTI)));
        rungs.into_iter().flatten().map(Self).collect()
    }

    fn price(&self, store: &Store) -> Price {
        let mut price = Price::default();
        for Choice { pattern, .. } in &self.0 {
            let entries = pattern.entries();
            price.kept += entries as u64;
            if store.is_cached(&pattern.name()) {
                price.load += entries as f64 / LOAD_RATE;
            } else {
                price.build += pattern.boards() / BUILD_RATE;
                price.scratch += build::scratch_bytes(pattern);
            }
        }
        price
    }

    fn saving(&self) -> f64 {
        1.0
    }

    /// Each thread builds tables of its own.
    fn load(&self, store: &Store, budget: &Budget) -> Result<Vec<Table>, Stop> {
        let tables: Vec<_> = self.0.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        in_parallel(budget.threads.min(tables.len()), |_| {
            let jobs = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for job in jobs.take_while(|&job| job < tables.len()) {
                tables[job].get_or_init(|| Table::get(&self.0[job], store, budget));
            }
        });
        tables.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

/// A pattern's distances, as they serve one goal.
pub(crate) struct Table {
    pub pattern: Pattern,
    /// Whether its distance adds to the sum that ends with the table before.
    pub adds: bool,
    group_by_kind: Vec<u8>,
    entries: Arc<Memory>,
}

impl Table {
    fn get(choice: &Choice, store: &Store, budget: &Budget) -> Result<Self, Stop> {
        let Choice { pattern, adds, group_by_kind } = choice.clone();
        let build = |entries: &mut [u8]| build::build(&pattern, entries, budget);
        let entries = store.table(&pattern.name(), pattern.entries(), budget, build)?;
        Ok(Self { pattern, adds, group_by_kind, entries })
    }

    #[inline]
    pub fn group(&self, kind: usize) -> u8 {
        self.group_by_kind[kind]
    }

    #[inline]
    pub fn distance(&self, placement: u32, blank: usize) -> u32 {
        build::distance(self.entries[self.pattern.entry(placement, blank)])
    }
}
