//! Ctrl-C, closed pipes and full disks.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::json;

use super::program::{CLASSIC, HOPELESS, Ran, Sandbox};

fn interrupt(child: Child) -> Ran {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait_with_output().unwrap().into()
}

/// Interrupts a search, with a longer wait each time that the program hadn't started by then.
fn interrupt_search(sandbox: &Sandbox, arguments: &str) -> Ran {
    let attempts = [300, 1500, 8000].into_iter().map(|wait| {
        let child = sandbox.command(arguments).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(wait));
        interrupt(child)
    });
    attempts.into_iter().find(|ran| ran.code.is_some()).expect("Ctrl-C is caught")
}

#[test]
fn ctrl_c_reports_the_bound_and_saves_the_checkpoint() {
    let sandbox = Sandbox::new();
    let flags = "--optimal --checkpoint saved --threads 1 -f json";
    let ran = interrupt_search(&sandbox, &format!("{HOPELESS} {flags}")).exits(3);
    let bound = ran.says("interrupted").record()["lower_bound"].as_u64();
    assert!(bound > Some(100));
    let resumed = sandbox.run(&format!("{HOPELESS} {flags} --time-limit 0"), "").exits(3);
    assert!(resumed.record()["lower_bound"].as_u64() >= bound);
    sandbox.run(&format!("{CLASSIC} {flags}"), "").exits(2).says("saved");
}

#[test]
fn ctrl_c_takes_the_best_solution_of_a_fast_search() {
    let arguments = format!("{HOPELESS} --fast --time-limit 1000 --threads 1 -f json");
    let record = interrupt_search(&Sandbox::new(), &arguments).exits(0).record();
    assert_eq!((&record["status"], &record["optimal"]), (&json!("solved"), &json!(false)));
}

#[test]
fn ctrl_c_ends_a_batch_whose_input_is_still_open() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("batch - --optimal --threads 1").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(format!("1 2/0 3\n{HOPELESS}\n1 2/0 3\n").as_bytes()).unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(answers.next().unwrap().contains(r#""status":"solved""#));
    interrupt(child).exits(3).says("interrupted after 2 records");
    assert!(answers.next().unwrap().contains(r#""status":"limit""#));
    assert_eq!(answers.next(), None);
}

#[test]
fn a_closed_pipe_ends_endless_output_quietly() {
    let sandbox = Sandbox::new();
    for arguments in ["scramble --count 999999999999", "batch -"] {
        let mut child = sandbox.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::spawn(move || while stdin.write_all(b"1 2/0 3\n").is_ok() {});
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
    }
}

#[test]
fn a_pipe_that_was_closed_from_the_start_is_no_error() {
    for arguments in [CLASSIC, "0 3/2 1 --all", "completions bash", "--help"] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = Sandbox::new().command(arguments).stdout(writer).output().unwrap();
        let ran = Ran::from(output).exits(0);
        assert!(!ran.stderr.contains("error"), "{ran:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_exits_2() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Sandbox::new().command(CLASSIC).stdout(full).output().unwrap();
    Ran::from(output).exits(2).says("can't write to standard output");
}
