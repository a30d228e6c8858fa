//! Starting threads, and sharing between them.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Runs `work(0)` to `work(threads - 1)` side by side, the first on this thread. If the system
/// refuses a thread its call is skipped, so the calls should draw their work from a shared queue.
pub fn in_parallel(threads: usize, work: impl Fn(usize) + Sync) {
    if threads <= 1 {
        return work(0);
    }
    std::thread::scope(|scope| {
        let work = &work;
        for index in 1..threads {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || work(index));
        }
        work(0);
    });
}

/// Locks `mutex`. A panic in another thread is reported there, and needn't be repeated here.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
