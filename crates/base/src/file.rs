//! Replacing a user's file, so that a failure keeps the old one.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// Makes `contents` the file at `path`, by writing a draft beside it and renaming that. So a full
/// disk or a kill leaves the old file or the new one.
///
/// Symbolic links are followed, permissions are kept, and a read-only file is refused. Other hard
/// links keep the old contents. A device, a pipe or a name such as `/dev/stdout` is just written to.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return fs::write(path, contents),
        Ok(old) => Some(old),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let Some((folder, target)) = follow_links(path)? else { return fs::write(path, contents) };
    let open = || File::options().write(true).open(&target);
    if old.is_some() {
        // Renaming asks only the folder's permission.
        open()?;
    }
    match rename_draft(&folder, &target, old.as_ref(), contents) {
        Err(error) if old.is_some() && is_pinned(&error) => overwrite(open()?, contents),
        result => result,
    }
}

/// The folder and path that the links lead to, whether or not a file is there. `None` if they lead
/// through an open descriptor, whose holder would never see a file that took its name.
fn follow_links(path: &Path) -> io::Result<Option<(PathBuf, PathBuf)>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let folder = path.parent().unwrap_or(&path).to_owned();
        let is_descriptors =
            |real: PathBuf| real.starts_with("/proc") || real.starts_with("/dev/fd");
        if folder.canonicalize().is_ok_and(is_descriptors) {
            return Ok(None);
        }
        if !path.is_symlink() {
            return Ok(Some((folder, path)));
        }
        path = folder.join(path.read_link()?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn rename_draft(
    folder: &Path,
    target: &Path,
    old: Option<&Metadata>,
    contents: &[u8],
) -> io::Result<()> {
    let mut draft = tempfile::Builder::new()
        .prefix(".parlour-draft-")
        .make_in(folder, |path| File::create_new(path))?;
    let file = draft.as_file_mut();
    if let Some(old) = old {
        inherit_access(file, old);
    }
    file.write_all(contents)?;
    file.sync_all()?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}

/// As far as it can: only root gives files away, and some file systems have no permissions.
fn inherit_access(draft: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(draft, None, Some(old.gid()));
        let _ = fchown(draft, Some(old.uid()), None);
    }
    let _ = draft.set_permissions(old.permissions());
}

/// Whether a file that may be written can't be renamed over: its folder is someone else's, or it is
/// mounted on its own, as in a container.
fn is_pinned(error: &io::Error) -> bool {
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

/// Writes the part past the old end first, so that a lack of room shows before anything is lost.
fn overwrite(mut file: File, contents: &[u8]) -> io::Result<()> {
    let old_length = file.seek(SeekFrom::End(0))?;
    let (start, growth) = contents.split_at(old_length.min(contents.len() as u64) as usize);
    if let Err(error) = file.write_all(growth).and_then(|()| file.sync_all()) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(contents.len() as u64)?;
    file.sync_all()
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn mode(path: &Path) -> u32 {
        path.metadata().unwrap().permissions().mode() & 0o777
    }

    fn set_mode(path: &Path, mode: u32) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let (path, plain) = (folder.path().join("n".repeat(255)), folder.path().join("plain"));
        replace(&path, b"the first").unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(mode(&path), mode(&plain));
        set_mode(&path, 0o640);
        replace(&path, b"next").unwrap();
        assert_eq!((fs::read(&path).unwrap(), mode(&path)), (b"next".into(), 0o640));
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn links_stay_links_even_if_they_lead_to_no_file_yet() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("inner")).unwrap();
        symlink("inner/second", path("first")).unwrap();
        symlink("../real", path("inner/second")).unwrap();
        for contents in ["made", "replaced"] {
            replace(&path("first"), contents.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(path("real")).unwrap(), contents);
            assert!(path("first").is_symlink() && path("inner/second").is_symlink());
        }
        symlink("circle", path("circle")).unwrap();
        for bad in ["circle", "inner", "absent/file", "absent/"] {
            assert!(replace(&path(bad), b"").is_err(), "{bad}");
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 4);
    }

    #[test]
    fn the_file_s_permission_decides_and_not_the_folder_s() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        set_mode(&path, 0o444);
        // Root may write anything.
        let may_write = File::options().write(true).open(&path).is_ok();
        assert_eq!(replace(&path, b"new").is_ok(), may_write);
        assert_eq!(fs::read(&path).unwrap(), if may_write { b"new" } else { b"old" });

        set_mode(&path, 0o644);
        set_mode(folder.path(), 0o555);
        let replaced = replace(&path, b"newer");
        set_mode(folder.path(), 0o755);
        replaced.unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"newer");
    }

    #[test]
    fn overwriting_grows_and_shrinks_a_file() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for contents in ["four", "much longer", "two", ""] {
            overwrite(file.reopen().unwrap(), contents.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&file).unwrap(), contents);
        }
    }

    #[test]
    fn whoever_holds_a_descriptor_gets_what_is_written_to_its_name() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let (mut reader, writer) = io::pipe().unwrap();
        for descriptor in [file.as_raw_fd(), writer.as_raw_fd()] {
            replace(Path::new(&format!("/dev/fd/{descriptor}")), b"text").unwrap();
        }
        drop(writer);
        file.rewind().unwrap();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        reader.read_to_string(&mut text).unwrap();
        assert_eq!(text, "texttext");
    }
}
