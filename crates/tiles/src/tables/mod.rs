//! Tables of distances: how they are built, read and kept.

pub(crate) mod additive;
pub(crate) mod store;
