//! Arithmetic puzzles.
