//! The limits that a user sets, and how they are written.

use std::time::Duration;

use crate::machine;

/// The most threads that may be asked for.
pub const MAX_THREADS: usize = 1024;
/// A thread's stack and small buffers take memory too, so each beyond these needs some of the limit.
const FREE_THREADS: u64 = 16;
const MEMORY_A_THREAD: u64 = 4 << 20;
/// Longer limits are cut to a century, so that adding one to the clock can't overflow.
const MAX_SECONDS: f64 = 3.2e9;

/// The limits that were asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The default is none.
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: Option<u64>,
    /// The default is one for each core.
    pub threads: Option<usize>,
}

impl Limits {
    /// The threads asked for, or else one for each core. Fewer if the memory is too little for them.
    pub fn thread_count(&self) -> usize {
        if cfg!(target_family = "wasm") {
            return 1;
        }
        let fitting = FREE_THREADS + self.memory_allowed() / MEMORY_A_THREAD;
        let most = fitting.min(MAX_THREADS as u64) as usize;
        self.threads.unwrap_or_else(machine::cores).min(machine::most_threads()).clamp(1, most)
    }

    /// The bytes asked for, or else the default on this machine.
    pub fn memory_allowed(&self) -> u64 {
        self.memory.unwrap_or_else(machine::default_memory)
    }
}

/// A limit that can't be read. It prints as what to give instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLimit {
    /// Not a time.
    #[error("give a number of seconds, such as 10 or 0.5")]
    Time,
    /// Not a size.
    #[error("give a size such as 512M, 4G or 4GiB")]
    Memory,
    /// Not a count of threads.
    #[error("give a whole number from 1 to {MAX_THREADS}")]
    Threads,
}

/// A time limit of `seconds`.
pub fn time(seconds: f64) -> Result<Duration, BadLimit> {
    if seconds >= 0.0 {
        Ok(Duration::from_secs_f64(seconds.min(MAX_SECONDS)))
    } else {
        Err(BadLimit::Time)
    }
}

/// Reads a time limit such as `10`, `0.5` or `3s`.
pub fn parse_time(text: &str) -> Result<Duration, BadLimit> {
    time(text.strip_suffix('s').unwrap_or(text).parse().map_err(|_| BadLimit::Time)?)
}

/// Reads a memory limit such as `512M`, `4G` or `4GiB`, in powers of 1024, as bytes.
pub fn parse_memory(text: &str) -> Result<u64, BadLimit> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit.to_ascii_lowercase().as_str() {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 1,
        "m" | "mb" | "mib" => 2,
        "g" | "gb" | "gib" => 3,
        "t" | "tb" | "tib" => 4,
        _ => return Err(BadLimit::Memory),
    };
    match number.trim().parse().map(|number: f64| number * 1024_f64.powi(power)) {
        Ok(bytes) if bytes >= 1.0 => Ok(bytes as u64),
        _ => Err(BadLimit::Memory),
    }
}

/// Reads a count of threads.
pub fn parse_threads(text: &str) -> Result<usize, BadLimit> {
    text.parse().ok().filter(|count| (1..=MAX_THREADS).contains(count)).ok_or(BadLimit::Threads)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_seconds_that_a_clock_can_hold() {
        assert_eq!(parse_time("0.5"), Ok(Duration::from_millis(500)));
        assert_eq!(parse_time("1e300"), Ok(Duration::from_secs_f64(MAX_SECONDS)));
        for bad in ["", "-1", "nan", "soon"] {
            assert!(parse_time(bad).is_err(), "{bad}");
        }
    }
}
