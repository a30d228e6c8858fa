//! The puzzle itself: boards, moves and goals.

pub(crate) mod board;
pub(crate) mod error;
pub(crate) mod fitted_goal;
pub(crate) mod goal;
pub(crate) mod labels;
pub(crate) mod loose_goal;
pub(crate) mod metric;
pub(crate) mod moves;
pub(crate) mod partial;
pub(crate) mod trace;
