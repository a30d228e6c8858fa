//! Shows the library's progress and warnings, and passes Ctrl-C on to it.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Instant;

use parlour_tiles::{Progress, Watcher};

use super::text;
use crate::common::{interrupt, output, progress};

/// A batch would otherwise repeat a warning for every board.
static WARNED: LazyLock<Mutex<HashSet<String>>> = LazyLock::new(Mutex::default);

pub struct Terminal {
    shows_search: bool,
    /// The first report of the current round, against which later ones are measured.
    round: Mutex<Option<(Instant, Progress)>>,
}

impl Terminal {
    /// Watches the program's one piece of work, and catches Ctrl-C from now on.
    pub fn start() -> Self {
        interrupt::catch();
        Self::in_batch(true)
    }

    /// Watches one board of a batch. Its search is shown only if it is `alone`.
    pub fn in_batch(alone: bool) -> Self {
        Self { shows_search: alone, round: Mutex::default() }
    }
}

impl Watcher for Terminal {
    fn cancelled(&self) -> bool {
        interrupt::raised()
    }

    fn progress(&self, now: &Progress) {
        let mut round = self.round.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = &now.table {
            *round = None;
            progress::show(now.fraction, || format!("building the table {table}"));
        } else if self.shows_search {
            round.take_if(|(_, first)| {
                first.lower_bound != now.lower_bound || first.nodes > now.nodes
            });
            let (started, first) = round.get_or_insert_with(|| (Instant::now(), now.clone()));
            progress::show(now.fraction, || describe(first, now, started.elapsed().as_secs_f64()));
        }
    }

    fn warning(&self, message: &str) {
        if WARNED.lock().unwrap_or_else(PoisonError::into_inner).insert(message.to_owned()) {
            output::warning(message);
        }
    }
}

/// The state of a search, `seconds` after the `first` report of its round.
fn describe(first: &Progress, now: &Progress, seconds: f64) -> String {
    let mut parts = vec![format!("at least {}", text::counted(now.lower_bound, "move"))];
    parts.extend(now.length.map(|length| format!("best {}", text::grouped(length as u64))));
    if now.nodes > first.nodes {
        parts.push(format!("{:.1}M nodes/s", (now.nodes - first.nodes) as f64 / seconds / 1e6));
    }
    if let Some((before, done)) = first.fraction.zip(now.fraction).filter(|(then, now)| now > then)
    {
        let left = seconds * (1.0 - done) / (done - before);
        parts.push(format!("round ends in about {}", text::duration(left.max(1.0))));
    }
    parts.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_follows_the_pace_of_this_round() {
        let mut first = Progress::default();
        (first.lower_bound, first.nodes, first.fraction) = (90, 1_000_000, Some(0.1));
        let mut now = first.clone();
        (now.nodes, now.fraction) = (51_000_000, Some(0.2));
        assert_eq!(describe(&first, &first, 0.0), "at least 90 moves");
        assert_eq!(
            describe(&first, &now, 2.0),
            "at least 90 moves, 25.0M nodes/s, round ends in about 16.0 s"
        );
    }
}
