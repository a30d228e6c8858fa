//! The watcher of both libraries: it shows their progress and warnings, and passes Ctrl-C on.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use parlour_base::threads::lock;
use parlour_tiles::Progress;

use super::{interrupt, output, progress, quantity};

const REDRAW: Duration = Duration::from_millis(50);

/// A batch would otherwise repeat a warning for every board.
static WARNED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

pub struct Terminal {
    shows_search: bool,
    last_drawn: Mutex<Option<Instant>>,
    /// The first report of a board's current round, against which later ones are measured.
    round: Mutex<Option<(Instant, Progress)>>,
}

impl Terminal {
    /// Watches the program's one piece of work, and catches Ctrl-C from now on.
    pub fn start() -> Self {
        interrupt::catch();
        Self::in_batch(true)
    }

    /// Watches one record of a batch. Its search is shown only if it is `alone`.
    pub fn in_batch(alone: bool) -> Self {
        Self { shows_search: alone, last_drawn: Mutex::default(), round: Mutex::default() }
    }

    fn show(&self, fraction: Option<f64>, message: impl FnOnce() -> String) {
        let mut last_drawn = lock(&self.last_drawn);
        if last_drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW) {
            *last_drawn = Some(Instant::now());
            progress::show(fraction, message);
        }
    }
}

impl parlour_numbers::Watcher for Terminal {
    fn cancelled(&self) -> bool {
        interrupt::raised()
    }

    fn progress(&self, now: &parlour_numbers::Progress) {
        let (done, total) = (now.done, now.total);
        if self.shows_search {
            self.show(total.map(|total| done as f64 / total as f64), || match total {
                Some(total) => format!("{done} of {total} hands"),
                None => format!("searching: {:.1} million operations tried", done as f64 / 1e6),
            });
        }
    }
}

impl parlour_tiles::Watcher for Terminal {
    fn cancelled(&self) -> bool {
        interrupt::raised()
    }

    fn progress(&self, now: &Progress) {
        let mut round = lock(&self.round);
        if let Some(table) = &now.table {
            *round = None;
            self.show(now.fraction, || format!("building the table {table}"));
        } else if self.shows_search {
            round.take_if(|(_, first)| {
                first.lower_bound != now.lower_bound || first.nodes > now.nodes
            });
            let (started, first) = round.get_or_insert_with(|| (Instant::now(), now.clone()));
            self.show(now.fraction, || describe(first, now, started.elapsed().as_secs_f64()));
        }
    }

    fn warning(&self, message: &str) {
        if lock(&WARNED).insert(message.to_owned()) {
            output::warning(message);
        }
    }
}

/// The state of a search, `seconds` after the `first` report of its round.
fn describe(first: &Progress, now: &Progress, seconds: f64) -> String {
    let mut parts = vec![format!("at least {}", quantity::counted(now.lower_bound, "move"))];
    parts.extend(now.length.map(|length| format!("best {}", quantity::grouped(length as u64))));
    if now.nodes > first.nodes {
        parts.push(format!("{:.1}M nodes/s", (now.nodes - first.nodes) as f64 / seconds / 1e6));
    }
    if let Some(left) = now.seconds_left {
        parts.push(format!("proof ends in about {}", quantity::duration(left.max(1.0))));
    } else if let Some((before, done)) =
        first.fraction.zip(now.fraction).filter(|(then, now)| now > then)
    {
        let left = seconds * (1.0 - done) / (done - before);
        parts.push(format!("round ends in about {}", quantity::duration(left.max(1.0))));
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
        now.seconds_left = Some(600.0);
        assert!(describe(&first, &now, 2.0).ends_with("nodes/s, proof ends in about 10 min"));
    }
}
