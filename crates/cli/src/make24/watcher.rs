//! Connects the library's long work to Ctrl-C and the progress bar.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use parlour_numbers::{Progress, Watcher};

use crate::common::{interrupt, progress};

const REDRAW: Duration = Duration::from_millis(50);

/// Heeds Ctrl-C and shows nothing.
pub struct Interrupt;

impl Watcher for Interrupt {
    fn cancelled(&self) -> bool {
        interrupt::raised()
    }
}

/// Heeds Ctrl-C and shows progress.
pub struct Terminal {
    last_drawn: Mutex<Instant>,
}

impl Terminal {
    pub fn start() -> Self {
        interrupt::catch();
        Self { last_drawn: Mutex::new(Instant::now()) }
    }
}

impl Watcher for Terminal {
    fn cancelled(&self) -> bool {
        interrupt::raised()
    }

    fn progress(&self, &Progress { done, total, .. }: &Progress) {
        let Ok(mut last_drawn) = self.last_drawn.lock() else { return };
        if last_drawn.elapsed() < REDRAW {
            return;
        }
        *last_drawn = Instant::now();
        progress::show(total.map(|total| done as f64 / total as f64), || match total {
            Some(total) => format!("{done} of {total} hands"),
            None => format!("searching: {:.1} million operations tried", done as f64 / 1e6),
        });
    }
}
