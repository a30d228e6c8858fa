//! Work that runs without the GIL and still heeds Ctrl-C.

use std::ffi::CString;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use parlour_base::threads::{lock, spawn_scoped};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;

use crate::error::Result;

/// Looking for signals takes the GIL, which a busy thread may keep for 5 ms.
const POLL: Duration = Duration::from_millis(50);

/// Cancels work when a signal's handler raises, and keeps warnings until Python can have them.
pub struct Watch {
    /// Python runs handlers on its main thread alone, so only the calling thread looks for signals.
    caller: Option<ThreadId>,
    started: Instant,
    polled_ms: AtomicU64,
    cancelled: AtomicBool,
    raised: Mutex<Option<PyErr>>,
    warnings: Mutex<Vec<String>>,
}

impl Watch {
    /// For work that goes on between calls, and ends only by [`Watch::cancel`].
    pub fn in_background() -> Self {
        Self {
            caller: None,
            started: Instant::now(),
            polled_ms: AtomicU64::new(0),
            cancelled: AtomicBool::new(false),
            raised: Mutex::default(),
            warnings: Mutex::default(),
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        if self.caller.is_some_and(|caller| caller == thread::current().id()) {
            self.poll();
        }
        self.cancelled.load(Relaxed)
    }

    fn poll(&self) {
        let now = self.started.elapsed();
        let due = Duration::from_millis(self.polled_ms.load(Relaxed)) + POLL;
        if now < due || self.cancelled.load(Relaxed) {
            return;
        }
        if let Some(Err(error)) = Python::try_attach(crate::interrupt::check) {
            *lock(&self.raised) = Some(error);
            self.cancel();
        }
        self.polled_ms.store(self.started.elapsed().as_millis() as u64, Relaxed);
    }

    pub fn issue_warnings(&self, py: Python<'_>) -> PyResult<()> {
        let warnings = std::mem::take(&mut *lock(&self.warnings));
        warnings.into_iter().try_for_each(|warning| {
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(warning)?, 2)
        })
    }
}

impl parlour_tiles::Watcher for Watch {
    fn cancelled(&self) -> bool {
        self.is_cancelled()
    }

    fn warning(&self, message: &str) {
        lock(&self.warnings).push(message.to_owned());
    }
}

impl parlour_numbers::Watcher for Watch {
    fn cancelled(&self) -> bool {
        self.is_cancelled()
    }
}

/// Runs `work` on this thread, which suits work that has no other threads.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(&Watch) -> Result<T> + Send) -> Result<T> {
    let watch = Watch { caller: Some(thread::current().id()), ..Watch::in_background() };
    let result = py.detach(|| work(&watch));
    if let Some(error) = lock(&watch.raised).take() {
        return Err(error.into());
    }
    watch.issue_warnings(py)?;
    result
}

/// Runs `work` on another thread. A search that shares itself out may leave its first thread
/// waiting for the others, where this one would miss a signal. With no room for another thread, it
/// runs on this one.
pub fn run_beside<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Watch) -> Result<T> + Send,
) -> Result<T> {
    run(py, |watch| {
        let work = Mutex::new(Some(work));
        let work = || lock(&work).take().expect("one thread does the work")(watch);
        thread::scope(|scope| {
            let (running, ended) = channel::<()>();
            let worker = spawn_scoped(scope, move || {
                let _running = running;
                work()
            });
            let Ok(worker) = worker else { return work() };
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                watch.poll();
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}
