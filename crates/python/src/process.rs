//! What a process keeps between calls, and what becomes of it in a forked child.

use std::sync::{Arc, Mutex};

use parlour_base::limits::Limits;
use parlour_base::threads::lock;
use parlour_tiles::Solver;
use pyo3::Python;

/// The solver, and the process that last used it. Python forks only with the GIL held, and this is
/// locked only with the GIL held, so no child inherits it locked.
static SOLVER: Mutex<Option<(u32, Arc<Solver>)>> = Mutex::new(None);

/// Fills in what is measured on first use, which a fork could otherwise catch half done.
pub fn prepare() {
    Limits::default().thread_count();
    Limits::default().memory_allowed();
}

/// The solver of this process. Hold it only while work is under way.
///
/// A child shares the tables of a solver that was idle at the fork. One that was at work may have
/// locks held by threads that the child lacks, so the child starts afresh from the cache folder.
pub fn solver(_gil: Python<'_>) -> Arc<Solver> {
    let process = std::process::id();
    let mut kept = lock(&SOLVER);
    let solver = match kept.take() {
        Some((user, solver)) if user == process || Arc::strong_count(&solver) == 1 => solver,
        _ => Arc::new(Solver::new()),
    };
    *kept = Some((process, Arc::clone(&solver)));
    solver
}
