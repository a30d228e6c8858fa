//! Collections of tables: what one costs, and the estimates that it gives.

use std::sync::Arc;

use super::build::{build, scratch_bytes};
use super::grid::{Grid, members, place_of};
use super::index::{Arrangement, Index, choose};
use super::orders::{self, FACTORIAL};
use super::partitions::{Partition, collections};
use super::position::View;
use super::{Lens, MAX_CELLS, MAX_PATTERNS, Position};
use crate::lanes::prefetch;
use crate::request::{Budget, Stop};
use crate::tables::store::{Memory, Store, name_prefix};
use crate::{Board, Size};

/// The most views in a collection.
pub(crate) const MAX_VIEWS: usize = 4;

/// Rough speeds of one thread, in bytes of table a second. They only decide when to step up.
const LOAD_RATE: f64 = 1.5e9;
const BUILD_RATE: f64 = 40e6;

/// A collection that is not in memory yet.
#[derive(Clone)]
pub(crate) struct Plan {
    grid: Grid,
    /// The goal's blank on the grid.
    blank: usize,
    /// The ways to lay the board on the grid that put the goal's blank there.
    placements: Vec<Vec<usize>>,
    partitions: Vec<Partition>,
}

impl Plan {
    /// The collections for goals of `size` with the blank at `blank`, weakest first. Any such goal
    /// is a relabelling of any other. A single row or a big board has none.
    pub fn all(size: Size, blank: usize) -> Vec<Self> {
        if !super::fits(size) {
            return Vec::new();
        }
        let grid = Grid::new(size);
        let mut placements = grid.placements(size);
        let first =
            placements.iter().map(|cells| cells[blank]).min().expect("a board fits its grid");
        placements.retain(|cells| cells[blank] == first);
        let plan =
            |partitions| Self { grid, blank: first, placements: placements.clone(), partitions };
        collections(grid, first).into_iter().map(plan).collect()
    }

    fn patterns(&self) -> Vec<u32> {
        let mut patterns = self.partitions.concat();
        patterns.sort_unstable();
        patterns.dedup();
        patterns
    }

    fn table_name(&self, home: u32) -> String {
        let (prefix, tiles) = (name_prefix(self.grid.size), home.count_ones());
        format!("{prefix}single-{tiles}tiles-{home:07x}-blank{}", self.blank)
    }

    /// Roughly the bytes of a pattern's table, since counting its groups takes too long.
    fn table_bytes(&self, home: u32) -> u64 {
        let (cells, tiles) = (self.grid.size.cells(), home.count_ones() as usize);
        let crowding = (tiles * tiles) as f64 / (cells * self.grid.size.width()) as f64;
        let regions = 1.0 + 1.8 * crowding.min(1.5);
        (choose(cells, tiles) as f64 * regions * FACTORIAL[tiles] as f64 / 8.0) as u64
    }

    /// Roughly the bytes that the collection keeps in memory.
    pub fn bytes(&self) -> u64 {
        self.patterns().into_iter().map(|home| self.table_bytes(home)).sum()
    }

    /// Roughly the further bytes that it needs while it is built.
    pub fn scratch_bytes(&self, store: &Store) -> u64 {
        let missing =
            self.patterns().into_iter().filter(|&home| !store.is_cached(&self.table_name(home)));
        missing.map(|home| scratch_bytes(self.table_bytes(home))).max().unwrap_or(0)
    }

    /// Roughly the seconds of one thread that it takes to load what is cached, and to build the rest.
    pub fn price(&self, store: &Store) -> (f64, f64) {
        let (mut load, mut build) = (0.0, 0.0);
        for home in self.patterns() {
            let bytes = self.table_bytes(home) as f64;
            // Each group has a cost of its own, which short rows don't hide.
            let per_group = bytes * 8.0 / FACTORIAL[home.count_ones() as usize] as f64;
            load += bytes / LOAD_RATE + per_group * 2e-8;
            if !store.is_cached(&self.table_name(home)) {
                build += bytes / BUILD_RATE + per_group * 5e-7;
            }
        }
        (load, build)
    }

    /// Roughly the share of a search's time that stepping up to this collection saves. Tables of
    /// gigabytes lose most of their gain in nodes to slower look-ups.
    pub fn saving(&self) -> f64 {
        if self.bytes() > 1 << 30 { 0.125 } else { 1.0 }
    }

    /// Loads the tables, and builds those that the cache lacks.
    pub fn load(&self, store: &Store, budget: &Budget) -> Result<Collection, Stop> {
        let counts: Vec<_> =
            self.patterns().iter().map(|home| home.count_ones() as usize).collect();
        let index = Index::new(self.grid, &counts, budget)?;
        let (mut views, mut tables) = (Vec::new(), Vec::new());
        for partition in &self.partitions {
            let mut loaded = Vec::new();
            for &home in partition {
                let (name, len) = (self.table_name(home), index.layout(home).table_bytes());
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

/// A collection in memory.
pub(crate) struct Collection {
    index: Index,
    blank: usize,
    views: Vec<View>,
    /// For each view, the home and table of each pattern.
    tables: Vec<Vec<(u32, Arc<Memory>)>>,
}

impl Collection {
    pub fn views(&self) -> usize {
        self.views.len()
    }

    /// The bytes that it keeps in memory.
    pub fn bytes(&self) -> u64 {
        let mut tables: Vec<_> =
            self.tables.iter().flatten().map(|(home, table)| (home, table.len())).collect();
        tables.sort_unstable();
        tables.dedup();
        (self.index.bytes() + tables.iter().map(|(_, len)| len).sum::<usize>()) as u64
    }

    /// The table of each of a view's patterns.
    #[inline(always)]
    pub fn tables(&self, view: usize) -> [&[u8]; MAX_PATTERNS] {
        let tables = &self.tables[view];
        std::array::from_fn(|pattern| tables.get(pattern).map_or(&[][..], |(_, table)| table))
    }

    /// How a view sees `board`, and its estimate of the moves to `goal`.
    pub fn place(&self, view: usize, board: &Board, goal: &Board) -> (Position<u32>, u32) {
        let on_grid = |cell: usize| usize::from(self.views[view].cells[cell]);
        let mut home_of = [0; MAX_CELLS];
        for (cell, home) in board.homes(goal).into_iter().enumerate() {
            home_of[on_grid(cell)] = on_grid(home);
        }
        let (mut position, mut estimate) = (Position::default(), 0);
        for (pattern, (home, table)) in self.tables[view].iter().enumerate() {
            let cells = members(self.index.grid.all).filter(|&cell| home >> home_of[cell] & 1 == 1);
            let occupied = cells.map(|cell| 1 << cell).sum();
            let labels: Vec<_> =
                members(occupied).map(|cell| place_of(home_of[cell], *home)).collect();
            let at = Arrangement {
                occupied,
                blank: on_grid(board.blank()),
                order: orders::encode(&labels),
            };
            position.add_pattern(
                pattern as u32,
                occupied,
                at.order as u32,
                self.index.bit(self.index.layout(*home), table, at),
            );
            estimate += distance(&self.index, table, (*home, self.blank), at);
        }
        (position, estimate)
    }

    #[inline(always)]
    pub fn lens(&self, view: usize) -> Lens<'_> {
        Lens::new(&self.views[view], &self.index)
    }

    /// A whole move of one board. Returns whether the view's estimate rose; otherwise it fell.
    #[inline]
    pub fn step(&self, view: usize, position: &mut Position<u32>, from: usize, to: usize) -> bool {
        let lens = self.lens(view);
        let mut probe = position.slide(lens, (from | to << 8) as u32);
        probe.rank(lens);
        probe.read(lens);
        let (byte, ticket) = position.locate(lens, &probe);
        let (_, table) = &self.tables[view][probe.pattern as usize];
        position.settle(ticket, table[byte as usize].into()) == 1
    }
}

/// A pattern's distance from home. One bit an entry only tells up from down, so this walks down.
pub(super) fn distance(
    index: &Index,
    table: &[u8],
    (home, blank): (u32, usize),
    mut at: Arrangement,
) -> u32 {
    let (grid, layout) = (index.grid, index.layout(home));
    let (mut steps, mut neighbours) = (0, Vec::new());
    // No pattern is this far from home. The cap ends the walk on a forged table.
    while steps < 1000 {
        let region = grid.region(at.occupied, at.blank);
        if at.occupied == home && at.order == 0 && region >> blank & 1 == 1 {
            break;
        }
        let below = index.bit(layout, table, at) ^ grid.colour(at.occupied) ^ 1;
        neighbours.clear();
        for (from, to) in grid.slides(at.occupied, region) {
            let next = index.slide(layout, at, from, to);
            let entry = index.entry(layout, table, next);
            prefetch(entry.0);
            neighbours.push((next, entry));
        }
        let is_below =
            |(_, (byte, place)): &&(_, (&u8, usize))| u32::from(*byte >> place & 1) == below;
        let Some(&(next, _)) = neighbours.iter().find(is_below) else { break };
        (at, steps) = (next, steps + 1);
    }
    steps
}
