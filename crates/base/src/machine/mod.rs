//! What the machine, and the limits set on this process, allow it to use.

mod cgroup;
mod system;

use std::path::Path;
use std::sync::OnceLock;

pub(crate) use system::return_freed_memory;

/// A browser tab should stay small.
const BROWSER_MEMORY: u64 = 200 << 20;
/// For a machine that won't say what it has.
const ASSUMED_MEMORY: u64 = 4 << 30;
/// The address space of a thread: its stack of 2 MiB, and its small buffers.
const THREAD_SPACE: u64 = 3 << 20;
/// A batch can't do with fewer: a reader, a worker, and one that listens for signals.
const FEWEST_THREADS: u64 = 3;

/// The cores that this process may run on.
pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// The memory of the machine, or of the container or job that this process is in.
fn granted_memory() -> u64 {
    static MEMORY: OnceLock<u64> = OnceLock::new();
    *MEMORY.get_or_init(|| memory(Path::new("/")))
}

/// A quarter of the memory of the machine, container or job, if the address space allows.
pub fn default_memory() -> u64 {
    if cfg!(target_family = "wasm") {
        BROWSER_MEMORY
    } else {
        (granted_memory() / 4).min(most_memory())
    }
}

/// The most that a search can hold before the system may end the process.
pub fn usable_memory() -> u64 {
    (granted_memory() / 4 * 3).min(most_memory())
}

/// `root` holds `proc` and `sys`, if the system has them.
fn memory(root: &Path) -> u64 {
    let machine = system::physical_memory().unwrap_or(ASSUMED_MEMORY);
    machine.min(cgroup::memory_limit(root).unwrap_or(u64::MAX))
}

/// The address space that `ulimit -v` or `-d` left at the first look. Half is for tables and
/// searches, a quarter for threads, and a quarter for padding and all that isn't counted.
fn address_space() -> u64 {
    static SPACE: OnceLock<u64> = OnceLock::new();
    *SPACE.get_or_init(|| {
        system::free_address_space().inspect(|_| system::spare_address_space()).unwrap_or(u64::MAX)
    })
}

/// The most bytes that any limit can allow.
pub(crate) fn most_memory() -> u64 {
    address_space() / 2
}

/// The most threads that may be running, beside the first.
pub(crate) fn most_threads() -> usize {
    (address_space() / 4 / THREAD_SPACE).max(FEWEST_THREADS).try_into().unwrap_or(usize::MAX)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// The memory on a system with only these files.
    fn memory_with(files: &[(&str, &str)]) -> u64 {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        memory(root.path())
    }

    const V2: (&str, &str) = (
        "proc/self/mountinfo",
        "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n\
         30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n",
    );

    #[test]
    fn the_machine_is_measured_without_proc() {
        let meminfo = std::fs::read_to_string("/proc/meminfo").unwrap();
        let kilobytes: u64 = meminfo.split_whitespace().nth(1).unwrap().parse().unwrap();
        // A container may show less than its machine has.
        assert!(memory_with(&[]) >= kilobytes * 1000);
        assert_eq!(Some(memory_with(&[])), system::physical_memory());
    }

    #[test]
    fn the_least_limit_of_a_cgroup_and_its_ancestors_counts() {
        let with = |job, step, high| {
            memory_with(&[
                V2,
                ("proc/self/cgroup", "0::/slurm/job:7/step\n"),
                ("sys/fs/cgroup/slurm/job:7/memory.max", job),
                ("sys/fs/cgroup/slurm/job:7/step/memory.max", step),
                ("sys/fs/cgroup/slurm/job:7/step/memory.high", high),
                ("sys/fs/cgroup/slurm/job:8/memory.max", "1\n"),
            ])
        };
        assert_eq!(with("5000\n", "max\n", "max\n"), 5000);
        assert_eq!(with("5000\n", "4000\n", "max\n"), 4000);
        assert_eq!(with("5000\n", "6000\n", "3000\n"), 3000);
        assert_eq!(with("max\n", "", "junk"), memory_with(&[]));
    }

    #[test]
    fn a_version_1_cgroup_counts_wherever_it_is_mounted() {
        let with = |mount: &str, file, limit| {
            let mounts = format!(
                "35 27 0:33 / /cg/cpu rw - cgroup cgroup rw,cpu\n\
                 36 27 0:36 {mount} rw - cgroup cgroup rw,blkio,memory\n"
            );
            memory_with(&[
                ("proc/self/mountinfo", &mounts),
                ("proc/self/cgroup", "5:cpu:/other\n4:blkio,memory:/docker/a b/job\n0::/\n"),
                ("cg/mem/other/memory.limit_in_bytes", "1\n"),
                (file, limit),
            ])
        };
        assert_eq!(with("/ /cg/mem", "cg/mem/docker/memory.limit_in_bytes", "7000\n"), 7000);
        let inside = r"/docker/a\040b /cg/mem";
        assert_eq!(with(inside, "cg/mem/job/memory.limit_in_bytes", "6000\n"), 6000);
        let unlimited = "9223372036854771712\n";
        assert_eq!(with(inside, "cg/mem/memory.limit_in_bytes", unlimited), memory_with(&[]));
    }

    #[test]
    fn a_container_sees_its_cgroup_as_the_root() {
        let limit = ("sys/fs/cgroup/memory.max", "8000\n");
        assert_eq!(memory_with(&[V2, ("proc/self/cgroup", "0::/\n"), limit]), 8000);
    }
}
