//! The Python module: checking answers, batches beside `puzzle batch`, and rewards beside
//! reasoning-gym.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::arithmetic::checking::cases;
use crate::bench::Bench;
use crate::boards::{Boards, Listed};
use crate::programs::{Run, checkout, write_lines};
use crate::puzzle::{build_tables, prove};

const ANSWERS: usize = 300_000;
/// Boards this easy show the cost of crossing into Python, which hard ones hide.
const EASY_BOARDS: usize = 20_000;
/// Each measurement is made this many times, and the best counts.
const ROUNDS: usize = 3;

pub fn run(bench: &Bench) -> Result<()> {
    let python = interpreter(bench, "")?;
    check_answers(bench, &python)?;

    build_tables(&bench.ours, "")?;
    let hard = bench.boards("felner1000.txt", || Boards::random(4, 1000))?;
    for boards in [hard, Boards::random(3, EASY_BOARDS)] {
        let file = write_lines(boards.all.iter().map(Listed::line))?;
        let (mut module, mut program) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            program = program.min(prove(&bench.ours, &boards.all, "")?.run.seconds);
            let mut command = script(&python, "boards", file.path());
            let (seconds, lines) = measure(command.env("PARLOUR_CACHE", bench.ours.cache()))?;
            ensure!(lines.len() == boards.all.len(), "records are missing");
            for (board, line) in boards.all.iter().zip(lines) {
                board.confirm_shortest(&serde_json::from_str(&line)?, false)?;
            }
            module = module.min(seconds);
        }
        bench.report(
            &format!("Python's `solve_boards`, {boards}"),
            &format!("{module:.2} s, {:.2} times `puzzle batch`", module / program),
        );
    }
    Ok(())
}

/// One proof on one worker of one thread, and then on two.
pub fn cluster(bench: &Bench) -> Result<()> {
    let python = interpreter(bench, "distributed")?;
    build_tables(&bench.ours, "--size 5x5")?;
    let rows = crate::both_ends::chosen(bench, &[20..=20], 1)?;
    rows.iter().try_for_each(|boards| share(bench, &python, boards))
}

fn share(bench: &Bench, python: &Path, boards: &Boards) -> Result<()> {
    ensure!(boards.all.len() == 1, "a cluster's row is one board");
    let (board, mut results) = (&boards.all[0], Vec::new());
    for workers in [1, 2] {
        let file = write_lines([board.line(), workers.to_string()].iter())?;
        let mut command = script(python, "proof", file.path());
        let (seconds, lines) = measure(command.env("PARLOUR_CACHE", bench.ours.cache()))?;
        let record = serde_json::from_str(lines.first().context("the record is missing")?)?;
        board.confirm_shortest(&record, false)?;
        results.push((seconds, record["nodes"].as_f64().context("no nodes")?));
    }
    let ((one, one_nodes), (two, two_nodes)) = (results[0], results[1]);
    let (gain, rate) = (one / two, one / two * two_nodes / one_nodes);
    let measured = format!(
        "{gain:.2} times one worker ({two:.1} s against {one:.1} s); {rate:.2} times the nodes a second"
    );
    bench.report(&format!("{boards}, on two Dask workers of one thread"), &measured);
    Ok(())
}

/// Our rewards on reasoning-gym's answers, and its scorer on ours.
pub fn reasoning_gym(bench: &Bench) -> Result<()> {
    let mut command = Command::new(interpreter(bench, "reasoning-gym==0.1.25")?);
    let run = Run::of(command.args(["-c", include_str!("gym.py")]))?;
    ensure!(run.code == Some(0), "the comparison with reasoning-gym failed");
    bench.report("`countdown-task` against reasoning-gym's `countdown`", run.stdout.trim());
    Ok(())
}

/// The Python that was named, or else one for which the module is built and `packages` installed.
fn interpreter(bench: &Bench, packages: &str) -> Result<PathBuf> {
    if let Some(python) = &bench.arguments.python {
        return Ok(python.clone());
    }
    let steps = format!(
        "set -e; source scripts/python-environment bench maturin {packages}; \
         install_module --release >&2; command -v python"
    );
    let run = Run::of(Command::new("bash").args(["-c", &steps]).current_dir(checkout()))?;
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
    let file = write_lines(cases().map(|(line, _)| line))?;
    let mut rate = 0.0_f64;
    for _ in 0..ROUNDS {
        let (round, verdicts) = measure(&mut script(python, "answers", file.path()))?;
        rate = rate.max(round);
        ensure!(verdicts.iter().eq(cases().map(|(_, status)| status)), "a verdict is wrong");
    }
    let measured = format!("{:.0},000 calls a second", (rate / 1e3).floor());
    bench.report("Python's `check_answer`", &measured);
    Ok(())
}
