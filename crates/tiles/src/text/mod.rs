//! Boards, goals and moves as text.

pub(crate) mod notation;
pub(crate) mod read;
