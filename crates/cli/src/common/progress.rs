//! The program's one progress bar. It appears only on a terminal, and only for work that lasts.

use std::io::IsTerminal;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use parlour_base::threads::lock;

const DELAY: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// When progress was first reported, if there is a terminal to show it on.
static STARTED: LazyLock<Option<Instant>> =
    LazyLock::new(|| std::io::stderr().is_terminal().then(Instant::now));
/// When [`show`] was last called.
static SHOWN: Mutex<Option<Instant>> = Mutex::new(None);
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Shows `message`, after a bar if the `fraction` done is known. Call it a few times a second.
pub fn show(fraction: Option<f64>, message: impl FnOnce() -> String) {
    *lock(&SHOWN) = Some(Instant::now());
    draw(fraction, message);
}

/// Like [`show`], but gives way while something else is being shown.
pub fn show_in_background(fraction: Option<f64>, message: impl FnOnce() -> String) {
    let shown = *lock(&SHOWN);
    if shown.is_none_or(|shown| shown.elapsed() > DELAY) {
        draw(fraction, message);
    }
}

fn draw(fraction: Option<f64>, message: impl FnOnce() -> String) {
    if STARTED.is_none_or(|started| started.elapsed() < DELAY) {
        return;
    }
    let template = match fraction {
        Some(_) => "{bar:12.cyan/dim} {wide_msg}",
        None => "{spinner:.cyan} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let mut bar = lock(&BAR);
    let bar = bar.get_or_insert_with(|| ProgressBar::new(STEPS));
    bar.set_style(style.progress_chars("━╸─"));
    bar.set_message(message());
    bar.update(|state| state.set_pos((fraction.unwrap_or(0.0) * STEPS as f64) as u64));
}

/// Takes the bar off the screen until the next [`show`].
pub fn clear() {
    if let Some(bar) = lock(&BAR).take() {
        bar.finish_and_clear();
    }
}
