//! Ctrl-C, as a flag that long work polls.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::{Exit, progress};

/// How long the work has to report what it found, before the program ends without it.
const GRACE: Duration = Duration::from_secs(3);

static RAISED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C raises the flag. Call it after any prompt, which Ctrl-C should just end.
pub fn catch() {
    // If this fails, Ctrl-C still ends the program, only without a report.
    let _ = ctrlc::set_handler(|| {
        raise();
        std::thread::sleep(GRACE);
        progress::clear();
        std::process::exit(Exit::Limit as i32);
    });
}

/// Asks all work to stop.
pub fn raise() {
    RAISED.store(true, Relaxed);
}

/// Whether work should stop.
pub fn raised() -> bool {
    RAISED.load(Relaxed)
}
