//! `--memory-limit` covers the whole process.

use super::program;
use crate::peak::output_within;

/// Its values are nearly all different, and none is the target.
const HAND: &str = "101 203 307 409 511 613 717 819";
const TARGET: &str = "--target 1234567891/1000003";

#[test]
fn the_limit_covers_a_hand_and_a_batch() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hands"), format!("{HAND}\n").repeat(16)).unwrap();
    for arguments in [HAND, "batch hands --threads 16"] {
        let mut command = program(&format!("{arguments} {TARGET} --format json"));
        let output = output_within(24, command.current_dir(folder.path()));
        let records = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(3), "{records}");
        assert!(records.contains(r#""limit":"memory""#), "{records}");
    }
}
