//! Ctrl-C reaches only the main thread. Any other can name a check that stands in for it.

use std::cell::RefCell;

use pyo3::prelude::*;

thread_local! {
    static CHECK: RefCell<Option<Py<PyAny>>> = const { RefCell::new(None) };
}

/// While this thread waits for a search, `check` is called often. What it raises ends the search.
#[pyfunction]
pub fn set_interrupt_check(check: Option<Py<PyAny>>) {
    CHECK.replace(check);
}

/// Fails if a signal's handler raises, or this thread's own check does.
pub fn check(py: Python<'_>) -> PyResult<()> {
    py.check_signals()?;
    let own = CHECK.with_borrow(|check| check.as_ref().map(|check| check.clone_ref(py)));
    own.map_or(Ok(()), |check| check.call0(py).map(drop))
}
