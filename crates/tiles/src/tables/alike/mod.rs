//! Tables for multi-tile moves, which solve the puzzle with groups of tiles made alike.

pub(crate) mod builder;
pub(crate) mod grid;
pub(crate) mod guide;
pub(crate) mod patterns;
pub(crate) mod ranks;
pub(crate) mod table;
