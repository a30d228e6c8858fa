//! Boards read from pictures, which `make.py` draws.

use std::process::Command;
use std::thread;

use anyhow::{Context, Result, ensure};
use parlour_vision::{Doubt, Hints, Pixels, Reading, Region, read_picture};
use serde_json::{Value, from_value};

use crate::bench::Bench;
use crate::programs::{Run, checkout};
use crate::sample::Sample;

/// Debian's typefaces and photographs that the pictures are drawn with. They are kept for this
/// suite: don't train the reader on them, and take a new seed once their pictures have guided it.
const SOURCES: &str = "lomiri-wallpapers-16.04 palapeli-data fonts-{adf-gillius,b612,clear-sans} \
                       fonts-{courier-prime,go,junction,karla,manrope,paratype,quattrocento} \
                       fonts-{sil-charis,sora,tuffy}";
/// What `make.py` calls each kind of picture, what the report does, and how many the long run has.
const KINDS: [(&str, &str, usize); 5] = [
    ("numbers", "screenshots with numbers", 500),
    ("pieces", "screenshots of picture tiles, with the solved picture", 500),
    ("photos", "simulated photos, with their corners", 500),
    ("guesses", "screenshots of picture tiles up to 4x4, without the solved picture", 100),
    ("none", "screenshots with no puzzle", 100),
];
/// Pieces may be called alike if they differ by this little: a root mean square, in levels of 255.
const ALIKE: f64 = 10.0;

pub fn run(bench: &Bench) -> Result<()> {
    if bench.data.is_some() {
        read_reference(bench)?;
    }
    for (kind, work, most) in KINDS {
        let count = bench.short_or_long(most / 10, most).min(bench.first());
        let outcomes = read_all(&draw(kind, count)?)?;
        bench.report(&format!("{count} {work}"), &summary(kind, count, &outcomes));
    }
    read_large_photo(bench)
}

/// Draws pictures, and returns the truth about each. They stay in the target folder, to be looked at
/// and used again.
fn draw(kind: &str, count: usize) -> Result<Vec<Value>> {
    let steps = format!(
        "set -e; source scripts/python-environment pictures -r crates/vision/training/requirements.txt
         target=${{CARGO_TARGET_DIR:-target}}; sources=$target/debian/bench-pictures
         scripts/debian-files \"$sources\" {SOURCES} >&2
         python -B crates/bench/src/pictures/make.py {kind} {count} \"$sources\" \"$target/pictures\""
    );
    let mut command = Command::new("bash");
    let run = Run::of(command.args(["-c", &steps]).current_dir(checkout()))?;
    ensure!(run.code == Some(0), "the pictures weren't drawn: that needs Python and apt-get");
    run.stdout.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

/// What came of one picture that wasn't refused.
struct Outcome {
    is_right: bool,
    doubt: Option<Doubt>,
}

/// The outcomes of all that weren't refused. Nothing is timed, so every core is used.
fn read_all(cases: &[Value]) -> Result<Vec<Outcome>> {
    let share = cases.len().div_ceil(thread::available_parallelism()?.get());
    let read_share = |cases: &[Value]| -> Result<Vec<Outcome>> {
        cases.iter().filter_map(|case| read(case).transpose()).collect()
    };
    thread::scope(|scope| {
        let workers: Vec<_> =
            cases.chunks(share).map(|cases| scope.spawn(|| read_share(cases))).collect();
        let mut outcomes = Vec::new();
        for worker in workers {
            outcomes.extend(worker.join().ok().context("the reader panicked")??);
        }
        Ok(outcomes)
    })
}

fn read(case: &Value) -> Result<Option<Outcome>> {
    let open = |path: &str| anyhow::Ok(Pixels::decode(&std::fs::read(path)?)?);
    let path = case["path"].as_str().context("no picture")?;
    let solved = case["solved"].as_str().map(open).transpose()?;
    let mut hints = Hints::default();
    hints.solved = solved.as_ref();
    if let Some(corners) = case["corners"].as_str() {
        hints.region = Region::Corners(corners.parse()?);
    }
    let Ok(reading) = read_picture(&open(path)?, &hints) else { return Ok(None) };
    let is_right = is_right(&reading, case)?;
    if !is_right && reading.doubt.is_none() {
        eprintln!("wrong without a warning: {path}");
    }
    Ok(Some(Outcome { is_right, doubt: reading.doubt }))
}

fn summary(kind: &str, count: usize, outcomes: &[Outcome]) -> String {
    let tally =
        |is_counted: fn(&Outcome) -> bool| outcomes.iter().filter(|each| is_counted(each)).count();
    let refused = count - outcomes.len();
    let silent = tally(|each| !each.is_right && each.doubt.is_none());
    if kind == "none" {
        return format!("{refused} refused; {silent} read without a warning");
    }
    let right = tally(|each| each.is_right);
    let share = 100.0 * right as f64 / count as f64;
    let warned = if kind == "guesses" {
        format!("; {} marked as a guess", tally(|each| each.doubt == Some(Doubt::Guess)))
    } else {
        format!(", {} of them with a warning", tally(|each| each.is_right && each.doubt.is_some()))
    };
    format!(
        "{right} right ({share:.1}%){warned}; {refused} refused; {silent} wrong without a warning"
    )
}

/// Whether each cell has the label that the goal has at the tile's true home, and only pieces that
/// look the same share one.
fn is_right(reading: &Reading, case: &Value) -> Result<bool> {
    let tiles: Vec<usize> = from_value(case["tiles"].clone())?;
    let count = tiles.len();
    if reading.cells.len() != count || case["width"] != reading.width {
        return Ok(false);
    }
    let goal = reading.goal.clone().unwrap_or_else(|| (1..count as u8).chain([0]).collect());
    let label = |tile: usize| goal[(tile + count - 1) % count];
    let is_read = tiles.iter().zip(&reading.cells).all(|(&tile, cell)| cell.tile == label(tile));
    let mut pairs = (0..count).flat_map(|first| (0..first).map(move |second| (first, second)));
    let look_alike =
        |a: usize, b: usize| case["differences"][a][b].as_f64().is_some_and(|gap| gap <= ALIKE);
    Ok(is_read
        && goal[count - 1] == 0
        && pairs.all(|(a, b)| goal[a] != goal[b] || look_alike(a, b)))
}

/// The program's time and memory, with and without the corners.
fn read_large_photo(bench: &Bench) -> Result<()> {
    let case = draw("large", 1)?.remove(0);
    let [path, corners] = ["path", "corners"].map(|field| case[field].as_str().unwrap_or_default());
    let hints: [(&str, &[&str]); 2] = [("with", &["--corners", corners]), ("without", &[])];
    for (with, flags) in hints {
        let work = format!("A 12-megapixel photo {with} its corners, whole process");
        bench.measure(&work, |build| {
            let run = Run::of(build.command("puzzle check -f json --input").arg(path).args(flags))?;
            let is_right = run.record()?["board"] == case["tiles"];
            ensure!(is_right || run.code == Some(2) && flags.is_empty(), "it was misread");
            let mut sample = Sample::process(&run);
            sample.text += if run.code == Some(2) { ", doubted or refused" } else { "" };
            Ok(sample)
        })?;
    }
    Ok(())
}

/// The screenshots of the reference data, whose list has lines such as `1 2 0 3  # file.jpg`.
fn read_reference(bench: &Bench) -> Result<()> {
    let folder = bench.data.clone().unwrap_or_default().join("pictures");
    let list = bench.read("pictures/boards.txt")?;
    let cases = list.lines().filter_map(|line| line.split_once('#'));
    let (mut right, mut count) = (0, 0);
    for (tiles, file) in cases.filter(|(tiles, _)| !tiles.is_empty()) {
        let tiles: Vec<u8> = tiles.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let mut command = bench.ours.command("puzzle check -f json --input");
        let run = Run::of(command.arg(folder.join(file.trim())))?;
        right += usize::from(run.code != Some(2) && run.record()?["board"] == Value::from(tiles));
        count += 1;
    }
    bench.report("`pictures/`, with no options", &format!("{right} of {count} right"));
    Ok(())
}
