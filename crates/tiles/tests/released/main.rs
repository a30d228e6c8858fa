//! Opens files that release 0.1.0 (commit 2bc5331) wrote. Never make them again with newer code.

mod checkpoints;
mod tables;

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

/// Fails to compile if a program could no longer share a solver, or call it in `catch_unwind`.
const _: fn(&parlour_tiles::Solver) -> &(dyn Send + Sync + RefUnwindSafe + UnwindSafe) =
    |solver| solver;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}
