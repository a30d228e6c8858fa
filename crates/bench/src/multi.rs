//! Shortest solutions in multi-tile moves.

use anyhow::Result;

use crate::bench::Bench;
use crate::boards::Boards;
use crate::puzzle::{build_tables, prove, prove_from_nothing};

const MULTI: &str = "--metric multi";

pub fn run(bench: &Bench) -> Result<()> {
    let boards = bench.boards("korf100.txt", || Boards::random(4, 50))?;
    let few = boards.clone().first(bench.short_or_long(5, usize::MAX));
    let work = format!("{few}, multi-tile moves, empty cache, two threads");
    bench.measure(&work, |build| prove_from_nothing(build, &few.all, MULTI))?;
    let work = "Building the 4x4 multi-tile tables, two threads";
    bench.measure(work, |build| build_tables(build, MULTI))?;
    bench.measure(&format!("{boards}, multi-tile moves, tables ready, one thread"), |build| {
        Ok(prove(build, &boards.all, &format!("{MULTI} --threads 1"))?.sample(boards.all.len()))
    })?;
    Ok(())
}
