//! The calls to the operating system and its allocator.

#![allow(unsafe_code)]

#[cfg(unix)]
fn setting(name: libc::c_int) -> Option<u64> {
    // SAFETY: it takes no pointer, and answers -1 to a name that it doesn't know.
    u64::try_from(unsafe { libc::sysconf(name) }).ok().filter(|&value| value > 0)
}

/// The machine's memory in bytes.
pub(super) fn physical_memory() -> Option<u64> {
    cfg_select! {
        unix => { Some(setting(libc::_SC_PHYS_PAGES)? * setting(libc::_SC_PAGESIZE)?) }
        windows => {
            let mut system = sysinfo::System::new();
            system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
            Some(system.total_memory()).filter(|&bytes| bytes > 0)
        }
        _ => { None }
    }
}

/// The bytes that the process may still map, if it has a limit on them.
#[cfg(target_os = "linux")]
pub(super) fn free_address_space() -> Option<u64> {
    // With each limit, the field of `statm` that counts against it.
    let free = [(libc::RLIMIT_AS, 0), (libc::RLIMIT_DATA, 5)].map(|(resource, field)| {
        let mut limit = libc::rlimit64 { rlim_cur: libc::RLIM64_INFINITY, rlim_max: 0 };
        // SAFETY: `limit` is valid for the call to write.
        unsafe { libc::getrlimit64(resource, &mut limit) };
        (limit.rlim_cur != libc::RLIM64_INFINITY).then(|| {
            let statm = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
            let pages = statm.split(' ').nth(field).and_then(|pages| pages.parse::<u64>().ok());
            let used = pages.zip(setting(libc::_SC_PAGESIZE)).map(|(pages, size)| pages * size);
            limit.rlim_cur.saturating_sub(used.unwrap_or(0))
        })
    });
    free.into_iter().flatten().min()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn free_address_space() -> Option<u64> {
    None
}

/// Stops glibc from reserving 64 MiB of address space for each thread's allocations.
pub(super) fn spare_address_space() {
    return_freed_memory();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and only tunes later allocations.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Makes glibc give large blocks back when they are freed. By default it learns to keep up to
/// 64 MiB for each thread, which no other thread can use.
pub(crate) fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        static ONCE: std::sync::Once = std::sync::Once::new();
        // SAFETY: it takes no pointer, and only tunes later allocations.
        ONCE.call_once(|| unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 512 << 10);
        });
    }
}
