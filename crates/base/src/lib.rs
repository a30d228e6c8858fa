//! What Parlour's libraries and front ends share.
//!
//! This crate is internal, and any release may change it. Use `parlour-tiles` or
//! `parlour-numbers`.

pub mod budget;
pub mod choice;
pub mod file;
pub mod ledger;
pub mod limits;
pub mod machine;
pub mod pool;
pub mod threads;
