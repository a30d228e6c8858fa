//! Pictures that are drawn here, and read as users' are.

mod drawing;
mod files;
mod numbers;
mod pieces;
