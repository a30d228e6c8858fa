//! Tables for multi-tile moves, which solve the puzzle with groups of tiles made alike.
//!
//! Boards that differ only by pushes along the blank's row make a *class*, and so do those that
//! differ along its column. Each board is where one class of each kind cross. A shortest solution
//! changes axis at every push, so it is a walk from class to crossing class that ends in one of the
//! goal's two. Seen that way, a step changes the distance to a class by exactly 1, as a single-tile
//! move does for boards, and a table needs to say only which steps lead downhill.

mod builder;
mod collection;
mod grid;
mod guide;
mod labellings;
mod pattern;
mod ranks;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use collection::{Plan, fits};
pub(crate) use grid::{Axis, Grid, bytes};
pub(crate) use guide::{Guide, MAX_VIEWS, View};
