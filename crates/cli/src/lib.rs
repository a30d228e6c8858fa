//! The programs `puzzle` and `make24`.
//!
//! This library serves only those two, and is not stable: any release may change it. To solve
//! puzzles from Rust, use `parlour-tiles` or `parlour-numbers`.

mod common;
mod make24;
mod puzzle;

#[doc(hidden)]
pub use {make24::main as make24, puzzle::main as puzzle};
