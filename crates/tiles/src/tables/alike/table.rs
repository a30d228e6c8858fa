//! A table: for each class of a relabelled puzzle, the pushes that lead closer to its target.
//!
//! A class is known by its axis, the blank's line and the order of the labels in it.
//! Its entry has a bit for each position in the line, set if the crossing class there is one step
//! nearer the target. Otherwise it is one step farther, since the axes take turns. So one read
//! settles every successor of a node, and a distance is found by walking downhill.

use std::sync::Arc;

use parlour_base::ledger::Lease;

use super::builder;
use super::pattern::{Layout, Pattern};
use super::ranks::{self, Ranks};
use crate::request::{Budget, Stop};
use crate::tables::store::{Memory, Store};

pub(super) struct Table {
    pub pattern: Pattern,
    pub layout: Layout,
    pub ranks: Ranks,
    pub entries: Arc<Memory>,
    /// For the ranks.
    _lease: Lease,
}

impl Table {
    /// From memory, from the cache folder, or newly built.
    pub fn get(pattern: &Pattern, store: &Store, budget: &Budget) -> Result<Arc<Self>, Stop> {
        let name = pattern.name();
        store.shared(&format!("{name} with its ranks"), budget, || {
            let _lease = budget.lease(ranks::bytes(&pattern.labels))?;
            let (layout, ranks) = (pattern.layout(), Ranks::new(&pattern.labels));
            let len = usize::try_from(layout.bytes()).map_err(|_| Stop::Memory)?;
            let build = |entries: &mut [u8]| builder::build(pattern, &ranks, entries, budget);
            let entries = store.table(&name, len, budget, build)?;
            Ok(Self { pattern: pattern.clone(), layout, ranks, entries, _lease })
        })
    }
}
