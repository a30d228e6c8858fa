//! What this process may use when the user sets no limit.

use std::sync::OnceLock;

/// The cores that this process may run on.
pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// A browser tab should stay small.
#[cfg(target_family = "wasm")]
pub fn default_memory() -> u64 {
    200 << 20
}

/// A quarter of the memory.
#[cfg(not(target_family = "wasm"))]
pub fn default_memory() -> u64 {
    static MEMORY: OnceLock<u64> = OnceLock::new();
    *MEMORY.get_or_init(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        let machine = system.total_memory();
        let container = system.cgroup_limits().map_or(machine, |limits| limits.total_memory);
        if machine == 0 { 1 << 30 } else { machine.min(container) / 4 }
    })
}
