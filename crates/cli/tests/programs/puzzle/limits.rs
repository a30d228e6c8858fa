//! Limits on memory and address space, and table builders that can't finish.

use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::program::{HOPELESS, Ran, Sandbox, assert_solved};
use crate::peak::output_within;

/// The goal's transpose, which is 72 moves from it.
const TRANSPOSED: &str = "1 5 9 13 2 6 10 14 3 7 11 15 4 8 12 0";

/// Runs the program with a limit of `megabytes`, and asserts that it keeps to it. Its standard
/// output goes to the file `out`.
#[track_caller]
fn run_to_file(sandbox: &Sandbox, megabytes: u64, arguments: &str) -> Ran {
    let out = File::create(sandbox.path("out")).unwrap();
    output_within(megabytes, sandbox.command(arguments).stdout(out)).into()
}

#[track_caller]
fn run_within(sandbox: &Sandbox, megabytes: u64, arguments: &str) -> Ran {
    let ran = run_to_file(sandbox, megabytes, arguments);
    Ran { stdout: fs::read_to_string(sandbox.path("out")).unwrap(), ..ran }
}

/// A sandbox with the file `boards`, which holds what `scramble` gives for `arguments`.
fn with_boards(arguments: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let boards = sandbox.run(&format!("scramble {arguments} --seed 1"), "").exits(0).stdout;
    fs::write(sandbox.path("boards"), boards).unwrap();
    sandbox
}

#[test]
fn the_limit_covers_many_threads() {
    let sandbox = with_boards("--size 6x6 --count 16");
    let ran = run_within(&sandbox, 20, "batch boards --threads 16 --time-limit 3").exits(0);
    assert_eq!(ran.records().len(), 16);
    for record in ran.records() {
        assert_solved(&record);
        // Without a beam, a solution takes some 400 moves.
        assert!(record["length"].as_u64() < Some(260), "{record}");
    }
}

#[test]
fn the_limit_covers_a_thousand_threads() {
    let sandbox = with_boards("--size 7x7 --count 200");
    let ran = run_within(&sandbox, 4, "batch boards --threads 1000 --time-limit 0.05").exits(0);
    assert_eq!(ran.records().len(), 200);
    let proof = format!("{HOPELESS} --optimal --threads 1000 --time-limit 1");
    run_within(&sandbox, 4, &proof).exits(3).says("time limit");
}

#[test]
fn the_limit_covers_the_tables_of_mixed_sizes_and_goals() {
    let (sandbox, mut boards) = (Sandbox::new(), String::from("width,height,goal,board\n"));
    for (width, height) in [(4, 4), (5, 3), (8, 2), (6, 3), (7, 2), (9, 2), (5, 4)] {
        for blank in [0, 1, 2, width + 1] {
            let mut goal: Vec<_> = (1..width * height).map(|tile| tile.to_string()).collect();
            goal.insert(blank, "0".into());
            let goal = goal.join(" ");
            let scramble = format!("scramble 40 --size {width}x{height} --goal '{goal}' --seed 1");
            let board = sandbox.run(&scramble, "").exits(0).stdout;
            boards += &format!("{width},{height},{goal},{board}");
        }
    }
    fs::write(sandbox.path("boards"), boards).unwrap();
    let lengths =
        sandbox.run("batch boards --heuristic linear-conflict", "").exits(0).column("length");
    for threads in [8, 1] {
        let batch = format!("batch boards --heuristic patterns --threads {threads}");
        assert_eq!(run_within(&sandbox, 16, &batch).exits(0).column("length"), lengths);
    }
}

#[test]
fn astar_gets_in_its_turn_all_that_it_would_get_alone() {
    let sandbox = with_boards("50 --count 24");
    let statuses = [1, 12].map(|threads| {
        let batch =
            format!("batch boards --algorithm astar --heuristic manhattan --threads {threads}");
        run_within(&sandbox, 12, &batch).exits(3).column("status")
    });
    assert_eq!(statuses[0], statuses[1]);
    assert!(statuses[0].as_array().unwrap().contains(&"solved".into()));
}

#[test]
fn the_limit_covers_writing_millions_of_moves() {
    let sandbox = with_boards("--size 200x200");
    for (flags, least) in [("--notation numbers", 80 << 20), ("--format json", 15 << 20)] {
        run_to_file(&sandbox, 32, &format!("--input boards --time-limit 600 {flags}")).exits(0);
        assert!(sandbox.path("out").metadata().unwrap().len() > least);
    }
}

#[test]
fn the_limit_covers_the_long_records_of_a_batch() {
    let sandbox = with_boards("--size 120x120 --count 8");
    for format in ["json", "csv"] {
        let batch = format!("batch boards --threads 8 --time-limit 600 --format {format}");
        run_to_file(&sandbox, 8, &batch).exits(0);
        assert!(sandbox.path("out").metadata().unwrap().len() > 25 << 20);
    }
}

/// Runs the program in a shell, after `ulimit`.
fn run_under(ulimit: &str, arguments: &str) -> Ran {
    let sandbox = with_boards("--size 6x6 --count 40");
    let script = format!("ulimit {ulimit} && exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_puzzle")]).stdin(Stdio::null());
    shell.current_dir(sandbox.path("")).env("PARLOUR_CACHE", sandbox.path("cache"));
    shell.output().unwrap().into()
}

#[test]
fn little_address_space_means_fewer_threads_and_smaller_tables() {
    let five = format!("{HOPELESS} --threads 16 --time-limit 1 -f json");
    assert_solved(&run_under("-v 1000000", &five).exits(0).record());
    run_under("-v 1000000", &format!("{five} --optimal")).exits(3).says("time limit");
    let four = format!("{TRANSPOSED} --threads 16 -f json");
    assert_eq!(run_under("-v 150000", &four).exits(0).record()["length"], 72);
    for ulimit in ["-v 60000", "-d 40000"] {
        let astar = format!("{TRANSPOSED} --algorithm astar --memory-limit 4G");
        run_under(ulimit, &astar).exits(3).says("memory limit");
        let batch = run_under(ulimit, "batch boards --threads 64 --time-limit 0.05").exits(0);
        assert_eq!(batch.records().len(), 40);
    }
}

/// A process that is killed with this, even if it is suspended.
struct Builder(Child);

impl Drop for Builder {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn a_suspended_builder_costs_a_warning() {
    const BUILD: &str = "tables build --memory-limit 100M";
    let sandbox = Sandbox::new();
    let builder = Builder(sandbox.command(&format!("{BUILD} --threads 1")).spawn().unwrap());
    let is_building = || {
        let files = fs::read_dir(sandbox.path("cache")).into_iter().flatten();
        let locks = files.map(|file| file.unwrap().path());
        locks.filter(|lock| lock.to_string_lossy().contains("7tiles")).any(|lock| {
            let is_locked = File::open(&lock).is_ok_and(|file| file.try_lock().is_err());
            is_locked && !lock.with_extension("table").exists()
        })
    };
    let began = std::time::Instant::now();
    while !is_building() {
        assert!(began.elapsed().as_secs() < 60, "no table was begun");
        std::thread::sleep(Duration::from_millis(1));
    }
    let stop = format!("kill -STOP {}", builder.0.id());
    assert!(Command::new("sh").args(["-c", &stop]).status().unwrap().success());
    let ran = sandbox.run(BUILD, "").exits(0).says("suspended; going on without it");
    assert!(ran.stdout.contains("7tiles"));
    sandbox.run("tables verify", "").exits(0);
}

#[test]
fn a_build_that_cannot_be_saved_is_an_error() {
    let sandbox = Sandbox::new();
    let names = sandbox.run("tables build --size 3x3 -f json", "").exits(0).column("name");
    sandbox.run("tables clear --size 3x3", "").exits(0);
    // Unlike permissions, a folder in a file's place stops root too.
    fs::create_dir(sandbox.path(&format!("cache/{}.table", names[0].as_str().unwrap()))).unwrap();
    sandbox.run("tables build --size 3x3", "").exits(2).says("can't save tables");
    fs::remove_dir_all(sandbox.path("cache")).unwrap();
    fs::write(sandbox.path("cache"), "").unwrap();
    sandbox.run("tables build --size 3x3", "").exits(2).says("can't save tables");
}
