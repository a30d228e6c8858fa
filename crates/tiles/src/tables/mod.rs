//! Tables of distances: how they are built, read and kept.

pub(crate) mod additive;
pub(crate) mod alike;
pub(crate) mod automaton;
pub(crate) mod ladder;
pub(crate) mod loose;
pub(crate) mod store;
