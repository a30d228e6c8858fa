//! The file that holds one table.
//!
//! ```text
//! 0         8         12      16       24
//! | PARLOURT | version | CRC-32 | length | the table's bytes ...
//! ```
//!
//! Numbers are little-endian. The checksum covers the table's name and then its bytes, so a sound
//! file under another table's name is caught too.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::memory::Memory;
use crate::request::{Budget, Stop};

/// The lengths in bytes that a table may have.
pub(super) type Lengths = std::ops::RangeInclusive<usize>;

const MAGIC: &[u8; 8] = b"PARLOURT";
const VERSION: u32 = 1;
const HEADER: usize = 24;
/// Small enough to be summed while it is still in the processor's cache.
const CHUNK: usize = 256 << 10;

/// Why a file gave or took no table.
pub(super) enum Fault {
    Missing,
    /// What is wrong, to follow the file's name in a sentence.
    Unsound(String),
    Stopped(Stop),
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            io::ErrorKind::UnexpectedEof => Self::Unsound("is cut short".into()),
            _ => Self::Unsound(format!("can't be read ({error})")),
        }
    }
}

struct Opened {
    file: File,
    len: usize,
    checksum: u32,
}

fn open(path: &Path) -> Result<Opened, Fault> {
    let unsound = |problem: &str| Err(Fault::Unsound(problem.into()));
    // Opening a pipe would wait for ever.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return unsound("is not a file");
    }
    let mut file = File::open(path)?;
    let mut header = [0; HEADER];
    file.read_exact(&mut header)?;
    let word = |at: usize| u32::from_le_bytes(header[at..at + 4].try_into().expect("four bytes"));
    let len = u64::from(word(16)) | u64::from(word(20)) << 32;
    if &header[..8] != MAGIC {
        unsound("is not a Parlour table")
    } else if word(8) != VERSION {
        unsound(&format!("has format version {}, and this release reads {VERSION}", word(8)))
    } else if metadata.len().checked_sub(HEADER as u64) != Some(len) {
        unsound("has the wrong length")
    } else {
        Ok(Opened { file, len: len as usize, checksum: word(12) })
    }
}

fn hasher(name: &str) -> crc32fast::Hasher {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(name.as_bytes());
    hasher
}

fn compare(hasher: crc32fast::Hasher, checksum: u32) -> Result<(), Fault> {
    if hasher.finalize() == checksum {
        Ok(())
    } else {
        Err(Fault::Unsound("fails its checksum".into()))
    }
}

/// Copies the table into memory. A mapped file could change after its check, and gets no huge pages.
pub(super) fn read(
    path: &Path,
    name: &str,
    len: &Lengths,
    budget: &Budget,
) -> Result<Memory, Fault> {
    let mut opened = open(path)?;
    if !len.contains(&opened.len) {
        return Err(Fault::Unsound("holds another table".into()));
    }
    let mut memory = Memory::zeroed(opened.len, budget)?;
    let mut hasher = hasher(name);
    for chunk in memory.chunks_mut(CHUNK) {
        budget.check()?;
        opened.file.read_exact(chunk)?;
        hasher.update(chunk);
    }
    compare(hasher, opened.checksum)?;
    Ok(memory)
}

/// Checks the file without keeping its table.
pub(super) fn verify(path: &Path, name: &str) -> Result<(), Fault> {
    let mut opened = open(path)?;
    let mut hasher = hasher(name);
    let mut buffer = vec![0; CHUNK];
    for start in (0..opened.len).step_by(CHUNK) {
        let chunk = &mut buffer[..CHUNK.min(opened.len - start)];
        opened.file.read_exact(chunk)?;
        hasher.update(chunk);
    }
    compare(hasher, opened.checksum)
}

/// Writes `draft` and renames it to `path`, so that no reader sees half a table. It is not synced
/// to disk: what a power cut loses, the checksum finds.
pub(super) fn write(draft: &Path, path: &Path, name: &str, table: &[u8]) -> io::Result<()> {
    let mut hasher = hasher(name);
    hasher.update(table);
    let written = File::create(draft).and_then(|mut file| {
        file.write_all(MAGIC)?;
        file.write_all(&VERSION.to_le_bytes())?;
        file.write_all(&hasher.finalize().to_le_bytes())?;
        file.write_all(&(table.len() as u64).to_le_bytes())?;
        file.write_all(table)?;
        std::fs::rename(draft, path)
    });
    if written.is_err() {
        let _ = std::fs::remove_file(draft);
    }
    written
}
