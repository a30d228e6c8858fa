//! Exact numbers, hands of them, the named choices, and what can be wrong with each.

mod choices;
mod error;
mod hand;
mod number;

pub use choices::{Algorithm, Difficulty, Rules};
pub use error::Error;
pub(crate) use error::{Refusal, excerpt};
pub use hand::Hand;
pub use number::Number;
pub(crate) use number::{MAX_DIGITS, joined};
