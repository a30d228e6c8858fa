//! What a caller asks for: the options, the game that they make of a hand, and who watches.

mod game;
mod options;
mod watcher;

pub(crate) use game::{Domain, Game};
pub use options::Options;
pub(crate) use watcher::Quiet;
pub use watcher::{Limit, Progress, Watcher};
