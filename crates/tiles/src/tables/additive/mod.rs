//! Additive pattern tables that know the blank's region, at one bit an entry (Clausecker and
//! Reinefeld 2019).
//!
//! A *pattern* is a set of tiles, and its table gives the fewest moves of those tiles that bring
//! them home. A *partition* puts every tile in one pattern, so its distances add up to a lower
//! bound. A *view* is a partition seen through a symmetry of the frame, and a *collection* takes
//! the largest bound of its views.

mod build;
mod capacity;
mod collection;
mod grid;
mod index;
mod lookup;
mod orders;
mod partitions;
mod plan;
mod position;
#[cfg(test)]
mod tests;

pub(crate) use capacity::{MAX_VIEWS, fits};
pub(crate) use collection::Collection;
pub(crate) use lookup::{Found, Landed, Lens, Slid};
pub(crate) use plan::{Plan, Tables};
pub(crate) use position::{MAX_SLACK, Position, Ticket};
