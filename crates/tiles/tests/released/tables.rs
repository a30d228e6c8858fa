//! Table files of format 1, from `puzzle tables build --size 4x2` and
//! `puzzle tables build --size 3x2 --metric multi`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use parlour_tiles::{Algorithm, Heuristic, Metric, Options, Solver, Watcher};
use tempfile::TempDir;

use crate::fixture;

const KINDS: [(&str, Metric); 2] = [("4x2", Metric::Single), ("3x2", Metric::Multi)];

struct NoWarnings;

impl Watcher for NoWarnings {
    fn warning(&self, message: &str) {
        panic!("{message}");
    }
}

fn tables_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    names
        .map(|name| name.into_string().unwrap())
        .filter(|name| name.ends_with(".table"))
        .map(|name| (name.clone(), fs::read(folder.join(name)).unwrap()))
        .collect()
}

/// A cache of the released tables, dated 1970 so that a rewritten one shows.
fn released_cache() -> TempDir {
    let cache = tempfile::tempdir().unwrap();
    for (name, bytes) in tables_in(&fixture("tables")) {
        let path = cache.path().join(name);
        fs::write(&path, bytes).unwrap();
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    cache
}

fn solver_with_all_tables(cache: &TempDir) -> Solver {
    let solver = Solver::with_cache(cache.path());
    for (size, metric) in KINDS {
        let mut options = Options::default();
        options.metric = metric;
        assert!(solver.build_tables(size.parse().unwrap(), &options, &NoWarnings).unwrap());
    }
    solver
}

#[test]
fn released_tables_are_listed_and_sound() {
    let cache = released_cache();
    let tables = Solver::with_cache(cache.path()).verify_tables(None).unwrap();
    assert_eq!(tables.len(), 10);
    assert!(tables.iter().all(|table| table.damage.is_none()), "{tables:?}");
}

#[test]
fn released_tables_are_used_and_not_built_again() {
    let cache = released_cache();
    let solver = solver_with_all_tables(&cache);
    for (board, metric) in [("0 7 2 1/4 3 6 5", Metric::Single), ("4 5 0/1 2 3", Metric::Multi)] {
        let (board, mut options) = (board.parse().unwrap(), Options::default());
        options.metric = metric;
        options.heuristic = Heuristic::Patterns;
        let found = solver.solve(&board, &options, &NoWarnings).unwrap();
        (options.algorithm, options.heuristic) = (Algorithm::AStar, Heuristic::Auto);
        let plain = Solver::without_cache().solve(&board, &options, &()).unwrap();
        assert!(found.optimal && plain.optimal);
        assert_eq!(found.length, plain.length);
    }
    for name in tables_in(cache.path()).keys() {
        let written = cache.path().join(name).metadata().unwrap().modified().unwrap();
        assert_eq!(written, SystemTime::UNIX_EPOCH, "{name} was built");
    }
}

#[test]
fn a_name_stands_for_the_same_bytes_as_in_the_release() {
    let cache = tempfile::tempdir().unwrap();
    solver_with_all_tables(&cache);
    let built = tables_in(cache.path());
    for (name, released) in tables_in(&fixture("tables")) {
        assert!(built.get(&name) == Some(&released), "{name} differs");
    }
}
