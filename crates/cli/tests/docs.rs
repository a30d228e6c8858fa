//! Runs the `console` examples of the README and the docs, from the project's root.
//!
//! `TRYCMD=overwrite cargo test --test docs` rewrites their output.

use std::path::Path;

#[test]
fn examples_print_what_the_docs_say() {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
    let cache = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    trycmd::TestCases::new()
        .register_bin("puzzle", Path::new(env!("CARGO_BIN_EXE_puzzle")))
        .register_bin("make24", Path::new(env!("CARGO_BIN_EXE_make24")))
        .register_bin("cat", Path::new("/bin/cat"))
        .env("PARLOUR_CACHE", cache.path().to_str().unwrap())
        .case("*.md")
        .case("docs/*.md")
        .run();
}
