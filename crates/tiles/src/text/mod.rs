//! Boards, goals and moves as text.

#[cfg(feature = "records")]
pub mod batch;
#[cfg(all(test, feature = "records"))]
mod batch_tests;
pub(crate) mod notation;
pub(crate) mod read;
