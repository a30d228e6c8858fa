//! Opens files that release 0.1.0 (commit 2bc5331) wrote. Never make them again with newer code.

mod checkpoints;
mod tables;

use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}
