//! The tables of one rung: what they cost, and how they serve a goal.

use std::sync::{Arc, Mutex};

use parlour_base::threads::lock;

use super::guide::Guide;
use super::pattern::Pattern;
use super::table::Table;
use super::{builder, labellings, ranks};
use crate::model::fitted_goal::FittedGoal;
use crate::request::{Budget, Stop};
use crate::tables::ladder::{self, Price};
use crate::tables::store::Store;
use crate::{Board, Size};

/// Rough speeds of one thread: bytes loaded a second, and boards built.
const LOAD_RATE: f64 = 2.5e9;
const BUILD_RATE: f64 = 80e6;

/// Whether boards of `size` have tables. A single line needs none.
pub(crate) fn fits(size: Size) -> bool {
    size.cells() <= 16 && size.width().min(size.height()) > 1
}

/// A table for each axis, or one for both.
pub(crate) struct Plan(pub(super) Vec<Pattern>);

impl ladder::Plan for Plan {
    type Tables = Collection;
    const KIND: &str = "alike";
    const MODEST_PRICE: f64 = 1.0;
    const SEARCH_BYTES: u64 = 1 << 20;
    const MOST_BUILDERS: usize = 4;
    /// These rounds grow so steeply that the last finds its solution after a small part of it.
    const IS_FORESEEABLE: bool = false;

    fn for_goal(goal: &FittedGoal) -> Vec<Self> {
        let (size, blank) = (goal.size(), goal.blank());
        let rungs = if fits(size) { labellings::rungs(size, blank) } else { Vec::new() };
        rungs.into_iter().map(Self).collect()
    }

    fn price(&self, store: &Store) -> Price {
        let mut price = Price::default();
        for pattern in &self.0 {
            let bytes = pattern.layout().bytes();
            price.kept += bytes + ranks::bytes(&pattern.labels);
            if store.is_cached(&pattern.name()) {
                price.load += bytes as f64 / LOAD_RATE;
            } else {
                price.build += pattern.boards() as f64 / BUILD_RATE;
                price.scratch = price.scratch.max(builder::scratch_bytes(pattern));
            }
        }
        price
    }

    /// Each rung is several times faster than the last, and a search that has run for a while has
    /// as a rule more to come.
    fn saving(&self) -> f64 {
        1.5
    }

    fn load(&self, store: &Store, budget: &Budget) -> Result<Collection, Stop> {
        let tables = self.0.iter().map(|pattern| Table::get(pattern, store, budget));
        Ok(Collection { tables: tables.collect::<Result<_, _>>()?, latest: Mutex::default() })
    }
}

/// A plan's tables, in memory.
pub(crate) struct Collection {
    pub(super) tables: Vec<Arc<Table>>,
    /// The boards of a batch share their goal, and so its guide.
    latest: Mutex<Option<Arc<Guide>>>,
}

impl Collection {
    /// The tables as they serve `goal`.
    pub fn guide(&self, goal: &Board) -> Arc<Guide> {
        let mut latest = lock(&self.latest);
        latest.take_if(|guide| guide.goal != *goal);
        Arc::clone(latest.get_or_insert_with(|| Arc::new(Guide::new(goal, &self.tables))))
    }

    pub fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| table.layout.bytes()).sum()
    }
}
