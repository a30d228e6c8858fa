//! Expressions: the operators, the arithmetic that they run on, trees of them, and their text.

mod operator;
mod ops;
mod tree;
mod value;
mod writing;

pub(crate) use operator::{Operator, Precedence, Side, Unary};
pub use ops::Ops;
pub(crate) use tree::{Node, Operation, Origin, Tree};
pub(crate) use value::{Unreduced, Value, weight};
pub(crate) use writing::{Written, tidy};
