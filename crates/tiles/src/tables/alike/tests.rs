//! The tables against a plain search.

use std::collections::{HashMap, VecDeque};

use super::collection::{Collection, Plan};
use super::grid::{Axis, Grid, bytes};
use super::labellings;
use super::pattern::Pattern;
use super::ranks::{Ranks, count_orders};
use crate::lanes::Scalar;
use crate::tables::ladder::Plan as _;
use crate::tables::store::Store;
use crate::tests::support::size;
use crate::{Board, Move, Options};

fn built(patterns: &[Pattern], threads: usize) -> Collection {
    let budget = Options { threads: Some(threads), ..Options::default() }.budget(&());
    Plan(patterns.to_vec()).load(&Store::new(None), &budget).unwrap()
}

#[test]
fn ranks_number_every_order_once() {
    for labels in [&[0, 1, 2][..], &[0, 0, 1, 1, 1, 2, 3, 3, 0], &[0, 1, 2, 3, 4, 5, 6, 7]] {
        let ranks = Ranks::new(labels);
        assert_eq!(ranks.count as u64, count_orders(labels));
        for rank in 0..ranks.count {
            assert_eq!(ranks.rank(ranks.key::<Scalar>(ranks.order(rank))), rank as u64);
        }
    }
}

/// A plain search over relabelled boards, where the state is a board and the axis of its next push.
#[test]
fn tables_agree_entry_for_entry_with_a_plain_search() {
    for (width, height, row, labels) in [
        (3, 3, 2, vec![0, 0, 1, 2, 1, 1, 2, 3]),
        (3, 3, 1, vec![0, 1, 1, 0, 2, 2, 2, 1]),
        (5, 2, 1, vec![0, 0, 0, 1, 1, 2, 2, 2, 1]),
        (2, 5, 3, vec![0, 0, 0, 1, 1, 2, 2, 2, 1]),
    ] {
        let grid = Grid { width, height };
        let mut tiles: Vec<u16> = (1..grid.cells() as u16).collect();
        tiles.insert(row * width, 0);
        let goal = Board::new(size(width, height), tiles).unwrap();
        let label = |tile: &u16| tile.checked_sub(1).map(|tile| labels[usize::from(tile)]);
        let pattern = Pattern { grid, row, labels: labels.clone() };
        let collection = built(std::slice::from_ref(&pattern), 1);
        let guide = collection.guide(&goal);

        let (mut known, mut queue) = (HashMap::new(), VecDeque::from([(goal, Axis::Row, 0)]));
        while let Some((board, axis, distance)) = queue.pop_front() {
            let key = (board.tiles().iter().map(label).collect::<Vec<_>>(), axis as usize);
            if *known.entry(key).and_modify(|first| *first = false).or_insert(true) {
                let view = &guide.views[Axis::Row as usize][0];
                assert_eq!(
                    view.distance(grid, bytes(board.tiles()), axis, board.blank()),
                    distance
                );
                queue.push_back((board.clone(), axis.turned(1), distance + 1));
                for step in [[Move::Left, Move::Right], [Move::Up, Move::Down]][axis as usize] {
                    let mut next = board.clone();
                    if next.slide(step).is_some() {
                        queue.push_front((next, axis, distance));
                    }
                }
            }
        }
        assert_eq!(known.len() as u64, 2 * pattern.boards());
        // Each board leads downhill from exactly one of its two classes.
        let bits: u32 = collection.tables[0].entries.iter().map(|byte| byte.count_ones()).sum();
        assert_eq!(u64::from(bits), pattern.boards());
    }
}

#[test]
fn threads_build_the_same_table() {
    let patterns = &labellings::rungs(size(4, 4), 15)[1];
    let [one, three] = [1, 3].map(|threads| built(patterns, threads));
    assert!(one.tables[0].entries[..] == three.tables[0].entries[..]);
}

#[test]
fn every_rung_has_a_label_for_each_tile() {
    for size in (2..=8).flat_map(|width| (2..=16 / width).map(move |height| size(width, height))) {
        let rungs = labellings::rungs(size, size.cells() - 1);
        assert!(rungs.iter().flatten().all(|pattern| pattern.labels.len() == size.cells() - 1));
        assert!(rungs.is_sorted_by_key(|rung| rung[0].boards()), "{size}");
    }
}
