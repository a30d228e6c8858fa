//! Exact numbers, hands of them, the named choices, and what can be wrong with each.

mod choices;
mod error;
mod extras;
mod hand;
mod number;
mod powers;
mod targets;

pub use choices::{Algorithm, Difficulty, Rules};
pub use error::Error;
pub(crate) use error::{Refusal, excerpt};
pub(crate) use extras::Extra;
pub use extras::Extras;
pub use hand::Hand;
pub(crate) use hand::{has_bare_comma, run_together};
pub use number::Number;
pub(crate) use number::{MAX_DIGITS, joined};
pub(crate) use powers::MAX_POWER_OF_TEN;
pub use targets::Targets;
