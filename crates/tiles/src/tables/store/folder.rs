//! The cache folder: which files it holds, and who may write them.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::claim::Claim;
use super::file::{self, Fault, Lengths};
use super::memory::Memory;
use crate::Error;
use crate::request::{Budget, Stop};

const TABLE: &str = "table";
const DRAFT: &str = "table-draft";
const LOCK: &str = "table-lock";

/// A table in the cache folder.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct TableFile {
    /// The table's name. It starts with the size that it serves, the longer side first.
    pub name: String,
    /// The file's length.
    pub bytes: u64,
    /// What verifying found wrong with it, to follow its name in a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<String>,
}

pub(crate) struct Folder(pub PathBuf);

impl Folder {
    fn path(&self, name: &str, kind: &str) -> PathBuf {
        self.0.join(format!("{name}.{kind}"))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.path(name, TABLE).exists()
    }

    pub(super) fn read(&self, name: &str, len: &Lengths, budget: &Budget) -> Result<Memory, Fault> {
        file::read(&self.path(name, TABLE), name, len, budget)
    }

    /// Waits while another process builds the table, so that a machine builds it once.
    pub(super) fn claim(&self, name: &str, budget: &Budget) -> Result<io::Result<Claim>, Stop> {
        if let Err(error) = fs::create_dir_all(&self.0) {
            return Ok(Err(error));
        }
        Claim::take(&self.path(name, LOCK), name, budget)
    }

    /// The lock's holder uses a fixed draft, so one that a kill left behind is overwritten.
    pub(super) fn write(&self, claim: Claim, name: &str, table: &[u8]) -> io::Result<()> {
        let draft = match claim {
            Claim::Held { .. } => self.path(name, DRAFT),
            Claim::Bypassed => self.path(&format!("{name}.{}", std::process::id()), DRAFT),
        };
        file::write(&draft, &self.path(name, TABLE), name, table)
    }

    pub(super) fn cannot_save(&self, reason: &dyn Display) -> String {
        format!(
            "can't save tables in {}: {reason}; set PARLOUR_CACHE to a folder with room to keep \
             them for next time",
            self.0.display()
        )
    }

    /// The names of the files of one kind whose names start with `prefix`, sorted.
    fn names(&self, prefix: &str, kind: &str) -> Result<Vec<String>, Error> {
        let entries = match fs::read_dir(&self.0) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(failure("read", &self.0, &error)),
        };
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .filter_map(|file| Some(file.strip_suffix(kind)?.strip_suffix('.')?.to_owned()))
            // The folder may be one that the user also keeps other files in.
            .filter(|name| {
                name.split_once('-').is_some_and(|(size, _)| size.parse::<crate::Size>().is_ok())
            })
            .filter(|name| name.starts_with(prefix))
            .collect();
        names.sort();
        Ok(names)
    }

    pub fn list(&self, prefix: &str, verify: bool) -> Result<Vec<TableFile>, Error> {
        let describe = |name: String| {
            let path = self.path(&name, TABLE);
            let damage = match verify.then(|| file::verify(&path, &name)) {
                Some(Err(Fault::Unsound(problem))) => Some(problem),
                _ => None,
            };
            TableFile { bytes: path.metadata().map_or(0, |file| file.len()), name, damage }
        };
        Ok(self.names(prefix, TABLE)?.into_iter().map(describe).collect())
    }

    /// Removes tables with their drafts and locks, and nothing else.
    pub fn clear(&self, prefix: &str) -> Result<(), Error> {
        for kind in [TABLE, DRAFT, LOCK] {
            for name in self.names(prefix, kind)? {
                let path = self.path(&name, kind);
                fs::remove_file(&path).map_err(|error| failure("remove", &path, &error))?;
            }
        }
        Ok(())
    }
}

fn failure(verb: &str, path: &Path, error: &io::Error) -> Error {
    Error::File(format!("can't {verb} {}: {error}", path.display()))
}
