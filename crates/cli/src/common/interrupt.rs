//! Ctrl-C, SIGTERM and SIGHUP, as one flag that long work polls.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::{consts, flag};

use super::{Exit, progress};

/// How long the work has to report what it found, before the program ends without it.
const GRACE: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(200);

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on the signals raise the flag. Call it after any prompt, which they should just end.
pub fn catch() {
    // Without this thread, work that is stuck on a full pipe could never be ended.
    if parlour_base::threads::spawn(end_after_grace).is_err() {
        return;
    }
    for signal in signals() {
        // If this fails, the signal still ends the program, only without a report.
        let _ = flag::register(signal, Arc::clone(&RAISED));
    }
}

fn end_after_grace() {
    while !raised() {
        thread::sleep(POLL);
    }
    thread::sleep(GRACE);
    progress::clear();
    std::process::exit(Exit::Limit as i32);
}

#[cfg(not(unix))]
fn signals() -> impl Iterator<Item = c_int> {
    [consts::SIGINT, consts::SIGBREAK].into_iter()
}

/// What `nohup` has made the program ignore stays ignored. But a shell ignores SIGINT for each job
/// that a script puts in the background, and the script should still be able to stop it.
#[cfg(unix)]
fn signals() -> impl Iterator<Item = c_int> {
    let others = [consts::SIGTERM, consts::SIGHUP].into_iter();
    others.filter(|&signal| !is_ignored(signal)).chain([consts::SIGINT])
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call reads a signal's action without changing it")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills that one in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes a write past `ulimit -f` an error like a full disk, where it would kill the program.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// Asks all work to stop.
pub fn raise() {
    RAISED.store(true, Relaxed);
}

/// Whether work should stop.
pub fn raised() -> bool {
    RAISED.load(Relaxed)
}
