//! How the records of a batch fared, and the exit code that follows.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parlour_base::threads::lock;

use crate::common::{Exit, interrupt, output};

#[derive(Default)]
pub struct Tally {
    invalid: Mutex<Option<Invalid>>,
    limited: AtomicBool,
}

struct Invalid {
    count: u64,
    first_line: u64,
}

impl Tally {
    /// Records come in any order.
    pub fn count(&self, line: u64, exit: Exit) {
        match exit {
            Exit::Yes | Exit::No => {}
            Exit::Limit => self.limited.store(true, Relaxed),
            Exit::Invalid => {
                let mut invalid = lock(&self.invalid);
                let invalid = invalid.get_or_insert(Invalid { count: 0, first_line: line });
                invalid.count += 1;
                invalid.first_line = invalid.first_line.min(line);
            }
        }
    }

    /// Remarks on a batch that ended after `all` records.
    pub fn conclude(&self, all: u64) -> Exit {
        let interrupted = interrupt::raised();
        if interrupted {
            output::note(format_args!("interrupted after {all} records"));
        } else if all == 0 {
            output::warning("the input holds no records");
        }
        if let Some(Invalid { count, first_line }) = *lock(&self.invalid) {
            output::note(format_args!(
                "invalid records: {count} of {all}, the first on line {first_line}"
            ));
            return Exit::Invalid;
        }
        if interrupted || self.limited.load(Relaxed) { Exit::Limit } else { Exit::Yes }
    }
}
