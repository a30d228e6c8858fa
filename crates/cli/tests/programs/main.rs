//! Both programs, run as users run them.

mod make24;
#[cfg(target_os = "linux")]
mod peak;
mod puzzle;
#[cfg(unix)]
mod shell;
