//! Keeps tables: in memory for the next board, and in the cache folder for the next process.

mod file;
mod folder;
mod memory;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, TryLockError};
use std::time::Duration;

use parlour_base::threads::lock;

use file::Fault;
use folder::Folder;
pub use folder::TableFile;
pub(crate) use memory::Memory;

use crate::request::{Budget, Stop};
use crate::{Progress, Size};

/// The lengths in bytes that a table may have.
type Lengths = std::ops::RangeInclusive<usize>;

#[derive(Default)]
struct Slot {
    value: OnceLock<Arc<dyn Any + Send + Sync>>,
    making: Mutex<()>,
}

pub(crate) struct Store {
    pub folder: Option<Folder>,
    slots: Mutex<HashMap<String, Arc<Slot>>>,
    warned_unwritable: AtomicBool,
}

impl Store {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder: folder.map(Folder),
            slots: Mutex::default(),
            warned_unwritable: false.into(),
        }
    }

    /// The value kept in memory under `key`, made on first use. One thread makes it while the
    /// others wait. Each key must always be used with the same type.
    pub fn shared<T: Any + Send + Sync>(
        &self,
        key: &str,
        budget: &Budget,
        make: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<Arc<T>, Stop> {
        if let Some(value) = self.peek(key) {
            return Ok(value);
        }
        let slot = Arc::clone(lock(&self.slots).entry(key.into()).or_default());
        let _making = loop {
            match slot.making.try_lock() {
                Ok(guard) => break guard,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => wait_briefly(key, budget)?,
            }
        };
        if slot.value.get().is_none() {
            let _ = slot.value.set(Arc::new(make()?));
        }
        let value = Arc::clone(slot.value.get().expect("it was just set"));
        Ok(value.downcast().expect("a key keeps its type"))
    }

    /// The value under `key`, if it is in memory already.
    pub fn peek<T: Any + Send + Sync>(&self, key: &str) -> Option<Arc<T>> {
        Arc::clone(lock(&self.slots).get(key)?.value.get()?).downcast().ok()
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
            let mut memory = Memory::zeroed(len)?;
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
        if let Err(error) = claim.and_then(|claim| folder.write(claim, name, &memory))
            && !self.warned_unwritable.swap(true, Relaxed)
        {
            budget.watcher.warning(&format!(
                "can't save tables in {place}: {error}; set PARLOUR_CACHE to a folder with room \
                 to keep them for next time"
            ));
        }
        Ok(memory)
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

/// One step of waiting for another's work on `table`, which limits can still cut short.
fn wait_briefly(table: &str, budget: &Budget) -> Result<(), Stop> {
    budget.check()?;
    budget.report(|| Progress { table: Some(table.into()), ..Progress::default() });
    std::thread::sleep(Duration::from_millis(1));
    Ok(())
}
