//! The `puzzle` program.

fn main() {}
