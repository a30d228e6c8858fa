//! Boards, goals and moves as text.

#[cfg(feature = "records")]
pub mod batch;
pub(crate) mod notation;
pub(crate) mod read;
