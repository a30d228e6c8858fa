use std::collections::{HashMap, VecDeque};

use super::collection::distance;
use super::grid::{Grid, members};
use super::index::{Arrangement, Index};
use super::{Plan, build, orders};
use crate::search::textbook::heuristic::Patterns;
use crate::search::textbook::heuristic::tests::{assert_admissible, assert_incremental};
use crate::tables::ladder::Plan as _;
use crate::tables::store::Store;
use crate::tests::support::{Oracle, Random, goals, size, with_task};
use crate::{Goal, Metric, Move, Options, Size};

/// The fewest moves of a pattern's tiles for each `(cell of each tile, cell of the blank)`, by a
/// search that knows nothing of groups, ranks or bitsets.
fn plain_distances(size: Size, home: u32, blank: usize) -> HashMap<(Vec<usize>, usize), u32> {
    let mut distances = HashMap::new();
    let mut queue = VecDeque::from([(members(home).collect::<Vec<_>>(), blank, 0)]);
    while let Some((cells, blank, moves)) = queue.pop_front() {
        if *distances.entry((cells.clone(), blank)).or_insert(u32::MAX) <= moves {
            continue;
        }
        distances.insert((cells.clone(), blank), moves);
        for source in Move::ALL.into_iter().filter_map(|step| size.source(blank, step)) {
            let moved =
                cells.iter().map(|&cell| if cell == source { blank } else { cell }).collect();
            if cells.contains(&source) {
                queue.push_back((moved, source, moves + 1));
            } else {
                queue.push_front((moved, source, moves));
            }
        }
    }
    distances
}

#[test]
fn the_builder_agrees_entry_for_entry_with_a_plain_search() {
    let patterns = [
        (size(2, 2), 0b1110, 0),
        (size(2, 4), 0b1111_1010, 0),
        (size(3, 3), 0b1_1110_1111, 4),
        (size(3, 3), 0b1_1011_1000, 1),
        (size(3, 4), 0b1110_0000_0110, 0),
        (size(4, 4), 0b1_0010, 0),
        (size(4, 4), 0b1100_0000_0000_1001, 5),
        (size(2, 9), 0b11_0000_0000_0100_0010, 0),
        (size(5, 5), 1 << 24 | 1 << 13 | 1 << 5, 0),
    ];
    for (size, home, blank) in patterns {
        let budget = Options::default().budget(&());
        let index =
            Index::new(Grid::new(size), &[u32::count_ones(home) as usize], &budget).unwrap();
        let mut table = vec![0; index.layout(home).table_bytes()];
        build::build(&index, (home, blank), &mut table, "", &budget).unwrap();

        for (number, ((cells, at), moves)) in plain_distances(size, home, blank).iter().enumerate()
        {
            let mut labels: Vec<usize> = (0..cells.len()).collect();
            labels.sort_by_key(|&label| cells[label]);
            let occupied = cells.iter().map(|cell| 1 << cell).sum();
            let entry = Arrangement { occupied, blank: *at, order: orders::encode(&labels) };
            let expected = (moves + index.grid.colour(home)) >> 1 & 1;
            assert_eq!(
                index.bit(index.layout(home), &table, entry),
                expected,
                "{size} {cells:?} {at}"
            );
            if number % 8 == 0 {
                assert_eq!(distance(&index, &table, (home, blank), entry), *moves);
            }
        }
    }
}

#[test]
fn threads_build_the_same_table() {
    let (home, index) = (
        0b1110_1110,
        Index::new(Grid::new(size(4, 4)), &[6], &Options::default().budget(&())).unwrap(),
    );
    let [alone, shared] = [1, 3].map(|threads| {
        let mut table = vec![0; index.layout(home).table_bytes()];
        let budget = Options { threads: Some(threads), ..Options::default() }.budget(&());
        build::build(&index, (home, 0), &mut table, "", &budget).unwrap();
        table
    });
    assert!(alone == shared && alone.iter().any(|&byte| byte != 0));
}

/// A table is named for the first cell of that region.
#[test]
fn a_table_depends_on_the_blank_only_through_its_region() {
    let (grid, budget) = (Grid::new(size(4, 4)), Options::default().budget(&()));
    // These tiles shut in the first corner.
    let (home, index) = (0b1_0011_0010, Index::new(grid, &[4], &budget).unwrap());
    let table = |blank| {
        let mut table = vec![0; index.layout(home).table_bytes()];
        build::build(&index, (home, blank), &mut table, "", &budget).unwrap();
        table
    };
    let (corner, outside) = (table(0), table(2));
    assert!(corner != outside && members(grid.region(home, 2)).all(|cell| table(cell) == outside));
}

#[test]
fn every_collection_is_admissible_on_every_small_board() {
    for size in [size(3, 3), size(4, 2)] {
        let count = if size.cells() == 9 { 1 } else { 4 };
        for goal in goals(size).into_iter().rev().take(count) {
            let oracle = Oracle::new(&goal, Metric::Single);
            let (store, budget) = (Store::new(None), Options::default().budget(&()));
            for plan in Plan::for_goal(&(&goal).into()) {
                let collection = plan.collection(&store, &budget).unwrap().into();
                assert_admissible(&Patterns::of(collection, &goal), &oracle);
            }
        }
    }
}

#[test]
fn a_move_gives_the_estimate_of_a_fresh_look() {
    for size in [size(2, 2), size(5, 2), size(3, 4), size(5, 3), size(4, 4)] {
        for goal in goals(size) {
            let board = Random::new(1).board(&goal);
            let patterns = with_task(&board, &goal, &Options::default(), |task| {
                let plan = &Plan::for_goal(&(&goal).into())[0];
                Patterns::of(plan.collection(task.store, task.budget).unwrap().into(), &goal)
            });
            assert_incremental(&patterns, board, 300);
        }
    }
}

#[test]
fn every_partition_holds_each_tile_once() {
    let sizes = (2..=12).flat_map(|width| (2..=12).map(move |height| size(width, height)));
    for size in sizes.filter(|&size| super::fits(size)) {
        let grid = Grid::new(size);
        for blank in 0..size.cells() {
            let collections = super::partitions::collections(grid, blank);
            assert!(!collections.is_empty(), "{size}");
            let rivals = super::partitions::rivals(grid, blank);
            for partition in collections.concat().into_iter().chain(rivals) {
                let mut tiles: Vec<_> = partition.iter().flat_map(|&home| members(home)).collect();
                tiles.push(blank);
                tiles.sort_unstable();
                assert!(tiles.into_iter().eq(0..size.cells()), "{size} {blank}");
                assert!(partition.len() <= super::capacity::MAX_PATTERNS);
                assert!(
                    partition
                        .iter()
                        .all(|home| home.count_ones() as usize <= super::capacity::MAX_TILES)
                );
            }
        }
    }
}

/// Users keep these files, so a name must stand for the same bytes in every release.
#[test]
fn stored_tables_keep_their_names_and_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let goal = Goal::BlankLast.board(size(3, 3)).unwrap();
    let (store, budget) = (Store::new(Some(folder.path().into())), Options::default().budget(&()));
    Plan::for_goal(&(&goal).into())[1].collection(&store, &budget).unwrap();
    let file = std::fs::read(folder.path().join("3x3-single-5tiles-00001f0-blank0.table")).unwrap();
    assert_eq!((file.len(), crc32fast::hash(&file)), (3864, 3_053_600_648));
}
