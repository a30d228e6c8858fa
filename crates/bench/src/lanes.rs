//! The code for processors with narrower vectors or none, run on this one.

use anyhow::Result;

use crate::bench::Bench;
use crate::boards::Boards;
use crate::puzzle::{build_tables, prove};
use crate::sample::Sample;

pub fn run(bench: &Bench) -> Result<()> {
    let single = bench.boards("felner1000.txt", || Boards::random(4, 1000))?;
    let multi = bench.boards("korf100.txt", || Boards::random(4, 100))?;
    for (boards, metric) in [(single, "single"), (multi, "multi")] {
        let flags = format!("--metric {metric}");
        bench.builds().try_for_each(|build| build_tables(build, &flags).map(drop))?;
        let work = format!("{boards}, {metric}-tile moves, tables ready, one thread");
        bench.measure(&work, |build| {
            let [eight, four, one] = [8, 4, 1].map(|lanes| {
                build.lanes.set(Some(lanes));
                let solved = prove(build, &boards.all, &format!("{flags} --threads 1"));
                build.lanes.set(None);
                solved.map(|solved| solved.search)
            });
            let (eight, four, one) = (eight?, four?, one?);
            let text = format!(
                "{eight:.2} s of search on eight lanes; {:.2} times that on four, {:.2} on one",
                four / eight,
                one / eight
            );
            Ok(Sample::new("eight lanes", eight, text))
        })?;
    }
    Ok(())
}
