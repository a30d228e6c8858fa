//! Starting threads, and sharing between them.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle, Scope, ScopedJoinHandle};

use crate::machine;

static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// The room for one thread in the address space. The system would grant stacks until no room was
/// left, and the next allocation would then abort the process.
struct Seat;

impl Seat {
    fn take() -> io::Result<Self> {
        let one_more = |running| (running < machine::most_threads()).then_some(running + 1);
        RUNNING.fetch_update(Relaxed, Relaxed, one_more).map_err(|_| io::ErrorKind::OutOfMemory)?;
        Ok(Self)
    }

    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, Relaxed);
    }
}

/// Starts a thread, unless the process has no room for another.
pub fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    let seat = Seat::take()?;
    Builder::new().spawn(move || seat.run(work))
}

/// Like [`spawn`], in `scope`.
pub fn spawn_scoped<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    let seat = Seat::take()?;
    Builder::new().spawn_scoped(scope, move || seat.run(work))
}

/// Runs `work(0)` to `work(threads - 1)` side by side, the first on this thread. If the system
/// refuses a thread its call is skipped, so the calls should draw their work from a shared queue.
pub fn in_parallel(threads: usize, work: impl Fn(usize) + Sync) {
    if threads <= 1 {
        return work(0);
    }
    std::thread::scope(|scope| {
        let work = &work;
        for index in 1..threads {
            let _ = spawn_scoped(scope, move || work(index));
        }
        work(0);
    });
}

/// Locks `mutex`. A panic in another thread is reported there, and needn't be repeated here.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
