//! What a caller asks for, and how it follows the work.

pub(crate) mod choices;
pub(crate) mod options;
pub(crate) mod watcher;
pub mod wording;

pub(crate) use parlour_base::budget::Stop;

/// The limits of one piece of work, with its watcher.
pub(crate) type Budget<'a> = parlour_base::budget::Budget<'a, dyn watcher::Watcher + 'a>;
