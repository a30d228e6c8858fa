//! Text from files and standard input, decoded and bounded.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
pub use parlour_base::records::MAX_TEXT;
use parlour_base::records::decoded;

/// A file or standard input, as UTF-8 without a byte-order mark.
pub struct Input {
    /// What to call it in a message.
    pub name: String,
    /// Its length in bytes, if it is a plain file.
    pub length: Option<u64>,
    pub reader: Box<dyn Read + Send>,
}

impl Input {
    /// Opens `path`, where `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        Self::bytes(path).map(Self::into_text)
    }

    /// Opens `path` without decoding it.
    pub fn bytes(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            let name = "standard input".into();
            return Ok(Self { name, length: None, reader: Box::new(io::stdin()) });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("can't read {name}"))?;
        let length = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Ok(Self { name, length, reader: Box::new(file) })
    }

    pub fn into_text(self) -> Self {
        Self::new(self.name, self.length, self.reader)
    }

    /// The first few bytes, which are still there to be read.
    pub fn peek(&mut self) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        let read = self.reader.by_ref().take(16).read_to_end(&mut start);
        read.with_context(|| format!("can't read {}", self.name))?;
        let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader = Box::new(io::Cursor::new(start.clone()).chain(rest));
        Ok(start)
    }

    pub fn new(name: String, length: Option<u64>, bytes: impl Read + Send + 'static) -> Self {
        Self { name, length, reader: Box::new(decoded(bytes)) }
    }

    /// All of the text. Fails as soon as it passes `limit` bytes.
    pub fn read_all(self, limit: usize) -> Result<String> {
        let Self { name, reader, .. } = self;
        let mut bytes = Vec::new();
        let read = reader.take(limit as u64 + 1).read_to_end(&mut bytes);
        read.with_context(|| format!("can't read {name}"))?;
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]);
        if let Some(refusal) = parlour_base::foreign::refusal(&start) {
            bail!("can't read {name}: {refusal}");
        }
        ensure!(bytes.len() <= limit, "{name} is longer than the limit of {} MiB", limit >> 20);
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// The next line of standard input, for a prompt, or `None` at its end.
pub fn read_line() -> Result<Option<String>> {
    use io::BufRead;
    let mut line = Vec::new();
    let read = io::stdin().lock().take(MAX_TEXT as u64 + 1).read_until(b'\n', &mut line);
    if read.context("can't read standard input")? == 0 {
        return Ok(None);
    }
    Input::new("the line".into(), None, io::Cursor::new(line)).read_all(MAX_TEXT).map(Some)
}
