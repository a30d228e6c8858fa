//! Holds a program's peak memory against its limit.

use std::process::{Command, Output};
use std::time::Duration;

/// The megabytes by which the program itself, with its buffers, may pass the limit.
const ALLOWANCE: u64 = 16;

/// Runs `command` with a limit of `megabytes`, and asserts that it keeps to it. Nothing reads its
/// pipes meanwhile, so long output must go to a file.
#[track_caller]
pub fn output_within(megabytes: u64, command: &mut Command) -> Output {
    let mut child = command.args(["--memory-limit", &format!("{megabytes}M")]).spawn().unwrap();
    // The peak that `wait` reports would include that of the tests, from before `exec`.
    let (status, mut peak) = (format!("/proc/{}/status", child.id()), 0);
    while child.try_wait().unwrap().is_none() {
        let text = std::fs::read_to_string(&status).unwrap_or_default();
        let mut words = text.split_whitespace().skip_while(|&word| word != "VmHWM:");
        peak = words.nth(1).map_or(peak, |kilobytes| kilobytes.parse::<u64>().unwrap() >> 10);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!((1..megabytes + ALLOWANCE).contains(&peak), "{peak} MB for {command:?}");
    child.wait_with_output().unwrap()
}
