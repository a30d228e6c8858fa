//! The lock that lets one process build a table while the others wait for it.
//!
//! The system frees a lock when its holder dies, but not when it is suspended. So the holder keeps
//! changing the length of the lock's file, and the others go on without it if that stops.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use parlour_base::threads::spawn;

use crate::Progress;
use crate::request::{Budget, Stop};

const PULSE: Duration = Duration::from_millis(200);
/// How long a holder may show no pulse. To misjudge one only builds its table twice.
pub(super) const PATIENCE: Duration = Duration::from_secs(3);

/// The right to write one table.
pub(super) enum Claim {
    Held {
        lock: Arc<File>,
        /// The pulse ends when this is dropped.
        _pulse: mpsc::Sender<()>,
    },
    /// The lock's holder shows no sign of life.
    Bypassed,
}

impl Claim {
    /// Takes the lock at `path`, on the table `name`. Waits for as long as its holder is at work.
    pub fn take(path: &Path, name: &str, budget: &Budget) -> Result<io::Result<Self>, Stop> {
        let (mut last_pulse, mut heard) = (None, budget.elapsed());
        loop {
            // A network file system shows a file's new length only when it is opened afresh.
            let lock = match File::options().write(true).create(true).truncate(false).open(path) {
                Ok(lock) => lock,
                Err(error) => return Ok(Err(error)),
            };
            // Where the file system has no locks, writers may collide; the checksum catches that.
            if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                return Ok(Ok(Self::held(lock)));
            }
            let (pulse, now) = (lock.metadata().ok().map(|file| file.len()), budget.elapsed());
            if pulse != last_pulse {
                (last_pulse, heard) = (pulse, now);
            } else if now - heard >= PATIENCE {
                budget.watcher.warning(&format!(
                    "the process that is building the table {name} seems to be suspended; going \
                     on without it"
                ));
                return Ok(Ok(Self::Bypassed));
            }
            while budget.elapsed() < now + PULSE / 20 {
                wait_briefly(name, budget)?;
            }
        }
    }

    fn held(lock: File) -> Self {
        let (lock, (pulse, ended)) = (Arc::new(lock), mpsc::channel());
        let file = Arc::clone(&lock);
        let _ = spawn(move || {
            for len in (1..=256).cycle() {
                if ended.recv_timeout(PULSE) != Err(mpsc::RecvTimeoutError::Timeout) {
                    break;
                }
                let _ = file.set_len(len);
            }
        });
        Self::Held { lock, _pulse: pulse }
    }
}

impl Drop for Claim {
    /// Closing is not enough: a process forked meanwhile would keep the file open, and locked.
    fn drop(&mut self) {
        if let Self::Held { lock, .. } = self {
            let _ = lock.unlock();
        }
    }
}

/// One step of waiting for another's work on `table`, which limits can still cut short.
pub(super) fn wait_briefly(table: &str, budget: &Budget) -> Result<(), Stop> {
    budget.report(|| Progress { table: Some(table.into()), ..Progress::default() });
    budget.wait_briefly()
}
