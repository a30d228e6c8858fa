//! Managing the tables in the cache folder.

use std::path::Path;

use crate::model::fitted_goal::FittedGoal;
use crate::request::Stop;
use crate::search::{Focus, Task, proof};
use crate::tables::store::{TableFile, name_prefix};
use crate::{Error, Options, Size, Solver, Watcher};

impl Solver {
    /// The folder in which this solver keeps its tables, if it has one.
    pub fn cache_folder(&self) -> Option<&Path> {
        self.store.folder.as_ref().map(|folder| folder.0.as_path())
    }

    /// Prepares all that the fastest search of `size` uses, for the goal, metric and memory limit
    /// in `options`. Returns false if a limit or the watcher stopped it first. A cache folder
    /// that can't be written is only a warning, since the tables stay in memory.
    pub fn build_tables(
        &self,
        size: Size,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<bool, Error> {
        crate::lanes::check_setting()?;
        let start = &options.goal.board(size)?;
        let (goal, budget) =
            (&FittedGoal::new(&options.goal, start)?, &self.store.budget(options, watcher));
        let task = Task {
            start,
            goal,
            best: None,
            focus: Focus::WHOLE,
            options,
            budget,
            store: &self.store,
        };
        let build = || proof::build_tables(task);
        if budget.in_turn(build, |built| *built == Err(Stop::Memory)).is_err() {
            return Ok(false);
        }
        Ok(true)
    }

    /// Like [`Solver::build_tables`], but fails unless the tables reach the solver's cache folder,
    /// if it has one.
    pub fn save_tables(
        &self,
        size: Size,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<bool, Error> {
        let budget = self.store.budget(options, watcher);
        Ok(self.build_tables(size, options, watcher)? && self.store.save(size, &budget)?.is_ok())
    }

    /// The cached tables for `size`, or for every size.
    pub fn list_tables(&self, size: Option<Size>) -> Result<Vec<TableFile>, Error> {
        self.describe_tables(size, false)
    }

    /// Lists the cached tables and reads each in full to find any damage. It changes nothing.
    pub fn verify_tables(&self, size: Option<Size>) -> Result<Vec<TableFile>, Error> {
        self.describe_tables(size, true)
    }

    /// Removes the cached tables for `size`, or for every size, and returns what they were.
    pub fn clear_tables(&self, size: Option<Size>) -> Result<Vec<TableFile>, Error> {
        let tables = self.list_tables(size)?;
        if let Some(folder) = &self.store.folder {
            folder.clear(&size.map(name_prefix).unwrap_or_default())?;
        }
        Ok(tables)
    }

    fn describe_tables(&self, size: Option<Size>, verify: bool) -> Result<Vec<TableFile>, Error> {
        let prefix = size.map(name_prefix).unwrap_or_default();
        self.store.folder.as_ref().map_or(Ok(Vec::new()), |folder| folder.list(&prefix, verify))
    }
}
