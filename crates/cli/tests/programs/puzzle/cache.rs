//! Processes that share a cache, lose it, or are killed.

use std::fs;
use std::process::Child;
use std::time::Duration;

use super::program::{CLASSIC, HOPELESS, Ran, Sandbox, assert_solved};

/// A random board, which takes seconds without tables.
const HARD: &str = "13 4 1 14 6 9 11 10 8 3 12 15 2 7 5 0";

fn kill_when(mut child: Child, is_due: impl Fn() -> bool) {
    while !is_due() {
        assert_eq!(child.try_wait().unwrap(), None, "it ended first");
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

fn cached(sandbox: &Sandbox) -> Vec<String> {
    let files = fs::read_dir(sandbox.path("cache")).into_iter().flatten();
    files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn only_a_board_that_needs_tables_touches_the_cache() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, "").exits(0);
    assert!(!sandbox.path("cache").exists());
    assert_solved(&sandbox.run(&format!("{HARD} -f json"), "").exits(0).record());
    assert!(!cached(&sandbox).is_empty());
}

#[test]
fn two_processes_that_start_together_both_succeed() {
    let sandbox = Sandbox::new();
    let children = [(); 2].map(|()| sandbox.command(&format!("{HARD} -f json")).spawn().unwrap());
    let [one, other] = children.map(|child| Ran::from(child.wait_with_output().unwrap()).exits(0));
    assert_eq!(one.record()["length"], other.record()["length"]);
    assert_eq!(one.stderr + &other.stderr, "");
    sandbox.run("tables verify", "").exits(0);
}

#[test]
fn a_damaged_or_unwritable_cache_costs_a_warning() {
    let sandbox = Sandbox::new();
    let solve = || sandbox.run(&format!("{HARD} -f json"), "").exits(0);
    let length = solve().record()["length"].clone();
    for name in cached(&sandbox) {
        fs::write(sandbox.path("cache").join(name), "PARLOURT").unwrap();
    }
    assert_eq!(solve().says("building it again").record()["length"], length);

    // Unlike permissions, this stops root too.
    fs::remove_dir_all(sandbox.path("cache")).unwrap();
    fs::write(sandbox.path("cache"), "").unwrap();
    let ran = solve().says("can't save tables");
    assert_eq!((&ran.record()["length"], ran.stderr.lines().count()), (&length, 1));
}

#[test]
fn a_kill_during_a_build_leaves_nothing_that_matters() {
    let sandbox = Sandbox::new();
    let child = sandbox.command("tables build --threads 1").spawn().unwrap();
    kill_when(child, || cached(&sandbox).iter().any(|name| name.contains("7tiles")));
    sandbox.run("tables verify", "").exits(0);
    let rebuilt = sandbox.run("tables build --memory-limit 150M", "").exits(0);
    assert!(
        rebuilt.stdout.contains("7tiles") && !rebuilt.stderr.contains("warning"),
        "{rebuilt:?}"
    );
    sandbox.run("tables verify", "").exits(0);
}

#[test]
fn a_killed_search_resumes_from_its_checkpoint() {
    let sandbox = Sandbox::new();
    let arguments = format!("{HOPELESS} --optimal --checkpoint saved --memory-limit 1M -f json");
    let saved_nodes = || {
        let text = fs::read_to_string(sandbox.path("saved")).unwrap_or_default();
        let line = text.lines().find_map(|line| line.strip_prefix("nodes "));
        line.map_or(0, |line| line.split(' ').next().unwrap().parse::<u64>().unwrap())
    };
    kill_when(sandbox.command(&arguments).spawn().unwrap(), || saved_nodes() > 0);
    let before = saved_nodes();
    let resumed = sandbox.run(&format!("{arguments} --time-limit 0"), "").exits(3).record();
    assert!(resumed["nodes"].as_u64() >= Some(before));
}

#[test]
fn a_table_that_no_search_uses_is_still_listed_verified_and_cleared() {
    let (sandbox, name) = (Sandbox::new(), "5x5-single-7tiles-0000ce6-blank0");
    let (version, checksum, length) = (1_u32, 0x3056_1323_u32, 3_u64);
    let numbers = [&version.to_le_bytes()[..], &checksum.to_le_bytes(), &length.to_le_bytes()];
    let file = [&b"PARLOURT"[..], &numbers.concat(), b"old"].concat();
    fs::create_dir(sandbox.path("cache")).unwrap();
    fs::write(sandbox.path("cache").join(format!("{name}.table")), file).unwrap();
    assert!(sandbox.run("tables list --size 5x5", "").exits(0).stdout.contains(name));
    assert!(sandbox.run("tables verify --size 5x5", "").exits(0).stdout.contains(name));
    sandbox.run("tables clear --size 5x5", "").exits(0);
    assert!(cached(&sandbox).is_empty());
}
