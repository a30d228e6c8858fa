//! Output that waits for its turn to be printed.
//!
//! A big board's record takes megabytes, and every thread may finish one ahead of its turn. Such
//! records wait in temporary files, or no memory limit could hold.

use std::fs::File;
use std::io::{self, Seek, Write};

use parlour_base::pool::Answers;

/// The most of one record that stays in memory.
const LONG: usize = 1 << 18;

#[derive(Default)]
pub struct Spool {
    bytes: Vec<u8>,
    /// The starts of long records, each with its place in `bytes`.
    files: Vec<(usize, File)>,
    filed: usize,
}

impl Spool {
    pub fn is_long(&self) -> bool {
        !self.files.is_empty()
    }

    /// Gives everything to `out`, in order.
    pub fn copy_to(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut start = 0;
        for (place, file) in &mut self.files {
            out.write_all(&self.bytes[start..*place])?;
            file.rewind()?;
            io::copy(file, out)?;
            start = *place;
        }
        out.write_all(&self.bytes[start..])
    }

    #[cold]
    fn file_away(&mut self, more: &[u8]) -> io::Result<()> {
        let explain = |error: io::Error| {
            io::Error::other(format!("can't keep a long record in the temporary folder: {error}"))
        };
        if self.files.is_empty() {
            self.files.push((0, tempfile::tempfile().map_err(explain)?));
        }
        let (_, file) = &mut self.files[0];
        file.write_all(&self.bytes).and_then(|()| file.write_all(more)).map_err(explain)?;
        self.filed += self.bytes.len() + more.len();
        self.bytes.clear();
        Ok(())
    }
}

/// For one record. Several are joined by [`Answers::append`].
impl Write for Spool {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.write_all(more).map(|()| more.len())
    }

    #[inline]
    fn write_all(&mut self, more: &[u8]) -> io::Result<()> {
        if self.bytes.len() + more.len() > LONG {
            return self.file_away(more);
        }
        self.bytes.extend_from_slice(more);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Answers for Spool {
    fn append(&mut self, later: &mut Self) {
        let start = self.bytes.len();
        self.files.extend(later.files.drain(..).map(|(place, file)| (start + place, file)));
        self.filed += std::mem::take(&mut later.filed);
        self.bytes.append(&mut later.bytes);
    }

    fn bytes(&self) -> usize {
        self.bytes.len() + self.filed
    }

    fn clear(&mut self) {
        self.bytes.clear();
        self.files.clear();
        self.filed = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_of_any_length_come_back_in_order() {
        let (mut all, mut record, mut wanted) = (Spool::default(), Spool::default(), Vec::new());
        for (length, piece) in [(5, 1), (3 * LONG + 7, 999), (LONG, 64), (2 * LONG, 2 * LONG)] {
            let text: Vec<u8> = (0..length).map(|place| (place % 251) as u8).collect();
            text.chunks(piece).for_each(|piece| record.write_all(piece).unwrap());
            assert!(record.bytes.len() <= LONG);
            all.append(&mut record);
            wanted.extend(text);
        }
        let mut out = Vec::new();
        all.copy_to(&mut out).unwrap();
        assert!(out == wanted && all.bytes() == wanted.len());
    }
}
