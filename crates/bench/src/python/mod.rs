//! The Python module: checking answers, and batches beside `puzzle batch`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::arithmetic::checking::cases;
use crate::bench::{Bench, Run};
use crate::boards::{Listed, write_boards};

const ANSWERS: usize = 300_000;
/// Boards this easy show the cost of crossing into Python, which hard ones hide.
const EASY_BOARDS: &str = "20000";
/// Each measurement is made this many times, and the best counts.
const ROUNDS: usize = 3;

pub fn run(bench: &Bench) -> Result<()> {
    let python = bench.python.clone().map_or_else(install, Ok)?;
    check_answers(bench, &python)?;

    let cache = tempfile::tempdir()?;
    let puzzle = || -> Result<Command> {
        let mut command = bench.program("puzzle")?;
        command.env("PARLOUR_CACHE", cache.path());
        Ok(command)
    };
    let built = Run::of(puzzle()?.args(["tables", "build"]))?;
    ensure!(built.code == Some(0), "the tables weren't built");
    let easy = ["scramble", "--size", "3x3", "--seed", "1", "--count", EASY_BOARDS];
    let easy = Run::of(puzzle()?.args(easy))?.stdout;
    for (name, text) in [("felner1000.txt", bench.read("felner1000.txt")?), ("random 3x3", easy)] {
        let boards = Listed::parse_all(&text)?;
        let file = write_boards(&boards)?;
        let (mut module, mut program) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            let batch = Run::of(puzzle()?.arg("batch").arg(file.path()))?;
            let mut command = script(&python, "boards", file.path());
            let (seconds, lines) = measure(command.env("PARLOUR_CACHE", cache.path()))?;
            compare(&boards, &lines, &batch.records()?)?;
            (module, program) = (module.min(seconds), program.min(batch.seconds));
        }
        bench.report(
            &format!("Python's `solve_boards`, {} boards, {name}", boards.len()),
            &format!("{module:.2} s, {:.2} times `puzzle batch`", module / program),
            "1.10 times",
            module <= 1.1 * program,
        );
    }
    Ok(())
}

/// Builds the module for release in a virtual environment, and returns its interpreter.
fn install() -> Result<PathBuf> {
    let steps = "set -e; source scripts/python-environment bench maturin; \
                 install_module --release >&2; command -v python";
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let run = Run::of(Command::new("bash").args(["-c", steps]).current_dir(root))?;
    ensure!(run.code == Some(0), "the Python module wasn't built");
    Ok(run.stdout.trim().into())
}

fn script(python: &Path, work: &str, file: &Path) -> Command {
    let mut command = Command::new(python);
    command.args(["-c", include_str!("measure.py"), work]).arg(file);
    command
}

/// The figure that the script prints first, and the answers after it.
fn measure(command: &mut Command) -> Result<(f64, Vec<String>)> {
    let run = Run::of(command)?;
    let mut lines = run.stdout.lines();
    let figure = lines.next().filter(|_| run.code == Some(0)).context("the script failed")?;
    Ok((figure.parse()?, lines.map(String::from).collect()))
}

fn check_answers(bench: &Bench, python: &Path) -> Result<()> {
    let cases = cases()?;
    let cases = || cases.iter().cycle().take(ANSWERS);
    let file = NamedTempFile::new()?;
    std::fs::write(&file, cases().flat_map(|(line, _)| [line, "\n"]).collect::<String>())?;
    let mut rate = 0.0_f64;
    for _ in 0..ROUNDS {
        let (round, verdicts) = measure(&mut script(python, "answers", file.path()))?;
        rate = rate.max(round);
        ensure!(verdicts.iter().eq(cases().map(|(_, status)| status)), "a verdict is wrong");
    }
    let measured = format!("{:.0},000 calls a second", (rate / 1e3).floor());
    bench.report("Python's `check_answer`", &measured, "300,000", rate >= 3e5);
    Ok(())
}

fn compare(boards: &[Listed], lines: &[String], batch: &[Value]) -> Result<()> {
    ensure!(lines.len() == boards.len() && batch.len() == boards.len(), "records are missing");
    for ((board, line), theirs) in boards.iter().zip(lines).zip(batch) {
        let ours: Value = serde_json::from_str(line)?;
        let length = board.replay(&ours)?;
        let is_shortest = length == board.replay(theirs)?
            && board.known.first().is_none_or(|&known| known == length);
        ensure!(is_shortest && ours["optimal"] == true, "not optimal: {}", board.line());
    }
    Ok(())
}
