//! The flags that bound time, memory and threads.

use std::time::Duration;

const MAX_THREADS: usize = 1024;
/// Longer limits are cut to a century, so that adding one to the clock can't overflow.
const MAX_SECONDS: f64 = 3.2e9;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Limits {
    /// The seconds allowed for each puzzle
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(help_heading = "Limits")]
    pub time_limit: Option<Duration>,
    /// The memory allowed, such as 512M or 4G
    #[arg(long, value_name = "SIZE", value_parser = parlour_tiles::Options::parse_memory)]
    #[arg(help_heading = "Limits")]
    pub memory_limit: Option<u64>,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads, help_heading = "Limits")]
    pub threads: Option<usize>,
}

impl Limits {
    /// The threads asked for, or else one for each core.
    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(MAX_SECONDS))),
        _ => Err("give a number of seconds, such as 10 or 0.5".into()),
    }
}

pub fn threads(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("give a whole number from 1 to {MAX_THREADS}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_seconds_that_a_clock_can_hold() {
        assert_eq!(seconds("0.5"), Ok(Duration::from_millis(500)));
        assert_eq!(seconds("1e300"), Ok(Duration::from_secs_f64(MAX_SECONDS)));
        for bad in ["", "-1", "nan", "soon"] {
            assert!(seconds(bad).is_err(), "{bad}");
        }
    }
}
