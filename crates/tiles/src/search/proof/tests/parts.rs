//! A proof in parts, with the test as the cluster.

use std::time::Duration;

use super::*;
use crate::search::proof::parts::{self, Crew, Orders, Part, Tally};

const CREW: Crew =
    Crew { threads: 3, most_threads: 1, least_nodes: 1000.0, seconds_left: None, is_saved: false };

/// Leads, and fills the filter if the pass has one.
fn begin(task: Task, tally: &mut Tally, hunts: bool) -> (Orders, Option<(Piece, Vec<u8>)>) {
    let standing = if hunts { tally.standing(task) } else { tally.standing(task).without_hunts() };
    let standing = parts::lead(task, &standing, CREW).unwrap();
    let orders = tally.begin(task, standing).unwrap().clone();
    let shares = (0..3).filter(|_| orders.has_filter());
    let pieces = shares.map(|index| parts::fill(task, &orders, index, 3).unwrap());
    let filter = pieces.reduce(|(mut piece, mut bytes), (next, theirs)| {
        piece.merge(&mut bytes, (next, &theirs)).unwrap();
        (piece, bytes)
    });
    (orders, filter)
}

/// Proves with reports that come late, twice and in any order. Returns the passes with a filter.
fn assert_proves<M: Method>(rig: &Rig<M>, board: &Board, length: usize, hunts: bool) -> usize {
    let (mut random, mut filtered) = (Random::new(1), 0);
    let outcome = rig.run(board, &(), |task| {
        let (mut tally, mut reports) = (Tally::open(task).unwrap(), Vec::<Part>::new());
        while !tally.is_done(task) {
            let (orders, filter) = begin(task, &mut tally, hunts);
            let filter = filter.as_ref().map(|(piece, bytes)| (piece, &bytes[..]));
            filtered += usize::from(filter.is_some());
            let (bound, mut out) = (tally.outcome(task, Stop::Time).lower_bound, Vec::new());
            while tally.is_in_pass() {
                out.extend(tally.deal(task, 4));
                // Neither an old report nor a lack of branches to deal may end the round.
                reports.iter().rev().take(3).for_each(|old| tally.report(task, old).unwrap());
                assert!(tally.deal(task, 4).is_empty() && tally.is_in_pass());
                assert_eq!(tally.outcome(task, Stop::Time).lower_bound, bound);

                let part = out.swap_remove(random.below(out.len()));
                let time = Duration::from_millis(random.below(3) as u64 * 5);
                reports.push(parts::search(task, &orders, filter, &part, time).unwrap());
                tally.report(task, &reports[reports.len() - 1]).unwrap();
            }
        }
        tally.outcome(task, Stop::Time)
    });
    assert_eq!(rig.checked(board, outcome), length, "{board}");
    filtered
}

#[test]
fn the_bound_rises_only_when_every_part_is_in() {
    let (goal, mut random) = (four_by_four(), Random::new(3));
    let (slides, pushes) =
        (Rig::<Slides>::new(&goal, Some(0), 1), Rig::<Pushes>::new(&goal, Some(0), 1));
    for board in (0..4).map(|_| random.walk(&goal, 50)) {
        assert_proves(&slides, &board, slides.length(&board, false), true);
    }
    let board = random.walk(&goal, 36);
    assert_proves(&pushes, &board, pushes.length(&board, false), true);
}

#[test]
fn parts_that_share_a_filter_lose_no_solution() {
    let (goal, mut random) = (Goal::BlankLast.board(size(6, 3)).unwrap(), Random::new(4));
    let rig = Rig::<Slides>::new(&goal, Some(0), 1);
    let prove = |board: Board| {
        rig.run(&goal, &(), |task| {
            let start = (&board).into();
            let ladder = Rig::<Slides>::ladder(Task { goal: &start, ..task });
            ladder.stay();
            ladder.climb(0).unwrap();
        });
        let length = rig.length(&board, false);
        assert_proves(&rig, &board, length, true);
        assert_proves(&rig, &board, length, false)
    };
    let filtered: usize = (0..5).map(|_| random.walk(&goal, 70)).map(prove).sum();
    assert!(filtered >= 5, "{filtered}");
}
