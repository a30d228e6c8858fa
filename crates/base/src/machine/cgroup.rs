//! The memory limit of a container, Slurm job or systemd unit, which Linux keeps in a cgroup.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

/// Version 2 kills at the first and throttles at the second. The third is version 1's.
const LIMIT_FILES: [&str; 3] = ["memory.max", "memory.high", "memory.limit_in_bytes"];

/// The least limit on this process's cgroup and its ancestors. `root` holds `proc` and `sys`.
pub(super) fn memory_limit(root: &Path) -> Option<u64> {
    let read = |file| std::fs::read(root.join(file)).ok();
    let (groups, mounts) = (read("proc/self/cgroup")?, read("proc/self/mountinfo")?);
    let (groups, mounts) = (String::from_utf8_lossy(&groups), String::from_utf8_lossy(&mounts));
    let folders = mounts.lines().filter_map(|mount| folders(mount, &groups)).flatten();
    let files = folders.flat_map(|folder| LIMIT_FILES.map(|file| root.join(&folder).join(file)));
    files.filter_map(|file| read_to_string(file).ok()?.trim().parse().ok()).min()
}

/// The folders of our cgroup and its ancestors, if this line of `mountinfo` shows their memory.
///
/// ```text
/// 36 27 0:36 /docker /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory
///            top     place                      kind          controllers
/// ```
fn folders(mount: &str, groups: &str) -> Option<Vec<PathBuf>> {
    let has_memory = |controllers: &str| controllers.split(',').any(|name| name == "memory");
    let (paths, system) = mount.split_once(" - ")?;
    let is_version_2 = match system.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup2", ..] => true,
        ["cgroup", _, controllers] if has_memory(controllers) => false,
        _ => return None,
    };
    let group = groups.lines().find_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        (if is_version_2 { controllers.is_empty() } else { has_memory(controllers) })
            .then_some(group)
    })?;
    let mut paths = paths.split(' ').skip(3).map(|path| path.replace(r"\040", " "));
    let (top, place) = (paths.next()?.replace(r"\134", r"\"), paths.next()?);
    let place = Path::new(place.trim_start_matches('/'));
    let below = Path::new(group).strip_prefix(top).ok()?;
    Some(below.ancestors().map(|group| place.join(group)).collect())
}
