//! The values that a store keeps in memory, and which of them goes when memory is short.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use parlour_base::ledger::{Cache, Lease};
use parlour_base::threads::lock;

type Value = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
pub(super) struct Shelf(Mutex<Slots>);

#[derive(Default)]
struct Slots {
    by_key: HashMap<String, Slot>,
    /// Counts uses.
    clock: u64,
}

enum Slot {
    BeingMade,
    Full { value: Value, last_used: u64, _lease: Lease },
}

/// The sole right, among threads, to make one value. It is given up when dropped.
pub(super) struct Making<'a> {
    shelf: &'a Shelf,
    key: &'a str,
}

impl Shelf {
    /// The value under `key`, which this counts as a use of.
    pub fn get<T: Any + Send + Sync>(&self, key: &str) -> Option<Arc<T>> {
        let Slots { by_key, clock } = &mut *lock(&self.0);
        let Slot::Full { value, last_used, .. } = by_key.get_mut(key)? else { return None };
        *clock += 1;
        *last_used = *clock;
        Some(Arc::clone(value).downcast().expect("a key keeps its type"))
    }

    /// The values of one type whose keys start with `prefix`.
    pub fn all<T: Any + Send + Sync>(&self, prefix: &str) -> Vec<(String, Arc<T>)> {
        let slots = lock(&self.0);
        let found = slots.by_key.iter().filter_map(|(key, slot)| match slot {
            Slot::Full { value, .. } if key.starts_with(prefix) => {
                Some((key.clone(), Arc::clone(value).downcast().ok()?))
            }
            _ => None,
        });
        found.collect()
    }

    /// Fails if the value is there, or another thread is making it.
    pub fn start_making<'a>(&'a self, key: &'a str) -> Option<Making<'a>> {
        let by_key = &mut lock(&self.0).by_key;
        (!by_key.contains_key(key)).then(|| {
            by_key.insert(key.into(), Slot::BeingMade);
            Making { shelf: self, key }
        })
    }
}

impl Making<'_> {
    pub fn finish(self, value: Value, lease: Lease) {
        let Slots { by_key, clock } = &mut *lock(&self.shelf.0);
        *clock += 1;
        by_key.insert(self.key.into(), Slot::Full { value, last_used: *clock, _lease: lease });
    }
}

impl Drop for Making<'_> {
    fn drop(&mut self) {
        let by_key = &mut lock(&self.shelf.0).by_key;
        if let Some(Slot::BeingMade) = by_key.get(self.key) {
            by_key.remove(self.key);
        }
    }
}

impl Cache for Shelf {
    /// Drops the least recently used of the values that nothing else holds. Those that it was
    /// made of are older, so they are the next to go.
    fn evict(&self) -> bool {
        let by_key = &mut lock(&self.0).by_key;
        let idle = by_key.iter().filter_map(|(key, slot)| match slot {
            Slot::Full { value, last_used, .. } if Arc::strong_count(value) == 1 => {
                Some((last_used, key))
            }
            _ => None,
        });
        let oldest = idle.min().map(|(_, key)| key.clone());
        oldest.and_then(|key| by_key.remove(&key)).is_some()
    }
}
