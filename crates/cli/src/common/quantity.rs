//! Counts, sizes and times as both programs show them.

/// `3 moves`, but `1 move`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// `1,234,567`.
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// `1.50 MiB`.
pub fn bytes(count: u64) -> String {
    indicatif::HumanBytes(count).to_string()
}

/// A time in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        ..100.0 => format!("{seconds:.1} s"),
        ..6000.0 => format!("{:.0} min", seconds / 60.0),
        ..172_800.0 => format!("{:.1} h", seconds / 3600.0),
        ..1e8 => format!("{:.0} days", seconds / 86_400.0),
        _ => format!("{} years", rounded(seconds / 31_557_600.0)),
    }
}

/// A count to two figures or so: `840`, `2.3 billion`, `4.1e17`.
pub fn rounded(count: f64) -> String {
    match count {
        ..1e6 => grouped(count.round() as u64),
        ..1e9 => format!("{:.1} million", count / 1e6),
        ..1e12 => format!("{:.1} billion", count / 1e9),
        ..1e15 => format!("{:.1} trillion", count / 1e12),
        _ => format!("{count:.1e}"),
    }
}
