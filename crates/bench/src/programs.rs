//! One build of `puzzle` and `make24`, and a stopwatch for processes.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};
use wait4::Wait4;

/// The programs in one folder, with a cache of their own.
pub struct Programs {
    folder: PathBuf,
    cache: TempDir,
    /// The most vector lanes that its commands may use.
    pub lanes: Cell<Option<u32>>,
}

impl Programs {
    /// Those in the folder `name`, or else those of that commit, which are built once and kept.
    pub fn named(name: &str) -> Result<Self> {
        if Path::new(name).is_dir() {
            return Self::in_folder(name.into());
        }
        let git = || {
            let mut git = Command::new("git");
            git.current_dir(checkout());
            git
        };
        let found = ["rev-parse", "--quiet", "--verify", &format!("{name}^{{commit}}")];
        let commit = Run::successful(git().args(found))
            .with_context(|| format!("{name} is neither a commit nor a folder"))?;
        let commit = commit.stdout.trim();
        let source = own_folder()?.join("../beside").join(commit);
        if !source.join("target/release/puzzle").is_file() {
            std::fs::create_dir_all(&source)?;
            let archive = NamedTempFile::new()?;
            Run::successful(git().args(["archive", commit, "--output"]).arg(archive.path()))?;
            let mut unpack = Command::new("tar");
            Run::successful(unpack.arg("-xf").arg(archive.path()).current_dir(&source))?;
        }
        let build = "build --locked --release --package parlour --target-dir target".split(' ');
        Run::successful(Command::new("cargo").args(build).current_dir(&source))?;
        Self::in_folder(source.join("target/release"))
    }

    pub fn in_folder(folder: PathBuf) -> Result<Self> {
        for program in ["puzzle", "make24"] {
            ensure!(folder.join(program).is_file(), "{} has no `{program}`", folder.display());
        }
        Ok(Self { folder, cache: tempfile::tempdir()?, lanes: Cell::new(None) })
    }

    /// A command line such as `puzzle tables build`, split at its spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(self.folder.join(words.next().unwrap_or_default()));
        command.args(words).env("PARLOUR_CACHE", self.cache());
        command.envs(self.lanes.get().map(|lanes| ("PARLOUR_LANES", lanes.to_string())));
        command
    }

    /// The folder of tables. It lasts from row to row within a suite.
    pub fn cache(&self) -> &Path {
        self.cache.path()
    }

    pub fn empty_cache(&self) -> Result<()> {
        std::fs::remove_dir_all(self.cache())?;
        Ok(std::fs::create_dir(self.cache())?)
    }
}

/// Where this program was built, and the yardstick with it.
pub fn own_folder() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(""))
}

/// The root of the project.
pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A process that has ended.
pub struct Run {
    pub code: Option<i32>,
    /// The whole process, by the wall clock.
    pub seconds: f64,
    /// Its peak resident memory.
    pub megabytes: f64,
    pub stdout: String,
}

impl Run {
    /// Runs `command` to its end. Output goes through a file, so that no reader competes for a core.
    pub fn of(command: &mut Command) -> Result<Self> {
        let mut output = tempfile::tempfile()?;
        let mut run = Self::writing_to(&output, command)?;
        output.rewind()?;
        output.read_to_string(&mut run.stdout)?;
        Ok(run)
    }

    fn writing_to(output: &std::fs::File, command: &mut Command) -> Result<Self> {
        command.stdout(output.try_clone()?);
        // On Linux a child starts with its parent's peak memory, unless that is reset.
        let _ = std::fs::write("/proc/self/clear_refs", "5");
        let started = Instant::now();
        let mut child = command.spawn().with_context(|| format!("can't run {command:?}"))?;
        let ended = child.wait4()?;
        let seconds = started.elapsed().as_secs_f64();
        let megabytes = ended.rusage.maxrss as f64 / 1e6;
        Ok(Self { code: ended.status.code(), seconds, megabytes, stdout: String::new() })
    }

    /// Like [`Run::of`], but fails unless the exit code is 0.
    pub fn successful(command: &mut Command) -> Result<Self> {
        let run = Self::of(command)?;
        ensure!(run.code == Some(0), "{command:?} exited with {:?}", run.code);
        Ok(run)
    }

    /// Runs a batch, and shows `check` each of its `count` records in turn, with its place. They
    /// aren't kept, because a child's peak memory counts from that of the process that starts it.
    pub fn batch(
        command: &mut Command,
        count: usize,
        mut check: impl FnMut(usize, Value) -> Result<()>,
    ) -> Result<Self> {
        let mut output = tempfile::tempfile()?;
        let run = Self::writing_to(&output, command)?;
        ensure!(run.code == Some(0), "{command:?} exited with {:?}", run.code);
        output.rewind()?;
        let mut lines = BufReader::new(output).lines();
        for place in 0..count {
            let line = lines.next().with_context(|| format!("{command:?} left out records"))??;
            let checked = check(place, serde_json::from_str(&line)?);
            checked.with_context(|| format!("wrong answer from {command:?}: {line:.500}"))?;
        }
        ensure!(lines.next().is_none(), "{command:?} gave too many records");
        Ok(run)
    }

    /// The last line of the output, read as JSON.
    pub fn record(&self) -> Result<Value> {
        Ok(serde_json::from_str(self.stdout.lines().last().context("nothing was printed")?)?)
    }
}

/// A temporary file of `lines`.
pub fn write_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<NamedTempFile> {
    let file = NamedTempFile::new()?;
    let mut writer = BufWriter::new(file.as_file());
    lines.into_iter().try_for_each(|line| writeln!(writer, "{line}"))?;
    writer.flush()?;
    drop(writer);
    Ok(file)
}
