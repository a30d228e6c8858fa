//! The collections that a goal may have, and what each costs.

use std::sync::Arc;

use parlour_base::sorting;

use super::build::{build, scratch_bytes};
use super::capacity::{MAX_VIEWS, fits};
use super::collection::Collection;
use super::grid::Grid;
use super::index::{Index, choose};
use super::lookup::View;
use super::orders::FACTORIAL;
use super::partitions::{Partition, collections, rivals};
use crate::Size;
use crate::model::fitted_goal::FittedGoal;
use crate::request::{Budget, Stop};
use crate::tables::automaton::Automaton;
use crate::tables::ladder::{self, Price};
use crate::tables::store::{Store, name_prefix};

/// Rough speeds of one thread, in bytes of table a second.
const LOAD_RATE: f64 = 1.5e9;
const BUILD_RATE: f64 = 40e6;

/// A collection that is not in memory yet.
#[derive(Clone)]
pub(crate) struct Plan {
    /// The board's, which may be the grid's turned.
    size: Size,
    grid: Grid,
    /// The goal's blank on the grid.
    blank: usize,
    /// The ways to lay the board on the grid that put the goal's blank there.
    placements: Vec<Vec<usize>>,
    partitions: Vec<Partition>,
}

/// A collection, with an automaton to match.
pub(crate) struct Tables {
    pub collection: Arc<Collection>,
    pub automaton: Automaton,
}

impl ladder::Plan for Plan {
    type Tables = Tables;
    const KIND: &str = "additive";
    const MODEST_PRICE: f64 = 0.3;
    const SEARCH_BYTES: u64 = 15 << 17;

    /// A single row or a big board has none.
    fn for_goal(goal: &FittedGoal) -> Vec<Self> {
        let (size, blank) = (goal.size(), goal.blank());
        if !fits(size) {
            return Vec::new();
        }
        let grid = Grid::new(size);
        let mut placements = grid.placements(size);
        let first =
            placements.iter().map(|cells| cells[blank]).min().expect("a board fits its grid");
        placements.retain(|cells| cells[blank] == first);
        let plan = |partitions| Self {
            size,
            grid,
            blank: first,
            placements: placements.clone(),
            partitions,
        };
        collections(grid, first).into_iter().map(plan).collect()
    }

    fn price(&self, store: &Store) -> Price {
        let index = Index::bytes_for(self.grid, &self.counts()) as u64;
        let mut price = Price { kept: self.bytes() + index, ..Price::default() };
        for home in self.patterns() {
            let (bytes, tiles) = (self.table_bytes(home) as f64, home.count_ones() as usize);
            // Each group has a cost of its own, which short rows don't hide.
            let groups = bytes * 8.0 / FACTORIAL[tiles] as f64;
            price.load += bytes / LOAD_RATE + groups * 2e-8;
            if !store.is_cached(&self.table_name(home, store)) {
                price.build += bytes / BUILD_RATE + groups * 5e-7;
                price.scratch = price.scratch.max(scratch_bytes(tiles, groups as usize));
            }
        }
        price
    }

    fn saving(&self) -> f64 {
        1.0
    }

    fn load(&self, store: &Store, budget: &Budget) -> Result<Tables, Stop> {
        // The automaton comes first, so that its builder has the tables' memory to work in.
        let automaton = Automaton::new(self.size, self.automaton_reach(), store, budget)?;
        Ok(Tables { collection: Arc::new(self.collection(store, budget)?), automaton })
    }
}

impl Plan {
    /// Other collections for `goal`, no stronger than the top rung on the whole.
    pub fn rivals(goal: &FittedGoal) -> Vec<Self> {
        let Some(top) = <Self as ladder::Plan>::for_goal(goal).pop() else { return Vec::new() };
        let with = |partition| Self { partitions: vec![partition], ..top.clone() };
        rivals(top.grid, top.blank).into_iter().map(with).collect()
    }

    /// Keeps only the first ways to lay the board, for a test that wants that many views.
    #[cfg(test)]
    pub fn with_views(mut self, views: usize) -> Self {
        self.placements.truncate(views);
        self
    }

    fn patterns(&self) -> Vec<u32> {
        let mut patterns = self.partitions.concat();
        sorting::sort(&mut patterns);
        patterns.dedup();
        patterns
    }

    /// A table knows only the region in which the blank ends. Named for that region's first cell,
    /// it serves many goals. A cache may also hold it under the blank's own cell.
    fn table_name(&self, home: u32, store: &Store) -> String {
        let (prefix, tiles) = (name_prefix(self.grid.size), home.count_ones());
        let name = |blank| format!("{prefix}single-{tiles}tiles-{home:07x}-blank{blank}");
        let first = self.grid.region(home, self.blank).trailing_zeros() as usize;
        let own = name(self.blank);
        if first == self.blank || store.is_cached(&own) { own } else { name(first) }
    }

    /// Roughly the bytes of a pattern's table, since counting its groups takes too long.
    fn table_bytes(&self, home: u32) -> u64 {
        let (cells, tiles) = (self.grid.size.cells(), home.count_ones() as usize);
        let crowding = (tiles * tiles) as f64 / (cells * self.grid.size.width()) as f64;
        let regions = 1.0 + 1.8 * crowding.min(1.5);
        (choose(cells, tiles) as f64 * regions * FACTORIAL[tiles] as f64 / 8.0) as u64
    }

    /// Roughly the bytes that its tables take.
    fn bytes(&self) -> u64 {
        self.patterns().into_iter().map(|home| self.table_bytes(home)).sum()
    }

    /// The tiles in each pattern.
    fn counts(&self) -> Vec<usize> {
        self.patterns().iter().map(|home| home.count_ones() as usize).collect()
    }

    /// Larger automata prune more, so each rung's costs a share of what its tables do. The short
    /// searches of a small frame gain nothing from the largest.
    fn automaton_reach(&self) -> u32 {
        let share = self.bytes().max(1).ilog2().saturating_sub(7);
        share.clamp(13, 21).min(self.size.cells() as u32 + 2)
    }

    /// Loads the tables, and builds those that the cache lacks.
    pub fn collection(&self, store: &Store, budget: &Budget) -> Result<Collection, Stop> {
        let mut counts = self.counts();
        sorting::sort(&mut counts);
        counts.dedup();
        // Two collections that are read together then keep one index in the processor's cache.
        let key = format!("index {} {counts:?}", self.grid.size);
        let index = store.shared(&key, budget, || Index::new(self.grid, &counts, budget))?;
        let (mut views, mut tables) = (Vec::new(), Vec::new());
        for partition in &self.partitions {
            let mut loaded = Vec::new();
            for &home in partition {
                let (name, len) = (self.table_name(home, store), index.layout(home).table_bytes());
                let fill = |table: &mut _| build(&index, (home, self.blank), table, &name, budget);
                loaded.push((home, store.table(&name, len, budget, fill)?));
            }
            for placement in self.placements.iter().take(MAX_VIEWS / self.partitions.len()) {
                views.push(view(&index, partition, placement));
                tables.push(loaded.clone());
            }
        }
        Ok(Collection { index, blank: self.blank, views, tables })
    }
}

fn view(index: &Index, partition: &Partition, placement: &[usize]) -> View {
    let layout = |pattern: usize| index.layout(partition[pattern % partition.len()]);
    let each =
        |field: &dyn Fn(usize) -> usize| std::array::from_fn(|pattern| field(pattern) as u32);
    View {
        cells: std::array::from_fn(|cell| placement.get(cell).map_or(0, |&cell| cell as u8)),
        all: index.grid.all,
        tiles: each(&|pattern| layout(pattern).tiles),
        blocks: each(&|pattern| layout(pattern).blocks),
        first_colour: each(&|pattern| layout(pattern).groups[0]),
        high: each(&|pattern| layout(pattern).high),
        moved: each(&|pattern| layout(pattern).moved),
    }
}
