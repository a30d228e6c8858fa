//! The flags that bound time, memory and threads.

use std::time::Duration;

use parlour_base::limits::{self, parse_memory, parse_threads, parse_time};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Limits {
    /// The seconds allowed for each puzzle
    #[arg(long, value_name = "SECONDS", value_parser = parse_time, allow_negative_numbers = true)]
    #[arg(help_heading = "Limits")]
    pub time_limit: Option<Duration>,
    /// The memory allowed, such as 512M or 4G
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    #[arg(help_heading = "Limits")]
    pub memory_limit: Option<u64>,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads, help_heading = "Limits")]
    pub threads: Option<usize>,
}

impl Limits {
    /// The threads asked for, or else one for each core.
    pub fn thread_count(&self) -> usize {
        let Self { time_limit: time, memory_limit: memory, threads } = *self;
        limits::Limits { time, memory, threads }.thread_count()
    }
}
