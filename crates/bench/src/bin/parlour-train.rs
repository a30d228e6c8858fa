//! Makes the weights of the beam's rating. Run it through `scripts/train`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use parlour_tiles::Metric;
use parlour_tiles::fitting::train;

/// Each metric's file, and the rounds that the library's weights had.
const FILES: [(Metric, &str, usize); 2] =
    [(Metric::Single, "single.weights", 2000), (Metric::Multi, "multi.weights", 800)];
const ROUNDS_A_REPORT: usize = 80;

/// Trains the beam's rating on random boards. With no options it remakes the library's weights,
/// byte for byte.
#[derive(Parser)]
#[command(name = "scripts/train")]
struct Arguments {
    /// Where to write single.weights and multi.weights [default: over the library's].
    #[arg(long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Train for one metric only: single or multi.
    #[arg(long)]
    metric: Option<Metric>,
    /// Chooses the boards.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The rounds of seven boards [default: 2000 for single, 800 for multi].
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroUsize>,
    /// It doesn't affect the weights [default: one for each core].
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

fn main() -> Result<()> {
    let Arguments { output, metric: only, seed, rounds, threads } = Arguments::parse();
    let library = concat!(env!("CARGO_MANIFEST_DIR"), "/../tiles/src/search/anytime/rating");
    let folder = output.unwrap_or_else(|| library.into());
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let threads = threads.map_or_else(std::thread::available_parallelism, Ok)?.get();
    for (metric, name, usual) in FILES {
        if only.is_some_and(|only| only != metric) {
            continue;
        }
        let (rounds, mut total) = (rounds.map_or(usual, NonZeroUsize::get), 0);
        let weights = train(metric, seed, rounds, threads, |round, moves| {
            total += moves;
            if (round + 1) % ROUNDS_A_REPORT == 0 {
                let mean = std::mem::take(&mut total) / ROUNDS_A_REPORT;
                eprintln!("{metric}: round {} of {rounds}, {mean} moves a round", round + 1);
            }
        });
        let path = folder.join(name);
        std::fs::write(&path, weights)
            .with_context(|| format!("can't write {}", path.display()))?;
    }
    Ok(())
}
