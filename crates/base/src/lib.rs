//! What Parlour's libraries and front ends share.
//!
//! This crate is internal, and any release may change it. Use `parlour-tiles` or
//! `parlour-numbers`.

pub mod budget;
pub mod choice;
pub mod file;
pub mod foreign;
pub mod ledger;
pub mod letters;
pub mod limits;
pub mod machine;
pub mod pool;
#[cfg(feature = "records")]
pub mod records;
pub mod sorting;
pub mod threads;
