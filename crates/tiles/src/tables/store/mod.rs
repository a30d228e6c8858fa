//! Keeps tables: in memory for the next board, and in the cache folder for the next process.

pub(crate) mod atomics;
mod claim;
mod file;
mod folder;
mod memory;
mod shelf;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use parlour_base::ledger::Ledger;
use parlour_base::threads::lock;

use claim::wait_briefly;
use file::{Fault, Lengths};
use folder::Folder;
pub use folder::TableFile;
pub(crate) use memory::Memory;
use shelf::Shelf;

use crate::request::{Budget, Stop};
use crate::{Error, Options, Size, Watcher};

/// What a kept value counts for beyond its own leases, so that even small ones can't pile up.
const SLOT_BYTES: u64 = 2 << 10;

/// When a lease would pass the memory limit, the values that no search holds are dropped, least
/// recently used first.
pub(crate) struct Store {
    pub folder: Option<Folder>,
    shelf: Arc<Shelf>,
    ledger: Arc<Ledger>,
    /// The tables that couldn't be saved, each with the reason.
    unsaved: Mutex<BTreeMap<String, String>>,
}

impl Store {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let shelf = Arc::default();
        let ledger = Arc::new(Ledger::with_cache(Arc::<Shelf>::downgrade(&shelf)));
        Self { folder: folder.map(Folder), shelf, ledger, unsaved: Mutex::default() }
    }

    /// Starts the clock on work whose memory limit also covers this store and its other work.
    pub fn budget<'a>(&self, options: &Options, watcher: &'a dyn Watcher) -> Budget<'a> {
        options.budget(watcher).sharing(&self.ledger)
    }

    /// The value kept in memory under `key`, made if it isn't there. One thread makes it while the
    /// others wait. Each key must always be used with the same type.
    pub fn shared<T: Any + Send + Sync>(
        &self,
        key: &str,
        budget: &Budget,
        make: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<Arc<T>, Stop> {
        loop {
            if let Some(value) = self.peek(key) {
                return Ok(value);
            }
            if let Some(making) = self.shelf.start_making(key) {
                let value = Arc::new(make()?);
                making.finish(Arc::<T>::clone(&value), self.ledger.charge(SLOT_BYTES));
                return Ok(value);
            }
            wait_briefly(key, budget)?;
        }
    }

    /// The bytes that it and all its work hold.
    pub fn held(&self) -> u64 {
        self.ledger.held()
    }

    /// The value under `key`, if it is in memory.
    pub fn peek<T: Any + Send + Sync>(&self, key: &str) -> Option<Arc<T>> {
        self.shelf.get(key)
    }

    /// Whether the cache folder has a file for this table. It may yet prove damaged.
    pub fn is_cached(&self, name: &str) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.has(name))
    }

    /// The table called `name`, of `len` bytes: from memory, from the cache folder, or else from
    /// `build`, which fills zeroed bytes. A name starts with [`name_prefix`], and stands for
    /// the same bytes in every release.
    pub fn table(
        &self,
        name: &str,
        len: usize,
        budget: &Budget,
        build: impl FnOnce(&mut [u8]) -> Result<(), Stop>,
    ) -> Result<Arc<Memory>, Stop> {
        self.table_of_any_length(name, &(len..=len), budget, || {
            let mut memory = Memory::zeroed(len, budget)?;
            build(&mut memory).map(|()| memory)
        })
    }

    /// Like [`Store::table`], for a table whose length is known only once it is built.
    pub fn table_of_any_length(
        &self,
        name: &str,
        len: &Lengths,
        budget: &Budget,
        build: impl FnOnce() -> Result<Memory, Stop>,
    ) -> Result<Arc<Memory>, Stop> {
        self.shared(name, budget, || self.load_or_build(name, len, budget, build))
    }

    fn load_or_build(
        &self,
        name: &str,
        len: &Lengths,
        budget: &Budget,
        build: impl FnOnce() -> Result<Memory, Stop>,
    ) -> Result<Memory, Stop> {
        let Some(folder) = &self.folder else { return build() };
        let place = folder.0.display();
        match folder.read(name, len, budget) {
            Ok(memory) => return Ok(memory),
            Err(Fault::Stopped(stop)) => return Err(stop),
            Err(Fault::Missing) => {}
            Err(Fault::Unsound(problem)) => budget
                .watcher
                .warning(&format!("the table {name} in {place} {problem}; building it again")),
        }
        let claim = folder.claim(name, budget)?;
        // Another process may have built it while this one waited.
        if let Ok(memory) = folder.read(name, len, budget) {
            return Ok(memory);
        }
        let memory = build()?;
        if let Err(error) = claim.and_then(|claim| folder.write(claim, name, &memory)) {
            let is_first = lock(&self.unsaved).is_empty();
            lock(&self.unsaved).insert(name.into(), error.to_string());
            if is_first {
                budget.watcher.warning(&folder.cannot_save(&error));
            }
        }
        Ok(memory)
    }

    /// Saves the tables for `size` that the cache folder lacks. Fails if one that was built is
    /// still not there.
    pub fn save(&self, size: Size, budget: &Budget) -> Result<Result<(), Stop>, Error> {
        let (Some(folder), prefix) = (&self.folder, name_prefix(size)) else { return Ok(Ok(())) };
        let failure = |reason: &dyn std::fmt::Display| Error::File(folder.cannot_save(reason));
        for (name, table) in self.shelf.all::<Memory>(&prefix) {
            if !folder.has(&name) || lock(&self.unsaved).contains_key(&name) {
                let claim = match folder.claim(&name, budget) {
                    Ok(claim) => claim,
                    Err(stop) => return Ok(Err(stop)),
                };
                let saved = claim.and_then(|claim| folder.write(claim, &name, &table));
                saved.map_err(|error| failure(&error))?;
                lock(&self.unsaved).remove(&name);
            }
        }
        let unsaved = lock(&self.unsaved);
        let lost = unsaved.iter().find(|(name, _)| name.starts_with(&prefix) && !folder.has(name));
        lost.map_or(Ok(Ok(())), |(_, reason)| Err(failure(reason)))
    }
}

/// How the names of the tables that serve `size` begin. A board and its transpose share tables.
pub(crate) fn name_prefix(size: Size) -> String {
    let (width, height) = (size.width(), size.height());
    format!("{}x{}-", width.max(height), width.min(height))
}

pub(crate) fn default_folder() -> Option<PathBuf> {
    #[cfg(target_family = "wasm")]
    return None;
    #[cfg(not(target_family = "wasm"))]
    match std::env::var_os("PARLOUR_CACHE") {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => {
            use etcetera::BaseStrategy;
            Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("parlour"))
        }
    }
}
