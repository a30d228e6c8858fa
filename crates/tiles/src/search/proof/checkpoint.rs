//! Saves what is left of a search, and reads it back.
//!
//! The file is text. After the header comes a line for each branch: the moves still to try, a
//! colon, and the path to the board from which to try them. The checksum covers all before it.
//!
//! ```text
//! parlour checkpoint 1
//! board 8 7 0/6 5 4/3 2 1
//! goal 1 2 3/4 5 6/7 8 0
//! bound 24
//! nodes 1650 310 902 140
//! UR:RUU
//! crc32 5c0f21aa
//! ```
//!
//! That is for single-tile moves. Any other metric is named after the version, as in
//! `parlour checkpoint 1 multi`. A release that knows only the first line above then refuses the
//! file as another version, and can't take its bound for one in single-tile moves.
//!
//! Labels and `?` are written as users write them. Where a goal's numberings take turns, a line
//! such as `numbering 3` comes before the branches, which are then those of that numbering.
//!
//! Version 2 may have two more lines before that: `best` and the moves of a solution that isn't
//! proved yet, and `backward` if the branches start at the goal. A file with neither is version 1.

use std::fmt::Write as _;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use super::deepening::Deepening;
use super::explorer::{ALL_MOVES, Branch};
use super::numberings;
use super::scout::EXTRA_MOVES;
use crate::search::Task;
use crate::text::notation::letters;
use crate::{Error, Metric, Move};

const MAGIC: &str = "parlour checkpoint ";
const VERSIONS: [u8; 2] = [1, 2];
const BEST: &str = "best ";
const BACKWARD: &str = "backward";
const NUMBERING: &str = "numbering ";
const MAX_BYTES: u64 = 1 << 30;

/// The time between saves doubles from the first of these to the second.
const SAVE_AFTER: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(15)];

/// Where a search is saved, and when next.
#[derive(Clone, Copy)]
pub(super) struct Saving<'a> {
    file: &'a Path,
    /// Its board and goal are those that the file names.
    task: Task<'a>,
    pub due: Duration,
}

impl<'a> Saving<'a> {
    pub fn new(file: &'a Path, task: Task<'a>) -> Self {
        Self { file, task, due: SAVE_AFTER[0] }
    }

    pub fn due_at(self, due: Duration) -> Self {
        Self { due, ..self }
    }

    pub fn is_due(&self) -> bool {
        self.task.budget.elapsed() >= self.due
    }

    pub fn save(&mut self, state: &Deepening) {
        if let Err(error) = write(self.file, self.task, state) {
            self.task.budget.watcher.warning(&error.to_string());
        }
        let now = self.task.budget.elapsed();
        self.due = now + now.clamp(SAVE_AFTER[0], SAVE_AFTER[1]);
    }
}

/// The saved search, or `None` if the file is absent or empty.
pub(super) fn read(path: &Path, task: Task) -> Result<Option<Deepening>, Error> {
    let refuse = |problem: &str| {
        let path = path.display();
        Error::File(format!(
            "the checkpoint {path} {problem}; it is untouched, so name another file"
        ))
    };
    let bytes = match read_if_ours(path) {
        Ok(bytes) if bytes.is_empty() => return Ok(None),
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(refuse(&format!("can't be read ({error})"))),
    };
    decode(&String::from_utf8_lossy(&bytes), task).map(Some).map_err(|problem| refuse(&problem))
}

/// The search saved in `file`, if any, for a search that takes no numberings in turn.
pub(super) fn read_whole(file: Option<&Path>, task: Task) -> Result<Deepening, Error> {
    let mut saved = file.map(|file| read(file, task)).transpose()?.flatten().unwrap_or_default();
    if saved.numbering.take().is_some() {
        // The branches are those of one numbering alone.
        saved.start_round(saved.bound, ALL_MOVES);
    }
    Ok(saved)
}

/// Fails with what is wrong, to follow the file's name in a sentence.
pub(super) fn decode(text: &str, task: Task) -> Result<Deepening, String> {
    // A copy by way of an editor or a mail may have gained spaces and empty lines at the ends.
    let all_lines = text.trim_end().lines().map(str::trim_end);
    let mut lines = all_lines.clone();
    let Some(format) = lines.next().and_then(|line| line.strip_prefix(MAGIC)) else {
        return Err("is not a Parlour checkpoint".into());
    };
    let is_named = |&of: &Metric| VERSIONS.iter().any(|&version| format == format_of(version, of));
    let Some(metric) = [Metric::Single, Metric::Multi].into_iter().find(is_named) else {
        let format = format.escape_debug().take(12).collect::<String>();
        return Err(format!("has format version {format}, and this release reads 1 and 2"));
    };
    let damaged = || "is damaged".to_owned();
    let last = lines.next_back().ok_or_else(damaged)?;
    if last != checksum(all_lines.take(lines.clone().count() + 1)) {
        return Err(damaged());
    }
    if metric != task.options.metric {
        return Err(format!("belongs to a search that counts {metric}-tile moves"));
    }
    for (name, ours) in [("board ", task.start.to_string()), ("goal ", task.goal.to_string())] {
        let theirs = lines.next().and_then(|line| line.strip_prefix(name)).ok_or_else(damaged)?;
        if theirs != ours {
            return Err(format!("belongs to another {name}({theirs:.120})"));
        }
    }
    parse(lines, task).ok_or_else(damaged)
}

/// What follows [`MAGIC`] on the first line.
fn format_of(version: u8, metric: Metric) -> String {
    if metric == Metric::Single { version.to_string() } else { format!("{version} {metric}") }
}

/// Reads no further than the first words of a file that isn't a checkpoint.
fn read_if_ours(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let (mut file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    (&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC.as_bytes() {
        file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn parse<'a>(mut lines: impl Iterator<Item = &'a str>, task: Task) -> Option<Deepening> {
    let bound: usize = lines.next()?.strip_prefix("bound ")?.parse::<u32>().ok()? as usize;
    let counts = lines.next()?.strip_prefix("nodes ")?.split(' ').map(|count| count.parse().ok());
    let [nodes, earlier, last, current] = counts.collect::<Option<Vec<u64>>>()?.try_into().ok()?;
    let mut lines = lines.peekable();
    let best = match lines.next_if(|line| line.starts_with(BEST)) {
        Some(line) => Some(parse_best(&line[BEST.len()..], task, bound)?),
        None => None,
    };
    let backward = lines.next_if_eq(&BACKWARD).is_some();
    let numbering = lines.next_if(|line| line.starts_with(NUMBERING));
    let numbering = numbering.map(|line| line[NUMBERING.len()..].parse()).transpose().ok()?;
    let blank = match (backward, numbering) {
        (false, _) => task.start.blank(),
        (true, None) => task.goal.is_exact().then(|| task.goal.blank())?,
        (true, Some(index)) => numberings::of(task)?.get::<usize>(index)?.task(task).goal.blank(),
    };
    let branches =
        lines.map(|line| parse_branch(line, task, blank, bound)).collect::<Option<_>>()?;
    let is_in_step = task.goal.admits_length(task.start, bound, task.options.metric);
    is_in_step.then_some(Deepening {
        bound,
        branches,
        backward,
        best,
        numbering,
        nodes,
        rounds: [earlier, last, current],
    })
}

fn parse_moves(letters: &str) -> Option<Vec<Move>> {
    letters
        .chars()
        .map(|letter| Move::ALL.into_iter().find(|step| step.letter() == letter))
        .collect()
}

fn parse_best(letters: &str, task: Task, bound: usize) -> Option<Vec<Move>> {
    let is_sound = |moves: &Vec<_>| {
        task.goal.is_reached(task.start, moves) && task.options.metric.length(moves) >= bound
    };
    parse_moves(letters).filter(is_sound)
}

/// Its path starts with the blank at `blank`.
fn parse_branch(line: &str, task: Task, blank: usize, bound: usize) -> Option<Branch> {
    let (moves, path) = line.split_once(':')?;
    let (moves, path) = (parse_moves(moves)?, parse_moves(path)?);
    path.iter().try_fold(blank, |blank, &step| task.start.size().source(blank, step))?;
    let moves = moves.iter().fold(0, |bits, &step| bits | 1 << step as u8);
    // Near the goal a round looks past its bound.
    (task.options.metric.length(&path) < bound + EXTRA_MOVES).then_some(Branch { path, moves })
}

/// By lines, so that a copy with other line endings still passes.
fn checksum<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for line in lines {
        hasher.update(line.as_bytes());
        hasher.update(b"\n");
    }
    format!("crc32 {:08x}", hasher.finalize())
}

/// Replaces the file in one step, so that a kill leaves the old one or the new one.
pub(super) fn write(path: &Path, task: Task, search: &Deepening) -> Result<(), Error> {
    parlour_base::file::replace(path, encode(task, search).as_bytes()).map_err(|error| {
        Error::File(format!("can't write the checkpoint {}: {error}", path.display()))
    })
}

pub(super) fn encode(task: Task, search: &Deepening) -> String {
    let Deepening {
        bound,
        branches,
        backward,
        best,
        numbering,
        nodes,
        rounds: [earlier, last, current],
    } = search;
    let version = VERSIONS[usize::from(*backward || best.is_some())];
    let mut text = format!(
        "{MAGIC}{}\nboard {}\ngoal {}\nbound {bound}\nnodes {nodes} {earlier} {last} {current}\n",
        format_of(version, task.options.metric),
        task.start,
        task.goal
    );
    let _ = best.as_ref().map(|moves| writeln!(text, "{BEST}{}", letters(moves)));
    let _ = backward.then(|| writeln!(text, "{BACKWARD}"));
    let _ = numbering.map(|index| writeln!(text, "{NUMBERING}{index}"));
    for Branch { path, moves } in branches {
        text.extend(
            Move::ALL
                .iter()
                .filter(|&&step| moves >> step as u8 & 1 == 1)
                .map(|step| step.letter()),
        );
        text.push(':');
        text.extend(path.iter().map(|step| step.letter()));
        text.push('\n');
    }
    let sum = checksum(text.lines());
    let _ = writeln!(text, "{sum}");
    text
}
