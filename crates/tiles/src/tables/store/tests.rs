use std::path::Path;
use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;

const NAME: &str = "4x4-example";
const LEN: usize = 1000;

#[derive(Default)]
struct Log {
    warnings: Mutex<Vec<String>>,
    builds: AtomicUsize,
}

impl Watcher for Log {
    fn warning(&self, message: &str) {
        lock(&self.warnings).push(message.into());
    }
}

impl Log {
    /// Gets the table as a new process would, and checks its bytes.
    fn fetch(&self, folder: &Path, name: &str) {
        let build = |table: &mut [u8]| {
            self.builds.fetch_add(1, Relaxed);
            table.fill(name.len() as u8);
            Ok(())
        };
        let budget = Options::default().budget(self);
        let table = Store::new(Some(folder.into())).table(name, LEN, &budget, build).unwrap();
        assert_eq!(table[..], [name.len() as u8; LEN]);
    }

    fn counts(&self) -> (usize, usize) {
        (self.builds.load(Relaxed), lock(&self.warnings).len())
    }
}

#[test]
fn an_unsound_file_is_noticed_and_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("{NAME}.table"));
    Log::default().fetch(folder.path(), NAME);
    Log::default().fetch(folder.path(), "other");
    let sound = std::fs::read(&path).unwrap();
    let flip = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] ^= 2;
        bytes
    };
    for (bytes, problem) in [
        (Vec::new(), "cut short"),
        (sound[..500].to_vec(), "wrong length"),
        ([&sound[..], &[0]].concat(), "wrong length"),
        (flip(700), "checksum"),
        (flip(13), "checksum"),
        (flip(8), "format version 3"),
        (vec![b'x'; 2000], "not a Parlour table"),
        (std::fs::read(folder.path().join("other.table")).unwrap(), "checksum"),
    ] {
        std::fs::write(&path, &bytes).unwrap();
        let listed = Folder(folder.path().into()).list("4x4-", true).unwrap();
        assert!(listed[0].damage.as_ref().unwrap().contains(problem), "{listed:?}");
        assert_eq!(std::fs::read(&path).unwrap(), bytes, "verifying changes nothing");

        let log = Log::default();
        log.fetch(folder.path(), NAME);
        log.fetch(folder.path(), NAME);
        assert_eq!(log.counts(), (1, 1));
        assert!(lock(&log.warnings)[0].contains(problem));
    }
}

#[test]
fn stores_that_start_together_build_once() {
    let (folder, log, barrier) = (tempfile::tempdir().unwrap(), Log::default(), Barrier::new(4));
    parlour_base::threads::in_parallel(4, |_| {
        barrier.wait();
        log.fetch(folder.path(), NAME);
    });
    assert_eq!(log.counts(), (1, 0));
}

#[test]
fn a_folder_that_cannot_be_made_costs_a_warning() {
    let (file, log) = (tempfile::NamedTempFile::new().unwrap(), Log::default());
    log.fetch(&file.path().join("cache"), NAME);
    assert_eq!(log.counts(), (1, 1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_costs_a_warning_and_leaves_no_table() {
    let (folder, log) = (tempfile::tempdir().unwrap(), Log::default());
    let draft = folder.path().join(format!("{NAME}.table-draft"));
    std::os::unix::fs::symlink("/dev/full", &draft).unwrap();
    log.fetch(folder.path(), NAME);
    assert_eq!(log.counts(), (1, 1));
    assert!(!draft.exists() && !Store::new(Some(folder.path().into())).is_cached(NAME));
}

#[test]
fn what_a_kill_leaves_is_overwritten_and_clearing_spares_other_files() {
    let (folder, log) = (tempfile::tempdir().unwrap(), Log::default());
    for name in
        [&format!("{NAME}.table-draft"), &format!("{NAME}.table-lock"), "notes.txt", "dinner.table"]
    {
        std::fs::write(folder.path().join(name), "PARLOURT").unwrap();
    }
    log.fetch(folder.path(), NAME);
    log.fetch(folder.path(), NAME);
    assert_eq!(log.counts(), (1, 0));
    Folder(folder.path().into()).clear("").unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_stopped_build_is_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (store, budget) = (Store::new(Some(folder.path().into())), Options::default().budget(&()));
    assert!(store.table(NAME, LEN, &budget, |_| Err(Stop::Time)).is_err());
    assert!(!store.is_cached(NAME));
    assert!(store.table(NAME, LEN, &budget, |_| Ok(())).is_ok());
}

#[test]
fn the_idle_table_that_was_used_least_recently_goes_first() {
    const MB: usize = 1 << 20;
    let store = Store::new(None);
    let options = Options { memory_limit: Some(7 * MB as u64 / 2), ..Options::default() };
    let budget = store.budget(&options, &());
    let fetch = |name| store.table(name, MB, &budget, |_| Ok(()));
    let kept = || {
        let mut names: Vec<_> =
            store.shelf.all::<Memory>("").into_iter().map(|kept| kept.0).collect();
        names.sort();
        names.concat()
    };
    let _in_use = fetch("a").unwrap();
    for name in ["b", "c", "b", "d"] {
        fetch(name).unwrap();
    }
    assert_eq!(kept(), "abd");

    drop(store.shared("pair", &budget, || Ok([fetch("b")?, fetch("d")?])).unwrap());
    let _also_in_use = [fetch("e").unwrap(), fetch("f").unwrap()];
    assert_eq!((kept(), fetch("g").err()), ("aef".into(), Some(Stop::Memory)));
}

#[test]
fn a_slow_builder_is_waited_for() {
    let (folder, log) = (tempfile::tempdir().unwrap(), Log::default());
    let budget = Options::default().budget(&());
    std::thread::scope(|scope| {
        let build = |table: &mut [u8]| {
            scope.spawn(|| log.fetch(folder.path(), NAME));
            std::thread::sleep(claim::PATIENCE.mul_f64(1.2));
            table.fill(NAME.len() as u8);
            Ok(())
        };
        Store::new(Some(folder.path().into())).table(NAME, LEN, &budget, build).unwrap();
    });
    assert_eq!(log.counts(), (0, 0));
}

#[test]
fn a_table_that_is_only_in_memory_is_saved_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, size) = (folder.path().join("cache"), "4x4".parse().unwrap());
    std::fs::write(&cache, "").unwrap();
    let (store, budget) = (Store::new(Some(cache.clone())), Options::default().budget(&()));
    store.table(NAME, LEN, &budget, |_| Ok(())).unwrap();
    assert!(matches!(store.save(size, &budget), Err(Error::File(_))));
    std::fs::remove_file(&cache).unwrap();
    assert_eq!(store.save(size, &budget), Ok(Ok(())));
    assert!(store.is_cached(NAME));
}
