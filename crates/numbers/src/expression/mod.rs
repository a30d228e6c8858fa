//! Expressions: the operators, the arithmetic that they run on, trees of them, and their text.

mod bounded;
mod numeral;
mod operator;
mod ops;
mod phrasing;
mod preimages;
mod tree;
mod value;
mod writing;

pub(crate) use bounded::Bounded;
pub(crate) use numeral::Numeral;
pub(crate) use operator::{Operator, Precedence, Side, Unary};
pub use ops::Ops;
pub(crate) use phrasing::Slot;
pub(crate) use preimages::Preimages;
pub(crate) use tree::{Node, Operation, Origin, Tree};
pub(crate) use value::{Unreduced, Value, weight};
pub(crate) use writing::{Written, tidy};
